//! The least expected number of rolls from every position of an envelope.
//!
//! Each position remembers the best position that lies one, two and three equal dice away. The
//! best end of a roll is then one die plus a remembered answer, so no play is ever listed. This
//! is not greedy: only whole rolls are compared. Of equal plays the first found stays, trying
//! the larger die first and the rearmost man first.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use rayon::prelude::*;

use crate::board::{ROLLS, movable, points_in};
use crate::context::Context;
use crate::enumerate::{Cursor, Envelope, Ranking};

/// With fewer positions than this, waking other threads takes as long as they save.
const WORTH_THREADS: usize = 100_000;

/// The rank that the best play leaves, for each of [`ROLLS`].
pub(super) type BestPlays = [u32; ROLLS.len()];

/// `[k][die - 1]`: the rank of the best position `k + 1` such dice away.
type Lookahead<Rank = u32> = [[Rank; 6]; 3];

/// The solved positions of one envelope.
///
/// The cells are atomic only so that threads can fill different ranks. Each is written once, and
/// is read by another thread only in a later wave.
pub struct Means {
    pub ranking: Ranking,
    /// The bits of the expected rolls, by rank.
    rolls: Vec<AtomicU64>,
    lookahead: Vec<Lookahead<AtomicU32>>,
}

impl Means {
    pub const BYTES_PER_STATE: u64 = (size_of::<f64>() + size_of::<Lookahead>()) as u64;

    /// A table in which only the ranks below `finished` are solved: they need no more rolls.
    fn start(ranking: Ranking, finished: usize) -> Self {
        let ranks = || (0..ranking.len()).into_par_iter().with_min_len(WORTH_THREADS);
        let (rolls, lookahead) =
            (ranks().map(|_| AtomicU64::default()), ranks().map(|_| Lookahead::default()));
        let means = Self { rolls: rolls.collect(), lookahead: lookahead.collect(), ranking };
        (0..finished).for_each(|rank| means.store(rank, 0.0, [[rank as u32; 6]; 3]));
        means
    }

    /// Solves for bearing off every man, on all threads. A cancelled job leaves the table unfit to read.
    pub fn solve(envelope: Envelope, context: &Context) -> Self {
        if envelope.size() < WORTH_THREADS as u64 {
            return Self::solve_down_to(envelope, 0, context, |_| {});
        }
        let means = Self::start(Ranking::new(envelope), 1);
        for wave in means.ranking.waves() {
            if context.is_cancelled() {
                break;
            }
            wave.into_par_iter().for_each(|ranks| means.fill(ranks, context, |_| {}));
        }
        means
    }

    /// Solves for getting down to `men_left` men, and shows `visit` the best plays of each
    /// position with more men than that, by rising rank.
    pub fn solve_down_to(
        envelope: Envelope,
        men_left: u8,
        context: &Context,
        visit: impl FnMut(&BestPlays),
    ) -> Self {
        let ranking = Ranking::new(envelope);
        let open = ranking.first_with(men_left + 1)..ranking.len();
        let means = Self::start(ranking, open.start);
        means.fill(open, context, visit);
        means
    }

    /// Solves some ranks in order. Whatever else they can reach must be solved.
    fn fill(&self, ranks: Range<usize>, context: &Context, mut visit: impl FnMut(&BestPlays)) {
        const REPORT_EVERY: usize = 1 << 14;
        let mut member = self.ranking.member(ranks.start - 1);
        for rank in ranks {
            member.advance();
            let (ahead, plays) = look_ahead(&member, &self.rolls, &self.lookahead);
            let after =
                ROLLS.iter().zip(plays).map(|(dice, to)| dice.ways() * self.rolls(to as usize));
            self.store(rank, 1.0 + after.sum::<f64>() / 36.0, ahead);
            visit(&plays);
            if rank % REPORT_EVERY == 0 {
                context.advance(REPORT_EVERY as u64);
            }
        }
    }

    #[inline]
    fn store(&self, rank: usize, rolls: f64, ahead: Lookahead) {
        self.rolls[rank].store(rolls.to_bits(), Relaxed);
        let cells = self.lookahead[rank].as_flattened().iter();
        cells.zip(ahead.as_flattened()).for_each(|(cell, &to)| cell.store(to, Relaxed));
    }

    /// The expected rolls.
    #[inline]
    pub fn rolls(&self, rank: usize) -> f64 {
        f64::from_bits(self.rolls[rank].load(Relaxed))
    }

    /// The best plays from a position that still has men.
    pub fn best_plays(&self, rank: usize) -> BestPlays {
        look_ahead(&self.ranking.member(rank), &self.rolls, &self.lookahead).1
    }
}

#[inline]
fn look_ahead(
    member: &Cursor,
    rolls: &[AtomicU64],
    known: &[Lookahead<AtomicU32>],
) -> (Lookahead, BestPlays) {
    // After the first die: 0 to 5 are one more die of that face, then come these.
    const STOP: usize = 6;
    const TWO_MORE: usize = 7;
    const THREE_MORE: usize = 8;

    let near = member.neighbours();
    // Means are never negative, so their bits order as they do, and integers select without branches.
    let mut least = [[u64::MAX; 9]; 6];
    let mut best = [[0_u32; 9]; 6];
    for die in 0..6 {
        for point in points_in(movable(near.occupied, die + 1)) {
            let next = near.after(point, die + 1);
            let [one, two, three] = &known[next];
            let [a, b, c, d, e, f] = one;
            let get = |cell: &AtomicU32| cell.load(Relaxed);
            let ends = [
                get(a),
                get(b),
                get(c),
                get(d),
                get(e),
                get(f),
                next as u32,
                get(&two[die]),
                get(&three[die]),
            ];
            for (way, end) in ends.into_iter().enumerate() {
                let mean = rolls[end as usize].load(Relaxed);
                best[die][way] = select_unpredictable(mean < least[die][way], end, best[die][way]);
                least[die][way] = mean.min(least[die][way]);
            }
        }
    }
    let ahead = [
        std::array::from_fn(|die| best[die][STOP]),
        std::array::from_fn(|die| best[die][die]),
        std::array::from_fn(|die| best[die][TWO_MORE]),
    ];
    let mut plays = [0; ROLLS.len()];
    for (play, dice) in plays.iter_mut().zip(ROLLS) {
        let (high, low) = (dice.high() - 1, dice.low() - 1);
        *play = match dice.is_double() {
            true => best[high][THREE_MORE],
            false => select_unpredictable(
                least[low][high] < least[high][low],
                best[low][high],
                best[high][low],
            ),
        };
    }
    (ahead, plays)
}
