//! Tables, figures and sections that several reports have.

pub mod calibration;
pub mod card;
pub mod coefficients;
pub mod errors;
pub mod grid;
pub mod idea;
pub mod positions;
pub mod scope;
pub mod scores;
pub mod versus;
