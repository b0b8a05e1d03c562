//! The one reader of files of positions.

mod layout;
mod list;
pub mod matches;
mod source;
mod tally;
mod weight_cell;

pub use list::{PositionList, Row};
pub use source::Source;
pub use tally::Tally;
