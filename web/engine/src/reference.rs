//! What the Tables page shows.

use pipple_advice::{Solver, tables};
use pipple_engine::error::Result;
use pipple_engine::game::Game;
use pipple_page::{Batch, Page, Report};
use serde::Serialize;
use ts_rs::TS;

use crate::sections::{Section, illustrated};

#[derive(Serialize, TS)]
pub struct Reference {
    title: String,
    /// The score and the cube, for the names of its files.
    game: String,
    sections: Vec<Section>,
    csv: String,
}

/// The turning points for these pip counts, or without any the table of rolls.
pub fn answer(solver: &Solver, game: Game, pips: Option<[u32; 2]>) -> Result<Reference> {
    let of = |page: Page, csv: String| {
        Ok(Reference {
            title: page.title().into(),
            game: game.to_string(),
            sections: illustrated(&page, |name| ["rolls", "leads"].contains(&name))?,
            csv,
        })
    };
    match pips {
        Some([from, to]) => {
            tables::takes(solver, game, from..=to).and_then(|it| of(it.report(), it.csv()?))
        }
        None => tables::rolls(solver, game).and_then(|it| of(it.report(), it.csv()?)),
    }
}
