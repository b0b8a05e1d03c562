//! The price of a gammon, for money or at any match score.
//!
//! ```
//! # mod pipple { pub use pipple_engine::error::Error; pub use pipple_advice::gammon; }
//! use pipple::gammon::{self, Situation};
//!
//! let mut situation = Situation::default();
//! assert_eq!(gammon::price(&situation)?.mine().gammon, 0.5);
//! (situation.away, situation.cube) = (Some([4, 2]), Some(2));
//! assert_eq!(gammon::price(&situation)?.mine().gammon, 1.0);
//! # Ok::<(), pipple::Error>(())
//! ```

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
