//! What the Review page shows.

use indexmap::IndexMap;
use pipple_advice::review::Review;
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_formats::matches::Matches;
use pipple_page::{Answer, Batch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::moves::Move;

#[derive(Serialize, TS)]
pub struct Findings {
    #[serde(flatten)]
    summary: Summary,
    everyone: Vec<String>,
    /// The names that these findings are narrowed to.
    chosen: Vec<String>,
    mistakes: Vec<Mistake>,
    csv: String,
}

#[derive(Deserialize, Serialize, TS)]
struct Summary {
    players: IndexMap<String, PlayerTotals>,
    /// The words for each category.
    kinds: IndexMap<String, String>,
    themes: Vec<Theme>,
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
    /// In thousandths of a point for each decision that counts.
    error_rate: Option<f64>,
    error_rate_interval: Option<[f64; 2]>,
    by_kind: IndexMap<String, Totals>,
}

#[derive(Deserialize, Serialize, TS)]
struct Theme {
    title: String,
    mistakes: u32,
    loss: f64,
    rule: String,
    sentence: String,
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
    /// The play that was made.
    play: Option<Move>,
}

#[derive(Deserialize, Serialize, TS)]
struct Graded {
    file: String,
    game: u32,
    r#move: u32,
    player: String,
    kind: String,
    made: String,
    category: String,
    loss: f64,
    xgid: String,
    situation: String,
    sentence: String,
    equities: Option<String>,
    why: Option<String>,
    xg_sentence: Option<String>,
    rules: Vec<Advice>,
}

#[derive(Deserialize, Serialize, TS)]
struct Advice {
    name: String,
    says: String,
}

/// Refuses a file that has no game to review, with the reason.
pub fn check(alone: Matches) -> Result<()> {
    let review = Review::start(alone, None)?;
    let reason = review.matches.left_out().next().filter(|_| review.games() == 0);
    reason.map_or(Ok(()), |reason| Err(Error::Invalid(reason)))
}

/// What `pipple review` finds, with its mistakes in full and the other decisions only as CSV.
pub fn findings(whole: &Review, mut chosen: Vec<String>) -> Result<Findings> {
    let everyone: Vec<String> = whole.players().into_iter().map(|player| player.name).collect();
    chosen.retain(|name| everyone.contains(name));
    let review = whole.clone().only(&chosen.iter().map(String::as_str).collect::<Vec<_>>())?;
    let found = review.json();
    let mistake = |index: usize| {
        let decision = Graded::deserialize(&found["decisions"][index]).map_err(Error::internal)?;
        let setup: Setup = decision.xgid.parse()?;
        Ok(Mistake { draft: setup.into(), play: Move::named(&setup, &decision.made), decision })
    };
    Ok(Findings {
        summary: Summary::deserialize(&found).map_err(Error::internal)?,
        mistakes: review.mistakes().into_iter().map(mistake).collect::<Result<_>>()?,
        csv: review.csv()?,
        everyone,
        chosen,
    })
}
