//! `pipple fit`.

use std::path::PathBuf;

use pipple::{Expression, Study};

use super::out::Out;
use super::session::{Failure, Session};
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple fit --add \"ace=max(p1 - 2, 0)\"
  pipple fit --drop s --add \"stack=tallest\" --by \"men % 2\"
  pipple fit --weights play --step 1 --out my-report
  pipple fit --races --unit pips --where \"outside > 0\" --add \"far=crossovers\"
  pipple fit --target win --add \"deuce=opponent_p2 - p2\"
  pipple fit --print-study > my-study.toml";

/// Fit a formula with your own target, features, filter and positions
#[derive(clap::Args)]
#[command(after_help = with_language(EXAMPLES))]
pub(crate) struct Args {
    /// A study file to start from, which flags override [default: the article's, or the usual one for the --target]
    study: Option<PathBuf>,
    /// Add a feature (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    add: Vec<String>,
    /// Drop a feature (repeatable). Drops come before adds
    #[arg(long, value_name = "NAME")]
    drop: Vec<String>,
    #[command(flatten)]
    positions: Positions,
    /// Round every coefficient to a multiple of this
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<f64>,
    /// Add a table of residuals for each value of this expression
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Option<String>,
    /// Print the study as a file to edit, and do not fit it
    #[arg(long, conflicts_with_all = ["out", "by"])]
    print_study: bool,
    #[command(flatten)]
    out: Out,
}

impl Args {
    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let mut study = self.positions.study(self.study.as_deref())?;
        study = self.drop.iter().try_fold(study, |study, name| study.without_feature(name))?;
        study = parse_all(&self.add)?.into_iter().try_fold(study, Study::with_feature)?;
        study = self.step.into_iter().try_fold(study, Study::with_step)?;
        if self.print_study {
            return session.print_file("study", &study.to_string());
        }
        let grouping: Option<Expression> = self.by.map(|text| text.parse()).transpose()?;
        let output = self.out.output()?;
        let fit = pipple::fit(&study.seeing(&grouping), &self.positions.cache.context(session))?;
        session.finish(&grouping.into_iter().try_fold(fit, pipple::Fit::grouped_by)?, output)
    }
}
