//! A study's best coefficients, in each of its cases, before any rounding.

use itertools::{Itertools, izip};
use pipple_engine::error::{Result, require};
use pipple_formulas::features::{Levels, Link, Piece, Piecewise, Target};
use rayon::prelude::*;

use super::case::{Case, Spare};
use super::design::{Column, Design};
use super::split::{Division, Splitter};
use super::{Loss, Study, StudyTerm};
use crate::compare::Scores;
use crate::domain::{Domain, Noise};

pub(crate) struct Regression {
    /// Without the terms that said nothing new.
    pub design: Design,
    /// With them.
    offered: Design,
    /// One formula for all the positions, by its sum on each.
    pub(super) undivided: Vec<f64>,
    levels: Option<Levels>,
    pub cases: Vec<Case>,
    /// The sum of the terms on each position.
    pub sums: Vec<f64>,
    pub scores: Scores,
    /// The terms that only mark rows whose solved chance is 0 or 1, so that any large coefficient fits.
    pub unbounded: Vec<String>,
}

impl Design {
    /// Its cases, fitted on any weights, with the levels that divide them if it is split.
    pub(super) fn cases(
        &self,
        weights: &[f64],
        near: &[f64],
    ) -> Result<(Option<Levels>, Vec<Case>)> {
        let Some((cut, counts)) = &self.cut else {
            return Ok((None, vec![Case::fit(self, weights.into(), Spare::Any, Some(near))?]));
        };
        let Division { levels, cases } =
            Splitter { design: self, cut, counts, weights, near }.divide()?;
        Ok((Some(levels), cases))
    }

    /// The sum on each position, from the sums that each case would give it.
    pub(super) fn chosen(&self, levels: Option<&Levels>, mut each: Vec<Vec<f64>>) -> Vec<f64> {
        let Some((levels, (_, counts))) = levels.zip(self.cut.as_ref()) else {
            return each.remove(0);
        };
        counts.iter().enumerate().map(|(row, &count)| each[levels.place(count)][row]).collect()
    }

    pub(super) fn sums(&self, levels: Option<&Levels>, cases: &[Case]) -> Vec<f64> {
        let of_case = |case: &Case| case.problem(self).sums(&case.solution.coefficients);
        self.chosen(levels, cases.iter().map(of_case).collect())
    }

    pub(super) fn scores(&self, sums: &[f64], weights: &[f64]) -> Scores {
        Scores::of_sums(self.link, sums, &self.target, weights)
    }
}

impl Regression {
    pub(crate) fn of(study: &Study, domain: &Domain) -> Result<Self> {
        Self::fit(study, domain, domain.exact(), domain.weights())
    }

    /// Fits any values, on any weights.
    pub(crate) fn fit(
        study: &Study,
        domain: &Domain,
        target: &[f64],
        weights: &[f64],
    ) -> Result<Self> {
        let check_varies = |weights: &[f64]| {
            let mut values = izip!(target, weights).filter(|row| *row.1 > 0.0).map(|row| *row.0);
            let end = values.all_equal_value().ok().filter(|end| [0.0, 1.0].contains(end));
            require!(
                domain.link() == Link::Identity || end.is_none(),
                "{} is {} on all these positions, so there is nothing to fit",
                domain.target().words(),
                end.unwrap_or_default()
            );
            Ok(())
        };
        check_varies(weights)?;
        let offered = Design::new(study, domain, target)?;
        let mut whole = Case::fit(&offered, weights.into(), Spare::Optional, None)?;
        let kept = whole.columns.iter().map(|column| column.place).dedup().collect_vec();
        whole
            .columns
            .iter_mut()
            .for_each(|it| it.place = kept.partition_point(|&at| at < it.place));
        let design = offered.keeping(|place| kept.contains(&place));
        let undivided = whole.problem(&design).sums(&whole.solution.coefficients);
        let (levels, cases) = match design.cut {
            Some(_) => design.cases(weights, &undivided)?,
            None => (None, vec![whole]),
        };
        let is_solved = !matches!(domain.target(), Target::Column(_));
        let check = |case: &Case| {
            let found = check_varies(&case.weights)
                .and_then(|()| case.problem(&design).check_separation(&case.solution, is_solved));
            found.map_err(|error| {
                case.when
                    .iter()
                    .fold(error, |error, when| error.at(format!("in the case `{when}`")))
            })
        };
        let unbounded = cases.iter().map(check).flatten_ok().collect::<Result<Vec<_>>>()?;
        let unbounded = unbounded.into_iter().unique().collect();
        let sums = design.sums(levels.as_ref(), &cases);
        let scores = design.scores(&sums, weights);
        Ok(Self { design, offered, undivided, levels, cases, sums, scores, unbounded })
    }

