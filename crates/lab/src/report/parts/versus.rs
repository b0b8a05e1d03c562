//! One formula beside another, in words. A published one is always on its own ground first.

use pipple_engine::text::percent;
use pipple_formulas::features::Unit;

use crate::compare::{Entry, Scores};
use crate::league::words::{self, TIED};
use crate::league::{Difference, Interval};

fn in_brackets(interval: Option<Interval>, unit: Unit) -> String {
    words::in_brackets(interval, |end| unit.text(end, 3))
}

/// An RMSE with its unit and its interval.
pub(crate) fn rmse(scores: &Scores) -> String {
    let unit = scores.unit;
    format!("{} {unit}{}", unit.text(scores.rmse, 3), in_brackets(scores.rmse_interval, unit))
}

/// A difference with its sign and its interval.
pub(crate) fn change(change: &Difference, unit: Unit) -> String {
    let sign = if change.difference > 0.0 { "+" } else { "" };
    format!("{sign}{}{}", unit.text(change.difference, 3), in_brackets(change.interval, unit))
}

/// What a difference comes to. It is another formula's RMSE minus that of `ours`.
pub(crate) fn verdict(behind: &Difference, ours: &str, unit: Unit) -> String {
    let size = unit.text(behind.size().difference, 3) + &in_brackets(behind.size().interval, unit);
    match behind.interval {
        _ if behind.difference.abs() < 1e-9 => "the two are equally good".into(),
        _ if behind.is_tie() => format!("the two {TIED}, with a difference of {size}"),
        _ => format!(
            "{ours} is {} by {size}",
            if behind.difference > 0.0 { "better" } else { "worse" }
        ),
    }
}

/// A published formula beside the one that it was measured against, whose RMSE is `overall`.
pub(crate) fn published(entry: &Entry, ours: &str, overall: f64) -> String {
    let (title, unit) = (&entry.title, entry.detail.scores.unit);
    let [theirs, overall] = [entry.score.value, overall].map(|rmse| unit.text(rmse, 3));
    let [verdict, there] = [entry.detail.behind, entry.detail.behind_inside].map(|behind| {
        behind.map_or(String::new(), |behind| format!(": {}", verdict(&behind, ours, unit)))
    });
    match entry.detail.inside.zip(entry.detail.other_inside) {
        _ if !entry.is_outside() => {
            format!("{title} has RMSE {theirs} on these positions{verdict}.")
        }
        Some((inside, other)) => format!(
            "{title} has RMSE {} inside its own domain, which holds {} of these positions, and \
             {ours} has {} there{there}. On all of them, with those that it was never meant for, the \
             figures are {theirs} and {overall}.",
            unit.text(inside.rmse, 3),
            percent(entry.coverage(), usize::from(!(0.01..0.99).contains(&entry.coverage()))),
            unit.text(other.rmse, 3)
        ),
        None => format!(
            "{title} is meant for none of these positions, so its RMSE of {theirs} here is no mark against it."
        ),
    }
}
