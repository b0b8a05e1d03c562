//! What `review` says.

pub(super) mod json;
mod report;
mod screen;
mod words;

use json::ReviewDocument;
use pipple_engine::error::Result;
use pipple_engine::text::fixed;
use pipple_page::{Answer, Batch, Cell, Page, Table, Value, json_name, to_json};

use crate::review::{Graded, PlayerTotals, Review, ThemeTotals};

const SIGNS: [&str; 2] = ["X", "O"];

fn rates_table(players: &[PlayerTotals], caption: &str) -> Table {
    let interval = |player: &&PlayerTotals| player.rate.error_rate_interval;
    let table = Table::of("error-rates", caption, players)
        .column("player", "Player", |player| &*player.name)
        .column("error_rate", "Error rate (PR)", |player| {
            player.rate.error_rate.map(|it| Cell::Fixed(it, 1))
        })
        .column("interval", "Likely range", |player| {
            interval(player).map(|[low, high]| format!("{} to {}", fixed(low, 1), fixed(high, 1)))
        })
        .csv_only("low", |player| interval(player).map(|ends| Cell::Short(ends[0])))
        .csv_only("high", |player| interval(player).map(|ends| Cell::Short(ends[1])))
        .csv_only("counted", |player| player.rate.counted)
        .column("loss", "Equity lost", |player| Cell::Fixed(player.all.loss, 3));
    let heading = if players.iter().any(|player| player.trend.is_some()) { "Trend" } else { "" };
    table.column("trend", heading, |player| player.trend.as_ref().map(words::trend)).into()
}

fn themes_table(themes: &[ThemeTotals], caption: &str) -> Table {
    Table::of("themes", caption, themes)
        .column("theme", "Theme", |theme| theme.title)
        .column("loss", "Equity lost", |theme| Cell::Fixed(theme.loss, 3))
        .column("mistakes", "Mistakes", |theme| theme.mistakes)
        .column("avoided", "Avoidable by rule", |theme| theme.avoided)
        .csv_only("avoided_loss", |theme| Cell::Short(theme.avoided_loss))
        .csv_only("rule", |theme| &*theme.rule)
        .csv_only("advice", |theme| theme.advice)
        .into()
}

impl Review {
    fn decisions_table(&self) -> Table {
        let game = |decision: &Graded| &self.matches.games[decision.game];
        Table::of("decisions", "", &self.decisions)
            .csv_only("file", |d| &*game(d).file)
            .csv_only("game", |d| game(d).number)
            .csv_only("move", |d| d.place.row)
            .csv_only("player", |d| self.names_in(d)[0])
            .csv_only("gnubg_id", |d| d.setup.gnubg_id())
            .csv_only("kind", |d| json_name(d.kind))
            .csv_only("made", |d| &*d.made)
            .csv_only("best", |d| &*d.best)
            .csv_only("loss", |d| Cell::Short(d.loss))
            .csv_only("method", |d| d.method.to_string())
            .csv_only("margin", |d| Cell::Short(d.margin))
            .csv_only("mistake", |d| d.is_mistake())
            .csv_only("category", |d| json_name(d.category))
            .csv_only("dice", |d| d.setup.dice().map(|dice| dice.to_string()))
            .csv_only("opponent", |d| self.names_in(d)[1])
            .csv_only("line", |d| d.place.line)
            .csv_only("xgid", |d| d.setup.xgid())
            .csv_only("counts", |d| d.counts)
            .csv_only("theme", |d| json_name(d.lesson.as_ref()?.theme))
            .csv_only("why", |d| self.why(d))
            .csv_only("date", |d| game(d).date.map(|date| date.to_string()))
            .csv_only("no_double", |d| d.cube.map(|cube| Cell::Short(cube.no_double)))
            .csv_only("double_take", |d| d.cube.and_then(|cube| cube.double_take).map(Cell::Short))
            .csv_only("xg_level", |d| d.analysis.map(|xg| xg.level.to_string()))
            .csv_only("xg_no_double", |d| d.analysis.map(|xg| Cell::Short(xg.no_double.into())))
            .csv_only("xg_double_take", |d| d.analysis.map(|xg| Cell::Short(xg.double_take.into())))
            .into()
    }

    /// The sentences under a mistake's board.
    fn explanation(&self, decision: &Graded) -> Vec<String> {
        let (right, wrong): (Vec<_>, Vec<_>) =
            decision.rules().into_iter().partition(|it| it.is_right);
        let [right, wrong] = [right, wrong].map(|rules| rules.into_iter().map(|it| it.sentence));
        let analysis = decision.analysis.map(|analysis| analysis.to_string());
        // The reason follows an exception, since it is why the rule fails.
        let sentences = [self.sentence(decision)].into_iter().chain(wrong);
        sentences.chain(self.why(decision)).chain(right).chain(analysis).collect()
    }
}

impl Answer for Review {
    fn json(&self) -> Value {
        to_json(ReviewDocument::new(self))
    }

    fn summary(&self) -> Page {
        self.screen()
    }
}

impl Batch for Review {
    fn csv(&self) -> Result<String> {
        self.decisions_table().csv()
    }
}
