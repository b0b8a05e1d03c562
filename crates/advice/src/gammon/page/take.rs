//! What `gammon take` says.

use pipple_engine::game::Player;
use pipple_engine::text::{fixed, percent, trimmed};
use pipple_page::{Answer, Page, Value, to_json};

use super::json::TakeDocument;
use super::{describe, model};
use crate::Method;
use crate::gammon::TakeDecision;

impl TakeDecision<'_> {
    fn word(&self, is_live: bool) -> &'static str {
        if self.takes(is_live) { "take" } else { "pass" }
    }

    /// Where the chances came from, if they were not given.
    fn chances(&self) -> Option<String> {
        let (chances, shown) = (self.doubler, |chance| percent(chance, 2));
        let how = if self.race?.method == Method::Exact { "exact" } else { "estimated" };
        let gammons = match chances.gammon().max(chances.lose_gammon()) < 0.000_05 {
            true => "Gammons play no part.".into(),
            false => format!(
                "His gammons are {}, and yours {}.",
                shown(chances.gammon()),
                shown(chances.lose_gammon())
            ),
        };
        Some(format!("In this race he wins {} ({how}). {gammons}", shown(chances.win())))
    }

    fn verdict(&self) -> String {
        if let Some((race, is_take)) = self.race.zip(self.is_solved_take()) {
            let (right, wrong) = if is_take { ("take", "Passing") } else { ("pass", "Taking") };
            let cost = fixed(race.take_loss(!is_take), 3);
            let cost = match race.method {
                Method::Exact => format!("{cost} (exact)"),
                _ => format!("about {cost} (estimated, ± {})", fixed(race.margin, 3)),
            };
            let right = if race.is_beaver() { "beaver" } else { right };
            return format!(
                "Verdict: {right}. {wrong} would cost {cost}. This comes from solving the race with \
                 your redoubles. The sums below are how you would work it out at the board."
            );
        }
        match self.takes(false) == self.takes(true) {
            true => format!("Verdict: {}.", self.word(false)),
            false => format!(
                "Verdict: {} by the live model, though a dead cube would make it a {}.",
                self.word(true),
                self.word(false)
            ),
        }
    }

    /// Whether the live model has nothing to add.
    fn is_dead(&self) -> bool {
        self.take_points[0] == self.take_points[1] && self.counts_as[0] == self.counts_as[1]
    }

    fn arithmetic(&self, is_live: bool) -> String {
        let (model, chances) = (usize::from(is_live), self.doubler);
        let shown = |chance: f64| format!("{}%", trimmed(100.0 * chance, 2));
        let terms = |sign: char, side: Player, chances: [f64; 2]| {
            let priced = self.prices[side]
                .of(is_live)
                .into_iter()
                .zip(chances)
                .filter(|&(_, chance)| chance > 0.0);
            priced
                .map(|(price, chance)| format!(" {sign} {} × {}", trimmed(price, 3), shown(chance)))
                .collect::<String>()
        };
        let [his, yours] =
            [self.counts_as[model], 1.0 - self.counts_as[model]].map(|it| percent(it, 1));
        let gammons =
            terms('+', Player::Opponent, chances.won) + &terms('-', Player::Roller, chances.lost);
        let have = match gammons.is_empty() {
            true => format!("you have {yours}"),
            false => format!(
                "his wins and the gammons count as {}{gammons} = {his}. That leaves you {yours}",
                shown(chances.win)
            ),
        };
        format!(
            "{}: {have}, and you need {}: {}.",
            match (self.is_dead(), is_live) {
                (true, _) => "You could never use the cube",
                (false, false) => "If you never redouble",
                (false, true) => "With a live cube",
            },
            percent(self.take_points[model], 1),
            self.word(is_live)
        )
    }
}

impl Answer for TakeDecision<'_> {
    fn json(&self) -> Value {
        to_json(TakeDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        page.text(self.verdict()).text(format!(
            "You play {} Your opponent doubles to {}.",
            describe(&self.stakes),
            2 * self.stakes.game.cube
        ));
        if let Some(chances) = self.chances() {
            page.text(chances);
        }
        match self.is_dead() {
            true => page.text(self.arithmetic(false)),
            false => {
                page.list([false, true].map(|it| self.arithmetic(it))).text(model(&self.stakes))
            }
        };
        page
    }
}
