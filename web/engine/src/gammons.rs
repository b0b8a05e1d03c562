//! What the Gammons page shows.

use pipple_advice::gammon::{self, Prices, Situation};
use pipple_engine::error::Result;
use pipple_engine::game::MatchTable;
use pipple_page::Answer;
use serde::Serialize;
use ts_rs::TS;

use crate::draft::GameDraft;
use crate::sections::{Section, sections};

#[derive(Serialize, TS)]
pub struct Gammons {
    /// The first player's, then his opponent's.
    prices: [Prices; 2],
    sections: Vec<Section>,
    table: Vec<Vec<Option<Prices>>>,
}

/// Both players' prices at one score, and the first player's at every score of a match.
pub fn answer(game: &GameDraft, length: u32, table: &MatchTable) -> Result<Gammons> {
    let mut situation = Situation::default();
    (situation.cube, situation.table) = (Some(game.cube), table.clone());
    let mut elsewhere = situation.clone();
    (situation.away, situation.crawford) = (game.away()?, game.crawford()?);
    let prices = gammon::price(&situation)?;
    let mut cell = |away: [u32; 2]| {
        let is_past = game.post_crawford && away.contains(&1);
        (elsewhere.away, elsewhere.crawford) = (Some(away), is_past.then_some(false));
        Some(gammon::price(&elsewhere).ok()?.mine())
    };
    let row = |mine| (1..=length).map(|his| cell([mine, his])).collect();
    Ok(Gammons {
        prices: [prices.mine(), prices.opponent()],
        sections: sections(&prices.summary()),
        table: (1..=length).map(row).collect(),
    })
}
