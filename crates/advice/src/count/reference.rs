//! The point from which men are counted.

use std::fmt;
use std::str::FromStr;

use pipple_engine::board::BAR;
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::excerpt;

/// A whole or half point from 0 to 25, on each player's own numbering. It parses from `6` or `6.5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    halves: usize,
}

impl Reference {
    pub(crate) const OFF: Self = Self { halves: 0 };

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..=2 * BAR).map(|halves| Self { halves })
    }

    /// The point, as a number.
    pub fn point(self) -> f64 {
        self.halves as f64 / 2.0
    }

    /// The point, unless it lies between two.
    pub(crate) fn whole(self) -> Option<usize> {
        self.halves.is_multiple_of(2).then_some(self.halves / 2)
    }

    /// The point as far on the other side, if there is one.
    pub(crate) fn mirror(self, point: usize) -> Option<usize> {
        self.halves.checked_sub(point).filter(|&mirror| mirror <= BAR)
    }

    /// The pips from a point down to it, which are negative from below.
    pub(crate) fn offset(self, point: usize) -> f64 {
        point as f64 - self.point()
    }
}

impl FromStr for Reference {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let point = text.trim().replace(',', ".").parse::<f64>().ok();
        Self::all().find(|reference| Some(reference.point()) == point).ok_or_else(|| {
            invalid!(
                "a reference is a whole or half point from 0 to {BAR}, such as 6 or 6.5, not `{}`",
                excerpt(text)
            )
        })
    }
}

/// As its point.
impl serde::Serialize for Reference {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.point())
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.point().fmt(f)
    }
}
