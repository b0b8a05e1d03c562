//! The turns of a list by phase, and what each play of each roll loses.

use std::sync::RwLock;

use itertools::Itertools;
use pipple_engine::board::{Dice, HOME, MEN, Position, ROLLS, for_each_play};
use pipple_engine::context::Context;
use pipple_engine::enumerate::{Envelope, Ranking};
use pipple_engine::error::Result;
use pipple_engine::solve::quick::Tables;
use pipple_engine::solve::{Bearoffs, Escapes, Means, PIPPLES_PER_ROLL, Saving};
use pipple_formats::{PositionList, Tally};
use pipple_formulas::orders::IN_DOUBT;
use pipple_lab::domain::{Split, games_and_folds, is_held_out};
use rustc_hash::{FxHashMap, FxHashSet};

/// The turns of bearing in share this many states. One that fits its share is solved exactly.
const EXACT_STATES: u64 = 40_000_000;
const MOST_EXACT_STATES: u64 = 2_000_000;
/// What the quick method may remember.
const QUICK_BYTES: u64 = 32 << 20;

/// One row of a list.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub roller: Position,
    pub opponent: Position,
    pub weight: f64,
    /// The number of its game, or else of its position.
    pub game: usize,
    /// Whether no fit may see it.
    pub is_held_out: bool,
}

/// The races of a list. A row with one side has nobody against it, and so no gammon.
pub(crate) fn turns(list: &PositionList) -> Result<(Vec<Turn>, Split, Tally)> {
    let (split, places) = games_and_folds(list);
    let (mut turns, mut tally) = (Vec::new(), list.tally.clone());
    for (row, (game, fold)) in list.rows().zip(places) {
        match row.why_no_race() {
            Some(reason) => tally.leave_out(reason, 1),
            None => turns.push(Turn {
                roller: row.setup.roller(),
                opponent: row.setup.opponent().unwrap_or_default(),
                weight: row.weight,
                game,
                is_held_out: is_held_out(fold),
            }),
        }
    }
    tally.check_any()?;
    Ok((turns, split, tally))
}

/// A roll with more than one play.
pub(crate) struct Choice {
    pub dice: Dice,
    /// What each play leaves.
    pub afters: Vec<Position>,
    /// What each play loses against the best.
    pub losses: Vec<f64>,
}

/// `value` is of what a play leaves, and lower is better.
fn choices(roller: Position, value: &dyn Fn(&Position) -> f64) -> Vec<Choice> {
    let mut seen = FxHashSet::default();
    let choice = |dice| {
        let mut afters = Vec::new();
        seen.clear();
        for_each_play(roller, dice, |after, _| afters.extend(seen.insert(after).then_some(after)));
        let mut losses = afters.iter().map(value).collect_vec();
        let best = losses.iter().copied().fold(f64::INFINITY, f64::min);
        losses.iter_mut().for_each(|loss| *loss -= best);
        (afters.len() > 1).then_some(Choice { dice, afters, losses })
    };
    ROLLS.into_iter().filter_map(choice).collect()
}

/// A side that may be gammoned.
pub(crate) struct Risk {
    saving: Saving,
    /// The chance that the winner needs each number of rolls.
    winner: Vec<f64>,
    pub chance: f64,
}

impl Risk {
    /// The losses are fractions of the chance of a gammon.
    pub(crate) fn choices(&self, roller: Position) -> Vec<Choice> {
        choices(roller, &|after| self.saving.escapes(after).gammon(false, &self.winner))
    }
}

/// What is known of one side's gammon.
pub(crate) enum Gammon {
    Settled,
    InDoubt(Box<Risk>),
    /// It may be in doubt, but the side has too many men too far back.
    TooFar,
}

/// Values the plays.
pub(crate) struct Judge<'a> {
    tables: Tables,
    home: Means,
    exact_states: u64,
    /// The sides whose gammon was solved on their own turn. Most of them have waited a turn too.
    solved: RwLock<FxHashMap<Position, Escapes>>,
    context: &'a Context,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(turns: &[Turn], context: &'a Context) -> Self {
        let outside = turns.iter().filter(|turn| !turn.roller.is_home()).count().max(1);
        let most = MOST_EXACT_STATES.min(context.max_states() / 2);
        Self {
            tables: Tables::new(QUICK_BYTES),
            home: Means::solve(Bearoffs::envelope(), &context.silent()),
            exact_states: (EXACT_STATES / outside as u64).min(most),
            solved: RwLock::default(),
            context,
        }
    }

    pub(crate) fn bearoffs(&self) -> &Ranking {
        &self.home.ranking
    }

    /// The losses are in pipples. The second part says whether they are exact.
    pub(crate) fn racing(&self, roller: Position) -> (Vec<Choice>, bool) {
        let exact = |means: &Means| {
            choices(roller, &|after| PIPPLES_PER_ROLL * means.rolls(means.ranking.rank(after)))
        };
        if roller.is_home() {
            return (exact(&self.home), true);
        }
        let envelope = Envelope::of(&roller);
        if envelope.size() <= self.exact_states {
            return (
                exact(&Means::solve_down_to(envelope, 0, &self.context.silent(), |_| {})),
                true,
            );
        }
        (choices(roller, &|after| PIPPLES_PER_ROLL * f64::from(self.tables.guess(after))), false)
    }

    /// Whether the loser's first man off is near enough to the winner's last to need solving.
    fn is_close(&self, loser: &Position, winner: &Position, is_on_roll: bool) -> bool {
        if loser.men() < MEN || winner.is_off() {
            return false;
        }
        let rolls = self.tables.guess_first_off(loser) - self.tables.guess(winner);
        let behind = f64::from(rolls) + if is_on_roll { -0.5 } else { 0.5 };
        let to_go = |(point, men): (usize, u8)| point.saturating_sub(HOME) as u32 * u32::from(men);
        let pips = winner.pips() + loser.stacks().map(to_go).sum::<u32>();
        // The spread is about the root of the pips over 6.7. The ends of doubt are two spreads out.
        behind.abs() < 0.5 + 2.1 * f64::from(pips).sqrt() / 6.7
    }

    fn rolls(&self, side: &Position) -> Vec<f64> {
        self.tables.rolls(&[*side]).swap_remove(0).distribution
    }

    /// The gammon that the roller may lose.
    pub(crate) fn gammon(&self, Turn { roller, opponent, .. }: &Turn) -> Gammon {
        if !self.is_close(roller, opponent, true) {
            return Gammon::Settled;
        }
        let Some(saving) = Saving::solve(roller) else { return Gammon::TooFar };
        let (escapes, winner) = (saving.escapes(roller), self.rolls(opponent));
        self.solved.write().expect("no thread panics").insert(*roller, escapes);
        let chance = escapes.gammon(true, &winner);
        match IN_DOUBT.contains(&chance) {
            true => Gammon::InDoubt(Box::new(Risk { saving, winner, chance })),
            false => Gammon::Settled,
        }
    }

    /// The chance that the roller wins a gammon, if that is in doubt. It is quickest once every
    /// turn has had [`Self::gammon`].
    pub(crate) fn opponents_gammon(&self, Turn { roller, opponent, .. }: &Turn) -> Option<f64> {
        if !self.is_close(opponent, roller, false) {
            return None;
        }
        let known = self.solved.read().expect("no thread panics").get(opponent).copied();
        let escapes = known.or_else(|| Some(Saving::solve(opponent)?.escapes(opponent)))?;
        Some(escapes.gammon(false, &self.rolls(roller))).filter(|it| IN_DOUBT.contains(it))
    }
}
