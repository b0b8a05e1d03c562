//! The last few rolls of saving a gammon, solved for each deadline.
//!
//! The network knows the mean rolls only roughly, and here one roll in 36 is worth 0.03 of a game.
//! Before the first man is off, little matters about the home board but its gaps and the men that
//! could fill them. So few positions differ, and those are solved as they are met.
//!
//! A *deadline* is the rolls within which a side must take a man off to save the gammon.

use rustc_hash::FxHashMap;

use super::place::Placing;
use crate::board::{HOME, MEN, movable, points_in};
use crate::solve::sequel::{OWN, Prospects, Sequel};

/// A side is near saving if its men have at most this many crossovers left.
pub(super) const NEAR: u32 = 7;
/// This limit leaves far fewer positions to solve, and is enough in a lopsided race.
pub(super) const VERY_NEAR: u32 = 4;
/// With more crossovers than this, no die is spent on filling a gap.
const FILLING: u32 = 3;
/// With more crossovers than this, a lone man counts as two.
const COUNTING: u32 = 2;
/// Each chance is lowered by this times the mean rolls, so that they decide between equal chances.
pub(super) const TIE_BREAK: f32 = 0.01;

/// The chance of a man off within one, two and three rolls, and minus the mean rolls until then.
/// Each has its own best plays.
pub(super) type Deadlines = [f32; 4];
pub(super) const MEAN: usize = 3;

/// [`Deadlines`] in whole [`UNITS`], so that more of them fit in the processor's caches.
pub(super) type Packed = [i16; 4];
const UNITS: Deadlines = [1.0 / 30_000.0, 1.0 / 30_000.0, 1.0 / 30_000.0, 1.0 / 4096.0];

type Solved = Prospects<4, 8>;

/// A die, and how many more times it is to be played.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Rest(pub usize, pub usize);

pub(super) struct Saves {
    index: FxHashMap<Placing, u32>,
    /// The first is that of a side with a man off.
    entries: Vec<Solved>,
}

/// Whether a side has every man left, and at most `near` crossovers left.
pub(super) fn is_near(place: Placing, near: u32) -> bool {
    place.men() == MEN && place.crossovers() <= near
}

fn pack(deadlines: Deadlines) -> Packed {
    std::array::from_fn(|aim| ((deadlines[aim] / UNITS[aim] + 32_768.5) as i32 - 32_768) as i16)
}

/// If this is inlined, the compiler no longer vectorises it.
#[inline(never)]
fn allow(sequel: &mut Sequel<4, 8>, die: usize, next: &Solved) {
    sequel.allow(die, next);
}

/// Makes `entry` that of the position whose dice have these sequels.
fn settle(entry: &mut Solved, sequels: &[Sequel<4, 8>; 6]) {
    let (mut sums, mut saving) = ([0; 4], 0);
    for end in entry.settle(sequels).as_flattened() {
        sums = std::array::from_fn(|aim| sums[aim] + i32::from(end[aim]));
        saving += i32::from(end[MEAN] == 0);
    }
    let [one, two, _, later] = std::array::from_fn(|aim| sums[aim] as f32 * UNITS[aim] / 36.0);
    let now = saving as f32 / 36.0 + TIE_BREAK * (later - 1.0);
    entry.once[OWN] = pack([now, one - TIE_BREAK, two - TIE_BREAK, later - 1.0]);
}

/// Reduces each home point to no man, one or two, where two means that it can spare one. A lone man
/// with no gap below him would never be moved to fill one, so he counts as two.
fn simplified(place: Placing) -> Placing {
    const ONES: u32 = 0x0111_1110;
    let home = place.0 as u32;
    let several = (home >> 1 | home >> 2 | home >> 3) & ONES;
    let held = (several | home) & ONES;
    let below_gaps = (1 << (!held & ONES | 1 << 28).trailing_zeros()) - 1;
    let several = if place.crossovers() > COUNTING { held } else { several };
    let home = (held + (several | held & below_gaps)) | u32::from(MEN);
    Placing(place.0 >> 28 << 28 | u128::from(home))
}

/// The points from which a die is worth playing: those outside, and those that fill a gap or take a
/// man off.
fn useful(place: Placing, occupied: u32, die: usize) -> u32 {
    let (legal, at_home) = (movable(occupied, die), (2 << HOME) - 1);
    let gaps = if place.crossovers() <= FILLING { !(occupied << die) } else { 0 };
    legal & (!at_home | gaps)
}

impl Default for Saves {
    fn default() -> Self {
        let saved = Solved::all(pack([1.0, 1.0, 1.0, 0.0]));
        Self { index: FxHashMap::default(), entries: vec![saved] }
    }
}

impl Saves {
    pub(super) fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + self.index.capacity() * size_of::<(Placing, u32)>()) as u64
    }

    pub(super) fn deadlines(&mut self, place: Placing) -> Deadlines {
        let entry = self.entry(place);
        std::array::from_fn(|aim| f32::from(self.entries[entry].once[OWN][aim]) * UNITS[aim])
    }

    #[inline]
    fn entry(&mut self, place: Placing) -> usize {
        if place.men() < MEN {
            return 0;
        }
        let place = simplified(place);
        self.index.get(&place).copied().unwrap_or_else(|| self.solve(place)) as usize
    }

    fn solve(&mut self, place: Placing) -> u32 {
        let (occupied, mut sequels) = (place.occupied(), [Sequel::all(i16::MIN); 6]);
        for (sequel, die) in sequels.iter_mut().zip(1..) {
            for from in points_in(useful(place, occupied, die)) {
                let mut next = place.moved(from, from.saturating_sub(die));
                // A point that fills a gap keeps its two men. A lone man fills one only at home.
                match place.on(from) {
                    _ if from > HOME || from <= die => {}
                    2 => next.0 += 1 << (4 * from),
                    _ if place.is_home() => {}
                    _ => continue,
                }
                let next = self.entry(next);
                allow(sequel, die, &self.entries[next]);
            }
        }
        // At home a die may do nothing, and then the position depends on itself, so it is iterated.
        let mut entry = Solved::all(pack([0.0, 0.0, 0.0, -1.0]));
        for _ in 0..if place.is_home() { 12 } else { 1 } {
            for die in (1..=6).filter(|&die| place.is_home() && useful(place, occupied, die) == 0) {
                sequels[die - 1] = Sequel { once: entry.once, again: entry.again[die - 1] };
            }
            settle(&mut entry, &sequels);
        }
        self.entries.push(entry);
        self.index.insert(place, self.entries.len() as u32 - 1);
        self.entries.len() as u32 - 1
    }

    /// Shows `visit` what each sensible move of a die leaves, with its entry.
    #[inline(always)]
    pub(super) fn try_die(
        &mut self,
        place: Placing,
        die: usize,
        mut visit: impl FnMut(&Self, (Placing, usize)),
    ) {
        let occupied = place.occupied();
        let points =
            if place.is_home() { movable(occupied, die) } else { useful(place, occupied, die) };
        for from in points_in(points) {
            let next = place.moved(from, from.saturating_sub(die));
            let entry = self.entry(next);
            visit(self, (next, entry));
        }
    }

    /// The best that the rest of a roll can reach from an entry.
    #[inline(always)]
    pub(super) fn after(&self, entry: usize, Rest(die, count): Rest) -> Packed {
        let Solved { once, again } = &self.entries[entry];
        match count {
            0 => once[OWN],
            1 => once[die - 1],
            _ => again[die - 1][count - 2],
        }
    }
}
