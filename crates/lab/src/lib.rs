//! The regression pipeline, from a study's positions to its report. Programs use it through
//! `pipple`. Start at [`pipeline`], which has the stages in order.

pub mod article;
pub mod compare;
#[allow(missing_docs)]
pub mod domain;
pub mod fit;
pub mod fitted;
mod idea;
pub mod league;
pub mod pipeline;
pub mod report;
mod revision;
pub mod search;
mod shaping;
