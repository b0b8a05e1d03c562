//! Whether each feature that a user added helps, and how to keep them when rounding would not.

use std::cell::OnceCell;

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Piecewise};
use serde::Serialize;

use crate::compare::Scores;
use crate::domain::Domain;
use crate::fit::rounding::multiple;
use crate::fit::{Loss, Model, Regression, Study, Unseen};
use crate::league::Difference;

/// A smaller gain, as a share of the error, is none that a player could notice.
const NOTICEABLE: f64 = 0.001;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    Helps,
    /// It fits these games better, but other games might not agree.
    Unproven,
    DoesNotHelp,
}

/// What some terms do for a study.
pub(crate) struct Verdict {
    pub effect: Effect,
    /// The unrounded RMSE without them, and with them.
    pub rmse: [f64; 2],
    /// The same for the figure that the loss makes least, by which they are judged.
    pub error: [f64; 2],
    /// What they change in that figure under cross-validation, for a sample.
    pub unseen: Option<Difference>,
    /// Whether the study that they were set against has the other added terms too.
    pub needs_others: bool,
}

/// The best rounded formula that has the helpful terms in it.
pub(crate) struct Using {
    pub formula: Piecewise,
    /// Those that the study's steps round to 0.
    pub rescued: Vec<String>,
    /// The rounding step of each term, since the study's were too coarse.
    pub finer_steps: Vec<f64>,
    /// The best formula on the same grid without the idea.
    pub without: Scores,
}

/// The terms that were added to a study since it was loaded.
pub(crate) struct Idea {
    pub each: Vec<(String, Verdict)>,
    pub together: Verdict,
    /// `None` unless a term that helps is 0 in the rounded formula.
    pub using: Option<Using>,
    /// The rounded formula to use, which has no added term that does not help.
    pub card: Piecewise,
    /// The study whose rounded formula is that card.
    pub study: Study,
}

/// A study with some of its added terms.
pub(crate) struct Trial {
    pub regression: Regression,
    unseen: OnceCell<Option<Unseen>>,
}

impl Trial {
    pub(crate) fn new(study: &Study, domain: &Domain) -> Result<Self> {
        Ok(Self { regression: Regression::of(study, domain)?, unseen: OnceCell::new() })
    }
}

impl Verdict {
    pub(crate) fn new(both: [&Trial; 2], domain: &Domain) -> Self {
        let (error, loss) = (both.map(|it| it.regression.error()), both[1].regression.design.loss);
        let unseen = Some(both).filter(|_| domain.is_sample()).and_then(|both| {
            let [without, with] = both.map(|it| {
                it.unseen.get_or_init(|| it.regression.unseen(domain, &Context::default()))
            });
            Some(with.as_ref()?.by(loss).minus(without.as_ref()?.by(loss)))
        });
        let effect = match unseen.map(|change| (change.difference, change.interval)) {
            _ if error[0] - error[1] <= NOTICEABLE * error[0] + 1e-9 * domain.step() => {
                Effect::DoesNotHelp
            }
            _ if !domain.is_sample() => Effect::Helps,
            // The worst error has no interval.
            Some((..0.0, _)) if loss == Loss::Worst => Effect::Helps,
            Some((_, Some(interval))) if interval.1 < 0.0 => Effect::Helps,
            Some((_, Some(interval))) if interval.0 > 0.0 => Effect::DoesNotHelp,
            _ => Effect::Unproven,
        };
        let rmse = both.map(|trial| trial.regression.scores.rmse);
        Self { effect, rmse, error, unseen, needs_others: false }
    }
}

/// The largest of 1, 2, 5, 10, 20 and so on, or their fractions, that is no more than `size`.
fn round_step(size: f64) -> f64 {
    let power = libm::exp10(libm::log10(size).floor());
    multiple([5.0, 2.0].into_iter().find(|first| first * power <= size).unwrap_or(1.0), power)
}

