//! The game between two chains, solved backwards over pairs of their nodes.

use super::chain::{Aim, Chain, Node};
use super::margin::margin;
use super::saves::VERY_NEAR;
use super::sheet::Sheet;
use super::tables::Tables;
use crate::board::{MEN, Position};
use crate::game::Player;
use crate::solve::bounds::times_lost;
use crate::solve::{Lanes, Outcome};

/// For a race of one roll. A longer one is smoother, and bears coarser thinning.
const TOLERANCE: f32 = 1.16e-6;
/// Beyond so many rolls, the errors of more turns make up for that.
const SMOOTHEST: f32 = 9.0;
/// A gammon alone bears so many times as much, since its chance is nearly linear in the coordinates. The
/// second factor is for a backgammon.
const SAVING: [f32; 2] = [9.0, 2.0];
/// A lopsided race is thinned at most this many times as coarsely.
const COARSEST: f32 = 100.0;
/// While a man is in the other side's home board, no lead counts for more standard deviations.
const TRAPPED: f32 = 1.5;
/// A glance is thinned at least this many times as coarsely.
const GLANCE: f32 = 30.0;
/// That makes its margin so many times as wide.
const ROUGHNESS: f64 = 6.0;
/// The variance of the rolls needed is at most about this for each roll.
const VARIANCE_A_ROLL: f32 = 0.28;
/// Below this chance of a gammon, nobody plays to save it.
const GAMMON_IN_DOUBT: f64 = 2e-4;
/// Below this chance of winning, a side cares only for saving the gammon.
const AS_GOOD_AS_LOST: f64 = 1e-3;
/// A lead of so many standard deviations leaves less of a chance than that.
const DECISIVE: f32 = 3.2;

/// How finely a duel is thinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// Enough for the measured errors to hold.
    Full,
    /// Enough to tell that a decision is clear, in a fraction of the time.
    Glance,
}

/// The question that a duel answers.
#[derive(Clone, Copy)]
struct Start<'a, 'b> {
    tables: &'a Tables,
    first: Player,
    sides: [&'b [Position]; 2],
    care: Care,
}

pub struct Duel<'a> {
    /// The player who moves first.
    pub first: Player,
    chains: [Chain<'a>; 2],
    /// The mean rolls of the side that needs fewer.
    rolls: f32,
    /// Whether [`Care::Full`] would thin it more finely.
    pub is_rough: bool,
}

impl<'a> Start<'a, '_> {
    fn least(&self, player: Player, guess: fn(&Tables, &Position) -> f32) -> f32 {
        self.sides[player].iter().map(|side| guess(self.tables, side)).fold(f32::INFINITY, f32::min)
    }

    /// In standard deviations: how much sooner a player is off than the other reaches some goal.
    fn lead(&self, player: Player, others: fn(&Tables, &Position) -> f32) -> f32 {
        let (own, others) = (self.least(player, Tables::guess), self.least(player.other(), others));
        let turn = if player == self.first { 0.5 } else { -0.5 };
        (others + turn - own) / (VARIANCE_A_ROLL * (own + others)).sqrt()
    }

    /// The lead by which a player wins a gammon.
    fn gammon_lead(&self, player: Player) -> f32 {
        match self.sides[player.other()].iter().any(|side| side.men() == MEN) {
            true => self.lead(player, Tables::guess_first_off),
            false => f32::NEG_INFINITY,
        }
    }

    fn duel(&self, aims: [Aim; 2]) -> Duel<'a> {
        let savers = || Player::BOTH.into_iter().filter(|&player| aims[player] != Aim::Win);
        let leads = savers().map(|saver| self.gammon_lead(saver.other()).abs());
        let closest = leads.fold(self.lead(self.first, Tables::guess).abs(), f32::min);
        let is_trapped =
            savers().any(|saver| self.sides[saver].iter().any(|it| times_lost(it) > 2));
        let closest = [closest, if is_trapped { closest.min(TRAPPED) } else { closest }];
        // Thinning errs by the curvature of a chance, which fades as the lead grows.
        let coarseness = closest.map(|it| libm::expf((it * it - 0.4) / 1.5).clamp(1.0, COARSEST));
        let is_rough = self.care == Care::Glance && coarseness[1] < GLANCE;
        let coarseness = coarseness.map(|it| if is_rough { it.max(GLANCE) } else { it });
        let [own, others] = Player::BOTH.map(|player| self.least(player, Tables::guess));
        let rolls = own.min(others);
        let scale = TOLERANCE * rolls.min(SMOOTHEST) * rolls.min(SMOOTHEST);
        let factors = if aims.contains(&Aim::Save) { SAVING } else { [1.0; 2] };
        let [free, trapped] =
            [0, usize::from(is_trapped)].map(|at| scale * coarseness[at] * factors[at]);

        let mut chains = Player::BOTH.map(|p| Chain::new(self.tables, aims[p], self.sides[p]));
        if coarseness[0] > 3.0 {
            chains.iter_mut().for_each(|chain| chain.near = VERY_NEAR);
        }
        let mut mover = self.first;
        while chains.iter().all(|chain| chain.unfinished() > 0.0) {
            // A turn that the game is unlikely to reach needs less care.
            let reached = chains[mover.other()].unfinished();
            let reached = if reached > 0.9 { 1.0 } else { reached * reached };
            let free = if aims[mover] == Aim::Win { trapped } else { free };
            chains[mover].grow([free, trapped].map(|tolerance| tolerance / reached));
            mover = mover.other();
        }
        Duel { first: self.first, chains, rolls, is_rough }
    }
}

