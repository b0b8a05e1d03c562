//! What the Review page shows.

use indexmap::IndexMap;
use pipple_advice::review::Review;
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_page::{Answer, Batch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;

#[derive(Serialize, TS)]
pub struct Findings {
    #[serde(flatten)]
    summary: Summary,
    mistakes: Vec<Mistake>,
    csv: String,
}

#[derive(Deserialize, Serialize, TS)]
struct Summary {
    players: IndexMap<String, PlayerTotals>,
    /// The words for each category.
    kinds: IndexMap<String, String>,
    scope: String,
    caution: Option<String>,
    left_out: Vec<Notice>,
    notes: Vec<Notice>,
}

#[derive(Deserialize, Serialize, TS)]
struct Totals {
    decisions: u32,
    errors: u32,
    loss: f64,
}

#[derive(Deserialize, Serialize, TS)]
struct PlayerTotals {
    #[serde(flatten)]
    all: Totals,
    by_kind: IndexMap<String, Totals>,
}

#[derive(Deserialize, Serialize, TS)]
struct Notice {
    text: String,
}

#[derive(Serialize, TS)]
struct Mistake {
    #[serde(flatten)]
    decision: Graded,
    draft: Draft,
}

#[derive(Deserialize, Serialize, TS)]
struct Graded {
    file: String,
    game: u32,
    r#move: u32,
    player: String,
    category: String,
    loss: f64,
    xgid: String,
    situation: String,
    sentence: String,
    equities: Option<String>,
    rules: Vec<Advice>,
}

#[derive(Deserialize, Serialize, TS)]
struct Advice {
    name: String,
    says: String,
}

/// What `pipple review` finds, with its mistakes in full and the other decisions only as CSV.
pub fn findings(review: &Review) -> Result<Findings> {
    let found = review.json();
    let mistake = |index: usize| {
        let decision = Graded::deserialize(&found["decisions"][index]).map_err(Error::internal)?;
        Ok(Mistake { draft: decision.xgid.parse::<Setup>()?.into(), decision })
    };
    Ok(Findings {
        summary: Summary::deserialize(&found).map_err(Error::internal)?,
        mistakes: review.mistakes().into_iter().map(mistake).collect::<Result<_>>()?,
        csv: review.csv()?,
    })
}
