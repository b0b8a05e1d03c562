//! A study, and its coefficients.
//!
//! A study's terms, counted on a domain, are a `design`. That is fitted to each `case`, by the
//! methods in `solve`, and all the cases make a `regression`. A `model` adds the `rounding`.

mod case;
mod constraint;
mod design;
mod loss;
mod model;
mod network;
mod positions;
mod regression;
pub(crate) mod rounding;
mod shape;
mod solve;
mod split;
mod start;
mod study;
mod study_file;
mod unseen;

pub(crate) use case::Case;
pub(crate) use constraint::Bounds;
pub use constraint::Constraint;
pub use loss::Loss;
pub(crate) use model::Model;
pub(crate) use network::Network;
pub(crate) use regression::Regression;
pub use solve::LeastSquares;
pub(crate) use solve::linearised;
pub(crate) use split::Cut;
pub use study::Study;
pub(crate) use study::StudyTerm;
pub(crate) use unseen::{CrossValidation, Unseen};
