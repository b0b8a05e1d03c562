//! A study's table as a polars frame, and the grouping of its rows.

use ndarray::ArrayView2;
use pipple_engine::error::{Error, Result};
use pipple_lab::compare::Fit;
use pipple_lab::domain::Values;
use polars::prelude::{Column, DataFrame, GroupsIndicator};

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
    DataFrame::new_infer_height(fit.rows().0.into_iter().map(column).collect())
        .map_err(Error::internal)
}

/// The groups behind every table of residuals: parity, gaps and a user's own.
pub fn group_by(keys: ArrayView2<f64>) -> Vec<Vec<usize>> {
    let parts = keys.columns().into_iter().enumerate();
    let parts = parts.map(|(part, values)| Column::new(part.to_string().into(), values.to_vec()));
    let table = DataFrame::new_infer_height(parts.collect()).expect("the columns are named apart");
    // A parallel group-by would start polars' own threads, which `--threads` cannot reach.
    let grouped = table.group_by_with_series(table.columns().to_vec(), false, false);
    let rows = |group: GroupsIndicator| match group {
        GroupsIndicator::Idx((_, rows)) => rows.iter().map(|&row| row as usize).collect(),
        GroupsIndicator::Slice([first, len]) => (first as usize..(first + len) as usize).collect(),
    };
    grouped.expect("each key has a value for every row").get_groups().iter().map(rows).collect()
}
