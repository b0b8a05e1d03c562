//! `pipple compare`.

use super::out::Out;
use super::session::{Failure, Session};
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple compare
  pipple compare --weights play --out league
  pipple compare --races --unit pips --where \"outside > 0\"
  pipple compare --formula \"mine=(pips + 7 + over(2, 1, 2)) * 600 / 49\"";

/// Rank the published formulas, ours and your own
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub struct Args {
    #[command(flatten)]
    positions: Positions,
    /// Rank this formula too, whose value is in the --unit (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    formula: Vec<String>,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<(), Failure> {
        let (study, formulas) = (self.positions.study(None)?, parse_all(&self.formula)?);
        let output = self.out.output()?;
        session.finish(
            &pipple::compare(&study, &formulas, &self.positions.cache.context(session))?,
            output,
        )
    }
}
