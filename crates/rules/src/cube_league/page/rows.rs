//! Every race of the list with each rule's loss, so that another program can check the league.

use pipple_advice::Method;
use pipple_engine::board::Setup;
use pipple_lab::domain::is_held_out;
use pipple_page::{Cell, Page, Table};

use crate::cube_league::{Band, RuleLeague};

impl RuleLeague {
    pub(super) fn add_rows(&self, page: &mut Page) {
        let Some(races) = &self.races else { return };
        let mut table = Table::of("rows", "", races.all.iter().enumerate())
            .csv_only("game", |(_, race)| match races.games.get(&race.game) {
                Some(name) => Cell::from(&**name),
                None => (race.game + 1).into(),
            })
            .csv_only("fold", |(_, race)| race.fold + 1)
            .csv_only("held_out", |(_, race)| is_held_out(race.fold))
            .csv_only("gnubg_id", |(_, race)| {
                let setup = Setup::from(race.sides[0]).against(race.sides[1]).ok()?;
                Some(race.played_at.map_or(setup, |game| setup.with_game(game)).gnubg_id())
            })
            .csv_only("weight", |(_, race)| Cell::Short(race.weight))
            .csv_only("band", |(_, race)| Band::of(&race.sides).name())
            .csv_only("exact", |(_, race)| race.method == Method::Exact)
            .csv_only("win", |(_, race)| Cell::Short(race.win()))
            .csv_only("no_double", |(_, race)| Cell::Short(race.lanes[2]))
            .csv_only("no_redouble", |(_, race)| Cell::Short(race.lanes[1]))
            .csv_only("double_take", |(_, race)| Cell::Short(2.0 * race.lanes[3]));
        for entry in &self.standings.entries {
            let loss = |&(row, _): &(usize, _)| Cell::Short(entry.detail.losses[row]);
            table = table.csv_only(&format!("loss_{}", entry.name), loss);
        }
        page.data(table).links(&[("rows.csv", "every race, with its game, fold and losses")]);
    }
}
