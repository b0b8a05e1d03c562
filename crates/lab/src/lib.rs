//! Rows and their filter, least squares, rounding, searches and leagues, each with its page.
//! Programs use it through `pipple`.

pub mod compare;
pub mod cube_league;
pub mod domain;
pub mod fit;
pub mod handbook;
mod parts;
pub mod play_league;
pub mod scorer;
