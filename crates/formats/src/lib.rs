//! The one reader of files of positions.

mod layout;
mod list;
pub mod matches;
mod numbers;
mod source;
mod tally;

pub use list::{PositionList, Row, Rows};
pub use source::Source;
pub use tally::Tally;
