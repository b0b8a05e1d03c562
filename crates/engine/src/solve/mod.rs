//! One-sided and two-sided values: exact ones, and in `quick`, estimates.

mod bearoffs;
mod bounds;
mod distribution;
mod first_off;
mod lanes;
mod means;
mod pairs;
pub mod quick;
mod race;
mod saving;
mod sequel;
mod sharing;
mod sides;
mod two_sided;

pub mod naive;

pub use bearoffs::Bearoffs;
pub use bounds::{Outcome, is_gammon_possible, sure_winner};
pub use distribution::{DistributionTable, SLOTS, win_chance};
pub use first_off::{first_offs, is_first_off_exact};
pub use lanes::{Lanes, Payoffs};
pub use means::Means;
pub use pairs::{fits_in_memory, solve_pairs};
pub use race::{Race, Values};
pub use saving::{Escapes, Saving};
pub use sides::{Rolls, solve_sides};
pub use two_sided::{Rows, Sweep};

/// A pipple is a hundredth of a roll.
pub const PIPPLES_PER_ROLL: f64 = 100.0;
/// The mean roll moves 49/6 pips, which turns rolls into an effective pip count.
pub const PIPS_PER_PIPPLE: f64 = 49.0 / 6.0 / PIPPLES_PER_ROLL;
