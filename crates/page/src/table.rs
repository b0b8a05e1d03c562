//! A table that is rounded for people and kept in full precision as CSV.

use pipple_engine::error::{Error, Result};
use pipple_engine::text::{fixed, grouped, percent, significant, trimmed};

use super::write_csv;

#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    Count(u64),
    /// A number shown with this many decimals.
    Fixed(f64, usize),
    /// The same, with a plus sign when it is positive.
    Signed(f64, usize),
    /// A number of any size, such as a coefficient: this many decimals, and at least three digits.
    Figures(f64, usize),
    /// A number shown with no more decimals than it needs.
    Short(f64),
    /// A fraction shown as a percentage with this many decimals.
    Percent(f64, usize),
    /// A number that people see as these words.
    Worded(f64, String),
    /// An undefined value, which is never shown as zero.
    Missing,
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}

impl From<u32> for Cell {
    fn from(count: u32) -> Self {
        Self::Count(count.into())
    }
}

impl From<bool> for Cell {
    fn from(yes: bool) -> Self {
        if yes { "yes" } else { "no" }.into()
    }
}

impl Cell {
    pub fn for_people(&self) -> String {
        match *self {
            Self::Text(ref text) | Self::Worded(_, ref text) => text.clone(),
            Self::Count(count) => grouped(count),
            Self::Fixed(value, places) => fixed(value, places),
            Self::Signed(value, places) => match fixed(value, places) {
                text if value > 0.0 && text != fixed(0.0, places) => format!("+{text}"),
                text => text,
            },
            Self::Figures(value, places) => significant(value, places),
            Self::Short(value) if (1e-12..1e-4).contains(&value.abs()) => significant(value, 6),
            Self::Short(value) => trimmed(value, 6),
            Self::Percent(value, places) => percent(value, places),
            Self::Missing => "–".into(),
        }
    }

    pub(crate) fn for_csv(&self) -> String {
        match *self {
            // A spreadsheet would run text that starts like a formula.
            Self::Text(ref text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{text}")
            }
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Fixed(value, _)
            | Self::Signed(value, _)
            | Self::Figures(value, _)
            | Self::Short(value)
            | Self::Worded(value, _)
            | Self::Percent(value, _) => match value.abs() {
                0.0 => "0".into(),
                ..1e-5 | 1e16.. => format!("{value:e}"),
                _ => value.to_string(),
            },
            Self::Missing => String::new(),
        }
    }
}

pub struct Column {
    /// Its name in CSV.
    key: String,
    /// Its name for people, with the unit. A column without one is only in the CSV.
    pub heading: String,
    pub cells: Vec<Cell>,
}

impl Column {
    pub fn is_text(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Text(_)))
    }
}

pub struct Table {
    /// Empty for a table that is only shown, and gets no file.
    pub name: String,
    pub caption: String,
    columns: Vec<Column>,
    rows: usize,
}

/// A table being built column by column from some records.
pub struct TableOf<T> {
    records: Vec<T>,
    table: Table,
}

impl Table {
    pub fn of<T>(
        name: &str,
        caption: impl ToString,
        records: impl IntoIterator<Item = T>,
    ) -> TableOf<T> {
        let records: Vec<T> = records.into_iter().collect();
        let (name, caption) = (name.into(), caption.to_string());
        TableOf { table: Self { name, caption, columns: Vec::new(), rows: records.len() }, records }
    }

    pub fn file_name(&self) -> Option<String> {
        (!self.name.is_empty()).then(|| format!("{}.csv", self.name))
    }

    /// The columns that people see.
    pub fn shown(&self) -> impl Iterator<Item = &Column> + Clone {
        self.columns.iter().filter(|column| !column.heading.is_empty())
    }

    /// Each row as people see it.
    pub fn shown_rows(&self) -> impl Iterator<Item = Vec<String>> {
        (0..self.rows)
            .map(|row| self.shown().map(|column| column.cells[row].for_people()).collect())
    }

    pub fn csv(&self) -> Result<String> {
        let mut bytes = Vec::new();
        let keys = self.columns.iter().map(|column| column.key.clone());
        let rows = (0..self.rows).map(|row| self.columns.iter().map(move |c| c.cells[row].clone()));
        write_csv(&mut bytes, keys, rows).map_err(Error::internal)?;
        String::from_utf8(bytes).map_err(Error::internal)
    }
}

impl<T> TableOf<T> {
    pub fn column<C: Into<Cell>>(
        mut self,
        key: &str,
        heading: &str,
        cell: impl Fn(&T) -> C,
    ) -> Self {
        let cells = self.records.iter().map(|record| cell(record).into()).collect();
        self.table.columns.push(Column { key: key.into(), heading: heading.into(), cells });
        self
    }

    /// Shows people a column that it has, under a heading.
    pub fn showing(mut self, key: &str, heading: &str) -> Self {
        let column = self.table.columns.iter_mut().find(|column| column.key == key);
        column.expect("the table has that column").heading = heading.into();
        self
    }

    /// Adds a column that is only in the CSV.
    pub fn csv_only<C: Into<Cell>>(self, key: &str, cell: impl Fn(&T) -> C) -> Self {
        self.column(key, "", cell)
    }
}

impl<T> From<TableOf<T>> for Table {
    fn from(built: TableOf<T>) -> Self {
        built.table
    }
}
