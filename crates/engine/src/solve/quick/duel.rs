//! The game between two chains, solved backwards over pairs of their nodes.
//!
//! A side's *lead* is how far ahead it is, in standard deviations. A larger one allows coarser
//! thinning.

use super::chain::Chain;
use super::margin::{margin, terms};
use super::place::Placing;
use super::policy::{Aim, Policy};
use super::pool::Node;
use super::saves::{NEAR, VERY_NEAR};
use super::stragglers::is_late_hit;
use super::tables::Tables;
use crate::board::{MEN, Position};
use crate::game::Player;
use crate::solve::bounds::times_lost;
use crate::solve::{Lanes, Outcome};

/// The tolerance of thinning in a race of one roll. It grows as the square of the rolls, because
/// the chances of a longer race are smoother.
const TOLERANCE: f32 = 1.16e-6;
/// It stops growing at this many rolls, because the errors of more turns add up.
const SMOOTHEST: f32 = 9.0;
/// It is this many times as large when only a gammon, or a backgammon, is in doubt. Those chances
/// are nearly linear in the coordinates.
const SAVING: [f32; 2] = [9.0, 2.0];
/// After a late hit the network guesses worst, so the tolerance is this many times as large. The second
/// figure is for such a side against a low board, whose rolls hardly miss.
const LATE_HIT: [f32; 2] = [0.07, 0.02];
/// A board is low with at most this many pips a man.
const LOW_BOARD: f32 = 2.5;
/// A lopsided race is thinned at most this many times as coarsely.
const COARSEST: f32 = 100.0;
/// A position that would lose a backgammon is thinned as if the lead were at most this.
const TRAPPED: f32 = 1.5;
/// A glance is thinned at least this many times as coarsely.
const GLANCE: f32 = 30.0;
/// A glance's margin is this many times as wide.
const ROUGHNESS: f64 = 6.0;
/// Each roll that a side needs adds at most about this to the variance of its rolls: the variance of a
/// roll's pips over their squared mean, 18.8 / 66.7.
const VARIANCE_A_ROLL: f32 = 0.28;
/// Below this chance of a gammon, nobody plays to save it.
const GAMMON_IN_DOUBT: f64 = 2e-4;
/// Below this chance of winning, a side cares only for saving the gammon,
const AS_GOOD_AS_LOST: f64 = 1e-3;
/// if the gammon is also this many times as likely.
const GAMMON_OUTWEIGHS: f64 = 200.0;
/// A lead of this many standard deviations makes a race as good as lost: 7 in 10,000 are turned around.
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
struct Matchup<'a, 'b> {
    tables: &'a Tables,
    first: Player,
    sides: [&'b [Position]; 2],
    care: Care,
}

pub struct Duel<'a> {
    /// The player who moves first.
    first: Player,
    chains: [Chain<'a>; 2],
    /// The mean rolls of the side that needs fewer.
    rolls: f32,
    /// The men of both sides that are outside after a late hit.
    late_men: u32,
    /// Each player's wins, gammons and backgammons, taking the nodes' weights as their chances.
    rough_endings: [[f64; 3]; 2],
    /// Whether [`Care::Full`] would thin it more finely.
    pub is_rough: bool,
}

/// Each half-turn in order: the mover, the turns that he has had, and those that the other has had.
fn half_turns(chains: &[Chain; 2], first: Player) -> Vec<(Player, usize, usize)> {
    let (count, movers) = (chains[0].len() + chains[1].len(), [first, first.other()]);
    (0..count).map(|half| (movers[half % 2], half / 2, half.div_ceil(2))).collect()
}

/// Each player's wins, gammons and backgammons, from the chance of each node of each turn.
fn endings(chains: &[Chain; 2], first: Player, chances: &[Vec<Vec<f64>>; 2]) -> [[f64; 3]; 2] {
    let mut wins = [[0.0; 3]; 2];
    for (mover, own, others) in half_turns(chains, first) {
        let (loser, finishes) = (mover.other(), chances[mover][own + 1][0]);
        let losers = chains[loser].nodes[others].iter().zip(&chances[loser][others]);
        for (node, chance) in losers.skip(1) {
            let times = usize::from(node.place.times_lost());
            wins[mover][..times].iter_mut().for_each(|sum| *sum += finishes * chance);
        }
    }
    wins
}

impl<'a> Matchup<'a, '_> {
    fn least(&self, player: Player, guess: fn(&Tables, &Position) -> f32) -> f32 {
        self.sides[player].iter().map(|side| guess(self.tables, side)).fold(f32::INFINITY, f32::min)
    }

    /// How many standard deviations sooner a player is off than the other reaches the goal of `others`.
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

    /// How many of a player's men are outside after a late hit, or else 0.
    fn late_men(&self, player: Player) -> u32 {
        let places = self.sides[player].iter().map(Placing::of).filter(|&it| is_late_hit(it));
        places.map(Placing::outside).max().unwrap_or(0)
    }

