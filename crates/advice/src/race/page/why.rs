//! What `eval --why` says.

use itertools::Itertools;
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_engine::text::counted;
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};

use super::gammon::is_in_doubt;
use crate::{Deciding, Outlook, Why};

type Chance = fn(&Outlook) -> Option<f64>;

const OUTCOMES: [(Deciding, &str, Chance); 5] = [
    (Deciding::Wins, "Wins", |play| play.win),
    (Deciding::GammonsWon, "Wins a gammon", |play| play.gammon),
    (Deciding::BackgammonsWon, "Wins a backgammon", |play| play.backgammon),
    (Deciding::GammonsLost, "Loses a gammon", |play| play.lose_gammon),
    (Deciding::BackgammonsLost, "Loses a backgammon", |play| play.lose_backgammon),
];

/// Of the numbers of rolls, the table shows those where the plays differ most.
const MOST_TURNS: usize = 4;

impl Why {
    /// Each figure that says something here, for both plays.
    fn rows(&self) -> Vec<(String, [Cell; 2])> {
        let [best, other] = &self.plays;
        let row = |words: &str, is_shown: bool, cell: &dyn Fn(&Outlook) -> Cell| {
            is_shown.then(|| (words.to_string(), [cell(best), cell(other)]))
        };
        // An outcome is shown if it decides, or if it counts at this score and is in doubt.
        let chance = |(at, (deciding, words, of)): (usize, (Deciding, &str, Chance))| {
            let is_open = self.plays.iter().filter_map(of).any(is_in_doubt);
            let difference = of(best).zip(of(other)).map_or(0.0, |(a, b)| (a - b).abs());
            let places = if self.deciding == deciding && difference < 0.001 { 3 } else { 2 };
            let is_shown = self.deciding == deciding || self.counts[at] && is_open;
            row(words, is_shown, &|play| of(play).map(|it| Cell::Percent(it, places)).into())
        };
        let is_saving = matches!(self.deciding, Deciding::GammonsLost | Deciding::BackgammonsLost);
        let is_tie = self.deciding == Deciding::Nothing;
        let is_outside = best.crossovers + other.crossovers > 0;
        let can_bear_off = self.plays.iter().any(|play| (1..36).contains(&play.bearing_off.count));
        let next = match is_saving {
            true => "Rolls that save the gammon next turn",
            false => "Rolls that take a man off next turn",
        };
        let mut rows = vec![row("Equity", best.value.is_some(), &|play| {
            play.value.map(|it| Cell::Signed(it, 4)).into()
        })];
        rows.extend(OUTCOMES.into_iter().enumerate().map(chance));
        rows.extend([
            row("Men off so far", best.men_off + other.men_off > 0, &|play| {
                u32::from(play.men_off).into()
            }),
            row("Crossovers to get home", is_outside, &|play| play.crossovers.into()),
            row("Pips to get home", is_outside, &|play| play.pips_outside.into()),
            row(next, can_bear_off, &|play| play.bearing_off.count.into()),
            row("Rolls of 36 that miss next turn", !is_outside && !is_saving, &|play| {
                play.missing.as_ref().map(|it| it.count).into()
            }),
            row("Effective pips left", !is_saving, &|play| {
                Cell::Fixed(play.pipples * PIPS_PER_PIPPLE, 2)
            }),
        ]);
        let gap = |rolls: &usize| match self.key_rolls == Some(*rolls) {
            true => 1.0,
            false => (best.within(*rolls) - other.within(*rolls)).abs(),
        };
        let turns = (1..best.off_within.len().max(other.off_within.len()))
            .filter(|it| !is_saving && !is_tie && gap(it) >= 5e-5);
        let turns = turns.sorted_by(|a, b| gap(b).total_cmp(&gap(a))).take(MOST_TURNS).sorted();
        rows.extend(turns.map(|rolls| {
            let words = format!("Off within {}", counted(rolls, "roll", "rolls"));
            row(&words, true, &|play| Cell::Percent(play.within(rolls), 2))
        }));
        rows.into_iter().flatten().collect()
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        let gap = self.plays[0].value.zip(self.plays[1].value).map(|(ours, theirs)| ours - theirs);
        let doubt = gap.filter(|&gap| gap > 0.0 && gap < self.margin).map(|_| {
            format!(
                "The gap is within the estimate's margin of {:.3}, so it is a close call.",
                self.margin
            )
        });
        page.text([&self.sentence].into_iter().chain(&doubt).join(" ")).table(
            Table::of("why", "", self.rows())
                .column("figure", "After the play", |row| row.0.clone())
                .column("best", &self.plays[0].play, |row| row.1[0].clone())
                .column("other", &self.plays[1].play, |row| row.1[1].clone()),
        );
    }
}

impl Answer for Why {
    fn json(&self) -> Value {
        to_json(self)
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_to(page.section("why", "Why"));
        page
    }
}
