//! Applying the cube rules that a player can work at the board. `cube_league` finds and scores them.

mod cube;
mod file;
mod rule;
mod score;
mod working;

pub use cube::{Call, CubeAction};
pub use rule::{Adjustment, CubeRule, RULE_EFFORT, Reckoning, check_names, count_effort};
pub use score::{FARTHEST, POINTS_PIPS, SHIPPED_POINTS, ScoreCell, TurningPoints, turning_points};
pub use working::{CountLine, Counted, Verdict, WorkedRule, WorkedStep, work_rules};
