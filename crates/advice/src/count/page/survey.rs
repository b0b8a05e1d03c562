//! What `count --batch` says.

use itertools::Itertools;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::{fixed, grouped, percent};
use pipple_page::{Answer, Batch, Cell, Page, Table, merged};
use serde_json::{Map, Value, json};

use crate::count::survey::{AT_ONCE, Surveyed};
use crate::count::{CountSurvey, METHODS, Way};

pub(super) fn rows_table(rows: impl Iterator<Item = Surveyed>) -> Table {
    let table = Table::of("positions", "", rows)
        .csv_only("line", |s| s.row.line)
        .csv_only("input", |s| s.row.text.clone())
        .csv_only("roller_pips", |s| s.pips[0])
        .csv_only("opponent_pips", |s| s.pips[1])
        .csv_only("lead", |s| Cell::Short(s.lead.into()))
        .csv_only("reference", |s| Cell::Short(s.reference.point()));
    METHODS
        .iter()
        .enumerate()
        .fold(table, |table, (index, method)| table.csv_only(method.0, |s| s.work.men[index]))
        .csv_only("recommended", |s| s.work.recommended.key())
        .csv_only("game", |s| s.row.game.clone())
        .into()
}

impl CountSurvey {
    pub(super) fn contact_note(&self) -> String {
        let Some((rows, saving)) = self.recolouring() else {
            return "Recolouring changes only positions with contact: 0 of these.".into();
        };
        format!(
            "Recolouring changes only positions with contact: {} of these. There it leaves {} men \
             fewer to count, on average.",
            grouped(rows),
            fixed(saving, 2)
        )
    }

    pub(super) fn work_note(&self) -> String {
        let share = |way| percent(self.mean(|row| (row.recommended == way).into()), 0);
        format!(
            "With the work of finding the pairs, horizontal cancelling alone is easiest in {} of \
             the positions, and a floating reference in the rest.",
            share(Way::Horizontal)
        )
    }

    pub(super) fn means_table(&self) -> Table {
        let most = |index: usize| self.works.keys().map(|work| work.men[index]).max();
        Table::of("methods", "The men left to count in a position.", self.means().enumerate())
            .csv_only("name", |row| row.1.0)
            .column("method", "Method", |row| METHODS[row.0].1)
            .column("mean", "Mean", |row| Cell::Fixed(row.1.1, 2))
            .column("most", "Most", |row| most(row.0))
            .into()
    }
}

fn row_json(s: Surveyed) -> Value {
    let men = METHODS.iter().zip(s.work.men).map(|(method, men)| (method.0.into(), men.into()));
    let about = json!({
        "line": s.row.line,
        "input": s.row.text,
        "roller_pips": s.pips[0],
        "opponent_pips": s.pips[1],
        "lead": s.lead,
        "reference": s.reference.point(),
        "recommended": s.work.recommended.key(),
        "game": s.row.game,
    });
    merged(about, Map::from_iter(men).into())
}

impl CountSurvey {
    fn json_with(&self, positions: Vec<Value>) -> Value {
        let means: Map<_, _> =
            self.means().map(|(name, mean)| (name.into(), mean.into())).collect();
        let saves = self.recolouring().map(|(_, saving)| saving);
        json!({ "rows": self.tally, "means": means, "recolouring_saves": saves, "positions": positions })
    }

    /// Hands `write` the JSON document if `as_json`, and otherwise the CSV, a piece at a time.
    pub fn write<E: From<Error>>(
        &self,
        as_json: bool,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if as_json {
            write(
                format!("{:#}", self.json_with(Vec::new()))
                    .trim_end_matches([']', '\n', '}'])
                    .as_bytes(),
            )?;
        }
        for (piece, rows) in self.rows().chunks(AT_ONCE).into_iter().enumerate() {
            if as_json {
                let rows = rows
                    .map(|row| format!("\n{:#}", row_json(row)).replace('\n', "\n    "))
                    .join(",");
                write(format!("{}{rows}", if piece == 0 { "" } else { "," }).as_bytes())?;
            } else {
                let csv = rows_table(rows).csv()?;
                let body =
                    csv.split_once('\n').filter(|_| piece > 0).map_or(&*csv, |(_, body)| body);
                write(body.as_bytes())?;
            }
        }
        write(if as_json { b"\n  ]\n}\n" } else { b"" })
    }
}

impl Answer for CountSurvey {
    fn json(&self) -> Value {
        self.json_with(self.rows().map(row_json).collect())
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        page.text(&self.tally)
            .table(self.means_table())
            .text(self.contact_note())
            .text(self.work_note());
        page
    }
}

impl Batch for CountSurvey {
    fn csv(&self) -> Result<String> {
        rows_table(self.rows()).csv()
    }
}
