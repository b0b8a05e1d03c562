//! The parts of a picture that are not charts.

use pipple_engine::board::Position;

use super::Colour;
use crate::diagram::Diagram;

/// A grid of values, shown by colour and, where they fit, as numbers.
pub struct HeatMap {
    pub x_label: String,
    pub y_label: String,
    pub columns: Vec<String>,
    /// From the top down.
    pub rows: Vec<String>,
    /// A column, a row and the value there.
    pub cells: Vec<((usize, usize), f64)>,
    /// A line of small print under each cell's value, if any, such as a count.
    pub notes: Vec<String>,
    /// What the colour shows, with its unit.
    pub meaning: String,
    /// The value that has no colour. Lower ones are blue and higher ones vermilion.
    pub centre: f64,
    pub decimals: usize,
}

/// A grid of coloured cells with a word in each.
pub struct Tiles {
    pub title: String,
    pub x_label: String,
    /// One or two words, which stand above the rows' labels.
    pub y_label: String,
    pub columns: Vec<String>,
    /// From the top down.
    pub rows: Vec<String>,
    /// A column, a row and the tile there.
    pub cells: Vec<((usize, usize), Tile)>,
}

pub struct Tile {
    pub colour: Colour,
    pub text: String,
    /// Small print under the text. It may be empty.
    pub note: String,
}

/// What each colour of some [`Tiles`] stands for.
pub struct Key {
    pub entries: Vec<(Colour, String)>,
}

/// A whole board with both sides' men.
pub struct Board {
    pub diagram: Diagram,
    /// A point of each side's own to shade.
    pub reference: Option<f64>,
}

impl Board {
    pub fn of(roller: Position, opponent: Option<Position>) -> Self {
        Self { diagram: Diagram::of(roller, opponent), reference: None }
    }
}

/// A small table to look things up in, by row and column.
#[derive(Clone)]
pub struct Grid {
    pub title: String,
    /// The first row and the first column hold the labels.
    pub rows: Vec<Vec<String>>,
}

/// One side's home board.
pub struct Stacks {
    pub position: Position,
    pub title: String,
    /// Short lines under the board.
    pub notes: Vec<String>,
    /// The corners of the hull whose area is S, as points and men, if it is shown.
    pub hull: Vec<(f64, f64)>,
    /// The men that the tallest point has room for, so that boards side by side share a scale.
    pub room: u8,
}

impl Stacks {
    pub fn new(position: Position, title: impl ToString) -> Self {
        let room = position.home().into_iter().fold(5, u8::max);
        Self { position, title: title.to_string(), notes: Vec::new(), hull: Vec::new(), room }
    }
}

#[derive(Clone, Copy)]
pub enum Emphasis {
    Heading,
    Bold,
    Plain,
}

/// Wrapped text, with numbers in columns to its right.
#[derive(Clone)]
pub struct Line {
    pub emphasis: Emphasis,
    pub text: String,
    pub numbers: Vec<String>,
}

/// Words in a picture, such as the steps on a formula card.
#[derive(Clone, Default)]
pub struct Notes {
    pub lines: Vec<Line>,
}

impl Notes {
    fn with(mut self, emphasis: Emphasis, text: impl ToString, numbers: Vec<String>) -> Self {
        self.lines.push(Line { emphasis, text: text.to_string(), numbers });
        self
    }

    pub fn heading(self, text: impl ToString) -> Self {
        self.with(Emphasis::Heading, text, Vec::new())
    }

    pub fn text(self, text: impl ToString) -> Self {
        self.row(text, [])
    }

    /// A row of a table.
    pub fn row(self, text: impl ToString, numbers: impl IntoIterator<Item = String>) -> Self {
        self.with(Emphasis::Plain, text, numbers.into_iter().collect())
    }

    /// A table's heading or total.
    pub fn bold_row(self, text: impl ToString, numbers: impl IntoIterator<Item = String>) -> Self {
        self.with(Emphasis::Bold, text, numbers.into_iter().collect())
    }
}
