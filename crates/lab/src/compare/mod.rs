//! How far formulas are from the true values, one at a time and side by side.

mod entry;
mod league;
mod scores;
mod table;

pub(crate) use entry::{Band, Detail, Entry};
pub(crate) use league::Contender;
pub use league::League;
pub use scores::Scores;
pub(crate) use scores::{Among, Scored};
pub(crate) use table::StudyTable;
