//! The residuals for each value of a user's expression.

use itertools::Itertools;
use pipple_engine::text::{capitalised, excerpt, trimmed};
use pipple_formulas::features::{Expression, Feature, Levels, Unit, seret, wording};
use pipple_page::figure::{Axis, BLUE, Mark, Picture, Plot, Series, VERMILION};
use pipple_page::{Cell, Page, Table};

use super::scores;
use crate::compare::Scores;
use crate::fitted::{Fit, ValueGroup};

/// With more values, a chart has dots in place of bars.
const MOST_BARS: usize = 16;

/// The name of the files of the grouping at a place.
fn name(place: usize) -> String {
    if place == 0 { "by".into() } else { format!("by-{}", place + 1) }
}

pub(crate) fn table(fit: &Fit, place: usize) -> Table {
    let ((grouping, groups), unit) = (&fit.by[place], fit.domain.unit());
    let caption = format!("The rounded formula's residuals by {grouping}, in {unit}.");
    let table = Table::of(&name(place), caption, groups)
        .column("value", "Value", |group| Cell::Short(group.value));
    let kind = scores::kind(groups.iter().map(|group| group.rounded));
    let table = scores::columns(table, false, kind, |group| group.rounded);
    let table = table.column("fitted_mean", "Fitted mean", |it| unit.signed(it.fitted.mean, 2));
    let heading = if fit.domain.is_wide() { "" } else { "Seret's mean" };
    match fit.serets() {
        Some(_) => {
            table.column("seret_mean", heading, |it| Some(unit.signed(it.seret?.mean, 2))).into()
        }
        None => table.into(),
    }
}

/// What the groups differ in, and what each is called.
fn names(grouping: &Expression, groups: &[ValueGroup]) -> (String, Vec<String>) {
    if grouping.is_test() && Levels::check(grouping).is_ok() {
        let tests = Levels::of_values(grouping, &[0.0, 1.0]).tests();
        let name = |group: &ValueGroup| tests[usize::from(group.value != 0.0)].condition_words();
        return (
            format!("whether {}", grouping.clause()),
            groups.iter().filter_map(name).collect(),
        );
    }
    let values = groups.iter().map(|group| trimmed(group.value, 6));
    (wording(&Feature::unnamed(grouping.clone())), values.collect())
}

fn picture(fit: &Fit, grouping: &Expression, groups: &[ValueGroup]) -> Picture {
    let (unit, (subject, names)) = (fit.domain.unit(), names(grouping, groups));
    let subject =
        if subject.chars().count() <= 120 { subject } else { excerpt(&grouping.to_string()) };
    let plot = |label: String, figure: fn(&Scores) -> f64| {
        let ours = groups.iter().map(|group| unit.scale() * figure(&group.rounded)).collect_vec();
        let his: Option<Vec<f64>> =
            groups.iter().map(|group| Some(figure(&group.seret?))).collect();
        let is_shown = !fit.domain.is_wide() && fit.card.to_string() != seret().formula.to_string();
        let his = his.filter(|_| is_shown).map(|figures| ("Seret's formula", VERMILION, figures));
        let formulas = [("the rounded formula", BLUE, ours)].into_iter().chain(his);
        if groups.len() <= MOST_BARS {
            let places = if matches!(unit, Unit::Equity | Unit::Column) { 3 } else { 2 };
            let bars = |(name, colour, all): (_, _, Vec<f64>)| {
                Series::bars(name, colour, places, all.into_iter().map(Some))
            };
            return formulas.map(bars).fold(Plot::of_rows(label, names.clone()), Plot::with);
        }
        let (x, values) =
            (Axis::new(capitalised(&excerpt(&subject))), || groups.iter().map(|it| it.value));
        let x = if values().all(|value| value.fract() == 0.0) { x.whole() } else { x };
        let dots = |(name, colour, all)| Series::new(name, colour, Mark::Dots, values().zip(all));
        formulas.map(dots).fold(Plot::new(x, Axis::new(label)).tall(320.0), Plot::with)
    };
    Picture::new(format!("Residuals by {subject}"))
        .with(plot(format!("Mean residual ({unit}); above 0, the formula is too low"), |it| {
            it.mean
        }))
        .with(plot(format!("Typical error (RMSE, {unit})"), |it| it.rmse))
}

pub(crate) fn add(page: &mut Page, fit: &Fit) {
    if !fit.by.is_empty() {
        page.section("by", if fit.by.len() == 1 { "Your grouping" } else { "Your groupings" });
    }
    for (place, (grouping, groups)) in fit.by.iter().enumerate() {
        let caption = "The mean residual and the typical error at each value.";
        page.table(table(fit, place)).figure(&name(place), caption, picture(fit, grouping, groups));
    }
}
