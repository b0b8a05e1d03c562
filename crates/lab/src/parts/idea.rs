//! Whether the features that a user added help.

use itertools::Itertools;
use serde_json::{Value, json};

use super::versus;
use crate::compare::{Effect, Fit, Idea, Using};
use pipple_engine::text::{counted, trimmed};

pub fn verdict(fit: &Fit, idea: &Idea) -> String {
    let (subject, them) = match &idea.names[..] {
        [name] => (format!("The term `{name}`"), "it"),
        names => (format!("Your {}", counted(names.len(), "term", "terms")), "them"),
    };
    let [helps, does] = if idea.names.len() == 1 { ["helps", "does"] } else { ["help", "do"] };
    let verb = match idea.verdict {
        Effect::Helps => helps.into(),
        Effect::Unproven => {
            format!("may help, but these {} cannot show it", fit.domain.split().noun())
        }
        Effect::DoesNotHelp => format!("{does} not help"),
    };
    let unseen = idea.unseen.map_or(String::new(), |unseen| {
        format!(
            " On unseen {} the change is {}.",
            fit.domain.split().noun(),
            versus::change(&unseen)
        )
    });
    format!(
        "{subject} {verb}: before rounding, the typical error (RMSE) is {:.3} {} without {them} and \
         {:.3} with {them}.{unseen}",
        idea.rmse_without,
        fit.domain.unit(),
        fit.fitted.scores.rmse
    )
}

/// Introduces the formula that keeps the idea.
pub fn using(fit: &Fit, using: &Using) -> String {
    let lost = fit.model.rounded.terms.iter().zip(&using.formula.terms);
    let names = fit.idea.iter().flat_map(|idea| &idea.names).collect_vec();
    let lost = lost.filter(|(was, is)| was.coefficient == 0.0 && is.coefficient != 0.0);
    let lost = lost.map(|(term, _)| &term.feature.name).filter(|name| names.contains(name));
    let grid = using.finer_steps.as_ref().map_or("On the same steps".into(), |steps| {
        let sizes = steps.iter().sorted_by(|a, b| b.total_cmp(a)).map(|&step| trimmed(step, 12));
        format!("On finer steps ({})", sizes.dedup().join(", "))
    });
    format!(
        "The study's steps round `{}` to 0. {grid}, the best rounded formula that uses it has RMSE \
         {:.3}, against {:.3} without it:",
        lost.format("` and `"),
        using.scores.rmse,
        using.rmse_without
    )
}

pub fn json(idea: &Idea) -> Value {
    let using = idea.using.as_ref().map(|using| {
        json!({
            "expression": using.formula.to_string(),
            "coefficients": using.formula.coefficients(),
            "scores": using.scores,
            "finer_steps": using.finer_steps,
            "rmse_without": using.rmse_without,
        })
    });
    json!({
        "terms": idea.names,
        "verdict": idea.verdict,
        "rmse_without": idea.rmse_without,
        "unseen_change": idea.unseen.map(|it| json!({ "rmse": it.difference, "interval": it.interval })),
        "rounded": using,
    })
}
