//! `pipple reproduce`.

use std::path::PathBuf;

use super::out::Figures;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple reproduce
  pipple reproduce --out article --json
  pipple reproduce --out for-print --svg --no-titles";

/// Rebuild Seret's article "Count Your Pipples" and check its claims
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder for the report, with its PNG and CSV files
    #[arg(long, value_name = "DIR", default_value = "reports/article")]
    out: PathBuf,
    #[command(flatten)]
    figures: Figures,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let output = self.figures.output(&self.out)?;
        session.finish(&pipple::reproduce(&session.context)?, Some(output))
    }
}
