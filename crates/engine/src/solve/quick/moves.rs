//! Where the rolls of a turn's nodes lead, among the nodes of the next turn.

use multiversion::multiversion;

use super::thinning::Link;
use crate::board::ROLLS;
use crate::solve::lanes::{Block, Roll, WIDTH, add_times, keep_better};

/// The moves of all the nodes of one turn, end to end.
pub struct Turn {
    forced: Vec<(u32, f32)>,
    open: Vec<(u8, Link)>,
    /// Where each node's part of those two ends.
    ends: Vec<[usize; 2]>,
}

/// One node's moves.
pub struct Moves<'a> {
    /// The rolls with one play, as nodes and their chances.
    forced: &'a [(u32, f32)],
    /// The plays of the others, roll by roll and the usual one first.
    open: &'a [(u8, Link)],
}

/// A chance is kept in whole steps of this size. Sums of them are not rounded, so what is certain
/// stays certain.
const STEP: f32 = 1.0 / (1 << 22) as f32;

/// The chance of a roll, by its place in [`ROLLS`]. They add up to exactly 1.
#[inline(always)]
pub fn chance_of(roll: u8) -> f32 {
    const CHANCES: [f32; 32] = {
        let (mut chances, mut die) = ([233_017.0 * STEP; 32], 1);
        while die <= 6 {
            chances[die * (die + 1) / 2 - 1] = (116_508 + (die == 3) as u32) as f32 * STEP;
            die += 1;
        }
        chances
    };
    CHANCES[usize::from(roll) % 32]
}

impl Turn {
    /// Each node's `plays` stop at its place in `ends`. A play is a roll and a place in `links`,
    /// which lead to so many `targets`.
    pub fn new(plays: &[(u8, u32)], ends: &[usize], links: &[Link], targets: usize) -> Self {
        let mut turn = Self {
            forced: Vec::with_capacity(plays.len() + ROLLS.len()),
            open: Vec::with_capacity(plays.len() / 2),
            ends: Vec::with_capacity(ends.len()),
        };
        let (mut chances, mut start) = (vec![0.0; targets], 0);
        for &end in ends {
            let (mut reached, mut count) = ([0; 2 * ROLLS.len() + 1], 0);
            for plays in plays[start..end].chunk_by(|a, b| a.0 == b.0) {
                let &[(roll, to)] = plays else {
                    turn.open.extend(plays.iter().map(|&(roll, to)| (roll, links[to as usize])));
                    continue;
                };
                let Link { to: [first, second], share } = links[to as usize];
                let part = (chance_of(roll) * share / STEP + 0.5) as i32 as f32 * STEP;
                for (to, part) in
                    [(first as usize, chance_of(roll) - part), (second as usize, part)]
                {
                    reached[count] = to;
                    count += usize::from((chances[to] == 0.0) & (part > 0.0));
                    chances[to] += part;
                }
            }
            let taken =
                reached[..count].iter().map(|&to| (to as u32, std::mem::take(&mut chances[to])));
            turn.forced.extend(taken);
            turn.ends.push([turn.forced.len(), turn.open.len()]);
            start = end;
        }
        turn
    }

    pub fn moves(&self) -> impl Iterator<Item = Moves<'_>> {
        self.ends.iter().scan([0; 2], |starts, &[forced, open]| {
            let [first, first_open] = std::mem::replace(starts, [forced, open]);
            Some(Moves { forced: &self.forced[first..forced], open: &self.open[first_open..open] })
        })
    }
}

impl Moves<'_> {
    /// Shows `visit` the nodes and their chances under the usual plays.
    #[inline]
    pub fn usual(&self, mut visit: impl FnMut(usize, f64)) {
        self.forced.iter().for_each(|&(to, chance)| visit(to as usize, chance.into()));
        for (roll, link) in self.open.chunk_by(|a, b| a.0 == b.0).map(|plays| plays[0]) {
            link.parts()
                .into_iter()
                .for_each(|(to, share)| visit(to, f64::from(chance_of(roll)) * f64::from(share)));
        }
    }
}

impl Roll<f32> for Moves<'_> {
    #[inline(always)]
    fn mean<'a, const N: usize, const FOLLOWS: bool>(
        &self,
        reached: impl Fn(usize) -> &'a [Block<f32>; N],
    ) -> [Block<f32>; N] {
        let mut sum = forced_sum(self.forced, &reached);
        if !self.open.is_empty() {
            add_open::<N, FOLLOWS, _>(&mut sum, self.open, &reached);
        }
        sum
    }
}

// Each of these keeps its sums in the registers only while it stands alone.

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn forced_sum<'a, const N: usize, F: Fn(usize) -> &'a [Block<f32>; N]>(
    forced: &[(u32, f32)],
    reached: F,
) -> [Block<f32>; N] {
    let mut sum = [Block::default(); N];
    for &(to, chance) in forced {
        add_times(&mut sum, chance, reached(to as usize));
    }
    sum
}

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn add_open<'a, const N: usize, const FOLLOWS: bool, F: Fn(usize) -> &'a [Block<f32>; N]>(
    sum: &mut [Block<f32>; N],
    open: &[(u8, Link)],
    reached: F,
) {
    let mut open = open;
    while let [(roll, usual), rest @ ..] = open {
        let mut best = usual.mixed(&reached);
        open = rest;
        while let [(same, rival), rest @ ..] = open
            && same == roll
        {
            keep_better::<f32, N, FOLLOWS>(&mut best, &rival.mixed(&reached));
            open = rest;
        }
        add_times(sum, chance_of(*roll), &best);
    }
}

impl Link {
    #[inline(always)]
    fn mixed<'a, const N: usize>(
        self,
        reached: impl Fn(usize) -> &'a [Block<f32>; N],
    ) -> [Block<f32>; N] {
        let (mut mixed, other) = (*reached(self.to[0] as usize), reached(self.to[1] as usize));
        for lane in 0..N {
            for i in 0..WIDTH {
                mixed[lane].0[i] += self.share * (other[lane].0[i] - mixed[lane].0[i]);
            }
        }
        mixed
    }
}
