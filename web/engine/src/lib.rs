//! pipple's library as the web page calls it: a request in JSON, and a reply in JSON.

#[expect(unsafe_code, reason = "the page finds these functions by their unmangled names")]
mod abi;
mod draft;
mod drill;
mod gammons;
mod position;
mod review;
mod sections;
#[cfg(test)]
mod types;

use std::fs;
use std::mem::take;

use pipple_advice::review::Review;
use pipple_advice::{Precision, Solver};
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_formats::matches::Matches;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use draft::{Draft, GameDraft};

/// Far less than a phone allows a page. Quick answers do not depend on it.
const GIGABYTES: f64 = 0.4;
/// A drill's answer is exact if it fits in this much, which takes about a second at most.
const JUDGE_GIGABYTES: f64 = 0.1;

#[derive(Deserialize, TS)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Read { text: String },
    Position { draft: Draft },
    Swap { draft: Draft },
    Gammons { game: GameDraft, length: u32 },
    Deal { drill: drill::Drill, seed: u32, id: Option<String> },
    Grade { id: String, guess: drill::Guess },
    // A review goes a game at a time, so that the page can show its progress and stop it.
    Clear,
    Add { name: String },
    Start,
    Advance,
    Finish,
}

/// The answer to the request of the same name.
#[derive(Serialize, TS)]
#[serde(tag = "ask", content = "answer", rename_all = "lowercase")]
enum Reply {
    Read(Draft),
    Position(position::Analysis),
    Swap(Draft),
    Gammons(gammons::Gammons),
    Deal(drill::Problem),
    Grade(drill::Grade),
    Clear(()),
    Add(()),
    Start(()),
    Advance { done: usize, all: usize },
    Finish(review::Findings),
    Error(String),
}

impl Reply {
    fn send(&self) {
        println!("{}", serde_json::to_string(self).expect("every key is text"));
    }
}

struct Engine {
    solver: Solver,
    judge: Solver,
    matches: Matches,
    review: Option<Review>,
}

impl Engine {
    fn new() -> Result<Self> {
        let context = Context::default().with_memory(GIGABYTES)?;
        let solver = Solver::new(&context).with_precision(Precision::Quick);
        let judge = Solver::new(&context.with_memory(JUDGE_GIGABYTES)?);
        Ok(Self { solver, judge, matches: Matches::default(), review: None })
    }

    fn answer(&mut self, request: Request) -> Result<Reply> {
        let Self { solver, judge, matches, review } = self;
        let lost = || Error::Invalid("the review was lost; choose the files again".into());
        Ok(match request {
            Request::Read { text } => Reply::Read(Draft::read(&text)?),
            Request::Position { draft } => {
                Reply::Position(position::answer(solver, &draft.setup()?)?)
            }
            Request::Swap { draft } => Reply::Swap(draft.setup()?.swapped()?.into()),
            Request::Gammons { game, length } => Reply::Gammons(gammons::answer(&game, length)?),
            Request::Deal { drill, seed, id } => Reply::Deal(drill::deal(solver, drill, seed, id)?),
            Request::Grade { id, guess } => {
                Reply::Grade(drill::grade(solver, judge, &id.parse()?, guess)?)
            }
            Request::Clear => Reply::Clear(*matches = Matches::default()),
            Request::Add { name } => {
                Reply::Add(matches.add(&name, &fs::read(&name).map_err(Error::internal)?))
            }
            Request::Start => Reply::Start(*review = Some(Review::start(take(matches), None)?)),
            Request::Advance => {
                let review = review.as_mut().ok_or_else(lost)?;
                review.advance(solver)?;
                Reply::Advance { done: review.games_done(), all: review.games() }
            }
            Request::Finish => Reply::Finish(review::findings(&review.take().ok_or_else(lost)?)?),
        })
    }
}
