//! The game between two chains, solved backwards over pairs of their nodes.

use multiversion::multiversion;
use rayon::prelude::*;

use super::chain::{Aim, Chain, Moves, Node};
use super::tables::Tables;
use crate::board::Position;
use crate::game::Player;
use crate::solve::lanes::{Block, WIDTH};
use crate::solve::{Lanes, Outcome};

const TOLERANCE: f32 = 2e-5;
/// A lopsided race is thinned at most this many times as coarsely.
const COARSEST: f32 = 30.0;
/// The variance of the rolls needed is at most about this for each roll.
const VARIANCE_A_ROLL: f32 = 0.28;
/// Below this chance of a gammon, nobody plays to save it.
const GAMMON_IN_DOUBT: f64 = 2e-4;
/// Below this chance of winning, a side cares only for saving the gammon.
const AS_GOOD_AS_LOST: f64 = 1e-3;

/// By eight nodes of the other side, then by the mover's node, then by lane.
type Strips = Vec<Vec<Block>>;

pub struct Duel<'a> {
    tables: &'a Tables,
    /// The player who moves first.
    first: Player,
    chains: [Chain<'a>; 2],
}

impl<'a> Duel<'a> {
    /// `starts` has each player's positions. The first to move has one, and none is off.
    pub fn new(tables: &'a Tables, first: Player, starts: [&[Position]; 2]) -> Self {
        let plain = Self::gammonless(tables, first, starts);
        let weights = |chain: &Chain| {
            let turn = |nodes: &Vec<Node>| nodes.iter().map(|node| node.weight.into()).collect();
            chain.nodes.iter().map(turn).collect()
        };
        let wins = plain.endings(&plain.chains.each_ref().map(weights));
        let aims = Player::BOTH.map(|player| match (wins[player][0], wins[player.other()][1]) {
            (_, ..GAMMON_IN_DOUBT) => Aim::Win,
            (..AS_GOOD_AS_LOST, _) => Aim::Save,
            _ => Aim::WinOrSave,
        });
        if aims == [Aim::Win; 2] {
            return plain;
        }
        Self::aiming(tables, first, starts, aims, TOLERANCE)
    }

    /// The same for a game in which gammons do not count.
    pub fn gammonless(tables: &'a Tables, first: Player, starts: [&[Position]; 2]) -> Self {
        let rolls = starts.map(|starts| {
            starts.iter().map(|start| tables.spot(start).rolls).fold(f32::INFINITY, f32::min)
        });
        // Thinning errs by the curvature of the winning chance, which fades as the lead grows.
        let lead = rolls[first.other()] + 0.5 - rolls[first];
        let squared = lead * lead / (VARIANCE_A_ROLL * (rolls[0] + rolls[1]));
        let coarseness = libm::expf((squared - 1.0) / 2.0).clamp(1.0, COARSEST);
        Self::aiming(tables, first, starts, [Aim::Win; 2], coarseness * TOLERANCE)
    }

    fn aiming(
        tables: &'a Tables,
        first: Player,
        starts: [&[Position]; 2],
        aims: [Aim; 2],
        tolerance: f32,
    ) -> Self {
        let mut chains = Player::BOTH.map(|p| Chain::new(tables, aims[p], starts[p]));
        let mut mover = first;
        while chains.iter().all(|chain| chain.unfinished() > 0.0) {
            // A turn that the game is unlikely to reach needs less care.
            let reached = chains[mover.other()].unfinished();
            chains[mover].grow(tolerance / if reached > 0.9 { 1.0 } else { reached });
            mover = mover.other();
        }
        Self { tables, first, chains }
    }

    /// Each half-turn in order: the mover, the turns that he has had, and the other's.
    fn half_turns(&self) -> impl DoubleEndedIterator<Item = (Player, usize, usize)> {
        let count = self.chains.iter().map(|chain| chain.moves.len()).sum();
        let movers = [self.first, self.first.other()];
        (0..count).map(move |half: usize| (movers[half % 2], half / 2, half.div_ceil(2)))
    }

    /// By winner: his wins, gammons and backgammons, from the chance of each node of each turn.
    fn endings(&self, chances: &[Vec<Vec<f64>>; 2]) -> [[f64; 3]; 2] {
        let mut wins = [[0.0; 3]; 2];
        for (mover, own, others) in self.half_turns() {
            let (loser, finishes) = (mover.other(), chances[mover][own + 1][0]);
            let losers = self.chains[loser].nodes[others].iter().zip(&chances[loser][others]);
            for (node, chance) in losers.skip(1) {
                let times = usize::from(node.place.times_lost(&self.tables.home));
                wins[mover][..times].iter_mut().for_each(|sum| *sum += finishes * chance);
            }
        }
        wins
    }

    /// Whether a gammon is likely enough to change anybody's plays.
    pub fn has_gammon_in_doubt(&self) -> bool {
        self.chains.iter().any(|chain| chain.aim != Aim::Win)
    }

    /// By winner: his wins, gammons and backgammons from the first starts, under the usual plays.
    pub fn usual_endings(&self) -> [[f64; 3]; 2] {
        self.endings(&self.chains.each_ref().map(Chain::chances))
    }

    /// The lanes of the player who moves first, against each start of the other.
    pub fn solve(&self, lanes: &Lanes) -> Vec<Vec<f64>> {
        let mut later: Strips = Vec::new();
        for (mover, own, others) in self.half_turns().rev() {
            let (chain, waiting) = (&self.chains[mover], &self.chains[mover.other()].nodes[others]);
            let targets = chain.nodes[own + 1].len();
            let strip = |(index, waiting): (usize, &[Node])| {
                let losers = std::array::from_fn(|i| waiting[i.min(waiting.len() - 1)].place);
                let times = losers.map(|place| place.times_lost(&self.tables.home));
                let columns = std::array::from_fn(|i| index * WIDTH + i.min(waiting.len() - 1));
                let reached = reached(lanes, mover, times, &later, columns, targets);
                roll_all(lanes, &chain.moves[own][1..], &reached)
            };
            later = waiting[1..].par_chunks(WIDTH).with_min_len(4).enumerate().map(strip).collect();
        }
        let starts = self.chains[self.first.other()].nodes[0].len() - 1;
        let lanes_of = |start: usize| later[start / WIDTH].iter().map(move |b| b.0[start % WIDTH]);
        (0..starts).map(|start| lanes_of(start).collect()).collect()
    }
}

/// What moving into each node is worth against eight nodes of the other side, who rolls next.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn reached(
    lanes: &Lanes,
    winner: Player,
    times: [u8; WIDTH],
    later: &Strips,
    columns: [usize; WIDTH],
    targets: usize,
) -> Vec<Block> {
    let count = lanes.len();
    let mut reached = vec![Block::default(); (targets + WIDTH) * count];
    for (lane, block) in reached[..count].iter_mut().enumerate() {
        *block = Block(times.map(|times| lanes.won(lane, Outcome { winner, times })));
    }
    for (strip, reached) in later.iter().zip(reached[count..].chunks_mut(WIDTH * count)) {
        let rolling = |i: usize| &strip[columns[i] * count..][..count];
        lanes.turn(winner.other(), rolling, |j, lane, block| reached[j * count + lane] = block);
    }
    reached
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn roll_all(lanes: &Lanes, moves: &[Moves], reached: &[Block]) -> Vec<Block> {
    let mut rolling = Vec::with_capacity(moves.len() * lanes.len());
    for moves in moves {
        lanes.roll(moves, reached, &mut rolling);
    }
    rolling
}
