//! What the Position page shows.

use pipple_advice::count::{CountDocument, CountOptions, count};
use pipple_advice::{Action, Evaluation, NextRoll, RaceDocument, Solver};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::Answer;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::{Draft, GameDraft};
use crate::moves::Move;
use crate::sections::{Section, keyed, sections};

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
        /// The rolls with which each side could hit, and all else that is known with contact.
        shots: Option<[u32; 2]>,
        game: GameDraft,
        sections: Vec<Section>,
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

/// Why a play is best, or without dice why the cube action is.
pub fn why(solver: &Solver, setup: &Setup, play: Option<&str>) -> Result<Vec<Section>> {
    let mut race = solver.evaluate(setup)?;
    if setup.dice().is_some() {
        return Ok(race.why(play)?.map_or(Vec::new(), |why| sections(&why.summary())));
    }
    race.cube_explanation = Some(solver.cube_why(&race)?);
    Ok(keyed(&race.details(), "why"))
}

#[derive(Serialize, TS)]
pub struct Scores {
    /// They have a table for the cube in the middle, and one for White's cube.
    sections: Vec<Section>,
    /// The cube action in each table, row by row.
    actions: [Vec<Action>; 2],
}

pub fn scores(solver: &Solver, setup: &Setup) -> Result<Scores> {
    const FARTHEST: u32 = 7;
    let mut race = solver.evaluate(setup)?;
    let grid = solver.scores(&race, FARTHEST.min(solver.table().length()))?;
    let actions = [false, true].map(|is_owned| {
        let cells =
            grid.cells.iter().filter(|it| it.away.is_some() && it.owner.is_some() == is_owned);
        cells.map(|cell| cell.decision.action).collect()
    });
    race.scores = Some(grid);
    Ok(Scores { sections: keyed(&race.details(), "scores"), actions })
}

/// The pip count, with the rest of an answer about contact if there is one.
pub fn counted(setup: &Setup, known: Option<&Evaluation>) -> Result<Analysis> {
    Ok(Analysis::Count {
        id: setup.xgid(),
        count: Box::new(CountDocument::new(&count(setup, &CountOptions::default())?)),
        shots: known.and_then(|known| Some(known.contact.as_ref()?.shots)),
        game: GameDraft::of(setup),
        sections: known.map(|known| sections(&known.details())).unwrap_or_default(),
    })
}

pub fn answer(solver: &Solver, setup: &Setup) -> Result<Analysis> {
    match solver.evaluate(setup) {
        Err(Error::Contact) => counted(setup, Some(&solver.evaluate_contact(setup)?)),
        evaluation => Ok(race(&evaluation?)),
    }
}

#[derive(Serialize, TS)]
pub struct Read {
    draft: Draft,
    /// Whether the text had a score of its own.
    has_game: bool,
    /// It comes along to save a second trip. There is none if the position has no answer as it stands.
    answer: Option<Analysis>,
}

/// A notation without a score leaves the `game` as it is.
pub fn read(solver: &Solver, text: &str, game: GameDraft) -> Result<Read> {
    let setup = Setup::from_words(&[text])?;
    let (mut draft, has_game) = (Draft::from(setup), setup.game().is_some());
    if !has_game {
        draft.game = game;
    }
    let answer = draft.setup(solver.table()).and_then(|setup| answer(solver, &setup)).ok();
    Ok(Read { draft, has_game, answer })
}
