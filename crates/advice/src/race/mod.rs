//! Everything about one race: each side's rolls, the chances, the cube and the plays.

mod brief;
mod decision;
mod evaluation;
mod figures;
mod list;
pub(crate) mod page;
mod side;
mod solver;
#[cfg(test)]
mod tests;
mod verdict;

pub use brief::Brief;
pub use decision::{Action, Decision, Method, Mistake};
pub use evaluation::{Evaluation, RankedPlay, WinMethod};
pub use list::{EvaluationStream, Evaluations, Record, evaluate_list};
pub use pipple_engine::board::typical_board;
pub use side::Side;
pub use solver::{Precision, Solver, evaluate};
