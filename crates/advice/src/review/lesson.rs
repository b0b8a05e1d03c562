//! What there is to learn from each mistake, and from all those of one theme.

use itertools::Itertools;
use pipple_engine::error::Result;
use pipple_engine::game::{Chances, Game};
use serde::Serialize;

use super::{Graded, Kind, Review, Theme, play_theme};
use crate::race::{Asked, Wanted};
use crate::{Action, Deciding, Decision, Evaluation, Solver};

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub theme: Theme,
    /// For a play, what `eval --why` says of it beside the best.
    pub why: Option<String>,
    /// The roller's, before his roll.
    pub chances: Option<Chances>,
}

/// The mistakes of one theme.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ThemeTotals {
    pub theme: Theme,
    pub mistakes: usize,
    pub loss: f64,
    pub title: &'static str,
    pub advice: &'static str,
    /// The handbook's rule, as it applies to the worst of them that it avoids.
    pub rule: String,
    /// The mistakes in place of which the rule does what is right, and their loss.
    pub avoided: usize,
    pub avoided_loss: f64,
    /// The same in words.
    pub sentence: String,
    /// The place of the worst among the decisions.
    pub worst: usize,
}

impl Graded {
    fn cube_theme(&self, cube: &Decision) -> Theme {
        match (&*self.made, &*self.best) {
            ("no-double", _) => Theme::LateDouble,
            ("double", _) if cube.action == Action::TooGood => Theme::TooGood,
            ("double", _) => Theme::EarlyDouble,
            ("pass", _) => Theme::WrongPass,
            (_, "pass") => Theme::WrongTake,
            _ => Theme::WrongBeaver,
        }
    }

    /// Whether the same action on the same cube would have been right for money.
    fn suits_money(&self, solver: &Solver) -> Result<bool> {
        let Some(game) = self.setup.game.filter(|game| game.away().is_some()) else {
            return Ok(false);
        };
        let money =
            self.setup.with_game(Game { cube: game.cube, owner: game.owner, ..Game::MONEY });
        let asked =
            Asked { setup: money, wanted: Wanted::CubeAndPlays, needs_care: true, after: None };
        let found = solver.briefs(&[asked])?.pop().and_then(|brief| brief.decision);
        Ok(found.is_some_and(|cube| match self.kind {
            Kind::Take => cube.take_loss(self.made != "pass") == 0.0,
            _ => cube.double_loss(self.made == "double") == 0.0,
        }))
    }

    /// `race` is the whole answer about the mistake's position.
    fn lesson_from(&self, race: &Evaluation, solver: &Solver) -> Result<Lesson> {
        let why = self.plays.as_ref().and_then(|plays| race.why_between(plays.each_ref()));
        let theme = match (&why, &self.cube) {
            (Some(why), _) => play_theme::of(&self.setup.roller(), why),
            (_, Some(_)) if self.suits_money(solver)? => Theme::ScoreMisjudged,
            (_, Some(cube)) => self.cube_theme(cube),
            _ => Theme::Resignation,
        };
        let why = why.filter(|why| why.deciding != Deciding::Nothing).map(|why| why.sentence);
        Ok(Lesson { theme, why, chances: race.chances })
    }
}

/// Gives each mistake its lesson.
pub(super) fn explain(decisions: &mut [Graded], solver: &Solver) -> Result<()> {
    let mistakes = decisions.iter_mut().filter(|decision| decision.is_mistake()).collect_vec();
    let races = solver.evaluate_quietly(&mistakes.iter().map(|it| it.setup).collect_vec())?;
    for (mistake, race) in mistakes.into_iter().zip(races) {
        mistake.lesson = Some(mistake.lesson_from(&race, solver)?);
    }
    Ok(())
}

/// How many of a theme's mistakes the handbook would have avoided.
fn avoided_words(avoided: usize, all: usize) -> String {
    match (avoided, all) {
        (0, 1) => "The handbook's rules do not cover this one.".into(),
        (0, _) => format!("The handbook's rules cover none of these {all}."),
        (1, 1) => "The handbook gets this one right.".into(),
        (2, 2) => "The handbook gets both of these right.".into(),
        _ if avoided == all => format!("The handbook gets all {all} of these right."),
        _ => format!("The handbook gets {avoided} of these {all} right."),
    }
}

impl Review {
    /// The themes of the mistakes, the costliest first.
    pub(crate) fn themes(&self) -> Vec<ThemeTotals> {
        let theme = |at: usize| Some((self.decisions[at].lesson.as_ref()?.theme, at));
        let groups = self.mistakes().into_iter().filter_map(theme).into_group_map();
        let totals = |(theme, places): (Theme, Vec<usize>)| {
            let all = places.iter().map(|&at| &self.decisions[at]).collect_vec();
            let avoided = all.iter().copied().filter(|mistake| mistake.is_avoided()).collect_vec();
            let loss = |mistakes: &[&Graded]| mistakes.iter().fold(0.0, |sum, it| sum + it.loss);
            let sentence = avoided_words(avoided.len(), all.len());
            ThemeTotals {
                theme,
                mistakes: all.len(),
                loss: loss(&all),
                title: theme.title(),
                advice: theme.advice(),
                rule: avoided.first().map_or_else(|| sentence.clone(), |mistake| mistake.rule()),
                avoided: avoided.len(),
                avoided_loss: loss(&avoided),
                sentence,
                worst: places[0],
            }
        };
        let themes = groups.into_iter().map(totals);
        themes.sorted_by(|a, b| b.loss.total_cmp(&a.loss).then(a.theme.cmp(&b.theme))).collect()
    }
}
