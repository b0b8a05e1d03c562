//! Estimates for races of any size, in milliseconds and without noise.
//!
//! Each side's chances are pushed forward turn by turn along good plays, and each turn is thinned
//! to about a hundred real positions. One such chain gives a side's rolls, and the game between two
//! gives the chances, the cube and the plays.

mod chain;
mod chooser;
mod duel;
mod home;
mod margin;
mod moves;
mod net;
mod place;
mod saves;
mod side;
mod tables;
mod thinning;
#[cfg(feature = "training")]
mod training;

pub use duel::{Care, Duel};
#[cfg(feature = "training")]
pub use home::bearoff_order;
pub use tables::Tables;
#[cfg(feature = "training")]
pub use training::train_chooser;
