//! What every result can do.

use std::path::PathBuf;

use pipple_engine::error::Result;
use serde_json::Value;

use crate::Page;

/// A finished result that can be shown to a person or handed to a script.
pub trait Answer {
    /// The document that `--json` prints, in full precision.
    fn json(&self) -> Value;

    /// The short version for a terminal.
    fn summary(&self) -> Page;
}

/// A result with a row for each position of a list.
pub trait Batch: Answer {
    /// The rows as CSV, with a header.
    fn csv(&self) -> Result<String>;
}

/// A result that also has a full report, which `publish` writes.
pub trait Report: Answer {
    /// The text, tables and figures of the report.
    fn report(&self) -> Page;

    /// The files that it was made from, which its report never replaces.
    fn inputs(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}
