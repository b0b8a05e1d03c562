//! The last few rolls of saving a gammon, solved for each deadline.
//!
//! The network knows the mean rolls only roughly, and here one roll in 36 is worth 0.03 of a game.
//! Before the first man is off, little matters about the home board but its gaps and the men that
//! could fill them. So few positions differ, and those are solved as they are met.

use rustc_hash::FxHashMap;

use super::chooser::Step;
use super::home::Home;
use super::place::Place;
use crate::board::{HOME, MEN, ROLLS, movable, points_in};

/// A side is near saving if its men have at most this many quarters to leave before all are home.
pub const NEAR: u32 = 7;
/// This leaves far fewer positions to solve, and does for a gammon that is hardly in doubt.
pub const VERY_NEAR: u32 = 4;
/// With more than this many, no die is spent on filling a gap.
const FILLING: u32 = 3;
/// What a roll of the mean takes from each chance, so that it decides between equal chances.
const TIE_BREAK: f32 = 0.01;

/// The chance of a man off within one, two and three rolls, and minus the mean rolls until then.
/// Each has its own best plays.
pub type Outlook = [f32; 4];
pub const MEAN: usize = 3;
const SAVED: Outlook = [1.0, 1.0, 1.0, 0.0];
const WORST: Outlook = [f32::MIN; 4];

#[derive(Clone, Copy)]
struct Entry {
    own: Outlook,
    /// `[k][die - 1]`: the best that `k + 1` such dice can reach.
    ahead: [[Outlook; 6]; 3],
}

pub struct Saves {
    index: FxHashMap<Place, u32>,
    /// The first is that of a side with a man off.
    entries: Vec<Entry>,
}

/// Whether a side has every man left, and at most so many quarters to leave.
pub fn is_near(place: Place, near: u32) -> bool {
    place.men() == MEN && place.crossovers() <= near
}

fn better(a: Outlook, b: Outlook) -> Outlook {
    std::array::from_fn(|aim| if a[aim] > b[aim] { a[aim] } else { b[aim] })
}

/// It becomes vector instructions only while it stands alone.
#[inline(never)]
fn raise<const N: usize>(best: &mut [Outlook; N], others: &[Outlook; N]) {
    for (best, other) in best.as_flattened_mut().iter_mut().zip(others.as_flattened()) {
        *best = if *best > *other { *best } else { *other };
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
        let saved = Entry { own: SAVED, ahead: [[SAVED; 6]; 3] };
        Self { index: FxHashMap::default(), entries: vec![saved] }
    }
}

impl Saves {
    pub fn bytes(&self) -> u64 {
        (self.entries.capacity() * (size_of::<Entry>() + 2 * size_of::<(Place, u32)>())) as u64
    }

    pub fn outlook(&mut self, place: Place) -> Outlook {
        let entry = self.entry(place);
        self.entries[entry].own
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
        /// After the first die: 0 to 5 are one more die of that face, then come these.
        const STOP: usize = 6;
        let (occupied, mut best, mut idle) = (place.occupied(), [[WORST; 9]; 6], [false; 6]);
        let follow = |best: &mut [Outlook; 9], next: &Entry, die: usize| {
            let (one, rest) = best.split_first_chunk_mut().expect("there are nine");
            raise::<6>(one, &next.ahead[0]);
            let ends = [next.own, next.ahead[1][die - 1], next.ahead[2][die - 1]];
            raise::<3>(rest.try_into().expect("three are left"), &ends);
        };
        for die in 1..=6 {
            idle[die - 1] = useful(place, occupied, die) == 0;
            for from in points_in(useful(place, occupied, die)) {
                let mut next = place.moved(from, from.saturating_sub(die));
                match place.on(from) {
                    _ if from > HOME || from <= die => {}
                    2 => next.0 += 1 << (4 * from),
                    _ if place.is_home() => {}
                    _ => continue,
                }
                let next = self.entry(next);
                follow(&mut best[die - 1], &self.entries[next], die);
            }
        }
        // At home a die may do nothing, and then the position depends on itself.
        let mut entry = Entry { own: [0.0, 0.0, 0.0, -1.0], ahead: [[WORST; 6]; 3] };
        for _ in 0..if place.is_home() { 12 } else { 1 } {
            for die in (1..=6).filter(|die| idle[die - 1]) {
                best[die - 1] = [WORST; 9];
                follow(&mut best[die - 1], &entry, die);
            }
            let ahead = [STOP, 0, STOP + 1]
                .map(|way| std::array::from_fn(|die| best[die][if way == 0 { die } else { way }]));
            let (mut sums, mut saving) = ([0.0; 4], 0.0);
            for dice in ROLLS {
                let (high, low, ways) = (dice.high() - 1, dice.low() - 1, dice.ways() as f32);
                let end = match dice.is_double() {
                    true => best[high][STOP + 2],
                    false => better(best[high][low], best[low][high]),
                };
                let end = if end == WORST { entry.own } else { end };
                sums = std::array::from_fn(|aim| sums[aim] + ways * end[aim]);
                saving += if end[MEAN] == 0.0 { ways } else { 0.0 };
            }
            let [one, two, _, later] = sums.map(|sum| sum / 36.0);
            let now = saving / 36.0 + TIE_BREAK * (later - 1.0);
            entry = Entry { own: [now, one - TIE_BREAK, two - TIE_BREAK, later - 1.0], ahead };
        }
        self.entries.push(entry);
        self.index.insert(place, self.entries.len() as u32 - 1);
        self.entries.len() as u32 - 1
    }

