//! A formula on one page: its steps in words, a worked board, its domain and its errors.

use itertools::Itertools;
use pipple_engine::text::{fixed, percent, trimmed};
use pipple_formulas::features::{
    DIVIDED_BY, Formula, Link, Target, Term, Unit, race_variables, wording,
};
use pipple_page::figure::{Board, Grid, Notes, Picture, Stacks};
use pipple_page::{Cell, Page, Table};

use super::ground;
use crate::compare::Scores;
use crate::domain::Domain;

const LONGEST_TITLE: usize = 300;

/// One term, worked on the example.
struct WorkedTerm<'a> {
    term: &'a Term,
    words: String,
    count: f64,
    /// What it is divided by, in words and on the example, if its words say so.
    divisor: Option<(String, f64)>,
}

fn work<'a>(formula: &'a Formula, domain: &Domain, row: usize) -> Vec<WorkedTerm<'a>> {
    let lookup = race_variables(&domain.positions()[row], domain.opponent(row));
    let step = |term: &'a Term| {
        let (words, expression) = (wording(&term.feature), &term.feature.expression);
        let divisor = words
            .rsplit_once(DIVIDED_BY)
            .map(|split| split.1.to_string())
            .zip(expression.quotient().map(|[_, below]| below.value(&lookup)));
        WorkedTerm { term, count: expression.value(&lookup), divisor, words }
    };
    formula.steps().into_iter().map(step).collect()
}

fn sum(steps: &[&WorkedTerm]) -> f64 {
    steps.iter().map(|step| step.term.coefficient * step.count).sum()
}

/// The steps as a player takes them. Those that share a divisor are added up before it is used.
fn worked(steps: &[WorkedTerm], domain: &Domain) -> Notes {
    let places = if domain.target().is_in_rolls() {
        domain.unit().places()
    } else {
        (1.0 - libm::log10(domain.step()).floor()).max(0.0) as usize
    };
    let line = |notes: Notes, words: &str, times: f64, count: f64| {
        notes.row(words, [trimmed(times, 12), trimmed(count, 2), trimmed(times * count, places)])
    };
    let total = |notes: Notes, words: &str, value: f64| {
        notes.bold_row(words, [String::new(), String::new(), trimmed(value, places)])
    };
    let divisor = steps
        .iter()
        .filter_map(|step| step.divisor.clone())
        .duplicates_by(|it| it.0.clone())
        .next();
    let (shared, others): (Vec<_>, Vec<_>) =
        steps.iter().partition(|step| divisor.is_some() && step.divisor == divisor);
    let mut notes = Notes::default()
        .bold_row("Count this", ["Times", "Example", domain.unit().heading()].map(String::from));
    if let Some((words, value)) = divisor {
        for step in &shared {
            let numerator = step.words.rsplit_once(DIVIDED_BY).map_or("", |split| split.0);
            notes = line(notes, numerator, step.term.coefficient, step.count * value);
        }
        notes = total(notes, "Add up", sum(&shared) * value);
        let cells = [String::new(), trimmed(value, 2), trimmed(sum(&shared), places)];
        notes = notes.bold_row(format!("Divide by {words}"), cells);
    }
    for step in &others {
        notes = line(notes, &step.words, step.term.coefficient, step.count);
    }
    match (&shared[..], &others[..]) {
        ([_, ..], []) => notes,
        _ => total(
            notes,
            if shared.is_empty() { "Add up" } else { "Total" },
            sum(&shared) + sum(&others),
        ),
    }
}

/// The sum that gives each round chance.
fn chances(link: Link) -> Grid {
    let chances = [5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95];
    let sum = |&chance: &i32| {
        let hundredths = (-400..400).map(|sum| f64::from(sum) / 100.0);
        let miss = |sum: &f64| (link.estimate(*sum) - f64::from(chance) / 100.0).abs();
        fixed(hundredths.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or_default(), 2)
    };
    let row = |label: &str, cells: Vec<String>| [vec![label.to_string()], cells].concat();
    Grid {
        title: format!("The result is the chance's {link}"),
        rows: vec![
            row("Chance", chances.iter().map(|chance| format!("{chance}%")).collect()),
            row("Result", chances.iter().map(sum).collect()),
        ],
    }
}

