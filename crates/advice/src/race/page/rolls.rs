//! What `eval --rolls` says and draws.

use itertools::{Itertools, iproduct};
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_engine::text::{grouped, percent};
use pipple_page::figure::{HeatMap, Picture};
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};

use crate::{Method, NextRoll, NextRolls};

pub(super) const HEADING: &str = "The 21 rolls";

/// Higher is better.
fn worth(roll: &NextRoll) -> f64 {
    roll.value.unwrap_or(-roll.pipples)
}

impl NextRolls {
    fn market_words(&self) -> Option<String> {
        let share = self.market_losers?;
        let finishing = match self.rolls_that_finish() {
            0 => String::new(),
            rolls => format!(" With {rolls} of his 36 rolls he is off at once."),
        };
        Some(format!(
            "Market losers: {} ({}). After {} of the 1,296 pairs of rolls, O would pass.{finishing}",
            percent(share, 1),
            self.market_losers_method,
            grouped((1296.0 * share).round() as u32),
        ))
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        let places = if self.rolls_method == Method::Exact { 5 } else { 3 };
        let rolls = self.rolls.iter().rev().sorted_by(|a, b| worth(b).total_cmp(&worth(a)));
        let when = |is_shown: bool, heading: &'static str| if is_shown { heading } else { "" };
        let has_values = self.market_losers.is_some();
        let order = format!(
            "X's rolls{}, best first ({}):",
            when(has_values, " if he does not double"),
            self.rolls_method
        );
        page.table(
            Table::of("rolls", self.market_words().into_iter().chain([order]).join(" "), rolls)
                .column("dice", "Roll", |roll| &*roll.dice)
                .csv_only("weight", |roll| roll.weight)
                .column("play", "Play", |roll| &*roll.play)
                .column("value", when(has_values, "Equity"), |roll| {
                    roll.value.map(|it| Cell::Signed(it, places))
                })
                .csv_only("pipples", |roll| Cell::Short(roll.pipples))
                .column("epc", when(!has_values, "Effective pips left"), |roll| {
                    Cell::Fixed(roll.pipples * PIPS_PER_PIPPLE, 2)
                })
                .column(
                    "losing_replies",
                    when(self.market_losers > Some(0.0), "O's rolls (of 36) that leave a pass"),
                    |roll| roll.losing_replies,
                ),
        );
    }

    /// A 6 by 6 map, coloured from the mean over the rolls.
    fn map(
        &self,
        meaning: &str,
        decimals: usize,
        value: fn(&NextRoll) -> f64,
        note: fn(&NextRoll) -> Option<String>,
    ) -> HeatMap {
        let dice = || (1..=6).map(|die: u8| die.to_string()).collect();
        let cells = iproduct!(0..6, 0..6).map(|(column, row): (usize, usize)| {
            let (high, low) = (column.max(row), column.min(row));
            ((column, row), &self.rolls[high * (high + 1) / 2 + low])
        });
        HeatMap {
            x_label: "One die".into(),
            y_label: "The other die".into(),
            columns: dice(),
            rows: dice(),
            cells: cells.clone().map(|(place, roll)| (place, value(roll))).collect(),
            notes: cells.filter_map(|(_, roll)| note(roll)).collect(),
            meaning: meaning.into(),
            centre: self.rolls.iter().map(|it| f64::from(it.weight) * value(it)).sum::<f64>()
                / 36.0,
            decimals,
        }
    }

    /// The rolls as 6 by 6 maps: their equities, and beside those any market losers.
    pub fn picture(&self) -> Picture {
        let play = |roll: &NextRoll| Some(roll.play.clone());
        let Some(share) = self.market_losers else {
            let title = format!("The pipples that each roll leaves ({})", self.rolls_method);
            return Picture::new(title).with(self.map(
                "Pipples left",
                0,
                |roll| roll.pipples,
                play,
            ));
        };
        let picture = Picture::new(format!(
            "Each roll after no double ({}): {} market losers",
            self.market_losers_method,
            percent(share, 1)
        ));
        let equities = self.map("The roller's equity: blue is below average", 3, worth, play);
        let losers = |roll: &NextRoll| roll.losing_replies.map_or(0.0, f64::from);
        let losers = HeatMap {
            centre: 0.0,
            ..self.map("Replies, of 36, that lose his market", 0, losers, |_| None)
        };
        if share > 0.0 { picture.with(equities).with(losers) } else { picture.with(equities) }
    }
}

impl Answer for NextRolls {
    fn json(&self) -> Value {
        to_json(self)
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_to(page.section("rolls", HEADING));
        page
    }
}
