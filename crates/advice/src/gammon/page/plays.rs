//! What `gammon plays` says.

use pipple_engine::text::{fixed, trimmed};
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};

use super::json::PlaysDocument;
use super::terms::{NAMES, WARNING, name};
use super::{add_grid, describe, model};
use crate::gammon::PlayChoice;
use crate::gammon::prices::as_wins;

impl PlayChoice<'_> {
    pub(super) fn counts_as(&self, play: usize, is_live: bool) -> f64 {
        as_wins(self.plays[play], self.prices, is_live)
    }

    fn trade_words(&self) -> String {
        let Some((trade, price)) = self.trade.zip(self.break_even()) else {
            return "Neither play trades wins for gammons, so there is no break-even price.".into();
        };
        let [wins, gammons] = [trade.wins, trade.gammons].map(|chance| trimmed(100.0 * chance, 3));
        let prices = self.prices[trade.player];
        format!(
            "{bold} gives up {wins}% wins to {} {gammons}% gammons, so it breaks even at a gammon \
             price of {wins} / {gammons} = {}. {} price here is {}, or {} with a live cube.",
            ["win", "save"][trade.player],
            fixed(price, 3),
            ["Your", "Your opponent's"][trade.player],
            fixed(prices.gammon, 3),
            fixed(prices.live_gammon, 3),
            bold = NAMES[trade.above],
        )
    }

    fn verdict(&self) -> String {
        let words = |better| {
            name(better).map_or("the plays are equal".into(), |name| format!("{name} is better"))
        };
        match self.better {
            [dead, live] if dead == live => {
                format!("Verdict: {}, with a dead cube or a live one.", words(dead))
            }
            [dead, live] => format!(
                "Verdict: {} with a live cube (model), but {} with a dead one.",
                words(live),
                words(dead)
            ),
        }
    }
}

impl Answer for PlayChoice<'_> {
    fn json(&self) -> Value {
        to_json(PlaysDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        let percent = |chance: f64| Cell::Percent(chance, 1);
        page.text(format!("{} You play {}", self.verdict(), describe(&self.stakes))).table(
            Table::of(
                "",
                "The last two columns are the wins, adjusted for all gammons and backgammons.",
                0..2,
            )
            .column("", "Play", |&play| NAMES[play])
            .column("", "Wins", |&play| percent(self.plays[play].win))
            .column("", "Gammons", |&play| percent(self.plays[play].won[0]))
            .column("", "Gammons lost", |&play| percent(self.plays[play].lost[0]))
            .column("", "Dead cube", |&play| Cell::Percent(self.counts_as(play, false), 2))
            .column("", "Live cube", |&play| Cell::Percent(self.counts_as(play, true), 2)),
        );
        page.text(self.trade_words());
        let cells = self.scores.iter().map(|&(away, [dead, live])| {
            (
                away,
                Cell::from(format!(
                    "{}{}",
                    name(dead).unwrap_or("="),
                    if dead == live { "" } else { "*" }
                )),
            )
        });
        let is_starred = self.scores.iter().any(|(_, [dead, live])| dead != live);
        let caption = format!(
            "The better play at each score, with a dead cube at {}. Each row is the points that you \
             need, and each column your opponent's.{}{}",
            self.stakes.game.cube,
            if self.stakes.game.cube == 1 { " 1-away is the Crawford game." } else { "" },
            if is_starred { " With a live cube, a * cell goes the other way." } else { "" }
        );
        add_grid(&mut page, &caption, self.length, &cells.collect());
        page.text(format!("{WARNING} {}", model(&self.stakes)));
        page
    }
}
