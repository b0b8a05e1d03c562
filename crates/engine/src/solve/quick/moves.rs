//! Where the rolls of a turn's nodes lead, among the nodes of the next turn.
//!
//! A roll is *forced* if the chain keeps one play of it, and *open* if it keeps rivals too.

use multiversion::multiversion;

use super::mixture::{MIXED, Mixture, WHOLE};
use super::pool::Pooled;
use crate::solve::lanes::{Block, WIDTH, add_times, keep_better};

/// Six blocks are rolled at once, because they fit in the registers and hold the lanes of the chances.
pub(super) const BATCH: usize = 6;
pub(super) type Blocks = [Block<f32>; BATCH];

/// The row that a move reaches, and its ways in 36. The rows are the next nodes, then the mixtures.
type Edge = (u32, f32);

/// The moves of all the nodes of one turn, end to end.
pub(super) struct Transition {
    /// The *forced* rolls, which have one play, added up by the node that they reach.
    forced: Vec<Edge>,
    /// The plays of the *open* rolls. A usual play has its roll's ways, and its rivals follow with 0.
    open: Vec<Edge>,
    /// Where each node's moves end in `forced` and in `open`.
    ends: Vec<[usize; 2]>,
    /// The number of nodes in the next turn.
    targets: usize,
    mixtures: Vec<Mixture>,
}

// These two write every move down and count only those that are wanted, which saves a branch.

/// Lists the moves of one node's forced rolls, and counts them. `ways` is all zeros before and after.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn list_forced(
    plays: &[Pooled],
    links: &[Mixture],
    ways: &mut [i32],
    forced: &mut [Edge],
) -> usize {
    for play in plays {
        let (Mixture { to, shares }, whole) =
            (links[play.to as usize], play.ways * u8::from(!play.is_open));
        for part in 0..MIXED {
            ways[usize::from(to[part])] += i32::from(whole) * shares[part];
        }
    }
    // The sums are read from all the nodes or from those that the plays reach, whichever are fewer.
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

fn list_open(plays: &[Pooled], open: &mut [Edge]) -> usize {
    plays.iter().fold(0, |count, play| {
        open[count] = (play.to, play.ways.into());
        count + usize::from(play.is_open)
    })
}

impl Transition {
    /// Each node's `plays` stop at its entry in `ends`. They lead by `links` to the `kept` positions.
    pub(super) fn new(plays: &[Pooled], ends: &[usize], links: &[Mixture], kept: &[u32]) -> Self {
        let (mut forced, mut open) =
            (Vec::with_capacity(2 * plays.len()), Vec::<Edge>::with_capacity(plays.len() / 2));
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
    fn moves(&self, node: usize) -> [&[Edge]; 2] {
        let ([forced, open], ends) =
            (node.checked_sub(1).map_or([0; 2], |at| self.ends[at]), self.ends[node]);
        [&self.forced[forced..ends[0]], &self.open[open..ends[1]]]
    }

    /// The chance of each node of the next turn under the usual plays, from those of this one.
    pub(super) fn advance(&self, chances: &[f64]) -> Vec<f64> {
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

    /// The number of nodes that roll, which is all but the empty board.
    pub(super) fn rollers(&self) -> usize {
        self.ends.len() - 1
    }

    /// The number of nodes in the next turn and of mixtures of them.
    pub(super) fn rows(&self) -> usize {
        self.targets + self.mixtures.len()
    }

    /// For each node but the first, the mean over the dice of the best that each roll can reach.
    /// `reached` starts with the values of the next nodes, and has room for all the [rows](Self::rows).
    /// With `follow`, every block takes the play that is best for the first.
    pub(super) fn roll(&self, reached: &mut [Blocks], follow: bool, means: &mut [Blocks]) {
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

// These are never inlined, because the compiler then no longer keeps their sums in registers.

#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn mix(links: &[Mixture], nodes: &[Blocks], mixed: &mut [Blocks]) {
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
fn sum_forced(forced: &[Edge], reached: &[Blocks], total: &mut Blocks) {
    let mut sum = Blocks::default();
    for &(to, ways) in forced {
        add_times(&mut sum, ways, &reached[to as usize]);
    }
    *total = sum;
}

/// Adds the open rolls, and divides by 36. Negative shares may overshoot, so a win at once is the cap.
#[multiversion(targets("x86_64+avx2"))]
#[inline(never)]
fn add_open<const FOLLOW: bool>(mut open: &[Edge], reached: &[Blocks], total: &mut Blocks) {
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
