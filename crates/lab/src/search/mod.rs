//! The search for the best formula of each length, and for the best term to add to a study.

mod budget;
mod candidates;
mod discovery;
#[allow(missing_docs)]
mod find;
mod gram;
mod likeness;
#[allow(missing_docs)]
mod start;
mod subsets;
mod suggest;
mod whole;

pub use candidates::SearchOptions;
pub(crate) use candidates::{Candidates, built_in};
pub use discovery::Discovery;
pub(crate) use discovery::{Length, Measured};
pub use find::Wanted;
pub use suggest::Suggestion;
pub(crate) use suggest::suggestions;
