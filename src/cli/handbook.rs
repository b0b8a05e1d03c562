//! `pipple handbook`.

use std::path::PathBuf;

use pipple::Source;

use super::out::Figures;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple handbook --positions my-matches/ --out handbook";

/// Make the race handbook: four pages on the cube, the plays and the gammon
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Measure the rules, and find their exceptions, on the races in this list, match file or folder
    #[arg(long, value_name = "FILE", default_value = "play")]
    positions: Source,
    /// The folder for the pages, as HTML to print and as PNG
    #[arg(long, value_name = "DIR", default_value = "reports/handbook")]
    out: PathBuf,
    #[command(flatten)]
    figures: Figures,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let output = self.figures.output(&self.out)?;
        session.finish(&pipple::handbook(&self.positions, &session.context)?, Some(output))
    }
}
