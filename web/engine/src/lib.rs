//! pipple's library as the web page calls it: a request in JSON, and a reply in JSON.

#[expect(unsafe_code, reason = "the page finds this function by its unmangled name")]
mod abi;
mod deal;
mod draft;
mod gammons;
mod grade;
mod lab;
mod moves;
mod position;
mod progress;
mod reference;
mod remedy;
mod review;
mod sections;
#[cfg(test)]
mod types;

use std::fs;
use std::hint::black_box;
use std::sync::Arc;

use pipple_advice::{Precision, Solver};
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::game::MatchTable;
use pipple_lab::fit::Study;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use draft::{Draft, GameDraft};
use lab::{Lab, StudyDraft};
use progress::{Reporter, Stage};
use sections::Section;

/// Far less than a phone allows a page. Quick answers do not depend on it.
const GIGABYTES: f64 = 0.4;
/// A drill's answer is exact if it fits in this much, which takes about a second at most.
const JUDGE_GIGABYTES: f64 = 0.1;

/// Enough for some hundreds of answers. What is never written takes no room on the device.
const FIRST_BYTES: usize = 96 << 20;

/// Any file that it names is in the current folder.
#[derive(Deserialize)]
struct Message {
    /// The match equity table, as `--met` takes it.
    met: String,
    /// Whether the page would show its progress.
    is_watched: bool,
    #[serde(flatten)]
    request: Request,
}

#[derive(Deserialize, TS)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Table,
    Read { text: String, game: GameDraft },
    Position { draft: Draft },
    Swap { draft: Draft },
    Gammons { game: GameDraft, length: u32 },
    Deal { drill: deal::Drill, seed: u32, id: Option<String>, made: Option<String> },
    Grade { id: String, guess: grade::Guess },
    Saved { name: String },
    Why { id: String, play: Option<String> },
    Rolls { id: String },
    Scores { id: String },
    Reference { game: GameDraft, pips: Option<[u32; 2]> },
    Language,
    Start { name: String },
    Usual { target: String },
    Open { name: String, judged: Vec<String>, loaded: Option<String> },
    Columns { name: String },
    Fit { study: StudyDraft, by: Vec<String> },
    Rows { study: StudyDraft },
    Suggest { study: StudyDraft },
    Discover { study: StudyDraft, options: lab::Searching },
    Order { order: String, phase: String, positions: String },
    // A review goes a game at a time, so that the page can show its progress and stop it.
    Add { name: String, kept: Option<String> },
    Advance { name: String },
    Findings { scope: review::Scope },
    Decisions { scope: review::Scope },
}

/// The answer to the request of the same name, or news of it.
#[derive(Serialize, TS)]
#[serde(tag = "ask", content = "answer", rename_all = "lowercase")]
enum Reply {
    Table(()),
    Read(position::Read),
    Position(position::Analysis),
    Swap(Draft),
    Gammons(gammons::Gammons),
    Deal(deal::Problem),
    Grade(grade::Grade),
    Saved(Draft),
    Why(Vec<Section>),
    Rolls(position::Rolls),
    Scores(position::Scores),
    Reference(reference::Reference),
    Language(lab::Language),
    Start(StudyDraft),
    Usual(StudyDraft),
    Open(StudyDraft),
    Columns(Vec<String>),
    Fit(lab::Fitting),
    Rows(String),
    Suggest(lab::Suggested),
    Discover(lab::Found),
    Order(Vec<Section>),
    Add(bool),
    Advance(Option<String>),
    Findings(review::Findings),
    Decisions(String),
    Progress(Stage),
    Error(String),
}

impl Reply {
    fn send(&self) {
        println!("{}", serde_json::to_string(self).expect("every key is text"));
    }
}

struct Engine {
    context: Context,
    reporter: Arc<Reporter>,
    solver: Solver,
    judge: Solver,
    lab: Lab,
    files: review::Files,
}

