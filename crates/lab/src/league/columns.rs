//! The columns that every league's tables have.

use pipple_page::{Cell, TableOf};

use super::words::span;
use super::{Interval, Standing};

/// Adds scores to a table whose rows are `T`.
pub trait ScoreColumns<T>: Sized {
    /// An interval for people, with each end as `number` writes it.
    fn interval(
        self,
        key_and_heading: [&str; 2],
        number: impl Fn(f64) -> String,
        interval: impl Fn(&T) -> Option<Interval>,
    ) -> Self;

    /// Its ends for programs, as `low` and `high` after a prefix.
    fn ends(self, prefix: &str, interval: impl Fn(&T) -> Option<Interval>) -> Self;

    /// An entrant's score on one band of the rows.
    fn band<'a, D: 'a>(
        self,
        key_and_heading: [&str; 2],
        band: usize,
        cell: impl Fn(f64) -> Cell,
        entry: impl Fn(&T) -> &'a Standing<D>,
    ) -> Self;
}

impl<T> ScoreColumns<T> for TableOf<T> {
    fn interval(
        self,
        [key, heading]: [&str; 2],
        number: impl Fn(f64) -> String,
        interval: impl Fn(&T) -> Option<Interval>,
    ) -> Self {
        self.column(key, heading, |row| span(interval(row), &number))
    }

    fn ends(self, prefix: &str, interval: impl Fn(&T) -> Option<Interval>) -> Self {
        self.csv_only(&format!("{prefix}low"), |row| Some(Cell::Short(interval(row)?.0)))
            .csv_only(&format!("{prefix}high"), |row| Some(Cell::Short(interval(row)?.1)))
    }

    fn band<'a, D: 'a>(
        self,
        [key, heading]: [&str; 2],
        band: usize,
        cell: impl Fn(f64) -> Cell,
        entry: impl Fn(&T) -> &'a Standing<D>,
    ) -> Self {
        self.column(key, heading, |row| Some(cell(entry(row).loss(Some(band))?)))
    }
}
