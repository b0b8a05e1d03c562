//! What the counting rules say of one race.

use itertools::Itertools;
use pipple_engine::text::{capitalised, fixed};
use pipple_formulas::rules::{CubeRule, WorkedRule, is_past_the_tables};
use pipple_page::{Cell, Page, Table};

use crate::Evaluation;

fn rounded(number: f64) -> Cell {
    Cell::Short((number * 10.0).round() / 10.0)
}

fn title(rule: &WorkedRule) -> String {
    format!("The {} rule", if rule.name == "pocket" { &rule.name } else { &rule.title })
}

/// A rule's advice in this game, such as "no double, take".
fn said(race: &Evaluation, [doubles, takes]: [bool; 2]) -> String {
    let double = race.game.double_word();
    match (doubles, takes) {
        (false, false) => "too good".into(),
        (false, true) => format!("no {double}, take"),
        (true, _) => format!("{double}, {}", if takes { "take" } else { "pass" }),
    }
}

/// What a rule says in this game, and what that costs where it is wrong.
fn verdict(race: &Evaluation, rule: &WorkedRule) -> Option<String> {
    let (decision, [doubles, takes]) = race.decision.zip(race.advice(rule))?;
    let said = said(race, [doubles, takes]);
    let offer = match (doubles, takes) {
        (false, false) => "playing on".into(),
        (false, true) => "waiting".into(),
        (true, _) => format!("the {}", race.game.double_word()),
    };
    let answer = if takes { "the take" } else { "the pass" }.to_string();
    let costs = [(offer, decision.double_loss(doubles)), (answer, decision.take_loss(takes))];
    let wrong = costs.into_iter().filter(|cost| cost.1 > 0.0).collect_vec();
    let costs = wrong
        .iter()
        .map(|(choice, cost)| format!("{choice} costs {}", fixed(*cost, race.places())))
        .join(", and ");
    let judged = match () {
        () if wrong.is_empty() => ", which is right".into(),
        () if wrong.iter().all(|cost| cost.1 <= race.margin()) => {
            ". That is too close to call a mistake".into()
        }
        () => format!(". That is wrong here: {costs}"),
    };
    let whose = if rule.name == "pocket" { ", the handbook's count," } else { "" };
    let past = match rule.win.is_some() && is_past_the_tables(&race.game) {
        true => " Its tables do not reach this score and cube, so it reads the nearest.",
        false => "",
    };
    Some(format!("{}{whose} says {said}{judged}.{past}", title(rule)))
}

/// The verdicts of `pocket` and of the user's own rules.
pub(crate) fn verdicts(race: &Evaluation) -> Vec<String> {
    race.rules()
        .iter()
        .filter(|rule| is_shown(rule))
        .filter_map(|rule| verdict(race, rule))
        .collect()
}

fn add_worked(page: &mut Page, worked: &WorkedRule, race: &Evaluation) {
    let lines = worked.lines.iter().map(|line| (line.words.as_str(), line.adds));
    let lines = lines.chain([("the totals, called L and T", worked.sums)]);
    page.section("rule", title(worked))
        .table(
            Table::of(
                "",
                format!("For money, without gammons, it says: {}.", worked.action),
                lines,
            )
            .column("", "Count", |line| line.0)
            .column("", "X", |line| rounded(line.1[0]))
            .column("", "O", |line| rounded(line.1[1])),
        )
        .list(
            worked
                .reasoning()
                .into_iter()
                .chain(race.game.away().and(worked.advice(&race.game)).map(|advice| advice.words))
                .chain(verdict(race, worked)),
        );
}

pub(crate) fn is_shown(rule: &WorkedRule) -> bool {
    rule.name == "pocket" || CubeRule::shipped().iter().all(|shipped| shipped.name() != rule.name)
}

/// Shows `pocket` and the user's own rules worked, and every rule's verdict.
pub(crate) fn add(page: &mut Page, race: &Evaluation) {
    let rules = race.rules();
    if rules.is_empty() {
        return;
    }
    rules.iter().filter(|rule| is_shown(rule)).for_each(|worked| add_worked(page, worked, race));
    let is_starred = rules.iter().any(|rule| !rule.is_made_for);
    let star = if is_starred { " * marks a rule that was fitted on fewer men." } else { "" };
    let has_losses = race.rule_loss(&rules[0]).is_some();
    // A loss stands beside the verdict that it is for.
    let here = |rule: &WorkedRule| race.advice(rule).map(|advice| said(race, advice));
    let caption = match has_losses {
        true => format!(
            "What each rule says in this game, and what following it costs. A wrong take or pass \
             counts only if the double is right.{}{star}",
            race.game.away().map_or("", |_| " A rule with no winning chance ignores the score.")
        ),
        false => format!("What each rule says for money, without gammons.{star}"),
    };
    page.section("rivals", "The counting rules").table(
        Table::of("", caption, &rules)
            .column("", "Rule", |rule| {
                format!("{}{}", rule.title, if rule.is_made_for { "" } else { " *" })
            })
            .column("", "X's count", |rule| rounded(rule.counts[0]))
            .column("", "O's count", |rule| rounded(rule.counts[1]))
            .column("", "X wins", |rule| rule.win.map(|win| Cell::Percent(win, 1)))
            .column("", "Verdict", |rule| {
                here(rule).map_or_else(|| rule.action.to_string(), |said| capitalised(&said))
            })
            .column("", if has_losses { "Loses" } else { "" }, |rule| {
                race.rule_loss(rule).map(|loss| Cell::Fixed(loss, 3))
            }),
    );
}
