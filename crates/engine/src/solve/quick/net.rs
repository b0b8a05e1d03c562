//! A small network that guesses the rolls of a side with men outside.
//!
//! It only chooses plays and tells similar positions apart. No answer is read off it. It works in
//! whole numbers, so a position has the same score in whatever order its men were moved.
//!
//! A *toll* is the fixed charge for a man's pips, to which the network adds the waste.

use super::place::Placing;
use super::weights::{BIAS, HIDDEN, OUTPUT, ROLLS_PER_PIP, ROWS, row};
use crate::board::{HOME, points_in};
use crate::solve::bounds::LAST_SAFE_POINT;

const HIDDEN_SCALE: f32 = 1024.0;
const OUTPUT_SCALE: f32 = 4096.0;
/// The score of one roll.
pub(super) const ROLL: f32 = HIDDEN_SCALE * OUTPUT_SCALE;

/// The hidden layer before its activation. A move changes it by two rows.
#[derive(Clone, Copy)]
pub(super) struct Sums([i16; HIDDEN]);

/// The weights. One spare row makes their number a power of two.
#[repr(align(64))]
struct Weights([Sums; ROWS + 1]);

/// What a side counts its rolls to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    AllOff,
    FirstOff,
    /// The first man off, but leaving the other side's home board comes before everything else.
    Escape,
}

impl Goal {
    /// The rolls that a man on `point` is charged. The network adds only what is wasted.
    pub(super) fn toll(self, point: usize) -> f32 {
        let pips = point.saturating_sub(if self == Self::AllOff { 0 } else { HOME });
        let is_trapped = self == Self::Escape && point > LAST_SAFE_POINT;
        let penalty = if is_trapped { point - LAST_SAFE_POINT + 2 } else { 0 };
        pips as f32 * ROLLS_PER_PIP + penalty as f32
    }
}

pub(super) struct Net {
    pub goal: Goal,
    rows: Box<Weights>,
    tolls: [i32; 32],
}

impl Net {
    /// Rounds the shipped weights to whole numbers.
    pub(super) fn shipped(goal: Goal) -> Self {
        let (all_off, first_off) = pipple_data::CHOOSER.split_at(4 * ROWS * HIDDEN);
        let bytes = if goal == Goal::AllOff { all_off } else { first_off }.as_chunks().0;
        let weights: &[[[u8; 4]; HIDDEN]] = bytes.as_chunks().0;
        let whole = |index: usize| {
            let scale = if index == OUTPUT { OUTPUT_SCALE } else { HIDDEN_SCALE };
            let round = |weight: f32| (weight * scale + 0.5_f32.copysign(weight)) as i16;
            Sums(weights[index.min(OUTPUT)].map(f32::from_le_bytes).map(round))
        };
        let tolls = std::array::from_fn(|point| (goal.toll(point) * ROLL) as i32);
        Self { goal, rows: Box::new(Weights(std::array::from_fn(whole))), tolls }
    }

    /// A position's sums, and the tolls of its men.
    #[inline(always)]
    pub(super) fn sums(&self, place: Placing) -> (Sums, i32) {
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
    pub(super) fn moved(
        &self,
        (sums, tolls): &(Sums, i32),
        place: Placing,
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

    /// For WebAssembly, the compiler does not find the instruction that multiplies and adds pairs.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[inline(always)]
    pub(super) fn score(&self, (sums, tolls): &(Sums, i32)) -> i32 {
        use std::arch::wasm32::{i16x8_max, i16x8_splat, i32x4_add, i32x4_dot_i16x8, v128};
        let [sums, weights]: [[v128; HIDDEN / 8]; 2] =
            bytemuck::cast([sums.0, self.rows.0[OUTPUT].0]);
        let zero = i16x8_splat(0);
        let products =
            (0..HIDDEN / 8).map(|at| i32x4_dot_i16x8(i16x8_max(sums[at], zero), weights[at]));
        let parts: [i32; 4] = bytemuck::cast(products.fold(zero, |sum, part| i32x4_add(sum, part)));
        parts.into_iter().fold(*tolls, i32::wrapping_add)
    }

    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    pub(super) fn score(&self, (sums, tolls): &(Sums, i32)) -> i32 {
        let mut score = *tolls;
        for (&sum, &weight) in sums.0.iter().zip(&self.rows.0[OUTPUT].0) {
            score = score.wrapping_add(i32::from(sum.max(0)).wrapping_mul(weight.into()));
        }
        score
    }

    pub(super) fn rolls(&self, place: Placing) -> f32 {
        self.score(&self.sums(place)) as f32 / ROLL
    }
}
