//! The methods that find coefficients, for any link, loss and bounds.

mod bounded;
mod descent;
mod least_error;
#[allow(missing_docs)]
mod least_squares;
mod linear_program;
mod problem;
mod separation;

pub use least_squares::LeastSquares;
pub(super) use least_squares::too_few_rows;
pub(crate) use problem::linearised;
pub(super) use problem::{Problem, Solution};
