//! One formula beside another, in words. A published one is always on its own ground first.

use crate::compare::{Entry, Interval, Scores};
use crate::scorer::Difference;
use pipple_engine::text::{fixed, percent};
use pipple_page::Cell;

/// An interval, or nothing.
pub fn range(interval: Option<Interval>, places: usize) -> Option<String> {
    interval.map(|Interval(low, high)| format!("{} to {}", fixed(low, places), fixed(high, places)))
}

fn in_brackets(interval: Option<Interval>) -> String {
    range(interval, 3).map_or(String::new(), |range| format!(" (95% interval {range})"))
}

/// An RMSE with its unit and its interval.
pub fn rmse(scores: &Scores) -> String {
    format!("{:.3} {}{}", scores.rmse, scores.unit, in_brackets(scores.rmse_interval))
}

/// A difference with its sign and its interval.
pub fn change(difference: &Difference) -> String {
    format!(
        "{}{}",
        Cell::Signed(difference.difference, 3).for_people(),
        in_brackets(difference.interval)
    )
}

/// What a difference comes to. It is another formula's RMSE minus that of `ours`.
pub fn verdict(behind: &Difference, ours: &str) -> String {
    let size = format!("{:.3}{}", behind.size().difference, in_brackets(behind.size().interval));
    match behind.interval {
        None if behind.is_tie() => "the two are equally good".into(),
        _ if behind.is_tie() => {
            format!("the two cannot be told apart, with a difference of {size}")
        }
        _ => format!(
            "{ours} is {} by {size}",
            if behind.difference > 0.0 { "better" } else { "worse" }
        ),
    }
}

/// A published formula beside the one that it was measured against, whose RMSE is `overall`.
pub fn published(entry: &Entry, ours: &str, overall: f64) -> String {
    let (title, theirs) = (&entry.title, entry.score.value);
    let verdict =
        entry.detail.behind.map_or(String::new(), |behind| format!(": {}", verdict(&behind, ours)));
    match entry.detail.inside.zip(entry.detail.other_inside) {
        _ if !entry.is_outside() => {
            format!("{title} has RMSE {theirs:.3} on these positions{verdict}.")
        }
        Some((inside, other)) => format!(
            "{title} has RMSE {:.3} inside its own domain, which holds {} of these positions, and \
             {ours} has {:.3} there. On all of them, with those that it was never meant for, the \
             figures are {theirs:.3} and {overall:.3}.",
            inside.rmse,
            percent(entry.coverage(), usize::from(!(0.01..0.99).contains(&entry.coverage()))),
            other.rmse
        ),
        None => format!(
            "{title} is meant for none of these positions, so its RMSE of {theirs:.3} here is no mark against it."
        ),
    }
}
