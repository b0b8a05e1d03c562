//! The handbook's page on match play.

use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::text::fixed;
use pipple_formulas::rules::{FARTHEST, TABLE_CUBES};
use serde::Serialize;

use super::cube::case;
use crate::cube_league::{AcrossScores, RuleLeague, ScoreTable};

/// What Kleinman adds to the lead for being on roll, and takes from the two counts.
const ROLL: f64 = 4.0;

#[derive(Serialize)]
pub(super) struct ScorePage {
    tables: [ScoreTable; 3],
    farthest: u32,
    roll: f64,
    /// How far from even the chance may be before only half of the rest counts.
    knee: f64,
    /// Kleinman's number for each whole percent from 50, ten to a row.
    kleinman: Vec<(u32, Vec<String>)>,
    tried: Option<AcrossScores>,
}

pub(super) fn kleinman_number([roller, opponent]: [f64; 2]) -> f64 {
    (opponent - roller + ROLL).powi(2) / (roller + opponent - ROLL)
}

/// The number at which the rule gives a chance, found by halving the range of leads.
fn number_for(percent: u32) -> String {
    const PIPS: f64 = 100.0;
    let (mut low, mut high) = (PIPS - ROLL, 2.0 * PIPS);
    while high - low > 1e-6 {
        let middle = low.midpoint(high);
        let win = case("smooth").method.judge([PIPS, middle]).and_then(|verdict| verdict.win);
        let is_short = 100.0 * win.expect("it has a chance") < f64::from(percent);
        *(if is_short { &mut low } else { &mut high }) = middle;
    }
    let number = kleinman_number([PIPS, low]);
    fixed(number, if percent < 60 { 3 } else { 2 })
}

pub(super) fn page(league: &RuleLeague, context: &Context) -> Result<ScorePage> {
    let row = |tens: u32| (tens, (tens..tens + 10).map(number_for).collect());
    // The formula ends with that limit, and the 2 that halves.
    let numbers = case("other").method.chance.as_ref().expect("it has a chance").value.numbers();
    Ok(ScorePage {
        tables: TABLE_CUBES.map(|cube| ScoreTable::of(&league.score_table, cube)),
        farthest: FARTHEST,
        roll: ROLL,
        knee: numbers[numbers.len() - 2],
        kleinman: (50..100).step_by(10).map(row).collect(),
        tried: league.pocket_across_scores(context)?,
    })
}
