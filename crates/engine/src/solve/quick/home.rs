//! Looks up the exact table of the home board, and works out each bearoff's distribution and its choice
//! of plays as it is met.

use std::sync::OnceLock;

use bytemuck::{Pod, cast_slice};

use super::home_table::{Ahead, Board, Figures, OWN, Plays, rank};
pub use super::home_table::{BEAROFFS, Key};
use super::place::Place;
use crate::board::{HOME, ROLLS, movable, points_in};
use crate::solve::SLOTS;
use crate::solve::distribution::one_roll_earlier;

/// With fewer rolls than this left, the choice of plays is wider.
const LATE: f32 = 5.0;
/// Early and late: a play is a rival of the usual one if it is this much likelier to be off by some turn.
const LEAST_GAIN: [f64; 2] = [0.004, 0.001];
/// Early and late: no rival needs this many more rolls on average than the usual play.
const MOST_LOSS: [f32; 2] = [0.08, 0.25];
/// Nor does an early one lose more than this many times the difference in their standard deviations.
const MOST_LOSS_A_SPREAD: f32 = 3.0;

/// A roll, by its place in [`ROLLS`], and what a play of it leaves.
pub type Choice = (u8, Key);

#[derive(Clone, Copy)]
pub struct Bearoff {
    board: Board,
    pub rolls: f32,
    /// The standard deviation of the rolls.
    pub spread: f32,
    /// Their third moment about the mean.
    pub skew: f32,
    /// The standard deviation of their mean over the next roll, on which the cube turns.
    pub swing: f32,
}

impl Bearoff {
    pub fn place(&self) -> Place {
        Place(self.board.into())
    }
}

pub struct Home {
    /// By rank.
    ahead: &'static [Ahead],
    /// By key, as are the rest.
    plays: &'static [Plays],
    figures: &'static [Figures],
    means: &'static [f64],
    shelves: Vec<OnceLock<Box<[Details; SHELF]>>>,
}

/// What is worked out only for the bearoffs that are met. Room is made for a few at a time.
#[derive(Default)]
struct Details {
    distribution: OnceLock<Box<[f64; SLOTS]>>,
    choices: OnceLock<Box<[Choice]>>,
}

const SHELF: usize = 8;

/// The table that `build.rs` made, or else one that is built on first use.
fn table() -> &'static [u8] {
    #[cfg(home_table)]
    {
        #[repr(align(8))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static TABLE: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/home.bin")));
        &TABLE.0
    }
    #[cfg(not(home_table))]
    {
        static TABLE: OnceLock<Vec<u64>> = OnceLock::new();
        cast_slice(TABLE.get_or_init(|| super::home_table::build(pipple_data::BEAROFF_ORDER)))
    }
}

