//! A picture of words, small tables and boards, as HTML text that prints on one page.

use html_escape::encode_double_quoted_attribute as escape;
use itertools::Itertools;
use pipple_engine::board::BAR;

use crate::diagram::Diagram;
use crate::figure::{Emphasis, Grid, Line, Notes, Panel, Picture};

/// A board's measures: the width of a point, that of a man, and the men that fit on a point.
const POINT: usize = 20;
const MAN: usize = 16;
const ROOM: usize = 5;
/// The height of a line of point numbers.
const NUMBERS: usize = 12;

fn notes(notes: &Notes) -> String {
    let line = |Line { emphasis, text, numbers }: &Line| {
        let tag = if matches!(emphasis, Emphasis::Heading) { "h3" } else { "p" };
        let bold = if matches!(emphasis, Emphasis::Bold) { "bold " } else { "" };
        let row = if numbers.is_empty() { "" } else { "row" };
        let numbers = numbers.iter().map(|number| format!("<span>{}</span>", escape(number)));
        format!("<{tag} class=\"{bold}{row}\">{}{}</{tag}>", escape(text), numbers.format(""))
    };
    notes.lines.iter().map(line).join("\n")
}

fn grid(grid: &Grid) -> String {
    let row = |(row, cells): (usize, &Vec<String>)| {
        let cell = |(column, text): (usize, &String)| {
            let tag = if row == 0 || column == 0 { "th" } else { "td" };
            format!("<{tag}>{}</{tag}>", escape(text))
        };
        format!("<tr>{}</tr>", cells.iter().enumerate().map(cell).join(""))
    };
    let rows = grid.rows.iter().enumerate().map(row).join("\n");
    format!("<h3>{}</h3><table>{rows}</table>", escape(&grid.title))
}

/// Each side's points have his own numbers, on the half where his home is.
fn board(diagram: &Diagram) -> String {
    let (wide, top, bottom) = (12 * POINT + POINT / 2, NUMBERS, NUMBERS + 2 * ROOM * MAN + 4);
    let mut parts = vec![format!(
        "<path class=\"point\" d=\"M{} {top}v{}h{}V{top}\"/>",
        6 * POINT + 2,
        bottom - top,
        POINT / 2 - 4
    )];
    for point in 1..BAR {
        let is_near = point <= 12;
        let column = if is_near { 12 - point } else { point - 13 };
        let x = column * POINT + if column > 5 { POINT } else { POINT / 2 };
        let y = |inwards: usize| if is_near { bottom - inwards } else { top + inwards };
        let (shade, half) = (["point", "dark"][point % 2], POINT * 2 / 5);
        let (edge, tip) = (y(0), y(ROOM * MAN - MAN / 2));
        parts.push(format!(
            "<path class=\"{shade}\" d=\"M{} {edge}L{x} {tip}L{} {edge}\"/>",
            x - half,
            x + half
        ));
        let label = if is_near { bottom + NUMBERS - 2 } else { top - 3 };
        let (side, own) = if is_near { (0, point) } else { (1, BAR - point) };
        parts.push(format!("<text class=\"side{side}\" x=\"{x}\" y=\"{label}\">{own}</text>"));
        let stack = diagram.stack(point);
        for (height, (side, _)) in stack.iter().enumerate() {
            let y = y(MAN / 2 + height * MAN * (ROOM - 1) / (stack.len() - 1).max(ROOM - 1));
            parts.push(format!(
                "<circle class=\"side{side}\" cx=\"{x}\" cy=\"{y}\" r=\"{}\"/>",
                MAN / 2
            ));
        }
    }
    let men = |side: usize| {
        let held = (1..=BAR).rev().filter(|&point| diagram.men[side][point] > 0);
        held.map(|point| format!("{} on {point}", diagram.men[side][point])).join(", ")
    };
    format!(
        "<svg viewBox=\"0 0 {wide} {}\" role=\"img\" aria-label=\"Blue: {}. Red: {}.\">{}\
         <rect y=\"{top}\" width=\"{wide}\" height=\"{}\"/></svg>",
        bottom + NUMBERS,
        men(0),
        men(1),
        parts.join(""),
        bottom - top
    )
}

pub(crate) fn render(name: &str, picture: &Picture) -> String {
    let panel = |panel: &Panel| match panel {
        Panel::Notes(words) => notes(words),
        Panel::Grid(table) => grid(table),
        Panel::Board(men) => board(&men.diagram),
        _ => unreachable!("a sheet has no chart"),
    };
    let row = |(columns, panels): &(usize, Vec<Panel>)| {
        let panels = panels.iter().map(|it| format!("<div>{}</div>", panel(it))).join("\n");
        format!("<div class=\"across\" style=\"--columns:{columns}\">{panels}</div>")
    };
    let (title, rows) = (escape(picture.title()), picture.rows.iter().map(row).join("\n"));
    format!("<section class=\"sheet\" id=\"{name}\"><h2>{title}</h2>\n{rows}</section>")
}
