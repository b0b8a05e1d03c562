//! The values of a half-turn: every lane of each node of one side, against each node of the other.

use multiversion::multiversion;

use super::moves::{BATCH, Blocks, Transition};
use crate::game::Player;
use crate::solve::lanes::{Block, WIDTH};
use crate::solve::{Lanes, Outcome};

/// What a gammon adds to the first lane of the chances, so that it decides between equal plays. The
/// exact solver's tie-break is too small for an `f32`.
const TIE_BREAK: f32 = 1e-3;

/// A row is a node of one side. A *strip* is eight nodes of the other, and a block is one lane of one
/// row against a strip. A row's blocks are rolled in batches of six: first all the free lanes, packed
/// together, and then one batch a strip for the lanes of the chances.
#[derive(Default)]
pub(super) struct Sheet {
    /// By batch, and then by row.
    batches: Vec<Blocks>,
    rows: usize,
    strips: usize,
    free_lanes: usize,
    free_batches: usize,
    /// The batches of one row.
    count: usize,
}

impl Sheet {
    /// Empties it, and keeps its memory.
    pub(super) fn clear(&mut self) {
        self.strips = 0;
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&*self.batches) as u64
    }

    fn reshape(&mut self, lanes: &Lanes, rows: usize, strips: usize) {
        let free = (strips * lanes.free()).div_ceil(BATCH);
        let count = free + if lanes.len() > lanes.free() { strips } else { 0 };
        self.batches.resize(self.batches.len().max(count * rows), Blocks::default());
        (self.rows, self.strips, self.count) = (rows, strips, count);
        (self.free_lanes, self.free_batches) = (lanes.free(), free);
    }

    /// Finds a block of the first row: the index of its batch, and its index in that batch.
    #[inline(always)]
    fn find(&self, strip: usize, lane: usize) -> (usize, usize) {
        let at = match lane.checked_sub(self.free_lanes) {
            Some(following) => (self.free_batches + strip) * BATCH + following,
            None => strip * self.free_lanes + lane,
        };
        (at / BATCH * self.rows, at % BATCH)
    }

    /// The lanes of the first row against one node of the other side.
    pub(super) fn values(&self, lanes: &Lanes, other: usize) -> Vec<f64> {
        let value = |(batch, at): (usize, usize)| self.batches[batch][at].0[other % WIDTH];
        (0..lanes.len()).map(|lane| value(self.find(other / WIDTH, lane)).into()).collect()
    }

    /// Fills it with what `mover` gets by moving into each of his nodes. The first is the empty board,
    /// which wins `times` the cube from each opposing node. The rest come from the `later` half-turn.
    pub(super) fn reach(&mut self, lanes: &Lanes, mover: Player, times: &[u8], later: &Self) {
        self.reshape(lanes, 1 + later.strips * WIDTH, times.len().div_ceil(WIDTH));
        for (strip, times) in times.chunks(WIDTH).enumerate() {
            for lane in 0..lanes.len() {
                let bonus = if lane == lanes.free() { TIE_BREAK } else { 0.0 };
                let won = |times: u8| {
                    lanes.won(lane, Outcome { winner: mover, times }) as f32
                        + bonus * f32::from(times - 1)
                };
                let (batch, at) = self.find(strip, lane);
                let block = std::array::from_fn(|i| times.get(i).map_or(0.0, |&times| won(times)));
                self.batches[batch][at] = Block(block);
            }
        }
        turn_round(lanes, mover.other(), later, self);
    }

    /// Fills it with the values of a turn's nodes on roll, whose moves lead to the rows of `reached`.
    pub(super) fn roll(&mut self, lanes: &Lanes, turn: &Transition, reached: &mut Self) {
        let nodes = turn.rollers();
        self.reshape(lanes, nodes.next_multiple_of(WIDTH), reached.strips);
        // The last batch goes first, so that each can write its mixtures over the one after it.
        let room = self.count * reached.rows + turn.rows();
        reached.batches.resize(reached.batches.len().max(room), Blocks::default());
        for batch in (0..self.count).rev() {
            let (rows, spare) = self.batches[batch * self.rows..][..self.rows].split_at_mut(nodes);
            turn.roll(
                &mut reached.batches[batch * reached.rows..],
                batch >= self.free_batches,
                rows,
            );
            spare.fill(Blocks::default());
        }
    }
}

/// Swaps rows and columns, with the cube decision of the player `on_roll` made on the way.
#[multiversion(targets("x86_64+avx2"))]
fn turn_round(lanes: &Lanes, on_roll: Player, later: &Sheet, reached: &mut Sheet) {
    for ours in 0..later.strips {
        for theirs in 0..reached.strips {
            for lane in 0..lanes.len() {
                let column = |lane: usize| {
                    let (batch, at) = later.find(ours, lane);
                    let rows = &later.batches[batch + theirs * WIDTH..][..WIDTH];
                    std::array::from_fn(|row| rows[row][at])
                };
                let square = lanes.for_mover(lane, on_roll, column);
                let (batch, at) = reached.find(theirs, lane);
                let rows = &mut reached.batches[batch + 1 + ours * WIDTH..][..WIDTH];
                transpose(&square, rows.try_into().expect("there are eight"), at);
            }
        }
    }
}

/// Writes the columns of a square to block `at` of eight rows.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn transpose(square: &[Block<f32>; WIDTH], rows: &mut [Blocks; WIDTH], at: usize) {
    for (j, row) in rows.iter_mut().enumerate() {
        for (i, block) in square.iter().enumerate() {
            row[at].0[i] = block.0[j];
        }
    }
}
