//! The chance of getting a man off within each number of turns, which is what saves a gammon.
//!
//! Until a man is off, the home board matters only by which of its points are held. So a state is
//! the men outside and a bit for each home point, and thousands of positions share it. Each number
//! of turns is played for by itself, as if the side knew how many it had left. Both make this an
//! estimate, but one that values every play of every roll at once.

use std::sync::LazyLock;

use multiversion::multiversion;

use super::sequel::{OWN, Prospects, Sequel};
use crate::board::{BAR, HOME, MEN, Position, points_in};
use crate::enumerate::{Envelope, Ranking};

/// The men outside may stand in at most this many ways. A state takes 608 bytes.
const MOST_WAYS: usize = 200_000;
/// Beyond this many states, a gap stays open until the side is nearly home.
const MOST_STATES: usize = 6_000;
/// Spare men, which can fill a gap and leave their own point held, are taken to be this high.
const LOWEST_SPARE: usize = 4;
/// The most men outside of a side that is nearly home.
const NEAR_MEN: u8 = 4;
const TURNS: usize = 16;
const SURE: i16 = i16::MAX;

/// Its values are the chances of a man off within 0, 1, 2... turns, out of [`SURE`].
type State = Prospects<TURNS, 7>;

const SAVED: State = State::all([SURE; TURNS]);

/// One position's chances of a man off within 0, 1, 2... turns.
#[derive(Clone, Copy)]
pub struct Escapes([i16; TURNS]);

/// One side with all 15 men, and everything that it can reach before a man is off.
pub struct Saving {
    /// The start, [folded](folded).
    start: Position,
    ranking: Ranking,
    /// The home points that are always held, as a mask like [`Position::occupied`].
    held: u32,
    /// The gaps that are followed, each with a bit that says whether it has been filled.
    followed: Vec<usize>,
    /// By the rank of the men outside, then by the bits.
    states: Vec<State>,
}

/// Every board with up to four men outside, two of them beyond the outer board.
static NEARLY_HOME: LazyLock<Saving> = LazyLock::new(|| {
    let side = Position::new([(18, 2), (12, 2), (1, 11)]).expect("15 men");
    let mut table = Saving::empty(&side, 0);
    table.followed = (1..=HOME).collect();
    table.states = fill(&table, None);
    table
});

/// Renumbers a side: the whole home board becomes point 1, the 7-point as point 2, and so on.
fn folded(side: &Position) -> Position {
    let mut counts: [u8; BAR + 1] = std::array::from_fn(|point| side.on(point + HOME - 1));
    (counts[0], counts[1]) = (0, side.home().iter().sum());
    Position::from_counts(counts)
}

fn is_nearly_home(folded: &Position) -> bool {
    let far = || (HOME + 2..=folded.highest()).map(|point| folded.on(point)).sum::<u8>();
    folded.on(1) >= MEN - NEAR_MEN && folded.highest() <= 2 * HOME + 1 && far() <= 2
}

impl Saving {
    fn empty(side: &Position, held: u32) -> Self {
        let start = folded(side);
        let ranking = Ranking::new(Envelope::of(&start));
        Self { start, ranking, held, followed: Vec::new(), states: Vec::new() }
    }

    /// For a side with all 15 men. `None` if those outside can stand in too many ways.
    pub fn solve(side: &Position) -> Option<Self> {
        let mut table = Self::empty(side, side.occupied() & ((2 << HOME) - 1));
        let ways = table.ranking.len() - table.ranking.first_with(MEN);
        if ways > MOST_WAYS {
            return None;
        }
        if !is_nearly_home(&table.start) {
            let gaps = (1..=HOME).rev().filter(|&point| side.on(point) == 0);
            table.followed = gaps.take((MOST_STATES / ways).max(1).ilog2() as usize).collect();
            table.states = fill(&table, Some(&NEARLY_HOME));
        }
        Some(table)
    }

    fn state(&self, folded: &Position, held: u32) -> &State {
        let bit = |(place, point): (usize, &usize)| (held as usize >> point & 1) << place;
        let bits: usize = self.followed.iter().enumerate().map(bit).sum();
        let rank = self.ranking.rank(folded) - self.ranking.first_with(MEN);
        &self.states[rank << self.followed.len() | bits]
    }

    /// How soon `side`, which the start can reach, gets a man off.
    pub fn escapes(&self, side: &Position) -> Escapes {
        if side.men() < MEN {
            return Escapes([SURE; TURNS]);
        }
        let folded = folded(side);
        let table = if is_nearly_home(&folded) { &*NEARLY_HOME } else { self };
        Escapes(table.state(&folded, side.occupied()).once[OWN])
    }
}

