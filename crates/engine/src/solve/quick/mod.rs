//! Estimates for races of any size, in milliseconds and without noise.
//!
//! Each side's chances are pushed forward turn by turn along good plays, and each turn is thinned
//! to about a hundred real positions. One such chain gives a side's rolls, and the game between two
//! gives the chances, the cube and the plays. `docs/quick-method.md` explains it and its words.

mod chain;
mod chooser;
mod duel;
mod home;
#[cfg_attr(home_table, allow(dead_code, reason = "`build.rs` has built the table"))]
mod home_table;
mod likeness;
mod margin;
mod mixture;
mod moves;
mod net;
mod place;
mod policy;
mod pool;
mod saver;
mod saves;
mod sheet;
mod side;
mod stragglers;
mod tables;
#[cfg(test)]
mod tests;
mod thinning;
pub mod weights;

pub use duel::{Care, Duel};
pub use tables::Tables;
