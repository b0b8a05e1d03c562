//! What a study's loss, constraints, cases and tables come to.

use itertools::Itertools;
use pipple_engine::text::counted;
use pipple_formulas::features::{Formula, Piece, Term};
use pipple_page::{Page, Table};

use super::worksheet::{coefficient, reading, subject};
use super::{idea, scores};
use crate::compare::{Entry, Scores};
use crate::fit::{CrossValidation, Loss};
use crate::fitted::Fit;
use crate::idea::{Effect, Verdict};

/// What a formula was fitted for, unless that is the usual. Beside it is the best by that measure of the
/// `published` formulas that are meant for all its positions.
pub(crate) fn loss(loss: Loss, scores: &Scores, published: &[Entry]) -> Option<String> {
    let (unit, words) = (scores.unit, loss.words());
    let rivals = published
        .iter()
        .filter(|it| !it.is_outside())
        .map(|it| (&it.title, loss.of(&it.detail.scores)));
    let rival = rivals.min_by(|a, b| a.1.total_cmp(&b.1));
    let rival = rival.map_or(String::new(), |(title, his)| {
        format!(", against {} for {title}", unit.text(his, 3))
    });
    let figure = unit.text(loss.of(scores), 3);
    (loss != Loss::Squared).then(|| {
        format!("It was fitted to keep its {words} small. That is {figure} {unit}{rival}.")
    })
}

pub(crate) fn cross_validation(fit: &Fit) -> String {
    let Some(unseen) = &fit.unseen else {
        return "There is no cross-validation: leaving out a fold leaves too little to fit.".into();
    };
    let (CrossValidation { by, folds, .. }, loss) =
        (CrossValidation::new(unseen, &fit.domain), fit.study.loss);
    let [seen, unseen] = [loss.of(&fit.fitted.scores), unseen.by(loss).value]
        .map(|it| fit.domain.unit().text(it, 3));
    let figure = loss.brief();
    let threshold = fit.study.cut.as_ref().filter(|cut| cut.has_threshold);
    format!(
        "Before rounding, the whole study's {figure} is {seen}, and {unseen} on unseen {} ({folds}-fold cross-validation{}).",
        by.noun(),
        threshold.map_or("", |_| ", in which each fold finds its own threshold")
    )
}

/// Which coefficients were held, and what that cost.
pub(crate) fn constraints(fit: &Fit) -> Option<String> {
    fit.study.terms.iter().flat_map(|term| term.constraints()).next()?;
    let cases = &fit.model.regression.cases;
    let held = cases.iter().flat_map(|case| {
        let is_held = |name: &&str| case.loose().all(|it| it.named().0 != *name);
        case.free().map(|column| column.named().0).filter(is_held)
    });
    let held = match &held.unique().collect_vec()[..] {
        [] => String::new(),
        [one] => format!("`{one}` rests on its bound. "),
        all => format!("`{}` rest on their bounds. ", all.join("`, `")),
    };
    let (unit, error) = (fit.domain.unit(), fit.model.regression.error());
    let cost = fit.unconstrained.map(|free| match [error, free].map(|it| unit.text(it, 3)) {
        [held, free] if held == free => "The constraints cost nothing.".into(),
        [held, free] => format!(
            "With no coefficient fixed or bounded, the unrounded {} would be {free} in place of {held}.",
            fit.study.loss.brief()
        ),
    });
    Some((held + &cost.unwrap_or_default()).trim().to_string()).filter(|text| !text.is_empty())
}

/// What cases and tables ask of a player.
pub(crate) fn burden(fit: &Fit) -> Option<String> {
    let mut terms = fit.card.pieces.iter().flat_map(|piece| &piece.formula.terms);
    let is_split = fit.card.only().is_none();
    let effort =
        fit.card.effort().filter(|_| is_split || terms.any(|term| term.entry.is_some()))?;
    Some(format!(
        "It takes {}{}, and has {} to remember.",
        counted(effort, "mental step", "mental steps"),
        if is_split { " in its hardest case" } else { "" },
        counted(fit.card.to_remember(), "number", "numbers")
    ))
}

pub(crate) fn split(fit: &Fit, verdict: &Verdict) -> String {
    let (unit, pieces) = (fit.domain.unit(), &fit.model.fitted.pieces);
    let subject = match (&fit.study.cut, &pieces[0].when) {
        (Some(cut), Some(when)) if cut.has_threshold && !cut.count.is_test() => {
            format!("The best threshold is `{when}`. The split there")
        }
        _ => "The split".into(),
    };
    let verb = match verdict.effect {
        Effect::Helps => "helps".into(),
        Effect::Unproven => format!("is unproven on these {}", fit.domain.split().noun()),
        Effect::DoesNotHelp => "does not help".into(),
    };
    let [without, with] = verdict.error.map(|error| unit.text(error, 3));
    format!(
        "{subject} {verb}: before rounding, the {} is {without} {unit} with one formula and {with} with one for each case.{}{}",
        fit.study.loss.words(),
        idea::unseen(fit, verdict.unseen),
        match fit.card.pieces.iter().map(|piece| piece.formula.to_string()).all_equal() {
            true =>
                " But every case rounds to the same formula, so only finer steps would keep any gain.",
            false => "",
        }
    )
}

pub(crate) fn cases(fit: &Fit) -> Option<Table> {
    let cases = Some(fit.cases()).filter(|cases| !cases.is_empty())?;
    let kind = scores::kind(cases.iter().map(|case| case.rounded_scores));
    let caption = format!("The rounded formula's residuals in each case, in {}.", kind.unit);
    let table =
        Table::of("cases", caption, cases).column("when", "Case", |case| case.when.to_string());
    let table = scores::columns(table, false, kind, |case| case.rounded_scores);
    Some(if fit.study.loss == Loss::Absolute { table.showing("mae", "MAE") } else { table }.into())
}

/// Adds the card's formula, case by case. A table is written by its name, with its entries below.
pub(crate) fn add_formula(page: &mut Page, fit: &Fit) {
    for Piece { when, formula } in &fit.card.pieces {
        if let Some(when) = when {
            page.text(format!("If {}:", when.clause()));
        }
        let (entries, terms): (Vec<Term>, _) =
            formula.shown().cloned().partition(|it| it.entry.is_some());
        let (tables, plain) = (entries.chunk_by(Term::shares_table), Formula { terms });
        let looked_up = tables
            .clone()
            .map(|it| format!("{}[{}]", it[0].listed().name, it[0].listed().expression));
        let rest = (entries.is_empty() || !plain.steps().is_empty()).then(|| plain.to_string());
        page.formula(fit.domain.link().written(&rest.into_iter().chain(looked_up).join(" + ")));
        for table in tables {
            let values =
                table.iter().flat_map(|term| Some(reading(term, term.entry.as_ref()?.value)));
            let numbers = table.iter().map(|term| coefficient(term.coefficient));
            let entries = values.zip(numbers).map(|(value, number)| match &*value {
                "no" => format!("if not, add {number}"),
                "yes" => format!("if so, add {number}"),
                _ => format!("with {value}, add {number}"),
            });
            page.text(format!(
                "The table `{}` goes by {}: {}.",
                table[0].listed().name,
                subject(&table[0]),
                entries.format("; ")
            ));
        }
    }
}
