//! The exact values of every pair of positions from two envelopes.
//!
//! One envelope gives the rows and the other the columns. A play always lowers the pip count,
//! so rows with equal pips do not depend on each other and are solved together, in two passes:
//! the row side on roll, then the column side on roll. Both passes use one kernel, which takes
//! the best play of each roll against eight opponents at once. A roll moves at most 24 pips, so
//! older rows are overwritten.

use multiversion::multiversion;
use rayon::prelude::*;

use super::bounds::times_lost;
use super::lanes::{Block, WIDTH, add_times, keep_better};
use super::{Lanes, Outcome};
use crate::board::{Position, ROLLS, for_each_play};
use crate::context::Context;
use crate::enumerate::{Envelope, Ranking};
use crate::game::Player;

const ROWS_AT_ONCE: usize = 16 * WIDTH;
const LONGEST_ROLL: usize = 24;

/// Where each roll can take one position, as indices into a list of blocks.
struct Targets {
    targets: Vec<u32>,
    ends: [u32; ROLLS.len()],
}

impl Targets {
    fn list(position: Position, index: impl Fn(&Position) -> u32) -> Self {
        let (mut targets, mut of_roll) = (Vec::new(), Vec::new());
        let ends = ROLLS.map(|dice| {
            for_each_play(position, dice, |after, _| of_roll.push(index(&after)));
            of_roll.sort_unstable();
            of_roll.dedup();
            targets.append(&mut of_roll);
            targets.len() as u32
        });
        targets.shrink_to_fit();
        Self { targets, ends }
    }

    /// Appends every lane of a roll, taking as many at a time as fit in the vector registers.
    /// `reached` holds all the lanes of each position in turn.
    #[inline(always)]
    fn roll(&self, lanes: &Lanes, reached: &[Block], rolling: &mut Vec<Block>) {
        let (count, mut first) = (lanes.len(), 0);
        macro_rules! take {
            ($n:literal, $follows:literal) => {{
                let lanes = move |index: usize| {
                    let start = index * count + first;
                    reached[start..start + $n].try_into().expect("a slice of that length")
                };
                rolling.extend(self.mean::<$n, $follows>(lanes));
                first += $n;
            }};
        }
        while first < count {
            match lanes.free().saturating_sub(first) {
                0 => take!(6, true),
                1 => take!(1, false),
                2 => take!(2, false),
                3 | 5 | 6 => take!(3, false),
                _ => take!(4, false),
            }
        }
    }

    /// The mean over the dice of the best that each can reach. `reached(index)` gives some lanes of the
    /// position with that index.
    #[inline(always)]
    fn mean<'a, const N: usize, const FOLLOWS: bool>(
        &self,
        reached: impl Fn(usize) -> &'a [Block; N],
    ) -> [Block; N] {
        let (mut sum, mut start) = ([Block::default(); N], 0);
        for (dice, &end) in ROLLS.iter().zip(&self.ends) {
            let mut best = *reached(self.targets[start] as usize);
            for &target in &self.targets[start + 1..end as usize] {
                keep_better::<f64, N, FOLLOWS>(&mut best, reached(target as usize));
            }
            add_times(&mut sum, dice.ways(), &best);
            start = end as usize;
        }
        sum.iter_mut().flat_map(|block| &mut block.0).for_each(|value| *value /= 36.0);
        sum
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn roll_all(lanes: &Lanes, plays: &[Targets], reached: &[Block], rolling: &mut Vec<Block>) {
    rolling.clear();
    rolling.reserve_exact(plays.len() * lanes.len());
    for plays in plays {
        plays.roll(lanes, reached, rolling);
    }
}

/// `WIDTH` columns of the table. For the replies it is `WIDTH` of the current rows, by column.
struct Strip {
    /// By slot and lane: what each recent row is worth to the player who moves into it.
    reached: Vec<Block>,
    /// The current rows, on roll.
    rolling: Vec<Block>,
}

/// Some finished rows. Neither side of a pair may be the empty board.
pub struct Rows<'a> {
    /// The rank of each row.
    pub ranks: &'a [u32],
    lanes: usize,
    strips: &'a [Strip],
    replies: &'a [Strip],
}

