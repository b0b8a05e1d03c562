//! Pages, tables and figures as plain data, and their text, HTML, Markdown and CSV.
//! Programs use it through `pipple`.

mod answer;
#[allow(missing_docs)]
pub mod claim;
pub mod claims;
#[allow(missing_docs)]
pub mod diagram;
mod document;
#[allow(missing_docs)]
pub mod figure;
pub mod html;
pub mod markdown;
mod page;
#[allow(missing_docs)]
mod rows;
#[allow(missing_docs)]
mod table;
mod terminal;

pub use answer::{Answer, Batch, Report};
pub use document::{json_name, to_json};
pub use page::{Block, Page};
pub use rows::{CsvWriter, write_csv};
pub use serde_json::Value;
pub use table::{Cell, Table, TableOf};

/// The bytes of each file of a report, by name.
pub type Files = std::collections::BTreeMap<String, Vec<u8>>;
