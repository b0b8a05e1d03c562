//! The chance of needing each number of rolls, under the plays that need fewest on average.

use indexmap::IndexSet;
use multiversion::multiversion;
use rustc_hash::FxBuildHasher;

use super::means::{BestPlays, Means};
use crate::board::ROLLS;
use crate::context::Context;
use crate::enumerate::Envelope;

/// A table keeps the chances of 0 to 30 rolls, which is all that a bearoff needs, and of more.
pub const SLOTS: usize = 32;

/// The distribution of every position of an envelope.
pub struct DistributionTable {
    pub means: Means,
    /// By rank: the chance of needing exactly `n` rolls.
    pub chances: Vec<[f64; SLOTS]>,
}

impl DistributionTable {
    pub const BYTES_PER_STATE: u64 = Means::BYTES_PER_STATE + size_of::<[f64; SLOTS]>() as u64;

    /// Solves for getting down to `men_left` men. `visit` is as in [`Means::solve_down_to`].
    pub fn solve(
        envelope: Envelope,
        men_left: u8,
        context: &Context,
        mut visit: impl FnMut(&BestPlays),
    ) -> Self {
        let mut chances = Vec::with_capacity(envelope.size() as usize);
        let finished = crate::enumerate::Ranking::new(envelope).first_with(men_left + 1);
        chances.resize(finished, std::array::from_fn(|rolls| f64::from(rolls == 0)));
        let means = Means::solve_down_to(envelope, men_left, context, |plays| {
            chances.push(one_roll_earlier(plays.map(|rank| &chances[rank as usize])));
            visit(plays);
        });
        Self { means, chances }
    }

    /// The distribution of one position, without its trailing zeros.
    pub fn of(&self, rank: usize) -> &[f64] {
        let chances = &self.chances[rank];
        &chances[..chances.iter().rposition(|&chance| chance > 0.0).map_or(0, |last| last + 1)]
    }
}

/// A position's distribution, from that of what each of [`ROLLS`] leaves.
#[multiversion(targets("x86_64+avx2"))]
pub fn one_roll_earlier(afters: [&[f64; SLOTS]; ROLLS.len()]) -> [f64; SLOTS] {
    let mut sum = [0.0; SLOTS];
    for (dice, after) in ROLLS.iter().zip(afters) {
        let ways = dice.ways();
        for slot in 0..SLOTS {
            sum[slot] += ways * after[slot];
        }
    }
    sum[SLOTS - 2] += sum[SLOTS - 1];
    std::array::from_fn(|slot| if slot == 0 { 0.0 } else { sum[slot - 1] / 36.0 })
}

/// The positions that best play reaches from some starts, for envelopes too large to keep every
/// distribution. Few are ever reached, so they get small numbers. The empty board's is 0.
pub(super) struct Reached {
    plays: Vec<BestPlays>,
    starts: Vec<u32>,
}

impl Reached {
    pub(super) fn new(means: &Means, starts: impl IntoIterator<Item = usize>) -> Self {
        let mut ranks: IndexSet<u32, FxBuildHasher> = [0].into_iter().collect();
        let mut plays = vec![BestPlays::default()];
        let explore = |start: usize| {
            let number = ranks.insert_full(start as u32).0 as u32;
            while let Some(&rank) = ranks.get_index(plays.len()) {
                plays
                    .push(means.best_plays(rank as usize).map(|to| ranks.insert_full(to).0 as u32));
            }
            number
        };
        Self { starts: starts.into_iter().map(explore).collect(), plays }
    }

    /// The distribution of one of the starts, by following the plays forwards.
    pub(super) fn distribution(&self, start: usize) -> Vec<f64> {
        let (mut wave, mut chances) = (vec![0.0; self.plays.len()], Vec::new());
        wave[self.starts[start] as usize] = 1.0;
        while wave.iter().any(|&chance| chance > 0.0) {
            chances.push(wave[0]);
            let mut next = vec![0.0; wave.len()];
            let moving = wave.iter().zip(&self.plays).skip(1).filter(|(chance, _)| **chance > 0.0);
            for (chance, best) in moving {
                let throw = chance / 36.0;
                for (dice, &to) in ROLLS.iter().zip(best) {
                    next[to as usize] += dice.ways() * throw;
                }
            }
            wave = next;
        }
        chances
    }
}

/// The roller's winning chance if each side plays for its own fewest rolls, ignoring the other.
pub fn win_chance(roller: &[f64], opponent: &[f64]) -> f64 {
    let mut off_by_now = 0.0;
    let mut win = 0.0;
    for (rolls, opponent_needs) in opponent.iter().enumerate() {
        off_by_now += roller.get(rolls).unwrap_or(&0.0);
        win += opponent_needs * off_by_now;
    }
    win.min(1.0)
}
