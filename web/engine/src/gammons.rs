//! What the Gammons page shows.

use pipple_advice::gammon::{self, Situation};
use pipple_engine::error::Result;
use pipple_engine::game::{MatchTable, Player};
use pipple_page::Answer;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::GameDraft;
use crate::sections::{Section, sections, shown};

#[derive(Serialize, TS)]
pub struct Gammons {
    prices: BothPrices,
    sections: Vec<Section>,
    table: Vec<Vec<Option<Prices>>>,
}

#[derive(Deserialize, Serialize, TS)]
struct BothPrices {
    price: Option<f64>,
    take_point: Option<f64>,
    opponent_price: Option<f64>,
    opponent_take_point: Option<f64>,
}

#[derive(Serialize, TS)]
struct Prices {
    price: f64,
    live_price: f64,
    take_point: Option<f64>,
    live_take_point: Option<f64>,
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
        let prices = elsewhere.stakes(false).ok()?.prices(Player::Roller).ok()?;
        Some(Prices {
            price: prices.gammon,
            live_price: prices.live_gammon,
            take_point: prices.take_point,
            live_take_point: prices.live_take_point,
        })
    };
    let row = |mine| (1..=length).map(|his| cell([mine, his])).collect();
    Ok(Gammons {
        prices: shown(&prices)?,
        sections: sections(&prices.summary()),
        table: (1..=length).map(row).collect(),
    })
}
