//! What a count is measured in.

use std::fmt;
use std::str::FromStr;

use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_engine::text::{excerpt, fixed, significant};
use pipple_page::Cell;
use serde::{Deserialize, Serialize};

/// What a formula and its errors are measured in. A study chooses between the first two,
/// which parse from their names. The others come with their targets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Unit {
    /// Hundredths of a roll.
    #[default]
    Pipples,
    /// Effective pips: rolls times 49/6.
    Pips,
    /// A chance from 0 to 1, which people see in percent.
    Fraction,
    /// Points a game, with the cube on 1.
    Equity,
    /// Whatever a user's own column is measured in.
    Column,
}

impl Unit {
    /// A value in this unit, in another.
    pub fn to(self, other: Self, value: f64) -> f64 {
        match (self, other) {
            (Self::Pipples, Self::Pips) => value * PIPS_PER_PIPPLE,
            (Self::Pips, Self::Pipples) => value / PIPS_PER_PIPPLE,
            _ => value,
        }
    }

    /// An expression in this unit, in another.
    #[doc(hidden)]
    pub fn converted(self, other: Self, expression: String) -> String {
        match (self, other) {
            (Self::Pipples, Self::Pips) => format!("({expression}) * 49 / 600"),
            (Self::Pips, Self::Pipples) => format!("({expression}) * 600 / 49"),
            _ => expression,
        }
    }

    /// What a value is multiplied by for people.
    #[doc(hidden)]
    pub fn scale(self) -> f64 {
        if self == Self::Fraction { 100.0 } else { 1.0 }
    }

    /// A value as people see it, as finely as `places` decimals would show pipples.
    #[doc(hidden)]
    pub fn text(self, value: f64, places: usize) -> String {
        match self.cell(value, places) {
            Cell::Percent(_, places) => fixed(100.0 * value, places),
            Cell::Fixed(_, places) => fixed(value, places),
            _ => significant(value, places),
        }
    }

    /// The same, for a table.
    #[doc(hidden)]
    pub fn cell(self, value: f64, places: usize) -> Cell {
        match self {
            Self::Pipples | Self::Pips => Cell::Fixed(value, places),
            Self::Fraction => Cell::Percent(value, places.max(2) - 1),
            Self::Equity => Cell::Fixed(value, places.max(2) + 1),
            Self::Column => Cell::Figures(value, places),
        }
    }

    /// The same, with a plus sign where the cell can have one.
    #[doc(hidden)]
    pub fn signed(self, value: f64, places: usize) -> Cell {
        match self.cell(value, places) {
            Cell::Fixed(value, places) => Cell::Signed(value, places),
            cell => cell,
        }
    }

    #[doc(hidden)]
    pub fn heading(self) -> &'static str {
        ["Pipples", "Pips", "Adds", "Adds", "Adds"][self as usize]
    }

    /// The decimals that show one value.
    #[doc(hidden)]
    pub fn places(self) -> usize {
        self.pick(1, 2)
    }

    #[doc(hidden)]
    pub fn pick<T>(self, for_pipples: T, otherwise: T) -> T {
        if self == Self::Pipples { for_pipples } else { otherwise }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            ["pipples", "pips", "percentage points", "points of equity", "units of the column"]
                [*self as usize],
        )
    }
}

impl FromStr for Unit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "pipples" => Ok(Self::Pipples),
            "pips" => Ok(Self::Pips),
            _ => Err(invalid!("the unit is pipples or pips, not `{}`", excerpt(text))),
        }
    }
}