    fn fineness(&self, player: Player) -> f32 {
        let other = self.sides[player.other()][0];
        let is_low = other.pips() as f32 <= LOW_BOARD * f32::from(other.men());
        if self.late_men(player) > 0 { LATE_HIT[usize::from(is_low)] } else { 1.0 }
    }

    /// Grows both chains until one side is sure to be off, as finely as the race needs.
    fn duel(&self, aims: [Aim; 2]) -> Duel<'a> {
        let savers = || Player::BOTH.into_iter().filter(|&player| aims[player] != Aim::Win);
        let leads = savers().map(|saver| self.gammon_lead(saver.other()).abs());
        let closest = leads.fold(self.lead(self.first, Tables::guess).abs(), f32::min);
        let is_trapped =
            savers().any(|saver| self.sides[saver].iter().any(|it| times_lost(it) > 2));
        let closest = [closest, if is_trapped { closest.min(TRAPPED) } else { closest }];
        // Thinning errs in proportion to the curvature of a chance, which fades as the lead grows.
        let coarseness = closest.map(|it| libm::expf((it * it - 0.4) / 1.5).clamp(1.0, COARSEST));
        let is_rough = self.care == Care::Glance && coarseness[1] < GLANCE;
        let coarseness = coarseness.map(|it| if is_rough { it.max(GLANCE) } else { it });
        let [own, others] = Player::BOTH.map(|player| self.least(player, Tables::guess));
        let rolls = own.min(others);
        let scale = TOLERANCE * rolls.min(SMOOTHEST) * rolls.min(SMOOTHEST);
        let factors = if aims.contains(&Aim::Save) { SAVING } else { [1.0; 2] };
        let [free, trapped] =
            [0, usize::from(is_trapped)].map(|at| scale * coarseness[at] * factors[at]);

        let (tables, near) = (self.tables, if coarseness[0] > 3.0 { VERY_NEAR } else { NEAR });
        let mut chains = Player::BOTH.map(|player| {
            let policy = Policy { tables, aim: aims[player], near };
            Chain { fineness: self.fineness(player), ..Chain::new(policy, self.sides[player]) }
        });
        let mut mover = self.first;
        while chains.iter().all(|chain| chain.unfinished() > 0.0) {
            // A turn that the game is unlikely to reach needs less care.
            let reached = chains[mover.other()].unfinished();
            let reached = if reached > 0.9 { 1.0 } else { reached * reached };
            let free = if aims[mover] == Aim::Win { trapped } else { free };
            chains[mover].grow([free, trapped].map(|tolerance| tolerance / reached));
            mover = mover.other();
        }
        let weights = |nodes: &Vec<Node>| nodes.iter().map(|node| node.weight.into()).collect();
        let weights = chains.each_ref().map(|chain| chain.nodes.iter().map(weights).collect());
        let rough_endings = endings(&chains, self.first, &weights);
        let late_men = Player::BOTH.map(|player| self.late_men(player)).iter().sum();
        Duel { first: self.first, chains, rolls, late_men, rough_endings, is_rough }
    }
}

impl<'a> Duel<'a> {
    /// `sides` has each player's starts. The first to move has one, and none is the empty board.
    /// Unless the leads make the aims plain, a first duel finds out whether a gammon is in doubt.
    pub fn new(tables: &'a Tables, first: Player, sides: [&[Position]; 2], care: Care) -> Self {
        let race = Matchup { tables, first, sides, care };
        let is_gammonish = |&winner: &Player| {
            race.lead(winner, Tables::guess) > DECISIVE && race.gammon_lead(winner) > -DECISIVE
        };
        if let Some(winner) = Player::BOTH.into_iter().find(is_gammonish) {
            return race.duel(Player::BOTH.map(|p| if p == winner { Aim::Win } else { Aim::Save }));
        }
        let plain = race.duel([Aim::Win; 2]);
        let wins = plain.rough_endings;
        let aims = Player::BOTH.map(|player| match (wins[player][0], wins[player.other()][1]) {
            (_, ..GAMMON_IN_DOUBT) => Aim::Win,
            (win @ ..AS_GOOD_AS_LOST, gammon) if gammon > GAMMON_OUTWEIGHS * win => Aim::Save,
            _ => Aim::WinOrSave,
        });
        if aims == [Aim::Win; 2] { plain } else { race.duel(aims) }
    }

    /// The same for a game in which gammons do not count.
    pub fn gammonless(tables: &'a Tables, first: Player, sides: [&[Position]; 2]) -> Self {
        Matchup { tables, first, sides, care: Care::Full }.duel([Aim::Win; 2])
    }

    /// How far the equities of a game may be off.
    pub fn margin(&self, lanes: &Lanes) -> f64 {
        margin(self.margin_terms(lanes)) * if self.is_rough { ROUGHNESS } else { 1.0 }
    }

