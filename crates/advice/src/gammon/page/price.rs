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
    let (holder_words, live) = (["you", "him"][holder], fixed(prices.live_gammon, 4));
    lines.push(match stakes.is_live_for(holder) {
        true if stakes.is_automatic_for(holder) => format!(
            "{whose} live price is that of a {}-cube, {live}, since a double by {holder_words} \
             risks nothing",
            2 * stakes.game.cube
        ),
        true => format!(
            "{whose} live price: {} / {leverage} = {live}, since {} at {}, which makes a win worth \
             {leverage} times as much",
            fixed(prices.gammon, 4),
            ["you cash", "he cashes"][holder],
            percent(stakes.cash_point(holder), 1),
            leverage = fixed(stakes.leverage(holder), 4),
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
        let trade = match self.prices[Player::Roller].gammon {
            0.0 => "A gammon is worth nothing to you here.".into(),
            price => format!(
                "Your gammon price is {}: risk up to {} wins to turn 100 wins into gammons.",
                fixed(price, 2),
                fixed(100.0 * price, 0)
            ),
        };
        page.text(format!("{trade} You play {}", describe(stakes))).table(
            Table::of("", "", FIGURES)
                .column("", "Figure", |figure| figure.1)
                .column("", "You", cell(Player::Roller))
                .column("", "Opponent", cell(Player::Opponent)),
        );
        let unit = match stakes.game.away() {
            Some(_) => "the chance of winning the match after it, in percent",
            None => "the points that it brings",
        };
        page.text(format!(
            "A price is (gammon - win) / (win - loss), and a take point is (pass - doubled loss) / \
             (doubled win - doubled loss). Each result stands for {unit}. A take point leaves out \
             gammons. Use the live one, since a taker may redouble."
        ));
        let sums = |player: Player| arithmetic(stakes, player, &self.prices[player]);
        page.list(Player::BOTH.into_iter().flat_map(sums)).text(model(stakes));
        page
    }
}
