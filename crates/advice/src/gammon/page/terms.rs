//! The names, figures and claims that the `gammon` commands show both as text and as JSON.

use pipple_page::claim::Claim;

use crate::gammon::Prices;
use crate::gammon::zare::zare;

pub(super) const NAMES: [&str; 2] = ["A", "B"];
pub(super) const WARNING: &str =
    "If you are too good to double, none of this applies, and you can usually risk more.";

pub(super) fn name(better: Option<usize>) -> Option<&'static str> {
    better.map(|play| NAMES[play])
}

pub(super) type Figure = (&'static str, &'static str, fn(&Prices) -> Option<f64>);

/// Each figure's key and words.
pub(super) const FIGURES: [Figure; 6] = [
    ("price", "Gammon price", |prices| Some(prices.gammon)),
    ("backgammon_price", "Backgammon price, beyond a gammon", |prices| Some(prices.backgammon)),
    ("take_point", "Take point, with a dead cube", |prices| prices.take_point),
    ("live_price", "Live gammon price (model)", |prices| Some(prices.live_gammon)),
    ("live_backgammon_price", "Live backgammon price (model)", |prices| {
        Some(prices.live_backgammon)
    }),
    ("live_take_point", "Take point, live cube (model)", |prices| prices.live_take_point),
];

/// The check of Zare's article, which goes with every table and depends on none.
pub(super) fn checked_claims() -> Vec<Claim> {
    zare().expect("the article's scores are within the table that it used")
}
