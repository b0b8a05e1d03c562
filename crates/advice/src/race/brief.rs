//! Only what grading a turn needs, which an estimate finds in a fraction of the whole answer's time.

use itertools::Itertools;
use pipple_engine::board::{Play, Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::solve::quick::Tables;

use super::figures::{Figures, Wanted};
use super::solver::plays_of;
use super::{Decision, Evaluation, Method, Solver};

/// A turn to be graded.
pub(crate) struct Asked {
    pub setup: Setup,
    pub wanted: Wanted,
    /// False only if he did not double, and a glance will do where that or his play was clearly right.
    pub needs_care: bool,
    /// What the play that was made left.
    pub after: Option<Position>,
}

/// The cube decision and the plays' values, as an [`Evaluation`](super::Evaluation) has them. They may
/// be rougher where what was done is clearly right.
pub(crate) struct Brief {
    /// It may be missing unless it was asked for.
    pub decision: Option<Decision>,
    /// Each play with its normalised equity.
    pub plays: Vec<(Play, f64)>,
    /// The roller's best chance of winning, with the dice if they are rolled. It may be missing unless
    /// everything was wanted.
    pub win: Option<f64>,
    /// Whether the roller is likelier to be gammoned than to win.
    pub fears_gammon: bool,
    pub method: Method,
    /// How far a play's equity may be off. The decision has its own.
    pub margin: f64,
}

impl Brief {
    /// The play that was made and the best one, with how far the first falls short.
    pub(crate) fn judge(&self, made: impl Fn(&Play) -> bool) -> Option<([&Play; 2], f64)> {
        let made = self.plays.iter().find(|(play, _)| made(play))?;
        let same = self.method.same_equity();
        let plays = self.plays.iter().sorted_by_key(|(play, _)| play.after().men());
        let best = plays.fold(made, |best, p| if p.1 >= best.1 + same { p } else { best });
        Some(([&made.0, &best.0], best.1 - made.1))
    }
}

impl Solver {
    /// Whole answers, with no progress of their own.
    pub(crate) fn evaluate_quietly(&self, setups: &[Setup]) -> Result<Vec<Evaluation>> {
        self.answer(setups, self.precision(), &self.job().silent())
    }

    /// Answers races with two sides.
    pub(crate) fn briefs(&self, asked: &[Asked]) -> Result<Vec<Brief>> {
        let plays = asked.iter().map(|asked| plays_of(&asked.setup)).collect_vec();
        let question = |(asked, plays): (&Asked, &Vec<Play>)| {
            self.question(&asked.setup, plays, asked.wanted).transpose()
        };
        let questions: Vec<_> = asked.iter().zip(&plays).filter_map(question).try_collect()?;
        let brief = |(found, plays): (Figures, Vec<Play>)| Brief {
            decision: found.decision,
            plays: plays.into_iter().zip(found.afters.iter().map(|after| after.value)).collect(),
            win: found.afters.iter().filter_map(|after| after.win).reduce(f64::max).or(found.win),
            fears_gammon: found.chances.is_some_and(|it| it.lose_gammon() > it.win()),
            method: found.method,
            margin: found.margin,
        };
        let estimate = |index: usize, tables: &Tables| match asked[index].needs_care {
            true => questions[index].estimate(tables),
            false => questions[index].estimate_turn(tables, asked[index].after),
        };
        let found =
            self.figures_by(&questions, self.precision(), &self.job().silent(), &estimate)?;
        Ok(found.into_iter().zip_eq(plays).map(brief).collect())
    }
}
