//! `pipple review`.

use std::path::PathBuf;

use pipple::{MatchTable, Matches, Precision, Review, Solver};

use super::out::Out;
use super::session::{Failure, Session};

const EXAMPLES: &str = "\
Examples:
  pipple review last-night.mat
  pipple review my-matches --player North --out my-review";

/// Grade the races in your matches, and learn what to study
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Match files (.xg, .bgf, .mat, .txt, .sgf or .gam), or folders of them. `-` is standard input
    #[arg(required = true, value_name = "FILE|FOLDER")]
    matches: Vec<PathBuf>,
    /// Grade only this player's decisions. Repeat it for his names on other sites
    #[arg(long, value_name = "NAME")]
    player: Vec<String>,
    /// Solve exactly whatever fits in --memory, which is much slower [default: only where that is quick]
    #[arg(long)]
    exact: bool,
    /// The match equity table: kazaross, snowie, or an .xml or .met file [default: kazaross]
    #[arg(long, value_name = "NAME|FILE")]
    met: Option<PathBuf>,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let (output, context) = (self.out.output()?, &session.context);
        let table = self.met.map(MatchTable::open).transpose()?.unwrap_or_default();
        let precision = if self.exact { Precision::Exact } else { Precision::Quick };
        let solver = Solver::new(context).with_precision(precision).with_table(table);
        let matches = Matches::read(&self.matches, context)?;
        let names: Vec<&str> = self.player.iter().map(String::as_str).collect();
        let review = Review::start(matches, None)?.only(&names)?;
        session.finish(&review.finish(&solver, context)?, output)
    }
}
