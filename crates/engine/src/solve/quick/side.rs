//! The rolls that one side needs, by following its chain until a table takes over.

use itertools::Itertools;

use super::chain::Chain;
use super::place::Placing;
use super::policy::{Aim, Policy};
use super::pool::Node;
use super::saves::NEAR;
use super::tables::{Bench, Tables};
use crate::board::Position;
use crate::solve::{Rolls, SLOTS};

/// The tolerance of thinning for each man outside, up to six. Few men give few nodes, whose errors
/// do not average out.
const TOLERANCE: f32 = 3e-5;
/// The chosen plays lose about this many rolls in each turn outside but the last, as measured on
/// self-play sides that are not in the accuracy report.
const SLIP: f64 = 0.0011;
/// The method's RMS error in rolls, as measured in `reports/accuracy`.
const ROLLS_ERROR: f64 = 0.0019;

impl<'a> Chain<'a> {
    fn whole(tables: &'a Tables, aim: Aim, starts: &[Position]) -> Self {
        let mut chain = Self::new(Policy { tables, aim, near: NEAR }, starts);
        let outside = starts.iter().map(|start| Placing::of(start).outside()).max().unwrap_or(0);
        while chain.unfinished() > 0.0 {
            chain.grow([TOLERANCE * outside.clamp(1, 6) as f32; 2]);
        }
        chain
    }

    /// Shows `visit` each turn and node at which a start's chain can end, with the chance of it.
    fn endings(&self, start: usize, mut visit: impl FnMut(usize, &Node, f64)) {
        for (turn, (nodes, chances)) in self.nodes.iter().zip(self.chances(start)).enumerate() {
            // Thinning puts the ends first, but the starts are in the caller's order.
            for (node, chance) in nodes.iter().zip(chances) {
                match self.policy.is_end(node.place) {
                    true if chance != 0.0 => visit(turn, node, chance),
                    false if turn > 0 => break,
                    _ => {}
                }
            }
        }
    }
}

/// A mixture's negative shares can leave a chance in a tail a hair below zero. This takes what is
/// missing from the next one inwards, and returns what that adds to the mean.
fn settle(distribution: &mut [f64]) -> f64 {
    let (mode, mut added) =
        (distribution.iter().position_max_by(|a, b| a.total_cmp(b)).unwrap_or(0), 0.0);
    let inwards = (0..mode).map(|at| (at, at + 1));
    for (from, to) in inwards.chain((mode + 1..distribution.len()).rev().map(|at| (at, at - 1))) {
        let missing = distribution[from].min(0.0);
        distribution[from] -= missing;
        distribution[to] += missing;
        added += missing * (to as f64 - from as f64);
    }
    added
}

impl Tables {
    /// The rolls of some positions that are near each other, such as the plays of one roll.
    /// Those at home are exact.
    pub fn rolls(&self, starts: &[Position]) -> Vec<Rolls> {
        let chain = Chain::whole(self, Aim::Rolls, starts);
        let answer = |(start, position): (usize, &Position)| {
            let (mut distribution, mut mean, mut turns) =
                (vec![0.0; chain.len() + SLOTS], 0.0, 0.0);
            chain.endings(start, |turn, node, chance| {
                let later = distribution[turn..].iter_mut().zip(self.home.distribution(node.key));
                later.for_each(|(sum, share)| *sum += chance * share);
                mean += chance * (turn as f64 + self.home.mean(node.key));
                turns += chance * turn as f64;
            });
            mean += settle(&mut distribution);
            // Perfect play would not lose the slip, so that share of the games ends a roll sooner.
            let (slip, mut saved) = (SLIP * (turns - 1.0).max(0.0), 0.0);
            let soonest = distribution.iter().position(|&chance| chance > 0.0).unwrap_or(0);
            for rolls in soonest + 1..distribution.len() {
                let sooner = slip * distribution[rolls];
                distribution[rolls - 1] += sooner;
                distribution[rolls] -= sooner;
                saved += sooner;
            }
            while distribution.pop_if(|chance| *chance == 0.0).is_some() {}
            let standard_error = (!position.is_home()).then_some(ROLLS_ERROR);
            Rolls { mean: mean - saved, standard_error, distribution }
        };
        starts.iter().enumerate().map(answer).collect()
    }

    /// An estimate of the mean rolls until a man is off, when each is played for that.
    pub fn first_off(&self, position: &Position) -> f64 {
        let (chain, mut mean) = (Chain::whole(self, Aim::FirstOff, &[*position]), 0.0);
        self.with_bench(|Bench { saves, .. }| {
            chain.endings(0, |turn, node, chance| {
                mean +=
                    chance * (turn as f64 + f64::from(self.first_off_at(node.place, NEAR, saves)));
            });
        });
        mean
    }
}