impl Escapes {
    /// The chance of being gammoned. `winner` has the chance that the other side needs each number
    /// of rolls.
    pub fn gammon(&self, is_on_roll: bool, winner: &[f64]) -> f64 {
        let lost = |(rolls, chance): (usize, &f64)| {
            let turns = rolls.saturating_sub(usize::from(!is_on_roll)).min(TURNS - 1);
            chance * f64::from(SURE - self.0[turns])
        };
        winner.iter().enumerate().map(lost).sum::<f64>() / f64::from(SURE)
    }
}

#[inline(always)]
fn settle(state: &mut State, sequels: &[Sequel<TURNS, 7>; 6]) {
    // Starting from half of 36 rounds the mean to the nearest.
    let mut sums = [18_i32; TURNS];
    for throw in state.settle(sequels).as_flattened() {
        sums.iter_mut().zip(throw).for_each(|(sum, &it)| *sum = sum.wrapping_add(it.into()));
    }
    for turns in 1..TURNS {
        state.once[OWN][turns] = (sums[turns - 1] / 36) as i16;
    }
}

/// The states of a table. Those nearly home are copied from `near`, which follows every point.
#[multiversion(targets("x86_64+avx2"))]
fn fill(table: &Saving, near: Option<&Saving>) -> Vec<State> {
    let (first, boards) = (table.ranking.first_with(MEN), 1 << table.followed.len());
    let (mut bit, mut held) = ([0; BAR + 1], vec![table.held; boards]);
    for (place, &point) in table.followed.iter().enumerate() {
        bit[point] = 1 << place;
        (0..boards).for_each(|bits| held[bits] |= (bits as u32 >> place & 1) << point);
    }
    // It grows as it is filled, so a state is blanked while it is in the cache.
    let mut states: Vec<State> = Vec::with_capacity((table.ranking.len() - first) * boards);
    let (mut member, mut moves) = (table.ranking.member(first), Vec::new());
    // The states with the fewest men outside rank first, and only they can be nearly home.
    let few = (first..).map(|rank| table.ranking.unrank(rank));
    let mut few = few.take_while(|position| position.on(1) >= MEN - NEAR_MEN).fuse();
    for rank in 0..table.ranking.len() - first {
        let neighbours = member.neighbours();
        member.advance();
        if let Some((near, position)) = near.zip(few.next().filter(is_nearly_home)) {
            states.extend(held.iter().map(|&held| *near.state(&position, held)));
            continue;
        }
        states.extend((0..boards).map(|_| State::all([0; TURNS])));
        moves.clear();
        for from in points_in(neighbours.occupied & !2) {
            let mut by_die = [(0, 0); HOME];
            for (die, to) in (1..).zip(&mut by_die) {
                let next = neighbours.after(from, die.min(from - 1)) - first;
                *to = (next * boards, bit[from + HOME - 1 - die]);
            }
            moves.push(by_die);
        }
        // At home, a die that takes no man off may leave the state as it was, so it is iterated.
        let rounds = if rank == 0 { TURNS } else { 1 };
        for bits in (0..boards).rev().flat_map(|bits| std::iter::repeat_n(bits, rounds)) {
            let mut sequels = [Sequel::all(0); HOME];
            // One die at a time, so that its sequel stays in the vector registers.
            for (die, best) in sequels.iter_mut().enumerate() {
                let mut sequel = Sequel::all(0);
                for (next, lands) in moves.iter().map(|moves| moves[die]) {
                    sequel.allow(die + 1, &states[next + (bits | lands)]);
                }
                *best = sequel;
            }
            let lowest = if rank == 0 { 1 } else { LOWEST_SPARE };
            for from in points_in(held[bits] >> lowest << lowest) {
                for to in (1..from).filter(|&to| rank == 0 || bit[to] & !bits != 0) {
                    let next = &states[rank * boards + (bits | bit[to])];
                    sequels[from - to - 1].allow(from - to, next);
                }
            }
            for die in (1..=HOME).filter(|_| rank == 0) {
                if held[bits] >> die & 1 == 1 || held[bits] >> die == 0 {
                    sequels[die - 1].allow(die, &SAVED);
                }
            }
            settle(&mut states[rank * boards + bits], &sequels);
        }
    }
    states
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gammon(side: &str, turns: usize) -> f64 {
        let (side, mut winner) = (side.parse().unwrap(), vec![0.0; turns + 1]);
        winner[turns] = 1.0;
        Saving::solve(&side).unwrap().escapes(&side).gammon(true, &winner)
    }

    #[test]
    fn last_rolls_counted_by_hand() {
        // Three men on the 12-point need 66. One on the 7-point is in with any die, and then
        // only 21 fails to take a man off the 3- to 6-points.
        for (side, failing) in
            [("12:3 6:12", 35.0), ("7:1 6:5 5:3 4:3 3:3", 2.0), ("19:5 6:10", 36.0)]
        {
            assert!((36.0 * gammon(side, 1) - failing).abs() < 0.01, "{side}");
        }
        // Seven men on the 12-point need 66 twice.
        assert!((gammon("12:7 6:8", 2) - 1295.0 / 1296.0).abs() < 1e-4);
    }
}
