//! One side's future, turn by turn, as a thinned chain of real positions.
//!
//! A *start* is a node of the first turn, such as one play of the roll.

use super::likeness::likeness;
use super::moves::Transition;
use super::place::Placing;
use super::policy::{Aim, Policy};
use super::pool::Node;
use super::tables::{Bench, Tables};
use super::thinning::{Class, Likeness, thin};
use crate::board::Position;
use crate::solve::bounds::times_lost;

/// A start that needs this many more rolls than the best matters half as much.
const HALVING: f32 = 0.06;
/// Every start gets this much more weight, where the best has 1, so that none is neglected.
const LEAST_START: f32 = 0.1;
/// The first turns are thinned more finely. Their nodes are few, so their errors do not average out.
const EARLY: [f32; 3] = [0.04, 0.6, 0.7];
/// The least tolerance. It keeps a turn with very many starts to some thousands of nodes.
const FINEST: f32 = 5e-7;

pub(super) struct Chain<'a> {
    pub policy: Policy<'a>,
    /// The positions kept at each turn. The first of each is the empty board.
    pub nodes: Vec<Vec<Node>>,
    /// The moves from every turn but the last.
    pub turns: Vec<Transition>,
    /// Every tolerance is multiplied by this.
    pub fineness: f32,
}

impl<'a> Chain<'a> {
    /// Start `i` becomes node `i + 1`. Several starts are the plays of one roll, so those that seem
    /// best get the most weight.
    pub(super) fn new(policy: Policy<'a>, starts: &[Position]) -> Self {
        let Policy { tables, aim, .. } = policy;
        let nearness = |guess: fn(&Tables, &Position) -> f32| {
            let rolls: Vec<f32> = starts.iter().map(|start| guess(tables, start)).collect();
            let least = rolls.iter().copied().fold(f32::INFINITY, f32::min);
            let behind = rolls.iter().map(|rolls| (rolls - least) / HALVING);
            behind.map(|behind| 1.0 / (1.0 + behind * behind) + LEAST_START).collect::<Vec<f32>>()
        };
        let mut weights = nearness(Tables::guess);
        let mut add = |more: Vec<f32>| weights.iter_mut().zip(more).for_each(|(a, b)| *a += b);
        let may_save = matches!(aim, Aim::WinOrSave | Aim::Save);
        if may_save && starts.iter().any(|start| times_lost(start) > 1) {
            add(nearness(Tables::guess_first_off));
        }
        if may_save && starts.iter().any(|start| times_lost(start) > 2) {
            add(nearness(Tables::guess_escape));
        }
        let total: f32 = weights.iter().sum();
        let node = |(place, weight): (Placing, f32)| {
            let key = if place.is_home() { tables.home.key(place) } else { 0 };
            Node { place, weight: weight / total, rolls: 0.0, key }
        };
        let starts = starts.iter().map(Placing::of).zip(weights);
        let first = [(Placing::OFF, 0.0)].into_iter().chain(starts).map(node).collect();
        Self { policy, nodes: vec![first], turns: Vec::new(), fineness: 1.0 }
    }

    /// The number of turns that have been added.
    pub(super) fn len(&self) -> usize {
        self.turns.len()
    }

    /// The weight of the last turn's nodes that still have to roll.
    pub(super) fn unfinished(&self) -> f32 {
        let last = self.nodes[self.len()].iter();
        last.filter(|node| !self.policy.is_end(node.place)).map(|node| node.weight).sum()
    }

    /// Adds a turn. The second tolerance is for positions that would lose a backgammon.
    pub(super) fn grow(&mut self, tolerances: [f32; 2]) {
        let (policy, early) = (&self.policy, EARLY.get(self.len()).unwrap_or(&1.0));
        let tolerances = tolerances.map(|tolerance| FINEST.max(early * self.fineness * tolerance));
        // Wild mixtures do harm where the best of many plays is taken, since that picks out their errors.
        let keeps_wild =
            policy.aim != Aim::Rolls && (self.fineness < 1.0 || self.nodes[0].len() > 2);
        let tolerance = |of: Class| tolerances[usize::from(of.times_lost == 3)];
        let (turn, nodes) = policy.tables.with_bench(|Bench { saves, pool, .. }| {
            pool.clear();
            let last = self.nodes[self.len()].iter();
            let ends: Vec<usize> = last.map(|node| policy.add_plays(node, pool, saves)).collect();
            let node = |index: usize, weight: f32| pool.node(&policy.tables.home, index, weight);
            let weights = pool.weights.iter().enumerate();
            let points: Vec<Likeness> =
                weights.map(|(at, &weight)| likeness(policy, &node(at, weight), saves)).collect();
            let (kept, links) = thin(&points, tolerance, keeps_wild);
            let mut nodes: Vec<Node> = kept.iter().map(|&at| node(at as usize, 0.0)).collect();
            for (link, point) in links.iter().zip(&points) {
                nodes[usize::from(link.to[0])].weight += point.weight;
            }
            (Transition::new(&pool.plays, &ends, &links, &kept), nodes)
        });
        self.turns.push(turn);
        self.nodes.push(nodes);
    }

    /// The chance of each node of each turn, from one start and under the usual plays.
    pub(super) fn chances(&self, start: usize) -> Vec<Vec<f64>> {
        let first = (0..self.nodes[0].len()).map(|node| f64::from(node == start + 1));
        let mut chances = vec![first.collect::<Vec<f64>>()];
        for (index, turn) in self.turns.iter().enumerate() {
            chances.push(turn.advance(&chances[index]));
        }
        chances
    }
}
