//! `pipple compare`.

use std::path::{Path, PathBuf};

use super::out::Out;
use super::session::{Failure, Session};
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple compare
  pipple compare --weights play --out league
  pipple compare --races --unit pips --where \"outside > 0\"
  pipple compare --target win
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

/// A study file's stem, or its folder's name if the stem is `study`.
fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    let whole = path.canonicalize().ok().filter(|_| stem.eq_ignore_ascii_case("study"));
    let folder = whole.as_deref().and_then(Path::parent).and_then(Path::file_name);
    folder.unwrap_or(stem).display().to_string()
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let named = |path: &PathBuf| Ok((name_of(path), self.positions.study(Some(path))?));
        let studies = self.studies.iter().map(named).collect::<pipple::Result<Vec<_>>>()?;
        let (formulas, output) = (parse_all(&self.formula)?, self.out.output()?);
        let context = self.positions.cache.context(session);
        let league = match studies.is_empty() {
            true => pipple::compare(&self.positions.study(None)?, &formulas, &context)?,
            false => pipple::compare_studies(&studies, &formulas, &context)?,
        };
        session.finish(&league, output)
    }
}
