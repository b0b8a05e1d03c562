//! Applying the cube rules that a player can work at the board. `cube_league` finds and scores them.

#[allow(missing_docs)]
mod case;
mod chance;
mod cube;
mod file;
mod rule;
mod score;
mod words;
mod working;

pub use case::{Adjustment, Case, Counted, Look, Reckoning, Verdict, count_effort};
pub use cube::{Call, CubeAction};
pub use rule::{CubeRule, RULE_EFFORT, check_names};
pub use score::{
    FARTHEST, POINTS_PIPS, RuleAdvice, SCORE_WORDS, SHIPPED_POINTS, ScoreCell, TABLE_CUBES,
    TurningPoints, is_past_the_tables, turning_points,
};
pub use working::{CountLine, WorkedRule, WorkedStep, work_rules};
