//! Chooses the play of every roll for a side with men outside, by a beam search die by die.

use multiversion::multiversion;

use super::home::{Home, Key};
use super::net::{Goal, Net, ROLL, Sums};
use super::place::Placing;
use crate::board::{HOME, ROLLS, movable, points_in};

/// The part-played positions that are kept after each die.
const BEAM: usize = 3;
/// Later dice are tried only from this many of the points that were best for them at the start,
/// from wherever a man has just landed, and from the rearmost point.
const FAVOURITES: usize = 4;
/// A line of play is dropped once its moves, each judged alone, lose this many rolls in all. The
/// second figure is for saving a gammon, where moves depend more on each other.
const SLACK: [f32; 2] = [0.15, 0.3];

const ALL: u32 = u32::MAX;

/// A position that a roll can leave.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub place: Placing,
    /// The mean rolls to the goal: exact at home, and otherwise the network's guess.
    pub rolls: f32,
    /// Its key, if it is home.
    pub key: Key,
    /// The roll's index in [`ROLLS`].
    pub roll: u8,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(home: &Home, place: Placing, rolls: f32, roll: u8) -> Self {
        Self { place, rolls, key: if place.is_home() { home.key(place) } else { 0 }, roll }
    }
}

/// A part-played roll.
#[derive(Clone, Copy)]
struct PartPlay {
    place: Placing,
    /// The network's sums and tolls, which are valid only while a man is outside.
    sums: (Sums, i32),
    occupied: u32,
    /// The points on which men have landed.
    landed: u32,
    /// How far its score is from the best of its beam.
    regret: i32,
}

/// A move of one die as a single number, so that `min` finds the best: its score, with the node
/// that it starts from and the point that it leaves in the lowest seven bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Trial(i32);

impl Trial {
    const NONE: Self = Self(i32::MAX);

    #[inline(always)]
    fn new(score: i32, node: usize, from: usize) -> Self {
        Self(score & !127 | (node << 5 | from) as i32)
    }

    #[inline(always)]
    fn score(self) -> i32 {
        self.0 & !127
    }

    #[inline(always)]
    fn parts(self) -> (usize, usize) {
        ((self.0 >> 5 & 3) as usize, (self.0 & 31) as usize)
    }
}

struct Beam<'a> {
    net: &'a Net,
    home: &'a Home,
    /// The best first moves of each die.
    favourites: [[Trial; FAVOURITES]; 7],
    slack: i32,
    /// The best end of the present roll so far.
    best: (i32, Placing),
}

