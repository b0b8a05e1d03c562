//! `pipple discover`.

use std::path::PathBuf;

use pipple::SearchOptions;

use super::out::Out;
use super::session::{Failure, Session};
use super::shape::Shape;
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple discover --max-terms 9
  pipple discover --weights play --out found
  pipple discover --races --unit pips --plain --max-effort 30
  pipple discover --keep pips --add \"low=min(p1, p2, p3)\" --keep low
  pipple discover --target first_off --plain --max-terms 4
  pipple discover --unit pips --fix pips=1 --step 0.25 --max-terms 6
  pipple discover --max-terms 8 --print-study > found.toml
  pipple discover found.toml --max-terms 10";

/// Search for the best formula of each length
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// A study file to start from. Every formula keeps its features, and flags override the rest
    study: Option<PathBuf>,
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    shape: Shape,
    /// The longest formula, the constant included (at most 24)
    #[arg(long, value_name = "N", default_value_t = SearchOptions::default().max_terms)]
    max_terms: usize,
    /// The length of the formula to show and put on the card [default: the longest]
    #[arg(long, value_name = "N")]
    choose: Option<usize>,
    /// The most mental steps that a rounded formula may take; the pip count is 12
    #[arg(long, value_name = "N")]
    max_effort: Option<u32>,
    /// Search only the features that one short phrase can say
    #[arg(long)]
    plain: bool,
    /// Add a feature to the candidates (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    add: Vec<String>,
    /// Drop a feature from the candidates (repeatable)
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
    /// Put this feature, named or written out, in every formula (repeatable)
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// Print the chosen whole-number formula as a study file for `pipple fit`
    #[arg(long)]
    print_study: bool,
    /// Print the study of the formula that is best before rounding instead
    #[arg(long, requires = "print_study")]
    unrounded: bool,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let mut options = SearchOptions::default();
        (options.max_terms, options.choose) = (self.max_terms, self.choose);
        (options.max_effort, options.plain) = (self.max_effort, self.plain);
        (options.add, options.drop, options.keep) = (parse_all(&self.add)?, self.drop, self.keep);
        (options.constraints, options.step) = (self.shape.constraints()?, self.shape.step);
        options.keeps_study = self.study.is_some();
        let study = self.shape.with_loss(self.positions.study(self.study.as_deref())?);
        let output = self.out.output()?;
        let found = pipple::discover(&study, &options, &self.positions.cache.context(session))?;
        if !self.print_study {
            return session.finish(&found, output);
        }

        let study = if self.unrounded { found.unrounded_study() } else { found.study() };
        session.publish(&found, output, || session.print_file("study", &study.to_string()))
    }
}
