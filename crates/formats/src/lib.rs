//! The readers of files of positions and of matches, from their bytes.

mod analysis;
mod contents;
mod layout;
mod list;
pub mod matches;
mod numbers;
mod source;
mod tally;

pub use analysis::{XgAnalysis, XgLevel};
pub use contents::{Contents, SavedPosition};
pub use list::{PositionList, Row, Rows};
pub use source::Source;
pub use tally::Tally;
