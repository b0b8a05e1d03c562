//! The price of a gammon, for money or at any match score.

mod page;
mod plays;
mod prices;
mod situation;
mod stakes;
mod tables;
mod take;
mod zare;

pub use pipple_engine::game::{Chances, MatchTable};
pub use plays::{PlayChoice, plays};
pub use prices::{GammonPrices, Prices, price};
pub use situation::Situation;
pub(crate) use stakes::Stakes;
pub(crate) use tables::PriceGrid;
pub use tables::{PriceTables, tables};
pub use take::{TakeDecision, take, take_in_race};
