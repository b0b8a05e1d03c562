//! A study, and its coefficients: least squares, rounding and the network.

#[allow(missing_docs)]
mod least_squares;
mod model;
mod network;
mod positions;
mod regression;
pub(crate) mod rounding;
mod separation;
mod start;
mod study;
mod study_file;

pub use least_squares::LeastSquares;
pub(crate) use model::{CrossValidation, Model};
pub(crate) use network::Network;
pub(crate) use regression::{Regression, linearised};
pub use study::Study;
pub(crate) use study::StudyTerm;
