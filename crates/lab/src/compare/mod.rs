//! Scores, residual tables and the articles' claims.

mod article;
mod article_claims;
mod corrections;
mod discovery;
mod entry;
mod fit;
mod idea;
mod league;
mod page;
mod patterns;
mod rows;
mod scores;
mod win_check;

pub use crate::domain::Interval;
pub use article::{NetworkScore, Reproduction};
pub use article_claims::PRINTED;
pub use corrections::Correction;
pub use discovery::{Discovery, Measured, SearchOptions, Step};
pub use entry::{Among, Band, Entry};
pub use fit::{Fit, ValueGroup};
pub use idea::{Effect, Idea, Using};
pub use league::League;
pub use patterns::{Grid, Group, NoMiss, Parity, Patterns};
pub use rows::Values;
pub use scores::{Scored, Scores};
pub use win_check::WinCheck;
