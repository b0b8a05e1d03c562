//! What `eval --why` says.

use itertools::Itertools;
use pipple_engine::text::counted;
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};

use crate::{Outlook, Why};

/// Of the numbers of rolls, the table shows those where the plays differ most.
const MOST_TURNS: usize = 4;

impl Why {
    /// Each figure that says something here, for both plays.
    fn rows(&self) -> Vec<(String, [Cell; 2])> {
        let [best, other] = &self.plays;
        let row = |words: &str, is_shown: bool, cell: &dyn Fn(&Outlook) -> Cell| {
            is_shown.then(|| (words.to_string(), [cell(best), cell(other)]))
        };
        let chance = |words: &str, of: fn(&Outlook) -> Option<f64>| {
            let is_shown =
                self.plays.iter().filter_map(of).any(|chance| (0.0005..0.9995).contains(&chance));
            row(words, is_shown, &|play| of(play).map(|it| Cell::Percent(it, 2)).into())
        };
        let is_outside = best.crossovers + other.crossovers > 0;
        let can_bear_off = self.plays.iter().any(|play| (1..36).contains(&play.bearing_off.count));
        let saves = best.men_off + other.men_off == 0 && other.lose_gammon > Some(0.0005);
        let next = if saves {
            "Next rolls that save the gammon"
        } else {
            "Next rolls that take a man off"
        };
        let mut rows = vec![
            row("Equity", best.value.is_some(), &|play| {
                play.value.map(|it| Cell::Signed(it, 4)).into()
            }),
            chance("Wins", |play| play.win),
            chance("Wins a gammon", |play| play.gammon),
            chance("Loses a gammon", |play| play.lose_gammon),
            chance("Loses a backgammon", |play| play.lose_backgammon),
            row("Men off", best.men_off + other.men_off > 0, &|play| {
                u32::from(play.men_off).into()
            }),
            row("Crossovers to bear in", is_outside, &|play| play.crossovers.into()),
            row("Pips to bear in", is_outside, &|play| play.pips_outside.into()),
            row(next, can_bear_off, &|play| play.bearing_off.count.into()),
            row("Next rolls that miss", !is_outside, &|play| {
                play.missing.as_ref().map(|it| it.count).into()
            }),
            row("Pipples left", true, &|play| Cell::Fixed(play.pipples, 2)),
        ];
        let gap = |rolls: &usize| match self.key_rolls == Some(*rolls) {
            true => 1.0,
            false => (best.within(*rolls) - other.within(*rolls)).abs(),
        };
        let turns =
            (1..best.off_within.len().max(other.off_within.len())).filter(|it| gap(it) >= 5e-5);
        let turns = turns.sorted_by(|a, b| gap(b).total_cmp(&gap(a))).take(MOST_TURNS).sorted();
        rows.extend(turns.map(|rolls| {
            let words = format!("Off in {}", counted(rolls, "roll", "rolls"));
            row(&words, true, &|play| Cell::Percent(play.within(rolls), 2))
        }));
        rows.into_iter().flatten().collect()
    }

    pub(super) fn add_to(&self, page: &mut Page) {
        page.text(&self.sentence).table(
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
