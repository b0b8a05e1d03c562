//! What the quick solver keeps between questions. None of it changes a result.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::chooser::{Step, choose};
use super::home::Home;
use super::net::{Goal, Net};
use super::place::Place;
use super::pool::Pool;
use super::saver::choose_saves;
use super::saves::{MEAN, Saves, VERY_NEAR, is_near};
use super::sheet::Sheet;
use super::stragglers::choose_several;
use crate::board::{MEN, Position};

const SHELVES: usize = 64;
/// A remembered play takes about this much, with its share of the map.
const BYTES_EACH: u64 = 40;

/// How a position's plays are chosen.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Chooser {
    Net(Goal),
    Saves,
    Several,
}

/// Some of the plays already chosen.
#[derive(Default)]
struct Shelf {
    fans: FxHashMap<(Place, Chooser), Range<u32>>,
    steps: Vec<Step>,
}

/// What one thread works with.
#[derive(Default)]
pub struct Bench {
    pub saves: Saves,
    pub pool: Pool,
    pub sheets: [Sheet; 2],
}

pub struct Tables {
    pub(super) home: Home,
    /// By goal.
    nets: [Net; 3],
    /// The plays already chosen.
    chosen: Vec<Mutex<Shelf>>,
    /// Those that no thread is using.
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
            chosen: (0..SHELVES).map(|_| Mutex::default()).collect(),
            benches: Mutex::default(),
            bytes,
        }
    }

    /// The mean rolls: exact at home, and otherwise the network's guess.
    pub fn guess(&self, position: &Position) -> f32 {
        self.rolls_at(Place::of(position))
    }

    /// A guess at the mean rolls until a man is off, which is nearly exact for the last few.
    pub fn guess_first_off(&self, position: &Position) -> f32 {
        self.with_bench(|bench| self.first_off_at(Place::of(position), VERY_NEAR, &mut bench.saves))
    }

    /// The same with a heavy charge for each man in the other side's home board.
    pub(super) fn guess_escape(&self, position: &Position) -> f32 {
        self.nets[Goal::Escape as usize].rolls(Place::of(position))
    }

    pub(super) fn rolls_at(&self, place: Place) -> f32 {
        match place.is_home() {
            true => self.home.get(self.home.key(place)).rolls,
            false => self.nets[Goal::AllOff as usize].rolls(place),
        }
    }

    pub(super) fn first_off_at(&self, place: Place, near: u32, saves: &mut Saves) -> f32 {
        match place.men() < MEN || is_near(place, near) {
            true => -saves.outlook(place)[MEAN],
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
        bench
            .sheets
            .iter_mut()
            .filter(|it| it.bytes() > room / 8)
            .for_each(|it| *it = Sheet::default());
        open(&self.benches).push(bench);
        result
    }

    /// Shows `read` the plays of each roll, of a side that is not home or has no man off.
    pub(super) fn fan(
        &self,
        place: Place,
        by: Chooser,
        saves: &mut Saves,
        read: impl FnOnce(&[Step]),
    ) {
        let key = (place, by);
        let shelf = &self.chosen[(FxBuildHasher.hash_one(key) >> 20) as usize % SHELVES];
        let known = open(shelf);
        if let Some(Range { start, end }) = known.fans.get(&key) {
            return read(&known.steps[*start as usize..*end as usize]);
        }
        drop(known);
        let fan: &[Step] = match by {
            Chooser::Net(goal) => &choose(&self.nets[goal as usize], &self.home, place),
            Chooser::Saves => &choose_saves(saves, &self.home, place),
            Chooser::Several => &choose_several(self, place),
        };
        read(fan);
        let Shelf { fans, steps } = &mut *open(shelf);
        if steps.len() as u64 >= self.bytes / (BYTES_EACH * SHELVES as u64) {
            fans.clear();
            steps.clear();
        }
        fans.insert(key, steps.len() as u32..(steps.len() + fan.len()) as u32);
        steps.extend(fan);
    }
}
