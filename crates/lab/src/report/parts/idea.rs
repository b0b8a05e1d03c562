//! Whether a user's changes to a study help.

use itertools::Itertools;
use pipple_engine::text::trimmed;

use super::versus;
use crate::fitted::Fit;
use crate::idea::{Effect, Using, Verdict};
use crate::league::words::TIED;
use crate::revision::{Outcome, Revision};

/// Whether the whole study is worse than the one loaded, so that no term can be said to help.
pub(crate) fn falls_short(fit: &Fit) -> bool {
    fit.revision.as_ref().is_some_and(|revision| revision.outcome == Outcome::Worse)
}

/// Whether the whole study is better than the one loaded.
pub(crate) fn revision(fit: &Fit, revision: &Revision) -> String {
    let (unit, sampled) = (fit.domain.unit(), fit.domain.split().noun());
    let verdict = match revision.outcome {
        Outcome::Better => "is better than".into(),
        Outcome::Worse => "is worse than".into(),
        Outcome::Tied => format!("{TIED} from"),
    };
    let [before, after] = revision.rmse.map(|rmse| unit.text(rmse, 3));
    let [rounded_before, rounded] =
        [revision.rounded_before, fit.shown.scores.rmse].map(|rmse| unit.text(rmse, 3));
    let unseen = revision
        .unseen
        .map(|it| format!(" On unseen {sampled} the change is {}.", versus::change(&it, unit)));
    format!(
        "The whole study {verdict} the one loaded, with `{}` dropped or changed. The typical \
         error (RMSE) goes from {before} to {after} {unit} before rounding, and from {rounded_before} \
         to {rounded} after.{}",
        revision.dropped.join("`, `"),
        unseen.unwrap_or_default()
    )
}

pub(crate) fn sentence(fit: &Fit, name: &str, verdict: &Verdict) -> String {
    let (unit, sampled) = (fit.domain.unit(), fit.domain.split().noun());
    let verb = match verdict.effect {
        Effect::Helps if falls_short(fit) => {
            "is better than no term, but does not make up for what was dropped".into()
        }
        Effect::Helps if verdict.needs_others => "helps, but only beside your other terms".into(),
        Effect::Helps => "helps".into(),
        Effect::Unproven => format!("is unproven on these {sampled}, and is left off the card"),
        Effect::DoesNotHelp => "does not help, and is left off the card".into(),
    };
    let unseen = verdict
        .unseen
        .map(|it| format!(" On unseen {sampled} the change is {}.", versus::change(&it, unit)));
    let [without, with] = verdict.rmse.map(|rmse| unit.text(rmse, 3));
    format!(
        "The term `{name}` {verb}: before rounding, the typical error (RMSE) is {without} {unit} without it and {with} with it.{}",
        unseen.unwrap_or_default()
    )
}

/// Introduces the formula that keeps the idea.
pub(crate) fn using(fit: &Fit, using: &Using) -> String {
    let sizes = using.finer_steps.iter().sorted_by(|a, b| b.total_cmp(a));
    let sizes = sizes.map(|&step| trimmed(step, 12)).dedup().join(", ");
    let [with, without] =
        [fit.shown.scores.rmse, using.rmse_without].map(|rmse| fit.domain.unit().text(rmse, 3));
    format!(
        "The study's steps round `{}` to 0. On finer steps ({sizes}), the best rounded formula has RMSE \
         {with}, against {without} without it:",
        using.rescued.join("` and `")
    )
}
