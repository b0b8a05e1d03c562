//! Writes CSV row by row, so that a table need not be held whole.

use std::io::{self, Write};

use super::Cell;

pub struct CsvWriter<W: Write>(csv::Writer<W>);

impl<W: Write> CsvWriter<W> {
    pub fn new(out: W, keys: impl IntoIterator<Item = String>) -> io::Result<Self> {
        let mut writer = Self(csv::Writer::from_writer(out));
        writer.row(keys.into_iter().map(Cell::Text))?;
        Ok(writer)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> io::Result<()> {
        Ok(self.0.write_record(cells.into_iter().map(|cell| cell.for_csv()))?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn write_csv<Row: IntoIterator<Item = Cell>>(
    out: impl Write,
    keys: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Row>,
) -> io::Result<()> {
    let mut writer = CsvWriter::new(out, keys)?;
    rows.into_iter().try_for_each(|row| writer.row(row))?;
    writer.finish()
}
