//! What `gammon table` says.

use pipple_page::figure::{HeatMap, Picture};
use pipple_page::{Answer, Cell, Page, Report, Table, Value, claims, to_json};

use super::json::TablesDocument;
use super::terms::{FIGURES, checked_claims};
use super::{add_grid, model};
use crate::gammon::{PriceGrid, PriceTables};

fn first_column(grid: &PriceGrid) -> &'static str {
    if grid.cube == 1 {
        "With a player 1-away, it is the Crawford game."
    } else {
        "With a player 1-away, it is post-Crawford."
    }
}

impl PriceTables<'_> {
    fn title(&self) -> String {
        format!("Gammon prices in a match to {}, by {}", self.length, self.stakes.table.name())
    }

    fn add_figure(&self, page: &mut Page, grid: &PriceGrid, is_live: bool) {
        let (prefix, kind) =
            if is_live { ("live-", "Live gammon price (model)") } else { ("", "Gammon price") };
        let (name, points) = (format!("{prefix}cube-{}", grid.cube), || {
            (1..=self.length).map(|away| away.to_string()).collect()
        });
        let cells = grid.cells.iter().map(|&([mine, his], prices)| {
            ((his as usize - 1, mine as usize - 1), prices.of(is_live)[0])
        });
        let map = HeatMap {
            x_label: "Points that your opponent needs".into(),
            y_label: "Points that you need".into(),
            columns: points(),
            rows: points(),
            cells: cells.collect(),
            notes: Vec::new(),
            meaning: "Wins to give up for one more gammon: blue is under 0.5".into(),
            centre: 0.5,
            decimals: 2,
        };
        let title = format!("{kind} on a {}-cube, by {}", grid.cube, self.stakes.table.name());
        page.figure(&name, first_column(grid), Picture::new(title).with(map));
        let table = Table::of(&name, "", 1..=self.length).csv_only("away", |&mine| mine);
        page.data((1..=self.length).fold(table, |table, his| {
            let price = |&mine: &u32| {
                self.get(grid.cube, [mine, his]).map(|prices| Cell::Short(prices.of(is_live)[0]))
            };
            table.csv_only(&format!("against_{his}"), price)
        }));
    }
}

impl Answer for PriceTables<'_> {
    fn json(&self) -> Value {
        to_json(TablesDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::new(self.title());
        page.text(
            "Each row is the points that you need, and each column your opponent's. At a price of \
             0.50, two more gammons are worth one win to you.",
        );
        for grid in &self.grids {
            let cells =
                grid.cells.iter().map(|&(away, prices)| (away, Cell::Fixed(prices.gammon, 2)));
            add_grid(
                &mut page,
                &format!("The cube at {}. {}", grid.cube, first_column(grid)),
                self.length,
                &cells.collect(),
            );
        }
        page
    }
}

impl Report for PriceTables<'_> {
    fn report(&self) -> Page {
        let mut page = Page::new(self.title());
        page.heading("The standard prices").text(
            "The gammon price is the number of wins that a player can give up for each win that becomes a gammon: \
             (gammon - win) / (win - loss), in match winning chances. It assumes that the cube will not be turned again.",
        );
        self.grids.iter().for_each(|grid| self.add_figure(&mut page, grid, false));
        page.heading("With a live cube").text(format!(
            "A player who holds the cube need not win the game: reaching his cash point is enough. That makes each \
             win worth more, and a gammon cheaper in wins. Here your opponent holds the cube, and his cash point comes \
             from the take points of the successive redoubles. {}",
            model(&self.stakes)
        ));
        self.grids.iter().for_each(|grid| self.add_figure(&mut page, grid, true));
        let checked = checked_claims();
        page.heading("Zare's article").text(format!(
            "Douglas Zare's article on the gammon price (GammonVillage, 2001) used the Snowie 2.1 table, so these \
             checks do too. They cover the figures in its text. A printed figure holds if ours rounds to it, and roughly \
             within a tenth. {}",
            claims::count(&checked)
        ));
        let rows =
            self.grids.iter().flat_map(|grid| grid.cells.iter().map(|cell| (grid.cube, cell)));
        let table = Table::of("prices", "", rows)
            .csv_only("cube", |row| row.0)
            .csv_only("away", |row| row.1.0[0])
            .csv_only("opponent_away", |row| row.1.0[1]);
        let table = FIGURES.iter().fold(table, |table, (key, _, value)| {
            table.csv_only(key, |row| value(&row.1.1).map(Cell::Short))
        });
        page.table(claims::table(&checked)).data(table);
        page
    }
}
