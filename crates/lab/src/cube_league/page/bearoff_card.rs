//! Our rule for bearoffs on one page, with a worked race.

use crate::cube_league::RuleLeague;
use crate::parts::card::steps;
use pipple_engine::text::{counted, percent, trimmed};
use pipple_formulas::rules::{CountRule, CubeDecision};
use pipple_page::Page;
use pipple_page::figure::{Notes, Picture, Stacks};

fn decisions(rule: &CountRule) -> [String; 4] {
    [
        format!("Double if the lead is at least {}.", rule.double),
        format!("Redouble if it is at least {}.", rule.redouble),
        format!("Take if it is at most {}.", rule.take),
        format!("The roller wins {} percent, kept from 0 to 100.", rule.chance),
    ]
}

const LEAD: &str = "L is the roller's count, T is his opponent's, and the lead is T - L.";

pub fn instructions(rule: &CountRule) -> Vec<String> {
    [LEAD.into()].into_iter().chain(decisions(rule)).collect()
}

impl RuleLeague {
    pub(super) fn add_bearoff_card(&self, page: &mut Page, rule: &CountRule) {
        let (ours, example, measured) = (self.ours(), &self.examples[0], self.judged_on());
        let [roller, opponent] = example.sides;
        let verdict = ours.rule().verdict(&roller, &opponent).expect("our rule has a value");
        let [l, t] = verdict.counts;
        let worked = rule.thresholds().map(|threshold| trimmed(threshold.at(l), 1));
        let worked = worked.into_iter().chain(verdict.win.map(|win| percent(win, 0)));
        let start = Notes::default()
            .bold_row("Then decide", ["Here".into()])
            .row(LEAD, [trimmed(t - l, 1)]);
        let notes = decisions(rule)
            .into_iter()
            .zip(worked)
            .fold(start, |notes, (step, here)| notes.row(step, [here]));
        let notes = notes
        .heading(format!("Here the rule says: {}", verdict.action))
        .text(format!(
            "The exact answer: {}, with {} to win.",
            CubeDecision::from(example.equities).action,
            percent(example.equities.win(), 1)
        ))
        .text(format!(
            "For money, with both sides home and at most {} a side. It gives up {:.4} a race, measured {measured}.",
            counted(rule.men, "man", "men"),
            ours.ledger.loss()
        ));
        let picture = Picture::new(self.our_name())
            .with_pair(
                Stacks::new(roller, format!("On roll: {roller}")),
                Stacks::new(opponent, format!("Opponent: {opponent}")),
            )
            .with(steps(&rule.count, &[("Roller", roller), ("Opponent", opponent)]))
            .with(notes);
        page.figure("card", "The rule on one page.", picture);
    }
}
