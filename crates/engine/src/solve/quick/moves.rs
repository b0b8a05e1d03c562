//! Where the rolls of a turn's nodes lead, among the nodes of the next turn.

use multiversion::multiversion;

use super::mixture::{Link, MIXED, WHOLE};
use super::pool::Play;
use crate::solve::lanes::{Block, WIDTH, add_times, keep_better};

/// So many blocks are rolled at once: as many as follow one lane, and as fit in the registers.
pub const BATCH: usize = 6;
pub type Batch = [Block<f32>; BATCH];

/// What a move reaches, and its ways in 36.
type Move = (u32, f32);

/// The moves of all the nodes of one turn, end to end.
pub struct Turn {
    /// The rolls with one play, added up by the node that they reach.
    forced: Vec<Move>,
    /// The plays of the others. Each usual one has its roll's ways, and its rivals follow with none.
    /// They reach a node, or one of the mixtures, which are counted on from the last node.
    open: Vec<Move>,
    /// Where each node's part of those two ends.
    ends: Vec<[usize; 2]>,
    targets: usize,
    mixtures: Vec<Link>,
}

// Writing everything down and counting only what is wanted is quicker than a branch.

/// Lists the moves of one node's forced rolls, and counts them. It leaves `ways` empty, as it was.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn list_forced(plays: &[Play], links: &[Link], ways: &mut [i32], forced: &mut [Move]) -> usize {
    for play in plays {
        let (Link { to, shares }, whole) =
            (links[play.to as usize], play.ways * u8::from(!play.is_open));
        for part in 0..MIXED {
            ways[usize::from(to[part])] += i32::from(whole) * shares[part];
        }
    }
    // Whichever is shorter: all the nodes, or those that the plays reach.
    let mut count = 0;
    if ways.len() < MIXED * plays.len() {
        for (&ways, to) in ways.iter().zip(0..) {
            forced[count] = (to, ways as f32 / WHOLE as f32);
            count += usize::from(ways != 0);
        }
        ways.fill(0);
    } else {
        for play in plays {
            for to in links[play.to as usize].to {
                let ways = std::mem::take(&mut ways[usize::from(to)]);
                forced[count] = (to.into(), ways as f32 / WHOLE as f32);
                count += usize::from(ways != 0);
            }
        }
    }
    count
}

fn list_open(plays: &[Play], open: &mut [Move]) -> usize {
    plays.iter().fold(0, |count, play| {
        open[count] = (play.to, play.ways.into());
        count + usize::from(play.is_open)
    })
}

impl Turn {
    /// Each node's `plays` stop at its place in `ends`. They lead by `links` to the `kept` positions.
    pub fn new(plays: &[Play], ends: &[usize], links: &[Link], kept: &[u32]) -> Self {
        let (mut forced, mut open) =
            (Vec::with_capacity(2 * plays.len()), Vec::<Move>::with_capacity(plays.len() / 2));
        let (mut ways, mut listed, mut start) = (vec![0; kept.len()], Vec::new(), 0);
        let add_node = |&end: &usize| {
            let plays = &plays[std::mem::replace(&mut start, end)..end];
            listed.resize(listed.len().max(MIXED * plays.len() + 1), (0, 0.0));
            let count = list_forced(plays, links, &mut ways, &mut listed);
            forced.extend(&listed[..count]);
            let count = list_open(plays, &mut listed);
            open.extend(&listed[..count]);
            [forced.len(), open.len()]
        };
        let ends = ends.iter().map(add_node).collect();

        let (mut names, mut mixtures) = (vec![u32::MAX; links.len()], Vec::new());
        kept.iter().zip(0..).for_each(|(&at, node)| names[at as usize] = node);
        for (to, _) in &mut open {
            let name = &mut names[*to as usize];
            if *name == u32::MAX {
                *name = (kept.len() + mixtures.len()) as u32;
                mixtures.push(links[*to as usize]);
            }
            *to = *name;
        }
        Self { forced, open, ends, targets: kept.len(), mixtures }
    }

    /// Each node's forced and open moves.
    #[inline(always)]
    fn moves(&self, node: usize) -> [&[Move]; 2] {
        let ([forced, open], ends) =
            (node.checked_sub(1).map_or([0; 2], |at| self.ends[at]), self.ends[node]);
        [&self.forced[forced..ends[0]], &self.open[open..ends[1]]]
    }

    /// The chance of each node of the next turn under the usual plays, from those of this one.
    pub fn advance(&self, chances: &[f64]) -> Vec<f64> {
        let mut next = vec![0.0; self.rows()];
        for (node, chance) in chances.iter().enumerate().filter(|(_, chance)| **chance != 0.0) {
            for &(to, ways) in self.moves(node).into_iter().flatten() {
                next[to as usize] += chance * f64::from(ways);
            }
        }
        for (link, ways) in self.mixtures.iter().zip(next.split_off(self.targets)) {
            link.parts().into_iter().for_each(|(to, share)| next[to] += ways * f64::from(share));
        }
        next.into_iter().map(|ways| ways / 36.0).collect()
    }

    /// The nodes of the next turn and the mixtures of them.
    pub fn rows(&self) -> usize {
        self.targets + self.mixtures.len()
    }

    /// For each node but the first, the mean over the dice of the best that each roll can reach.
    /// `reached` has room for the [rows](Self::rows), and the values of the nodes. If the blocks `follow`,
    /// the first says for all which play is best.
    pub fn roll(&self, reached: &mut [Batch], follow: bool, means: &mut [Batch]) {
        let (nodes, mixed) = reached.split_at_mut(self.targets);
        mix(&self.mixtures, nodes, mixed);
        for (node, mean) in (1..self.ends.len()).zip(means) {
            let [forced, open] = self.moves(node);
            sum_forced(forced, reached, mean);
            match follow {
                true => add_open::<true>(open, reached, mean),
                false => add_open::<false>(open, reached, mean),
            }
        }
    }
}

// Each of these keeps its sums in the registers only while it stands alone.

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn mix(links: &[Link], nodes: &[Batch], mixed: &mut [Batch]) {
    for (link, mixed) in links.iter().zip(mixed) {
        let [(a, p), (b, q), (c, r), (d, s)] = link.parts();
        let (a, b, c, d) = (&nodes[a], &nodes[b], &nodes[c], &nodes[d]);
        for at in 0..BATCH {
            for i in 0..WIDTH {
                mixed[at].0[i] =
                    p * a[at].0[i] + q * b[at].0[i] + (r * c[at].0[i] + s * d[at].0[i]);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn sum_forced(forced: &[Move], reached: &[Batch], total: &mut Batch) {
    let mut sum = Batch::default();
    for &(to, ways) in forced {
        add_times(&mut sum, ways, &reached[to as usize]);
    }
    *total = sum;
}

/// Adds the open rolls, and divides by 36. Whatever the mixtures say, nothing beats winning at once.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn add_open<const FOLLOW: bool>(mut open: &[Move], reached: &[Batch], total: &mut Batch) {
    let mut sum = *total;
    while let [(usual, ways), rest @ ..] = open {
        let mut best = reached[*usual as usize];
        open = rest;
        while let [(rival, 0.0), rest @ ..] = open {
            keep_better::<f32, BATCH, FOLLOW>(&mut best, &reached[*rival as usize]);
            open = rest;
        }
        add_times(&mut sum, *ways, &best);
    }
    for at in 0..BATCH {
        for i in 0..WIDTH {
            let (mean, won) = (sum[at].0[i] / 36.0, reached[0][at].0[i]);
            total[at].0[i] = if FOLLOW || mean < won { mean } else { won };
        }
    }
}
