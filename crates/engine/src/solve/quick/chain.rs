//! One side's future, turn by turn, as a thinned chain of real positions.

use super::home::Key;
use super::likeness::{is_trapped, point};
use super::moves::Turn;
use super::net::Goal;
use super::place::Place;
use super::pool::{Pool, Reached};
use super::saves::{NEAR, Saves, is_near};
use super::stragglers::is_straggling;
use super::tables::{Bench, Chooser, Tables};
use super::thinning::{Point, thin};
use crate::board::Position;
use crate::solve::bounds::times_lost;

/// The part of a roll's chance that its rival plays are taken to have: for the race, and for a gammon.
const RIVALS: [f32; 2] = [0.25, 0.55];
/// A start that needs this many more rolls than the best matters half as much.
const HALVING: f32 = 0.06;
/// Beside the best, none matters less than this.
const LEAST_START: f32 = 0.01;
/// The first turns are thinned more finely. Their nodes are few, so their errors do not average out.
const EARLY: [f32; 3] = [0.04, 0.6, 0.7];
/// No tolerance is less, which keeps a turn of very many starts to some thousands of nodes.
const FINEST: f32 = 5e-7;

/// What a chain is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// The fewest rolls. The chain ends at home, where the exact table takes over.
    Rolls,
    /// The fewest rolls until a man is off. It ends where [`Saves`] takes over.
    FirstOff,
    /// Winning, with a choice between plays that suit a leader and a trailer.
    Win,
    /// The same, with plays that save a gammon too.
    WinOrSave,
    /// Only those plays while a gammon is at stake, in a race that is as good as lost.
    Save,
}

#[derive(Clone, Copy)]
pub struct Node {
    pub place: Place,
    /// How much it matters: its chance, with something for being reached by an unusual play.
    pub weight: f32,
    /// Its mean rolls or the network's guess at them, unless the aim is to save a gammon.
    pub rolls: f32,
    /// Its key, if it is home.
    pub key: Key,
}

pub struct Chain<'a> {
    pub tables: &'a Tables,
    pub aim: Aim,
    /// From this many quarters on, [`Saves`] chooses the plays that save a gammon.
    pub near: u32,
    /// By turn. The first node of each is the empty board.
    pub nodes: Vec<Vec<Node>>,
    /// The moves from every turn but the last.
    pub turns: Vec<Turn>,
}

impl<'a> Chain<'a> {
    /// Start `i` becomes node `i + 1`. Of several, those nearest the best get the most care.
    pub fn new(tables: &'a Tables, aim: Aim, starts: &[Position]) -> Self {
        let nearness = |guess: fn(&Tables, &Position) -> f32| {
            let rolls: Vec<f32> = starts.iter().map(|start| guess(tables, start)).collect();
            let least = rolls.iter().copied().fold(f32::INFINITY, f32::min);
            let behind = rolls.iter().map(|rolls| (rolls - least) / HALVING);
            behind.map(|behind| 1.0 / (1.0 + behind * behind) + LEAST_START).collect::<Vec<f32>>()
        };
        let mut weights = nearness(Tables::guess);
        let (saves, risks) =
            (matches!(aim, Aim::WinOrSave | Aim::Save), starts.iter().map(times_lost));
        let others: [fn(&Tables, &Position) -> f32; 2] =
            [Tables::guess_first_off, Tables::guess_escape];
        for &guess in &others[..if saves { usize::from(risks.max().unwrap_or(1)) - 1 } else { 0 }] {
            weights.iter_mut().zip(nearness(guess)).for_each(|(weight, more)| *weight += more);
        }
        let total: f32 = weights.iter().sum();
        let node = |(place, weight): (Place, f32)| {
            let key = if place.is_home() { tables.home.key(place) } else { 0 };
            Node { place, weight: weight / total, rolls: 0.0, key }
        };
        let starts = starts.iter().map(Place::of).zip(weights);
        let first = [(Place::OFF, 0.0)].into_iter().chain(starts).map(node).collect();
        Self { tables, aim, near: NEAR, nodes: vec![first], turns: Vec::new() }
    }

