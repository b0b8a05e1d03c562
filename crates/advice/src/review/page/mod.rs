//! What `review` says.

mod pictures;
mod words;

use serde_json::{Map, Value, json};

use crate::review::{Category, Graded, PlayerTotals, Review};
use pipple_engine::error::Result;
use pipple_engine::text::{counted, grouped};
use pipple_formats::matches::Notice;
use pipple_page::diagram::Diagram;
use pipple_page::merged;
use pipple_page::{Answer, Batch, Page};
use pipple_page::{Cell, Table};

const MISTAKES_SHOWN: usize = 5;
const NOTICES_SHOWN: usize = 10;
const SIGNS: [&str; 2] = ["X", "O"];

fn diagram(decision: &Graded) -> Diagram {
    Diagram::of(decision.setup.roller(), decision.setup.opponent())
}

fn add_notices(page: &mut Page, heading: &str, notices: &[Notice], most: usize) {
    if !notices.is_empty() {
        page.heading(heading).list(notices.iter().take(most).map(Notice::to_string));
    }
    if notices.len() > most {
        page.text(format!("The report and the JSON have {} more.", grouped(notices.len() - most)));
    }
}

impl Review {
    fn players_table(&self) -> Table {
        let caption = "Equity lost in races. A single game at the present cube counts as 1.";
        let table = Table::of("players", caption, self.players())
            .column("player", "Player", |player| player.name)
            .column("loss", "Lost", |player| Cell::Fixed(player.all.loss, 3));
        let table = Category::ALL.into_iter().fold(table, |table, category| {
            let (key, heading) = words::category(category);
            table.column(key, heading, |player| Cell::Fixed(player.of(category).loss, 3))
        });
        table
            .column("errors", "Mistakes", |player| player.all.errors)
            .column("decisions", "Decisions", |player| player.all.decisions)
            .into()
    }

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
            .into()
    }

    /// The sentences under a mistake's board.
    fn explanation(&self, decision: &Graded) -> Vec<String> {
        let rules = decision.rules().into_iter().map(|(name, says)| format!("{name} says {says}."));
        std::iter::once(self.sentence(decision))
            .chain(self.equities(decision))
            .chain(rules)
            .collect()
    }

    fn add_opening(&self, page: &mut Page) {
        page.table(self.players_table());
        let left_out = match self.matches.left_out.len() {
            0 => String::new(),
            count => format!(
                " {} left out, as listed below.",
                counted(count, "file or game was", "files or games were")
            ),
        };
        page.text(self.scope() + &left_out);
        if let Some(caution) = self.caution() {
            page.text(caution);
        }
    }

    /// The worst mistakes, each with its place among them.
    fn worst(
        &self,
        most: usize,
        page: &mut Page,
    ) -> impl Iterator<Item = (&Graded, usize)> + use<'_> {
        let mistakes = self.mistakes();
        match mistakes.len() {
            0 => page.text("No mistake was found."),
            all if all <= most => page.heading("The mistakes, worst first"),
            all => page.heading(format!("The worst {most} of {} mistakes", grouped(all))),
        };
        mistakes.into_iter().take(most).map(|index| &self.decisions[index]).zip(1..)
    }

    fn decision_json(&self, decision: &Graded) -> Value {
        let (game, [player, opponent]) =
            (&self.matches.games[decision.game], self.names_in(decision));
        let rules =
            decision.rules().into_iter().map(|(name, says)| json!({ "name": name, "says": says }));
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
            "rules": rules.collect::<Vec<_>>(),
        })
    }
}

impl Answer for Review {
    fn json(&self) -> Value {
        let player = |player: PlayerTotals| {
            let kinds =
                Category::ALL.map(|kind| (words::category(kind).0.into(), json!(player.of(kind))));
            let kinds = json!({ "by_kind": Map::from_iter(kinds) });
            (player.name.into(), merged(json!(player.all), kinds))
        };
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
        });
        // The macro would copy them all once more.
        json["decisions"] =
            self.decisions.iter().map(|decision| self.decision_json(decision)).collect();
        json
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_opening(&mut page);
        for (decision, rank) in self.worst(MISTAKES_SHOWN, &mut page) {
            page.text(format!(
                "{rank}. {}. {}",
                self.place(decision),
                self.situation(decision, SIGNS)
            ))
            .code(format!("{}\n{}", diagram(decision), decision.setup.gnubg_id()))
            .list(self.explanation(decision));
        }
        add_notices(&mut page, "Left out", &self.matches.left_out, NOTICES_SHOWN);
        add_notices(&mut page, "Notes", &self.matches.notes, NOTICES_SHOWN);
        page
    }
}

impl Batch for Review {
    fn csv(&self) -> Result<String> {
        self.decisions_table().csv()
    }
}