impl Idea {
    /// `None` if the study has no added term, or no other.
    pub(crate) fn judge(study: &Study, model: &Model, domain: &Domain) -> Result<Option<Self>> {
        let added = study.terms.iter().positions(|term| term.is_added).collect_vec();
        if added.is_empty() || added.len() == study.terms.len() {
            return Ok(None);
        }
        let terms = |with: &[usize]| {
            let terms = study
                .terms
                .iter()
                .enumerate()
                .filter(|(at, term)| !term.is_added || with.contains(at));
            terms.map(|(_, term)| term.clone()).collect_vec()
        };
        let trial = |with: &[usize]| Trial::new(&study.with_terms(terms(with)), domain);
        let (loaded, whole) = (trial(&[])?, trial(&added)?);
        let judge = |&term: &usize| {
            let others = added.iter().copied().filter(|&other| other != term).collect_vec();
            if others.is_empty() {
                return Ok(Verdict::new([&loaded, &whole], domain));
            }
            let alone = Verdict::new([&loaded, &trial(&[term])?], domain);
            if alone.effect == Effect::Helps {
                return Ok(alone);
            }
            // Two terms may be useless apart, as each side's pips can be.
            let last =
                Verdict { needs_others: true, ..Verdict::new([&trial(&others)?, &whole], domain) };
            Ok(if last.effect == Effect::Helps { last } else { alone })
        };
        let verdicts: Vec<Verdict> = added.iter().map(judge).collect::<Result<_>>()?;
        let helpful = added.iter().zip(&verdicts).filter(|it| it.1.effect == Effect::Helps);
        let mut on_card = terms(&helpful.map(|it| *it.0).collect_vec());
        let fewer = (on_card.len() < study.terms.len())
            .then(|| Model::fit(&study.with_terms(on_card.clone()), domain));
        let fewer = fewer.transpose()?;
        let kept = fewer.as_ref().unwrap_or(model);
        let together = Verdict::new([&loaded, &whole], domain);
        let using = Using::find(kept, loaded.regression, domain)?;
        for (feature, &step) in using.iter().flat_map(|it| kept.features().zip(&it.finer_steps)) {
            let term = on_card.iter_mut().find(|term| term.feature.name == feature.name);
            term.expect("a model's terms are its study's").step = Some(step);
        }
        Ok(Some(Self {
            study: study.with_terms(on_card),
            each: added
                .iter()
                .map(|&term| study.terms[term].feature.name.clone())
                .zip(verdicts)
                .collect(),
            together,
            card: using.as_ref().map_or(&kept.rounded, |using| &using.formula).clone(),
            using,
        }))
    }
}

impl Using {
    /// If a useful added term rounds to 0, tries finer and finer grids, until those
    /// terms pay their way.
    fn find(model: &Model, without: Regression, domain: &Domain) -> Result<Option<Self>> {
        let (terms, error) = (model.regression.terms().collect_vec(), model.regression.error());
        // A term has a coefficient in each case, and a table has several.
        let size = |formula: &Piecewise, term: usize| {
            let all = formula.pieces.iter().flat_map(|piece| &piece.formula.terms);
            let own = all.filter(|it| it.listed().name == terms[term].feature.name);
            own.fold(0.0, |most, it| it.coefficient.abs().max(most))
        };
        let vanishes = |term: &usize| size(&model.rounded, *term) == 0.0;
        let added = terms.iter().positions(|term| term.is_added).collect_vec();
        if !added.iter().any(vanishes) {
            return Ok(None);
        }
        // One that only repeats another added term may stay at 0.
        let alone = model.regression.without_each()?;
        let useful = added
            .into_iter()
            .filter(|&term| alone[term][1] - error > NOTICEABLE * alone[term][1])
            .collect_vec();
        let rescued = useful
            .iter()
            .copied()
            .filter(vanishes)
            .map(|term| terms[term].feature.name.clone())
            .collect_vec();
        let Some((_, to_beat)) =
            model.round_on(&model.steps, domain).filter(|_| !rescued.is_empty())
        else {
            return Ok(None);
        };
        let (usual, without) = (domain.step(), Model::round(without, domain)?);
        let finer = |(others, own): (f64, f64)| {
            let step = |(term, &step): (usize, &f64)| match useful.contains(&term) {
                true => step.min(round_step(own * size(&model.fitted, term))),
                false => step.min(multiple(others, usual)),
            };
            model.steps.iter().enumerate().map(step).collect_vec()
        };
        let ladder = [(1.0, 2.0), (1.0, 1.0), (1.0, 0.3), (0.5, 0.3), (0.1, 0.1), (0.01, 0.01)];
        let mut found = None;
        for steps in ladder.map(finer) {
            let step_of = |(feature, &own): (&Feature, &f64)| {
                model
                    .features()
                    .position(|ours| ours.name == feature.name)
                    .map_or(own, |term| steps[term])
            };
            let shared = without.features().zip(&without.steps).map(step_of).collect_vec();
            let rounded = model.round_on(&steps, domain).zip(without.round_on(&shared, domain));
            let Some(((formula, reached), (plain, error_without))) = rounded else { continue };
            if useful.iter().any(|&term| size(&formula, term) == 0.0) {
                continue;
            }
            let (rescued, plain) = (rescued.clone(), domain.scored(&plain)?.scores);
            found = Some(Self { formula, rescued, finer_steps: steps, without: plain });
            // It should keep a good part of what it gains before rounding.
            if reached < error_without.min(to_beat) - (without.regression.error() - error) / 3.0 {
                break;
            }
        }
        Ok(found)
    }
}
