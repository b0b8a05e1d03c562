//! One player's men.

use std::fmt;

use itertools::Itertools;

use crate::error::{Result, require};

/// The men that a player starts with.
pub const MEN: u8 = 15;
/// The highest point of the home board.
pub const HOME: usize = 6;
/// The bar, as a point.
pub const BAR: usize = 25;

/// One player's men by his own points, with those borne off at 0.
pub type Men = [u8; BAR + 1];

/// One player's men on his own points 1 to 24 and the bar (25). The rest are borne off.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// By point. Index 0 stays empty.
    counts: [u8; BAR + 1],
    /// Bit `p` is set when point `p` holds a man.
    occupied: u32,
}

impl Position {
    /// Builds a position from `(point, men)` pairs.
    ///
    /// # Errors
    /// A point outside 1 to 25, a point given twice, or more than 15 men.
    pub fn new(stacks: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        let mut counts = [0; BAR + 1];
        let mut given = [false; BAR + 1];
        let mut total: usize = 0;
        for (point, men) in stacks {
            require!((1..=BAR).contains(&point), "points run from 1 to 25 (the bar), not {point}");
            require!(!given[point], "the {point}-point is given twice");
            given[point] = true;
            total = total.saturating_add(men);
            counts[point] = men as u8;
        }
        require!(total <= MEN.into(), "a side has at most 15 men, and this one has {total}");
        Ok(Self::from_counts(counts))
    }

    #[doc(hidden)]
    pub fn from_counts(counts: [u8; BAR + 1]) -> Self {
        let occupied = (1..=BAR).fold(0, |mask, p| mask | u32::from(counts[p] > 0) << p);
        Self { counts, occupied }
    }

    /// The men on `point`.
    pub fn on(&self, point: usize) -> u8 {
        self.counts.get(point).copied().unwrap_or(0)
    }

    /// The men not yet borne off.
    pub fn men(&self) -> u8 {
        self.counts.iter().sum()
    }

    /// The pip count.
    pub fn pips(&self) -> u32 {
        self.stacks().map(|(point, men)| point as u32 * u32::from(men)).sum()
    }

    /// The point of the rearmost man, or 0 when all are off.
    pub fn highest(&self) -> usize {
        self.occupied.checked_ilog2().unwrap_or(0) as usize
    }

    /// Whether every man is in the home board.
    pub fn is_home(&self) -> bool {
        self.highest() <= HOME
    }

    /// The occupied points with their men, highest first.
    pub fn stacks(&self) -> impl Iterator<Item = (usize, u8)> + '_ {
        super::points_in(self.occupied).map(|point| (point, self.counts[point]))
    }

    /// Its `point:count` pairs, home or not.
    #[doc(hidden)]
    pub fn pairs(&self) -> String {
        self.stacks()
            .format_with(" ", |(point, men), f| f(&format_args!("{point}:{men}")))
            .to_string()
    }

    /// All 15 men.
    #[doc(hidden)]
    pub fn with_men_off(&self) -> Men {
        std::array::from_fn(|point| if point == 0 { MEN - self.men() } else { self.counts[point] })
    }

    /// The men on points 1 to 6.
    pub fn home(&self) -> [u8; HOME] {
        std::array::from_fn(|index| self.counts[index + 1])
    }

    /// Whether every man is off.
    pub fn is_off(&self) -> bool {
        self.occupied == 0
    }

    #[doc(hidden)]
    pub fn occupied(&self) -> u32 {
        self.occupied
    }

    /// The empty points below the highest occupied one, as a mask like `occupied`.
    #[doc(hidden)]
    pub fn gaps(&self) -> u32 {
        !self.occupied & ((1 << self.highest()) - 1) & !1
    }

    /// The fewest rolls in which every man could be off.
    pub(crate) fn fewest_rolls(&self) -> u32 {
        self.crossovers().div_ceil(4)
    }

    /// The quarters of the board that the men must still leave, bearing off included.
    pub fn crossovers(&self) -> u32 {
        self.stacks().map(|(point, men)| point.div_ceil(HOME) as u32 * u32::from(men)).sum()
    }

    /// The position after a man on `from` is put on any point, or off with 0.
    #[doc(hidden)]
    pub fn placed(mut self, from: usize, to: usize) -> Self {
        self.counts[from] -= 1;
        self.counts[to] += u8::from(to > 0);
        Self::from_counts(self.counts)
    }

    /// The position after a man on `from` moves `pips`, or comes off. Legality is not checked.
    #[doc(hidden)]
    pub fn moved(mut self, from: usize, pips: usize) -> Self {
        self.counts[from] -= 1;
        self.occupied &= !(u32::from(self.counts[from] == 0) << from);
        if from > pips {
            self.counts[from - pips] += 1;
            self.occupied |= 1 << (from - pips);
        }
        self
    }
}

/// Six counts when all men are home, otherwise `point:count` pairs. Either parses back.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_home() {
            write!(f, "{}", self.home().iter().rev().format(" "))
        } else {
            f.write_str(&self.pairs())
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

/// One to `men` men scattered over the lowest `points` points, for tests.
pub fn any_position(rng: &mut fastrand::Rng, men: u8, points: usize) -> Position {
    let mut counts = [0; BAR + 1];
    for _ in 0..rng.u8(1..=men) {
        counts[rng.usize(1..=points)] += 1;
    }
    Position::from_counts(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_lie_below_the_highest_man() {
        let position: Position = "0 4 0 4 0 6".parse().unwrap();
        assert_eq!(position.gaps(), 1 << 4 | 1 << 2);
        assert_eq!(Position::default().gaps(), 0);
    }

    #[test]
    fn a_count_too_large_for_a_byte_is_not_wrapped() {
        assert!(Position::new([(3, 257)]).unwrap_err().to_string().contains("257"));
    }
}