fn next_part<T: Pod>(table: &mut &'static [u8]) -> &'static [T] {
    cast_slice(table.split_off(..BEAROFFS * size_of::<T>()).expect("the table has every part"))
}

/// The bytes of `data/bearoff-order.bin`: the key of each rank.
#[cfg(any(test, feature = "training"))]
pub fn bearoff_order() -> Vec<u8> {
    use itertools::Itertools;
    let means = &crate::solve::Bearoffs::shared().table.means;
    let ranks = (0..means.ranking.len()).sorted_by_key(|&rank| means.rolls(rank).to_bits());
    ranks.zip(0..=Key::MAX).sorted().flat_map(|(_, key)| key.to_le_bytes()).collect()
}

impl Default for Home {
    fn default() -> Self {
        let table = &mut table();
        Self {
            ahead: next_part(table),
            plays: next_part(table),
            figures: next_part(table),
            means: next_part(table),
            shelves: (0..BEAROFFS.div_ceil(SHELF)).map(|_| OnceLock::new()).collect(),
        }
    }
}

impl Home {
    fn details(&self, key: Key) -> &Details {
        let shelf = self.shelves[usize::from(key) / SHELF].get_or_init(Box::default);
        &shelf[usize::from(key) % SHELF]
    }

    #[inline(always)]
    pub fn key(&self, place: Place) -> Key {
        self.ahead[rank(place.0 as Board)][0][OWN]
    }

    /// The best that up to three more equal dice can leave.
    #[inline(always)]
    pub fn after(&self, place: Place, die: usize, count: usize) -> Key {
        let row = &self.ahead[rank(place.0 as Board)];
        if count == 0 { row[0][OWN] } else { row[count - 1][die - 1] }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> Bearoff {
        let [board, figures @ ..] = self.figures[usize::from(key)];
        let [rolls, spread, skew, swing] = figures.map(f32::from_bits);
        Bearoff { board, rolls, spread, skew, swing }
    }

    /// The mean rolls, in full precision.
    pub fn mean(&self, key: Key) -> f64 {
        self.means[usize::from(key)]
    }

    /// The chance of needing exactly `n` rolls.
    pub fn distribution(&self, key: Key) -> &[f64; SLOTS] {
        self.details(key).distribution.get_or_init(|| {
            if key == 0 {
                return Box::new(std::array::from_fn(|rolls| f64::from(rolls == 0)));
            }
            let mut afters = [&[0.0; SLOTS]; ROLLS.len()];
            for (after, to) in afters.iter_mut().zip(self.plays[usize::from(key)]) {
                *after = self.distribution(to);
            }
            Box::new(one_roll_earlier(afters))
        })
    }

    /// Roll by roll: the usual play, and then those that a side far ahead or behind may prefer.
    pub fn choices(&self, key: Key) -> &[Choice] {
        self.details(key).choices.get_or_init(|| {
            let (place, mut choices, mut found) = (self.get(key).place(), Vec::new(), Vec::new());
            for ((dice, usual), roll) in ROLLS.iter().zip(self.plays[usize::from(key)]).zip(0..) {
                let (high, low, rolls) = (dice.high(), dice.low(), self.get(usual).rolls);
                let most = rolls + MOST_LOSS[usize::from(rolls < LATE)];
                if dice.is_double() {
                    self.ends(place, &[high; 4], HOME, most, &mut found);
                } else {
                    self.ends(place, &[high, low], HOME, most, &mut found);
                    // The order matters only if the small die can clear the way for the large one.
                    if (high..=HOME).map(|point| place.on(point)).sum::<usize>() <= 1 {
                        self.ends(place, &[low, high], HOME, most, &mut found);
                    }
                }
                self.keep_rivals(usual, &mut found);
                choices.extend([usual].into_iter().chain(found.drain(..)).map(|to| (roll, to)));
            }
            choices.into()
        })
    }

    /// Adds what some dice can leave that needs at most so many rolls.
    fn ends(&self, place: Place, dice: &[usize], ceiling: usize, most: f32, found: &mut Vec<Key>) {
        let [die, rest @ ..] = dice else { return };
        for from in points_in(movable(place.occupied(), *die) & ((2 << ceiling) - 1)) {
            let next = place.moved(from, from.saturating_sub(*die));
            let best = self.after(next, *rest.first().unwrap_or(die), rest.len());
            match rest {
                _ if self.get(best).rolls > most => {}
                [] => found.push(best),
                // Equal dice can always be played from the back forwards.
                [same, ..] => {
                    self.ends(next, rest, if same == die { from } else { HOME }, most, found)
                }
            }
        }
    }

    /// Keeps the plays that are the likeliest to be off by some turn.
    fn keep_rivals(&self, usual: Key, plays: &mut Vec<Key>) {
        let Bearoff { rolls, spread, .. } = self.get(usual);
        plays.retain(|&play| {
            let other = self.get(play);
            play != usual
                && (rolls < LATE
                    || other.rolls - rolls < MOST_LOSS_A_SPREAD * (other.spread - spread).abs())
        });
        if plays.is_empty() {
            return;
        }
        plays.sort_unstable();
        plays.dedup();
        let (mut best, usual) =
            ([(LEAST_GAIN[usize::from(rolls < LATE)], Key::MAX); SLOTS], self.distribution(usual));
        for &play in plays.iter() {
            let mut gain = 0.0;
            for ((best, ours), theirs) in best.iter_mut().zip(self.distribution(play)).zip(usual) {
                gain += ours - theirs;
                *best = if gain > best.0 { (gain, play) } else { *best };
            }
        }
        plays.retain(|&play| best.iter().any(|best| best.1 == play));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Bearoffs;

    #[test]
    fn every_bearoff_has_the_exact_solvers_figures() {
        assert!(pipple_data::BEAROFF_ORDER == bearoff_order(), "run scripts/train_chooser.rs");
        let (home, exact) = (Home::default(), Bearoffs::shared());
        for (rank, position) in exact.positions.iter().enumerate() {
            let key = home.key(Place::of(position));
            assert_eq!(home.get(key).place(), Place::of(position));
            assert_eq!(home.mean(key), exact.table.means.rolls(rank), "{position}");
            let chances = home.distribution(key).iter().zip(&exact.table.chances[rank]);
            assert!(chances.into_iter().all(|(a, b)| (a - b).abs() < 1e-13), "{position}");
        }
    }
}
