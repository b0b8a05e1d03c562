//! The positions that a fit or a score is about: their values, their filter and their weights.

mod folds;
mod sample;
mod store;
mod table;
mod values;

pub use crate::scorer::Interval;
pub use folds::{FOLDS, Split, folds, games, is_held_out};
pub use sample::{Sample, Sighting};
pub use store::Store;
pub use table::{Domain, GroupBy};
pub use values::{Value, values};
