//! The readers of files of positions and of matches, from their bytes.

mod analysis;
mod layout;
mod list;
pub mod matches;
mod numbers;
mod saved;
mod source;
mod tally;

pub use analysis::{XgAnalysis, XgLevel};
pub use list::{PositionList, Row, Rows};
pub use saved::SavedPosition;
pub use source::Source;
pub use tally::Tally;
