//! Whether an answer in a drill is right, what a wrong one costs, and how to work it out.

use pipple_advice::count::{CountOptions, count};
use pipple_advice::{Evaluation, Side, Solver};
use pipple_engine::board::{Setup, typical_board};
use pipple_engine::error::{Result, invalid};
use pipple_formulas::features::{Unit, rivals, seret};
use pipple_formulas::working_table::worked_table;
use pipple_page::{Answer, Page};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::position::{self, Analysis};
use crate::sections::{Section, sections};

const PIPS_PER_ROLL: f64 = 49.0 / 6.0;
const OPENING_PIPS: u32 = 167;
/// An effective pip count this close is right, and so is a gammon's percentage.
const NEAR_PIPS: f64 = 1.0;
const NEAR_PERCENT: f64 = 10.0;
/// Whoever works a count as it is taught is right too, within this share of those to round by.
const ROUNDING: f64 = 0.3;

#[derive(Deserialize, TS)]
#[serde(tag = "drill", rename_all = "lowercase")]
pub enum Guess {
    Lead { value: f64 },
    Epc { value: f64 },
    Gammon { value: f64 },
    Cube { doubles: bool, takes: bool },
    Play { play: String },
}

#[derive(Serialize, TS)]
pub struct Grade {
    is_right: bool,
    /// Set to a count's answer if the guess is right only because it is that.
    by_count: Option<f64>,
    /// Where the answer is a number.
    error: Option<f64>,
    /// Winning chances for a count, and equity for a cube or a play.
    cost: f64,
    answer: Analysis,
    working: Vec<Section>,
}

/// The winning chance that some pips are worth when both players have this side's men: the
/// roller's chance of winning by no more than that many rolls, with part of a roll counted in part.
fn worth(side: &Side, pips: f64) -> f64 {
    let (chances, rolls) = (&side.distribution, pips.abs() / PIPS_PER_ROLL);
    let wins_by = |margin: usize| -> f64 {
        chances.iter().zip(&chances[margin..]).map(|(mine, his)| mine * his).sum()
    };
    (0..chances.len()).map(|margin| (rolls - margin as f64).clamp(0.0, 1.0) * wins_by(margin)).sum()
}

/// Seret's formula and ours, each only if it is meant for this side, worked to effective pips. It
/// gives their answers too.
fn effective_pips(side: &Side) -> (Page, Vec<f64>) {
    let (mut page, mut answers, men) = (Page::default(), Vec::new(), &side.position);
    let ours = rivals().iter().find(|rival| rival.command.is_some() && rival.covers(men));
    for rival in ours.into_iter().chain(seret().covers(men).then(seret)) {
        let total = rival.formula.value(men);
        let pips = rival.unit.to(Unit::Pips, total);
        let conversion = match rival.unit {
            Unit::Pips => String::new(),
            _ => format!(
                "{total:.0} pipples. A roll is 100 pipples or 8⅙ pips, so {:.2} rolls are ",
                total / 100.0
            ),
        };
        page.heading(format!("The formula: {}", rival.title))
            .table(worked_table("", &rival.formula, rival.unit, men))
            .text(format!(
                "That makes {conversion}{pips:.1} effective pips, against the true {:.1}.",
                side.epc()
            ));
        answers.push(pips);
    }
    (page, answers)
}

impl Grade {
    /// Accepts a `guess` that misses the truth only because one of the `counts` does.
    fn or_by_count(self, guess: f64, counts: impl IntoIterator<Item = f64>, near: f64) -> Self {
        let is_guess = |count: &f64| !self.is_right && (guess - count).abs() <= ROUNDING * near;
        let by_count = counts.into_iter().find(is_guess);
        Self { is_right: self.is_right || by_count.is_some(), by_count, ..self }
    }
}

/// The `judge` finds the right answer, and the quick `solver` what needs no such care.
pub fn grade(solver: &Solver, judge: &Solver, setup: &Setup, guess: Guess) -> Result<Grade> {
    let unfit = || invalid!("this position does not fit the drill");
    let graded = |race: &Evaluation, is_right, error, cost, working: Page| {
        Ok(Grade {
            is_right,
            by_count: None,
            error,
            cost,
            answer: position::race(race),
            working: sections(&working),
        })
    };
    match guess {
        Guess::Lead { value } => {
            let error = value - f64::from(count(setup, &CountOptions::default())?.lead());
            let length = typical_board(setup.roller().pips().min(OPENING_PIPS))?;
            Ok(Grade {
                is_right: error == 0.0,
                by_count: None,
                error: Some(error),
                cost: worth(&solver.sides(&[length])?[0], error),
                answer: position::counted(setup, None)?,
                working: Vec::new(),
            })
        }
        Guess::Epc { value } => {
            let race = judge.evaluate(setup)?;
            let (side, error) = (&race.roller, value - race.roller.epc());
            let (working, counts) = effective_pips(side);
            graded(&race, error.abs() <= NEAR_PIPS, Some(error), worth(side, error), working)
                .map(|grade| grade.or_by_count(value, counts, NEAR_PIPS))
        }
        Guess::Gammon { value } => {
            let race = solver.evaluate(setup)?;
            let chances = race.chances.ok_or_else(unfit)?;
            let error = value - 100.0 * chances.gammon().max(chances.lose_gammon());
            let count = race.gammon_count().map(|working| 100.0 * working.chance);
            graded(&race, error.abs() <= NEAR_PERCENT, Some(error), 0.0, Page::default())
                .map(|grade| grade.or_by_count(value, count, NEAR_PERCENT))
        }
        Guess::Cube { doubles, takes } => {
            let race = judge.evaluate(setup)?;
            let decision = race.decision.ok_or_else(unfit)?;
            let losses = [decision.double_loss(doubles), decision.take_loss(takes)];
            let is_right = losses.iter().all(|&loss| loss <= race.margin());
            graded(&race, is_right, None, losses.iter().sum(), Page::default())
        }
        Guess::Play { play } => {
            let race = judge.evaluate(setup)?;
            let made = race.plays.iter().find(|found| found.play == play);
            let cost = made.and_then(|made| made.cost).ok_or_else(unfit)?;
            // A right play is explained against the runner-up.
            let why = race.why((cost > 0.0).then_some(&play))?;
            graded(
                &race,
                cost <= race.margin(),
                None,
                cost,
                why.map(|why| why.summary()).unwrap_or_default(),
            )
        }
    }
}
