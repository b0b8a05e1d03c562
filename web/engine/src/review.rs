//! A review of match files, a game at a time so that the page can show progress and stop.

use std::mem::take;

use pipple_advice::Solver;
use pipple_advice::review::Review;
use pipple_engine::board::Setup;
use pipple_engine::error::{Error, Result};
use pipple_formats::matches::Matches;
use pipple_page::{Answer, Batch};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::Draft;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Step {
    /// Adds the attached file to those of the next review.
    Add { name: String },
    /// Begins a review of the files added.
    Start,
    /// Grades a game, and answers with the games done and the games in all.
    Advance,
    /// Ends the review, and answers with what has been graded.
    Finish,
    /// Forgets the files added.
    Clear,
}

#[derive(Default)]
pub struct Reviewer {
    matches: Matches,
    review: Option<Review>,
}

/// The JSON of `pipple review`, with its mistakes in full and the other decisions only as CSV.
fn findings(review: &Review) -> Result<Value> {
    let mut found = review.json();
    let mut decisions = found["decisions"].take();
    for place in found["mistakes"].as_array_mut().into_iter().flatten() {
        *place = decisions[place.as_u64().unwrap_or_default() as usize].take();
        let setup: Setup = place["xgid"].as_str().unwrap_or_default().parse()?;
        place["draft"] = json!(Draft::from(setup));
    }
    found["csv"] = review.csv()?.into();
    Ok(found)
}

impl Reviewer {
    pub fn answer(&mut self, step: Step, file: &[u8], solver: &Solver) -> Result<Value> {
        let not_started = || Error::Invalid("the review was lost; choose the files again".into());
        match step {
            Step::Add { name } => self.matches.add(&name, file),
            Step::Clear => *self = Self::default(),
            Step::Start => self.review = Some(Review::start(take(&mut self.matches), None)?),
            Step::Advance => {
                let review = self.review.as_mut().ok_or_else(not_started)?;
                review.advance(solver)?;
                return Ok(json!([review.games_done(), review.games()]));
            }
            Step::Finish => return findings(&self.review.take().ok_or_else(not_started)?),
        }
        Ok(Value::Null)
    }
}
