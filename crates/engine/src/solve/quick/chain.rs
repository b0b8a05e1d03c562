//! One side's future, turn by turn, as a thinned chain of real positions.

use rustc_hash::FxHashMap;

use super::chooser::Step;
use super::home::Key;
use super::moves::{Moves, Turn, chance_of};
use super::net::{Goal, ROLLS_PER_PIP};
use super::place::Place;
use super::saves::{MEAN, NEAR, Saves, is_near};
use super::tables::Tables;
use super::thinning::{Point, thin};
use crate::board::{Position, ROLLS};

/// How much a difference in the standard deviation of the rolls counts, beside one in their mean.
const SPREAD: f32 = 2.0;
/// The same for their third moment.
const SKEW: f32 = 2.0;
/// Outside, wastage stands in for the standard deviation.
const WASTAGE: f32 = 0.7;
/// How much a difference in the chance of saving a gammon in time counts.
const DEADLINE: f32 = 2.0;
/// The part of a roll's chance that a play other than the usual one is taken to have.
const RIVAL: f32 = 0.6;
/// Mixtures also widen what lies ahead of a turn, so their blur counts this many times over.
const BLUR: f32 = 1.7;
/// No position is so unlikely that its weight becomes zero.
const LEAST_WEIGHT: f32 = 1e-20;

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
    rolls: f32,
    /// Its key, if it is home.
    pub key: Key,
}

pub struct Chain<'a> {
    tables: &'a Tables,
    pub aim: Aim,
    /// From this many quarters on, [`Saves`] chooses the plays that save a gammon.
    pub near: u32,
    /// By turn. The first node of each is the empty board.
    pub nodes: Vec<Vec<Node>>,
    /// The moves from every turn but the last.
    turns: Vec<Turn>,
    pool: Pool,
    /// The variance that thinning has added to the rolls.
    blur: f32,
}

/// The distinct positions that one turn can reach.
#[derive(Default)]
struct Pool {
    nodes: Vec<Node>,
    outside: FxHashMap<Place, u32>,
    /// By key: one more than its place among the nodes, or 0.
    at_home: Vec<u32>,
    /// Every node's plays in turn, each as a roll and a place among the nodes.
    plays: Vec<(u8, u32)>,
}

impl Pool {
    fn clear(&mut self) {
        self.nodes.drain(..).for_each(|node| self.at_home[usize::from(node.key)] = 0);
        self.outside.clear();
        self.plays.clear();
    }

    #[inline]
    fn add_at_home(&mut self, key: Key, tables: &Tables) -> u32 {
        let known = &mut self.at_home[usize::from(key)];
        if *known == 0 {
            let bearoff = tables.home.get(key);
            let (place, rolls) = (bearoff.place(), bearoff.rolls);
            self.nodes.push(Node { place, weight: LEAST_WEIGHT, rolls, key });
            *known = self.nodes.len() as u32;
        }
        *known - 1
    }

    #[inline]
    fn add(&mut self, &Step { place, rolls, roll }: &Step, tables: &Tables) {
        let index = match place.is_home() {
            true => self.add_at_home(tables.home.key(place), tables),
            false => *self.outside.entry(place).or_insert_with(|| {
                self.nodes.push(Node { place, weight: LEAST_WEIGHT, rolls, key: 0 });
                self.nodes.len() as u32 - 1
            }),
        };
        self.plays.push((roll, index));
    }
}

/// The mean and the variance of some weighted numbers.
fn moments(numbers: impl Iterator<Item = (f32, f32)>) -> [f32; 2] {
    let add = |[a, b, c]: [f64; 3], (number, weight): (f32, f32)| {
        let (number, weight) = (f64::from(number), f64::from(weight));
        [a + weight, b + weight * number, c + weight * number * number]
    };
    let [weight, sum, squares] = numbers.fold([0.0; 3], add);
    [sum / weight, (squares - sum * sum / weight) / weight].map(|moment| moment as f32)
}

