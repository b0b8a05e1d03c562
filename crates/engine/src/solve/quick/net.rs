//! A small network that guesses the rolls of a side with men outside.
//!
//! It only chooses plays and tells similar positions apart. No answer is read off it. It works in
//! whole numbers, so a position has the same score however it was reached.

use super::place::Place;
use crate::board::{BAR, HOME, points_in};
use crate::solve::bounds::LAST_SAFE_POINT;

pub const HIDDEN: usize = 64;
/// Every man on a point from this one on has the same weights.
const DEEPEST: usize = 5;
/// A row for each man on each point, then the biases, then the output's weights.
pub const ROWS: usize = BAR * DEEPEST + 2;
pub const BIAS: usize = ROWS - 2;
pub const OUTPUT: usize = ROWS - 1;

pub const ROLLS_PER_PIP: f32 = 6.0 / 49.0;
const HIDDEN_SCALE: f32 = 1024.0;
const OUTPUT_SCALE: f32 = 4096.0;
/// The score of one roll.
pub const ROLL: f32 = HIDDEN_SCALE * OUTPUT_SCALE;

/// The hidden layer before its activation. A move changes it by two rows.
#[derive(Clone, Copy)]
pub struct Sums([i16; HIDDEN]);

/// One spare row makes their number a power of two.
#[repr(align(64))]
struct Rows([Sums; ROWS + 1]);

/// What a side counts its rolls to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    AllOff,
    FirstOff,
    /// The same, but leaving the other side's home board comes before everything else.
    Escape,
}

impl Goal {
    /// The rolls that a man on `point` is charged. The network adds only what is wasted.
    pub fn toll(self, point: usize) -> f32 {
        let pips = point.saturating_sub(if self == Self::AllOff { 0 } else { HOME });
        let is_trapped = self == Self::Escape && point > LAST_SAFE_POINT;
        let penalty = if is_trapped { point - LAST_SAFE_POINT + 2 } else { 0 };
        pips as f32 * ROLLS_PER_PIP + penalty as f32
    }
}

pub struct Net {
    pub goal: Goal,
    rows: Box<Rows>,
    tolls: [i32; 32],
}

/// The row of the `nth` man on a point.
#[inline(always)]
fn row(point: usize, nth: usize) -> usize {
    ((point - 1) * DEEPEST + nth.min(DEEPEST) - 1) % (ROWS + 1)
}

/// The rows that add up to a position's sums.
#[cfg(feature = "training")]
pub fn rows_of(place: Place) -> impl Iterator<Item = usize> {
    let stack = move |point: usize| (1..place.on(point) + 1).map(move |nth| row(point, nth));
    points_in(place.occupied()).flat_map(stack).chain([BIAS])
}

impl Net {
    pub fn new(goal: Goal, weights: &[[f32; HIDDEN]]) -> Self {
        let whole = |index: usize| {
            let scale = if index == OUTPUT { OUTPUT_SCALE } else { HIDDEN_SCALE };
            let round = |weight: f32| (weight * scale + 0.5_f32.copysign(weight)) as i16;
            Sums(weights[index.min(OUTPUT)].map(round))
        };
        let tolls = std::array::from_fn(|point| (goal.toll(point) * ROLL) as i32);
        Self { goal, rows: Box::new(Rows(std::array::from_fn(whole))), tolls }
    }

    /// The weights that `scripts/train_chooser.rs` wrote.
    pub fn shipped(goal: Goal) -> Self {
        let (all_off, first_off) = pipple_data::CHOOSER.split_at(4 * ROWS * HIDDEN);
        let bytes = if goal == Goal::AllOff { all_off } else { first_off }.as_chunks().0;
        let numbers: Vec<f32> = bytes.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        Self::new(goal, numbers.as_chunks().0)
    }

    /// A position's sums, and the tolls of its men.
    #[inline(always)]
    pub fn sums(&self, place: Place) -> (Sums, i32) {
        let (mut sums, mut tolls) = (self.rows.0[BIAS], 0);
        for point in points_in(place.occupied()) {
            for nth in 1..place.on(point) + 1 {
                let weights = &self.rows.0[row(point, nth)].0;
                sums.0.iter_mut().zip(weights).for_each(|(sum, w)| *sum = sum.wrapping_add(*w));
                tolls += self.tolls[point];
            }
        }
        (sums, tolls)
    }

    /// The same after a man of `place` moves from one point to another.
    #[inline(always)]
    pub fn moved(
        &self,
        (sums, tolls): &(Sums, i32),
        place: Place,
        from: usize,
        to: usize,
    ) -> (Sums, i32) {
        let left = &self.rows.0[row(from, place.on(from))].0;
        let reached = &self.rows.0[row(to, place.on(to) + 1)].0;
        let mut moved = *sums;
        for unit in 0..HIDDEN {
            moved.0[unit] = moved.0[unit].wrapping_add(reached[unit]).wrapping_sub(left[unit]);
        }
        (moved, tolls + self.tolls[to % 32] - self.tolls[from % 32])
    }

    #[inline(always)]
    pub fn score(&self, (sums, tolls): &(Sums, i32)) -> i32 {
        let mut score = *tolls;
        for (&sum, &weight) in sums.0.iter().zip(&self.rows.0[OUTPUT].0) {
            score = score.wrapping_add(i32::from(sum.max(0)).wrapping_mul(weight.into()));
        }
        score
    }

    pub fn rolls(&self, place: Place) -> f32 {
        self.score(&self.sums(place)) as f32 / ROLL
    }
}
