//! The flags of the commands that fit or score formulas.

use std::path::Path;

use clap::Args;
use pipple::{Expression, Result, Source, Study, Unit};

use super::cache::Cache;

/// The positions to fit or score.
#[derive(Args)]
pub struct Positions {
    /// Keep only positions that pass this filter, or all with `true` [default: the study file's; without one, all with --weights, --races or --points, and otherwise the article's domain]
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Use the positions in this file, or the built-in self-play games with `play`
    #[arg(long, value_name = "FILE")]
    weights: Option<Source>,
    /// Use positions from play wherever their men are: those of --weights, or else the built-in games
    #[arg(long)]
    races: bool,
    /// Use every position on the lowest N points, or with --weights or --races those that occur
    #[arg(long, value_name = "N")]
    points: Option<usize>,
    /// Measure formulas, rounding steps and errors in `pipples` or in effective `pips` [default: pipples]
    #[arg(long, value_name = "UNIT")]
    unit: Option<Unit>,
    #[command(flatten)]
    pub cache: Cache,
}

impl Positions {
    /// The study in `file`, or else the usual one for the board, changed by the flags.
    pub fn study(&self, file: Option<&Path>) -> Result<Study> {
        let mut study = match (file, self.points) {
            (Some(path), _) => Study::read(path)?,
            (None, _) if self.races => Study::races(),
            (None, Some(points)) => Study::on_points(points)?,
            (None, None) => Study::article(),
        };
        if self.races {
            study = study.with_races();
        }
        // The article's filter would drop most positions from play.
        let all = (file.is_none() && self.weights.is_some()).then_some("true");
        if let Some(filter) = self.filter.as_deref().or(all) {
            study = study.with_filter(filter.parse::<Expression>()?);
        }
        study = self.points.into_iter().try_fold(study, Study::with_points)?;
        study = self.unit.into_iter().fold(study, Study::with_unit);
        Ok(self.weights.iter().cloned().fold(study, Study::with_weights))
    }
}

/// Parses each text. Clap could, but it would bury the error's caret in its own message.
pub fn parse_all<T: std::str::FromStr<Err = pipple::Error>>(texts: &[String]) -> Result<Vec<T>> {
    texts.iter().map(|text| text.parse()).collect()
}

/// The help of a command that takes expressions.
pub fn with_language(examples: &str) -> String {
    format!("{examples}\n\nExpressions:\n\n{}", pipple::language_reference())
}