impl<'a> Chain<'a> {
    /// Start `i` becomes node `i + 1`. Of several, those nearest the best get the most care.
    pub fn new(tables: &'a Tables, aim: Aim, starts: &[Position]) -> Self {
        let nearness = |guess: fn(&Tables, &Position) -> f32| {
            let rolls: Vec<f32> = starts.iter().map(|start| guess(tables, start)).collect();
            let least = rolls.iter().copied().fold(f32::INFINITY, f32::min);
            let behind = rolls.iter().map(|rolls| (rolls - least) / 0.03);
            behind.map(|behind| 1.0 / (1.0 + behind * behind) + 0.003).collect::<Vec<f32>>()
        };
        let mut weights = nearness(Tables::guess);
        if matches!(aim, Aim::WinOrSave | Aim::Save) {
            let saving = nearness(Tables::guess_first_off);
            weights.iter_mut().zip(saving).for_each(|(weight, saving)| *weight += saving);
        }
        let total: f32 = weights.iter().sum();
        let node = |(place, weight): (Place, f32)| {
            let key = if place.is_home() { tables.home.key(place) } else { 0 };
            Node { place, weight: weight / total, rolls: 0.0, key }
        };
        let starts = starts.iter().map(Place::of).zip(weights);
        let first = [(Place::OFF, 0.0)].into_iter().chain(starts).map(node).collect();
        let pool = Pool { at_home: vec![0; tables.home.bearoffs.len()], ..Pool::default() };
        Self { tables, aim, near: NEAR, nodes: vec![first], turns: Vec::new(), pool, blur: 0.0 }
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

    /// Where each node of a turn leads.
    pub fn moves(&self, turn: usize) -> impl Iterator<Item = Moves<'_>> {
        self.turns[turn].moves()
    }

    /// The weight of the last turn's nodes that still have to roll.
    pub fn unfinished(&self) -> f32 {
        let last = self.nodes[self.len()].iter();
        last.filter(|node| !self.is_end(node.place)).map(|node| node.weight).sum()
    }

