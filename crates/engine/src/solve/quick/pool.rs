//! The distinct positions that one turn can reach, and the plays that reach them.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::chooser::Step;
use super::home::{BEAROFFS, Choice, Key};
use super::place::Place;
use crate::board::ROLLS;

/// No position is so unlikely that its weight becomes zero.
const LEAST_WEIGHT: f32 = 1e-20;

#[derive(Clone, Copy, Default)]
pub struct Play {
    /// The place in the pool of what it leaves.
    pub to: u32,
    /// Its roll's place in [`ROLLS`].
    roll: u8,
    /// That roll's ways in 36, or none if this is a rival of the usual play.
    pub ways: u8,
    /// Whether the roll has other plays.
    pub is_open: bool,
}

/// What the pool knows of a position.
pub enum Reached {
    Home(Key),
    /// With the guess at its rolls that came with it.
    Outside(Place, f32),
}

/// It is emptied after each turn, and keeps its room for the next.
pub struct Pool {
    /// Every node's plays in turn.
    pub plays: Vec<Play>,
    /// By place: a bearoff's key, or [`BEAROFFS`] more than a place in `outside`.
    names: Vec<u32>,
    pub weights: Vec<f32>,
    outside: Vec<(Place, f32)>,
    places: FxHashMap<Place, u32>,
    /// By key: one more than its place, or 0.
    at_home: Vec<u32>,
}

impl Default for Pool {
    fn default() -> Self {
        let mut pool = Self {
            plays: Vec::new(),
            names: Vec::new(),
            weights: Vec::new(),
            outside: Vec::new(),
            places: FxHashMap::default(),
            at_home: vec![0; BEAROFFS],
        };
        pool.clear();
        pool
    }
}

impl Pool {
    /// Leaves only the empty board, which is always first.
    pub fn clear(&mut self) {
        for name in self.names.drain(..).filter(|&name| (name as usize) < BEAROFFS) {
            self.at_home[name as usize] = 0;
        }
        self.plays.clear();
        self.weights.clear();
        self.outside.clear();
        self.places.clear();
        self.names.push(0);
        self.at_home[0] = 1;
    }

    pub fn get(&self, place: usize) -> Reached {
        let name = self.names[place] as usize;
        match name.checked_sub(BEAROFFS).map(|at| self.outside[at]) {
            Some((place, rolls)) => Reached::Outside(place, rolls),
            None => Reached::Home(name as Key),
        }
    }

    pub fn add_choices(&mut self, choices: &[Choice]) {
        let mut count = self.names.len();
        self.names.resize(count + choices.len(), 0);
        let (names, at_home) = (&mut *self.names, &mut *self.at_home);
        let start = self.plays.len();
        self.plays.resize(start + choices.len(), Play::default());
        for (play, &(roll, key)) in self.plays[start..].iter_mut().zip(choices) {
            // Half of them are new, so a branch would often be guessed wrong.
            let known = at_home[usize::from(key)];
            names[count] = key.into();
            count += usize::from(known == 0);
            let known = select_unpredictable(known == 0, count as u32, known);
            at_home[usize::from(key)] = known;
            (play.to, play.roll) = (known - 1, roll);
        }
        self.names.truncate(count);
    }

    pub fn add_steps(&mut self, steps: &[Step]) {
        for &Step { place, rolls, key, roll } in steps {
            if place.is_home() {
                let known = &mut self.at_home[usize::from(key)];
                if *known == 0 {
                    self.names.push(key.into());
                    *known = self.names.len() as u32;
                }
                self.plays.push(Play { to: *known - 1, roll, ..Play::default() });
                continue;
            }
            let to = *self.places.entry(place).or_insert_with(|| {
                self.names.push((BEAROFFS + self.outside.len()) as u32);
                self.outside.push((place, rolls));
                self.names.len() as u32 - 1
            });
            self.plays.push(Play { to, roll, ..Play::default() });
        }
    }

    /// Puts the plays from `start` on in the order of their rolls, and drops those that come again.
    pub fn merge(&mut self, start: usize) {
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
    pub fn weigh(&mut self, start: usize, weight: f32, rivals: f32) {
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
