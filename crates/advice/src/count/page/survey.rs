//! What `count --batch` says.

use serde_json::{Map, Value, json};

use crate::count::{CountSurvey, METHODS, Way};
use pipple_engine::error::Result;
use pipple_engine::text::{fixed, grouped, percent};
use pipple_page::merged;
use pipple_page::{Answer, Batch, Page};
use pipple_page::{Cell, Table};

impl CountSurvey {
    pub(super) fn rows_table(&self) -> Table {
        let table = Table::of("positions", "", &self.rows)
            .csv_only("line", |s| s.row.line)
            .csv_only("input", |s| &*s.row.text)
            .csv_only("roller_pips", |s| s.pips[0])
            .csv_only("opponent_pips", |s| s.pips[1])
            .csv_only("lead", |s| Cell::Short(s.lead.into()))
            .csv_only("reference", |s| Cell::Short(s.reference.point()));
        METHODS
            .iter()
            .enumerate()
            .fold(table, |table, (index, method)| table.csv_only(method.0, |s| s.men[index]))
            .csv_only("recommended", |s| s.recommended.key())
            .csv_only("game", |s| s.row.game.as_deref())
            .into()
    }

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
        let most = |index: usize| self.rows.iter().map(|surveyed| surveyed.men[index]).max();
        Table::of("methods", "The men left to count in a position.", self.means().enumerate())
            .csv_only("name", |row| row.1.0)
            .column("method", "Method", |row| METHODS[row.0].1)
            .column("mean", "Mean", |row| Cell::Fixed(row.1.1, 2))
            .column("most", "Most", |row| most(row.0))
            .into()
    }
}

impl Answer for CountSurvey {
    fn json(&self) -> Value {
        let positions = self.rows.iter().map(|s| {
            let men: Map<_, _> = METHODS
                .iter()
                .zip(s.men)
                .map(|(method, men)| (method.0.into(), men.into()))
                .collect();
            let about = json!({
                "line": s.row.line,
                "input": s.row.text,
                "roller_pips": s.pips[0],
                "opponent_pips": s.pips[1],
                "lead": s.lead,
                "reference": s.reference.point(),
                "recommended": s.recommended.key(),
                "game": s.row.game,
            });
            merged(about, men.into())
        });
        let means: Map<_, _> =
            self.means().map(|(name, mean)| (name.into(), mean.into())).collect();
        json!({ "rows": self.tally, "means": means, "recolouring_saves": self.recolouring().map(|(_, saving)| saving), "positions": positions.collect::<Vec<_>>() })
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
        self.rows_table().csv()
    }
}
