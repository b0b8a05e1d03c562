//! The layout of a network's weights in `data/chooser.bin`, which the trainer and the solver share.
//!
//! A network is [`ROWS`] rows of [`HIDDEN`] weights: one for each man on each point, then the biases,
//! and then the weights of the output.

use crate::board::BAR;

pub const HIDDEN: usize = 64;
/// The fifth man on a point shares his row with all the later ones.
const DEEPEST: usize = 5;
pub const ROWS: usize = BAR * DEEPEST + 2;
pub const BIAS: usize = ROWS - 2;
pub const OUTPUT: usize = ROWS - 1;
/// The mean roll moves 49/6 pips. A network adds only the rolls that are wasted.
pub const ROLLS_PER_PIP: f32 = 6.0 / 49.0;

/// The row of the `nth` man on a point. The remainder changes nothing, but saves a bounds check.
#[inline(always)]
pub fn row(point: usize, nth: usize) -> usize {
    ((point - 1) * DEEPEST + nth.min(DEEPEST) - 1) % (ROWS + 1)
}
