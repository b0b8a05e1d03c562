//! What `table takes` says and draws.

use itertools::Itertools;
use pipple_engine::error::Result;
use pipple_engine::text::counted;
use pipple_page::figure::{
    Axis, BLUE, GREEN, INK, Mark, Notes, ORANGE, Picture, Plot, Series, VERMILION,
};
use pipple_page::{Answer, Batch, Cell, Page, Report, Table, Value, to_json};

use super::{for_game, grid, source};
use crate::tables::{Points, TakeRow, TakeTable};

type Rule = (&'static str, &'static str, fn(&TakeRow) -> Option<Points>);
type Point = (&'static str, &'static str, fn(&TakeRow) -> Option<u32>, fn(Points) -> u32);

const RULES: [Rule; 2] =
    [("trice", "Trice's rule of 62", |row| row.trice), ("nack", "Nack 57", |row| row.nack)];
const POINTS: [Point; 3] = [
    ("double", "Double", |row| row.double, |rule| rule.double),
    ("redouble", "Redouble", |row| row.redouble, |rule| rule.redouble),
    ("last_take", "Last take", |row| row.last_take, |rule| rule.last_take),
];
/// A picture has at most this many tables side by side.
const PANELS: usize = 3;

/// Counts in order, with runs joined: `20-22, 31`.
fn runs(counts: &[u32]) -> String {
    let run = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    counts.chunk_by(|a, b| a + 1 == *b).map(run).join(", ")
}

impl TakeTable {
    fn title(&self) -> String {
        format!("The cube by pip counts, {}", for_game(&self.game))
    }

    fn has(&self, holds: impl Fn(&TakeRow) -> bool) -> bool {
        self.rows.iter().any(holds)
    }

    fn reading(&self) -> String {
        format!(
            "For the roller's pips, the table gives his opponent's: the fewest against which to \
             double or redouble, and the most with which to take. Both boards waste \
             little. Long races are estimated, so a close point may be a \
             pip off.{}{}",
            source(self.met.as_ref()),
            if self.has(|row| row.last_take.is_none()) {
                " A dash is a point beyond 1 to 167 pips."
            } else {
                ""
            }
        )
    }

    /// Where a published rule differs from the table.
    fn differences(&self, (_, title, rule): Rule) -> Option<String> {
        let [doubles, redoubles, takes] = POINTS.map(|(_, _, ours, theirs)| {
            let gap = |row: &TakeRow| {
                Some((row.pips, i64::from(theirs(rule(row)?)) - i64::from(ours(row)?)))
            };
            self.rows.iter().filter(|row| row.last_take.is_some()).filter_map(gap).collect_vec()
        });
        let agreeing = |gaps: &[(u32, i64)]| gaps.iter().filter(|gap| gap.1 == 0).count();
        let gaps =
            takes.iter().filter(|gap| gap.1 != 0).map(|&(pips, gap)| (gap, pips)).into_group_map();
        let misses = gaps.iter().sorted().map(|(gap, counts)| {
            let side = if *gap > 0 { "late" } else { "early" };
            format!(
                " It passes {} {side} at {}.",
                counted(gap.unsigned_abs(), "pip", "pips"),
                runs(counts)
            )
        });
        let offers = [("doubling", doubles), ("redoubling", redoubles)]
            .into_iter()
            .filter(|it| !it.1.is_empty());
        let offers =
            offers.map(|(name, gaps)| format!(", the {name} point in {}", agreeing(&gaps)));
        (!takes.is_empty()).then(|| {
            let (same, rows) = (agreeing(&takes), counted(takes.len(), "row", "rows"));
            format!(
                "{title} has the same last take in {same} of {rows}{}.{}",
                offers.format(""),
                misses.format("")
            )
        })
    }

