//! A fit's coefficients, as a table and as JSON.

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::{positions, scope};
use crate::compare::Fit;
use pipple_formulas::features::{Unit, seret, wording};
use pipple_page::{Cell, Table};

pub fn table(fit: &Fit) -> Table {
    let model = &fit.model;
    let (errors, without) =
        (model.least_squares.standard_errors(), model.least_squares.rmse_without());
    let shown = |heading: &'static str, is_shown: bool| if is_shown { heading } else { "" };
    let by_games = fit.game_errors.as_ref();
    let printed = |index: usize| {
        let expression = &model.fitted.terms[index].feature.expression;
        let same =
            seret().formula.terms.iter().find(|term| term.feature.expression.is_same(expression));
        same.map(|term| Cell::Short(Unit::Pipples.to(fit.domain.unit(), term.coefficient)))
    };
    let caption = format!(
        "Coefficients, in {}.{} The last column is the RMSE of the best fit without that term.",
        fit.domain.unit(),
        by_games.map_or("", |_| " The standard errors allow for the games.")
    );
    let mut table = Table::of("coefficients", caption, 0..model.fitted.terms.len())
        .column("term", "Term", |&i| model.fitted.terms[i].feature.name.clone())
        .csv_only("expression", |&i| model.fitted.terms[i].feature.expression.to_string())
        .csv_only("meaning", |&i| wording(&model.fitted.terms[i].feature))
        .column("fitted", "Fitted", |&i| Cell::Figures(model.fitted.terms[i].coefficient, 3))
        .column("standard_error", shown("Standard error", by_games.is_none()), |&i| {
            errors.as_ref().map(|e| Cell::Figures(e[i], 3))
        });
    if let Some(errors) = by_games {
        table =
            table.column("game_standard_error", "Standard error", |&i| Cell::Figures(errors[i], 3));
    }
    table
        .column("rounded", "Rounded", |&i| Cell::Short(model.rounded.terms[i].coefficient))
        .column("article", shown("Seret's", fit.is_like_the_article()), |&i| printed(i))
        .column("rmse_without", "RMSE without", |&i| Cell::Fixed(without[i], 3))
        .into()
}

/// What `fit` and `reproduce` have in common.
pub fn json(fit: &Fit) -> Value {
    let model = &fit.model;
    let named = |values: Vec<f64>| -> IndexMap<String, f64> {
        model.fitted.coefficients().into_keys().zip(values).collect()
    };
    let rest = json!({
        "coefficients": model.fitted.coefficients(),
        "standard_errors": model.least_squares.standard_errors().map(named),
        "game_standard_errors": fit.game_errors.clone().map(named),
        "rmse_without": named(model.least_squares.rmse_without()),
        "rounded": model.rounded.coefficients(),
        "rounded_is_best": model.rounded_is_best,
        "expressions": { "fitted": model.fitted.to_string(), "rounded": model.rounded.to_string() },
        "scores": { "fitted": fit.fitted.scores, "rounded": fit.rounded.scores, "seret": fit.seret.scores },
        "r_squared": fit.r_squared(),
        "article_refit_rmse": fit.article_refit,
        "cross_validation": fit.cross_validation,
        "worst": positions::worst_json(fit),
    });
    scope::merged(json!({ "positions": fit.solved }), scope::json(&fit.domain, rest))
}

/// What the search for a rounded formula achieved.
pub fn rounding(fit: &Fit) -> String {
    let found = match (fit.finds_serets_formula(), fit.model.rounded_is_best) {
        (true, true) => "The best formula on the grid of memorable values is exactly Seret's",
        (_, true) => "The rounded formula is the best on the study's grid",
        (_, false) => {
            "The rounded formula is the best found before the search of the grid reached its limit"
        }
    };
    format!(
        "{found}: its RMSE is {:.3}, against {:.3} unrounded and {:.3} with each coefficient rounded alone.",
        fit.rounded.scores.rmse, fit.fitted.scores.rmse, fit.rounded_alone.rmse
    )
}
