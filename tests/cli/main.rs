//! Runs the real binary in empty folders. One test program keeps the link time down.

mod article;
mod contract;
mod count;
mod cube_rules;
mod docs;
mod eval;
mod eval_games;
mod eval_quick;
mod eval_reasons;
mod export;
mod figures;
mod files;
mod formulas;
mod gammon;
mod gnubg;
mod matches;
mod pasted;
mod properties;
mod race_formulas;
mod race_rules;
mod reports;
mod stored;
mod support;
mod table;
mod targets;
mod text;