    fn table_of(&self, rows: &[TakeRow], has_rules: bool) -> Table {
        let when = |is_shown: bool, heading: &'static str| if is_shown { heading } else { "" };
        let mut table = Table::of("takes", "", rows).column("pips", "Pips", |row| row.pips);
        for (key, heading, point, _) in POINTS {
            table = table
                .column(key, when(self.has(|row| point(row).is_some()), heading), |row| point(row));
        }
        let differs =
            self.has(|row| row.last_redouble_take.is_some_and(|it| Some(it) != row.last_take));
        table = table.column("last_redouble_take", when(differs, "Take redouble"), |row| {
            row.last_redouble_take
        });
        for ((name, _, rule), heading) in RULES.into_iter().zip(["Trice's take", "Nack's take"]) {
            for (key, _, _, point) in POINTS {
                table = table.csv_only(&format!("{name}_{key}"), |row| rule(row).map(point));
            }
            let is_shown = has_rules && self.has(|row| rule(row).is_some());
            table = table.column(&format!("{name}_difference"), when(is_shown, heading), |row| {
                let gap = f64::from(rule(row)?.last_take) - f64::from(row.last_take?);
                Some(Cell::Signed(gap, 0))
            });
        }
        table.into()
    }

    /// A row for each pip count, with how far the published rules' last takes are from it.
    pub fn table(&self) -> Table {
        self.table_of(&self.rows, true)
    }

    /// The table as a picture.
    pub fn picture(&self) -> Picture {
        let parts = self.rows.chunks(self.rows.len().div_ceil(PANELS).max(12));
        let grids = parts.map(|rows| grid(&self.table_of(rows, false))).collect_vec();
        Picture::new(self.title())
            .with_grid(grids.len(), grids)
            .with(Notes::default().text(self.reading()))
    }

    fn leads(&self) -> Picture {
        let series = |label: &str, colour, mark, point: &dyn Fn(&TakeRow) -> Option<u32>| {
            let lead = |row: &TakeRow| {
                Some((f64::from(row.pips), f64::from(point(row)?) - f64::from(row.pips)))
            };
            Series::new(label, colour, mark, self.rows.iter().filter_map(lead))
        };
        let ours = POINTS
            .into_iter()
            .zip([BLUE, GREEN, INK])
            .map(|(it, colour)| series(it.1, colour, Mark::Path, &it.2));
        let theirs =
            RULES.into_iter().zip([VERMILION, ORANGE]).map(|((_, title, rule), colour)| {
                series(&format!("Last take by {title}"), colour, Mark::Line, &|row| {
                    Some(rule(row)?.last_take)
                })
            });
        let plot = Plot::new(
            Axis::new("The roller's pips").whole(),
            Axis::new("His lead in pips").whole(),
        );
        let all = ours.chain(theirs).filter(|series| !series.points.is_empty());
        Picture::new(format!("The lead that the cube needs, {}", for_game(&self.game)))
            .with(all.fold(plot, Plot::with))
    }

    fn add_rules(&self, page: &mut Page) {
        let differences = RULES.into_iter().filter_map(|rule| self.differences(rule)).collect_vec();
        if !differences.is_empty() {
            page.text(
                "The published rules' columns give their last take less ours. Doubling 3 pips \
                 earlier and redoubling 2 is Trice's advice, and our reading of Nack 57.",
            );
            page.list(differences);
        }
    }
}

impl Answer for TakeTable {
    fn json(&self) -> Value {
        to_json(self)
    }

    fn summary(&self) -> Page {
        let mut page = Page::new(self.title());
        self.add_rules(page.text(self.reading()).table(self.table()));
        page
    }
}

impl Batch for TakeTable {
    fn csv(&self) -> Result<String> {
        self.table().csv()
    }
}

impl Report for TakeTable {
    fn report(&self) -> Page {
        let mut page = Page::new(self.title());
        page.figure("takes", "The opponent's pips at each turning point.", self.picture());
        page.figure("leads", "The same points, as the roller's lead.", self.leads());
        self.add_rules(page.text(self.reading()));
        page.table(self.table());
        page
    }
}
