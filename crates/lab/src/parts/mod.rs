//! Tables, figures and sections that several reports have.

pub mod card;
pub mod coefficients;
pub mod errors;
pub mod idea;
pub mod patterns;
pub mod positions;
pub mod scope;
pub mod scores;
pub mod versus;
