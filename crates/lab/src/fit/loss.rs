//! Which error a fit makes as small as it can.

use std::fmt;
use std::str::FromStr;

use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::excerpt;
use serde::Serialize;

use crate::compare::Scores;

/// Which error a fit makes as small as it can. It parses from, and displays as, its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Loss {
    /// The mean squared error. Through a link, the binomial likelihood takes its place.
    #[default]
    Squared,
    /// The mean size of the error.
    Absolute,
    /// The size of the worst error, however little its position weighs.
    Worst,
}

impl Loss {
    /// The RMSE, the MAE or the worst error.
    pub(crate) fn of(self, scores: &Scores) -> f64 {
        [scores.rmse, scores.mae, scores.worst()][self as usize]
    }

    /// That figure, in a sentence.
    pub(crate) fn words(self) -> &'static str {
        ["typical error (RMSE)", "mean error (MAE)", "worst error"][self as usize]
    }

    /// The same, where it has been named before.
    pub(crate) fn brief(self) -> &'static str {
        ["RMSE", "MAE", "worst error"][self as usize]
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["squared", "absolute", "worst"][*self as usize])
    }
}

impl FromStr for Loss {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_it = |loss: &Self| loss.to_string().eq_ignore_ascii_case(text.trim());
        [Self::Squared, Self::Absolute, Self::Worst].into_iter().find(is_it).ok_or_else(|| {
            invalid!("the loss is squared, absolute or worst, not `{}`", excerpt(text))
        })
    }
}
