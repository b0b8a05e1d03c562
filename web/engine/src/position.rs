//! What the Position page shows.

use pipple_advice::count::{CountDocument, CountOptions, count};
use pipple_advice::{Evaluation, NextRoll, RaceDocument, Solver};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::Answer;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::GameDraft;
use crate::moves::Move;
use crate::sections::{Section, sections};

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Analysis {
    Race {
        id: String,
        race: Box<RaceDocument>,
        game: GameDraft,
        moves: Vec<Move>,
        sections: Vec<Section>,
    },
    Count {
        id: String,
        count: Box<CountDocument>,
    },
}

pub fn race(race: &Evaluation) -> Analysis {
    Analysis::Race {
        id: race.setup().xgid(),
        race: Box::new(RaceDocument::new(race)),
        game: GameDraft::of(&race.setup()),
        moves: race.plays.iter().map(|play| Move::from(&play.moves)).collect(),
        sections: sections(&race.details()),
    }
}

#[derive(Serialize, TS)]
pub struct Rolls {
    rolls: Vec<NextRoll>,
    sections: Vec<Section>,
}

pub fn rolls(solver: &Solver, setup: &Setup) -> Result<Rolls> {
    let found = solver.rolls(setup)?;
    Ok(Rolls { sections: sections(&found.summary()), rolls: found.rolls })
}

pub fn why(solver: &Solver, setup: &Setup, play: Option<&str>) -> Result<Vec<Section>> {
    Ok(solver.evaluate(setup)?.why(play)?.map_or(Vec::new(), |why| sections(&why.summary())))
}

pub fn counted(setup: &Setup) -> Result<Analysis> {
    let count = Box::new(CountDocument::new(&count(setup, &CountOptions::default())?));
    Ok(Analysis::Count { id: setup.xgid(), count })
}

/// A race's evaluation, or with contact its pip count.
pub fn answer(solver: &Solver, setup: &Setup) -> Result<Analysis> {
    match solver.evaluate(setup) {
        Err(Error::Contact) => counted(setup),
        evaluation => Ok(race(&evaluation?)),
    }
}
