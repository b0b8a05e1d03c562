//! Finds the field that each of a study's mistakes belongs to.

use pipple_engine::error::{Error, Remedy};
use pipple_formulas::features::same_name;
use serde::Serialize;
use ts_rs::TS;

use super::study::{StudyDraft, Term};
use crate::remedy::explained;

const NO_FAMILY: &str = "type a family, such as 1:2-14 7-24:1 for a stack and a straggler";

#[derive(Serialize, TS)]
pub struct Fault {
    /// A key of the study, or a path such as `feature.2.step` or `by.0`.
    field: String,
    message: String,
}

impl Fault {
    /// Beside its field, a message need not say which key or term it is about.
    pub fn new(field: impl ToString, error: &Error) -> Self {
        match error {
            Error::At { place, cause } if place.starts_with("in `") => Self::new(field, cause),
            _ => Self { field: field.to_string(), message: explained(error) },
        }
    }
}

/// Copies one field, and any that it depends on, to a blank.
type Copier<T> = fn(&T, &mut T);

const KEYS: [(&str, Copier<StudyDraft>); 7] = [
    ("where", |from, to| to.r#where = from.r#where.clone()),
    ("words", |from, to| to.words = from.words.clone()),
    ("family", |from, to| (to.is_family, to.family) = (from.is_family, from.family.clone())),
    ("sample", |from, to| {
        (to.is_family, to.family, to.sample) = (from.is_family, "1:1".into(), from.sample.clone());
    }),
    ("points", |from, to| to.points = from.points.clone()),
    ("split", |from, to| to.split = from.split.clone()),
    ("example", |from, to| (to.contact, to.example) = (from.contact, from.example.clone())),
];

const TERM_KEYS: [(&str, Copier<Term>); 6] = [
    ("name", |from, to| to.name = from.name.clone()),
    ("expression", |from, to| {
        (to.expression, to.is_table) = (from.expression.clone(), from.is_table);
    }),
    ("words", |from, to| to.words = from.words.clone()),
    ("step", |from, to| to.step = from.step.clone()),
    ("constraint", |from, to| to.constraint = from.constraint.clone()),
    ("entries", |from, to| (to.is_table, to.entries) = (from.is_table, from.entries.clone())),
];

impl StudyDraft {
    /// Tries each field in a study of its own, so that the library's own checks find every mistake.
    pub fn faults(&self) -> Vec<Fault> {
        if self.is_family && self.family.trim().is_empty() {
            return vec![Fault::new("family", &Error::Invalid(NO_FAMILY.into()))];
        }
        let mut faults = Vec::new();
        for (key, copy) in KEYS {
            let mut alone = Self::default();
            copy(self, &mut alone);
            faults.extend(alone.study().err().map(|error| Fault::new(key, &error)));
        }
        for (place, term) in self.terms() {
            let refusal =
                |term: Term| Self { feature: vec![term], ..Self::default() }.study().err();
            let mut fault = |key: &str, error: Error| {
                faults.push(Fault::new(format!("feature.{place}.{key}"), &error));
            };
            for (key, copy) in refusal(term.clone()).map_or(&[][..], |_| &TERM_KEYS) {
                let mut alone =
                    Term { name: "a".into(), expression: "men".into(), ..Term::default() };
                copy(term, &mut alone);
                refusal(alone).into_iter().for_each(|error| fault(key, error));
            }
            if self.terms().any(|(at, other)| at < place && same_name(&other.name(), &term.name()))
            {
                fault("name", Error::Invalid("another term has this name".into()));
            }
        }
        faults
    }

    /// The field that an error of the fit is about, if it is about one.
    pub fn field_of(&self, error: &Error) -> Option<String> {
        let message = error.to_string();
        let mentioned = |(place, term): (usize, &Term)| {
            Some((message.find(&format!("`{}`", term.name()))?, place))
        };
        let term = self.terms().filter_map(mentioned).min().map(|(_, place)| place);
        let key = match (error, error.remedy()) {
            (Error::EmptyDomain { .. }, _) => "where",
            // A term that fails on the example is mended at the term.
            (Error::At { place, .. }, _) if place == "in `example`" && term.is_none() => "example",
            (Error::At { place, .. }, _) if *place == self.weights => "weights",
            (Error::At { place, .. }, _) if place.starts_with("in the case") => "split",
            (_, Some(Remedy::Sample)) => "family",
            (_, Some(Remedy::Threshold)) => "split",
            (_, Some(Remedy::FinerStep)) if let Some(place) = term => {
                &format!("feature.{place}.constraint")
            }
            (_, Some(Remedy::MenOutside) | None) if let Some(place) = term => {
                &format!("feature.{place}.expression")
            }
            (_, Some(_)) => "weights",
            _ if message.contains("filter") => "where",
            _ if !self.split.trim().is_empty() && message.contains(self.split.trim()) => "split",
            _ => return None,
        };
        Some(key.into())
    }
}
