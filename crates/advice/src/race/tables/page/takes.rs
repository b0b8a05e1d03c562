//! What `table takes` says and draws.

use itertools::Itertools;
use pipple_engine::error::Result;
use pipple_engine::text::{counted, listed};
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
/// A point at one pip holds against any opponent.
const ALWAYS: u32 = 1;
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

    /// The first row, in words.
    fn example(&self) -> String {
        let row = &self.rows[0];
        let offer = |(verb, point): (&str, Option<u32>)| match point? {
            ALWAYS => Some(format!("you always {verb}")),
            pips => Some(format!("you {verb} if he has {pips} or more")),
        };
        let offers = [("double", row.double), ("redouble", row.redouble)];
        let offers = offers.into_iter().filter_map(offer).join(", and ");
        let redouble = row.last_redouble_take.filter(|&pips| Some(pips) != row.last_take);
        let redouble = redouble.map(|pips| format!(", and takes your redouble with up to {pips}"));
        let take = row
            .last_take
            .map(|pips| format!(" He takes with up to {pips}{}.", redouble.unwrap_or_default()));
        match offers.is_empty() {
            true => String::new(),
            false => format!(" With {} pips, {offers}.{}", row.pips, take.unwrap_or_default()),
        }
    }

    fn reading(&self) -> String {
        format!(
            "You are on roll, with the pips at the left. The other columns are your opponent's \
             pips.{} Both boards waste little, and a borderline figure may be one pip out.{}{}",
            self.example(),
            source(self.met.as_ref()),
            if self.has(|row| row.last_take.is_none()) {
                " A dash means that no count from 1 to 167 turns the decision."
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
                " It passes {} too {side} when the roller has {}.",
                counted(gap.unsigned_abs(), "pip", "pips"),
                runs(counts)
            )
        });
        let offers = [("doubling", doubles), ("redoubling", redoubles)]
            .into_iter()
            .filter(|it| !it.1.is_empty());
        let offers = offers.map(|(name, gaps)| format!("the {name} point in {}", agreeing(&gaps)));
        (!takes.is_empty()).then(|| {
            let (same, rows) = (agreeing(&takes), counted(takes.len(), "row", "rows"));
            let take = format!("the last take in {same} of {rows}");
            format!(
                "{title} gets {}.{}",
                listed([take].into_iter().chain(offers)),
                misses.format("")
            )
        })
    }

    fn table_of(&self, rows: &[TakeRow], has_rules: bool) -> Table {
        let when = |is_shown: bool, heading: &'static str| if is_shown { heading } else { "" };
        let mut table = Table::of("takes", "", rows).column("pips", "Pips", |row| row.pips);
        for (key, heading, point, _) in POINTS {
            let cell = |row: &&TakeRow| match point(row)? {
                ALWAYS if key != "last_take" => Some(Cell::Worded(ALWAYS.into(), "always".into())),
                pips => Some(pips.into()),
            };
            table = table.column(key, when(self.has(|row| point(row).is_some()), heading), cell);
        }
        let differs =
            self.has(|row| row.last_redouble_take.is_some_and(|it| Some(it) != row.last_take));
        table =
            table.column("last_redouble_take", when(differs, "Last take of a redouble"), |row| {
                row.last_redouble_take
            });
        for ((name, _, rule), heading) in RULES.into_iter().zip(["By Trice", "By Nack 57"]) {
            for (key, _, _, point) in POINTS {
                table = table.csv_only(&format!("{name}_{key}"), |row| rule(row).map(point));
            }
            if has_rules && self.has(|row| rule(row).is_some()) {
                table = table.showing(&format!("{name}_last_take"), heading);
            }
            table = table.csv_only(&format!("{name}_difference"), |row| {
                let gap = f64::from(rule(row)?.last_take) - f64::from(row.last_take?);
                Some(Cell::Signed(gap, 0))
            });
        }
        table.csv_only("game", |_| self.game.to_string()).into()
    }

    /// A row for each pip count, with the published rules' last takes.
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
                Some((
                    f64::from(row.pips),
                    f64::from(point(row).filter(|&it| it != ALWAYS)?) - f64::from(row.pips),
                ))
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
                "The last columns are the last take by a published rule. With either, double 3 \
                 pips short of it and redouble 2 short, as Trice advises.",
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
        page.figure(
            "leads",
            "Each doubling point and last take, as the roller's lead.",
            self.leads(),
        );
        self.add_rules(page.text(self.reading()));
        page.table(self.table());
        page
    }
}
