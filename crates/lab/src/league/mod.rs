//! What every league shares, whether of formulas, cube rules or orders of plays: one scorer, and
//! one set of columns, charts and words for its scores.

mod bootstrap;
pub mod charts;
mod columns;
#[allow(missing_docs)]
mod scorer;
pub mod words;

pub(crate) use bootstrap::FEWEST_GAMES;
pub use bootstrap::Interval;
pub use columns::ScoreColumns;
pub use scorer::{Difference, Origin, Row, Score, Scorer, Standing, ranked};
