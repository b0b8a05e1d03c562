//! The distinct positions that one turn can reach, and the plays that reach them.
//!
//! They are the turn's *pool*. A position's *weight* is roughly the chance of reaching it.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::chooser::Candidate;
use super::home::{BEAROFFS, Home, HomePlay, Key};
use super::place::Placing;
use crate::board::ROLLS;

/// Every weight starts from this, because thinning divides by them.
const LEAST_WEIGHT: f32 = 1e-20;

#[derive(Clone, Copy, Default)]
pub(super) struct Pooled {
    /// The index in the pool of the position that it leaves.
    pub to: u32,
    /// Its roll's index in [`ROLLS`].
    roll: u8,
    /// That roll's ways in 36, or none if this is a rival of the usual play.
    pub ways: u8,
    /// Whether the roll has other plays.
    pub is_open: bool,
}

/// A position of a turn.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub place: Placing,
    /// How much it matters: its chance, if rival plays were made some of the time.
    pub weight: f32,
    /// Its mean rolls or the network's guess at them, unless the aim is to save a gammon.
    pub rolls: f32,
    /// Its key, if it is home.
    pub key: Key,
}

/// Each turn begins with [`Pool::clear`], which keeps the memory of the last.
#[derive(Default)]
pub(super) struct Pool {
    /// Every node's plays in turn.
    pub plays: Vec<Pooled>,
    /// For each position: its key if it is home, or else [`BEAROFFS`] plus its index in `outside`.
    names: Vec<u32>,
    pub weights: Vec<f32>,
    outside: Vec<(Placing, f32)>,
    indices: FxHashMap<Placing, u32>,
    /// For each key: one more than the bearoff's index in the pool, or 0 if it is not there.
    at_home: Vec<u32>,
}

impl Pool {
    /// Leaves only the empty board, which is always first.
    pub(super) fn clear(&mut self) {
        if self.at_home.is_empty() {
            self.at_home = vec![0; BEAROFFS];
        }
        for name in self.names.drain(..).filter(|&name| (name as usize) < BEAROFFS) {
            self.at_home[name as usize] = 0;
        }
        self.plays.clear();
        self.weights.clear();
        self.outside.clear();
        self.indices.clear();
        self.names.push(0);
        self.at_home[0] = 1;
    }

    pub(super) fn node(&self, home: &Home, index: usize, weight: f32) -> Node {
        let name = self.names[index] as usize;
        if let Some((place, rolls)) = name.checked_sub(BEAROFFS).map(|at| self.outside[at]) {
            return Node { place, weight, rolls, key: 0 };
        }
        let bearoff = home.get(name as Key);
        Node { place: bearoff.place(), weight, rolls: bearoff.rolls, key: name as Key }
    }

    pub(super) fn add_choices(&mut self, choices: &[HomePlay]) {
        let mut count = self.names.len();
        self.names.resize(count + choices.len(), 0);
        let (names, at_home) = (&mut *self.names, &mut *self.at_home);
        let start = self.plays.len();
        self.plays.resize(start + choices.len(), Pooled::default());
        for (play, &(roll, key)) in self.plays[start..].iter_mut().zip(choices) {
            // Half of them are new, so a branch could not be predicted.
            let known = at_home[usize::from(key)];
            names[count] = key.into();
            count += usize::from(known == 0);
            let known = select_unpredictable(known == 0, count as u32, known);
            at_home[usize::from(key)] = known;
            (play.to, play.roll) = (known - 1, roll);
        }
        self.names.truncate(count);
    }

    pub(super) fn add_candidates(&mut self, candidates: &[Candidate]) {
        for &Candidate { place, rolls, key, roll } in candidates {
            if place.is_home() {
                let known = &mut self.at_home[usize::from(key)];
                if *known == 0 {
                    self.names.push(key.into());
                    *known = self.names.len() as u32;
                }
                self.plays.push(Pooled { to: *known - 1, roll, ..Pooled::default() });
                continue;
            }
            let to = *self.indices.entry(place).or_insert_with(|| {
                self.names.push((BEAROFFS + self.outside.len()) as u32);
                self.outside.push((place, rolls));
                self.names.len() as u32 - 1
            });
            self.plays.push(Pooled { to, roll, ..Pooled::default() });
        }
    }

    /// Puts the plays from `start` on in the order of their rolls, and drops those that come again.
    pub(super) fn merge(&mut self, start: usize) {
        self.plays[start..].sort_by_key(|play| play.roll);
        let mut end = start;
        for at in start..self.plays.len() {
            let play = self.plays[at];
            let kept = self.plays[start..end].iter().rev();
            let is_new = kept.take_while(|it| it.roll == play.roll).all(|it| it.to != play.to);
            self.plays[end] = play;
            end += usize::from(is_new);
        }
        self.plays.truncate(end);
    }

    /// Shares a node's weight among its plays, which begin at `start`. Each play hands a part of its
    /// roll's chance, `rivals`, on to those that follow it, so that the weights of a turn never grow.
    pub(super) fn weigh(&mut self, start: usize, weight: f32, rivals: f32) {
        const WAYS: [u8; ROLLS.len()] = {
            let (mut ways, mut roll) = ([0; ROLLS.len()], 0);
            while roll < ROLLS.len() {
                ways[roll] = ROLLS[roll].ways() as u8;
                roll += 1;
            }
            ways
        };
        self.weights.resize(self.names.len(), LEAST_WEIGHT);
        let (plays, mut left, mut is_rival) = (&mut self.plays[start..], 0.0, false);
        for at in 0..plays.len() {
            let has_rival = plays.get(at + 1).is_some_and(|next| next.roll == plays[at].roll);
            let play = &mut plays[at];
            play.ways = WAYS[usize::from(play.roll)] * u8::from(!is_rival);
            play.is_open = is_rival | has_rival;
            let whole = left + weight / 36.0 * f32::from(play.ways);
            left = whole * (rivals * f32::from(has_rival));
            self.weights[play.to as usize] += whole - left;
            is_rival = has_rival;
        }
    }
}
