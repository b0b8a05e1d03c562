//! Chooses the play of every roll for one side, by a beam search die by die.

use multiversion::multiversion;

use super::home::Home;
use super::last_chance::{saves, saving_rolls};
use super::net::{Net, Sums};
use crate::board::{HOME, MEN, Position, ROLLS, for_each_play, movable, points_in};
use crate::solve::bounds::LAST_SAFE_POINT;

/// The part-played positions that are kept after each die.
const BEAM: usize = 3;
/// Later dice are tried only from this many of the points that were best for them at the start,
/// and from wherever a man has just landed.
const FAVOURITES: usize = 4;

/// How a side plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Win,
    /// For the fewest rolls until a man is off.
    SaveGammon,
    /// For the best chance of a man off with the very next roll.
    SaveNextRoll,
    /// Leaving the other side's home board comes before everything else.
    SaveBackgammon,
}

/// A position that a roll can leave, and its score. Lower is better.
#[derive(Clone, Copy)]
pub struct Choice {
    pub after: Position,
    pub score: f32,
}

/// What a side is trying to do.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub net: &'a Net,
    pub home: &'a Home,
    pub style: Style,
}

/// A part-played roll.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// The sums and the pips are kept only while a man is outside.
    sums: Sums,
    pips: u32,
    outside: u8,
    /// The points on which men have landed.
    landed: u32,
}

/// The best few steps so far, as a score, the node moved from and the point left.
struct Best<const N: usize>([(f32, u8, u8); N]);

impl<const N: usize> Best<N> {
    const EMPTY: Self = Self([(f32::INFINITY, 0, 0); N]);

    #[inline(always)]
    fn offer(&mut self, score: f32, node: usize, from: usize) {
        // One position reached in two orders has the same score, but for rounding.
        let is_new = |best: &Self| best.0.iter().all(|kept| (kept.0 - score).abs() > 1e-5);
        if score < self.0[N - 1].0 && (N == 1 || is_new(self)) {
            let place = self.0.iter().take_while(|kept| kept.0 < score).count();
            self.0.copy_within(place..N - 1, place + 1);
            self.0[place] = (score, node as u8, from as u8);
        }
    }

    fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let found = self.0.iter().take_while(|step| step.0.is_finite());
        found.map(|&(_, node, from)| (node.into(), from.into()))
    }
}

impl Judge<'_> {
    /// The mean rolls to the goal: exact at home, and otherwise the network's guess.
    pub fn rolls(&self, position: &Position) -> f32 {
        match position.is_home() {
            true => self.home.means(self.net.goal)[self.home.ranking().rank(position)],
            false => self.net.rolls(position),
        }
    }

    /// The best play of each of [`ROLLS`].
    pub fn choose(&self, position: Position) -> [Choice; ROLLS.len()] {
        choose(self, position)
    }

    /// The score after one more die. Point 0 is the pass of a side that is already off.
    #[inline(always)]
    fn score(&self, node: &Node, from: usize, die: usize) -> f32 {
        if from == 0 {
            return 0.0;
        }
        let to = from.saturating_sub(die);
        let (outside, after) =
            (node.outside - u8::from(from > HOME && to <= HOME), || node.position.moved(from, die));
        let rolls = if outside == 0 {
            self.rolls(&after())
        } else {
            let pips = node.pips + self.net.distance(to) - self.net.distance(from);
            self.net.rolls_from(&self.net.moved(&node.sums, &node.position, from, to), pips)
        };
        match self.style {
            Style::Win | Style::SaveGammon => rolls,
            Style::SaveBackgammon => rolls + trapped(&after()),
            Style::SaveNextRoll if rolls == 0.0 => -36.0,
            Style::SaveNextRoll => rolls - saving_rolls(&after(), outside),
        }
    }

    #[inline(always)]
    fn step(&self, node: &Node, from: usize, die: usize) -> Node {
        let (to, mut next) = (from.saturating_sub(die), *node);
        next.position = stepped(node, from, die);
        next.outside -= u8::from(from > HOME && to <= HOME);
        if next.outside > 0 {
            next.sums = self.net.moved(&node.sums, &node.position, from, to);
            next.pips = node.pips + self.net.distance(to) - self.net.distance(from);
            next.landed |= 1 << to;
        }
        next
    }

    /// The best ways to play one more die from any of `nodes`.
    #[inline(always)]
    fn best<const N: usize>(&self, nodes: &[Node], die: usize, favourites: u32) -> Best<N> {
        let mut best = Best::EMPTY;
        for (index, node) in nodes.iter().enumerate() {
            let legal = movable(node.position.occupied(), die);
            let liked = legal & (favourites | node.landed | 1 << node.position.highest());
            let tried = if node.outside <= 1 || liked == 0 { legal } else { liked };
            for from in points_in(tried.max(1)) {
                best.offer(self.score(node, from, die), index, from);
            }
        }
        best
    }

    #[inline(always)]
    fn advance(&self, nodes: &[Node], die: usize, favourites: u32, next: &mut Vec<Node>) {
        next.clear();
        for (node, from) in self.best::<BEAM>(nodes, die, favourites).steps() {
            next.push(self.step(&nodes[node], from, die));
        }
    }

    #[inline(always)]
    fn finish(&self, nodes: &[Node], die: usize, favourites: u32) -> Choice {
        let [(score, node, from)] = self.best::<1>(nodes, die, favourites).0;
        Choice { after: stepped(&nodes[usize::from(node)], from.into(), die), score }
    }
}

