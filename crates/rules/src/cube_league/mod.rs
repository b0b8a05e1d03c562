//! Scoring cube rules by the equity that they give up, and fitting new ones.

mod at_score;
mod band;
mod entrant;
mod league;
mod ledger;
mod options;
mod page;
mod points;
mod races;
mod search;
mod standings;

pub use at_score::{AtScore, RARE_GAMMON};
pub use band::Band;
pub use entrant::Entrant;
pub use league::{FITTED, RuleLeague, score_rules};
pub use ledger::{Blunder, CLOSE, GROUP_PIPS, GROUPS, Ledger, SMOOTH};
pub use options::RuleOptions;
pub use races::{Costs, Race};
pub use standings::{PARTS, Part, RIVALS, Standing, Standings};