impl Rows<'_> {
    /// The lanes of the `row`-th of these rows and the column with a rank, with either on roll.
    pub fn values(&self, row: usize, column: usize, is_row: bool) -> impl Iterator<Item = f64> {
        let (strips, mover, other) =
            if is_row { (self.strips, row, column) } else { (self.replies, column, row) };
        let blocks = &strips[other / WIDTH].rolling[mover * self.lanes..][..self.lanes];
        blocks.iter().map(move |block| block.0[other % WIDTH])
    }

    /// The [money lanes](Lanes::money) of that row, on roll against that column.
    pub fn on_roll(&self, row: usize, column: usize) -> [f64; 4] {
        let blocks = &self.strips[column / WIDTH].rolling[row * self.lanes..][..4];
        std::array::from_fn(|lane| blocks[lane].0[column % WIDTH])
    }
}

/// The plan for solving all pairs from two envelopes. The larger should give the rows.
pub struct Sweep {
    pub rows: Ranking,
    pub columns: Ranking,
    /// The rows' ranks, by pip count.
    levels: Vec<Vec<u32>>,
    /// The most rows that must be remembered at once.
    slots: usize,
}

impl Sweep {
    pub fn new(rows: Envelope, columns: Envelope) -> Self {
        let (rows, columns) = (Ranking::new(rows), Ranking::new(columns));
        let mut levels: Vec<Vec<u32>> = Vec::new();
        for (rank, position) in rows.positions().enumerate() {
            let pips = position.pips() as usize;
            levels.resize(levels.len().max(pips + 1), Vec::new());
            levels[pips].push(rank as u32);
        }
        let within_reach = |pips: usize| &levels[pips.saturating_sub(LONGEST_ROLL)..=pips];
        let slots = (0..levels.len()).map(|pips| within_reach(pips).iter().map(Vec::len).sum());
        let slots = slots.max().unwrap_or(1);
        Self { rows, columns, levels, slots }
    }

    /// The memory that a run with so many lanes takes, on any number of threads.
    pub(super) fn bytes_with(&self, lanes: usize) -> u64 {
        /// About what the plays of one column take.
        const PLAYS: usize = 1000;
        let blocks = self.columns.len().div_ceil(WIDTH) * (self.slots + 3 * ROWS_AT_ONCE) * lanes;
        let lists = 3 * self.rows.len() * size_of::<u32>() + self.columns.len() * PLAYS;
        (blocks * size_of::<Block>() + lists) as u64
    }

    /// The memory that [`Self::run`] takes.
    pub fn bytes(&self) -> u64 {
        self.bytes_with(4)
    }

    /// The memory for all pairs of one envelope. A size far past any budget is only bounded from
    /// below, since planning it would itself be slow.
    pub fn bytes_for_all_pairs(envelope: Envelope) -> u64 {
        const PLAN_UP_TO: u64 = 500_000;
        match envelope.size() {
            ..=PLAN_UP_TO => Self::new(envelope, envelope).bytes(),
            size => size * size * size_of::<[f64; 4]>() as u64 / 8,
        }
    }

    pub fn pairs(&self) -> u64 {
        self.rows.len() as u64 * self.columns.len() as u64
    }

    /// Solves every pair for money, and shows `visit` each row but the empty board, by rising pips.
    pub fn run(&self, context: &Context, visit: impl FnMut(&Rows)) {
        self.run_with(&Lanes::money(), Player::Roller, context, visit);
    }

