//! Whether each feature that a user added helps.

use itertools::Itertools;
use pipple_engine::text::trimmed;

use super::versus;
use crate::fitted::Fit;
use crate::idea::{Effect, Using, Verdict};

pub(crate) fn sentence(fit: &Fit, name: &str, verdict: &Verdict) -> String {
    let (unit, sampled) = (fit.domain.unit(), fit.domain.split().noun());
    let verb = match verdict.effect {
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
    let grid = using.finer_steps.as_ref().map_or("On the same steps".into(), |steps| {
        let sizes = steps.iter().sorted_by(|a, b| b.total_cmp(a)).map(|&step| trimmed(step, 12));
        format!("On finer steps ({})", sizes.dedup().join(", "))
    });
    let [with, without] =
        [fit.shown.scores.rmse, using.rmse_without].map(|rmse| fit.domain.unit().text(rmse, 3));
    format!(
        "The study's steps round `{}` to 0. {grid}, the best rounded formula that uses it has RMSE \
         {with}, against {without} without it:",
        using.rescued.join("` and `")
    )
}
