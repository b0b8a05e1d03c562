//! `pipple handbook`.

use std::path::PathBuf;

use pipple::{Output, Source};

use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple handbook --positions my-matches/ --out handbook";

/// Make the race handbook: the cube, match play, the plays, the gammon, a quiz and closeouts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Measure the rules, and find their exceptions, on the races in this list, match file or folder
    #[arg(long, value_name = "FILE", default_value = "play")]
    positions: Source,
    /// The folder for index.html, which a browser prints on seven pages
    #[arg(long, value_name = "DIR", default_value = "reports/handbook")]
    out: PathBuf,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let output = Output::new(&self.out)?;
        session.finish(&pipple::handbook(&self.positions, &session.context)?, Some(output))
    }
}
