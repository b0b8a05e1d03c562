//! A study's table as a polars frame, which makes the grouped residual tables and `rows.csv`.
//!
//! Everything here stays on the caller's threads. polars' own pool is out of reach of `--threads`,
//! so its parallel group-by and aggregates are not used.

use pipple_engine::error::{Error, Result};
use pipple_lab::domain::frame::{Columns, Frame, LIMITS, Numbers, Totals, Values, WEIGHT};
use pipple_lab::fitted::{self, Fit};
use polars::prelude::*;

/// A fit's table, as `rows.csv` has it: a row for each row used, with `game`, `fold`, `gnubg_id`,
/// the user's columns, `weight`, `target`, `fitted`, `residual` and each `feature_NAME`.
///
/// ```
/// let study = pipple::Study::on_points(2)?;
/// let table = pipple::frame(&pipple::fit(&study, &Default::default())?)?;
/// assert!(table.height() == 135 && table.column("residual").is_ok());
/// # Ok::<(), pipple::Error>(())
/// ```
pub fn frame(fit: &Fit) -> Result<DataFrame> {
    let column = |(name, values): (String, Values)| match values {
        Values::Text(texts) => Column::new(name.into(), texts),
        Values::Counts(counts) => Column::new(name.into(), counts),
        Values::Numbers(numbers) => {
            let cells = numbers.into_iter().map(|number| Some(number).filter(|it| !it.is_nan()));
            Column::new(name.into(), cells.collect::<Vec<_>>())
        }
    };
    DataFrame::new_infer_height(fitted::rows(fit).into_iter().map(column).collect())
        .map_err(Error::internal)
}

struct Polars(DataFrame);

pub(crate) fn make(columns: Numbers) -> Box<dyn Frame> {
    let columns = columns.into_iter().map(|(name, all)| Column::new(name.into(), all)).collect();
    Box::new(Polars(DataFrame::new_infer_height(columns).expect("a value for every position")))
}

impl Polars {
    fn take(&self, name: &str, rows: &[u32]) -> Float64Chunked {
        let column = self.0.column(name).and_then(Column::f64);
        column.and_then(|column| column.take(rows)).expect("the frame has those cells")
    }
}

impl Frame for Polars {
    fn groups(&self, keys: Vec<u64>) -> Vec<Vec<u32>> {
        let keys = vec![Column::new("key".into(), keys)];
        let grouped = self.0.group_by_with_series(keys, false, false);
        let rows = |group: GroupsIndicator| match group {
            GroupsIndicator::Idx((_, rows)) => rows.to_vec(),
            GroupsIndicator::Slice([first, len]) => (first..first + len).collect(),
        };
        grouped.expect("a key for every position").get_groups().iter().map(rows).collect()
    }

    fn totals(&self, residuals: &str, rows: &[u32]) -> Totals {
        let (residuals, weights) = (self.take(residuals, rows), self.take(WEIGHT, rows));
        let weighted = |of: &dyn Fn(f64) -> f64| {
            let terms: Float64Chunked =
                arity::binary_elementwise_values(&weights, &residuals, |w, r| w * of(r));
            terms.sum().unwrap_or_default()
        };
        Totals {
            positions: residuals.len(),
            weight: weighted(&|_| 1.0),
            sum: weighted(&|residual| residual),
            sum_of_squares: weighted(&|residual| residual * residual),
            sum_of_sizes: weighted(&f64::abs),
            min: residuals.min().unwrap_or(f64::INFINITY),
            max: residuals.max().unwrap_or(f64::NEG_INFINITY),
            under: LIMITS.map(|limit| weighted(&|residual| f64::from(residual.abs() < limit))),
        }
    }

    fn joined(&self, mut file: Columns, positions: &[u32]) -> Columns {
        for name in self.0.get_column_names().into_iter().filter(|name| **name != WEIGHT) {
            let taken = self.take(name, positions).into_no_null_iter().collect();
            file.insert(name.to_string(), Values::Numbers(taken));
        }
        file
    }
}

#[cfg(test)]
mod tests {
    use pipple_lab::domain::frame::Plain;
    use pipple_lab::pipeline::Pipeline;

    use super::*;
    use crate::{Context, Report, Source, Study};

    #[test]
    fn polars_and_the_web_pages_frame_make_the_same_tables() {
        let study = Study::article().with_weights(Source::SelfPlay);
        let [native, plain] = [make, Plain::make].map(|make| {
            let fit = Pipeline::new(Context::default(), make).fit(&study).unwrap();
            let page = fit.grouped_by("men % 2 - gaps / 3".parse().unwrap()).unwrap().report();
            let wanted = page.tables().filter(|it| ["by", "by-pips", "rows"].contains(&&*it.name));
            wanted.map(|table| table.csv().unwrap()).collect::<Vec<_>>()
        });
        assert!(native.len() == 3 && native.iter().all(|csv| csv.lines().count() > 4));
        let (native, plain) = (native.concat(), plain.concat());
        for (a, b) in itertools::zip_eq(native.split([',', '\n']), plain.split([',', '\n'])) {
            // polars adds up in another order.
            let gap = || (a.parse::<f64>().unwrap() - b.parse::<f64>().unwrap()).abs();
            assert!(a == b || gap() < 1e-11, "{a} is not {b}");
        }
    }
}