    pub fn is_end(&self, place: Place) -> bool {
        match self.aim {
            Aim::Rolls => place.is_home(),
            Aim::FirstOff => place.times_lost() == 1 || is_near(place, self.near),
            Aim::Win | Aim::WinOrSave | Aim::Save => place == Place::OFF,
        }
    }

    /// The number of turns that have been added.
    pub fn len(&self) -> usize {
        self.turns.len()
    }

    /// The weight of the last turn's nodes that still have to roll.
    pub fn unfinished(&self) -> f32 {
        let last = self.nodes[self.len()].iter();
        last.filter(|node| !self.is_end(node.place)).map(|node| node.weight).sum()
    }

    /// Adds a turn. The second tolerance is for positions that would lose a backgammon.
    pub fn grow(&mut self, tolerances: [f32; 2]) {
        let early = EARLY.get(self.len()).unwrap_or(&1.0);
        let tolerance = |kind: usize| FINEST.max(early * tolerances[usize::from(is_trapped(kind))]);
        let (turn, nodes) = self.tables.with_bench(|Bench { saves, pool, .. }| {
            pool.clear();
            let last = self.nodes[self.len()].iter();
            let ends: Vec<usize> = last.map(|node| self.reach(node, pool, saves)).collect();
            let node = |index: usize, weight: f32| match pool.get(index) {
                Reached::Outside(place, rolls) => Node { place, weight, rolls, key: 0 },
                Reached::Home(key) => {
                    let bearoff = self.tables.home.get(key);
                    Node { place: bearoff.place(), weight, rolls: bearoff.rolls, key }
                }
            };
            let weights = pool.weights.iter().enumerate();
            let points: Vec<Point> =
                weights.map(|(index, &weight)| point(self, &node(index, weight), saves)).collect();
            let (kept, links) = thin(&points, tolerance);
            let mut nodes: Vec<Node> = kept.iter().map(|&at| node(at as usize, 0.0)).collect();
            for (link, point) in links.iter().zip(&points) {
                nodes[usize::from(link.to[0])].weight += point.weight;
            }
            (Turn::new(&pool.plays, &ends, &links, &kept), nodes)
        });
        self.turns.push(turn);
        self.nodes.push(nodes);
    }

    /// Adds a node's plays to the pool, roll by roll with the usual one first, and says where they end.
    fn reach(&self, node: &Node, pool: &mut Pool, saves: &mut Saves) -> usize {
        let (tables, place, start) = (self.tables, node.place, pool.plays.len());
        let goals: &[Goal] = match (self.aim, place.times_lost()) {
            _ if self.is_end(place) => &[],
            (Aim::Rolls | Aim::Win, _) | (_, 1) => &[Goal::AllOff],
            (Aim::FirstOff, _) | (Aim::Save, 2) => &[Goal::FirstOff],
            (Aim::Save, _) => &[Goal::FirstOff, Goal::Escape],
            (Aim::WinOrSave, 2) => &[Goal::AllOff, Goal::FirstOff],
            (Aim::WinOrSave, _) => &[Goal::AllOff, Goal::FirstOff, Goal::Escape],
        };
        for &goal in goals {
            let chooser = match goal {
                Goal::AllOff if place.is_home() => {
                    pool.add_choices(tables.home.choices(node.key));
                    continue;
                }
                Goal::AllOff
                    if matches!(self.aim, Aim::Win | Aim::WinOrSave) && is_straggling(place) =>
                {
                    Chooser::Several
                }
                Goal::FirstOff if is_near(place, self.near) => Chooser::Saves,
                _ => Chooser::Net(goal),
            };
            tables.fan(place, chooser, saves, |fan| pool.add_steps(fan));
        }
        if goals.len() > 1 {
            pool.merge(start);
        }
        pool.weigh(start, node.weight, RIVALS[usize::from(self.aim != Aim::Win)]);
        pool.plays.len()
    }

    /// By turn: the chance of each node, from one start and under the usual plays.
    pub fn chances(&self, start: usize) -> Vec<Vec<f64>> {
        let first = (0..self.nodes[0].len()).map(|node| f64::from(node == start + 1));
        let mut chances = vec![first.collect::<Vec<f64>>()];
        for (index, turn) in self.turns.iter().enumerate() {
            chances.push(turn.advance(&chances[index]));
        }
        chances
    }
}