fn stepped(node: &Node, from: usize, die: usize) -> Position {
    if from == 0 { node.position } else { node.position.moved(from, die) }
}

/// A penalty far larger than any difference in rolls, for the dice needed to get every man out.
fn trapped(position: &Position) -> f32 {
    let stuck = position.stacks().take_while(|&(point, _)| point > LAST_SAFE_POINT);
    stuck.map(|(point, men)| f32::from(men) * (point - LAST_SAFE_POINT + 2) as f32).sum()
}

#[multiversion(targets("x86_64+avx2"))]
fn choose(judge: &Judge, position: Position) -> [Choice; ROLLS.len()] {
    let outside = position.stacks().filter(|&(point, _)| point > HOME).map(|(_, men)| men).sum();
    let (sums, pips) = (judge.net.sums(&position), judge.net.pips(&position));
    let start = [Node { position, sums, pips, outside, landed: 0 }];

    let (mut favourites, mut firsts) = ([0; 7], Vec::with_capacity(6 * BEAM));
    let mut ends = [0; 7];
    for die in 1..=6 {
        for (place, (_, from)) in judge.best::<FAVOURITES>(&start, die, !0).steps().enumerate() {
            favourites[die] |= 1 << from;
            if place < BEAM {
                firsts.push(judge.step(&start[0], from, die));
            }
        }
        ends[die] = firsts.len();
    }
    let after = |die: usize| &firsts[ends[die - 1]..ends[die]];

    let (mut seconds, mut thirds) = (Vec::with_capacity(BEAM), Vec::with_capacity(BEAM));
    let mut choices = [Choice { after: position, score: 0.0 }; ROLLS.len()];
    for (choice, dice) in choices.iter_mut().zip(ROLLS) {
        let (high, low) = (dice.high(), dice.low());
        if dice.is_double() {
            judge.advance(after(high), high, favourites[high], &mut seconds);
            judge.advance(&seconds, high, favourites[high], &mut thirds);
            *choice = judge.finish(&thirds, high, favourites[high]);
        } else {
            let high_first = judge.finish(after(high), low, favourites[low]);
            let low_first = judge.finish(after(low), high, favourites[high]);
            *choice = if low_first.score < high_first.score { low_first } else { high_first };
        }
        // The beam can lose a save that looks poor until its last die.
        if judge.style != Style::Win && choice.after.men() == MEN && saves(&position, outside, dice)
        {
            for_each_play(position, dice, |after, _| {
                if after.men() < MEN {
                    *choice = Choice { after, score: 0.0 };
                }
            });
        }
    }
    choices
}
