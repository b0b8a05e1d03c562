//! "What should I add?": the candidates that do most for a fitted study.
//!
//! One pass of least squares says what each would gain. The most promising are then fitted in full,
//! with the study's own loss, link, bounds and cases.

use itertools::{Itertools, izip};
use ndarray::Array1;
use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_formulas::features::{Feature, Formula, Link, Piecewise, wording};
use rayon::prelude::*;

use super::likeness::{Known, Likeness, Span};
use crate::domain::Domain;
use crate::fit::rounding::multiple;
use crate::fit::{Case, Loss, Model, Regression, Study, StudyTerm, Unseen, linearised};
use crate::league::Difference;

const MOST: usize = 20;
/// Up to this many rows times candidates, every candidate is fitted in full.
const FEW: usize = 200_000;

/// A term that would make a study better.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suggestion {
    /// What to count.
    pub feature: Feature,
    /// The same in words.
    pub words: String,
    /// Its unrounded coefficient. `None` with a split, where each case has its own.
    pub coefficient: Option<f64>,
    /// The unrounded RMSE with this one term added.
    pub rmse: f64,
    /// The figure that the study's loss makes least, with it added.
    pub error: f64,
    /// How much that figure falls. On a sample, such as games, this is cross-validated.
    pub gain: f64,
    /// The mental steps that it adds to the rounded formula.
    pub effort: Option<u32>,
    /// The change that it makes on unseen games.
    pub(crate) unseen: Option<Difference>,
}

/// The residuals and weights whose least squares is the next step towards less of the loss.
fn next_step(regression: &Regression, case: &Case) -> (Vec<f64>, Vec<f64>) {
    let (design, sums) = (&regression.design, &regression.sums);
    let row = |(&sum, value, &weight): (&f64, &f64, &f64)| {
        let (residual, slope) =
            (value - design.link.estimate(sum), design.link.slope(sum).max(1e-9));
        match design.loss {
            Loss::Absolute => (residual.signum() / slope, weight * slope * slope),
            // A high power of the errors stands in for the worst of them.
            _ => (
                residual / slope,
                f64::from(weight > 0.0)
                    * slope
                    * slope
                    * (1e-6 + (residual / regression.error()).powi(8)),
            ),
        }
    };
    if design.loss != Loss::Squared {
        return izip!(sums, &*design.target, &case.weights).map(row).unzip();
    }
    let (values, weights) = linearised(design.link, sums, &design.target, &case.weights);
    (izip!(values, sums).map(|(value, sum)| value - sum).collect(), weights)
}

struct Adviser<'a> {
    study: &'a Study,
    model: &'a Model,
    domain: &'a Domain,
    known: Known<'a>,
}

