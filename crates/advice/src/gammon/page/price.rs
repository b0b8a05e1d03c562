//! What `gammon price` says.

use pipple_engine::game::Player;
use pipple_engine::text::{fixed, percent, trimmed};
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};

use super::json::PricesDocument;
use super::terms::{FIGURES, Figure};
use super::{describe, model};
use crate::gammon::{GammonPrices, Prices, Stakes};

/// Points for money, and a match winning chance in percent otherwise.
fn worth(stakes: &Stakes, player: Player, times: i32) -> String {
    match (stakes.game.away(), stakes.worth(player, times)) {
        (Some(_), chance) => trimmed(100.0 * chance, 3),
        (None, points) => points.to_string(),
    }
}

fn arithmetic(stakes: &Stakes, player: Player, prices: &Prices) -> Vec<String> {
    let ratio = |stakes: &Stakes, times: [i32; 4]| {
        let [a, b, c, d] = times.map(|times| worth(stakes, player, times));
        format!("({a} - {b}) / ({c} - {d})").replace("- -", "+ ")
    };
    let (whose, holder) = (["Your", "His"][player], stakes.holder(player));
    let mut lines = vec![format!(
        "{whose} price: {} = {}",
        ratio(stakes, [2, 1, 1, -1]),
        fixed(prices.gammon, 4)
    )];
    lines.extend(prices.take_point.map(|point| {
        format!(
            "{whose} take point: {} = {}",
            ratio(&stakes.without_jacoby(), [-1, -2, 2, -2]),
            percent(point, 2)
        )
    }));
    let holder_words = ["you", "your opponent"][holder];
    lines.push(match stakes.is_live_for(holder) {
        true if stakes.is_automatic_for(holder) => format!("{whose} live price is the standard one on a {}-cube, {}, since a double by {holder_words} risks nothing", 2 * stakes.game.cube, fixed(prices.live_gammon, 4)),
true => format!("{whose} live price: {} / {} = {}, since a cube held by {holder_words} cashes at {}",
            fixed(prices.gammon, 4),
            fixed(stakes.leverage(holder), 4),
            fixed(prices.live_gammon, 4),
            percent(stakes.cash_point(holder), 1)
        ),
        false => {
            format!("{whose} live price is the same, since the cube is dead for {holder_words}")
        }
    });
    lines
}

impl Answer for GammonPrices<'_> {
    fn json(&self) -> Value {
        to_json(PricesDocument::new(self))
    }

    fn summary(&self) -> Page {
        let (mut page, stakes) = (Page::default(), &self.stakes);
        let cell = |player: Player| {
            move |(key, _, value): &Figure| {
                let value = value(&self.prices[player])?;
                Some(if key.ends_with("point") {
                    Cell::Percent(value, 2)
                } else {
                    Cell::Fixed(value, 4)
                })
            }
        };
        page.text(format!("You play {}", describe(stakes))).table(
            Table::of("", "", FIGURES)
                .column("", "Figure", |figure| figure.1)
                .column("", "You", cell(Player::Roller))
                .column("", "Opponent", cell(Player::Opponent)),
        );
        let results = [
            ("Wins a backgammon", 3),
            ("Wins a gammon", 2),
            ("Wins", 1),
            ("Loses", -1),
            ("Loses a gammon", -2),
        ];
        let unit = if stakes.game.away().is_some() {
            "match winning chance, in percent"
        } else {
            "points"
        };
        let value = |player: Player| {
            move |result: &(&str, i32)| {
                worth(stakes, player, result.1).parse().ok().map(Cell::Short)
            }
        };
        page.heading("The arithmetic").table(
            Table::of("", format!("Each player's {unit}, after each result."), results)
                .column("", "Result", |result| result.0)
                .column("", "You", value(Player::Roller))
                .column("", "Opponent", value(Player::Opponent)),
        );
        page.text(
            "A price is (gammon - win) / (win - loss): the wins that a player can give up for each win that becomes \
             a gammon. A take point is (pass - doubled loss) / (doubled win - doubled loss).",
        );
        page.list(
            Player::BOTH
                .into_iter()
                .flat_map(|player| arithmetic(stakes, player, &self.prices[player])),
        )
        .text(model(stakes));
        page
    }
}
