//! A fit's coefficients, and how they were rounded.

use itertools::{Itertools, izip};
use pipple_formulas::features::{Expression, Link, Target, Term, Unit, seret, wording};
use pipple_page::{Cell, Table};

use crate::fit::Loss;
use crate::fitted::Fit;

struct Row<'a> {
    when: Option<&'a Expression>,
    fitted: &'a Term,
    rounded: f64,
    /// The usual standard error, and the one that allows for the games.
    errors: [Option<f64>; 2],
    /// Only the first row of each term of the study has it.
    without: Option<[f64; 2]>,
}

fn rows(fit: &Fit) -> Vec<Row<'_>> {
    let (model, mut rows) = (&fit.model, Vec::new());
    let mut without = model.features().map(|it| &it.name).zip(&fit.without).collect_vec();
    let errors = model.regression.standard_errors(&fit.domain);
    for (piece, rounded, errors) in izip!(&model.fitted.pieces, &model.rounded.pieces, errors) {
        for (place, (fitted, rounded)) in
            izip!(&piece.formula.terms, &rounded.formula.terms).enumerate()
        {
            let first = without.iter().position(|it| *it.0 == fitted.listed().name);
            rows.push(Row {
                when: piece.when.as_ref(),
                rounded: rounded.coefficient,
                errors: errors
                    .each_ref()
                    .map(|all| Some(all.as_ref()?[place]).filter(|it| it.is_finite())),
                without: first.map(|place| *without.remove(place).1),
                fitted,
            });
        }
    }
    rows
}

fn caption(fit: &Fit, [has_errors, by_games]: [bool; 2]) -> String {
    let unit = match fit.domain.link() {
        Link::Identity => fit.domain.unit().to_string().replace("percentage points", "fractions"),
        link => format!("{link}s"),
    };
    let error = match (by_games, has_errors) {
        (true, _) => " A standard error is how far a coefficient would move with other games.",
        (_, true) => " A standard error is how far a coefficient would move with other rows.",
        _ => "",
    };
    let others = match &fit.idea {
        Some(idea) if idea.each.len() > 1 => {
            " It keeps your other new terms, while a verdict above tries each one alone."
        }
        _ => "",
    };
    format!(
        "Coefficients, in {unit}.{error} The last column is the {} of the best fit without that term{}.{others}",
        fit.study.loss.brief(),
        if fit.study.cut.is_some() { ", dropped from every case" } else { "" }
    )
}

pub(crate) fn table(fit: &Fit) -> Table {
    let (domain, unit, loss, rows) = (&fit.domain, fit.domain.unit(), fit.study.loss, rows(fit));
    let shown = |heading: &'static str, is_shown: bool| if is_shown { heading } else { "" };
    let [has_errors, by_games] =
        [0, 1].map(|kind| domain.is_sample() && rows.iter().any(|row| row.errors[kind].is_some()));
    let serets = |expression: &Expression| {
        seret().formula.terms.iter().find(|term| term.feature.expression.is_same(expression))
    };
    let has_serets_terms = *domain.target() == Target::Rolls
        && unit == Unit::Pipples
        && seret().formula.terms.iter().all(|his| {
            rows.iter().any(|it| it.fitted.feature.expression.is_same(&his.feature.expression))
        });
    let error = |error: Option<f64>| Some(Cell::Figures(error?, 3));
    let mut table = Table::of("coefficients", caption(fit, [has_errors, by_games]), rows);
    if fit.study.cut.is_some() {
        table = table.column("when", "Case", |row| row.when.map(ToString::to_string));
    }
    table = table
        .column("term", "Term", |row| row.fitted.feature.name.clone())
        .csv_only("expression", |row| row.fitted.feature.expression.to_string())
        .csv_only("meaning", |row| wording(&row.fitted.feature))
        .column("fitted", "Fitted", |row| Cell::Figures(row.fitted.coefficient, 3))
        .column("standard_error", shown("Standard error", has_errors && !by_games), |row| {
            error(row.errors[0])
        });
    if by_games {
        table = table.column("game_standard_error", "Standard error", |row| error(row.errors[1]));
    }
    let without = |which: usize| move |row: &Row| Some(unit.cell(row.without?[which], 3));
    table = table
        .column("rounded", "Rounded", |row| Cell::Short(row.rounded))
        .column("article", shown("Seret's", has_serets_terms), |row| {
            serets(&row.fitted.feature.expression).map(|term| Cell::Short(term.coefficient))
        })
        .column("rmse_without", shown("RMSE without", loss == Loss::Squared), without(0));
    match loss {
        Loss::Squared => table.into(),
        Loss::Absolute => table.column("loss_without", "MAE without", without(1)).into(),
        Loss::Worst => table.column("loss_without", "Worst without", without(1)).into(),
    }
}

/// What the search for a rounded formula achieved.
pub(crate) fn rounding(fit: &Fit) -> String {
    let found = match (fit.finds_serets_formula(), fit.model.rounded_is_best) {
        (true, true) => "The best formula on the grid of memorable values is exactly Seret's",
        _ if fit.domain.link() != Link::Identity || fit.study.loss == Loss::Absolute => {
            "The rounded formula comes from a search of the study's grid"
        }
        (_, true) => "The rounded formula is the best on the study's grid",
        (_, false) => {
            "The rounded formula is the best found before the search of the grid reached its limit"
        }
    };
    let scores = [fit.rounded.scores, fit.fitted.scores, fit.rounded_alone];
    let [rounded, fitted, alone] =
        scores.map(|scores| scores.unit.text(fit.study.loss.of(&scores), 3));
    format!(
        "{found}: its {} is {rounded}, against {fitted} unrounded and {alone} with each coefficient rounded alone.{}",
        fit.study.loss.brief(),
        reversed_signs(fit).unwrap_or_default()
    )
}

/// A player would take a term's sign for a fact about the game, so we say when it is not one.
fn reversed_signs(fit: &Fit) -> Option<String> {
    let reversed = rows(fit).into_iter().filter(|row| {
        row.rounded * row.fitted.coefficient < 0.0 && !row.fitted.feature.expression.is_one()
    });
    let names = reversed.map(|row| format!("`{}`", row.fitted.feature.name)).unique().join(", ");
    (!names.is_empty()).then(|| {
        format!(" It reverses the sign of {names}, only to make up for rounding the other terms.")
    })
}
