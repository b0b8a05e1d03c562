//! What the quick solver keeps between questions. None of it changes a result.
//!
//! A *fan* is the plays that are kept for all 21 rolls from one position.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::chooser::{Candidate, choose};
use super::home::Home;
use super::net::{Goal, Net};
use super::place::Placing;
use super::pool::Pool;
use super::saver::choose_saves;
use super::saves::{MEAN, Saves, VERY_NEAR, is_near};
use super::sheet::Sheet;
use super::stragglers::choose_several;
use crate::board::{MEN, Position};

/// The remembered plays have this many locks, so that threads seldom wait for each other.
const SHARDS: usize = 64;
/// A remembered play takes about this much, with its share of the map.
const BYTES_EACH: u64 = 40;

/// How a position's plays are chosen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Chooser {
    Net(Goal),
    Saves,
    Several,
}

/// Some of the plays already chosen. A *fan* is the plays of all 21 rolls from one position.
#[derive(Default)]
struct Shard {
    fans: FxHashMap<(Placing, Chooser), Range<u32>>,
    steps: Vec<Candidate>,
}

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Bench {
    pub saves: Saves,
    pub pool: Pool,
    pub sheets: [Sheet; 2],
}

pub struct Tables {
    pub(super) home: Home,
    /// By goal.
    nets: [Net; 3],
    /// The plays already chosen.
    chosen: Vec<Mutex<Shard>>,
    /// The benches that no thread is using.
    benches: Mutex<Vec<Bench>>,
    bytes: u64,
}

fn open<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Tables {
    /// `bytes` bounds what is remembered.
    pub fn new(bytes: u64) -> Self {
        Self {
            home: Home::default(),
            nets: [Goal::AllOff, Goal::FirstOff, Goal::Escape].map(Net::shipped),
            chosen: (0..SHARDS).map(|_| Mutex::default()).collect(),
            benches: Mutex::default(),
            bytes,
        }
    }

    /// The mean rolls: exact at home, and otherwise the network's guess.
    pub fn guess(&self, position: &Position) -> f32 {
        self.rolls_at(Placing::of(position))
    }

    /// A guess at the mean rolls until a man is off, which is nearly exact for the last few.
    pub fn guess_first_off(&self, position: &Position) -> f32 {
        self.with_bench(|bench| {
            self.first_off_at(Placing::of(position), VERY_NEAR, &mut bench.saves)
        })
    }

    /// The same with a heavy charge for each man in the other side's home board.
    pub(super) fn guess_escape(&self, position: &Position) -> f32 {
        self.nets[Goal::Escape as usize].rolls(Placing::of(position))
    }

    pub(super) fn rolls_at(&self, place: Placing) -> f32 {
        match place.is_home() {
            true => self.home.get(self.home.key(place)).rolls,
            false => self.nets[Goal::AllOff as usize].rolls(place),
        }
    }

    /// The mean rolls until a man is off: solved within `near` crossovers, and otherwise a guess.
    pub(super) fn first_off_at(&self, place: Placing, near: u32, saves: &mut Saves) -> f32 {
        match place.men() < MEN || is_near(place, near) {
            true => -saves.deadlines(place)[MEAN],
            false => self.nets[Goal::FirstOff as usize].rolls(place),
        }
    }

    pub(super) fn with_bench<R>(&self, work: impl FnOnce(&mut Bench) -> R) -> R {
        let mut bench = open(&self.benches).pop().unwrap_or_default();
        let result = work(&mut bench);
        let room = self.bytes / rayon::current_num_threads() as u64;
        if bench.saves.bytes() > room {
            bench.saves = Saves::default();
        }
        for sheet in bench.sheets.iter_mut().filter(|sheet| sheet.bytes() > room / 8) {
            *sheet = Sheet::default();
        }
        open(&self.benches).push(bench);
        result
    }

    /// Shows `read` the fan of a side that is not home or has no man off, and remembers it.
    pub(super) fn fan(
        &self,
        place: Placing,
        by: Chooser,
        saves: &mut Saves,
        read: impl FnOnce(&[Candidate]),
    ) {
        let key = (place, by);
        let shard = &self.chosen[(FxBuildHasher.hash_one(key) >> 20) as usize % SHARDS];
        let known = open(shard);
        if let Some(Range { start, end }) = known.fans.get(&key) {
            return read(&known.steps[*start as usize..*end as usize]);
        }
        drop(known);
        let fan: &[Candidate] = match by {
            Chooser::Net(goal) => &choose(&self.nets[goal as usize], &self.home, place),
            Chooser::Saves => &choose_saves(saves, &self.home, place),
            Chooser::Several => &choose_several(&self.home, place, |it| self.rolls_at(it)),
        };
        read(fan);
        let Shard { fans, steps } = &mut *open(shard);
        if steps.len() as u64 >= self.bytes / (BYTES_EACH * SHARDS as u64) {
            fans.clear();
            steps.clear();
        }
        fans.insert(key, steps.len() as u32..(steps.len() + fan.len()) as u32);
        steps.extend(fan);
    }
}
