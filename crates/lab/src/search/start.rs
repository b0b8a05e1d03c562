//! The study that a search starts from: terms that every formula has, with their constraints.

use itertools::{Itertools, izip};
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Formula, Link, Target, same_name};

use crate::domain::Domain;
use crate::fit::{LeastSquares, Loss, Regression, Study, StudyTerm, linearised};

#[derive(Clone)]
pub struct Start {
    pub(crate) study: Study,
    /// The rounding step of the terms that are found, if it is not the usual one.
    pub(crate) step: Option<f64>,
}

/// A start as a search by least squares sees it.
pub(super) struct Footing {
    /// Its free terms and entries, which are independent of each other and of the constant.
    pub kept: Vec<Feature>,
    /// Their steps.
    pub steps: Vec<f64>,
    /// Its fixed terms, but for the constant.
    pub fixed: Formula,
    /// What is left to fit beside those.
    pub values: Vec<f64>,
    pub weights: Vec<f64>,
}

impl Start {
    pub(super) fn empty() -> Self {
        Self { study: Study::empty("true".parse().expect("it is an expression"), None), step: None }
    }

    /// Whether least squares on an even grid gives each formula as it is to be shown.
    pub(super) fn is_plain(&self, domain: &Domain) -> bool {
        self.study.terms.is_empty()
            && self.study.loss == Loss::Squared
            && domain.link() == Link::Identity
    }

    pub(super) fn has(&self, feature: &Feature) -> bool {
        self.study.features().any(|own| own.expression.is_same(&feature.expression))
    }

    /// Its study with more terms, and a constant.
    pub(super) fn with(&self, features: impl IntoIterator<Item = Feature>) -> Study {
        let mut study = self.study.clone();
        for mut feature in features.into_iter().chain([Feature::constant()]) {
            if !study.features().any(|own| own.expression.is_same(&feature.expression)) {
                while study.features().any(|own| same_name(&own.name, &feature.name)) {
                    feature.name.push('+');
                }
                study.terms.push(StudyTerm::new(feature, self.step));
            }
        }
        study
    }

    pub(super) fn footing(&self, domain: &Domain, weights: &[f64]) -> Result<Footing> {
        let (link, exact) = (domain.link(), domain.exact());
        // Near a good formula, the likelihood is least squares with other values and weights.
        let usual = if domain.target().is_chance() { domain.target().clone() } else { Target::Win };
        let near = (link != Link::Identity)
            .then(|| Regression::fit(&Study::of(usual), domain, exact, weights).ok());
        let near = near.flatten().map_or(vec![0.0; domain.len()], |it| it.sums);
        let (values, near_weights) = linearised(link, &near, exact, weights);
        let mut footing = Footing {
            kept: Vec::new(),
            steps: Vec::new(),
            fixed: Formula { terms: Vec::new() },
            values,
            weights: near_weights,
        };
        if self.study.terms.is_empty() {
            return Ok(footing);
        }
        let own = Regression::fit(&self.with([]), domain, exact, weights)?;
        let (case, ones) = (&own.cases[0], vec![1.0; domain.len()]);
        let columns =
            [("", &ones[..])].into_iter().chain(case.free().map(|it| it.named())).collect_vec();
        let dependent = LeastSquares::dependent(&columns, weights);
        let kept =
            case.free().zip(1..).filter(|(_, place)| dependent.iter().all(|it| it.0 != *place));
        let step = |place: usize| own.design.terms[place].0.step.unwrap_or(domain.step());
        (footing.kept, footing.steps) =
            kept.map(|(it, _)| (it.term.feature.clone(), step(it.place))).unzip();
        let terms = izip!(own.fitted().pieces.remove(0).formula.terms, &case.columns);
        let fixed =
            terms.filter(|(term, column)| column.is_fixed() && !term.feature.expression.is_one());
        footing.fixed.terms = fixed.map(|(term, _)| term).collect();
        izip!(&mut footing.values, domain.sums(&footing.fixed)?)
            .for_each(|(value, sum)| *value -= sum);
        Ok(footing)
    }
}
