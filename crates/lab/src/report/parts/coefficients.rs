//! A fit's coefficients, and how they were rounded.

use pipple_formulas::features::{Link, Target, Unit, seret, wording};
use pipple_page::{Cell, Table};

use crate::fitted::Fit;

pub(crate) fn table(fit: &Fit) -> Table {
    let (model, domain) = (&fit.model, &fit.domain);
    let (errors, unit) = (model.regression.standard_errors(domain), domain.unit());
    let shown = |heading: &'static str, is_shown: bool| if is_shown { heading } else { "" };
    let (by_games, is_sample) = (fit.game_errors.as_ref(), domain.list().is_some());
    let has_serets_terms =
        *domain.target() == Target::Rolls
            && unit == Unit::Pipples
            && seret().formula.terms.iter().all(|his| {
                model.features().any(|it| it.expression.is_same(&his.feature.expression))
            });
    let printed = |index: usize| {
        let expression = &model.fitted.terms[index].feature.expression;
        let same =
            seret().formula.terms.iter().find(|term| term.feature.expression.is_same(expression));
        same.map(|term| Cell::Short(term.coefficient))
    };
    let caption = format!(
        "Coefficients, in {}.{} The last column is the RMSE of the best fit without that term.",
        if domain.link() == Link::Identity {
            unit.to_string().replace("percentage points", "fractions")
        } else {
            format!("{}s", domain.link())
        },
        match (by_games, is_sample) {
            (Some(_), _) =>
                " A standard error is how far a coefficient would move with other games.",
            (None, true) =>
                " A standard error is how far a coefficient would move with other rows.",
            (None, false) => "",
        }
    );
    let error = |error: f64| error.is_finite().then_some(Cell::Figures(error, 3));
    let mut table = Table::of("coefficients", caption, 0..model.fitted.terms.len())
        .column("term", "Term", |&i| model.fitted.terms[i].feature.name.clone())
        .csv_only("expression", |&i| model.fitted.terms[i].feature.expression.to_string())
        .csv_only("meaning", |&i| wording(&model.fitted.terms[i].feature))
        .column("fitted", "Fitted", |&i| Cell::Figures(model.fitted.terms[i].coefficient, 3))
        .column("standard_error", shown("Standard error", is_sample && by_games.is_none()), |&i| {
            error(errors.as_ref()?[i])
        });
    if let Some(errors) = by_games {
        table = table.column("game_standard_error", "Standard error", |&i| error(errors[i]));
    }
    table
        .column("rounded", "Rounded", |&i| Cell::Short(model.rounded.terms[i].coefficient))
        .column("article", shown("Seret's", has_serets_terms), |&i| printed(i))
        .column("rmse_without", "RMSE without", |&i| unit.cell(fit.rmse_without[i], 3))
        .into()
}

/// What the search for a rounded formula achieved.
pub(crate) fn rounding(fit: &Fit) -> String {
    let found = match (fit.finds_serets_formula(), fit.model.rounded_is_best) {
        (true, true) => "The best formula on the grid of memorable values is exactly Seret's",
        _ if fit.domain.link() != Link::Identity => {
            "The rounded formula comes from a search of the study's grid"
        }
        (_, true) => "The rounded formula is the best on the study's grid",
        (_, false) => {
            "The rounded formula is the best found before the search of the grid reached its limit"
        }
    };
    let scores = [fit.rounded.scores, fit.fitted.scores, fit.rounded_alone];
    let [rounded, fitted, alone] = scores.map(|scores| scores.unit.text(scores.rmse, 3));
    format!(
        "{found}: its RMSE is {rounded}, against {fitted} unrounded and {alone} with each coefficient rounded alone."
    )
}
