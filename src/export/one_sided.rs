//! The file of each position's distribution of rolls.

use std::io::{self, Write};

use pipple_engine::board::MEN;
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::solve::{DistributionTable, PIPPLES_PER_ROLL, SLOTS};
use pipple_page::{Cell, write_csv};
use rayon::prelude::*;

use super::{Contents, Format};

/// A `.bd` file's chance of 1.
const CERTAIN: f64 = u16::MAX as f64;

/// The memory needed, and the most that the file can take.
pub(crate) fn size(contents: &Contents) -> (u64, u64) {
    let tables = contents.envelope().size() * (1 + u64::from(contents.gammons));
    let [in_bd, in_csv] = [4 + 2 * SLOTS as u64, 40 + 24 * SLOTS as u64];
    let file = 1000 + tables * if contents.format == Format::Csv { in_csv } else { in_bd };
    (tables * (DistributionTable::BYTES_PER_STATE + size_of::<Run>() as u64), file)
}

pub(crate) fn write(
    out: &mut impl Write,
    contents: &Contents,
    context: &Context,
) -> io::Result<()> {
    let envelope = contents.envelope();
    let with_every_man =
        envelope.size() - Envelope::flat(contents.points, contents.men.min(MEN - 1)).size();
    context.stage("Solving", envelope.size() + with_every_man * u64::from(contents.gammons));
    let solve = |men_left: u8| DistributionTable::solve(envelope, men_left, context, |_| {});
    let (rolls, gammons) = rayon::join(|| solve(0), || contents.gammons.then(|| solve(MEN - 1)));
    let tables: Vec<DistributionTable> = [rolls].into_iter().chain(gammons).collect();
    context.stage("Writing", envelope.size());
    match contents.format {
        Format::Csv => csv(out, &tables, context),
        Format::Gnubg => gnubg(out, &tables, contents),
    }
}

fn csv(out: &mut impl Write, tables: &[DistributionTable], context: &Context) -> io::Result<()> {
    let slots = |name: &'static str| (0..SLOTS).map(move |slot| format!("{name}_{slot}"));
    let keys = ["index", "position", "men", "pips", "pipples"].map(String::from).into_iter();
    let keys = keys.chain(["rolls", "gammon"].into_iter().take(tables.len()).flat_map(slots));
    let means = &tables[0].means;
    let rows = means.ranking.positions().enumerate().skip(1).map(|(rank, position)| {
        context.advance(1);
        let about: [Cell; 5] = [
            rank.into(),
            position.to_string().into(),
            u32::from(position.men()).into(),
            position.pips().into(),
            Cell::Short(PIPPLES_PER_ROLL * means.rolls(rank)),
        ];
        about
            .into_iter()
            .chain(tables.iter().flat_map(move |table| table.chances[rank].map(Cell::Short)))
    });
    write_csv(out, keys, rows)
}

/// A distribution in 16 bits, of which the slots from `first` to before `end` are stored.
struct Run {
    slots: [u16; SLOTS],
    first: u8,
    end: u8,
}

impl Run {
    /// Rounds the running totals down, then those nearest the next unit up, as many as keep their
    /// sum. So the slots add up to 1, each is within a unit, and the mean is within half a unit.
    fn new(chances: &[f64; SLOTS]) -> Self {
        // A total this near a whole number of units is whole but for floating-point error.
        const NOISE: f64 = 1e-6;
        let (mut totals, mut remainders) = ([u16::MAX; SLOTS], [(0.0, 0); SLOTS]);
        let (mut total, mut open) = (0.0, 0);
        for (slot, chance) in chances.iter().enumerate() {
            total += chance * CERTAIN;
            if total + NOISE >= CERTAIN {
                break;
            }
            totals[slot] = (total + NOISE) as u16;
            remainders[open] = (total - f64::from(totals[slot]), slot);
            open += usize::from(remainders[open].0 > NOISE);
        }
        let remainders = &mut remainders[..open];
        remainders.sort_by(|a, b| a.0.total_cmp(&b.0));
        let raised = (remainders.iter().map(|entry| entry.0).sum::<f64>() + 0.5) as usize;
        remainders.iter().rev().take(raised).for_each(|&(_, slot)| totals[slot] += 1);
        let mut slots = totals;
        (1..SLOTS).for_each(|slot| slots[slot] -= totals[slot - 1]);
        let first = slots.iter().position(|&slot| slot > 0).unwrap_or(0) as u8;
        let end = slots.iter().rposition(|&slot| slot > 0).map_or(0, |last| last + 1) as u8;
        Self { slots, first, end }
    }

    fn stored(&self) -> &[u16] {
        &self.slots[self.first.into()..self.end.into()]
    }
}

/// The compressed layout: an index entry for each position, then the runs.
fn gnubg(
    out: &mut impl Write,
    tables: &[DistributionTable],
    contents: &Contents,
) -> io::Result<()> {
    let runs: Vec<Vec<Run>> =
        tables.iter().map(|t| t.chances.par_iter().map(Run::new).collect()).collect();
    let by_position = || (0..runs[0].len()).map(|rank| runs.iter().map(move |table| &table[rank]));
    out.write_all(
        contents.header("OS", &format!("{}-1-0", u8::from(contents.gammons))).as_bytes(),
    )?;
    let mut offset: u32 = 0;
    for position in by_position() {
        out.write_all(&offset.to_le_bytes())?;
        for run in position {
            out.write_all(&[run.end - run.first, run.first])?;
            offset += run.stored().len() as u32;
        }
    }
    let mut slots = by_position().flatten().flat_map(Run::stored);
    slots.try_for_each(|slot| out.write_all(&slot.to_le_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sevenths_still_add_up_to_one() {
        let mut chances = [0.0; SLOTS];
        chances[2..9].fill(1.0 / 7.0);
        let run = Run::new(&chances);
        assert_eq!((run.first, run.stored()), (2, &[9362, 9362, 9362, 9363, 9362, 9362, 9362][..]));
    }
}
