//! Scores, residual tables and the articles' claims.

mod article;
mod article_claims;
mod candidates;
mod corrections;
mod discovery;
mod entry;
mod fit;
mod idea;
mod league;
mod page;
mod patterns;
mod scores;
mod win_check;

pub use article::{NetworkScore, Reproduction};
pub use article_claims::PRINTED;
pub use candidates::{Candidates, SearchOptions};
pub use corrections::Correction;
pub use discovery::{Discovery, Measured, Step};
pub use entry::{Among, Band, Entry};
pub use fit::{Fit, ValueGroup};
pub use idea::{Effect, Idea, Using, Verdict};
pub use league::{Contender, League};
pub use patterns::{Grid, Group, NoMiss, Parity, Patterns};
pub use scores::{Scored, Scores};
pub use win_check::WinCheck;

pub use crate::domain::Interval;
