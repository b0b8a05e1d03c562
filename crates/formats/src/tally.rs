//! How many rows of a file were used, and why the others were not.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_engine::error::{Result, require};
use pipple_engine::text::{counted, grouped};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    pub source: String,
    pub read: u64,
    pub used: u64,
    /// The rows left out for each reason.
    pub left_out: IndexMap<String, u64>,
    pub ignored_columns: Vec<String>,
    /// The column that weighs the rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weighted_by: Option<String>,
    /// Games that could not be followed, and whatever had to be assumed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl Tally {
    /// A tally in which every row is used so far.
    pub fn new(source: String, read: u64, ignored_columns: Vec<String>) -> Self {
        Self {
            source,
            read,
            used: read,
            left_out: IndexMap::new(),
            ignored_columns,
            weighted_by: None,
            notes: Vec::new(),
        }
    }

    pub fn leave_out(&mut self, reason: &str, rows: u64) {
        if rows > 0 {
            self.used -= rows;
            *self.left_out.entry(reason.into()).or_default() += rows;
            self.left_out.sort_keys();
        }
    }

    /// Refuses a file with no usable row.
    pub fn check_any(&self) -> Result<()> {
        require!(self.used > 0, "no position can be used. {self}");
        Ok(())
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let read = counted(self.read, "row", "rows");
        write!(f, "Used {} of {read} from {}.", grouped(self.used), self.source)?;
        if !self.left_out.is_empty() {
            let reasons =
                self.left_out.iter().map(|(why, &rows)| format!("{} {why}", grouped(rows)));
            write!(f, " Left out: {}.", reasons.format(", "))?;
        }
        if let Some(column) = &self.weighted_by {
            write!(f, " The rows used are weighed by the column `{column}`.")?;
        }
        if !self.ignored_columns.is_empty() {
            write!(f, " Columns not read: {}.", self.ignored_columns.join(", "))?;
        }
        const SHOWN: usize = 5;
        for note in self.notes.iter().take(SHOWN) {
            write!(f, " {}.", note.trim_end_matches('.'))?;
        }
        if self.notes.len() > SHOWN {
            write!(f, " The JSON has {} more such notes.", grouped(self.notes.len() - SHOWN))?;
        }
        Ok(())
    }
}
