//! What a count is measured in.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use pipple_engine::error::{Error, Result};
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_engine::text::excerpt;

/// What a formula and its errors are measured in. It parses from its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// Hundredths of a roll.
    #[default]
    Pipples,
    /// Effective pips: rolls times 49/6.
    Pips,
}

impl Unit {
    /// A value in this unit, in another.
    #[doc(hidden)]
    pub fn to(self, other: Self, value: f64) -> f64 {
        match (self, other) {
            (Self::Pipples, Self::Pips) => value * PIPS_PER_PIPPLE,
            (Self::Pips, Self::Pipples) => value / PIPS_PER_PIPPLE,
            _ => value,
        }
    }

    /// The finest coefficient that a player is asked to remember.
    #[doc(hidden)]
    pub fn step(self) -> f64 {
        self.pick(1.0, 0.5)
    }

    /// "Whole numbers", or what takes their place.
    #[doc(hidden)]
    pub fn grid(self) -> &'static str {
        self.pick("whole numbers", "wholes and halves")
    }

    #[doc(hidden)]
    pub fn heading(self) -> &'static str {
        self.pick("Pipples", "Pips")
    }

    /// The decimals that show one value.
    #[doc(hidden)]
    pub fn places(self) -> usize {
        self.pick(1, 2)
    }

    #[doc(hidden)]
    pub fn pick<T>(self, for_pipples: T, for_pips: T) -> T {
        match self {
            Self::Pipples => for_pipples,
            Self::Pips => for_pips,
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("pipples", "pips"))
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "pipples" => Ok(Self::Pipples),
            "pips" => Ok(Self::Pips),
            _ => {
                Err(Error::Invalid(format!("the unit is pipples or pips, not `{}`", excerpt(text))))
            }
        }
    }
}