impl<'a> Duel<'a> {
    /// `sides` has each player's positions. The first to move has one, and none is off.
    pub fn new(tables: &'a Tables, first: Player, sides: [&[Position]; 2], care: Care) -> Self {
        let start = Start { tables, first, sides, care };
        let is_gammonish = |&winner: &Player| {
            start.lead(winner, Tables::guess) > DECISIVE && start.gammon_lead(winner) > -DECISIVE
        };
        if let Some(winner) = Player::BOTH.into_iter().find(is_gammonish) {
            return start
                .duel(Player::BOTH.map(|p| if p == winner { Aim::Win } else { Aim::Save }));
        }
        let plain = start.duel([Aim::Win; 2]);
        let wins = plain.rough_endings();
        let aims = Player::BOTH.map(|player| match (wins[player][0], wins[player.other()][1]) {
            (_, ..GAMMON_IN_DOUBT) => Aim::Win,
            (..AS_GOOD_AS_LOST, _) => Aim::Save,
            _ => Aim::WinOrSave,
        });
        if aims == [Aim::Win; 2] { plain } else { start.duel(aims) }
    }

    /// The same for a game in which gammons do not count.
    pub fn gammonless(tables: &'a Tables, first: Player, sides: [&[Position]; 2]) -> Self {
        Start { tables, first, sides, care: Care::Full }.duel([Aim::Win; 2])
    }

    /// Each half-turn in order: the mover, the turns that he has had, and the other's.
    fn half_turns(&self) -> impl DoubleEndedIterator<Item = (Player, usize, usize)> {
        let count = self.chains.iter().map(Chain::len).sum();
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
                let times = usize::from(node.place.times_lost());
                wins[mover][..times].iter_mut().for_each(|sum| *sum += finishes * chance);
            }
        }
        wins
    }

    /// The same over all the starts and plays, by how much each matters.
    fn rough_endings(&self) -> [[f64; 3]; 2] {
        let weights = |chain: &Chain| {
            let turn = |nodes: &Vec<Node>| nodes.iter().map(|node| node.weight.into()).collect();
            chain.nodes.iter().map(turn).collect()
        };
        self.endings(&self.chains.each_ref().map(weights))
    }

    /// How far the equities of a game may be off.
    pub fn margin(&self, lanes: &Lanes) -> f64 {
        margin(self.rough_endings(), self.rolls.into(), lanes)
            * if self.is_rough { ROUGHNESS } else { 1.0 }
    }

    /// Whether a gammon is likely enough to change anybody's plays.
    pub fn has_gammon_in_doubt(&self) -> bool {
        self.chains.iter().any(|chain| chain.aim != Aim::Win)
    }

    /// By winner: his wins, gammons and backgammons from the first starts, under the usual plays.
    pub fn usual_endings(&self) -> [[f64; 3]; 2] {
        self.endings(&self.chains.each_ref().map(|chain| chain.chances(0)))
    }

    /// The lanes of the player who moves first, against each start of the other.
    pub fn solve(&self, lanes: &Lanes) -> Vec<Vec<f64>> {
        self.chains[self.first].tables.with_bench(|bench| self.solve_on(lanes, &mut bench.sheets))
    }

    fn solve_on(&self, lanes: &Lanes, [rolling, reached]: &mut [Sheet; 2]) -> Vec<Vec<f64>> {
        rolling.clear();
        for (mover, own, others) in self.half_turns().rev() {
            let waiting = &self.chains[mover.other()].nodes[others][1..];
            let times: Vec<u8> = waiting.iter().map(|node| node.place.times_lost()).collect();
            reached.reach(lanes, mover, &times, rolling);
            let chain = &self.chains[mover];
            rolling.roll(lanes, &chain.turns[own], chain.nodes[own].len() - 1, reached);
        }
        let starts = 0..self.chains[self.first.other()].nodes[0].len() - 1;
        starts
            .map(|start| self.within_reason(lanes, start, rolling.values(lanes, 0, start)))
            .collect()
    }

    /// Negative shares can carry an estimate a hair beyond what is possible, and a race would then look
    /// too good to double.
    fn within_reason(&self, lanes: &Lanes, start: usize, mut values: Vec<f64>) -> Vec<f64> {
        let (first, other) = (self.first, self.first.other());
        let ending = |winner: Player, times: u8| lanes.certain(Outcome { winner, times }, first);
        let times =
            |loser: Player, start: usize| self.chains[loser].nodes[0][start + 1].place.times_lost();
        let (least, single) = (ending(other, times(first, 0)), ending(first, 1));
        let most = ending(first, times(other, start));
        // A gammon that nobody plays to save is rare, and its rough chance is seldom four times too low.
        let is_rare = self.chains[other].aim == Aim::Win && self.chains[other].nodes[0].len() == 2;
        let unlikely = if is_rare { 1.0 - 4.0 * self.rough_endings()[first][1] } else { 0.0 };
        for (lane, value) in values[..lanes.free()].iter_mut().enumerate() {
            *value =
                value.max(least[lane]).min(most[lane] - unlikely * (most[lane] - single[lane]));
        }
        values
    }
}
