//! The readers of files of positions and of matches, from their bytes.

mod analysis;
mod family;
mod layout;
#[allow(missing_docs)]
mod list;
pub mod matches;
mod numbers;
mod saved;
mod source;
#[allow(missing_docs)]
mod tally;

pub use analysis::{XgAnalysis, XgLevel};
pub use family::Family;
pub use list::{PositionList, Row, Rows};
pub use saved::SavedPosition;
pub use source::Source;
pub use tally::Tally;
