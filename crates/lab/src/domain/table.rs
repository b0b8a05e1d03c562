//! Each position's variables, value and weight, as arrays.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use ndarray::{Array1, Array2, ArrayView2, Axis};
use rayon::prelude::*;

use super::{Interval, Sample, Sighting, Split, Value};
use crate::scorer::{Score, Scorer};
use pipple_engine::board::{HOME, Position};
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::solve::Bearoffs;
use pipple_formats::{Row, Tally};
use pipple_formulas::features::{Expression, Feature, Formula, Unit, Variable, variables};

/// Gives the places of the rows of an array that are equal, group by group.
pub type GroupBy = fn(ArrayView2<f64>) -> Vec<Vec<usize>>;

/// The positions that a fit or a score describes. No error figure travels without one.
#[derive(Clone)]
pub struct Domain {
    columns: IndexMap<&'static str, Array1<f64>>,
    sample: Arc<Sample>,
    positions: Vec<Position>,
    /// Those of the sample that belong to a row. Their `index` is that row.
    sightings: Vec<Sighting>,
    scorer: Arc<Scorer>,
    /// How many positions were solved.
    pub solved: usize,
    unit: Unit,
    filter: Option<Expression>,
    group_by: Option<GroupBy>,
}

impl Domain {
    /// Any positions, with their values and weights.
    pub fn new(mut sample: Sample, values: &[Value], unit: Unit) -> Result<Self> {
        let positions = std::mem::take(&mut sample.positions);
        let sightings = std::mem::take(&mut sample.sightings);
        let column = |value: &(dyn Fn(usize) -> f64 + Sync)| {
            let rows = (0..positions.len()).into_par_iter().with_min_len(4096);
            Array1::from_vec(rows.map(value).collect())
        };
        let highest = positions.iter().map(Position::highest).fold(HOME, usize::max);
        let reached = Variable::all().filter(|v| v.as_point().is_none_or(|point| point <= highest));
        let counts = |variable: Variable| match variable {
            Variable::PERSISTENCE => column(&|row| values[row].persistence),
            _ => column(&|row| variables(&positions[row])(variable)),
        };
        let mut columns: IndexMap<_, _> = reached.map(|v| (v.name(), counts(v))).collect();
        let mut weights = Array1::zeros(positions.len());
        sightings.iter().for_each(|seen| weights[seen.index] += seen.weight);
        columns.extend([
            ("exact", column(&|row| Unit::Pipples.to(unit, values[row].pipples))),
            ("pipples", column(&|row| values[row].pipples)),
            ("standard_error", column(&|row| Unit::Pipples.to(unit, values[row].standard_error))),
            ("weight", weights),
        ]);
        let solved = if sample.points > HOME {
            positions.len()
        } else {
            Bearoffs::envelope().size() as usize - 1
        };
        let (sample, scorer, filter, group_by) = (Arc::new(sample), Arc::default(), None, None);
        Ok(Self { columns, sample, positions, sightings, scorer, solved, unit, filter, group_by })
    }

    /// Without this, there are no groups, and so no tables of grouped residuals.
    pub fn grouping_with(self, group_by: GroupBy) -> Self {
        Self { group_by: Some(group_by), ..self }
    }

    /// The positions of an unfiltered domain that pass `filter`.
    pub fn filtered(&self, filter: &Expression) -> Result<Self> {
        let rows = self.passes(filter)?.into_iter().positions(|passes| passes).collect_vec();
        if rows.is_empty() {
            require!(
                self.is_wide() || !filter.looks_outside(),
                "no position passes `{filter}`, since all are home. Add --races, or --points N"
            );
            return Err(Error::EmptyDomain { filter: filter.to_string() });
        }
        let seen = |(index, &row): (usize, &usize)| {
            self.sightings_of(row).iter().map(move |seen| Sighting { index, ..*seen })
        };
        let columns = self.columns.iter().map(|(&name, all)| (name, all.select(Axis(0), &rows)));
        let sightings = rows.iter().enumerate().flat_map(seen).collect_vec();
        let games = self.sample.tally.as_ref().map(|_| sightings.iter().map(|seen| seen.game));
        Ok(Self {
            columns: columns.collect(),
            sample: Arc::clone(&self.sample),
            positions: rows.iter().map(|&row| self.positions[row]).collect(),
            scorer: Arc::new(games.map(Scorer::new).unwrap_or_default()),
            sightings,
            filter: Some(filter.clone()),
            ..*self
        })
    }

