//! The exact table of the home board, built in a few milliseconds.
//!
//! What ships is only the order of the bearoffs by their mean rolls. A bearoff's place in that order
//! is its *key*, so the best play is the one with the least key, and eight are compared at once.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use multiversion::multiversion;

use super::place::Place;
use crate::board::{HOME, MEN, ROLLS, movable, points_in};
use crate::solve::SLOTS;
use crate::solve::distribution::one_roll_earlier;

/// With fewer rolls than this left, the choice of plays is wider.
const LATE: f32 = 5.0;
/// Early and late: a play is a rival of the usual one if it is this much likelier to be off by some turn.
const LEAST_GAIN: [f64; 2] = [0.004, 0.0005];
/// Early and late: no rival needs this many more rolls on average than the usual play.
const MOST_LOSS: [f32; 2] = [0.12, 0.25];
/// Nor does an early one lose more than this many times the difference in their standard deviations.
const MOST_LOSS_A_SPREAD: f32 = 3.0;

/// The empty board's is 0.
pub type Key = u16;
/// A roll, by its place in [`ROLLS`], and what a play of it leaves.
pub type Choice = (u8, Key);

/// `[k][die - 1]`: the best position `k + 1` such dice away. The position's own key is at [`OWN`].
type Ahead = [[Key; 8]; 3];
const OWN: usize = 6;

/// `[point][total]`: what so many men on a point and above add to a bearoff's rank.
const RANKS: [[u16; 16]; HOME + 1] = {
    let (mut ranks, mut point) = ([[0; 16]; HOME + 1], HOME);
    while point > 0 {
        let mut total = 1;
        while total <= MEN as usize {
            let above = if point == HOME { 1 } else { ranks[point + 1][total] };
            ranks[point][total] = ranks[point][total - 1] + above;
            total += 1;
        }
        point -= 1;
    }
    ranks
};

#[derive(Clone, Copy, Default)]
pub struct Bearoff {
    place: u32,
    pub rolls: f32,
    /// The standard deviation of the rolls.
    pub spread: f32,
    /// Their third moment about the mean.
    pub skew: f32,
}

impl Bearoff {
    pub fn place(&self) -> Place {
        Place(self.place.into())
    }
}

pub struct Home {
    /// By rank.
    ahead: Vec<Ahead>,
    /// By key, as are the rest.
    pub bearoffs: Vec<Bearoff>,
    moments: Vec<Moments>,
    shelves: Vec<OnceLock<Box<[Details; SHELF]>>>,
}

/// The mean of the rolls, of their square and of their cube. The fourth only fills a vector.
type Moments = [f64; 4];

/// What is worked out only for the bearoffs that are met. Room is made for a few at a time.
#[derive(Default)]
struct Details {
    distribution: OnceLock<Box<[f64; SLOTS]>>,
    choices: OnceLock<Box<[Choice]>>,
}

const SHELF: usize = 8;

#[inline(always)]
fn rank(place: Place) -> usize {
    let (mut rank, mut total) = (0, 0);
    for point in (1..=HOME).rev() {
        total += place.on(point);
        rank += usize::from(RANKS[point][total % 16]);
    }
    rank
}

/// The bearoff with the next rank, as an odometer finds it.
#[inline(always)]
fn following(place: Place) -> Place {
    let Some(from) = (1..HOME).rev().find(|&point| place.on(point) > 0) else {
        return Place(u128::from(place.men() + 1) * 0x11);
    };
    let rear = place.on(HOME) as u128;
    let cleared = Place(place.0 - (rear << (4 * HOME))).moved(from, from + 1);
    Place(cleared.0 + (rear << (4 * (from + 1))))
}

/// Keeps the lesser of each key. It becomes vector instructions only while it stands alone.
#[inline(never)]
fn lower(best: &mut Ahead, row: &Ahead) {
    for (best, key) in best.as_flattened_mut().iter_mut().zip(row.as_flattened()) {
        *best = (*best).min(*key);
    }
}

/// A position's own row and its best plays, from the rows of lower ranks.
#[inline(always)]
fn look_ahead(rows: &[Ahead], place: Place, rank: usize) -> (Ahead, [Key; ROLLS.len()]) {
    // How far the rank falls when every total up to a point loses a man.
    let (mut drop, mut total, mut rear) = ([0; HOME + 1], usize::from(place.men()), 0);
    for point in 1..=HOME {
        let step = RANKS[point][total % 16] - RANKS[point][total.saturating_sub(1) % 16];
        drop[point] = drop[point - 1] + usize::from(step);
        rear = if total > 0 { point } else { rear };
        total -= place.on(point);
    }
    let last_off = rank - drop[rear];
    let mut best = [[[Key::MAX; 8]; 3]; 6];
    for (best, die) in best.iter_mut().zip(1..=6) {
        // An empty point repeats the move of the rearmost man, which saves a branch.
        let fallback = last_off + drop[rear.saturating_sub(die)];
        for point in die..HOME + 1 {
            let moved = rank + drop[point - die] - drop[point];
            lower(best, &rows[select_unpredictable(place.on(point) > 0, moved, fallback)]);
        }
    }
    let mut row = [[Key::MAX; 8]; 3];
    for die in 0..6 {
        [row[0][die], row[1][die], row[2][die]] =
            [best[die][0][OWN], best[die][0][die], best[die][1][die]];
    }
    let (mut plays, mut roll) = ([0; ROLLS.len()], 0);
    for high in 0..6 {
        for low in 0..high {
            plays[roll + low] = best[high][0][low].min(best[low][0][high]);
        }
        plays[roll + high] = best[high][2][high];
        roll += high + 1;
    }
    (row, plays)
}

