//! The values of a half-turn: every lane of each node of one side, against each node of the other.

use multiversion::multiversion;

use super::moves::{BATCH, Batch, Turn};
use crate::game::Player;
use crate::solve::lanes::{Block, WIDTH};
use crate::solve::{Lanes, Outcome};

/// What a gammon adds to the lane that leads the chances, whose own tie-break is too small to show here.
const TIE_BREAK: f32 = 1e-3;

/// A *strip* is eight nodes of the other side. The blocks of all strips and lanes make up a row, which
/// is cut into batches: first those of the free lanes, and then each strip's lanes that follow.
#[derive(Default)]
pub struct Sheet {
    /// By batch, and then by row.
    batches: Vec<Batch>,
    rows: usize,
    strips: usize,
    /// The lanes that are free, and the batches that hold them.
    free: [usize; 2],
    count: usize,
}

impl Sheet {
    /// Leaves no values, and keeps their room.
    pub fn clear(&mut self) {
        self.strips = 0;
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&*self.batches) as u64
    }

    fn reshape(&mut self, lanes: &Lanes, rows: usize, strips: usize) {
        let free = (strips * lanes.free()).div_ceil(BATCH);
        let count = free + if lanes.len() > lanes.free() { strips } else { 0 };
        self.batches.resize(self.batches.len().max(count * rows), Batch::default());
        (self.rows, self.strips, self.free, self.count) =
            (rows, strips, [lanes.free(), free], count);
    }

    /// Where the first row has a block: its batch, and its place there.
    #[inline(always)]
    fn find(&self, strip: usize, lane: usize) -> (usize, usize) {
        let [lanes, batches] = self.free;
        let at = match lane.checked_sub(lanes) {
            Some(following) => (batches + strip) * BATCH + following,
            None => strip * lanes + lane,
        };
        (at / BATCH * self.rows, at % BATCH)
    }

    /// The lanes of one row against one node.
    pub fn values(&self, lanes: &Lanes, row: usize, other: usize) -> Vec<f64> {
        let value = |(batch, at): (usize, usize)| self.batches[batch + row][at].0[other % WIDTH];
        (0..lanes.len()).map(|lane| value(self.find(other / WIDTH, lane)).into()).collect()
    }

    /// Becomes what it is worth to move into each node, the empty board first. The other side's nodes
    /// would lose so many `times` the cube now, and `later` has their values when they roll next.
    pub fn reach(&mut self, lanes: &Lanes, mover: Player, times: &[u8], later: &Self) {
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

    /// Becomes the values of so many nodes on roll, whose moves lead to the rows of `reached`.
    pub fn roll(&mut self, lanes: &Lanes, turn: &Turn, nodes: usize, reached: &mut Self) {
        self.reshape(lanes, nodes.next_multiple_of(WIDTH), reached.strips);
        // The last batch goes first, so that each can put its mixtures where the one after it was.
        let room = self.count * reached.rows + turn.rows();
        reached.batches.resize(reached.batches.len().max(room), Batch::default());
        for batch in (0..self.count).rev() {
            let (rows, spare) = self.batches[batch * self.rows..][..self.rows].split_at_mut(nodes);
            turn.roll(&mut reached.batches[batch * reached.rows..], batch >= self.free[1], rows);
            spare.fill(Batch::default());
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

/// Writes the columns of a square to one place of eight rows.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn transpose(square: &[Block<f32>; WIDTH], rows: &mut [Batch; WIDTH], at: usize) {
    for (j, row) in rows.iter_mut().enumerate() {
        for (i, block) in square.iter().enumerate() {
            row[at].0[i] = block.0[j];
        }
    }
}
