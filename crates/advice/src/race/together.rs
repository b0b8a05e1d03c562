//! One race in many games at once. A game changes only the payoffs, so the games share the lists of
//! plays of an exact sweep, or the chains of an estimate.

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::Values;

use super::figures::{Figures, Plan, Question};
use super::solver::unless_cancelled;
use super::{Method, Solver};

/// A sweep solves this many games. More would share little more, and would not fit the caches.
const GAMES_A_SWEEP: usize = 8;
/// A game's cube has about three lanes, where a whole answer has eight.
const GAMES_AN_ANSWER: usize = 3;
/// An estimate's margin covers 95 in 100. Where the game asked alone is solved exactly, a user can
/// set the two side by side, so the margin is this many times as wide, which covers nearly all.
const WIDER: f64 = 3.0;

/// The exact figures of each game, or `None` for those that do not fit in memory.
fn exact(questions: &[&Question], context: &Context) -> Vec<Option<Figures>> {
    let sweep = |questions: &[&Question]| {
        let plans = questions.iter().map(|question| question.plan(false, false)).collect_vec();
        let sets = plans.iter().map(|plan| plan.0[0].clone()).collect_vec();
        let mut values: Option<Values> = questions[0].race.solve(&sets, context);
        let read = |(question, plan): (&&Question, Plan)| {
            let own = values.as_mut()?.take_first(plan.0[0].len());
            Some(question.read(&plan, own, Method::Exact))
        };
        questions.iter().zip(plans).map(read).collect_vec()
    };
    questions.chunks(GAMES_A_SWEEP).flat_map(sweep).collect()
}

impl Solver {
    /// The cube and the plays' values of questions that differ only in their game. If solving them
    /// all exactly would be slow, only the close cubes are solved, and the rest are estimated.
    pub(super) fn figures_together(
        &self,
        questions: &[Question],
        has_gammons: bool,
    ) -> Result<Vec<Figures>> {
        if let Some(certain) = questions.iter().map(Question::certain).collect() {
            return Ok(certain);
        }
        let (context, race) = (self.job(), &questions[0].race);
        let budget = self.precision().budget(&context);
        let answers = questions.len().div_ceil(GAMES_AN_ANSWER);
        let is_each_exact = self.is_solvable(race, self.precision());
        let mut solved = Vec::new();
        if self.precision().solves_races(race, answers as u64, &context) {
            solved = exact(&questions.iter().collect_vec(), &budget);
        }
        solved.resize_with(questions.len(), || None);

        let open = questions.iter().zip(&solved).filter(|(_, solved)| solved.is_none());
        let open = open.map(|(question, _)| question).collect_vec();
        let duels = open.first().map(|question| question.duels(self.tables(&context)));
        let mut estimates = self.estimates(&open, &context, |_, question| {
            let figures = question.estimate_by(duels.as_ref().expect("a question is open"));
            let margin = figures.margin * if is_each_exact { WIDER } else { 1.0 };
            figures.with_margin(margin)
        })?;
        let mut found =
            solved.into_iter().filter_map(|exact| exact.or_else(|| estimates.next())).collect_vec();

        let is_close = |figures: &Figures| {
            is_each_exact && figures.decision.is_some_and(|it| it.is_too_close(has_gammons))
        };
        let close = found.iter().positions(is_close).collect_vec();
        let again = exact(&close.iter().map(|&place| &questions[place]).collect_vec(), &budget);
        for (place, figures) in close.into_iter().zip(again) {
            figures.into_iter().for_each(|figures| found[place] = figures);
        }
        unless_cancelled(&context).map(|()| found)
    }
}
