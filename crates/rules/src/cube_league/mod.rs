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

pub(crate) use at_score::{AcrossScores, AtScore, RARE_GAMMON};
pub(crate) use band::Band;
pub(crate) use entrant::Entrant;
use league::FITTED;
pub use league::{RuleLeague, score_rules};
pub(crate) use ledger::{Blunder, CLOSE, GROUP_PIPS, GROUPS, Ledger, Truth};
pub use options::RuleOptions;
pub(crate) use page::findings::gain_when_short;
pub(crate) use points::ScoreTable;
pub(crate) use races::{Costs, Race};
pub(crate) use standings::{PARTS, Part, RIVALS, Standing, Standings, on_ground};
