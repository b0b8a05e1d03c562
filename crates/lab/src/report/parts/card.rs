//! A formula on one page: its steps in words, a worked board, its domain and its errors.

use itertools::Itertools;
use pipple_engine::text::{fixed, percent};
use pipple_formulas::features::{Link, Piecewise, Target, Unit};
use pipple_page::Page;
use pipple_page::figure::{Board, Grid, Notes, Picture, Stacks};

use super::worksheet::Worksheet;
use super::{ground, scope};
use crate::compare::Scores;
use crate::domain::Domain;

const LONGEST_TITLE: usize = 300;

pub(crate) struct Card<'a> {
    pub title: Option<&'a str>,
    pub formula: &'a Piecewise,
    pub domain: &'a Domain,
    pub scores: Scores,
    /// Where the scores come from.
    pub measured: &'a str,
}

/// The sum that gives each round chance.
fn chances(link: Link) -> Grid {
    let chances = [5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 95];
    let sum = |&chance: &i32| fixed(link.sum_for(f64::from(chance) / 100.0), 2);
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
fn typical_row(formula: &Piecewise, domain: &Domain, mae: f64) -> Option<usize> {
    let (value, scored) = (domain.evaluator(), domain.scored(formula).ok()?);
    let steps = formula.pieces.iter().flat_map(|piece| piece.formula.steps());
    let steps = steps
        .filter(|term| term.entry.is_none())
        .unique_by(|term| &term.feature.name)
        .collect_vec();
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
        let error = scored.residuals[row].abs();
        let distance = shapes
            .iter()
            .map(|(values, (mean, spread))| ((values[row] - mean) / spread.max(1e-9)).powi(2));
        distance.sum::<f64>() + (error / mae.max(1e-9) - 1.0).abs()
    };
    let some = rows.iter().copied().step_by(rows.len().div_ceil(3000));
    some.map(|row| (oddness(row), row)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn about(domain: &Domain, scores: Scores, measured: &str) -> Notes {
    let (unit, places) = (domain.unit(), domain.unit().places());
    let share = scores.shares().map(|[_, (fair, share)]| {
        // Rounding must not make it all of them.
        let share = if scores.worst() < fair { share } else { share.min(0.99) };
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
    let notes = scope::credit(domain).into_iter().fold(notes, Notes::text);
    match unit {
        Unit::Pipples => notes.text("100 pipples are one roll."),
        Unit::Pips if *domain.target() == Target::Rolls => {
            notes.text("The total is the effective pip count: 8⅙ pips are one roll.")
        }
        Unit::Pips if *domain.target() == Target::Wastage => {
            notes.text("Add the total to your pip count, and you have your effective pip count.")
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
        _ if domain.is_in_contact(row) => "by GNU Backgammon",
        _ if domain.column("standard_error")[row] == 0.0 => "exact",
        _ => "by the computer",
    };
    let truth = if value.is_nan() { String::new() } else { format!(", {found} {}", shown(value)) };
    let unit =
        if matches!(unit, Unit::Pipples | Unit::Pips) { format!(" {unit}") } else { String::new() };
    format!("formula {}{truth}{unit}", shown(domain.link().estimate(sum)))
}

impl Card<'_> {
    /// Adds its picture and its CSV under a name, if a player could use the formula.
    pub(crate) fn add(self, page: &mut Page, name: &str) {
        let Self { title, formula, domain, scores, measured } = self;
        if !formula.is_for_players() {
            page.text(
                "This formula uses persistence, which needs the solver, so it has no card for players.",
            );
            return;
        }
        let (example, row) = match &domain.example {
            Some(own) => (&**own, 0),
            None => (domain, typical_row(formula, domain, scores.mae).unwrap_or(0)),
        };
        let (position, opponent) = (example.positions()[row], example.opponent(row).copied());
        let sheet = Worksheet::new(formula, domain, &position, opponent.as_ref());
        let mut result = result(example, row, sheet.sum());
        if domain.example.is_some()
            && domain
                .filter_expression()
                .is_some_and(|it| example.passes(it).is_ok_and(|passes| !passes[0]))
        {
            result += " (outside its domain)";
        }
        let usual = match domain.target() {
            Target::Rolls => {
                domain.unit().pick("Estimate the pipples", "Estimate the effective pips").into()
            }
            target => format!("Estimate {}", target.words()),
        };
        // A title may be of any length, and a card may not.
        let title = title.filter(|title| title.chars().count() <= LONGEST_TITLE);
        let mut picture = sheet.draw(Picture::new(title.unwrap_or(&usual)));
        if domain.link() != Link::Identity {
            picture = picture.with(chances(domain.link()));
        }
        let about = about(domain, scores, measured);
        let picture = if position.is_home() && opponent.is_none() {
            picture.with_pair(
                Stacks {
                    notes: vec![result],
                    ..Stacks::new(position, format!("Example: {position}"))
                },
                about,
            )
        } else {
            let board = Board::of(position, opponent);
            picture
                .with(Notes::default().heading(format!("The example: {result}")))
                .with(board)
                .with(about)
        };
        page.figure(name, format!("The formula on one page. {}", ground::range(domain)), picture);
        page.data(sheet.table(name));
    }
}
