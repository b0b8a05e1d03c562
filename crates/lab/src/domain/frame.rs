//! A polars frame with a row for each position: its variables, its value and its weight.

use std::sync::Arc;

use itertools::Itertools;
use polars::prelude::{BooleanChunked, Column, DataFrame, GroupsIndicator, NamedFrom};
use rayon::prelude::*;

use super::{Bootstrap, Draws, Sample, Sighting, Split, Value};
use pipple_engine::board::{HOME, Position};
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_formats::Tally;
use pipple_formulas::features::{Expression, Feature, Formula, Unit, Variable, variables};

/// The positions that a fit or a score describes. No error figure travels without one.
#[derive(Clone)]
pub struct Domain {
    frame: DataFrame,
    /// What the frame's `index` column points to.
    sample: Arc<Sample>,
    positions: Vec<Position>,
    /// Those of the sample that belong to a row. Their `index` is that row.
    sightings: Vec<Sighting>,
    bootstrap: Option<Arc<Bootstrap>>,
    unit: Unit,
    filter: Option<Expression>,
}

fn column_of(name: &str, rows: usize, value: &(dyn Fn(usize) -> f64 + Sync)) -> Column {
    let values = (0..rows).into_par_iter().with_min_len(4096).map(value);
    Column::new(name.into(), values.collect::<Vec<f64>>())
}

impl Domain {
    /// Any positions, with their values and weights.
    pub fn new(sample: Sample, values: &[Value], unit: Unit) -> Result<Self> {
        let rows = sample.positions.len();
        let column =
            |name: &str, value: &(dyn Fn(usize) -> f64 + Sync)| column_of(name, rows, value);
        let highest = sample.positions.iter().map(Position::highest).fold(HOME, usize::max);
        let reached = Variable::all().filter(|v| v.as_point().is_none_or(|point| point <= highest));
        let mut columns: Vec<Column> = reached
            .map(|variable| match variable {
                Variable::PERSISTENCE => column(variable.name(), &|row| values[row].persistence),
                _ => column(variable.name(), &|row| variables(&sample.positions[row])(variable)),
            })
            .collect();
        let mut weights = vec![0.0; rows];
        sample.sightings.iter().for_each(|seen| weights[seen.index] += seen.weight);
        columns.extend([
            column("exact", &|row| Unit::Pipples.to(unit, values[row].pipples)),
            column("pipples", &|row| values[row].pipples),
            column("standard_error", &|row| Unit::Pipples.to(unit, values[row].standard_error)),
            Column::new("weight".into(), weights),
            Column::new("index".into(), (0..rows as u32).collect_vec()),
        ]);
        let frame = DataFrame::new(rows, columns).map_err(Error::internal)?;
        Self::of_frame(frame, Arc::new(sample), unit, None)
    }

    fn of_frame(
        frame: DataFrame,
        sample: Arc<Sample>,
        unit: Unit,
        filter: Option<Expression>,
    ) -> Result<Self> {
        let indices = frame.column("index").and_then(|column| column.u32()?.cont_slice());
        let indices = indices.map_err(Error::internal)?;
        let mut row_of = vec![None; sample.positions.len()];
        indices.iter().enumerate().for_each(|(row, &index)| row_of[index as usize] = Some(row));
        let in_frame = |seen: &Sighting| Some(Sighting { index: row_of[seen.index]?, ..*seen });
        let mut sightings = sample.sightings.iter().filter_map(in_frame).collect_vec();
        let mut bootstrap = None;
        if sample.tally.is_some() {
            let games =
                sightings.iter().map(|seen| seen.game).sorted_unstable().dedup().collect_vec();
            sightings
                .iter_mut()
                .for_each(|seen| seen.game = games.partition_point(|&g| g < seen.game));
            bootstrap = Bootstrap::new(games.len()).map(Arc::new);
        }
        let positions = indices.iter().map(|&index| sample.positions[index as usize]).collect();
        Ok(Self { frame, sample, positions, sightings, bootstrap, unit, filter })
    }

    /// The positions of an unfiltered domain that pass `filter`.
    pub fn filtered(&self, filter: &Expression) -> Result<Self> {
        let passes = BooleanChunked::new("passes".into(), self.passes(filter)?);
        // The parallel filter would start polars' own threads, which `--threads` cannot reach.
        let frame = self.frame.filter_seq(&passes).map_err(Error::internal)?;
        if frame.height() == 0 {
            require!(
                self.is_wide() || !filter.looks_outside(),
                "no position passes `{filter}`, since all are home. Add --races, or --points N"
            );
            return Err(Error::EmptyDomain { filter: filter.to_string() });
        }
        Self::of_frame(frame, Arc::clone(&self.sample), self.unit, Some(filter.clone()))
    }

    /// The rows that share each key, by rising key. Rows without a key are left out.
    pub fn groups<const N: usize>(
        &self,
        key: impl Fn(usize) -> Option<[f64; N]>,
    ) -> Vec<([f64; N], Vec<usize>)> {
        let keys = (0..self.len()).map(key).collect_vec();
        let part = |part: usize| {
            let values = keys.iter().map(|key| key.map(|key| key[part]));
            Column::new(format!("key {part}").into(), values.collect_vec())
        };
        let grouped = self.frame.group_by_with_series((0..N).map(part).collect(), false, false);
        let grouped = grouped.expect("each key has a value for every row");
        let rows = grouped.get_groups().iter().map(|group| match group {
            GroupsIndicator::Idx((_, rows)) => rows.iter().map(|&row| row as usize).collect_vec(),
            GroupsIndicator::Slice([first, len]) => {
                (first as usize..(first + len) as usize).collect()
            }
        });
        let groups = rows.filter_map(|rows| Some((keys[rows[0]]?, rows)));
        groups.sorted_by(|a, b| a.0.partial_cmp(&b.0).expect("keys are numbers")).collect()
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
        self.frame.column(name).and_then(|column| column.f64()?.cont_slice()).ok()
    }

    /// A variable's column, by its name. Points that no man reaches have none.
    pub fn column(&self, name: &str) -> &[f64] {
        self.find(name).expect("every column is one chunk of numbers")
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

    /// `None` without a file of positions, or with too few games in it.
    pub fn bootstrap(&self) -> Option<&Bootstrap> {
        self.bootstrap.as_deref()
    }

    /// The RMSE on each draw of the games, over the sightings that have a `residual`.
    pub fn draws(&self, residual: impl Fn(&Sighting) -> Option<f64>) -> Option<Draws> {
        let row = |seen: &Sighting| Some((seen.game, residual(seen)?, seen.weight));
        Some(self.bootstrap()?.rmse(self.sightings.iter().filter_map(row)))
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
            expression
                .value(&|variable| columns[variable.index()].map_or(0.0, |column| column[row]))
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
        let values = sample.solve(pipple_engine::solve::Bearoffs::shared(), &context).unwrap();
        Self::new(sample, &values, Unit::Pipples)
            .unwrap()
            .filtered(&filter.parse().unwrap())
            .unwrap()
    }
}
