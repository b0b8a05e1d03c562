//! What the quick solver keeps between questions.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::chooser::{Choice, Judge, Style};
use super::home::Home;
use super::net::{Goal, Net};
use super::place::Place;
use crate::board::{Position, ROLLS};

const SHELVES: usize = 64;
/// A remembered position takes about this much, with its share of the map.
const BYTES_EACH: u64 = 420;

/// A position with its mean rolls, or the network's guess at them.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Place,
    pub rolls: f32,
}

/// Where each of [`ROLLS`] leads.
pub type Fan = [Spot; ROLLS.len()];

type Shelf = FxHashMap<(Place, Style), Arc<Fan>>;

pub struct Tables {
    pub home: Home,
    nets: [Net; 2],
    /// The plays already chosen. They depend on nothing else, so forgetting changes no result.
    chosen: Vec<Mutex<Shelf>>,
    shelf_length: usize,
}

impl Tables {
    /// `bytes` bounds what is remembered.
    pub fn new(bytes: u64) -> Self {
        Self {
            home: Home::solve(),
            nets: [Goal::AllOff, Goal::FirstOff].map(Net::shipped),
            chosen: (0..SHELVES).map(|_| Mutex::default()).collect(),
            shelf_length: (bytes / BYTES_EACH) as usize / SHELVES,
        }
    }

    fn judge(&self, style: Style) -> Judge<'_> {
        let net = &self.nets[usize::from(style != Style::Win)];
        Judge { net, home: &self.home, style }
    }

    pub fn spot(&self, position: &Position) -> Spot {
        Spot {
            place: Place::of(position, &self.home),
            rolls: self.judge(Style::Win).rolls(position),
        }
    }

    pub fn spot_at_home(&self, rank: u16) -> Spot {
        Spot {
            place: Place::at_home(rank),
            rolls: self.home.means(Goal::AllOff)[usize::from(rank)],
        }
    }

    /// The mean rolls until a man is off, or the network's guess at them.
    pub fn first_off(&self, place: Place) -> f32 {
        match place.rank() {
            Some(rank) => self.home.means(Goal::FirstOff)[rank],
            None => self.judge(Style::SaveGammon).rolls(&place.outside()),
        }
    }

    /// The play of each roll in one style.
    pub fn fan(&self, place: Place, style: Style) -> Fan {
        if let (Some(rank), Style::Win) = (place.rank(), style) {
            return self.home.plays[rank].map(|rank| self.spot_at_home(rank));
        }
        let key = (place, style);
        let shelf = &self.chosen[(FxBuildHasher.hash_one(key) >> 20) as usize % SHELVES];
        let open = || shelf.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = open().get(&key) {
            return **known;
        }
        let position =
            place.rank().map_or_else(|| place.outside(), |rank| self.home.ranking().unrank(rank));
        let spot = |Choice { after, score }| match style {
            Style::Win => Spot { place: Place::of(&after, &self.home), rolls: score },
            _ => self.spot(&after),
        };
        let fan = self.judge(style).choose(position).map(spot);
        let mut shelf = open();
        if shelf.len() >= self.shelf_length {
            shelf.clear();
        }
        shelf.insert(key, Arc::new(fan));
        fan
    }
}
