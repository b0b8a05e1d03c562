//! The search for the best formula of each length.

mod budget;
mod candidates;
mod discovery;
#[allow(missing_docs)]
mod find;
mod gram;
mod subsets;
mod whole;

pub(crate) use candidates::Candidates;
pub use candidates::SearchOptions;
pub use discovery::Discovery;
pub(crate) use discovery::{Length, Measured};
pub use find::Wanted;
