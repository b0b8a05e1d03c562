//! The positions that a fit or a score is about: their values, their filter and their weights.

mod chances;
mod equities;
mod evaluate;
mod folds;
pub mod frame;
mod measure;
mod rows;
mod sample;
mod store;
mod table;
mod values;

pub use equities::{exact_equities, money_equities};
pub use evaluate::check_no_target;
pub use folds::{FOLDS, Split, folds, games, is_held_out};
pub use measure::Measure;
pub use sample::{Opponents, Sample, Sighting};
pub use store::Store;
pub use table::Domain;
pub use values::values;
