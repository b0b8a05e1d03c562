//! The file of every pair's four equities.

use std::io::{self, Seek, SeekFrom, Write};

use pipple_engine::context::Context;
use pipple_engine::solve::{Rows, Sweep};
use pipple_page::{Cell, CsvWriter};

use super::{Contents, Format};

const RECORD: u64 = 4 * size_of::<u16>() as u64;

/// The memory needed, and the most that the file can take.
pub(crate) fn size(contents: &Contents) -> (u64, u64) {
    let envelope = contents.envelope();
    let in_csv = 100 + 2 * 6 * contents.points as u64;
    let each = if contents.format == Format::Csv { in_csv } else { RECORD };
    (Sweep::bytes_for_all_pairs(envelope), 1000 + envelope.size().pow(2) * each)
}

pub(crate) fn write(
    out: &mut (impl Write + Seek),
    contents: &Contents,
    context: &Context,
) -> io::Result<()> {
    let sweep = Sweep::new(contents.envelope(), contents.envelope());
    context.stage("Solving and writing", sweep.pairs());
    match contents.format {
        Format::Csv => csv(out, &sweep, context),
        Format::Gnubg => gnubg(out, &sweep, contents, context),
    }
}

/// Shows `write` each finished row with its rank, until it fails.
fn each_row(
    sweep: &Sweep,
    context: &Context,
    mut write: impl FnMut(&Rows, usize, usize) -> io::Result<()>,
) -> io::Result<()> {
    let mut written = Ok(());
    sweep.run(context, |rows| {
        if written.is_ok() {
            written = rows
                .ranks
                .iter()
                .enumerate()
                .try_for_each(|(row, &rank)| write(rows, row, rank as usize));
        }
    });
    written
}

/// The rollers come by rising pips, as they are solved.
fn csv(out: &mut impl Write, sweep: &Sweep, context: &Context) -> io::Result<()> {
    let keys = ["position", "opponent", "cubeless", "owned", "centred", "unavailable"];
    let mut writer = CsvWriter::new(out, keys.map(String::from))?;
    let names: Vec<String> = sweep.rows.positions().map(|position| position.to_string()).collect();
    each_row(sweep, context, |rows, row, rank| {
        (1..names.len()).try_for_each(|column| {
            let sides = [rank, column].map(|side| Cell::from(&*names[side]));
            writer.row(sides.into_iter().chain(rows.on_roll(row, column).map(Cell::Short)))
        })
    })?;
    writer.finish()
}

fn record(equities: [f64; 4]) -> [[u8; 2]; 4] {
    equities.map(|equity| (((equity + 1.0) * 32767.5 + 0.5) as u16).to_le_bytes())
}

fn gnubg(
    out: &mut (impl Write + Seek),
    sweep: &Sweep,
    contents: &Contents,
    context: &Context,
) -> io::Result<()> {
    let (header, count) = (contents.header("TS", "1"), sweep.columns.len());
    out.write_all(header.as_bytes())?;
    // A roller with no men has won, and one whose opponent has none has lost.
    let mut records = vec![record([1.0; 4]); count];
    out.write_all(records.as_flattened().as_flattened())?;
    records[0] = record([-1.0; 4]);
    each_row(sweep, context, |rows, row, rank| {
        for (column, slot) in records.iter_mut().enumerate().skip(1) {
            *slot = record(rows.on_roll(row, column));
        }
        out.seek(SeekFrom::Start(header.len() as u64 + (rank * count) as u64 * RECORD))?;
        out.write_all(records.as_flattened().as_flattened())
    })
}
