//! Looks up the exact table of the home board, and works out each bearoff's distribution and its choice
//! of plays as it is met.
//!
//! The *usual* play needs the fewest rolls. A *rival* may be better when far ahead, far behind or
//! saving a gammon.

use std::sync::OnceLock;

use bytemuck::{Pod, cast_slice};

use super::home_table::{Ahead, HomeBoard, OWN, Plays, Summary, rank};
pub(super) use super::home_table::{BEAROFFS, Key};
use super::place::Placing;
use crate::board::{HOME, ROLLS, movable, points_in};
use crate::solve::SLOTS;
use crate::solve::distribution::one_roll_earlier;

/// With fewer rolls than this left it is *late*, and more plays are worth a look.
const LATE: f32 = 5.0;
/// A rival must be this much likelier than the usual play to be off by some turn, early and late.
const LEAST_GAIN: [f64; 2] = [0.004, 0.001];
/// A rival may need at most this many more rolls on average than the usual play, early and late.
const MOST_LOSS: [f32; 2] = [0.08, 0.25];
/// An early rival may lose at most this many times the difference in their standard deviations.
const MOST_LOSS_A_SPREAD: f32 = 3.0;

/// A roll, by its index in [`ROLLS`], and what a play of it leaves.
pub(super) type HomePlay = (u8, Key);

#[derive(Clone, Copy)]
pub(super) struct Bearoff {
    board: HomeBoard,
    pub rolls: f32,
    /// The standard deviation of the rolls.
    pub spread: f32,
    /// Their third moment about the mean.
    pub skew: f32,
    /// The standard deviation of their mean over the next roll, which a double depends on.
    pub swing: f32,
}

impl Bearoff {
    pub(super) fn place(&self) -> Placing {
        Placing(self.board.into())
    }
}

pub(super) struct Home {
    /// By rank.
    ahead: &'static [Ahead],
    /// By key, as are the rest.
    plays: &'static [Plays],
    figures: &'static [Summary],
    means: &'static [f64],
    groups: Vec<OnceLock<Box<[Details; GROUP]>>>,
}

/// What is worked out only for the bearoffs that are met. They are allocated [`GROUP`] at a time.
#[derive(Default)]
struct Details {
    distribution: OnceLock<Box<[f64; SLOTS]>>,
    choices: OnceLock<Box<[HomePlay]>>,
}

const GROUP: usize = 8;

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

impl Default for Home {
    fn default() -> Self {
        let table = &mut table();
        Self {
            ahead: next_part(table),
            plays: next_part(table),
            figures: next_part(table),
            means: next_part(table),
            groups: (0..BEAROFFS.div_ceil(GROUP)).map(|_| OnceLock::new()).collect(),
        }
    }
}

impl Home {
    fn details(&self, key: Key) -> &Details {
        let group = self.groups[usize::from(key) / GROUP].get_or_init(Box::default);
        &group[usize::from(key) % GROUP]
    }

    #[inline(always)]
    pub(super) fn key(&self, place: Placing) -> Key {
        self.ahead[rank(place.0 as HomeBoard)][0][OWN]
    }

    /// The best that up to three more equal dice can leave.
    #[inline(always)]
    pub(super) fn after(&self, place: Placing, die: usize, count: usize) -> Key {
        let row = &self.ahead[rank(place.0 as HomeBoard)];
        if count == 0 { row[0][OWN] } else { row[count - 1][die - 1] }
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Bearoff {
        let [board, figures @ ..] = self.figures[usize::from(key)];
        let [rolls, spread, skew, swing] = figures.map(f32::from_bits);
        Bearoff { board, rolls, spread, skew, swing }
    }

    /// The mean rolls, in full precision.
    pub(super) fn mean(&self, key: Key) -> f64 {
        self.means[usize::from(key)]
    }

    /// The chance of needing exactly `n` rolls.
    pub(super) fn distribution(&self, key: Key) -> &[f64; SLOTS] {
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

    /// For each roll, the usual play, and then those that a side far ahead or behind may prefer.
    pub(super) fn choices(&self, key: Key) -> &[HomePlay] {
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

    /// Adds each position that `dice` can leave, if it needs at most `most` rolls. No man above
    /// `ceiling` moves first.
    fn ends(
        &self,
        place: Placing,
        dice: &[usize],
        ceiling: usize,
        most: f32,
        found: &mut Vec<Key>,
    ) {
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
        let (home, exact) = (Home::default(), Bearoffs::shared());
        assert!(home.means.is_sorted(), "run the example `train_chooser`");
        for (rank, position) in exact.positions.iter().enumerate() {
            let key = home.key(Placing::of(position));
            assert_eq!(home.get(key).place(), Placing::of(position));
            assert_eq!(home.mean(key), exact.table.means.rolls(rank), "{position}");
            let chances = home.distribution(key).iter().zip(&exact.table.chances[rank]);
            assert!(chances.into_iter().all(|(a, b)| (a - b).abs() < 1e-13), "{position}");
        }
    }
}
