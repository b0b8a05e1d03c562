//! An article's claims with their verdicts.

use std::ops::RangeInclusive;

use pipple_engine::text::{counted, grouped, trimmed};

use crate::claim::{Claim, Unit, Verdict};
use crate::{Cell, Table};

fn cell(value: f64, unit: Unit) -> Cell {
    match unit {
        Unit::Count => Cell::Count(value as u64),
        Unit::Number(places) => Cell::Fixed(value, places),
        Unit::Share(places) => Cell::Percent(value, places),
    }
}

fn range_words(range: &RangeInclusive<f64>, unit: Unit) -> String {
    let words = |value: f64| match unit {
        Unit::Count => grouped(value as u64),
        Unit::Number(places) => trimmed(value, places + 1),
        Unit::Share(places) => format!("{}%", trimmed(100.0 * value, places + 1)),
    };
    match (*range.start(), *range.end()) {
        (low, high) if low == high => "exactly".into(),
        (f64::NEG_INFINITY, high) => format!("at most {}", words(high)),
        (low, f64::INFINITY) => format!("at least {}", words(low)),
        (low, high) => format!("{} to {}", words(low), words(high)),
    }
}

/// Each claim beside our figure, with its verdict.
pub fn table(claims: &[Claim]) -> Table {
    let caption = "Each claim beside our value. The verdict is computed from the last two columns.";
    Table::of("claims", caption, claims)
        .column("claim", "Claim", |claim| claim.claim.clone())
        .column("published", "The article", |claim| {
            claim.published.map(|value| cell(value, claim.unit))
        })
        .column("ours", "Ours", |claim| cell(claim.ours, claim.unit))
        .column("verdict", "Verdict", |claim| claim.verdict.words())
        .column("holds_if", "Holds if", |claim| range_words(&claim.holds, claim.unit))
        .column("roughly_if", "Roughly if", |claim| {
            (claim.roughly != claim.holds).then(|| range_words(&claim.roughly, claim.unit))
        })
        .into()
}

/// How many claims got each verdict.
pub fn count(claims: &[Claim]) -> String {
    let with = |verdict| claims.iter().filter(|claim| claim.verdict == verdict).count();
    format!(
        "Of {} checked, {}, {} and {}.",
        counted(claims.len(), "claim", "claims"),
        counted(with(Verdict::Holds), "holds", "hold"),
        counted(with(Verdict::HoldsRoughly), "holds roughly", "hold roughly"),
        counted(with(Verdict::DoesNotHold), "does not hold", "do not hold"),
    )
}
