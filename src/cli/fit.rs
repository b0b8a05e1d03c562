//! `pipple fit`.

use std::path::PathBuf;

use pipple::{Expression, Feature, Fit, Result, Study};

use super::out::Out;
use super::session::{Failure, Session};
use super::shape::Shape;
use super::study::{Positions, parse_all, with_language};

const EXAMPLES: &str = "\
Examples:
  pipple fit --add \"ace=max(p1 - 2, 0)\"
  pipple fit --drop s --add \"stack=tallest\" --by \"men % 2\"
  pipple fit --weights play --step 1 --out my-report
  pipple fit --races --unit pips --where \"outside > 0\" --add \"far=crossovers\"
  pipple fit --target win --add \"deuce=opponent_p2 - p2\"
  pipple fit --family 1:1-15 --unit pips --only \"n=ceil(men / 2)\"
  pipple fit --loss worst --bound z=0..5 --fix p1=35
  pipple fit --table aces=p1 --split-at pips --suggest 5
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
    /// Replace the study's features by these and a constant (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    only: Vec<String>,
    /// Add a table, with a coefficient for each value of a count (repeatable)
    #[arg(long, value_name = "NAME=EXPR", allow_hyphen_values = true)]
    table: Vec<String>,
    /// Fit a formula for each value of this test or count
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    split: Option<String>,
    /// Fit a formula on each side of the best threshold of this count
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, conflicts_with = "split")]
    split_at: Option<String>,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    positions: Positions,
    /// Say on the card where the formula applies, as in "a closed board", in place of the filter
    #[arg(long, value_name = "TEXT")]
    words: Option<String>,
    /// Rank the N best terms to add
    #[arg(long, value_name = "N")]
    suggest: Option<usize>,
    /// Add a table of residuals for each value of this expression (repeatable)
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    by: Vec<String>,
    /// Print the study as a file to edit, and do not fit it
    #[arg(long, conflicts_with_all = ["out", "by", "suggest"])]
    print_study: bool,
    #[command(flatten)]
    out: Out,
}

/// A variable alone is its own name.
fn named(text: &str) -> Result<Feature> {
    match text.chars().all(|it| it.is_alphanumeric() || it == '_') {
        true => Feature::new(text, text),
        false => text.parse(),
    }
}

impl Args {
    fn study(&self) -> Result<Study> {
        let mut study = self.shape.with_loss(self.positions.study(self.study.as_deref())?);
        if !self.only.is_empty() {
            study = study
                .with_only(self.only.iter().map(|text| named(text)).collect::<Result<Vec<_>>>()?)?;
        }
        study = self.drop.iter().try_fold(study, |study, name| study.without_feature(name))?;
        study = parse_all(&self.add)?.into_iter().try_fold(study, Study::with_feature)?;
        study = parse_all(&self.table)?.into_iter().try_fold(study, Study::with_table)?;
        study = parse_all(self.split.as_slice())?.into_iter().try_fold(study, Study::with_split)?;
        study = parse_all(self.split_at.as_slice())?
            .into_iter()
            .try_fold(study, Study::with_split_at)?;
        study = self.words.iter().try_fold(study, |study, words| study.with_words(words))?;
        study = study.with_constraints(&self.shape.constraints()?)?;
        self.shape.step.into_iter().try_fold(study, Study::with_step)
    }

    pub(crate) fn run(self, session: &Session) -> Result<(), Failure> {
        let study = self.study()?;
        if self.print_study {
            return session.print_file("study", &study.to_string());
        }
        let (groupings, output) = (parse_all::<Expression>(&self.by)?, self.out.output()?);
        let context = self.positions.cache.context(session);
        let mut fit = pipple::fit(&study.seeing(&groupings), &context)?;
        fit = groupings.into_iter().try_fold(fit, Fit::grouped_by)?;
        fit =
            self.suggest.into_iter().try_fold(fit, |fit, count| fit.suggesting(count, &context))?;
        session.finish(&fit, output)
    }
}
