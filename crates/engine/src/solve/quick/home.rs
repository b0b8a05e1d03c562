//! The exact table of the home board, as the quick solver reads it.

use std::sync::OnceLock;

use super::net::Goal;
use crate::board::{MEN, Position, ROLLS, for_each_play};
use crate::context::Context;
use crate::enumerate::Ranking;
use crate::solve::means::Means;
use crate::solve::{Bearoffs, DistributionTable, SLOTS};

/// A play is a rival of the usual one if it is this much likelier to be off by some turn.
const LEAST_GAIN: f64 = 0.002;
/// No rival needs this many more rolls on average than the usual play.
const MOST_LOSS: f64 = 0.15;

/// A roll, by its place in [`ROLLS`], and the rank that a play of it leaves.
pub type Rival = (u8, u16);

pub struct Home {
    pub table: DistributionTable,
    /// By rank: the mean rolls, apart from the rest so that they stay in the processor's cache.
    means: Vec<f32>,
    /// By rank: the standard deviation of the rolls.
    pub spreads: Vec<f32>,
    /// By rank: where the plays for the fewest rolls lead.
    pub plays: Vec<[u16; ROLLS.len()]>,
    first_off: OnceLock<Vec<f32>>,
    rivals: Vec<OnceLock<Box<[Rival]>>>,
}

impl Home {
    pub fn solve() -> Self {
        let mut plays = vec![[0; ROLLS.len()]];
        let table =
            DistributionTable::solve(Bearoffs::envelope(), 0, &Context::default(), |best| {
                plays.push(best.map(|rank| rank as u16));
            });
        let spread = |(rank, chances): (usize, &[f64; SLOTS])| {
            let squares = chances.iter().enumerate().map(|(n, chance)| (n * n) as f64 * chance);
            let mean = table.means.rolls(rank);
            (squares.sum::<f64>() - mean * mean).max(0.0).sqrt() as f32
        };
        Self {
            means: means_of(&table.means),
            spreads: table.chances.iter().enumerate().map(spread).collect(),
            first_off: OnceLock::new(),
            rivals: plays.iter().map(|_| OnceLock::new()).collect(),
            plays,
            table,
        }
    }

    pub fn ranking(&self) -> &Ranking {
        &self.table.means.ranking
    }

    /// By rank: the mean rolls to a goal.
    pub fn means(&self, goal: Goal) -> &[f32] {
        let solve = || {
            let (envelope, context) = (Bearoffs::envelope(), Context::default());
            means_of(&Means::solve_down_to(envelope, MEN - 1, &context, |_| {}))
        };
        match goal {
            Goal::AllOff => &self.means,
            Goal::FirstOff => self.first_off.get_or_init(solve),
        }
    }

    /// The plays that a side far ahead or behind may prefer to the usual ones.
    pub fn rivals(&self, rank: usize) -> &[Rival] {
        self.rivals[rank].get_or_init(|| {
            let position = self.ranking().unrank(rank);
            let of_roll = |roll: usize| {
                let found = self.rivals_of(position, roll, self.plays[rank][roll].into());
                found.into_iter().map(move |rival| (roll as u8, rival))
            };
            (0..ROLLS.len()).flat_map(of_roll).collect()
        })
    }

    fn rivals_of(&self, position: Position, roll: usize, usual: usize) -> Vec<u16> {
        let mut best = [(LEAST_GAIN, None); SLOTS];
        for_each_play(position, ROLLS[roll], |after, _| {
            let rank = self.ranking().rank(&after);
            if rank == usual || f64::from(self.means[rank] - self.means[usual]) > MOST_LOSS {
                return;
            }
            let mut gain = 0.0;
            for (slot, best) in best.iter_mut().enumerate() {
                gain += self.table.chances[rank][slot] - self.table.chances[usual][slot];
                if gain > best.0 {
                    *best = (gain, Some(rank as u16));
                }
            }
        });
        let mut rivals: Vec<u16> = best.into_iter().filter_map(|(_, rank)| rank).collect();
        rivals.sort_unstable();
        rivals.dedup();
        rivals
    }
}

fn means_of(means: &Means) -> Vec<f32> {
    (0..means.ranking.len()).map(|rank| means.rolls(rank) as f32).collect()
}