    /// Adds a turn.
    pub fn grow(&mut self, tolerance: f32) {
        let mut pool = std::mem::take(&mut self.pool);
        pool.add_at_home(0, self.tables);
        let (ends, points) = self.tables.with_saves(|saves| {
            let last = self.nodes[self.len()].iter();
            let ends: Vec<usize> = last.map(|node| self.reach(node, &mut pool, saves)).collect();
            (ends, pool.nodes.iter().map(|node| self.point(node, saves)).collect::<Vec<Point>>())
        });
        // Mixtures widen a turn, so the next is drawn in towards its mean by as much.
        let [mean, variance] = moments(points.iter().map(|point| (point.at[0], point.weight)));
        let is_smooth = matches!(self.aim, Aim::Win | Aim::WinOrSave) && points[0].weight < 0.01;
        let pull =
            if is_smooth { (self.blur / (2.0 * variance + 1e-6)).clamp(0.0, 0.1) } else { 0.0 };
        let (kept, links) = thin(&points, tolerance, pull, mean);

        let node = |&index: &u32| Node { weight: 0.0, ..pool.nodes[index as usize] };
        let mut nodes: Vec<Node> = kept.iter().map(node).collect();
        for (link, point) in links.iter().zip(&points) {
            for (to, share) in link.parts() {
                nodes[to].weight += point.weight * share;
            }
        }
        let thinned = kept
            .iter()
            .zip(&nodes)
            .map(|(&index, node)| (points[index as usize].at[0], node.weight));
        let drawn_in = 2.0 * pull * variance;
        let widened = moments(thinned)[1] - variance + drawn_in;
        self.blur += BLUR * widened - drawn_in;
        self.turns.push(Turn::new(&pool.plays, &ends, &links, nodes.len()));
        self.nodes.push(nodes);
        pool.clear();
        self.pool = pool;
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
            if goal == Goal::AllOff && place.is_home() {
                for &(roll, key) in tables.home.choices(node.key) {
                    let index = pool.add_at_home(key, tables);
                    pool.plays.push((roll, index));
                }
            } else {
                tables.fan(place, goal, self.near, saves, |fan| {
                    fan.iter().for_each(|s| pool.add(s, tables))
                });
            }
        }
        if goals.len() > 1 {
            let mut plays = pool.plays.split_off(start);
            plays.sort_by_key(|play| play.0);
            for plays in plays.chunk_by(|a, b| a.0 == b.0) {
                let new =
                    plays.iter().enumerate().filter(|(at, play)| !plays[..*at].contains(play));
                pool.plays.extend(new.map(|(_, play)| play));
            }
        }
        // The plays of one roll share its chance, so that the weights of a turn never grow.
        let rival = if self.aim == Aim::Win { RIVAL } else { 1.0 };
        if pool.plays.len() - start == ROLLS.len() {
            for &(roll, to) in &pool.plays[start..] {
                pool.nodes[to as usize].weight += node.weight * chance_of(roll);
            }
            return pool.plays.len();
        }
        for plays in pool.plays[start..].chunk_by(|a, b| a.0 == b.0) {
            let parts = 1.0 + rival * (plays.len() - 1) as f32;
            let weight = node.weight * chance_of(plays[0].0) / parts;
            pool.nodes[plays[0].1 as usize].weight += weight;
            plays[1..].iter().for_each(|play| pool.nodes[play.1 as usize].weight += rival * weight);
        }
        pool.plays.len()
    }

    fn point(&self, &Node { place, weight, rolls, key }: &Node, saves: &mut Saves) -> Point {
        if self.is_end(place) {
            return Point { kind: 0, weight, at: [0.0; 4] };
        }
        let (times, is_home) = (place.times_lost(), place.is_home());
        let spread = |rolls: f32| match is_home {
            true => SPREAD * self.tables.home.get(key).spread,
            false => WASTAGE * (rolls - place.pips() as f32 * ROLLS_PER_PIP),
        };
        let rear = || if times > 2 { 0.2 * place.occupied().ilog2() as f32 } else { 0.0 };
        let (at, is_apart) = match (self.aim, times) {
            (Aim::Rolls | Aim::Win, _) => {
                let skew = SKEW * self.tables.home.get(key).skew;
                ([rolls, spread(rolls), skew, 0.0], is_home)
            }
            (Aim::WinOrSave, _) => {
                let rolls = if is_home { rolls } else { self.tables.rolls_at(place) };
                (
                    [
                        rolls,
                        spread(rolls),
                        self.tables.first_off_at(place, self.near, saves),
                        rear(),
                    ],
                    is_home,
                )
            }
            (_, 1) => {
                let rolls = if is_home { rolls } else { self.tables.rolls_at(place) };
                ([0.03 * rolls, 0.0, 0.0, 0.0], is_home)
            }
            (_, 2) if is_near(place, self.near) => {
                let outlook = saves.outlook(place);
                let [one, two, three, _] = outlook.map(|chance| DEADLINE * chance);
                ([-outlook[MEAN], one, two, three], true)
            }
            _ => ([self.tables.first_off_at(place, self.near, saves), rear(), 0.0, 0.0], false),
        };
        Point { kind: 2 * times + u8::from(is_apart), weight, at }
    }

    /// By turn: the chance of each node, from one start and under the usual plays.
    pub fn chances(&self, start: usize) -> Vec<Vec<f64>> {
        let mut turns: Vec<Vec<f64>> = self.nodes.iter().map(|n| vec![0.0; n.len()]).collect();
        turns[0][start + 1] = 1.0;
        for turn in 0..self.len() {
            let [now, next, ..] = &mut turns[turn..] else { unreachable!("a turn has an end") };
            for (moves, &chance) in self.moves(turn).zip(&*now).filter(|(_, chance)| **chance > 0.0)
            {
                moves.usual(|to, share| next[to] += chance * share);
            }
        }
        turns
    }
}
