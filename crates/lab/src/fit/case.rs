//! One formula, fitted to one case of a split or to all the positions.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use pipple_engine::error::{Error, Result};
use pipple_formulas::features::{Expression, Formula, Term};

use super::design::{Column, Design};
use super::solve::{Problem, Solution, too_few_rows};
use super::{Bounds, LeastSquares, Loss, linearised};
use crate::domain::{Domain, Split};
use crate::league::FEWEST_GAMES;

/// Which terms are left out, and not refused, where the others already say the same.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spare {
    /// The optional ones, and those that a table makes needless.
    Optional,
    /// In a case or a fold, a term may say nothing that it says elsewhere.
    Any,
}

#[derive(Clone)]
pub(crate) struct Case {
    /// `None` for all the positions.
    pub when: Option<Expression>,
    /// They are 0 outside the case.
    pub weights: Vec<f64>,
    pub columns: Vec<Column>,
    /// Of the columns that are not fixed.
    pub solution: Solution,
}

fn problem<'a>(design: &'a Design, columns: &'a [Column], weights: &'a [f64]) -> Problem<'a> {
    let mut offset = vec![0.0; weights.len()];
    for (column, times) in columns.iter().filter_map(|it| Some((it, it.bounds.fixed()?))) {
        izip!(&mut offset, &*column.values).for_each(|(sum, value)| *sum += times * value);
    }
    let free = columns.iter().filter(|column| !column.is_fixed());
    let (columns, bounds) = free.map(|column| (column.named(), column.bounds)).unzip();
    let Design { target, link, loss, .. } = design;
    Problem { columns, bounds, offset, target, weights, link: *link, loss: *loss }
}

/// Leaves out the spare columns that depend on others. A table's entry is held at 0 instead.
fn independent(
    design: &Design,
    mut columns: Vec<Column>,
    weights: &[f64],
    spare: Spare,
) -> Result<Vec<Column>> {
    let is_bounded = |it: &Column| it.bounds != Bounds::FREE && !it.is_fixed();
    // Such a table cannot take the constant's place.
    let has_bounded_table = columns.iter().any(|it| it.term.entry.is_some() && is_bounded(it));
    // The last in this order are blamed. A table gives up its lowest entry, and the constant stays if it can.
    let rank = |&index: &usize| {
        let Column { term, place, bounds, .. } = &columns[index];
        let is_one = term.feature.expression.is_one();
        match (&term.entry, spare) {
            (None, _) if is_one && has_bounded_table => (0, 0, 0),
            (Some(_), _) => (0, 1 + *place, usize::MAX - index),
            (None, Spare::Any) if *bounds != Bounds::FREE => (3, index, 0),
            (None, Spare::Any) => (2 - usize::from(is_one), index, 0),
            _ if design.terms[*place].0.is_optional && *bounds == Bounds::FREE => {
                (3 - usize::from(is_one), index, 0)
            }
            _ => (1, index, 0),
        }
    };
    let order =
        (0..columns.len()).filter(|&it| !columns[it].is_fixed()).sorted_by_key(rank).collect_vec();
    let dependent = LeastSquares::dependent(
        &order.iter().map(|&it| columns[it].named()).collect_vec(),
        weights,
    );
    let rows = weights.iter().filter(|&&weight| weight > 0.0).count();
    let has_table = columns.iter().any(|column| column.term.entry.is_some());
    // What is left would fit every row exactly, which says nothing.
    if order.len() > rows && order.len() - dependent.len() >= rows && !has_table {
        return Err(too_few_rows(order.len(), rows));
    }
    let mut left_out = Vec::new();
    for (index, of) in dependent.into_iter().map(|(index, of)| (order[index], of)) {
        let of = || of.iter().map(|&other| &columns[order[other]].term);
        let Column { term, place, bounds, .. } = &columns[index];
        if term.entry.is_some() {
            columns[index].bounds = Bounds::at(bounds.clamp(0.0));
        } else if spare == Spare::Any
            || design.terms[*place].0.is_optional
            || of().any(|it| it.entry.is_some())
        {
            left_out.push(index);
        } else {
            let of = of().map(|term| term.feature.name.clone()).collect();
            return Err(Error::Collinear { feature: term.feature.name.clone(), of });
        }
    }
    if let (Spare::Optional, true) = (spare, left_out.len() == columns.len()) {
        return Err(Error::Collinear { feature: columns[0].named().0.into(), of: Vec::new() });
    }
    Ok(columns
        .into_iter()
        .enumerate()
        .filter(|it| !left_out.contains(&it.0))
        .map(|it| it.1)
        .collect())
}

