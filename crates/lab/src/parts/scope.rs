//! Which positions a result describes, and which study made it.

use serde_json::{Value, json};

use crate::domain::{Domain, Split};
use crate::fit::Study;
use pipple_engine::board::HOME;
use pipple_engine::text::{counted, grouped, percent, trimmed};
use pipple_formulas::features::{POINTS, Unit};
use pipple_page::Page;
pub use pipple_page::merged;

pub const UNITS: &str = "A pipple is a hundredth of a roll, so about 12 pipples make a pip. A \
    residual is the exact value minus the estimate: a positive one means \"add pipples\". RMSE, the \
    root of the mean squared residual, is the typical error, and MAE is the mean size of the error.";

const PIPS: &str = "Values are effective pips: the mean rolls needed, times 49/6. A residual is the \
    true value minus the estimate: a positive one means \"add pips\". RMSE, the root of the mean \
    squared residual, is the typical error, and MAE is the mean size of the error.";

pub fn units(unit: Unit) -> &'static str {
    unit.pick(UNITS, PIPS)
}

/// What the solved values are called.
pub fn solved(domain: &Domain) -> &'static str {
    if domain.exactness().1.is_none() { "Exact" } else { "Solved" }
}

fn exactness(domain: &Domain) -> String {
    match domain.exactness() {
        (_, None) => "Every value is exact.".into(),
        (share, Some(error)) => format!(
            "The values are exact for {} of the weight. The rest are quick estimates, with a measured \
             RMS error of {} {}.",
            percent((share * 1000.0).floor() / 1000.0, 1),
            trimmed(error, domain.unit().places() + 1),
            domain.unit()
        ),
    }
}

fn sampling(domain: &Domain) -> String {
    match (domain.tally(), domain.games(), domain.split()) {
        (None, ..) => "All are counted, so there is no sampling error.".into(),
        (_, None, split) => format!("There are too few {} for intervals.", split.noun()),
        (_, Some(games), Split::Games) => {
            format!("Intervals are by a seeded bootstrap over {} games.", grouped(games))
        }
        (_, _, Split::Positions) => {
            "The file names no games, so intervals are by a seeded bootstrap \
            over positions, and are too narrow if many come from one game."
                .into()
        }
    }
}

/// A few sentences on the domain.
pub fn describe(domain: &Domain) -> String {
    let positions = match domain.points() {
        HOME => counted(domain.len(), "bearoff", "bearoffs"),
        POINTS => counted(domain.len(), "side of a race", "sides of races"),
        points => format!(
            "{} on the lowest {}",
            grouped(domain.len()),
            counted(points, "point", "points")
        ),
    };
    let filter = match domain.filter().as_str() {
        "true" | "1" => "with no filter".into(),
        filter => format!("where {filter}"),
    };
    let which = match domain.tally() {
        None => format!("Positions: {positions}, weighted alike, {filter}."),
        Some(tally) => format!("Positions: {positions}, weighted by their rows, {filter}. {tally}"),
    };
    format!("{which} {} {}", exactness(domain), sampling(domain))
}

/// The keys that every result on a domain starts with, followed by `rest`.
pub fn json(domain: &Domain, rest: Value) -> Value {
    let weight: f64 = domain.weights().iter().sum();
    let (exact_share, estimate_error) = domain.exactness();
    let scope = json!({
        "unit": domain.unit(),
        "domain": {
            "filter": domain.filter(),
            "positions": domain.len(),
            "weight": weight,
            "points": domain.points(),
            "exact_share": exact_share,
            "estimate_error": estimate_error,
            "sampled_by": domain.tally().map(|_| domain.split()),
        },
        "rows": domain.tally(),
    });
    merged(scope, rest)
}

/// Ends a report with its study.
pub fn add_study(page: &mut Page, study: &Study, introduction: &str) {
    page.heading("The study").text(introduction).code(study).made_by(study.to_string());
}
