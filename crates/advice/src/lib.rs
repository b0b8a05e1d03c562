//! One race, the review of a match, the pip count and the price of a gammon, each with its page.
//! Programs use it through `pipple`.

pub mod count;
pub mod gammon;
mod race;
pub mod review;

pub use race::*;
