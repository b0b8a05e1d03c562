//! What the `table` commands say.

mod rolls;
mod takes;

use pipple_page::Table;
use pipple_page::figure::Grid;

/// The end of a title: `for money`, or `at 3-away 5-away`.
fn for_game(game: &str) -> String {
    format!("{} {game}", if game.starts_with("money") { "for" } else { "at" })
}

fn source(met: Option<&String>) -> String {
    met.map_or(String::new(), |met| {
        format!(" The roller's score comes first, and the match equities are from {met}.")
    })
}

fn grid(table: &Table) -> Grid {
    let headings = table.shown().map(|column| column.heading.clone()).collect();
    Grid { title: String::new(), rows: [headings].into_iter().chain(table.shown_rows()).collect() }
}
