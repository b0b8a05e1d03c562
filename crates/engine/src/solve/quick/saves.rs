//! The last few rolls of saving a gammon, solved for each deadline.
//!
//! The network knows the mean rolls only roughly, and here one roll in 36 is worth 0.03 of a game.
//! Before the first man is off, little matters about the home board but its gaps and the men that
//! could fill them. So few positions differ, and those are solved as they are met.

use rustc_hash::FxHashMap;

use super::place::Place;
use crate::board::{HOME, MEN, movable, points_in};

/// A side is near saving if its men have at most this many quarters to leave before all are home.
pub const NEAR: u32 = 7;
/// This leaves far fewer positions to solve, and does for a gammon that is hardly in doubt.
pub const VERY_NEAR: u32 = 4;
/// With more than this many, no die is spent on filling a gap.
const FILLING: u32 = 3;
/// With more than this many, a lone man counts as two.
const COUNTING: u32 = 2;
/// What a roll of the mean takes from each chance, so that it decides between equal chances.
const TIE_BREAK: f32 = 0.01;

/// The chance of a man off within one, two and three rolls, and minus the mean rolls until then.
/// Each has its own best plays.
pub type Outlook = [f32; 4];
pub const MEAN: usize = 3;

/// An outlook in whole steps of these sizes, of which more fit in the processor's caches.
pub type Packed = [i16; 4];
const STEPS: Outlook = [1.0 / 30_000.0, 1.0 / 30_000.0, 1.0 / 30_000.0, 1.0 / 4096.0];
const SAVED: Packed = pack([1.0, 1.0, 1.0, 0.0]);
const WORST: Packed = [i16::MIN; 4];

#[derive(Clone, Copy)]
struct Entry {
    /// By die: the best that it can reach. The position's own outlook is at [`OWN`].
    once: [Packed; 8],
    /// By die: the best that two and three of it can reach.
    again: [[Packed; 2]; 6],
}

const OWN: usize = 6;

/// A die, and how many more times it is to be played.
#[derive(Clone, Copy, PartialEq)]
pub struct Rest(pub usize, pub usize);

pub struct Saves {
    index: FxHashMap<Place, u32>,
    /// The first is that of a side with a man off.
    entries: Vec<Entry>,
}

/// Whether a side has every man left, and at most so many quarters to leave.
pub fn is_near(place: Place, near: u32) -> bool {
    place.men() == MEN && place.crossovers() <= near
}

const fn pack(outlook: Outlook) -> Packed {
    let (mut packed, mut aim) = ([0; 4], 0);
    while aim < 4 {
        packed[aim] = ((outlook[aim] / STEPS[aim] + 32_768.5) as i32 - 32_768) as i16;
        aim += 1;
    }
    packed
}

fn unpack(packed: Packed) -> Outlook {
    std::array::from_fn(|aim| f32::from(packed[aim]) * STEPS[aim])
}

#[inline(always)]
fn raise<const N: usize>(best: &mut [Packed; N], others: &[Packed; N]) {
    for (best, other) in best.as_flattened_mut().iter_mut().zip(others.as_flattened()) {
        *best = (*best).max(*other);
    }
}

/// The best that can follow a first die: as [`Entry`] has it for one die, and for that die again.
#[derive(Clone, Copy)]
struct Sequel {
    once: [Packed; 8],
    again: [Packed; 2],
}

impl Sequel {
    const NONE: Self = Self { once: [WORST; 8], again: [WORST; 2] };

    /// It becomes vector instructions only while it stands alone.
    #[inline(never)]
    fn allow(&mut self, next: &Entry, die: usize) {
        raise(&mut self.once, &next.once);
        raise(&mut self.again, &next.again[die - 1]);
    }
}

impl Entry {
    /// `sequels` are by first die.
    fn new(sequels: &[Sequel; 6]) -> Self {
        let (mut sums, mut saving) = ([0; 4], 0);
        let mut add = |ways: i32, end: Packed| {
            sums = std::array::from_fn(|aim| sums[aim] + ways * i32::from(end[aim]));
            saving += if end[MEAN] == 0 { ways } else { 0 };
        };
        let mut entry = Self { once: [WORST; 8], again: [[WORST; 2]; 6] };
        for (high, sequel) in sequels.iter().enumerate() {
            for (low, other) in sequels[..high].iter().enumerate() {
                add(2, std::array::from_fn(|aim| sequel.once[low][aim].max(other.once[high][aim])));
            }
            add(1, sequel.again[1]);
            entry.once[high] = sequel.once[OWN];
            entry.again[high] = [sequel.once[high], sequel.again[0]];
        }
        let [one, two, _, later] = std::array::from_fn(|aim| sums[aim] as f32 * STEPS[aim] / 36.0);
        let now = saving as f32 / 36.0 + TIE_BREAK * (later - 1.0);
        entry.once[OWN] = pack([now, one - TIE_BREAK, two - TIE_BREAK, later - 1.0]);
        entry
    }
}