    /// The figure that its loss makes least.
    pub(crate) fn error(&self) -> f64 {
        self.design.loss.of(&self.scores)
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &StudyTerm> {
        self.design.terms.iter().map(|(term, _)| term)
    }

    /// The cases as people take them: a test's own case first, and otherwise from the lowest.
    pub(crate) fn in_order<T>(&self, mut each: Vec<T>) -> Vec<T> {
        if self.design.cut.as_ref().is_some_and(|(cut, _)| cut.count.is_test()) {
            each.reverse();
        }
        each
    }

    /// Its formula, with these coefficients for each case's columns that are not fixed.
    pub(super) fn formula(&self, numbers: &[Vec<f64>]) -> Piecewise {
        let piece = |(case, numbers): (&Case, &Vec<f64>)| Piece {
            when: case.when.clone(),
            formula: case.formula(numbers),
        };
        Piecewise { pieces: self.in_order(self.cases.iter().zip(numbers).map(piece).collect()) }
    }

    pub(crate) fn fitted(&self) -> Piecewise {
        let noise = Noise::beside(self.sums.iter().copied());
        let coefficients = |case: &Case| {
            let coefficient = |(column, &number): (&Column, &f64)| {
                let is_idle = column.values.iter().all(|value| noise.hides(number * value));
                if is_idle { column.bounds.clamp(0.0) } else { number }
            };
            case.free().zip(&case.solution.coefficients).map(coefficient).collect()
        };
        self.formula(&self.cases.iter().map(coefficients).collect_vec())
    }

    /// For each term, the RMSE of the best fit without it, and the figure that the loss makes least.
    /// The cases stay as they are.
    pub(crate) fn without_each(&self) -> Result<Vec<[f64; 2]>> {
        if let [case] = &self.cases[..]
            && self.design.is_least_squares()
            && case.free().filter(|it| it.term.entry.is_none()).count() == case.columns.len()
        {
            let noise = Noise::beside(self.design.target.iter().copied());
            let errors = case.solution.least_squares.rmse_without().into_iter();
            return Ok(errors.map(|error| [noise.removed(error); 2]).collect());
        }
        let without = |(term, _): &(StudyTerm, _)| {
            // The terms that a table made needless come back.
            let all = if term.entries.is_some() { &self.offered } else { &self.design };
            let design = all.keeping(|place| all.terms[place].0.feature.name != term.feature.name);
            let fit = |case: &Case| Case::fit(&design, case.weights.clone(), Spare::Any, None);
            let cases: Vec<Case> = self.cases.iter().map(fit).try_collect()?;
            let weights =
                (0..self.sums.len()).map(|row| cases.iter().map(|it| it.weights[row]).sum());
            let scores =
                design.scores(&design.sums(self.levels.as_ref(), &cases), &weights.collect_vec());
            Ok([Loss::Squared, design.loss].map(|loss| loss.of(&scores)))
        };
        self.design.terms.par_iter().map(without).collect()
    }

    /// The standard errors of each case's columns: the usual ones, and those that allow for the games.
    /// One that has no meaning is NaN.
    pub(crate) fn standard_errors(&self, domain: &Domain) -> Vec<[Option<Vec<f64>>; 2]> {
        // Those of an exact fit would be only noise.
        let is_inexact = f64::from(self.scores.rmse > 0.0);
        let of_case = |case: &Case| {
            let bounded_only = |errors: Vec<f64>| {
                let is_free =
                    case.columns.iter().map(|it| self.unbounded.contains(&it.term.feature.name));
                izip!(errors, is_free)
                    .map(|(error, is_free)| if is_free { f64::NAN } else { error * is_inexact })
                    .collect()
            };
            [Case::standard_errors, Case::game_errors]
                .map(|errors| errors(case, &self.design, domain).map(bounded_only))
        };
        self.in_order(self.cases.iter().map(of_case).collect())
    }
}
