//! A study's terms, counted on a domain, and the columns that they give a fit.

use std::sync::Arc;

use itertools::{Itertools, izip};
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::text::{grouped, trimmed};
use pipple_formulas::features::{Feature, Levels, Link, Term, distinct};

use super::{Bounds, Cut, Loss, Study, StudyTerm};
use crate::domain::Domain;

const MOST_ENTRIES: usize = 40;
const MOST_COLUMNS: usize = 128;

/// A number for each position of a domain. Folds and cases share it.
pub(crate) type Values = Arc<[f64]>;

#[derive(Clone)]
pub(crate) struct Design {
    pub terms: Vec<(StudyTerm, Values)>,
    pub cut: Option<(Cut, Values)>,
    pub target: Values,
    pub link: Link,
    pub loss: Loss,
}

/// One coefficient: that of a term, or of an entry of a table.
#[derive(Clone)]
pub(crate) struct Column {
    pub term: Term,
    pub values: Values,
    pub bounds: Bounds,
    /// The place of its term in the design.
    pub place: usize,
}

impl Column {
    pub(crate) fn is_fixed(&self) -> bool {
        self.bounds.fixed().is_some()
    }

    pub(crate) fn named(&self) -> (&str, &[f64]) {
        (&self.term.feature.name, &self.values)
    }
}

/// The different values of a count on the positions that have weight.
pub(super) fn seen(values: &[f64], weights: &[f64]) -> Vec<f64> {
    distinct(izip!(values, weights).filter(|row| *row.1 > 0.0).map(|row| *row.0))
}

impl Design {
    /// It leaves out the optional terms that these positions cannot supply.
    pub(super) fn new(study: &Study, domain: &Domain, target: &[f64]) -> Result<Self> {
        let is_counted = |term: &&StudyTerm| {
            !term.is_optional
                || (domain.opponent(0).is_some() || !term.feature.expression.looks_at_opponent())
                    && (domain.is_wide() || !term.is_about_men_outside())
        };
        let counted = |term: &StudyTerm| {
            // An optional term that is the same everywhere is left out later.
            let evaluate =
                if term.is_optional { Domain::evaluate } else { Domain::evaluate_to_fit };
            Ok((term.clone(), evaluate(domain, &term.feature)?.into()))
        };
        let terms: Vec<_> =
            study.terms.iter().filter(is_counted).map(counted).collect::<Result<_>>()?;
        require!(!terms.is_empty(), "the study has no features that these positions can supply");
        let cut = study.cut.clone().map(|cut| {
            let values = domain.evaluate(&Feature::unnamed(cut.count.clone()));
            Ok::<_, Error>((cut, values.map_err(|error| error.at("in the split"))?.into()))
        });
        let (cut, target) = (cut.transpose()?, target.into());
        let design = Self { terms, cut, target, link: domain.link(), loss: study.loss };
        design.check_tables(domain.weights())?;
        Ok(design)
    }

    fn check_tables(&self, weights: &[f64]) -> Result<()> {
        let mut columns = 0;
        for (StudyTerm { feature: Feature { name, .. }, entries, .. }, values) in &self.terms {
            let values = entries.as_ref().map_or(vec![0.0], |_| seen(values, weights));
            if values.len() > MOST_ENTRIES {
                return Err(Error::TooLarge(format!(
                    "the table `{name}` would have {} entries, and the limit is {MOST_ENTRIES}. Give \
                     it a count with fewer values, such as \"min(p1, 4)\" or \"floor(pips / 10)\"",
                    grouped(values.len())
                )));
            }
            let shown = values.iter().map(|&value| trimmed(value, 9)).collect_vec();
            require!(
                shown.iter().all_unique(),
                "the values of the table `{name}` are too close to tell apart"
            );
            let mut named = entries.iter().flatten().map(|entry| trimmed(entry.0, 9));
            if let Some(value) = named.find(|value| !shown.contains(value)) {
                return Err(invalid!(
                    "the table `{name}` has no entry {value}, but only {}",
                    shown.join(", ")
                ));
            }
            columns += values.len();
        }
        require!(
            columns <= MOST_COLUMNS,
            "a formula has at most {MOST_COLUMNS} coefficients, with its tables' entries"
        );
        Ok(())
    }

    /// The same with only the terms at some places.
    pub(super) fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept = self.terms.iter().enumerate().filter(|(place, _)| is_kept(*place));
        Self { terms: kept.map(|(_, term)| term.clone()).collect(), ..self.clone() }
    }

    /// A table has an entry for each value that has weight.
    pub(super) fn columns(&self, weights: &[f64]) -> Vec<Column> {
        let of_term = |(place, (own, values)): (usize, &(StudyTerm, Values))| {
            let Some(constrained) = &own.entries else {
                let term = Term { feature: own.feature.clone(), coefficient: 0.0, entry: None };
                return vec![Column { term, values: values.clone(), bounds: own.bounds, place }];
            };
            let seen = seen(values, weights);
            let levels = Levels::of_values(&own.feature.expression, &seen);
            let places = values.iter().map(|&value| levels.place(value)).collect_vec();
            let entry = |(level, term): (usize, Term)| {
                let named =
                    constrained.iter().find(|it| trimmed(it.0, 9) == trimmed(seen[level], 9));
                let values = places.iter().map(|&it| f64::from(it == level)).collect();
                Column { term, values, bounds: named.map_or(own.bounds, |it| it.1), place }
            };
            levels.entries(&own.feature, &seen).into_iter().enumerate().map(entry).collect()
        };
        self.terms.iter().enumerate().flat_map(of_term).collect()
    }

    /// Whether one pass of least squares finds each case's coefficients.
    pub(crate) fn is_least_squares(&self) -> bool {
        self.link == Link::Identity && self.loss == Loss::Squared && !self.is_bounded()
    }

    fn is_bounded(&self) -> bool {
        let mut all = self.terms.iter().flat_map(|(term, _)| term.constraints());
        all.any(|bounds| bounds.fixed().is_none())
    }
}