    /// The rows that share each key, by rising key. Rows without a key are left out.
    pub fn groups<const N: usize>(
        &self,
        key: impl Fn(usize) -> Option<[f64; N]>,
    ) -> Vec<([f64; N], Vec<usize>)> {
        let Some(group_by) = self.group_by else { return Vec::new() };
        let keys = (0..self.len()).map(|row| key(row).unwrap_or([f64::NAN; N])).collect_vec();
        let groups = group_by(Array2::from(keys).view()).into_iter();
        let groups = groups.filter_map(|rows| Some((key(rows[0])?, rows)));
        groups.sorted_by(|a, b| a.0.partial_cmp(&b.0).expect("keys are numbers")).collect()
    }

    /// The row of the file that a sighting comes from, if there is a file.
    pub fn file_row(&self, seen: &Sighting) -> Option<&Row> {
        Some(self.sample.list.as_ref()?.row(seen.place))
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub fn filter(&self) -> String {
        self.filter.as_ref().map_or("true".into(), Expression::to_string)
    }

    pub fn filter_expression(&self) -> Option<&Expression> {
        self.filter.as_ref()
    }

    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The highest point that the study allows a man to be on.
    pub fn points(&self) -> usize {
        self.sample.points
    }

    /// Whether the study reaches beyond the home board.
    pub fn is_wide(&self) -> bool {
        self.points() > HOME
    }

    fn find(&self, name: &str) -> Option<&[f64]> {
        self.columns.get(name)?.as_slice()
    }

    /// A variable's column, by its name. Points that no man reaches have none.
    pub fn column(&self, name: &str) -> &[f64] {
        self.find(name).expect("a column of the domain")
    }

    /// The variables that have a column.
    pub fn variables(&self) -> impl Iterator<Item = Variable> {
        Variable::all().filter(|variable| self.find(variable.name()).is_some())
    }

    /// The solved values, in the domain's unit.
    pub fn exact(&self) -> &[f64] {
        self.column("exact")
    }

    /// The solved values in pipples, whatever the unit.
    pub fn pipples(&self) -> &[f64] {
        self.column("pipples")
    }

    /// The share of the weight whose values are exact, and the RMS error of the rest, if any.
    pub fn exactness(&self) -> (f64, Option<f64>) {
        let rows = self.column("standard_error").iter().zip(self.weights());
        let (weight, squares) = rows
            .filter(|(error, _)| **error > 0.0)
            .fold((0.0, 0.0), |(weight, squares), (e, w)| (weight + w, squares + w * e * e));
        let share = 1.0 - weight / self.weights().iter().sum::<f64>();
        (share, (weight > 0.0).then(|| (squares / weight).sqrt()))
    }

    pub fn weights(&self) -> &[f64] {
        self.column("weight")
    }

    /// The weight that each position has in the folds that `chosen` accepts.
    pub fn weights_in(&self, chosen: impl Fn(usize) -> bool) -> Vec<f64> {
        let mut weights = vec![0.0; self.len()];
        for seen in self.sightings.iter().filter(|seen| chosen(seen.fold)) {
            weights[seen.index] += seen.weight;
        }
        weights
    }

    /// Each row of the file that is inside the domain. Its `index` is its position's row.
    pub fn sightings(&self) -> &[Sighting] {
        &self.sightings
    }

    /// The sightings of one row.
    pub fn sightings_of(&self, row: usize) -> &[Sighting] {
        let from = |row: usize| self.sightings.partition_point(|seen| seen.index < row);
        &self.sightings[from(row)..from(row + 1)]
    }

    /// The number of games. `None` without a file of positions, or with too few for intervals.
    pub fn games(&self) -> Option<usize> {
        self.scorer.games()
    }

    /// The RMSE of the sightings that have a `residual`, if any have.
    pub fn rms(&self, residual: impl Fn(&Sighting) -> Option<f64>) -> Option<Score> {
        let row = |seen: &Sighting| Some((seen.game, residual(seen)?, seen.weight));
        self.scorer.rms(self.sightings.iter().filter_map(row))
    }

    /// The interval of the RMSE of some sightings, given each position's residual.
    pub fn interval<'a>(
        &self,
        seen: impl Iterator<Item = &'a Sighting>,
        residuals: &[f64],
    ) -> Option<Interval> {
        self.games()?;
        self.scorer
            .rms(seen.map(|seen| (seen.game, residuals[seen.index], seen.weight)))?
            .interval()
    }

