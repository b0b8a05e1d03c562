//! What each result says: its JSON, its summary and its report. Nothing that computes imports this.

mod article;
mod corrected;
mod discovery;
mod fit;
mod json;
mod league;
mod overview;
mod parts;

pub use overview::Overview;