    /// The same in any lanes, with the rows belonging to `player`. It stops early if cancelled.
    pub(super) fn run_with(
        &self,
        lanes: &Lanes,
        player: Player,
        context: &Context,
        mut visit: impl FnMut(&Rows),
    ) {
        let mut slot_of = vec![0; self.rows.len()];
        for (order, &rank) in self.levels.iter().flatten().enumerate() {
            slot_of[rank as usize] = (order % self.slots) as u32;
        }
        let columns = self.columns.len();
        let column_plays: Vec<Targets> = (0..columns)
            .into_par_iter()
            .map(|rank| Targets::list(self.columns.unrank(rank), |to| self.columns.rank(to) as u32))
            .collect();
        // Slot 0 starts as the empty board: whoever moves into it has won.
        let strip = |index: usize| {
            let mut reached = vec![Block::default(); self.slots * lanes.len()];
            let loser = |i: usize| self.columns.unrank((index * WIDTH + i).min(columns - 1));
            store_wins(lanes, player, loser, &mut reached);
            Strip { reached, rolling: Vec::new() }
        };
        let mut strips: Vec<Strip> =
            (0..columns.div_ceil(WIDTH)).into_par_iter().map(strip).collect();
        let mut replies: Vec<Strip> = Vec::new();

        for ranks in self.levels[1..].iter().flat_map(|level| level.chunks(ROWS_AT_ONCE)) {
            if context.is_cancelled() {
                return;
            }
            let slot = |to: &Position| slot_of[self.rows.rank(to)];
            let row_plays: Vec<Targets> = ranks
                .par_iter()
                .map(|&rank| Targets::list(self.rows.unrank(rank as usize), slot))
                .collect();
            strips.par_iter_mut().for_each(|Strip { reached, rolling }| {
                roll_all(lanes, &row_plays, reached, rolling);
            });

            let groups = ranks.len().div_ceil(WIDTH);
            replies.resize_with(groups.max(replies.len()), || Strip {
                reached: vec![Block::default(); strips.len() * WIDTH * lanes.len()],
                rolling: Vec::new(),
            });
            replies[..groups].par_iter_mut().enumerate().for_each(|(group, reply)| {
                let rows = std::array::from_fn(|i| (group * WIDTH + i).min(ranks.len() - 1));
                let loser = |i: usize| self.rows.unrank(ranks[rows[i]] as usize);
                turn_to_columns(lanes, player, &strips, rows, &mut reply.reached);
                store_wins(lanes, player.other(), loser, &mut reply.reached);
                roll_all(lanes, &column_plays, &reply.reached, &mut reply.rolling);
            });

            let slots: Vec<u32> = ranks.iter().map(|&rank| slot_of[rank as usize]).collect();
            strips.par_iter_mut().enumerate().for_each(|(index, strip)| {
                let own = std::array::from_fn(|i| (index * WIDTH + i).min(columns - 1));
                turn_to_rows(lanes, player.other(), &replies, own, &slots, &mut strip.reached);
            });
            visit(&Rows { ranks, lanes: lanes.len(), strips: &strips, replies: &replies });
            context.advance((ranks.len() * columns) as u64);
        }
    }
}

/// Makes the first of `reached` a win against each of eight losers.
fn store_wins(
    lanes: &Lanes,
    winner: Player,
    loser: impl Fn(usize) -> Position,
    reached: &mut [Block],
) {
    let outcomes: [Outcome; WIDTH] =
        std::array::from_fn(|i| Outcome { winner, times: times_lost(&loser(i)) });
    for (lane, block) in reached[..lanes.len()].iter_mut().enumerate() {
        *block = Block(outcomes.map(|outcome| lanes.won(lane, outcome)));
    }
}

/// Turns the table round. `rolling(i)` holds the lanes of the `i`-th of eight positions on roll,
/// against eight opponents. `store(j, lane, block)` gets what moving into the `j`-th of those is worth,
/// against the first eight.
#[inline(always)]
fn turn<'a>(
    lanes: &Lanes,
    on_roll: Player,
    rolling: impl Fn(usize) -> &'a [Block],
    mut store: impl FnMut(usize, usize, Block),
) {
    let rolling: [&[Block]; WIDTH] = std::array::from_fn(rolling);
    for lane in 0..lanes.len() {
        let mut square = [Block::default(); WIDTH];
        for i in 0..WIDTH {
            [square[i]] = lanes.for_mover(lane, on_roll, |lane| [rolling[i][lane]]);
        }
        for j in 0..WIDTH {
            store(j, lane, Block(std::array::from_fn(|i| square[i].0[j])));
        }
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn turn_to_columns(
    lanes: &Lanes,
    on_roll: Player,
    strips: &[Strip],
    rows: [usize; WIDTH],
    reached: &mut [Block],
) {
    let count = lanes.len();
    for (strip, reached) in strips.iter().zip(reached.chunks_mut(WIDTH * count)) {
        let rolling = |i: usize| &strip.rolling[rows[i] * count..][..count];
        turn(lanes, on_roll, rolling, |j, lane, block| reached[j * count + lane] = block);
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn turn_to_rows(
    lanes: &Lanes,
    on_roll: Player,
    replies: &[Strip],
    columns: [usize; WIDTH],
    slots: &[u32],
    reached: &mut [Block],
) {
    let count = lanes.len();
    for (reply, slots) in replies.iter().zip(slots.chunks(WIDTH)) {
        let rolling = |i: usize| &reply.rolling[columns[i] * count..][..count];
        turn(lanes, on_roll, rolling, |j, lane, block| {
            if let Some(&slot) = slots.get(j) {
                reached[slot as usize * count + lane] = block;
            }
        });
    }
}
