//! A page as text for a terminal.

use std::fmt;

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, LineStyle, TableStyle, Width,
};
use itertools::Itertools;
use textwrap::{Options, WordSplitter};

use super::{Block, Page, Table};

const WIDTH: usize = 80;

fn wrap(text: &str, first: &str, rest: &str) -> String {
    let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options.initial_indent(first).subsequent_indent(rest))
}

fn grid(table: &Table) -> String {
    const LONGEST_UNBROKEN: usize = 18;
    let mut grid = comfy_table::Table::new();
    grid.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')))
        .set_header(table.shown().map(|column| &column.heading))
        .add_rows(table.shown_rows());
    for (drawn, column) in grid.column_iter_mut().zip(table.shown()) {
        drawn.set_padding((if drawn.index == 0 { 0 } else { 2 }, 0));
        if !column.is_text() {
            drawn.set_cell_alignment(CellAlignment::Right);
        }
    }
    let unwrapped = grid.trim_fmt();
    if unwrapped.lines().all(|line| textwrap::core::display_width(line) <= WIDTH) {
        return unwrapped;
    }
    grid.set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    for (drawn, column) in grid.column_iter_mut().zip(table.shown()) {
        // Headings and long text may wrap. Numbers and positions may not.
        let cells = column.cells.iter().map(|cell| cell.for_people().chars().count());
        let words = column.heading.split(' ').map(|word| word.chars().count());
        let least = cells.chain(words).max().unwrap_or(0).min(LONGEST_UNBROKEN) as u16;
        drawn.set_constraint(ColumnConstraint::LowerBoundary(Width::Fixed(
            least + drawn.padding_width(),
        )));
    }
    grid.trim_fmt()
}

fn underlined(text: &str, line: &str) -> String {
    format!("{}\n{}", wrap(text, "", ""), line.repeat(text.chars().count().min(WIDTH)))
}

/// A terminal cannot show a figure.
fn shown(block: &Block) -> Option<String> {
    Some(match block {
        Block::Heading(text, _) => underlined(text, "-"),
        Block::Text(text) => wrap(text, "", ""),
        Block::List(items) => items.iter().map(|item| wrap(item, "- ", "  ")).join("\n"),
        Block::Links(links) => {
            links.iter().map(|(to, words)| wrap(&format!("{to}: {words}"), "- ", "  ")).join("\n")
        }
        Block::Code(text) => text.clone(),
        Block::Formula(text) => wrap(text, "  ", "    "),
        Block::Table(table) if table.caption.is_empty() => grid(table),
        Block::Table(table) => format!("{}\n{}", wrap(&table.caption, "", ""), grid(table)),
        Block::Figure { .. } => return None,
    })
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = (!self.title.is_empty()).then(|| underlined(&self.title, "="));
        f.write_str(&title.into_iter().chain(self.blocks.iter().filter_map(shown)).join("\n\n"))
    }
}
