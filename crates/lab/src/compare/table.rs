//! A result's table in its frame: the residuals by any grouping, and `rows.csv`.

use itertools::Itertools;
use pipple_page::{Cell, Table};
use rayon::prelude::*;

use super::{Scored, Scores};
use crate::domain::Domain;
use crate::domain::frame::{Columns, Frame, Numbers, Values, WEIGHT};

pub struct StudyTable<'a> {
    pub domain: &'a Domain,
    frame: Box<dyn Frame>,
    names: Vec<String>,
    /// The formula behind each column of residuals.
    formulas: Vec<(&'a str, &'a Scored)>,
}

impl<'a> StudyTable<'a> {
    /// Each formula has a name for its residuals, and perhaps one for its estimates.
    pub(crate) fn new(
        domain: &'a Domain,
        formulas: &[(Option<&str>, &'a str, &'a Scored)],
        others: impl IntoIterator<Item = (String, Vec<f64>)>,
    ) -> Self {
        let given = [(WEIGHT, domain.weights()), ("target", domain.exact())];
        let mut columns = Numbers::from(given.map(|(name, all)| (name.into(), all.into())));
        for &(estimates, residuals, scored) in formulas {
            columns.extend(estimates.map(|name| (name.into(), scored.estimates.clone())));
            columns.insert(residuals.into(), scored.residuals.clone());
        }
        columns.extend(others);
        let names = columns.keys().cloned().collect();
        let formulas = formulas.iter().map(|&(_, name, scored)| (name, scored)).collect();
        Self { domain, frame: (domain.make_frame)(columns), names, formulas }
    }

    /// The rows that share each key, by rising key. Rows without a key are left out.
    pub(crate) fn groups<K: PartialOrd>(
        &self,
        key: impl Fn(usize) -> Option<K>,
        bits: fn(K) -> u64,
    ) -> Vec<(K, Vec<u32>)> {
        let keys = (0..self.domain.len()).map(|row| key(row).map_or(u64::MAX, bits));
        let groups = self.frame.groups(keys.collect()).into_iter();
        let groups = groups.filter_map(|rows| Some((key(rows[0] as usize)?, rows)));
        groups.sorted_by(|a, b| a.0.partial_cmp(&b.0).expect("keys are numbers")).collect()
    }

    /// The scores of a column of residuals on one of [`Self::groups`], if there is such a column.
    pub(crate) fn scores(&self, residuals: &str, rows: &[u32]) -> Option<Scores> {
        let (_, scored) = self.formulas.iter().find(|formula| formula.0 == residuals)?;
        let sightings = rows.iter().flat_map(|&row| self.domain.sightings_of(row as usize));
        let rmse_interval = self.domain.interval(sightings, &scored.residuals);
        let scores = Scores::new(self.frame.totals(residuals, rows), self.domain.unit())?;
        Some(Scores { rmse_interval, ..scores })
    }

    /// The scores of the rounded formula on each group of rows, by rising key.
    pub(crate) fn by<const N: usize>(
        &self,
        key: impl Fn(usize) -> Option<[u32; N]>,
    ) -> Vec<([u32; N], Scores)> {
        const { assert!(N <= 2, "polars groups one column far faster, so a key must fit in one") };
        let bits = |key: [u32; N]| key.into_iter().fold(0, |all, it| all << 32 | u64::from(it));
        let scores = |(key, rows): (_, Vec<u32>)| {
            (key, self.scores("rounded_residual", &rows).expect("a group has weight"))
        };
        self.groups(key, bits).into_par_iter().map(scores).collect()
    }

    /// A row for each row of the study's file that was used.
    pub(crate) fn rows(&self) -> Columns {
        let (file, positions) = self.domain.file_rows(&self.names);
        self.frame.joined(file, &positions)
    }
}

/// `rows.csv`.
impl From<StudyTable<'_>> for Table {
    fn from(study: StudyTable) -> Self {
        let table = Table::of("rows", "", 0..study.domain.sightings().len());
        let table = study.rows().into_iter().fold(table, |table, (name, values)| {
            table.csv_only(&name, |&row| match &values {
                Values::Text(texts) => Cell::from(&*texts[row]),
                Values::Counts(counts) => counts[row].into(),
                Values::Numbers(numbers) if numbers[row].is_nan() => Cell::Missing,
                Values::Numbers(numbers) => Cell::Short(numbers[row]),
            })
        });
        table.into()
    }
}
