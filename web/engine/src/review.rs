//! What the Review page shows.

use pipple_advice::review::{GradedDocument, Review, ReviewSummary};
use pipple_engine::board::Setup;
use pipple_engine::error::Result;
use pipple_formats::matches::Matches;
use pipple_page::Batch;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::Draft;
use crate::moves::Move;

#[derive(Serialize, TS)]
pub struct Findings {
    #[serde(flatten)]
    summary: ReviewSummary,
    everyone: Vec<String>,
    /// The names that these findings are narrowed to.
    chosen: Vec<String>,
    mistakes: Vec<Mistake>,
    csv: String,
}

#[derive(Serialize, TS)]
struct Mistake {
    #[serde(flatten)]
    decision: GradedDocument,
    draft: Draft,
    /// The play that was made.
    play: Option<Move>,
}

/// Refuses a file that has no game to review, with the reason.
pub fn check(alone: Matches) -> Result<()> {
    Review::start(alone, None).map(drop)
}

/// What `pipple review` finds, with its mistakes in full and the other decisions only as CSV.
pub fn findings(whole: &Review, mut chosen: Vec<String>) -> Result<Findings> {
    let everyone: Vec<String> = whole.players().into_iter().map(|player| player.name).collect();
    chosen.retain(|name| everyone.contains(name));
    let review = whole.clone().only(&chosen.iter().map(String::as_str).collect::<Vec<_>>())?;
    let summary = ReviewSummary::new(&review);
    let mistake = |place: usize| {
        let decision = GradedDocument::new(&review, place);
        let setup: Setup = decision.xgid.parse()?;
        Ok(Mistake { draft: setup.into(), play: Move::named(&setup, &decision.made), decision })
    };
    let mistakes = review.mistakes().into_iter().map(mistake).collect::<Result<_>>()?;
    Ok(Findings { summary, mistakes, csv: review.csv()?, everyone, chosen })
}
