//! Whether the features that a user added help, and how to keep them when rounding would not.

use itertools::Itertools;
use serde::Serialize;

use super::{Scored, Scores};
use crate::domain::Domain;
use crate::fit::{Model, Study};
use crate::scorer::Difference;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Formula};

/// A smaller gain, as a share of the RMSE, is none that a player could notice.
const NOTICEABLE: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Helps,
    /// It fits these games better, but other games might not agree.
    Unproven,
    DoesNotHelp,
}

/// The best rounded formula that has the idea in it.
pub struct Using {
    pub formula: Formula,
    pub scores: Scores,
    /// The rounding step of each term, if the study's were too coarse.
    pub finer_steps: Option<Vec<f64>>,
    /// The best RMSE on the same grid without the idea.
    pub rmse_without: f64,
}

/// The terms of a study beyond those that it starts with.
pub struct Idea {
    pub names: Vec<String>,
    /// The unrounded RMSE without them.
    pub rmse_without: f64,
    /// What they change in the cross-validated RMSE, for a file of positions.
    pub unseen: Option<Difference>,
    pub verdict: Effect,
    /// `None` unless a term that helps is 0 in the study's rounded formula.
    pub using: Option<Using>,
}

/// The largest of 1, 2, 5, 10, 20 and so on, or their fractions, that is no more than `size`.
fn round_step(size: f64) -> f64 {
    let power = libm::exp10(libm::log10(size).floor());
    [5.0, 2.0].into_iter().map(|first| first * power).find(|&step| step <= size).unwrap_or(power)
}

impl Idea {
    /// `None` if the study has no term of its own, or no other.
    pub fn judge(
        study: &Study,
        model: &Model,
        domain: &Domain,
        context: &Context,
    ) -> Result<Option<Self>> {
        let start = study.start();
        let is_own = |feature: &Feature| {
            !start.terms().any(|(usual, _)| usual.expression.is_same(&feature.expression))
        };
        let own = model.features().positions(is_own).collect_vec();
        let usual = study.terms.iter().filter(|term| !is_own(&term.feature)).cloned().collect_vec();
        if own.is_empty() || usual.is_empty() {
            return Ok(None);
        }
        let without = Model::fit(&study.with_terms(usual), domain)?;
        let unseen = domain.tally().and_then(|_| {
            let [with, without] = [model, &without].map(|m| m.unseen(domain, &context.silent()));
            Some(with?.minus(&without?))
        });
        let gains = |before: f64| before - model.rmse() > NOTICEABLE * before + 1e-9;
        let verdict = match unseen {
            _ if !gains(without.rmse()) => Effect::DoesNotHelp,
            _ if domain.tally().is_none() => Effect::Helps,
            Some(Difference { interval: Some(interval), .. }) if interval.1 < 0.0 => Effect::Helps,
            Some(Difference { interval: Some(interval), .. }) if interval.0 > 0.0 => {
                Effect::DoesNotHelp
            }
            _ => Effect::Unproven,
        };
        let alone = model.least_squares.rmse_without();
        let useful = own.iter().copied().filter(|&term| gains(alone[term])).collect_vec();
        let vanishes = useful.iter().any(|&term| model.rounded.terms[term].coefficient == 0.0);
        let is_wanted = vanishes && verdict != Effect::DoesNotHelp;
        Ok(Some(Self {
            names: own.iter().map(|&term| model.fitted.terms[term].feature.name.clone()).collect(),
            rmse_without: without.rmse(),
            unseen,
            verdict,
            using: if is_wanted { Using::find(model, &without, &useful, domain)? } else { None },
        }))
    }
}

impl Using {
    /// Tries the study's grid and then finer ones, until the `useful` terms pay their way.
    fn find(
        model: &Model,
        without: &Model,
        useful: &[usize],
        domain: &Domain,
    ) -> Result<Option<Self>> {
        let Some((_, to_beat)) = model.round_on(&model.steps, &[]) else { return Ok(None) };
        let finer = |(others, own): (f64, f64)| {
            let step = |(term, &step): (usize, &f64)| match useful.contains(&term) {
                true => step.min(round_step(own * model.fitted.terms[term].coefficient.abs())),
                false => step.min(others * domain.unit().step()),
            };
            model.steps.iter().enumerate().map(step).collect_vec()
        };
        let ladder = [(1.0, 2.0), (1.0, 1.0), (1.0, 0.3), (0.5, 0.3), (0.1, 0.1), (0.01, 0.01)];
        let mut found = None;
        for steps in [model.steps.clone()].into_iter().chain(ladder.map(finer)) {
            let step_of = |(feature, &own): (&Feature, &f64)| {
                model
                    .features()
                    .position(|ours| ours.name == feature.name)
                    .map_or(own, |term| steps[term])
            };
            let shared = without.features().zip(&without.steps).map(step_of).collect_vec();
            let rounded = model.round_on(&steps, useful).zip(without.round_on(&shared, &[]));
            let Some(((formula, rmse), (_, rmse_without))) = rounded else { continue };
            found = Some((formula, steps, rmse_without));
            // It should keep a good part of what it gains before rounding.
            if rmse < rmse_without.min(to_beat) - (without.rmse() - model.rmse()) / 3.0 {
                break;
            }
        }
        let Some((formula, steps, rmse_without)) = found else { return Ok(None) };
        let scores = Scored::new(domain, domain.predict(&formula)?).scores;
        let finer_steps = (steps != model.steps).then_some(steps);
        Ok(Some(Self { formula, scores, finer_steps, rmse_without }))
    }
}
