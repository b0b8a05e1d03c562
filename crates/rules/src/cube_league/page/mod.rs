//! What `cube-rules` says.

mod at_score;
mod charts;
pub(super) mod findings;
mod json;
mod race_card;
mod rows;
mod tables;

use std::path::PathBuf;

use itertools::Itertools;
use pipple_engine::text::counted;
use pipple_formats::Source;
use pipple_formulas::features::EFFORT_RULES;
use pipple_formulas::rules::{CubeRule, RULE_EFFORT};
use pipple_lab::league::{Origin, ranked};
use pipple_page::{Answer, Page, Report, Table, Value, to_json};

use crate::cube_league::{FITTED, RuleLeague, Standing, Standings};

const MEASURE: &str = "A rule's loss on a race is the money equity, per unit of the cube and without \
    gammons, that it gives up by its double, by its redouble and, where doubling is right, by its \
    take. A decision is wrong if it loses anything.";
const BANDS: &str = "A race is outside if either side has a man outside home. Otherwise it is short \
    if the roller has at most 20 pips, and else home.";

fn in_one_paragraph(rule: &CubeRule) -> String {
    let cases = rule.instructions().into_iter().flat_map(|(heading, steps)| {
        (!heading.is_empty()).then(|| heading + ".").into_iter().chain(steps)
    });
    [rule.about().to_string()].into_iter().chain(cases).join(" ")
}

impl RuleLeague {
    /// The shipped rule that a newly fitted one only repeats.
    fn repeated(&self) -> Option<&'static CubeRule> {
        let fitted = self.fitted_rules().find(|rule| rule.name() == FITTED)?;
        CubeRule::shipped().iter().find(|shipped| shipped.works_as(fitted))
    }

    /// Best first. It leaves out a repeat, and among all races a rule that is only for bearoffs.
    fn ranked<'a>(&self, standings: &'a Standings) -> Vec<&'a Standing> {
        let (mut entries, has_repeat) = (ranked(&standings.entries), self.repeated().is_some());
        entries.retain(|entry| {
            let is_out_of_place = entry.origin == Origin::Ours
                && self.options.races
                && entry.detail.rule.bearoff_men.is_some();
            !(is_out_of_place || has_repeat && entry.name == FITTED)
        });
        entries
    }

    /// The entry of the rule that the report is about, on the races that judge it.
    fn ours(&self) -> &Standing {
        self.judged().named(self.repeated().unwrap_or(self.rule()).name())
    }

    fn our_name(&self) -> String {
        match &self.ours().detail.rule {
            rule if rule.name() == FITTED => "The newly fitted cube rule".into(),
            rule if self.ours().origin == Origin::Ours => {
                format!("The {} cube rule", rule.name())
            }
            rule => format!("The cube rule {}", rule.title()),
        }
    }

    fn judged_on(&self) -> String {
        let races = counted(self.judged().races, "race", "races");
        match &self.fit {
            Some(fit) => format!("on {races} from held-out {}", fit.split.noun()),
            None => format!("on {races}"),
        }
    }

    fn add_instructions(&self, page: &mut Page) {
        page.heading(self.our_name());
        if self.ours().origin == Origin::Own && !self.rule().about().is_empty() {
            page.text(self.rule().about());
        }
        for (heading, steps) in self.rule().instructions() {
            if !heading.is_empty() {
                page.text(heading + ".");
            }
            page.list(steps);
        }
    }

    fn add_leagues(&self, page: &mut Page) {
        let caption = |on: &str| format!("The mean equity lost on a race, {on}.");
        let table = |name, on: &str, standings| {
            tables::league(name, caption(on), &self.ranked(standings), self.options.races)
        };
        page.table(table("league", "on all the races used", &self.standings));
        if self.fit.is_some() {
            page.table(table("league-held-out", &self.judged_on(), self.judged()));
        }
    }
}

impl Answer for RuleLeague {
    fn json(&self) -> Value {
        to_json(json::LeagueDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_leagues(page.text(&self.tally));
        if self.options.races {
            page.text(BANDS);
        }
        self.add_at_score(&mut page);
        self.add_instructions(&mut page);
        page.heading("Findings").list(self.findings());
        page
    }
}

impl Report for RuleLeague {
    fn inputs(&self) -> Vec<PathBuf> {
        let rules = self.options.rules.iter().flat_map(|rule| rule.file.clone());
        rules.chain(self.options.positions.as_ref().and_then(Source::path)).collect()
    }

    fn report(&self) -> Page {
        let (judged, on, is_wide) =
            (self.ranked(self.judged()), self.judged_on(), self.options.races);
        let ground = if is_wide { "every race" } else { "the bearoff" };
        let mut page = Page::new(format!("Cube rules for {ground}"));
        page.heading("Findings").list(self.findings()).text(&self.tally);
        page.heading("The league").text(MEASURE).text(BANDS);
        if let Some(table) = tables::own_grounds(&judged, self.ours()) {
            page.table(table);
        }
        self.add_leagues(&mut page);
        charts::add_league(&mut page, &judged, &on);
        page.table(tables::bands(self.judged(), &judged, &on));
        page.heading("Loss and effort").text(format!("{EFFORT_RULES} {RULE_EFFORT}"));
        charts::add_effort(&mut page, &judged);
        let charted = self.charted(&judged);
        charts::add_lengths(page.heading("Loss by length of race"), &charted);
        page.heading("Winning chances").table(tables::chances(&judged));
        charts::add_calibration(&mut page, &charted);
        self.add_at_score(&mut page);
        self.add_instructions(&mut page);
        self.add_race_card(&mut page);
        page.heading("The worst races").table(tables::worst(&judged, &on));
        page.set_aside(&["worst"], &[]).links(&[("worst.csv", "each rule's five worst mistakes")]);
        self.add_rows(&mut page);
        page.table(tables::worst_of(self.ours(), &on));
        page.heading("The other rules").table(
            Table::of(
                "rules",
                "",
                judged.iter().filter(|entry| !std::ptr::eq(**entry, self.ours())),
            )
            .column("rule", "Rule", |entry| &*entry.title)
            .column("method", "Method", |entry| in_one_paragraph(&entry.detail.rule)),
        );
        page
    }
}
