//! `pipple play-rules`.

use pipple::{Phase, PlayOptions, Source};

use super::out::Out;
use super::session::{Failure, Session};
use super::study::{parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple play-rules --phase bear_off --order mine=\"men; empties; highest\"
  pipple play-rules --positions my-matches/ --out plays
  pipple play-rules --positions my-matches/ --fit";

/// Score rules of thumb for bearing off, bearing in and saving the gammon
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// Use the races in this list, match file or folder, or the built-in self-play games with `play`
    #[arg(long, value_name = "FILE", default_value = "play")]
    positions: Source,
    /// Also score this order: it prefers the play that leaves the least value of its first expression, then of the next (repeatable)
    #[arg(long, value_name = "NAME=\"EXPR; EXPR\"", allow_hyphen_values = true)]
    order: Vec<String>,
    /// Score only this phase: bear_off, bear_in or save_gammon (repeatable)
    #[arg(long, value_name = "PHASE")]
    phase: Vec<String>,
    /// Search for orders of up to four sentences and a gammon count on seven games in ten, and score everything on the others
    #[arg(long)]
    fit: bool,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let mut options = PlayOptions::default();
        (options.positions, options.fit) = (self.positions, self.fit);
        options.orders = parse_all(&self.order)?;
        if !self.phase.is_empty() {
            options.phases = parse_all::<Phase>(&self.phase)?;
        }
        let output = self.out.output()?;
        session.finish(&pipple::score_plays(&options, &session.context)?, output)
    }
}
