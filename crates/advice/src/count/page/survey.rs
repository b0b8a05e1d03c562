//! What `count --batch` says.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::{fixed, grouped, percent};
use pipple_formats::Tally;
use pipple_page::{Answer, Batch, Cell, Page, Table, Value, documents, json_name, to_json};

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
        .csv_only("recommended", |s| json_name(s.work.recommended))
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

documents! {
    struct SurveyDocument(survey: &CountSurvey, positions: Vec<RowDocument>) {
        rows: Tally = survey.tally.clone(),
        means: IndexMap<&'static str, f64> = survey.means().collect(),
        recolouring_saves: Option<f64> = survey.recolouring().map(|(_, saving)| saving),
        positions: Vec<RowDocument> = positions,
    }

    struct RowDocument(counted: Surveyed) {
        line: usize = counted.row.line,
        input: String = counted.row.text,
        roller_pips: u32 = counted.pips[0],
        opponent_pips: u32 = counted.pips[1],
        lead: i32 = counted.lead,
        reference: f64 = counted.reference.point(),
        recommended: Way = counted.work.recommended,
        game: Option<String> = counted.row.game,
        #[serde(flatten)]
        men: IndexMap<&'static str, u32> =
            METHODS.iter().map(|it| it.0).zip(counted.work.men).collect(),
    }
}

impl CountSurvey {
    /// Hands `write` the JSON document if `as_json`, and otherwise the CSV, a piece at a time.
    pub fn write<E: From<Error>>(
        &self,
        as_json: bool,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if as_json {
            let empty = format!("{:#}", to_json(SurveyDocument::new(self, Vec::new())));
            write(empty.trim_end_matches([']', '\n', '}']).as_bytes())?;
        }
        for (piece, rows) in self.rows().chunks(AT_ONCE).into_iter().enumerate() {
            if as_json {
                let rows = rows.map(|row| format!("\n{:#}", to_json(RowDocument::new(row))));
                let rows = rows.map(|row| row.replace('\n', "\n    ")).join(",");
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
        to_json(SurveyDocument::new(self, self.rows().map(RowDocument::new).collect()))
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
