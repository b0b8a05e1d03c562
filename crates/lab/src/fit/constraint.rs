//! A coefficient that is fixed, or kept within bounds.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use pipple_engine::error::{Error, Result, require};
use pipple_formulas::features::Expression;

const LARGEST: f64 = 1e15;
const FIXED: &str = "To fix a coefficient, write it like \"pips=1\"";
const BOUNDED: &str = "To bound a coefficient, write it like \"z=0..5\", \"z=0..\" or \"z=..5\"";

/// The values that a coefficient may have. It parses from, and displays as, `LOW..HIGH`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: f64,
    pub high: f64,
}

/// The number that `part` of a `text` gives. It may be a fraction, such as 49/6.
fn number(text: &str, part: &str, example: &str) -> Result<f64> {
    let value = part.parse().map_or(f64::NAN, |it: Expression| it.value(&|_| f64::NAN));
    Some(value).filter(|value| value.abs() <= LARGEST).ok_or_else(|| {
        let at = part.as_ptr().addr() - text.as_ptr().addr();
        Error::pointing(text, at, format!("expected a number here, from -1e15 to 1e15. {example}"))
    })
}

impl Bounds {
    pub(crate) const FREE: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub(crate) fn at(value: f64) -> Self {
        Self { low: value, high: value }
    }

    /// Reads the end of a `text`, from a byte on.
    fn read(text: &str, from: usize) -> Result<Self> {
        let mistake = |reason: &str| Error::pointing(text, from, format!("{reason}. {BOUNDED}"));
        let ends = text[from..].split_once("..").filter(|ends| !ends.1.starts_with('.'));
        let (low, high) = ends.ok_or_else(|| mistake("expected LOW..HIGH here"))?;
        let end = |part: &str, open: f64| match part.trim() {
            "" => Ok(open),
            _ => number(text, part, BOUNDED),
        };
        let (low, high) = (end(low, Self::FREE.low)?, end(high, Self::FREE.high)?);
        if low <= high {
            Ok(Self { low, high })
        } else {
            Err(mistake("the lower bound comes first"))
        }
    }

    pub(crate) fn fixed(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(crate) fn clamp(self, value: f64) -> f64 {
        value.clamp(self.low, self.high)
    }

    /// Whether a coefficient rests on one of them.
    pub(crate) fn holds(self, value: f64) -> bool {
        value == self.low || value == self.high
    }
}

impl FromStr for Bounds {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, 0)
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |end: f64| if end.is_finite() { end.to_string() } else { String::new() };
        write!(f, "{}..{}", end(self.low), end(self.high))
    }
}

/// What the coefficient of one feature may be. A table's entry is named as `ace[2]`.
#[derive(Clone, Debug)]
pub struct Constraint {
    pub(crate) name: String,
    pub(crate) bounds: Bounds,
}

impl Constraint {
    /// Keeps a coefficient from `low` to `high`. Either may be infinite, and equal ones fix it.
    pub fn new(name: &str, low: f64, high: f64) -> Result<Self> {
        require!(
            low <= high
                && (low.abs() <= LARGEST || low == Bounds::FREE.low)
                && (high.abs() <= LARGEST || high == Bounds::FREE.high),
            "a coefficient is fixed or bounded from -1e15 to 1e15, with the lower bound first"
        );
        Ok(Self { name: name.trim().into(), bounds: Bounds { low, high } })
    }

    /// Reads `NAME=VALUE`.
    pub fn fixed(text: &str) -> Result<Self> {
        Self::read(text, FIXED, |text, from| number(text, &text[from..], FIXED).map(Bounds::at))
    }

    /// Reads `NAME=LOW..HIGH`, where either end may be empty.
    pub fn bounded(text: &str) -> Result<Self> {
        Self::read(text, BOUNDED, Bounds::read)
    }

    fn read(text: &str, example: &str, bounds: fn(&str, usize) -> Result<Bounds>) -> Result<Self> {
        let text = text.split_whitespace().join(" ");
        let Some((name, _)) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty()) else {
            return Err(Error::pointing(&text, 0, format!("expected a name and `=`. {example}")));
        };
        Ok(Self { name: name.trim().into(), bounds: bounds(&text, name.len() + 1)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constraints_are_read_or_refused_at_their_place() {
        let read = |it: Result<Constraint>| it.map(|it| (it.name, it.bounds.to_string())).unwrap();
        assert_eq!(
            read(Constraint::fixed(" p1 == 0 = 7/2")),
            ("p1 == 0".into(), "3.5..3.5".into())
        );
        assert_eq!(read(Constraint::bounded("z=−1.5..")), ("z".into(), "-1.5..".into()));
        for (read, text, column) in [
            (Constraint::fixed as fn(&str) -> _, "pips", 0),
            (Constraint::fixed, "pips=1,5", 5),
            (Constraint::fixed, "pips=1/0", 5),
            (Constraint::bounded, "z=0-5", 2),
            (Constraint::bounded, "z=0...5", 2),
            (Constraint::bounded, "z=5..0", 2),
            (Constraint::bounded, "z=0..men", 5),
        ] {
            let message = read(text).unwrap_err().to_string();
            assert!(message.contains("write it like"), "{message}");
            assert_eq!(message.lines().last().unwrap().len(), 2 + column + 1, "{message}");
        }
    }
}