/// Of the rows that use the most steps, one in the middle of the domain with an ordinary error.
fn typical_row(formula: &Formula, domain: &Domain, mae: f64) -> usize {
    let (value, steps) = (domain.evaluator(), formula.steps());
    let idle = |row: &usize| {
        steps.iter().filter(|term| value(&term.feature.expression, *row) == 0.0).count()
    };
    let rows = (0..domain.len()).min_set_by_key(idle);
    let shapes = ["men", "pips", "tallest", "outside"].map(|name| domain.column(name));
    let shapes = shapes
        .into_iter()
        .chain([domain.exact()])
        .map(|values| (values, domain.spread(values)))
        .collect_vec();
    let oddness = |row: usize| {
        let sum = steps.iter().map(|term| term.coefficient * value(&term.feature.expression, row));
        let error = (domain.exact()[row] - domain.link().estimate(sum.sum())).abs();
        let distance = shapes
            .iter()
            .map(|(values, (mean, spread))| ((values[row] - mean) / spread.max(1e-9)).powi(2));
        distance.sum::<f64>() + (error / mae.max(1e-9) - 1.0).abs()
    };
    let some = rows.iter().copied().step_by(rows.len().div_ceil(3000));
    some.map(|row| (oddness(row), row)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}

fn about(domain: &Domain, scores: Scores, measured: &str) -> Notes {
    let (unit, places) = (domain.unit(), domain.unit().places());
    let share = scores.shares().map(|[_, (fair, share)]| {
        format!("; {} of errors are under {}", percent(share, 0), fair * unit.scale())
    });
    let notes = Notes::default()
        .heading("Where it applies")
        .text(ground::applies(domain))
        .text(ground::range(domain))
        .heading("How good it is")
        .text(format!(
            "It is typically off by {} {unit} (RMSE), and at worst by {}{}. Measured {measured}.",
            unit.text(scores.rmse, places),
            unit.text(scores.worst(), places - 1),
            share.unwrap_or_default()
        ));
    match unit {
        Unit::Pipples => notes.text("100 pipples are one roll."),
        Unit::Pips if *domain.target() == Target::Rolls => {
            notes.text("The total is the effective pip count: 8⅙ pips are one roll.")
        }
        Unit::Pips => notes.text("8⅙ pips are one roll."),
        _ => notes,
    }
}

/// The formula's answer for the example, beside the true one.
fn result(domain: &Domain, row: usize, sum: f64) -> String {
    let (unit, value) = (domain.unit(), domain.exact()[row]);
    let shown = |value: f64| unit.cell(value, 1).for_people();
    let found = match domain.target() {
        Target::Column(_) => "in the file",
        _ if domain.column("standard_error")[row] == 0.0 => "exact",
        _ => "by the computer",
    };
    let truth = if value.is_nan() { String::new() } else { format!(", {found} {}", shown(value)) };
    let unit = if domain.target().is_in_rolls() { format!(" {unit}") } else { String::new() };
    format!("formula {}{truth}{unit}", shown(domain.link().estimate(sum)))
}

/// Adds the card, if a player could use the formula. `measured` says where `scores` come from.
pub(crate) fn add(
    page: &mut Page,
    title: Option<&str>,
    formula: &Formula,
    domain: &Domain,
    scores: Scores,
    measured: &str,
) {
    if !formula.is_for_players() {
        page.text(
            "This formula uses persistence, which needs the solver, so it has no card for players.",
        );
        return;
    }
    let (example, row) = match &domain.example {
        Some(own) => (&**own, 0),
        None => (domain, typical_row(formula, domain, scores.mae)),
    };
    let (position, steps) = (example.positions()[row], work(formula, example, row));
    let mut result = result(example, row, sum(&steps.iter().collect_vec()));
    if domain.example.is_some()
        && domain
            .filter_expression()
            .is_some_and(|it| example.passes(it).is_ok_and(|passes| !passes[0]))
    {
        result += " (outside its domain)";
    }
    let usual = match domain.target() {
        Target::Rolls => {
            domain.unit().pick("Count your pipples", "Count your effective pips").into()
        }
        target => format!("Estimate {}", target.words()),
    };
    // A title may be of any length, and a card may not.
    let title = title.filter(|title| title.chars().count() <= LONGEST_TITLE);
    let mut picture = Picture::new(title.unwrap_or(&usual)).with(worked(&steps, domain));
    if domain.link() != Link::Identity {
        picture = picture.with(chances(domain.link()));
    }
    let (about, opponent) = (about(domain, scores, measured), example.opponent(row).copied());
    let picture = if position.is_home() && opponent.is_none() {
        picture.with_pair(
            Stacks { notes: vec![result], ..Stacks::new(position, format!("Example: {position}")) },
            about,
        )
    } else {
        let board = Board::of(position, opponent);
        picture
            .with(Notes::default().heading(format!("The example: {result}")))
            .with(board)
            .with(about)
    };
    page.figure("card", format!("The formula on one page. {}", ground::range(domain)), picture);
    let key = if domain.target().is_in_rolls() { domain.unit().to_string() } else { "adds".into() };
    page.data(
        Table::of("card", "", &steps)
            .csv_only("step", |step| &*step.words)
            .csv_only("expression", |step| step.term.feature.expression.to_string())
            .csv_only("coefficient", |step| Cell::Short(step.term.coefficient))
            .csv_only("count", |step| Cell::Short(step.count))
            .csv_only(&key, |step| Cell::Short(step.term.coefficient * step.count)),
    );
}
