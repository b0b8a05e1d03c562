//! Whether each feature that a user added helps, and how to keep them when rounding would not.

use std::cell::OnceCell;

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Formula};
use serde::Serialize;

use crate::domain::Domain;
use crate::fit::rounding::multiple;
use crate::fit::{Model, Regression, Study, StudyTerm};
use crate::league::{Difference, Score};

/// A smaller gain, as a share of the RMSE, is none that a player could notice.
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
    /// What they change in the cross-validated RMSE, for a file of positions.
    pub unseen: Option<Difference>,
    /// Whether the study that they were set against has the other added terms too.
    pub needs_others: bool,
}

/// The best rounded formula that has the helpful terms in it.
pub(crate) struct Using {
    pub formula: Formula,
    /// Those that the study's steps round to 0.
    pub rescued: Vec<String>,
    /// The rounding step of each term, since the study's were too coarse.
    pub finer_steps: Vec<f64>,
    /// The best RMSE on the same grid without the idea.
    pub rmse_without: f64,
}

/// The terms that were added to a study since it was loaded.
pub(crate) struct Idea {
    pub each: Vec<(String, Verdict)>,
    pub together: Verdict,
    /// `None` unless a term that helps is 0 in the rounded formula.
    pub using: Option<Using>,
    /// The rounded formula to use, which has no added term that does not help.
    pub card: Formula,
    /// The study whose rounded formula is that card.
    pub study: Study,
}

/// A study with some of its added terms.
pub(crate) struct Trial {
    pub regression: Regression,
    unseen: OnceCell<Option<Score>>,
}

impl Trial {
    pub(crate) fn new(terms: &[StudyTerm], domain: &Domain) -> Result<Self> {
        let regression = Regression::fit(terms, domain, domain.exact(), domain.weights())?;
        Ok(Self { regression, unseen: OnceCell::new() })
    }
}

impl Verdict {
    pub(crate) fn new([without, with]: [&Trial; 2], domain: &Domain) -> Self {
        let rmse = [without, with].map(|trial| trial.regression.rmse);
        let unseen = domain.list().and_then(|_| {
            let [without, with] = [without, with].map(|it| {
                it.unseen.get_or_init(|| it.regression.unseen(domain, &Context::default()))
            });
            Some(with.as_ref()?.minus(without.as_ref()?))
        });
        let effect = match unseen.and_then(|change| change.interval) {
            _ if rmse[0] - rmse[1] <= NOTICEABLE * rmse[0] + 1e-9 * domain.step() => {
                Effect::DoesNotHelp
            }
            _ if domain.list().is_none() => Effect::Helps,
            Some(interval) if interval.1 < 0.0 => Effect::Helps,
            Some(interval) if interval.0 > 0.0 => Effect::DoesNotHelp,
            _ => Effect::Unproven,
        };
        Self { effect, rmse, unseen, needs_others: false }
    }
}

/// The largest of 1, 2, 5, 10, 20 and so on, or their fractions, that is no more than `size`.
fn round_step(size: f64) -> f64 {
    let power = libm::exp10(libm::log10(size).floor());
    multiple([5.0, 2.0].into_iter().find(|first| first * power <= size).unwrap_or(1.0), power)
}

impl Idea {
    /// `None` if the study has no added term, or no other.
    pub(crate) fn judge(study: &Study, domain: &Domain) -> Result<Option<Self>> {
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
        let trial = |with: &[usize]| Trial::new(&terms(with), domain);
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
        let kept = Model::round(Trial::new(&on_card, domain)?.regression, domain)?;
        let together = Verdict::new([&loaded, &whole], domain);
        let using = Using::find(&kept, &Model::round(loaded.regression, domain)?, domain)?;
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
            card: using.as_ref().map_or(kept.rounded, |using| using.formula.clone()),
            using,
        }))
    }
}

impl Using {
    /// If a useful added term rounds to 0, tries finer and finer grids, until those
    /// terms pay their way.
    fn find(model: &Model, without: &Model, domain: &Domain) -> Result<Option<Self>> {
        let (terms, rmse) = (&model.regression.terms, model.regression.rmse);
        let vanishes = |term: &usize| model.rounded.terms[*term].coefficient == 0.0;
        let added = terms.iter().positions(|term| term.is_added).collect_vec();
        if !added.iter().any(vanishes) {
            return Ok(None);
        }
        // One that only repeats another added term may stay at 0.
        let alone = model.regression.rmse_without(domain)?;
        let useful = added
            .into_iter()
            .filter(|&term| alone[term] - rmse > NOTICEABLE * alone[term])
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
        let usual = domain.step();
        let finer = |(others, own): (f64, f64)| {
            let step = |(term, &step): (usize, &f64)| match useful.contains(&term) {
                true => step.min(round_step(own * model.fitted.terms[term].coefficient.abs())),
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
            let Some(((formula, reached), (_, rmse_without))) = rounded else { continue };
            if useful.iter().any(|&term| formula.terms[term].coefficient == 0.0) {
                continue;
            }
            found =
                Some(Self { formula, rescued: rescued.clone(), finer_steps: steps, rmse_without });
            // It should keep a good part of what it gains before rounding.
            if reached < rmse_without.min(to_beat) - (without.regression.rmse - rmse) / 3.0 {
                break;
            }
        }
        Ok(found)
    }
}
