//! `pipple compare`.

use std::path::PathBuf;

use itertools::Itertools;
use pipple::League;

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

/// A name for each study: its file's stem, or its folder's name if the stem is `study`. Where that
/// would be another's too, it gets as many of its folders as it takes, as in `a/w` and `b/w`.
fn names_of(paths: &[PathBuf]) -> Vec<String> {
    let parts = paths.iter().map(|path| {
        let whole = path.canonicalize().unwrap_or_else(|_| path.clone()).with_extension("");
        let mut parts = whole.iter().map(|part| part.display().to_string()).collect_vec();
        parts.pop_if(|stem| stem.eq_ignore_ascii_case("study"));
        parts
    });
    let parts = parts.collect_vec();
    let last =
        |parts: &[String], count: usize| parts[parts.len().saturating_sub(count)..].join("/");
    let name = |own: &Vec<String>| {
        let is_free = |&count: &usize| {
            let name = last(own, count);
            let is_same =
                |other: &&Vec<String>| last(other, count).to_lowercase() == name.to_lowercase();
            !League::is_reserved(&name) && parts.iter().filter(is_same).count() == 1
        };
        last(own, (1..=own.len()).find(is_free).unwrap_or(1))
    };
    parts.iter().map(name).collect()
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
