//! A roll of two dice.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, invalid, require};
use crate::text::excerpt;

/// A roll of two dice, written `42`, `4-2` or `4 2` in either order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    high: u8,
    low: u8,
}

/// The 21 different rolls. Sums over rolls keep this order, so that they give the same bits.
pub const ROLLS: [Dice; 21] = {
    let mut rolls = [Dice { high: 1, low: 1 }; 21];
    let mut index = 1;
    while index < rolls.len() {
        let Dice { high, low } = rolls[index - 1];
        rolls[index] =
            if low < high { Dice { high, low: low + 1 } } else { Dice { high: high + 1, low: 1 } };
        index += 1;
    }
    rolls
};

impl Dice {
    /// The roll of two dice that each show 1 to 6.
    pub fn new(first: u8, second: u8) -> Result<Self> {
        let (high, low) = (first.max(second), first.min(second));
        require!(low >= 1 && high <= 6, "dice show 1 to 6, not {first} and {second}");
        Ok(Self { high, low })
    }

    /// The higher die.
    pub fn high(self) -> usize {
        self.high.into()
    }

    /// The lower die.
    pub fn low(self) -> usize {
        self.low.into()
    }

    /// As a sentence has it: `4-2`.
    #[doc(hidden)]
    pub fn dashed(self) -> String {
        format!("{}-{}", self.high, self.low)
    }

    pub(crate) const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// How many of the 36 throws give this roll.
    pub const fn ways(self) -> f64 {
        if self.is_double() { 1.0 } else { 2.0 }
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match *text.trim().as_bytes() {
            [a @ b'0'..=b'9', b @ b'0'..=b'9']
            | [a @ b'0'..=b'9', b'-' | b' ' | b',', b @ b'0'..=b'9'] => {
                Self::new(a - b'0', b - b'0')
            }
            _ => Err(invalid!("`{}` is not a roll: write two dice, such as 42", excerpt(text))),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roll_averages_49_sixths_of_a_pip() {
        let pips = |d: &Dice| (d.high() + d.low()) as f64 * if d.is_double() { 2.0 } else { 1.0 };
        assert_eq!(ROLLS.iter().map(|d| d.ways()).sum::<f64>(), 36.0);
        assert_eq!(ROLLS.iter().map(|d| d.ways() * pips(d)).sum::<f64>(), 6.0 * 49.0);
    }

    #[test]
    fn rolls_parse_back_and_others_are_refused() {
        for dice in ROLLS {
            assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice);
        }
        assert_eq!("2-4".parse::<Dice>().unwrap().to_string(), "42");
        for bad in ["", "4", "70", "421", "ab", "-42"] {
            assert!(bad.parse::<Dice>().is_err(), "{bad}");
        }
    }
}