    /// Roll by roll: the play for the fewest rolls, and then the best for each deadline.
    pub fn choose(&mut self, home: &Home, place: Place) -> Vec<Step> {
        let (mut steps, mut ends) = (Vec::with_capacity(2 * ROLLS.len()), [place; 4]);
        for (dice, roll) in ROLLS.iter().zip(0..) {
            let (high, low) = (dice.high(), dice.low());
            let orders: &[&[usize]] =
                if dice.is_double() { &[&[high; 4]] } else { &[&[high, low], &[low, high]] };
            self.play(home, place, orders, 0b1111, &mut ends);
            for aim in (0..=MEAN).rev().filter(|&aim| !ends[aim + 1..].contains(&ends[aim])) {
                steps.push(Step { place: ends[aim], rolls: 0.0, roll });
            }
        }
        steps
    }

    /// Finds where the best plays of some dice end, for each aim in a mask.
    fn play(
        &mut self,
        home: &Home,
        place: Place,
        orders: &[&[usize]],
        aims: u32,
        ends: &mut [Place; 4],
    ) {
        let end = match orders[0] {
            [] => Some(place),
            dice if place.men() < MEN => {
                Some(home.get(home.after(place, dice[0], dice.len())).place())
            }
            _ => None,
        };
        if let Some(end) = end {
            return points_in(aims).for_each(|aim| ends[aim] = end);
        }
        let (occupied, mut best) = (place.occupied(), [(f32::MIN, place, &[][..]); 4]);
        for dice in orders {
            let (die, rest) = (dice[0], &dice[1..]);
            let points =
                if place.is_home() { movable(occupied, die) } else { useful(place, occupied, die) };
            for from in points_in(points) {
                let next = place.moved(from, from.saturating_sub(die));
                let entry = self.entry(next);
                let entry = &self.entries[entry];
                let mut outlook =
                    rest.first().map_or(entry.own, |die| entry.ahead[rest.len() - 1][die - 1]);
                if outlook[MEAN] == 0.0 && next.is_home() {
                    // Of the plays that save it, the best for the race.
                    let key = home.after(next, *rest.first().unwrap_or(&die), rest.len());
                    outlook = outlook.map(|value| value + 1.0 / (1.0 + home.get(key).rolls));
                }
                for aim in 0..4 {
                    if outlook[aim] > best[aim].0 {
                        best[aim] = (outlook[aim], next, rest);
                    }
                }
            }
        }
        let mut open = aims;
        while let Some(first) = open.checked_ilog2() {
            let (_, next, rest) = best[first as usize];
            let alike = points_in(open).filter(|&aim| (best[aim].1, best[aim].2) == (next, rest));
            let alike = alike.fold(0, |alike, aim| alike | 1 << aim);
            self.play(home, next, &[rest], alike, ends);
            open &= !alike;
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::{Position, legal_plays};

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
            (fastrand::Rng::with_seed(4), Saves::default(), Home::solve());
        for round in 0..60 {
            let (outside, board) = (rng.usize(0..=3), [6, rng.usize(1..=6), rng.usize(1..=5)]);
            let point = |man| if man < outside { rng.usize(7..=14) } else { board[man % 3] };
            let side = Position::new((0..MEN.into()).map(point).counts()).unwrap();
            let outlook = saves.outlook(Place::of(&side));
            for rolls in 1..=1 + u32::from(round % 10 == 0) {
                let ours = outlook[rolls as usize - 1] - TIE_BREAK * outlook[MEAN];
                assert!((ours - within(side, rolls)).abs() < 0.003, "{side}: {ours} in {rolls}");
            }
            for step in saves.choose(&home, Place::of(&side)) {
                let plays = legal_plays(side, ROLLS[usize::from(step.roll)]);
                assert!(plays.iter().any(|play| Place::of(&play.after()) == step.place), "{side}");
            }
        }
    }
}