impl Case {
    /// Through a link, the search begins at the sums `near`, if they are given.
    pub(super) fn fit(
        design: &Design,
        weights: Vec<f64>,
        spare: Spare,
        near: Option<&[f64]>,
    ) -> Result<Self> {
        let mut columns = design.columns(&weights);
        let solution = match problem(design, &columns, &weights).solve(near) {
            Ok(solution) => solution,
            Err(_) => {
                columns = independent(design, columns, &weights, spare)?;
                problem(design, &columns, &weights).solve(None)?
            }
        };
        Ok(Self { when: None, weights, columns, solution })
    }

    pub(super) fn problem<'a>(&'a self, design: &'a Design) -> Problem<'a> {
        problem(design, &self.columns, &self.weights)
    }

    /// The columns that are not fixed.
    pub(crate) fn free(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| !column.is_fixed())
    }

    /// The columns whose coefficients are neither fixed nor resting on a bound.
    pub(crate) fn loose(&self) -> impl Iterator<Item = &Column> {
        self.free().zip(self.held()).filter(|it| it.1.is_none()).map(|it| it.0)
    }

    /// For each column that is not fixed, its coefficient if that rests on a bound.
    fn held(&self) -> Vec<Option<f64>> {
        let all = self.free().zip(&self.solution.coefficients);
        all.map(|(column, &number)| column.bounds.holds(number).then_some(number)).collect()
    }

    /// Its formula, with these coefficients for the columns that are not fixed.
    pub(super) fn formula(&self, numbers: &[f64]) -> Formula {
        let mut numbers = numbers.iter().copied();
        let term = |column: &Column| {
            let coefficient =
                column.bounds.fixed().or_else(|| numbers.next()).expect("one for each");
            Term { coefficient, ..column.term.clone() }
        };
        Formula { terms: self.columns.iter().map(term).collect() }
    }

    /// A figure for each column from those of the loose ones, and NaN for the others.
    fn of_loose(&self, figures: Vec<f64>) -> Vec<f64> {
        let loose = self.loose().map(|column| column.named().0).zip(figures).collect_vec();
        let figure =
            |column: &Column| loose.iter().find(|it| it.0 == column.named().0).map(|it| it.1);
        self.columns.iter().map(|column| figure(column).unwrap_or(f64::NAN)).collect()
    }

    /// The usual standard errors, for which each row of a file counts, even if it repeats another.
    /// Those that rest on a bound are taken as fixed, and have none.
    pub(super) fn standard_errors(&self, design: &Design, domain: &Domain) -> Option<Vec<f64>> {
        let fit = (design.loss == Loss::Squared)
            .then(|| self.solution.least_squares.holding(&self.held()))?;
        Some(self.of_loose(fit.standard_errors(domain.observations(&self.weights))?))
    }

    /// Standard errors that allow for the games. `None` unless there are enough named ones.
    pub(super) fn game_errors(&self, design: &Design, domain: &Domain) -> Option<Vec<f64>> {
        domain
            .games()
            .filter(|_| domain.split() == Split::Games && design.loss == Loss::Squared)?;
        let sums = self.problem(design).sums(&self.solution.coefficients);
        let (target, weights) = linearised(design.link, &sums, &design.target, &self.weights);
        let (total, loose) = (weights.iter().sum::<f64>(), self.loose().collect_vec());
        let mut pulls = BTreeMap::new();
        for seen in domain.sightings().iter().filter(|seen| self.weights[seen.index()] > 0.0) {
            let row = seen.index();
            let pull =
                (target[row] - sums[row]) * weights[row] / total * seen.weight / self.weights[row];
            let pulls = pulls.entry(seen.game()).or_insert_with(|| vec![0.0; loose.len()]);
            izip!(pulls, &loose).for_each(|(sum, column)| *sum += column.values[row] * pull);
        }
        let pulls = pulls.into_values().collect_vec();
        let errors = self.solution.least_squares.holding(&self.held()).clustered_errors(&pulls);
        // A coefficient that few games touch fits those games, and would seem to have no error.
        let told = |(column, error): (usize, f64)| {
            let games = pulls.iter().filter(|pulls| pulls[column] != 0.0).count();
            if games < FEWEST_GAMES { f64::NAN } else { error }
        };
        Some(self.of_loose(errors.into_iter().enumerate().map(told).collect()))
    }
}
