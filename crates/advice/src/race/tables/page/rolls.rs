//! What `table rolls` says and draws.

use pipple_engine::error::Result;
use pipple_engine::text::fixed;
use pipple_page::figure::{Grid, Notes, Picture};
use pipple_page::{Answer, Batch, Cell, Page, Report, Table, Value, json_name, to_json};

use super::{for_game, grid, source};
use crate::Action;
use crate::tables::rolls::MOST_ROLLS;
use crate::tables::{RollsRow, RollsTable};

const CORNER: &str = "Rolls";
const READING: &str =
    "Each row is the rolls that the player on roll needs, and each column his opponent's.";

impl RollsTable {
    fn title(&self) -> String {
        format!("Rolls against rolls, {}", for_game(&self.game))
    }

    fn letters(&self, row: &RollsRow) -> &'static str {
        let redoubles =
            matches!(row.redouble_action, Some(Action::DoubleTake | Action::DoublePass));
        match row.action {
            Action::TooGood => "TG",
            Action::DoublePass => "P",
            Action::DoubleTake if redoubles => "R/T",
            Action::DoubleTake => "D/T",
            _ => "–",
        }
    }

    fn key(&self) -> String {
        let double = if self.is_centred { "D/T: double but no redouble, take. " } else { "" };
        let is_too_good = self.rows.iter().any(|row| row.action == Action::TooGood);
        format!(
            "{double}R/T: double or redouble, take. P: double, pass.{} A dash: no double. All men are \
             on the ace point: two for each roll, and 15 for 8. All figures are exact.{}",
            if is_too_good { " TG: too good, so play for the gammon." } else { "" },
            source(self.met.as_ref())
        )
    }

    fn square(&self, name: &str, caption: &str, cell: &dyn Fn(&RollsRow) -> Cell) -> Table {
        let rows = self.rows.chunks(MOST_ROLLS as usize);
        let table = Table::of(name, caption, rows).column("rolls", CORNER, |row| row[0].rolls);
        let column = |table: pipple_page::TableOf<_>, his: u32| {
            table.column(&format!("against_{his}"), &his.to_string(), |row: &&[RollsRow]| {
                cell(&row[his as usize - 1])
            })
        };
        (1..=MOST_ROLLS).fold(table, column).into()
    }

    /// The cube actions, then the winning chances, each by both sides' rolls.
    pub fn squares(&self) -> [Table; 2] {
        [
            self.square("actions", "The cube", &|row| self.letters(row).into()),
            self.square("wins", "The roller's wins, in percent", &|row| {
                Cell::Fixed(100.0 * row.win, 1)
            }),
        ]
    }

    fn add_squares(&self, page: &mut Page) {
        let [mut actions, wins] = self.squares();
        actions.caption.clear();
        page.table(actions).text(self.key()).table(wins);
    }

    /// A row for each race, as in the CSV.
    pub fn table(&self) -> Table {
        Table::of("rolls", "", &self.rows)
            .csv_only("rolls", |row| row.rolls)
            .csv_only("opponent_rolls", |row| row.opponent_rolls)
            .csv_only("win", |row| Cell::Short(row.win))
            .csv_only("action", |row| json_name(row.action))
            .csv_only("redouble_action", |row| json_name(row.redouble_action?))
            .csv_only("no_double", |row| Cell::Short(row.no_double))
            .csv_only("double_take", |row| row.double_take.map(Cell::Short))
            .csv_only("game", |_| self.game.to_string())
            .into()
    }

    /// The table as a picture.
    pub fn picture(&self) -> Picture {
        let both = |row: &RollsRow| match self.letters(row) {
            "–" => fixed(100.0 * row.win, 1).into(),
            letters => format!("{} {letters}", fixed(100.0 * row.win, 1)).into(),
        };
        let title = "The roller's wins in percent, and the cube".into();
        Picture::new(self.title()).with(Grid { title, ..grid(&self.square("", "", &both)) }).with(
            Notes::default()
                .text(format!("{READING} {}", self.key().replace("A dash", "No letter"))),
        )
    }
}

impl Answer for RollsTable {
    fn json(&self) -> Value {
        to_json(self)
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_squares(page.text(format!("{}. {READING}", self.title())));
        page
    }
}

impl Batch for RollsTable {
    fn csv(&self) -> Result<String> {
        self.table().csv()
    }
}

impl Report for RollsTable {
    fn report(&self) -> Page {
        let mut page = Page::new(self.title());
        self.add_squares(page.text(READING));
        page.figure("rolls", READING, self.picture()).data(self.table());
        page
    }
}