/// The quick solver, and the judge of the drills.
fn solvers(context: &Context, table: MatchTable) -> Result<(Solver, Solver)> {
    let quick = Solver::new(context).with_precision(Precision::Quick).with_table(table.clone());
    Ok((quick, Solver::new(&context.clone().with_memory(JUDGE_GIGABYTES)?).with_table(table)))
}

fn read(name: &str) -> Result<Vec<u8>> {
    fs::read(name).map_err(Error::internal)
}

impl Engine {
    fn new() -> Result<Self> {
        // A browser is slow to grow the memory, and the allocator would ask for a little at a time.
        drop(black_box(Vec::<u8>::with_capacity(FIRST_BYTES)));
        let context = Context::default().with_memory(GIGABYTES)?;
        let reporter = Arc::new(Reporter::default());
        let context = context.with_progress(reporter.clone());
        let (solver, judge) = solvers(&context, MatchTable::default())?;
        Ok(Self {
            lab: Lab::new(&context),
            context,
            reporter,
            solver,
            judge,
            files: Default::default(),
        })
    }

    fn answer(&mut self, Message { met, is_watched, request }: Message) -> Result<Reply> {
        let Self { context, reporter, solver, judge, lab, files } = self;
        reporter.watch(is_watched);
        let table = &MatchTable::open(met)?;
        if table != solver.table() {
            (*solver, *judge) = solvers(context, table.clone())?;
        }
        Ok(match request {
            Request::Table => Reply::Table(()),
            Request::Read { text, game } => Reply::Read(position::read(solver, &text, game)?),
            Request::Position { draft } => {
                Reply::Position(position::answer(solver, &draft.setup(table)?)?)
            }
            Request::Swap { draft } => Reply::Swap(draft.setup(table)?.swapped()?.into()),
            Request::Gammons { game, length } => {
                Reply::Gammons(gammons::answer(&game, length, table)?)
            }
            Request::Deal { drill, seed, id, made } => {
                Reply::Deal(deal::deal(solver, drill, seed, id, made)?)
            }
            Request::Grade { id, guess } => {
                Reply::Grade(grade::grade(solver, judge, &id.parse()?, guess)?)
            }
            Request::Saved { name } => Reply::Saved(Draft::saved(&read(&name)?)?),
            Request::Why { id, play } => {
                Reply::Why(position::why(solver, &id.parse()?, play.as_deref())?)
            }
            Request::Rolls { id } => Reply::Rolls(position::rolls(solver, &id.parse()?)?),
            Request::Scores { id } => Reply::Scores(position::scores(solver, &id.parse()?)?),
            Request::Reference { game, pips } => {
                Reply::Reference(reference::answer(solver, game.game(table)?, pips)?)
            }
            Request::Language => Reply::Language(lab::language()),
            Request::Start { name } => Reply::Start(StudyDraft::of(&lab::start(&name)?)?),
            Request::Usual { target } => Reply::Usual(StudyDraft::of(&Study::of(target.parse()?))?),
            Request::Open { name, judged, loaded } => {
                Reply::Open(StudyDraft::open(name.as_ref(), &judged, loaded)?)
            }
            Request::Columns { name } => Reply::Columns(lab.columns(&name)?),
            Request::Fit { study, by } => Reply::Fit(lab.fitting(&study, &by)?),
            Request::Rows { study } => Reply::Rows(lab.rows(&study)?),
            Request::Suggest { study } => Reply::Suggest(lab.suggest(&study)?),
            Request::Discover { study, options } => Reply::Discover(lab.discover(&study, options)?),
            Request::Order { order, phase, positions } => {
                Reply::Order(lab.order(&order, &phase, &positions)?)
            }
            Request::Add { name, kept } => {
                Reply::Add(files.add(name.clone(), &read(&name)?, kept.as_deref())?)
            }
            Request::Advance { name } => Reply::Advance(files.advance(&name, solver)?),
            Request::Findings { scope } => Reply::Findings(files.findings(&scope, table)?),
            Request::Decisions { scope } => Reply::Decisions(files.csv(&scope, table)?),
        })
    }
}
