//! What the Gammons page shows.

use pipple_advice::gammon::{self, Situation};
use pipple_engine::error::Result;
use pipple_page::Answer;
use serde_json::{Value, json};

use crate::draft::GameDraft;
use crate::sections::sections;

/// Both players' prices at one score, and the first player's at every score of a match.
pub fn answer(game: &GameDraft, length: u32) -> Result<Value> {
    let mut situation = Situation::default();
    situation.cube = Some(game.cube);
    let anywhere = situation.clone();
    (situation.away, situation.crawford) = (game.away()?, game.crawford()?);
    let (prices, tables) = (gammon::price(&situation)?, gammon::tables(&anywhere, Some(length))?);
    let cell = |away| {
        tables.get(game.cube, away).map(|prices| {
            json!({
                "price": prices.gammon,
                "live_price": prices.live_gammon,
                "take_point": prices.take_point,
                "live_take_point": prices.live_take_point,
            })
        })
    };
    let row = |mine| (1..=length).map(|his| cell([mine, his])).collect::<Vec<_>>();
    Ok(json!({
        "prices": prices.json(),
        "sections": sections(&prices.summary(), |_| true),
        "table": (1..=length).map(row).collect::<Vec<_>>(),
    }))
}
