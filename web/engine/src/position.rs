//! What the Position page shows.

use pipple_advice::count::{CountOptions, count};
use pipple_advice::{Evaluation, NextRoll, Solver};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::Answer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::GameDraft;
use crate::moves::Move;
use crate::sections::{Section, sections, shown};

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Analysis {
    Race { id: String, race: Box<Race>, game: GameDraft, moves: Vec<Move>, sections: Vec<Section> },
    Count { id: String, count: Count },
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
    totals: OwnTotal,
}

#[derive(Deserialize, Serialize, TS)]
struct OwnTotal {
    reference: f64,
    lines: Vec<String>,
    left: Vec<Stack>,
    cancelled: Vec<Stack>,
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
        game: GameDraft::of(&race.setup()),
        moves: race.plays.iter().map(|play| Move::from(&play.moves)).collect(),
        sections: sections(&race.details()),
    })
}

#[derive(Serialize, TS)]
pub struct Rolls {
    rolls: Vec<Roll>,
    sections: Vec<Section>,
}

#[derive(Serialize, TS)]
struct Roll {
    dice: String,
    weight: u32,
    play: String,
    value: Option<f64>,
    pipples: f64,
    losing_replies: Option<u32>,
}

pub fn rolls(solver: &Solver, setup: &Setup) -> Result<Rolls> {
    let found = solver.rolls(setup)?;
    let roll = |NextRoll { dice, weight, play, value, pipples, losing_replies, .. }| Roll {
        dice,
        weight,
        play,
        value,
        pipples,
        losing_replies,
    };
    Ok(Rolls {
        sections: sections(&found.summary()),
        rolls: found.rolls.into_iter().map(roll).collect(),
    })
}

pub fn why(solver: &Solver, setup: &Setup, play: Option<&str>) -> Result<Vec<Section>> {
    Ok(solver.evaluate(setup)?.why(play)?.map_or(Vec::new(), |why| sections(&why.summary())))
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
