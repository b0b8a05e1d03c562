//! Tests the article's claim that two one-sided distributions give the winning chance.

use std::collections::BTreeMap;

use pipple_engine::board::{HOME, Position};
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::solve::{Bearoffs, Sweep, win_chance};

/// The errors of the one-sided method on every pair of small bearoffs.
#[derive(Default)]
pub(crate) struct WinCheck {
    pub pairs: usize,
    /// The pairs whose error is larger than the article allows.
    pub beyond_claim: usize,
    /// The pairs by error (exact minus one-sided), to the nearest multiple of [`Self::BIN`].
    pub histogram: BTreeMap<i32, usize>,
    /// The roller and the opponent with the largest error.
    pub worst: [Position; 2],
    pub worst_one_sided: f64,
    pub worst_exact: f64,
}

impl WinCheck {
    pub(crate) const MEN: u8 = 6;
    pub(crate) const BIN: f64 = 0.0005;

    pub(crate) fn new(bearoffs: &Bearoffs, claimed: f64, context: &Context) -> Self {
        let small = Envelope::flat(HOME, Self::MEN);
        let sweep = Sweep::new(small, small);
        let mut check = Self::default();
        // Positions with few men have the same ranks in both tables.
        let distributions: Vec<&[f64]> =
            (0..sweep.rows.len()).map(|rank| bearoffs.table.of(rank)).collect();
        sweep.run(context, |rows| {
            for (row, &rank) in rows.ranks.iter().enumerate() {
                for column in 1..distributions.len() {
                    let one_sided = win_chance(distributions[rank as usize], distributions[column]);
                    let exact = (1.0 + rows.on_roll(row, column)[0]) / 2.0;
                    let error = exact - one_sided;
                    check.pairs += 1;
                    check.beyond_claim += usize::from(error.abs() > claimed);
                    *check.histogram.entry((error / Self::BIN).round() as i32).or_default() += 1;
                    if error.abs() > check.worst_error() {
                        check.worst = [rank as usize, column].map(|rank| bearoffs.positions[rank]);
                        (check.worst_one_sided, check.worst_exact) = (one_sided, exact);
                    }
                }
            }
        });
        check
    }

    pub(crate) fn worst_error(&self) -> f64 {
        (self.worst_one_sided - self.worst_exact).abs()
    }
}
