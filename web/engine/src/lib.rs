//! pipple's library as the web page calls it: a request in JSON, and an answer in JSON.

mod abi;
mod draft;
mod drill;
mod gammons;
mod position;
mod review;
mod sections;

use pipple_advice::{Precision, Solver};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use draft::{Draft, GameDraft};

/// Far less than a phone allows a page. Quick answers do not depend on it.
const GIGABYTES: f64 = 0.4;
/// A drill's answer is exact if it fits in this much, which takes about a second at most.
const JUDGE_GIGABYTES: f64 = 0.1;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Read {
        text: String,
    },
    Position {
        draft: Draft,
    },
    Swap {
        draft: Draft,
    },
    Gammons {
        game: GameDraft,
        length: u32,
    },
    Deal {
        drill: drill::Kind,
        seed: u64,
        id: Option<String>,
    },
    Grade {
        id: String,
        guess: drill::Guess,
    },
    #[serde(untagged)]
    Review(review::Step),
}

struct Engine {
    solver: Solver,
    judge: Solver,
    reviewer: review::Reviewer,
}

impl Engine {
    fn new() -> Result<Self> {
        let context = Context::default().with_memory(GIGABYTES)?;
        let solver = Solver::new(&context).with_precision(Precision::Quick);
        let judge = Solver::new(&context.with_memory(JUDGE_GIGABYTES)?);
        Ok(Self { solver, judge, reviewer: review::Reviewer::default() })
    }

    fn answer(&mut self, request: Request, attachment: &[u8]) -> Result<Value> {
        match request {
            Request::Read { text } => Ok(json!(Draft::read(&text)?)),
            Request::Position { draft } => position::answer(&self.solver, &draft.setup()?),
            Request::Swap { draft } => Ok(json!(Draft::from(draft.setup()?.swapped()?))),
            Request::Gammons { game, length } => gammons::answer(&game, length),
            Request::Deal { drill, seed, id } => drill::deal(&self.solver, drill, seed, id),
            Request::Grade { id, guess } => {
                drill::grade(&self.solver, &self.judge, &id.parse()?, guess)
            }
            Request::Review(step) => self.reviewer.answer(step, attachment, &self.solver),
        }
    }
}
