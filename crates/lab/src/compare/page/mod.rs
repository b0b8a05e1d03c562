//! What each result says: its JSON, its summary and its report.

mod article;
mod discovery;
mod fit;
mod league;