impl Beam<'_> {
    #[inline(always)]
    fn score_at_home(&self, key: Key) -> i32 {
        // To save a gammon, getting home beats every other play.
        let scale = if self.net.goal == Goal::AllOff { ROLL } else { ROLL / 100.0 };
        (self.home.get(key).rolls * scale) as i32
    }

    /// Tries a die from some `points` of a node, and keeps the `best` moves so far in order.
    #[inline(always)]
    fn try_from<const N: usize>(
        &self,
        (index, node): (usize, &PartPlay),
        points: u32,
        die: usize,
        best: &mut [Trial; N],
    ) {
        for from in points_in(points) {
            let to = from - die;
            let score = match node.place.outside() == 1 && from > HOME && to <= HOME {
                true => self.score_at_home(self.home.key(node.place.moved(from, to))),
                false => self.net.score(&self.net.moved(&node.sums, node.place, from, to)),
            };
            // One position that is reached in two orders has one score.
            let new = Trial::new(score, index, from);
            let is_known =
                best.iter().fold(false, |known, kept| known | (kept.score() == new.score()));
            let mut new = if N > 1 && is_known { Trial::NONE } else { new };
            for kept in best.iter_mut() {
                (*kept, new) = (new.min(*kept), new.max(*kept));
            }
        }
    }

    /// The best few ways to play the next die, when `left` such dice remain. A node that is home
    /// plays them all at once. A man moves only from the `open` points, or from where one landed.
    #[inline(always)]
    fn moves<const N: usize>(
        &mut self,
        nodes: &[PartPlay],
        die: usize,
        left: usize,
        open: u32,
    ) -> [Trial; N] {
        let mut best = [Trial::NONE; N];
        for (index, node) in nodes.iter().enumerate() {
            if node.place.is_home() {
                let key = self.home.after(node.place, die, left);
                self.offer(self.score_at_home(key), self.home.get(key).place());
                continue;
            }
            let favourites = &self.favourites[die];
            let most = favourites[0].score() + self.slack - node.regret;
            let liked = favourites.iter().fold(node.landed, |liked, favourite| {
                liked | u32::from(favourite.score() <= most) << favourite.parts().1
            });
            let tried = (liked | 1 << node.occupied.ilog2()) & (open | node.landed);
            self.try_from((index, node), movable(node.occupied, die) & tried, die, &mut best);
        }
        best
    }

    #[inline(always)]
    fn offer(&mut self, score: i32, place: Placing) {
        if score < self.best.0 {
            self.best = (score, place);
        }
    }

    /// Adds the nodes that the promising moves lead to.
    #[inline(always)]
    fn advance(&self, nodes: &[PartPlay], moves: &[Trial], die: usize, next: &mut Vec<PartPlay>) {
        let is_promising = |m: &&Trial| **m != Trial::NONE && m.0 - moves[0].0 <= self.slack;
        for step in moves.iter().take(BEAM).take_while(is_promising) {
            let (node, from) = (&nodes[step.parts().0], step.parts().1);
            let (to, emptied) = (from - die, u32::from(node.place.on(from) == 1) << from);
            next.push(PartPlay {
                place: node.place.moved(from, to),
                sums: self.net.moved(&node.sums, node.place, from, to),
                occupied: node.occupied & !emptied | 1 << to,
                landed: node.landed | 1 << to,
                regret: step.score() - moves[0].score(),
            });
        }
    }

    /// Plays the last die of a roll.
    #[inline(always)]
    fn finish(&mut self, nodes: &[PartPlay], die: usize, open: u32) {
        let [last] = self.moves(nodes, die, 1, open);
        if last != Trial::NONE {
            let (node, from) = last.parts();
            self.offer(last.score(), nodes[node].place.moved(from, from - die));
        }
    }
}

/// The best play of each of [`ROLLS`].
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
pub fn choose(net: &Net, home: &Home, place: Placing) -> [Candidate; ROLLS.len()] {
    let start = [PartPlay {
        place,
        sums: net.sums(place),
        occupied: place.occupied(),
        landed: 0,
        regret: 0,
    }];
    let favourites = [[Trial::NONE; FAVOURITES]; 7];
    let mut search = Beam {
        net,
        home,
        favourites,
        slack: (SLACK[usize::from(net.goal != Goal::AllOff)] * ROLL) as i32,
        best: (0, place),
    };
    let (mut firsts, mut ends) = (Vec::with_capacity(6 * BEAM), [0; 7]);
    for (die, end) in ends.iter_mut().enumerate().skip(1) {
        let mut best = [Trial::NONE; FAVOURITES];
        search.try_from((0, &start[0]), movable(start[0].occupied, die), die, &mut best);
        search.advance(&start, &best, die, &mut firsts);
        (search.favourites[die], *end) = (best, firsts.len());
    }
    let after = |die: usize| &firsts[ends[die - 1]..ends[die]];

    let (mut seconds, mut thirds) = (Vec::with_capacity(BEAM), Vec::with_capacity(BEAM));
    let mut steps = [Candidate { place, rolls: 0.0, key: 0, roll: 0 }; ROLLS.len()];
    for ((step, dice), roll) in steps.iter_mut().zip(ROLLS).zip(0..) {
        let (high, low) = (dice.high(), dice.low());
        search.best.0 = i32::MAX;
        if dice.is_double() {
            seconds.clear();
            thirds.clear();
            let moves: [Trial; BEAM] = search.moves(after(high), high, 3, ALL);
            search.advance(after(high), &moves, high, &mut seconds);
            let moves: [Trial; BEAM] = search.moves(&seconds, high, 2, ALL);
            search.advance(&seconds, &moves, high, &mut thirds);
            search.finish(&thirds, high, ALL);
        } else {
            search.finish(after(high), low, ALL);
            // The best first moves of the high die have just been tried with these.
            let tried = after(high).iter().fold(0, |tried, node| tried | node.landed << high);
            search.finish(after(low), high, !tried);
        }
        *step = Candidate::new(home, search.best.1, (search.best.0 & !127) as f32 / ROLL, roll);
    }
    steps
}
