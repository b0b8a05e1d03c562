//! The league of cube rules, the league of plays, and the handbook of the best of each.
//! Programs use it through `pipple`.

mod cube_league;
mod handbook;
mod play_league;

pub use cube_league::{RuleLeague, RuleOptions, score_rules};
pub use handbook::{Handbook, handbook};
pub use play_league::{PlayLeague, PlayOptions, score_plays};
