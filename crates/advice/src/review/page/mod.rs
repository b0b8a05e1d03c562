//! What `review` says.

mod report;
mod screen;
mod words;

use pipple_engine::error::Result;
use pipple_engine::text::fixed;
use pipple_formats::matches::Notice;
use pipple_page::{Answer, Batch, Cell, Page, Table, merged};
use serde_json::{Map, Value, json};

use crate::review::{Category, Graded, PlayerTotals, Review, ThemeTotals};

const SIGNS: [&str; 2] = ["X", "O"];

fn rates_table(players: &[PlayerTotals], caption: &str) -> Table {
    let interval = |player: &&PlayerTotals| player.rate.error_rate_interval;
    let table = Table::of("error-rates", caption, players)
        .column("player", "Player", |player| &*player.name)
        .column("error_rate", "Error rate", |player| {
            player.rate.error_rate.map(|it| Cell::Fixed(it, 1))
        })
        .column("interval", "95% interval", |player| {
            interval(player).map(|[low, high]| format!("{} to {}", fixed(low, 1), fixed(high, 1)))
        })
        .csv_only("low", |player| interval(player).map(|ends| Cell::Short(ends[0])))
        .csv_only("high", |player| interval(player).map(|ends| Cell::Short(ends[1])))
        .csv_only("counted", |player| player.rate.counted)
        .column("loss", "Lost", |player| Cell::Fixed(player.all.loss, 3));
    let heading = if players.iter().any(|player| player.trend.is_some()) { "Trend" } else { "" };
    table.column("trend", heading, |player| player.trend.as_ref().map(words::trend)).into()
}

fn themes_table(themes: &[ThemeTotals], caption: &str) -> Table {
    Table::of("themes", caption, themes)
        .column("theme", "Theme", |theme| theme.title)
        .column("loss", "Lost", |theme| Cell::Fixed(theme.loss, 3))
        .column("mistakes", "Mistakes", |theme| theme.mistakes)
        .column("avoided", "Handbook avoids", |theme| theme.avoided)
        .csv_only("avoided_loss", |theme| Cell::Short(theme.avoided_loss))
        .csv_only("rule", |theme| &*theme.rule)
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
            .csv_only("kind", |d| d.kind.key())
            .csv_only("made", |d| &*d.made)
            .csv_only("best", |d| &*d.best)
            .csv_only("loss", |d| Cell::Short(d.loss))
            .csv_only("method", |d| words::method(d.method))
            .csv_only("margin", |d| Cell::Short(d.margin))
            .csv_only("mistake", |d| d.is_mistake())
            .csv_only("category", |d| words::category(d.category).0)
            .csv_only("dice", |d| d.setup.dice().map(|dice| dice.to_string()))
            .csv_only("opponent", |d| self.names_in(d)[1])
            .csv_only("line", |d| d.place.line)
            .csv_only("xgid", |d| d.setup.xgid())
            .csv_only("counts", |d| d.counts)
            .csv_only("theme", |d| {
                d.lesson.as_ref().and_then(|it| json!(it.theme).as_str().map(String::from))
            })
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
        let rules =
            decision.rules().into_iter().map(|rule| format!("{} says {}.", rule.name, rule.says));
        let analysis = decision.analysis.map(|analysis| analysis.to_string());
        [Some(self.sentence(decision)), self.why(decision), analysis]
            .into_iter()
            .flatten()
            .chain(rules)
            .collect()
    }

    fn decision_json(&self, decision: &Graded) -> Value {
        let (game, [player, opponent]) =
            (&self.matches.games[decision.game], self.names_in(decision));
        json!({
            "file": *game.file,
            "game": game.number,
            "move": decision.place.row,
            "player": player,
            "gnubg_id": decision.setup.gnubg_id(),
            "kind": decision.kind.key(),
            "made": decision.made,
            "best": decision.best,
            "loss": decision.loss,
            "method": words::method(decision.method),
            "margin": decision.margin,
            "mistake": decision.is_mistake(),
            "category": words::category(decision.category).0,
            "dice": decision.setup.dice().map(|dice| dice.to_string()),
            "opponent": opponent,
            "line": decision.place.line,
            "xgid": decision.setup.xgid(),
            "situation": self.situation(decision, SIGNS),
            "sentence": self.sentence(decision),
            "equities": self.equities(decision),
            "rules": decision.rules(),
            "counts": decision.counts,
            "redouble": decision.is_redouble(),
            "theme": decision.lesson.as_ref().map(|lesson| lesson.theme),
            "why": self.why(decision),
            "xg": decision.analysis,
            "xg_sentence": decision.analysis.map(|analysis| analysis.to_string()),
        })
    }
}

impl Answer for Review {
    fn json(&self) -> Value {
        let player = |player: PlayerTotals| (player.name.clone(), json!(player));
        let notices = |notices: &[Notice]| -> Vec<Value> {
            notices
                .iter()
                .map(|notice| merged(json!(notice), json!({ "text": notice.to_string() })))
                .collect()
        };
        let kinds =
            Category::ALL.map(words::category).map(|(key, words)| (key.into(), words.into()));
        let mut json = json!({
                   "players": Map::from_iter(self.players().into_iter().map(player)),
                   "files": self.matches.files,
                   "games": self.games_done(),
                   "races": self.races,
                   "scope": self.scope(),
                   "caution": self.caution(),
                   "left_out": notices(&self.matches.left_out),
                   "notes": notices(&self.matches.notes),
                   "kinds": Map::from_iter(kinds),
                   "mistakes": self.mistakes(),
        "themes": self.themes(),
               });
        // The macro would copy them all once more.
        json["decisions"] =
            self.decisions.iter().map(|decision| self.decision_json(decision)).collect();
        json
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
