//! What the league says of the rules at a match score.

use pipple_engine::text::{counted, grouped, percent};
use pipple_formulas::rules::CubeRule;
use pipple_lab::league::words::TIED;
use pipple_lab::league::{Origin, Standing, ranked};
use pipple_page::Page;

use super::tables;
use crate::cube_league::{AtScore, RARE_GAMMON, RuleLeague};

fn named<'a>(entries: &'a [Standing<()>], name: &str) -> Option<&'a Standing<()>> {
    entries.iter().find(|entry| entry.name == name)
}

impl RuleLeague {
    /// Best first, of the rules that the league shows.
    fn shown<'a>(&self, entries: &'a [Standing<()>]) -> Vec<&'a Standing<()>> {
        let shown = self.ranked(&self.standings);
        ranked(entries.iter().filter(|entry| shown.iter().any(|it| it.name == entry.name)))
    }

    /// The report's rule beside the best published one, both through the table.
    pub(super) fn at_score_finding(&self) -> Option<String> {
        let AtScore { through_table, blindly, game, .. } = self.at_score.as_ref()?;
        let ours = named(through_table, self.rule().name())
            .or(named(through_table, CubeRule::pocket().name()))?;
        let best = ranked(through_table).into_iter().find(|it| it.origin == Origin::Published)?;
        let tie = if ours.score.minus(&best.score).is_tie() {
            format!(" The two {TIED}.")
        } else {
            String::new()
        };
        Some(format!(
            "At {}, with each chance read through the table of scores, {} gives up {:.4} a race, and \
             the best published chance, {}, {:.4}.{tie} With its thresholds for money, {} would give up {:.4}.",
            game.map_or("each race's own score".into(), |game| game.to_string()),
            ours.title,
            ours.score.value,
            best.title,
            best.score.value,
            ours.title,
            named(blindly, &ours.name)?.score.value
        ))
    }

    pub(super) fn add_at_score(&self, page: &mut Page) {
        let Some(scored) = &self.at_score else { return };
        let left_out = match scored.gammonish {
            0 => String::new(),
            races => format!(
                " That leaves out {} with over {} gammons.",
                grouped(races),
                percent(RARE_GAMMON, 0)
            ),
        };
        page.heading("At the match score").text(format!(
            "These are the mean normalised equities lost at {}, on {}.{left_out}",
            scored.game.map_or("each race's own score and cube".into(), |game| game.to_string()),
            counted(scored.races, "race", "races")
        ));
        if !scored.through_table.is_empty() {
            let caption =
                "Each rule that gives a winning chance, read through the card's table of scores.";
            page.table(tables::at_score(
                "through-table",
                caption,
                self.shown(&scored.through_table),
            ));
        }
        let caption = "Each rule with its thresholds for money, whatever the score.";
        page.table(tables::at_score("at-score", caption, self.shown(&scored.blindly)));
    }
}
