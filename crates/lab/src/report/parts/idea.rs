//! Whether a user's changes to a study help.

use itertools::Itertools;
use pipple_engine::text::trimmed;

use super::versus;
use crate::fitted::Fit;
use crate::idea::{Effect, Using, Verdict};
use crate::league::Difference;
use crate::league::words::TIED;
use crate::revision::{Outcome, Revision};

/// Whether the whole study is worse than the one loaded, so that no term can be said to help.
pub(crate) fn falls_short(fit: &Fit) -> bool {
    fit.revision.as_ref().is_some_and(|revision| revision.outcome == Outcome::Worse)
}

/// A sentence, with a space before it, on what a change does under cross-validation.
pub(crate) fn unseen(fit: &Fit, change: Option<Difference>) -> String {
    let (unit, sampled) = (fit.domain.unit(), fit.domain.split().noun());
    change.map_or(String::new(), |it| {
        format!(" On unseen {sampled} the change is {}.", versus::change(&it, unit))
    })
}

/// Whether the whole study is better than the one loaded.
pub(crate) fn revision(fit: &Fit, revision: &Revision) -> String {
    let unit = fit.domain.unit();
    let verdict = match revision.outcome {
        Outcome::Better => "is better than".into(),
        Outcome::Worse => "is worse than".into(),
        Outcome::Tied => format!("{TIED} from"),
    };
    let [before, after] = revision.error.map(|rmse| unit.text(rmse, 3));
    let [rounded_before, rounded] = [revision.rounded_before, fit.study.loss.of(&fit.shown.scores)]
        .map(|rmse| unit.text(rmse, 3));
    format!(
        "The whole study {verdict} the one loaded, with `{}` dropped or changed. The {} \
         goes from {before} to {after} {unit} before rounding, and from {rounded_before} \
         to {rounded} after.{}",
        revision.dropped.join("`, `"),
        fit.study.loss.words(),
        unseen(fit, revision.unseen)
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
    let [without, with] = verdict.error.map(|error| unit.text(error, 3));
    let [lacking, having] = match fit.idea.as_ref().map(|idea| idea.each.len()) {
        Some(2..) if verdict.needs_others => ["with only your other terms", "with this one too"],
        Some(2..) => ["with none of your terms", "with this one alone"],
        _ => ["without it", "with it"],
    };
    let is_table = fit.study.terms.iter().any(|it| it.feature.name == name && it.entries.is_some());
    format!(
        "The {} `{name}` {verb}: before rounding, the {} is {without} {unit} {lacking} and {with} {having}.{}",
        if is_table { "table" } else { "term" },
        fit.study.loss.words(),
        unseen(fit, verdict.unseen)
    )
}

/// Introduces the formula that keeps the idea.
pub(crate) fn using(fit: &Fit, using: &Using) -> String {
    let sizes = using.finer_steps.iter().sorted_by(|a, b| b.total_cmp(a));
    let sizes = sizes.map(|&step| trimmed(step, 12)).dedup().join(", ");
    let [with, without] =
        [fit.shown.scores, using.without].map(|it| it.unit.text(fit.study.loss.of(&it), 3));
    format!(
        "The study's steps round `{}` to 0. On finer steps ({sizes}), the best rounded formula has {} \
         {with}, against {without} without it:",
        using.rescued.join("` and `"),
        fit.study.loss.brief()
    )
}
