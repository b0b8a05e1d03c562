//! Expressions and formulas, worked out on every position of a domain.

use itertools::izip;
use pipple_engine::error::{Remedy, Result, invalid, require};
use pipple_formulas::features::{Expression, Feature, Formula, Piece, Piecewise, Variable};
use rayon::prelude::*;

use super::Domain;

pub(crate) fn check_no_target(feature: &Feature) -> Result<()> {
    require!(
        !feature.expression.uses_target(),
        "`{}` uses `target`, which is the answer itself. Only a filter or a grouping may",
        feature.name
    );
    Ok(())
}

impl Domain {
    /// A position in words: its roller, and his opponent if he matters.
    pub(crate) fn describe(&self, row: usize) -> String {
        let against = self.opponent(row).map(|his| format!(" against {his}"));
        format!("{}{}", self.positions()[row], against.unwrap_or_default())
    }

    /// The weights, with 0 wherever `test` fails.
    pub(crate) fn weights_where(&self, test: &Expression) -> Result<Vec<f64>> {
        let passes = self.passes(test)?;
        Ok(self.weights().iter().zip(passes).map(|(w, passes)| w * f64::from(passes)).collect())
    }

    /// A function from an expression and a row to the expression's value there.
    pub(crate) fn evaluator(&self) -> impl Fn(&Expression, usize) -> f64 + Sync + '_ {
        let his = Variable::all().map(|v| self.find(&format!("opponent_{}", v.name())));
        let columns =
            Variable::all().map(|v| self.find(v.name())).chain(his).chain([Some(self.exact())]);
        let columns: Vec<Option<&[f64]>> = columns.collect();
        move |expression, row| {
            expression
                .value(&|variable| columns[variable.index()].map_or(0.0, |column| column[row]))
        }
    }

    /// A feature's value on each position.
    pub(crate) fn evaluate(&self, feature: &Feature) -> Result<Vec<f64>> {
        /// Sums of squares of larger values could overflow.
        const LARGEST: f64 = 1e100;
        require!(
            self.opponent(0).is_some() || !feature.expression.looks_at_opponent(),
            "`{}` counts the opponent's men, and these positions have one side only",
            feature.name
        );
        let value = self.evaluator();
        let rows = (0..self.len()).into_par_iter().with_min_len(4096);
        let values: Vec<f64> = rows.map(|row| value(&feature.expression, row)).collect();
        let needs_home = !feature.expression.is_for_players() && !feature.expression.uses_target();
        let is_home = |row: usize| {
            self.opponent(row).into_iter().chain([&self.positions()[row]]).all(|it| it.is_home())
        };
        match values.iter().position(|value| value.is_nan() || value.abs() > LARGEST) {
            None => Ok(values),
            Some(row) if needs_home && !is_home(row) => Err(invalid!(
                "`{}` uses persistence, which only bearoffs have, and {} is none",
                feature.name,
                self.describe(row)
            )),
            Some(row) => Err(invalid!(
                "`{}` is {} at position {}: it gives {:e}",
                feature.name,
                if values[row].is_finite() { "too large" } else { "not finite" },
                self.describe(row),
                values[row]
            )),
        }
    }

    /// The values of a feature that is to have a coefficient.
    pub(crate) fn evaluate_to_fit(&self, feature: &Feature) -> Result<Vec<f64>> {
        /// Squares of smaller values could vanish.
        const SMALLEST: f64 = 1e-100;
        check_no_target(feature)?;
        let values = self.evaluate(feature)?;
        require!(
            self.is_wide()
                || !feature.expression.looks_outside()
                || values.iter().any(|&v| v != values[0]) => Remedy::MenOutside,
            "`{}` counts men outside, and these positions are all home",
            feature.name
        );
        require!(
            self.find("contact").is_some()
                || !feature.expression.looks_at_contact()
                || values.iter().any(|&v| v != values[0]) => Remedy::KeepContact,
            "`{}` counts contact, and these positions are all races.",
            feature.name
        );
        let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
        require!(
            largest == 0.0 || largest >= SMALLEST,
            "`{}` is too small to fit: it is never above {largest:.1e}. Multiply it by a large number",
            feature.name
        );
        Ok(values)
    }

    pub(crate) fn passes(&self, test: &Expression) -> Result<Vec<bool>> {
        let values = self.evaluate(&Feature::unnamed(test.clone()))?;
        Ok(values.into_iter().map(|value| value != 0.0).collect())
    }

    /// The sum of the terms on each position, by the formula of its case.
    pub(crate) fn sums_by_case(&self, formula: &Piecewise) -> Result<Vec<f64>> {
        let mut sums = vec![0.0; self.len()];
        for Piece { when, formula } in &formula.pieces {
            let holds =
                when.as_ref().map_or_else(|| Ok(vec![true; self.len()]), |it| self.passes(it))?;
            let own = izip!(&mut sums, self.sums(formula)?, holds).filter(|row| row.2);
            own.for_each(|(sum, own, _)| *sum = own);
        }
        Ok(sums)
    }

    /// The sum of a formula's terms on each position.
    pub(crate) fn sums(&self, formula: &Formula) -> Result<Vec<f64>> {
        let mut sums = vec![0.0; self.len()];
        for term in &formula.terms {
            for (sum, value) in sums.iter_mut().zip(self.evaluate(&term.feature)?) {
                *sum += term.coefficient * value;
            }
        }
        Ok(sums)
    }

    /// Exact minus estimate, the one sign used everywhere: positive means "add more".
    pub(crate) fn residuals(&self, estimates: &[f64]) -> Vec<f64> {
        let noise = super::Noise::beside(self.exact().iter().copied());
        self.exact()
            .iter()
            .zip(estimates)
            .map(|(exact, ours)| noise.removed(exact - ours))
            .collect()
    }
}
