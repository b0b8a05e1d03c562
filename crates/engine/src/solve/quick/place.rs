//! A position packed into one number.

use super::home::Home;
use crate::board::{BAR, MEN, Position};
use crate::solve::bounds::times_lost;

/// A bearoff's rank, or else a bit for each man and each point, with the pips and the risk above.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place(u64);

const PIPS_AT: u32 = 40;
const TIMES_AT: u32 = 50;

impl Place {
    pub const OFF: Self = Self(0);

    pub fn at_home(rank: u16) -> Self {
        Self(rank.into())
    }

    pub fn of(position: &Position, home: &Home) -> Self {
        if position.is_home() {
            return Self(home.ranking().rank(position) as u64);
        }
        let (mut bits, mut below) = (0, usize::from(position.men()));
        for (point, men) in position.stacks() {
            below -= usize::from(men);
            bits |= ((1 << men) - 1) << (below + point - 1);
        }
        let (pips, times) = (u64::from(position.pips()), u64::from(times_lost(position)));
        Self(bits | pips << PIPS_AT | times << TIMES_AT)
    }

    /// Its rank among the bearoffs, if it is one.
    pub fn rank(self) -> Option<usize> {
        (self.0 >> TIMES_AT == 0).then_some(self.0 as usize)
    }

    /// The men of a side that is not home.
    pub fn outside(self) -> Position {
        let (mut bits, mut counts) = (self.0 & ((1 << PIPS_AT) - 1), [0; BAR + 1]);
        for below in 0..bits.count_ones() {
            counts[(bits.trailing_zeros() + 1 - below) as usize] += 1;
            bits &= bits - 1;
        }
        Position::from_counts(counts)
    }

    /// The pips of a side that is not home.
    pub fn pips(self) -> u32 {
        (self.0 >> PIPS_AT) as u32 & ((1 << (TIMES_AT - PIPS_AT)) - 1)
    }

    /// How many times the cube it loses if the game ends now.
    pub fn times_lost(self, home: &Home) -> u8 {
        match self.rank() {
            Some(rank) => 1 + u8::from(rank >= home.ranking().first_with(MEN)),
            None => (self.0 >> TIMES_AT) as u8,
        }
    }
}
