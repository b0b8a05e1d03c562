//! A formula on one page: its steps in words, a worked board, its domain and its errors.

use crate::compare::Scores;
use crate::domain::Domain;
use pipple_engine::board::{HOME, Position};
use pipple_engine::text::{counted, fixed, percent, trimmed};
use pipple_formulas::features::{Expression, Formula, POINTS, Unit, wording};
use pipple_formulas::working_table::worked_table;
use pipple_page::Page;
use pipple_page::diagram::Diagram;
use pipple_page::figure::{Board, Notes, Picture, Stacks};

/// The steps of a formula, worked on each of some named boards.
pub fn worked(formula: &Formula, unit: Unit, boards: &[(&str, Position)]) -> Notes {
    let headings = boards.iter().flat_map(|(name, _)| [name.to_string(), unit.heading().into()]);
    let mut notes =
        Notes::default().bold_row("Count this", ["Times".into()].into_iter().chain(headings));
    for term in formula.steps() {
        let worked = boards.iter().flat_map(|(_, position)| {
            let count = term.count(position);
            [trimmed(count, 2), trimmed(term.coefficient * count, 1)]
        });
        notes = notes
            .row(wording(&term.feature), [trimmed(term.coefficient, 3)].into_iter().chain(worked));
    }
    notes.bold_row(
        "Add up",
        boards.iter().flat_map(|(_, p)| [String::new(), trimmed(formula.value(p), 1)]),
    )
}

/// A row in the middle of the domain, with an ordinary error, that uses most of the steps.
pub fn typical_row(formula: &Formula, domain: &Domain, mae: f64) -> usize {
    let (weights, steps) = (domain.weights(), formula.steps());
    let shapes = ["men", "pips", "tallest", "outside"].map(|name| {
        let values = domain.column(name);
        let about =
            |centre: f64| Scores::of(values.iter().zip(weights).map(|(x, &w)| (x - centre, w)));
        let mean = about(0.0).map_or(0.0, |all| all.mean);
        (values, mean, about(mean).map_or(0.0, |all| all.rmse).max(0.5))
    });
    let oddness = |row: usize| {
        let position = &domain.positions()[row];
        let idle = steps.iter().filter(|term| term.count(position) == 0.0).count();
        let error = (domain.exact()[row] - formula.value(position)).abs();
        let distance =
            shapes.iter().map(|(values, mean, spread)| ((values[row] - mean) / spread).powi(2));
        distance.sum::<f64>() + idle as f64 / 3.0 + (error / mae.max(1e-6) - 1.0).abs()
    };
    let rows = (0..domain.len()).step_by(domain.len().div_ceil(3000));
    rows.map(|row| (oddness(row), row)).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |best| best.1)
}

fn applies(domain: &Domain) -> String {
    let board = match domain.points() {
        HOME => "bearoff".into(),
        POINTS => "side of a race".into(),
        points => {
            format!("side of a race within the lowest {}", counted(points, "point", "points"))
        }
    };
    match domain.filter_expression().and_then(Expression::condition_words) {
        Some(conditions) => format!("A {board} with {conditions}."),
        None => format!("Any {board}."),
    }
}

/// Adds the card, if a player could use the formula. `measured` says where `scores` come from.
pub fn add(page: &mut Page, formula: &Formula, domain: &Domain, scores: Scores, measured: &str) {
    if !formula.is_for_players() {
        page.text(
            "This formula uses persistence, which needs the solver, so it has no card for players.",
        );
        return;
    }
    let (row, unit) = (typical_row(formula, domain, scores.mae), domain.unit());
    let (position, exact) = (domain.positions()[row], domain.exact()[row]);
    let (places, (fair, share)) = (unit.places(), scores.shares()[1]);
    let found =
        if domain.column("standard_error")[row] == 0.0 { "exact" } else { "by the computer" };
    let result = format!("formula {:.1}, {found} {exact:.1} {unit}", formula.value(&position));
    let about = Notes::default()
        .heading("Where it applies")
        .text(applies(domain))
        .heading("How good it is")
        .text(format!(
            "It is typically off by {:.places$} {unit} (RMSE), and at worst by {}; {} of errors are under {fair}. Measured {measured}.",
            scores.rmse,
            fixed(scores.worst(), places - 1),
            percent(share, 0)
        ))
        .text(unit.pick("100 pipples are one roll.", "The total is the effective pip count: 8⅙ pips are one roll."));
    let picture = Picture::new(unit.pick("Count your pipples", "Count your effective pips"))
        .with(worked(formula, unit, &[("Example", position)]));
    let picture = if position.is_home() {
        let board =
            Stacks { notes: vec![result], ..Stacks::new(position, format!("Example: {position}")) };
        picture.with_pair(board, about)
    } else {
        let board = Board { diagram: Diagram::of(position, None), reference: None };
        picture
            .with(Notes::default().heading(format!("The example: {result}")))
            .with(board)
            .with(about)
    };
    page.figure("card", "The formula on one page.", picture);
    page.data(worked_table("", formula, unit, &position));
}
