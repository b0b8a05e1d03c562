//! A small network that guesses the rolls of a side with men outside.
//!
//! It only chooses plays and tells similar positions apart. No answer is read off it.

use crate::board::{BAR, HOME, Position};

pub const HIDDEN: usize = 64;
/// Every man on a point from this one on has the same weights.
const DEEPEST: usize = 5;
/// A row for each man on each point, then the biases, then the output's weights.
pub const ROWS: usize = BAR * DEEPEST + 2;
pub const BIAS: usize = ROWS - 2;
pub const OUTPUT: usize = ROWS - 1;

const ROLLS_PER_PIP: f32 = 6.0 / 49.0;

/// The hidden layer before its activation. A move changes it by two rows.
pub type Sums = [f32; HIDDEN];

/// What a side counts its rolls to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    AllOff,
    FirstOff,
}

#[derive(Clone)]
pub struct Net {
    pub goal: Goal,
    pub rows: Vec<Sums>,
}

/// The row of the `nth` man on a point.
#[inline]
fn row(point: usize, nth: u8) -> usize {
    (point - 1) * DEEPEST + usize::from(nth).min(DEEPEST) - 1
}

/// The rows that add up to a position's sums.
pub fn rows_of(position: &Position) -> impl Iterator<Item = usize> {
    let men = position.stacks().flat_map(|(point, men)| (1..=men).map(move |nth| row(point, nth)));
    men.chain([BIAS])
}

impl Net {
    /// The weights that `scripts/train_chooser.rs` wrote.
    pub fn shipped(goal: Goal) -> Self {
        let both = pipple_data::CHOOSER;
        let numbers = both.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes));
        let numbers: Vec<f32> = numbers.skip(goal as usize * ROWS * HIDDEN).collect();
        Self { goal, rows: numbers.as_chunks().0[..ROWS].to_vec() }
    }

    /// The pips that a man on `point` has to go. The network adds only what is wasted.
    #[inline]
    pub fn distance(&self, point: usize) -> u32 {
        point.saturating_sub(if self.goal == Goal::FirstOff { HOME } else { 0 }) as u32
    }

    pub fn pips(&self, position: &Position) -> u32 {
        position.stacks().map(|(point, men)| self.distance(point) * u32::from(men)).sum()
    }

    #[inline]
    pub fn sums(&self, position: &Position) -> Sums {
        let mut sums = [0.0; HIDDEN];
        for row in rows_of(position) {
            sums.iter_mut().zip(&self.rows[row]).for_each(|(sum, weight)| *sum += weight);
        }
        sums
    }

    /// The sums after a man of `position` moves from one point to another.
    #[inline(always)]
    pub fn moved(&self, sums: &Sums, position: &Position, from: usize, to: usize) -> Sums {
        let left = &self.rows[row(from, position.on(from))];
        let reached = &self.rows[row(to, position.on(to) + 1)];
        let mut moved = *sums;
        for unit in 0..HIDDEN {
            moved[unit] += reached[unit] - left[unit];
        }
        moved
    }

    /// The sums are added in a fixed order that suits any vector width.
    #[inline(always)]
    pub fn rolls_from(&self, sums: &Sums, pips: u32) -> f32 {
        let mut parts = [0.0_f32; 8];
        let output = self.rows[OUTPUT].as_chunks::<8>().0;
        for (sums, weights) in sums.as_chunks::<8>().0.iter().zip(output) {
            for lane in 0..8 {
                parts[lane] += weights[lane] * if sums[lane] > 0.0 { sums[lane] } else { 0.0 };
            }
        }
        let [a, b, c, d, e, f, g, h] = parts;
        (((a + e) + (c + g)) + ((b + f) + (d + h))) + pips as f32 * ROLLS_PER_PIP
    }

    pub fn rolls(&self, position: &Position) -> f32 {
        self.rolls_from(&self.sums(position), self.pips(position))
    }
}
