//! `pipple compare`.

use std::path::PathBuf;

use super::out::Out;
use super::own_files::names_of;
use super::session::{Failure, Session};
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple compare
  pipple compare --weights play --out league
  pipple compare --races --unit pips --where \"outside > 0\"
  pipple compare --target win
  pipple compare --family 1-6:9-10 --unit pips
  pipple compare --formula \"mine=(pips + 7 + over(2, 1, 2)) * 600 / 49\"";

/// Rank the published formulas, ours, and your own formulas and studies
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// Study files, whose rounded formulas are ranked on the positions that they share. Flags override each
    studies: Vec<PathBuf>,
    #[command(flatten)]
    positions: Positions,
    /// Rank this formula too, whose value is in the --unit, or for a chance a fraction (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    formula: Vec<String>,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let named =
            |(name, path): (String, &PathBuf)| Ok((name, self.positions.study(Some(path))?));
        let studies = names_of(&self.studies)
            .into_iter()
            .zip(&self.studies)
            .map(named)
            .collect::<pipple::Result<Vec<_>>>()?;
        let (formulas, output) = (parse_all(&self.formula)?, self.out.output()?);
        let context = self.positions.cache.context(session);
        let league = match studies.is_empty() {
            true => pipple::compare(&self.positions.study(None)?, &formulas, &context)?,
            false => pipple::compare_studies(&studies, &formulas, &context)?,
        };
        session.finish(&league, output)
    }
}
