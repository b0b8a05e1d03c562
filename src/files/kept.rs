//! A user's file that made way for a report.

use std::fmt;
use std::path::{Path, PathBuf};

use super::is_missing;

/// A file that was edited or read as input, and so was renamed and not replaced.
/// It displays as a sentence that says so.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kept {
    /// Where it was.
    pub from: PathBuf,
    /// Where it is.
    pub to: PathBuf,
    /// Whether the result was made from it. If not, it had been edited.
    pub was_input: bool,
}

impl Kept {
    /// Chooses the first free name of `study.kept.toml`, `study.kept-2.toml` and so on.
    pub(super) fn new(from: &Path, was_input: bool) -> Self {
        let ending = from.extension().unwrap_or_default().display();
        let name = |number: u64| match number {
            1 => from.with_extension(format!("kept.{ending}")),
            _ => from.with_extension(format!("kept-{number}.{ending}")),
        };
        let to = (1..u64::MAX).map(name).find(|path| is_missing(path)).unwrap_or_default();
        Self { from: from.into(), to, was_input }
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (self.from.display(), self.to.display());
        match self.was_input {
            true => write!(
                f,
                "{from} was this run's input, so it is kept as {to}. Give that name to repeat the run"
            ),
            false => write!(f, "{from} had been edited, so it is kept as {to}"),
        }
    }
}