    /// The terms that `scripts/margins.py` fits the margin's factors to.
    pub fn margin_terms(&self, lanes: &Lanes) -> [f64; 6] {
        terms(self.rough_endings, self.rolls.into(), self.late_men.into(), lanes)
    }

    /// Whether a gammon is likely enough to change anybody's plays.
    pub fn has_gammon_in_doubt(&self) -> bool {
        self.chains.iter().any(|chain| chain.policy.aim != Aim::Win)
    }

    /// Each player's wins, gammons and backgammons from the first starts, under the usual plays.
    pub fn usual_endings(&self) -> [[f64; 3]; 2] {
        endings(&self.chains, self.first, &self.chains.each_ref().map(|chain| chain.chances(0)))
    }

    /// Solves for three sets of lanes: a cube's, [`Lanes::winning`] or none, and the chances or none.
    /// If a lane of the cube counts only the win, the wins are read from it, which saves a lane.
    pub fn solve_sets(&self, sets: &[Lanes; 3]) -> Vec<Vec<f64>> {
        let [cubeful, wins, chances] = sets;
        let mut solved = match cubeful.win_only().filter(|_| wins.len() > 0) {
            None => self.solve(&Lanes::joined(sets)),
            Some((lane, payoffs)) => {
                let (won, lost) = (payoffs[self.first], payoffs[self.first.other()]);
                let mut solved = self.solve(&Lanes::joined(&[cubeful.clone(), chances.clone()]));
                for values in &mut solved {
                    values.insert(cubeful.len(), 2.0 * (values[lane] + lost) / (won + lost) - 1.0);
                }
                solved
            }
        };
        if wins.len() > 0 {
            self.keep_within_chances(cubeful, &mut solved);
        }
        solved
    }

    /// Where a gammon is in doubt, the best of several noisy plays can seem to be worth more than the
    /// wins allow. The wins follow the cube's lanes, and have no such noise, so they bound the equities.
    fn keep_within_chances(&self, cubeful: &Lanes, solved: &mut [Vec<f64>]) {
        let (first, other) = (self.first, self.first.other());
        let best =
            |winner: Player, loser: &Node| Outcome { winner, times: loser.place.times_lost() };
        let theirs = best(other, &self.chains[first].nodes[0][1]);
        for (values, start) in solved.iter_mut().zip(&self.chains[other].nodes[0][1..]) {
            let win = (1.0 + values[cubeful.len()]) / 2.0;
            for (lane, value) in values[..cubeful.len()].iter_mut().enumerate() {
                let least = -cubeful.most(lane, theirs, 1.0 - win);
                *value = value.max(least).min(cubeful.most(lane, best(first, start), win));
            }
        }
    }

    /// The lanes of the player who moves first, against each start of the other.
    pub fn solve(&self, lanes: &Lanes) -> Vec<Vec<f64>> {
        let mut solved: Vec<_> = self.chains[0].policy.tables.with_bench(|bench| {
            let [rolling, reached] = &mut bench.sheets;
            rolling.clear();
            for (mover, own, others) in half_turns(&self.chains, self.first).into_iter().rev() {
                let waiting = &self.chains[mover.other()].nodes[others][1..];
                let times: Vec<u8> = waiting.iter().map(|node| node.place.times_lost()).collect();
                reached.reach(lanes, mover, &times, rolling);
                rolling.roll(lanes, &self.chains[mover].turns[own], reached);
            }
            let starts = self.chains[self.first.other()].nodes[0].len() - 1;
            (0..starts).map(|start| rolling.values(lanes, start)).collect()
        });
        self.keep_within_reason(lanes, &mut solved);
        solved
    }

    /// Negative shares can carry an estimate a hair beyond what is possible, and a race would then
    /// look too good to double. This clamps the values to those of the worst and the best ending.
    fn keep_within_reason(&self, lanes: &Lanes, solved: &mut [Vec<f64>]) {
        let (first, other) = (self.first, self.first.other());
        let ending = |winner: Player, times: u8| lanes.certain(Outcome { winner, times }, first);
        let least = ending(other, self.chains[first].nodes[0][1].place.times_lost());
        let single = ending(first, 1);
        // A gammon that nobody plays to save is rare, so at best it has four times its rough chance.
        let is_rare = self.chains[other].policy.aim == Aim::Win && solved.len() == 1;
        let unlikely = if is_rare { 1.0 - 4.0 * self.rough_endings[first][1] } else { 0.0 };
        for (values, start) in solved.iter_mut().zip(&self.chains[other].nodes[0][1..]) {
            let most = ending(first, start.place.times_lost());
            for (at, value) in values[..lanes.free()].iter_mut().enumerate() {
                *value = value.max(least[at]).min(most[at] - unlikely * (most[at] - single[at]));
            }
        }
    }
}
