//! What the `gammon` commands say.

mod json;
mod plays;
mod price;
mod table;
mod take;
mod terms;

use std::collections::HashMap;

use itertools::Itertools;
use pipple_engine::text::percent;
use pipple_page::{Cell, Page, Table};

use crate::gammon::Stakes;

/// The situation in words, to follow a verb.
fn describe(stakes: &Stakes) -> String {
    match stakes.game.away() {
        Some(_) => format!("{stakes}, using {}.", stakes.table.name()),
        None => format!("{stakes}."),
    }
}

fn model(stakes: &Stakes) -> String {
    format!(
        "Live figures are approximate. They allow for later doubles, by a model with a {} \
         efficient cube.",
        percent(stakes.efficiency, 0)
    )
}

/// Adds a cell for each score, in as many tables as it takes to fit a terminal.
fn add_grid(page: &mut Page, caption: &str, length: u32, cells: &HashMap<[u32; 2], Cell>) {
    const WIDEST: usize = 11;
    for (index, columns) in (1..=length).collect_vec().chunks(WIDEST).enumerate() {
        let caption = if index == 0 { caption } else { "" };
        let table = Table::of("", caption, 1..=length).column("", "Away", |&mine| mine);
        page.table(columns.iter().fold(table, |table, &his| {
            table.column("", &his.to_string(), |&mine| cells.get(&[mine, his]).cloned())
        }));
    }
}