/// A bearoff, its key and its best plays.
type Played = (u32, Key, [Key; ROLLS.len()]);

/// Adds the rows of the ranks after that of `last`.
fn add_rows(rows: &mut Vec<Ahead>, last: &mut Place, keys: &[[u8; 2]]) -> Vec<Played> {
    let mut played = Vec::with_capacity(keys.len());
    for &key in keys {
        *last = following(*last);
        let (mut row, plays) = look_ahead(rows, *last, rows.len());
        row[0][OWN] = Key::from_le_bytes(key);
        played.push((last.0 as u32, row[0][OWN], plays));
        rows.push(row);
    }
    played
}

#[multiversion(targets("x86_64+avx2"))]
fn add_moments(bearoffs: &mut [Bearoff], moments: &mut [Moments], played: &[Played]) {
    for &(place, key, ref plays) in played {
        let mut sums = [0.0; 4];
        for (dice, &to) in ROLLS.iter().zip(plays) {
            let after = &moments[usize::from(to)];
            sums.iter_mut().zip(after).for_each(|(sum, after)| *sum += dice.ways() * after);
        }
        let [later, squares, cubes, whole] = sums.map(|sum| sum / 36.0);
        moments[usize::from(key)] = [
            1.0 + later,
            1.0 + 2.0 * later + squares,
            1.0 + 3.0 * (later + squares) + cubes,
            whole,
        ];
        bearoffs[usize::from(key)] = Bearoff {
            place,
            rolls: (1.0 + later) as f32,
            spread: ((squares - later * later) as f32).max(0.0).sqrt(),
            skew: (cubes - later * (3.0 * squares - 2.0 * later * later)) as f32,
        };
    }
}

/// The bytes of `data/bearoff-order.bin`: the key of each rank.
#[cfg(any(test, feature = "training"))]
pub fn bearoff_order() -> Vec<u8> {
    use itertools::Itertools;
    let means = &crate::solve::Bearoffs::shared().table.means;
    let ranks = (0..means.ranking.len()).sorted_by_key(|&rank| means.rolls(rank).to_bits());
    ranks.zip(0..=Key::MAX).sorted().flat_map(|(_, key)| key.to_le_bytes()).collect()
}

impl Home {
    pub fn solve() -> Self {
        let keys = pipple_data::BEAROFF_ORDER.as_chunks().0;
        let (mut ahead, mut last) = (Vec::with_capacity(keys.len()), Place::OFF);
        ahead.push([[0; 8]; 3]);
        let (mut bearoffs, mut moments) =
            (vec![Bearoff::default(); keys.len()], vec![[0.0; 4]; keys.len()]);
        // One thread finds the plays of some ranks while another adds up those of the ranks before.
        let mut played = Vec::new();
        for keys in keys[1..].chunks(2048).chain([&[][..]]) {
            (played, ()) = rayon::join(
                || add_rows(&mut ahead, &mut last, keys),
                || add_moments(&mut bearoffs, &mut moments, &played),
            );
        }
        let shelves = (0..keys.len().div_ceil(SHELF)).map(|_| OnceLock::new()).collect();
        Self { ahead, bearoffs, moments, shelves }
    }

    fn details(&self, key: Key) -> &Details {
        let shelf = self.shelves[usize::from(key) / SHELF].get_or_init(Box::default);
        &shelf[usize::from(key) % SHELF]
    }

    #[inline(always)]
    pub fn key(&self, place: Place) -> Key {
        self.ahead[rank(place)][0][OWN]
    }

    /// The best that up to three more equal dice can leave.
    #[inline(always)]
    pub fn after(&self, place: Place, die: usize, count: usize) -> Key {
        let row = &self.ahead[rank(place)];
        if count == 0 { row[0][OWN] } else { row[count - 1][die - 1] }
    }

    #[inline(always)]
    pub fn get(&self, key: Key) -> &Bearoff {
        &self.bearoffs[usize::from(key)]
    }

    /// The mean rolls, in full precision.
    pub fn mean(&self, key: Key) -> f64 {
        self.moments[usize::from(key)][0]
    }

    /// The plays for the fewest rolls.
    fn plays(&self, key: Key) -> [Key; ROLLS.len()] {
        let place = self.get(key).place();
        look_ahead(&self.ahead, place, rank(place)).1
    }

    /// The chance of needing exactly `n` rolls.
    pub fn distribution(&self, key: Key) -> &[f64; SLOTS] {
        self.details(key).distribution.get_or_init(|| {
            Box::new(match key {
                0 => std::array::from_fn(|rolls| f64::from(rolls == 0)),
                _ => one_roll_earlier(self.plays(key).map(|to| self.distribution(to))),
            })
        })
    }

    /// Roll by roll: the usual play, and then those that a side far ahead or behind may prefer.
    pub fn choices(&self, key: Key) -> &[Choice] {
        self.details(key).choices.get_or_init(|| {
            let (place, mut choices, mut found) = (self.get(key).place(), Vec::new(), Vec::new());
            for ((dice, usual), roll) in ROLLS.iter().zip(self.plays(key)).zip(0..) {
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
        let Bearoff { rolls, spread, .. } = *self.get(usual);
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
        let (home, exact) = (Home::solve(), Bearoffs::shared());
        for (rank, position) in exact.positions.iter().enumerate() {
            let key = home.key(Place::of(position));
            assert_eq!(home.get(key).place(), Place::of(position));
            assert_eq!(home.mean(key), exact.table.means.rolls(rank), "{position}");
            let chances = home.distribution(key).iter().zip(&exact.table.chances[rank]);
            assert!(chances.into_iter().all(|(a, b)| (a - b).abs() < 1e-13), "{position}");
        }
    }
}