    /// The weights, with 0 wherever `test` fails.
    pub fn weights_where(&self, test: &Expression) -> Result<Vec<f64>> {
        let passes = self.passes(test)?;
        Ok(self.weights().iter().zip(passes).map(|(w, passes)| w * f64::from(passes)).collect())
    }

    pub fn split(&self) -> Split {
        self.sample.split
    }

    /// What became of the rows of the weights file, if there is one.
    pub fn tally(&self) -> Option<Tally> {
        let mut tally = self.sample.tally.clone()?;
        tally.leave_out("outside the filter", tally.used - self.sightings.len() as u64);
        Some(tally)
    }

    /// A function from an expression and a row to the expression's value there.
    pub fn evaluator(&self) -> impl Fn(&Expression, usize) -> f64 + Sync + '_ {
        let columns: Vec<Option<&[f64]>> = Variable::all().map(|v| self.find(v.name())).collect();
        move |expression, row| {
            expression.value(&|variable| {
                columns
                    .get(variable.index())
                    .map_or(f64::NAN, |it| it.map_or(0.0, |column| column[row]))
            })
        }
    }

    /// A feature's value on each position.
    pub fn evaluate(&self, feature: &Feature) -> Result<Vec<f64>> {
        /// Sums of squares of larger values could overflow.
        const LARGEST: f64 = 1e100;
        let value = self.evaluator();
        let rows = (0..self.len()).into_par_iter().with_min_len(4096);
        let values: Vec<f64> = rows.map(|row| value(&feature.expression, row)).collect();
        match values.iter().position(|value| value.is_nan() || value.abs() > LARGEST) {
            None => Ok(values),
            Some(row) if !feature.expression.is_for_players() && !self.positions[row].is_home() => {
                Err(Error::Invalid(format!(
                    "`{}` uses persistence, which only bearoffs have, and {} is none",
                    feature.name, self.positions[row]
                )))
            }
            Some(row) => Err(Error::Invalid(format!(
                "`{}` is {} at position {}: it gives {:e}",
                feature.name,
                if values[row].is_finite() { "too large" } else { "not finite" },
                self.positions[row],
                values[row]
            ))),
        }
    }

    /// The values of a feature that is to have a coefficient.
    pub fn evaluate_to_fit(&self, feature: &Feature) -> Result<Vec<f64>> {
        /// Squares of smaller values could vanish.
        const SMALLEST: f64 = 1e-100;
        let values = self.evaluate(feature)?;
        require!(
            self.is_wide()
                || !feature.expression.looks_outside()
                || values.iter().any(|&v| v != values[0]),
            "`{}` counts men outside, and these positions are all home. Add --races, or --points N",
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

    fn passes(&self, test: &Expression) -> Result<Vec<bool>> {
        let values = self.evaluate(&Feature::unnamed(test.clone()))?;
        Ok(values.into_iter().map(|value| value != 0.0).collect())
    }

    /// A formula's value on each position.
    pub fn predict(&self, formula: &Formula) -> Result<Vec<f64>> {
        let mut sums = vec![0.0; self.len()];
        for term in &formula.terms {
            for (sum, value) in sums.iter_mut().zip(self.evaluate(&term.feature)?) {
                *sum += term.coefficient * value;
            }
        }
        Ok(sums)
    }

    /// Exact minus estimate, the one sign used everywhere: positive means "add more".
    pub fn residuals(&self, estimates: &[f64]) -> Vec<f64> {
        self.exact().iter().zip(estimates).map(|(exact, estimate)| exact - estimate).collect()
    }
}

#[cfg(test)]
impl Domain {
    /// The bearoffs that pass a filter, weighted alike.
    pub fn of_bearoffs(filter: &str) -> Self {
        let context = pipple_engine::context::Context::default();
        let sample = Sample::every(HOME, &context).unwrap();
        let values = sample.solve(Bearoffs::shared(), &context).unwrap();
        Self::new(sample, &values, Unit::Pipples)
            .unwrap()
            .filtered(&filter.parse().unwrap())
            .unwrap()
    }
}
