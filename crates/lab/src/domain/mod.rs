//! The positions that a fit or a score is about: their values, their filter and their weights.

mod chances;
mod equities;
mod evaluate;
mod folds;
pub mod frame;
mod judged;
mod measure;
mod noise;
mod rows;
mod sample;
mod store;
mod table;
mod values;

pub use equities::{exact_equities, money_equities};
pub(crate) use evaluate::check_no_target;
pub(crate) use folds::FOLDS;
pub use folds::{Split, games_and_folds, is_held_out};
pub use judged::judged_values;
pub use measure::Measure;
pub(crate) use noise::Noise;
pub use sample::Sample;
pub(crate) use sample::{FILTERED, Opponents, Sighting};
pub use store::Store;
pub use table::Domain;
pub use values::values;
