//! The race handbook: the cube, the plays, the gammon and the reference tables, a page each.

mod cube;
mod gammon;
mod plays;
mod tables;

use std::path::PathBuf;

use pipple_advice::Solver;
use pipple_engine::board::Position;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::text::{capitalised, grouped};
use pipple_formats::Source;
use pipple_page::figure::{Board, Notes, Picture};
use pipple_page::{Answer, Page, Report, Value, documents, to_json};

use crate::cube_league::{RuleOptions, score_rules};
use crate::play_league::{PlayOptions, score_plays};

const TITLE: &str = "The race handbook";

/// One board with its working.
#[derive(Clone)]
struct Example {
    heading: String,
    /// Blue, who is on roll, and Red.
    sides: [Position; 2],
    working: Notes,
}

/// One page of the handbook.
#[derive(Clone, serde::Serialize)]
struct Leaf {
    name: &'static str,
    title: &'static str,
    /// The rule, as rows of panels.
    #[serde(skip)]
    rule: Vec<Vec<Part>>,
    #[serde(skip)]
    examples: Vec<Example>,
    exceptions: Vec<String>,
    how_good: String,
}

#[derive(Clone)]
enum Part {
    Notes(Notes),
    Grid(pipple_page::figure::Grid),
}

/// A side as `[8:1 6:4]`, home or not.
fn men(side: &Position) -> String {
    format!("[{}]", side.pairs())
}

/// Sentences under a heading, numbered.
fn numbered(heading: &str, sentences: impl IntoIterator<Item = String>) -> Notes {
    let lines = (1..).zip(sentences).map(|(number, sentence)| format!("{number}. {sentence}"));
    lines.fold(Notes::default().heading(heading), Notes::text)
}

impl Leaf {
    fn picture(self, number: usize, source: &str) -> Picture {
        let mut picture = Picture::sheet(format!("{TITLE}, {number}: {}", self.title));
        for row in self.rule {
            let panel = |part| match part {
                Part::Notes(notes) => pipple_page::figure::Panel::from(notes),
                Part::Grid(grid) => grid.into(),
            };
            picture = picture.with_grid(row.len(), row.into_iter().map(panel));
        }
        let board = |it: &Example| Board::of(it.sides[0], Some(it.sides[1]));
        let has_boards = self.exceptions.iter().any(|words| words.contains('['));
        let heading =
            if has_boards { "Exceptions, with each board as [point:men]" } else { "Exceptions" };
        let exceptions =
            self.exceptions.iter().fold(Notes::default().heading(heading), Notes::text);
        picture
            .with_grid(2, self.examples.iter().map(|it| Notes::default().heading(&it.heading)))
            .with_grid(2, self.examples.iter().map(board))
            .with_grid(2, self.examples.into_iter().map(|it| it.working))
            .with(exceptions.heading("How good it is").text(format!("{} {source}", self.how_good)))
    }
}

/// Four pages for the board. See [`handbook`].
pub struct Handbook {
    positions: Source,
    /// What the figures were measured on, in a sentence.
    measured: String,
    leaves: [Leaf; 4],
}

/// Puts our rules, worked boards and the reference tables on four pages, and measures each rule on
/// the races of `positions`.
///
/// # Errors
/// A list that cannot be read, or has no race of two sides.
pub fn handbook(positions: &Source, context: &Context) -> Result<Handbook> {
    let for_cube =
        RuleOptions { positions: Some(positions.clone()), races: true, ..Default::default() };
    let cubes = score_rules(&for_cube, context)?;
    let plays =
        score_plays(&PlayOptions { positions: positions.clone(), ..Default::default() }, context)?;
    let solver = Solver::new(&context.silent());
    let measured = match positions {
        Source::SelfPlay => "self-play, on most of which the rules were found".into(),
        _ => plays.tally.source.clone(),
    };
    Ok(Handbook {
        positions: positions.clone(),
        measured: format!("Measured on {} races from {measured}.", grouped(plays.tally.used)),
        leaves: [
            cube::leaf(&cubes)?,
            plays::leaf(&plays, &solver)?,
            gammon::leaf(&plays, &solver)?,
            tables::leaf(&cubes, &Solver::new(context))?,
        ],
    })
}

documents! {
    struct HandbookDocument(handbook: &Handbook) {
        pages: Vec<Leaf> = handbook.leaves.to_vec(),
    }
}

impl Answer for Handbook {
    fn json(&self) -> Value {
        to_json(HandbookDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::new(TITLE);
        let lines =
            self.leaves.iter().map(|it| format!("{}. {}", capitalised(it.title), it.how_good));
        page.list(lines).text(&self.measured);
        page
    }
}

impl Report for Handbook {
    fn report(&self) -> Page {
        let mut page = Page::new(TITLE);
        page.text("Rules for the board, once contact has ended. It prints on four pages.");
        for (number, leaf) in (1..).zip(self.leaves.clone()) {
            // The cube's sentence names its races, and the tables are not measured on any.
            let source = if matches!(leaf.name, "plays" | "gammon") { &*self.measured } else { "" };
            page.figure(leaf.name, capitalised(leaf.title), leaf.picture(number, source));
        }
        page
    }

    fn inputs(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.positions.path())
    }
}
