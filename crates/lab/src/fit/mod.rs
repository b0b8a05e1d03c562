//! Least squares, rounding, formula search and the network.

mod budget;
mod discover;
mod gram;
mod least_squares;
mod model;
mod network;
mod regression;
mod rounding;
mod search;
mod stages;
mod start;
mod study;
mod study_file;
mod triangular;
mod whole_search;

pub use discover::{Wanted, find_formulas};
pub use least_squares::LeastSquares;
pub use model::{CrossValidation, Model};
pub use network::Network;
pub use regression::{Regression, linearised};
pub use study::{Study, StudyTerm};