impl Adviser<'_> {
    /// The candidates that would gain anything, the most promising first. Of equals, the easiest is.
    fn screened(&self, candidates: Vec<Feature>, context: &Context) -> Vec<Feature> {
        let regression = &self.model.regression;
        let step = |case: &Case| {
            let (residuals, weights) = next_step(regression, case);
            Span::new(case, &weights).map(|span| (span.new_part(&residuals), span))
        };
        let steps = regression.cases.iter().filter_map(step).collect_vec();
        let total: f64 = steps.iter().map(|(residuals, _)| residuals.dot(residuals)).sum();
        context.stage("Trying every feature", candidates.len() as u64);
        let promise = |feature: Feature| {
            context.advance(1);
            let values = self.domain.evaluate(&feature).ok()?;
            let gain = |(residuals, span): &(Array1<f64>, Span)| {
                let part = span.new_part(&values);
                part.dot(residuals).powi(2) / part.dot(&part).max(f64::MIN_POSITIVE)
            };
            let share = (1e9 * steps.iter().map(gain).sum::<f64>() / total).round() as i64;
            (share > 0).then(|| (-share, feature.expression.effort(), feature))
        };
        let promises: Vec<_> = candidates.into_par_iter().filter_map(promise).collect();
        promises.into_iter().sorted_by_key(|it| (it.0, it.1)).map(|it| it.2).collect()
    }

    /// The first so many `ideas` of a list, each with up to so many near `copies`.
    fn first_ideas<T: Sync>(
        &self,
        list: Vec<T>,
        feature: fn(&T) -> &Feature,
        ideas: usize,
        copies: usize,
    ) -> Vec<T> {
        let (mut leaders, mut places) = (Vec::<(Likeness, usize)>::new(), Vec::new());
        let likenesses = |some: &[T]| {
            some.par_iter().map(|it| self.known.likeness(feature(it))).collect::<Vec<_>>()
        };
        for (place, likeness) in list.chunks(8).flat_map(likenesses).enumerate() {
            let idea = leaders
                .iter()
                .position(|leader| leader.0.is_like(&likeness))
                .unwrap_or_else(|| {
                    leaders.push((likeness, 0));
                    leaders.len() - 1
                });
            if idea == ideas {
                break;
            }
            places.extend((leaders[idea].1 <= copies).then_some(place));
            leaders[idea].1 += 1;
        }
        list.into_iter().enumerate().filter(|it| places.contains(&it.0)).map(|it| it.1).collect()
    }

    fn fit_with(&self, feature: &Feature) -> Option<Regression> {
        let mut study = self.study.clone();
        // A study's own name for another expression may be this one's text.
        study.terms.push(StudyTerm::new(Feature { name: String::new(), ..feature.clone() }, None));
        Regression::of(&study, self.domain).ok()
    }

    fn effort(&self, feature: &Feature, fitted: &Piecewise) -> Option<u32> {
        let (mut longer, step) = (self.model.rounded.clone(), self.domain.step());
        let size = fitted.pieces[0].formula.terms.last().map_or(0.0, |term| term.coefficient.abs());
        let term =
            Formula::new([feature.clone()], &[multiple((size / step).round().max(1.0), step)]);
        longer.pieces.iter_mut().for_each(|piece| piece.formula.terms.extend(term.terms.clone()));
        longer.effort()?.checked_sub(self.model.rounded.effort()?)
    }

    fn tried(&self, feature: Feature) -> Option<Suggestion> {
        let (before, after) = (self.model.regression.error(), self.fit_with(&feature)?);
        let (fitted, gain) = (after.fitted(), before - after.error());
        (gain > 1e-5 * before + 1e-9 * self.domain.step()).then(|| Suggestion {
            words: wording(&feature),
            coefficient: fitted.only().and_then(|it| Some(it.terms.last()?.coefficient)),
            rmse: after.scores.rmse,
            error: after.error(),
            effort: self.effort(&feature, &fitted),
            unseen: None,
            feature,
            gain,
        })
    }

    fn cross_validated(&self, suggestion: Suggestion, before: &Unseen) -> Option<Suggestion> {
        let after = self.fit_with(&suggestion.feature)?.unseen(self.domain, &Context::default())?;
        let change = after.by(self.study.loss).minus(before.by(self.study.loss));
        (change.difference < 0.0).then_some(Suggestion {
            gain: -change.difference,
            unseen: Some(change),
            ..suggestion
        })
    }
}

/// The best `count` of some candidates, best first. `unseen` is the study's own cross-validation.
pub(crate) fn suggestions(
    (study, model, unseen): (&Study, &Model, Option<&Unseen>),
    domain: &Domain,
    candidates: Vec<Feature>,
    count: usize,
    context: &Context,
) -> Result<Vec<Suggestion>> {
    require!((1..=MOST).contains(&count), "ask for 1 to {MOST} suggestions, not {count}");
    require!(
        unseen.is_some() || !domain.is_sample(),
        "there are too few {} to cross-validate a suggestion",
        domain.split().noun()
    );
    let regression = &model.regression;
    let adviser = Adviser { study, model, domain, known: Known::new(model, domain)? };
    let unseen = unseen.filter(|_| domain.is_sample());
    // Cross-validation may reject some, or change their order.
    let ideas = count + unseen.map_or(0, |_| 3);
    let has_threshold = study.cut.as_ref().is_some_and(|cut| cut.has_threshold);
    let (spare, copies) = match study.loss {
        _ if regression.design.is_least_squares() && !has_threshold => (0, 0),
        _ if domain.len() * candidates.len() <= FEW && !has_threshold => {
            (candidates.len(), candidates.len())
        }
        Loss::Worst if domain.link() == Link::Identity => (count + 5, 2),
        _ => (2, 1),
    };
    let promising =
        adviser.first_ideas(adviser.screened(candidates, context), |it| it, ideas + spare, copies);
    context.stage("Fitting the best of them", 0);
    let mut tried: Vec<Suggestion> =
        promising.into_par_iter().filter_map(|it| adviser.tried(it)).collect();
    tried.sort_by_key(|it| ((1e6 * it.error / regression.error()).round() as u64, it.effort));
    let mut best = adviser.first_ideas(tried, |it| &it.feature, ideas, 0);
    if let Some(before) = unseen {
        best = best.into_iter().filter_map(|it| adviser.cross_validated(it, before)).collect();
        best.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    }
    best.truncate(count);
    Ok(best)
}
