//! What the Position page shows.

use pipple_advice::count::{CountOptions, count};
use pipple_advice::{Evaluation, Solver};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::Answer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::{Men, men};
use crate::sections::{Section, sections, shown};

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Analysis {
    /// `afters` has White's men after each play.
    Race {
        id: String,
        race: Box<Race>,
        afters: Vec<Men>,
        sections: Vec<Section>,
    },
    Count {
        id: String,
        count: Count,
    },
}

#[derive(Deserialize, Serialize, TS)]
pub struct Race {
    verdict: String,
    roller: Side,
    opponent: Option<Side>,
    chances: Option<Chances>,
    decision: Option<Decision>,
    xgid: String,
    gnubg_id: String,
    dice: Option<String>,
    plays: Vec<Play>,
}

#[derive(Deserialize, Serialize, TS)]
struct Side {
    pips: u32,
    epc: f64,
    wastage: f64,
    distribution: Vec<f64>,
    exact: bool,
}

#[derive(Deserialize, Serialize, TS)]
struct Chances {
    win: f64,
    gammon: f64,
    backgammon: f64,
    lose_gammon: f64,
    lose_backgammon: f64,
}

#[derive(Deserialize, Serialize, TS)]
struct Decision {
    method: String,
    margin: f64,
}

#[derive(Deserialize, Serialize, TS)]
struct Play {
    play: String,
    pipples: f64,
    win: Option<f64>,
    value: Option<f64>,
    cost: Option<f64>,
    chances: Option<Chances>,
    steps: Vec<[u8; 2]>,
}

#[derive(Deserialize, Serialize, TS)]
pub struct Count {
    roller_pips: u32,
    opponent_pips: u32,
    lead: i32,
    reference: f64,
    advice: Option<String>,
    steps: Vec<CountStep>,
    sums: Vec<String>,
    conclusion: String,
}

#[derive(Deserialize, Serialize, TS)]
struct CountStep {
    title: String,
    sentence: String,
    remaining: String,
    taken: bool,
    changed: bool,
    #[serde(flatten)]
    left: Stacks,
    cancelled: Stacks,
}

#[derive(Deserialize, Serialize, TS)]
struct Stacks {
    roller: Vec<Stack>,
    opponent: Vec<Stack>,
}

#[derive(Deserialize, Serialize, TS)]
struct Stack {
    point: u8,
    men: u8,
}

pub fn race(race: &Evaluation) -> Result<Analysis> {
    Ok(Analysis::Race {
        id: race.setup().xgid(),
        race: shown(race)?,
        afters: race.plays.iter().map(|play| men(play.after.position)).collect(),
        sections: sections(&race.summary()),
    })
}

pub fn counted(setup: &Setup) -> Result<Analysis> {
    let count = shown(&count(setup, &CountOptions::default())?)?;
    Ok(Analysis::Count { id: setup.xgid(), count })
}

/// A race's evaluation, or with contact its pip count.
pub fn answer(solver: &Solver, setup: &Setup) -> Result<Analysis> {
    match solver.evaluate(setup) {
        Err(Error::Contact) => counted(setup),
        evaluation => race(&evaluation?),
    }
}
