//! Tables, figures and sections that several reports have.

pub(crate) mod calibration;
pub(crate) mod card;
pub(crate) mod coefficients;
pub(crate) mod errors;
pub(crate) mod grid;
mod ground;
pub(crate) mod groups;
pub(crate) mod idea;
pub(crate) mod positions;
pub(crate) mod scope;
pub(crate) mod scores;
pub(crate) mod shape;
pub(crate) mod suggestions;
pub(crate) mod versus;
mod worksheet;