/// The position with two men on each point of the board that can spare one. A lone man counts as two
/// if there is no gap below him.
fn simplified(place: Place) -> Place {
    const ONES: u32 = 0x0111_1110;
    let home = place.0 as u32;
    let several = (home >> 1 | home >> 2 | home >> 3) & ONES;
    let held = (several | home) & ONES;
    let below_gaps = (1 << (!held & ONES | 1 << 28).trailing_zeros()) - 1;
    let several = if place.crossovers() > COUNTING { held } else { several };
    let home = (held + (several | held & below_gaps)) | u32::from(MEN);
    Place(place.0 >> 28 << 28 | u128::from(home))
}

/// The points from which a die is worth playing: those outside, and those that fill a gap or take a
/// man off.
fn useful(place: Place, occupied: u32, die: usize) -> u32 {
    let (legal, at_home) = (movable(occupied, die), (2 << HOME) - 1);
    let gaps = if place.crossovers() <= FILLING { !(occupied << die) } else { 0 };
    legal & (!at_home | gaps)
}

impl Default for Saves {
    fn default() -> Self {
        let saved = Entry { once: [SAVED; 8], again: [[SAVED; 2]; 6] };
        Self { index: FxHashMap::default(), entries: vec![saved] }
    }
}

impl Saves {
    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.entries) + self.index.capacity() * size_of::<(Place, u32)>()) as u64
    }

    pub fn outlook(&mut self, place: Place) -> Outlook {
        let entry = self.entry(place);
        unpack(self.entries[entry].once[OWN])
    }

    #[inline]
    fn entry(&mut self, place: Place) -> usize {
        if place.men() < MEN {
            return 0;
        }
        let place = simplified(place);
        self.index.get(&place).copied().unwrap_or_else(|| self.solve(place)) as usize
    }

    fn solve(&mut self, place: Place) -> u32 {
        let (occupied, mut sequels) = (place.occupied(), [Sequel::NONE; 6]);
        for (sequel, die) in sequels.iter_mut().zip(1..) {
            for from in points_in(useful(place, occupied, die)) {
                let mut next = place.moved(from, from.saturating_sub(die));
                match place.on(from) {
                    _ if from > HOME || from <= die => {}
                    2 => next.0 += 1 << (4 * from),
                    _ if place.is_home() => {}
                    _ => continue,
                }
                let next = self.entry(next);
                sequel.allow(&self.entries[next], die);
            }
        }
        // At home a die may do nothing, and then the position depends on itself.
        let unknown = pack([0.0, 0.0, 0.0, -1.0]);
        let mut entry = Entry { once: [unknown; 8], again: [[unknown; 2]; 6] };
        for _ in 0..if place.is_home() { 12 } else { 1 } {
            for die in (1..=6).filter(|&die| place.is_home() && useful(place, occupied, die) == 0) {
                sequels[die - 1] = Sequel { once: entry.once, again: entry.again[die - 1] };
            }
            entry = Entry::new(&sequels);
        }
        self.entries.push(entry);
        self.index.insert(place, self.entries.len() as u32 - 1);
        self.entries.len() as u32 - 1
    }

    /// Shows `visit` what each sensible move of a die leaves, with its entry.
    #[inline(always)]
    pub fn try_die(
        &mut self,
        place: Place,
        die: usize,
        mut visit: impl FnMut(&Self, (Place, usize)),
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
    pub fn after(&self, entry: usize, Rest(die, count): Rest) -> Packed {
        let Entry { once, again } = &self.entries[entry];
        match count {
            0 => once[OWN],
            1 => once[die - 1],
            _ => again[die - 1][count - 2],
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::{Position, ROLLS, legal_plays};
    use crate::solve::quick::home::Home;
    use crate::solve::quick::saver::choose_saves;

    /// The best chance of a man off within so many rolls, by trying every play.
    fn within(side: Position, rolls: u32) -> f32 {
        if side.men() < MEN || rolls == 0 {
            return f32::from(side.men() < MEN);
        }
        let best = |dice| {
            legal_plays(side, dice).iter().map(|p| within(p.after(), rolls - 1)).fold(0.0, f32::max)
        };
        ROLLS.into_iter().map(|dice| dice.ways() as f32 / 36.0 * best(dice)).sum()
    }

    #[test]
    fn its_plays_are_legal_and_its_chances_are_those_of_the_best_plays() {
        let (mut rng, mut saves, home) =
            (fastrand::Rng::with_seed(4), Saves::default(), Home::default());
        for round in 0..60 {
            let (outside, board) = (rng.usize(0..=3), [6, rng.usize(1..=6), rng.usize(1..=5)]);
            let point = |man| if man < outside { rng.usize(7..=14) } else { board[man % 3] };
            let side = Position::new((0..MEN.into()).map(point).counts()).unwrap();
            let outlook = saves.outlook(Place::of(&side));
            for rolls in 1..=1 + u32::from(round % 10 == 0) {
                let ours = outlook[rolls as usize - 1] - TIE_BREAK * outlook[MEAN];
                assert!((ours - within(side, rolls)).abs() < 0.003, "{side}: {ours} in {rolls}");
            }
            for step in choose_saves(&mut saves, &home, Place::of(&side)) {
                let plays = legal_plays(side, ROLLS[usize::from(step.roll)]);
                assert!(plays.iter().any(|play| Place::of(&play.after()) == step.place), "{side}");
            }
        }
    }
}
