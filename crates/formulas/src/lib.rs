//! Expressions, features, formulas and cube rules. Programs use it through `pipple`.

pub mod features;
mod language;
pub mod rules;
pub mod working_table;

pub use language::language_reference;
