//! Intervals and ties, in the same words in every league.

use super::Interval;

/// What is said of two entrants whose paired difference may be 0.
pub const TIED: &str = "cannot be told apart";

/// "5.1 to 6.3", with each end as `number` writes it.
pub fn span(interval: Option<Interval>, number: impl Fn(f64) -> String) -> Option<String> {
    interval.map(|Interval(low, high)| format!("{} to {}", number(low), number(high)))
}

/// " (95% interval 5.1 to 6.3)", to follow a figure. It is empty without an interval.
pub fn in_brackets(interval: Option<Interval>, number: impl Fn(f64) -> String) -> String {
    span(interval, number).map_or(String::new(), |span| format!(" (95% interval {span})"))
}
