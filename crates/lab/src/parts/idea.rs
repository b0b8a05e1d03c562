//! Whether each feature that a user added helps.

use itertools::Itertools;
use pipple_engine::text::trimmed;
use serde_json::{Map, Value, json};

use super::{scope, versus};
use crate::compare::{Effect, Fit, Idea, Using, Verdict};

pub fn sentence(fit: &Fit, name: &str, verdict: &Verdict) -> String {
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
pub fn using(fit: &Fit, using: &Using) -> String {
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

fn verdict_json(verdict: &Verdict) -> Value {
    json!({
        "verdict": verdict.effect,
        "rmse_without": verdict.rmse[0],
        "rmse_with": verdict.rmse[1],
        "unseen_change": verdict.unseen.map(|it| json!({ "rmse": it.difference, "interval": it.interval })),
    })
}

pub fn json(fit: &Fit, idea: &Idea) -> Value {
    let using = idea.using.as_ref().map(|using| {
        json!({
            "expression": fit.domain.link().written(&using.formula),
            "coefficients": using.formula.coefficients(),
            "scores": fit.shown.scores,
            "finer_steps": using.finer_steps,
            "rmse_without": using.rmse_without,
        })
    });
    let one = |(name, verdict): &(String, Verdict)| {
        let words = json!({ "sentence": sentence(fit, name, verdict) });
        (name.clone(), scope::merged(verdict_json(verdict), words))
    };
    let each: Map<String, Value> = idea.each.iter().map(one).collect();
    let rest = json!({ "terms": each.keys().collect_vec(), "rounded": using, "each": each });
    scope::merged(verdict_json(&idea.together), rest)
}
