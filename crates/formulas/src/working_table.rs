//! A formula worked on one board.

use pipple_engine::board::Position;
use pipple_page::{Cell, Table};

use crate::features::{Formula, Unit, wording};

/// The steps of a formula on one board, as a table.
pub fn worked_table(
    caption: impl ToString,
    formula: &Formula,
    unit: Unit,
    position: &Position,
) -> Table {
    let rounded = |value: f64| Cell::Short((value * 100.0).round() / 100.0);
    Table::of("card", caption, formula.steps())
        .column("step", "Count this", |term| wording(&term.feature))
        .csv_only("expression", |term| term.feature.expression.to_string())
        .column("coefficient", "Times", |term| Cell::Short(term.coefficient))
        .column("count", "Here", |term| rounded(term.count(position)))
        .column(&unit.to_string(), unit.heading(), |term| {
            rounded(term.coefficient * term.count(position))
        })
        .into()
}
