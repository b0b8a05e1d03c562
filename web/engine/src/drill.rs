//! The drills: which self-play positions to ask about, and what a wrong answer costs.

use pipple_advice::count::{CountOptions, count};
use pipple_advice::{Action, Evaluation, Side, Solver, typical_board};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::position::{self, Analysis};

const RACES: &str = pipple_data::SELF_PLAY;
const CONTACT: &str = pipple_data::SELF_PLAY_CONTACT;
const PIPS_PER_ROLL: f64 = 49.0 / 6.0;
const OPENING_PIPS: u32 = 167;
/// An effective pip count this close is right.
const NEAR_ENOUGH: f64 = 1.0;

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Drill {
    Lead,
    Epc,
    Cube,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(tag = "drill", rename_all = "lowercase")]
pub enum Guess {
    Lead { pips: i32 },
    Epc { pips: f64 },
    Cube { doubles: bool, takes: bool },
}

#[derive(Serialize, TS)]
pub struct Problem {
    id: String,
    draft: Draft,
}

#[derive(Serialize, TS)]
pub struct Grade {
    is_right: bool,
    /// In pips, where the answer is a count.
    error: Option<f64>,
    /// Winning chances for a count, and equity for the cube.
    cost: f64,
    answer: Analysis,
}

/// Whether a player would stop to think about the cube, with no gammons to think about too.
fn is_cube_problem(race: &Evaluation) -> bool {
    race.chances.zip(race.decision).is_some_and(|(chances, decision)| {
        (0.62..0.84).contains(&chances.win())
            && chances.gammon().max(chances.lose_gammon()) < 0.001
            && decision.action != Action::TooGood
    })
}

/// The problem that a position makes, if it makes one.
fn problem(solver: &Solver, drill: Drill, setup: Setup) -> Result<Option<Setup>> {
    let (roller, opponent) = (setup.roller(), setup.opponent().unwrap_or_default());
    Ok(match drill {
        Drill::Lead => Some(setup),
        Drill::Epc => (roller.is_home() && roller.men() >= 7).then(|| roller.into()),
        Drill::Cube => {
            // Solving only the races that may be close keeps the wait short.
            let may_be_close = opponent.pips().abs_diff(roller.pips()) <= 20;
            (may_be_close && is_cube_problem(&solver.evaluate(&setup)?)).then_some(setup)
        }
    })
}

/// A problem chosen by the seed, or the one with this ID again.
pub fn deal(solver: &Solver, drill: Drill, seed: u32, id: Option<String>) -> Result<Problem> {
    let games = if matches!(drill, Drill::Lead) { CONTACT } else { RACES };
    let ids: Vec<&str> = games.lines().skip(1).filter_map(|row| row.split(',').nth(1)).collect();
    let mut rng = fastrand::Rng::with_seed(seed.into());
    let mut chosen: Option<Setup> = id.map(|id| id.parse()).transpose()?;
    loop {
        match chosen {
            Some(setup) => return Ok(Problem { id: setup.xgid(), draft: setup.into() }),
            None => {
                chosen = problem(solver, drill, ids[rng.u32(..ids.len() as u32) as usize].parse()?)?
            }
        }
    }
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

/// The `judge` finds the right answer, and the quick `solver` what a miscounted lead is worth.
pub fn grade(solver: &Solver, judge: &Solver, setup: &Setup, guess: Guess) -> Result<Grade> {
    match guess {
        Guess::Lead { pips } => {
            let error = f64::from(pips) - f64::from(count(setup, &CountOptions::default())?.lead());
            let length = typical_board(setup.roller().pips().min(OPENING_PIPS))?;
            Ok(Grade {
                is_right: error == 0.0,
                error: Some(error),
                cost: worth(&solver.sides(&[length])?[0], error),
                answer: position::counted(setup)?,
            })
        }
        Guess::Epc { pips } => {
            let race = judge.evaluate(setup)?;
            let error = pips - race.roller.epc();
            Ok(Grade {
                is_right: error.abs() <= NEAR_ENOUGH,
                error: Some(error),
                cost: worth(&race.roller, error),
                answer: position::race(&race)?,
            })
        }
        Guess::Cube { doubles, takes } => {
            let race = judge.evaluate(setup)?;
            let alone = || Error::Invalid("a cube problem needs both sides".into());
            let decision = race.decision.ok_or_else(alone)?;
            let losses = [decision.double_loss(doubles), decision.take_loss(takes)];
            Ok(Grade {
                is_right: losses.iter().all(|&loss| loss <= race.margin()),
                error: None,
                cost: losses.iter().sum::<f64>(),
                answer: position::race(&race)?,
            })
        }
    }
}
