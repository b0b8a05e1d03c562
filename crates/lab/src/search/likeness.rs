//! What a candidate says that a study does not, and whether two candidates are one idea.

use itertools::{Itertools, izip};
use ndarray::{Array1, Array2, aview1};
use pipple_engine::error::Result;
use pipple_formulas::features::Feature;

use crate::domain::Domain;
use crate::fit::{Case, LeastSquares, Model};

/// Two candidates are one idea if they are correlated more closely than this, or if their new parts are.
const ALIKE: f64 = 0.9;
const ALIKE_IN_NEWS: f64 = 0.5;
/// With this looser tie, they are one if they differ only in their numbers, or if the lesser keeps under
/// this share of its gain once the better is added.
const RELATED: f64 = 0.3;
const KEPT_GAIN: f64 = 0.25;

/// What one case's terms already say, under some weights.
pub(super) struct Span {
    rows: Vec<usize>,
    roots: Array1<f64>,
    /// Its rows are uncorrelated, and of length 1.
    basis: Array2<f64>,
}

impl Span {
    pub(super) fn new(case: &Case, weights: &[f64]) -> Option<Self> {
        let columns = case.loose().map(|it| ("", aview1(&it.values))).collect_vec();
        let directions = LeastSquares::fit(&columns, weights, weights).ok()?.directions();
        let rows = weights.iter().positions(|&weight| weight > 0.0).collect_vec();
        let roots: Array1<f64> = rows.iter().map(|&row| weights[row].sqrt()).collect();
        let values = Array2::from_shape_fn((columns.len(), rows.len()), |(term, at)| {
            columns[term].1[rows[at]] * roots[at]
        });
        let basis = (directions / roots.dot(&roots).sqrt())
            .t()
            .dot(&values)
            .as_standard_layout()
            .into_owned();
        Some(Self { rows, roots, basis })
    }

    /// The weighted part of some values that the terms do not say. It is 0 if that is only noise.
    pub(super) fn new_part(&self, values: &[f64]) -> Array1<f64> {
        let mut part = izip!(&self.rows, &self.roots)
            .map(|(&row, root)| values[row] * root)
            .collect::<Array1<_>>();
        let whole = part.dot(&part);
        for (said, share) in izip!(self.basis.rows(), self.basis.dot(&part)) {
            part.scaled_add(-share, &said);
        }
        if part.dot(&part) > 1e-10 * whole { part } else { part * 0.0 }
    }
}

pub(super) struct Likeness {
    /// A candidate's new part, and the candidate itself about its mean. Both have length 1.
    parts: [Array1<f64>; 2],
    /// Its new part times the study's residuals.
    pull: f64,
    /// Its expression without the numbers. Men short of a number are the mirror of men over it.
    form: String,
}

impl Likeness {
    pub(super) fn is_like(&self, lesser: &Self) -> bool {
        let [new, own] = [0, 1].map(|part| self.parts[part].dot(&lesser.parts[part]));
        let kept = (1.0 - new * self.pull / lesser.pull).powi(2) / (1.0 - new * new);
        own.abs() > ALIKE
            || new.abs() > ALIKE_IN_NEWS
            || new.abs().max(own.abs()) > RELATED && (self.form == lesser.form || kept < KEPT_GAIN)
    }
}

/// What a fitted study already says, in all its cases.
pub(super) struct Known<'a> {
    domain: &'a Domain,
    spans: Vec<Span>,
    residuals: Array1<f64>,
}

fn new_part(spans: &[Span], values: &[f64]) -> Array1<f64> {
    spans.iter().flat_map(|span| span.new_part(values)).collect()
}

impl<'a> Known<'a> {
    pub(super) fn new(model: &Model, domain: &'a Domain) -> Result<Self> {
        let cases = model.regression.cases.iter();
        let spans = cases.filter_map(|case| Span::new(case, &case.weights)).collect_vec();
        let residuals = new_part(&spans, &domain.scored(&model.fitted)?.residuals);
        Ok(Self { domain, spans, residuals })
    }

    /// The feature must be finite on the domain.
    pub(super) fn likeness(&self, feature: &Feature) -> Likeness {
        let values = self.domain.evaluate(feature).expect("it is finite");
        let mean = self.domain.spread(&values).0;
        let own = izip!(&values, self.domain.weights())
            .map(|(value, weight)| (value - mean) * weight.sqrt());
        let parts = [new_part(&self.spans, &values), own.collect()];
        let parts = parts.map(|it| &it / it.dot(&it).sqrt().max(f64::MIN_POSITIVE));
        let text = feature.expression.to_string().replace("short", "over");
        let form = text.replace(|it: char| it.is_ascii_digit() || ", ".contains(it), "");
        Likeness { pull: parts[0].dot(&self.residuals), parts, form }
    }
}
