//! What holds a study's table: a row for each position, with its weight, value and residuals.
//!
//! The command line's frame is polars'. polars does not build for the web page, which has [`Plain`].

use indexmap::IndexMap;
use itertools::Itertools;

/// The sizes of error under which a score gives the share of the weight.
pub const LIMITS: [f64; 6] = [0.02, 0.05, 0.5, 1.0, 5.0, 10.0];
/// The column of each position's weight.
pub const WEIGHT: &str = "weight";

/// The cells of one column.
#[derive(Debug, PartialEq)]
pub enum Values {
    Text(Vec<String>),
    Counts(Vec<u32>),
    /// NaN is an empty cell.
    Numbers(Vec<f64>),
}

/// Columns by name.
pub type Columns = IndexMap<String, Values>;
/// Columns of numbers by name.
pub type Numbers = IndexMap<String, Vec<f64>>;
/// Puts a study's table in a frame.
pub type MakeFrame = fn(Numbers) -> Box<dyn Frame>;

/// The aggregates of some residuals. Every sum is weighted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub positions: usize,
    pub weight: f64,
    pub sum: f64,
    pub sum_of_squares: f64,
    pub sum_of_sizes: f64,
    pub min: f64,
    pub max: f64,
    /// The weight with an error under each of [`LIMITS`].
    pub under: [f64; 6],
}

impl Totals {
    /// Adds up `(residual, weight)` pairs, but for those without weight.
    pub(crate) fn of(weighted: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut all = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, ..Self::default() };
        for (residual, weight) in weighted.into_iter().filter(|&(_, weight)| weight > 0.0) {
            all.positions += 1;
            all.weight += weight;
            all.sum += weight * residual;
            all.sum_of_squares += weight * residual * residual;
            all.sum_of_sizes += weight * residual.abs();
            (all.min, all.max) = (all.min.min(residual), all.max.max(residual));
            for (under, limit) in all.under.iter_mut().zip(LIMITS) {
                *under += weight * f64::from(residual.abs() < limit);
            }
        }
        all
    }
}

/// A study's table, from which come its grouped residuals and `rows.csv`.
pub trait Frame: Sync {
    /// The rows that have the same key, group by group in any order.
    fn groups(&self, keys: Vec<u64>) -> Vec<Vec<u32>>;

    /// The aggregates of one column of residuals, over some rows.
    fn totals(&self, residuals: &str, rows: &[u32]) -> Totals;

    /// The columns of a `file`, and beside each of its rows the frame's row that `positions` names.
    /// The file has weights of its own.
    fn joined(&self, file: Columns, positions: &[u32]) -> Columns;
}

/// A frame of plain vectors.
pub struct Plain(Numbers);

impl Plain {
    /// A [`MakeFrame`].
    pub fn make(columns: Numbers) -> Box<dyn Frame> {
        Box::new(Self(columns))
    }
}

impl Frame for Plain {
    fn groups(&self, keys: Vec<u64>) -> Vec<Vec<u32>> {
        keys.into_iter().zip(0..).into_group_map().into_values().collect()
    }

    fn totals(&self, residuals: &str, rows: &[u32]) -> Totals {
        let (residuals, weights) = (&self.0[residuals], &self.0[WEIGHT]);
        Totals::of(rows.iter().map(|&row| (residuals[row as usize], weights[row as usize])))
    }

    fn joined(&self, mut file: Columns, positions: &[u32]) -> Columns {
        for (name, all) in self.0.iter().filter(|(name, _)| *name != WEIGHT) {
            let taken = positions.iter().map(|&row| all[row as usize]);
            file.insert(name.clone(), Values::Numbers(taken.collect()));
        }
        file
    }
}
