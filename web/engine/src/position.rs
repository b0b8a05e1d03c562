//! What the Position page shows.

use pipple_advice::count::{CountOptions, count};
use pipple_advice::{Evaluation, Solver};
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::Answer;
use serde_json::{Value, json};

use crate::draft::men;
use crate::sections::{methods, sections};

pub fn race(race: &Evaluation) -> Value {
    let page = race.summary();
    json!({
        "kind": "race",
        "id": race.setup().xgid(),
        "race": race.json(),
        "afters": race.plays.iter().map(|play| men(play.after.position)).collect::<Vec<_>>(),
        "cube": sections(&page, |heading| heading.starts_with("The cube")),
        "methods": methods(&page),
        "rivals": sections(&page, |heading| heading.starts_with("The counting rules")),
    })
}

pub fn counted(setup: &Setup) -> Result<Value> {
    let count = count(setup, &CountOptions::default())?;
    Ok(json!({ "kind": "count", "id": setup.xgid(), "count": count.json() }))
}

/// A race's evaluation, or with contact its pip count.
pub fn answer(solver: &Solver, setup: &Setup) -> Result<Value> {
    match solver.evaluate(setup) {
        Err(Error::Contact) => counted(setup),
        evaluation => Ok(race(&evaluation?)),
    }
}
