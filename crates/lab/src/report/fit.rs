//! What `fit` says.

use std::path::PathBuf;

use pipple_engine::text::excerpt;
use pipple_formulas::features::{Expression, Unit};
use pipple_page::figure::{Axis, BLUE, Mark, Picture, Plot, Series, VERMILION};
use pipple_page::{Answer, Cell, Page, Report, Table, Value, to_json};

use super::json::FitDocument;
use super::parts::{
    calibration, card, coefficients, errors, idea, positions, scope, scores, versus,
};
use crate::compare::StudyTable;
use crate::fitted::{Fit, ValueGroup};

fn findings(fit: &Fit) -> Vec<String> {
    let (ours, unit) = (fit.shown.scores, fit.domain.unit());
    let mut findings = vec![format!("Its typical error (RMSE) is {}.", versus::rmse(&ours))];
    let rivals = fit.published.iter().filter(|entry| entry.detail.inside.is_some());
    findings.extend(rivals.map(|entry| versus::published(entry, "this formula", ours.rmse)));
    findings.push(match fit.cross_validation {
        Some(check) => format!(
            "Before rounding, the whole study has {}, and {} on unseen {} ({}-fold cross-validation).",
            unit.text(fit.fitted.scores.rmse, 3),
            unit.text(check.rmse, 3),
            check.by.noun(),
            check.folds
        ),
        None => "There is no cross-validation: leaving out a fold leaves too little to fit.".into(),
    });
    findings.extend(fit.is_card_rounded().then(|| coefficients::rounding(fit)));
    let unbounded = &fit.model.regression.unbounded;
    if !unbounded.is_empty() {
        findings.push(format!(
            "`{}` only marks rows whose chance is 0 or 1. Any large coefficient fits, so it has no \
             standard error.",
            unbounded.join("` with `")
        ));
    }
    let spare = fit.left_out();
    if !spare.is_empty() {
        findings.push(format!("Left out, since they say nothing new here: {}.", spare.join(", ")));
    }
    findings
}

fn add_verdicts(page: &mut Page, fit: &Fit) {
    if let Some(revision) = &fit.revision {
        page.text(idea::revision(fit, revision));
    }
    for (name, verdict) in fit.idea.iter().flat_map(|idea| &idea.each) {
        page.text(idea::sentence(fit, name, verdict));
    }
}

/// Adds the rounded formula to use, and what was found about it.
fn add_formula(page: &mut Page, fit: &Fit) {
    match fit.idea.as_ref().and_then(|idea| idea.using.as_ref()) {
        Some(using) => page.text(idea::using(fit, using)),
        None => page.text("The rounded formula:"),
    };
    page.formula(fit.domain.link().written(&fit.card)).list(findings(fit));
}

fn add_results(page: &mut Page, fit: &Fit) {
    let mut formulas = vec![("Fitted", fit.fitted.scores), ("Rounded", fit.rounded.scores)];
    formulas.extend((!fit.is_card_rounded()).then_some(("On the card", fit.shown.scores)));
    let rival = fit.rival().map(|it| {
        (it.title.clone() + if it.is_outside() { ", on all" } else { "" }, it.detail.scores)
    });
    formulas.extend(rival.as_ref().map(|(title, scores)| (&**title, *scores)));
    page.table(coefficients::table(fit)).table(scores::by_formula(&formulas));
}

fn group_table(fit: &Fit, grouping: &Expression, groups: &[ValueGroup]) -> Table {
    let unit = fit.domain.unit();
    let caption = format!("The rounded formula's residuals by {grouping}, in {unit}.");
    let table =
        Table::of("by", caption, groups).column("value", "Value", |group| Cell::Short(group.value));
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

fn group_picture(fit: &Fit, grouping: &Expression, groups: &[ValueGroup]) -> Picture {
    let (label, unit) = (excerpt(&grouping.to_string()), fit.domain.unit());
    let is_whole = groups.iter().all(|group| group.value.fract() == 0.0);
    let x = if is_whole { Axis::new(&label).whole() } else { Axis::new(&label) };
    let ours = groups.iter().map(|group| (group.value, unit.scale() * group.rounded.mean));
    let ours = Series::new("the rounded formula", BLUE, Mark::Path, ours);
    let mut plot = Plot::new(x, Axis::new(format!("Mean residual ({unit})"))).with(ours);
    if fit.serets().is_some() && !fit.domain.is_wide() {
        let his = groups.iter().filter_map(|group| Some((group.value, group.seret?.mean)));
        plot = plot.with(Series::new("Seret's formula", VERMILION, Mark::Path, his));
    }
    Picture::new(format!("Residuals by {label}")).with(plot)
}

fn by_pips(table: &StudyTable) -> Table {
    let width = if table.domain.is_wide() { 20 } else { 10 };
    let groups = table.by(|row| Some([table.domain.positions()[row].pips() / width * width]));
    let named = |([low], scores): ([u32; 1], _)| ([format!("{low}–{}", low + width - 1)], scores);
    let groups: Vec<_> = groups.into_iter().map(named).collect();
    scores::by_group("by-pips", "By the roller's pips.", [("pips", "Pips")], &groups)
}

impl Answer for Fit {
    fn json(&self) -> Value {
        to_json(FitDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        add_verdicts(&mut page, self);
        page.text(scope::describe(&self.domain));
        add_results(&mut page, self);
        page.table(positions::worst_table(self, 5));
        if let Some((grouping, groups)) = &self.by {
            page.table(group_table(self, grouping, groups));
        }
        add_formula(&mut page, self);
        page
    }
}

impl Report for Fit {
    fn inputs(&self) -> Vec<PathBuf> {
        self.study.inputs()
    }

    fn report(&self) -> Page {
        let (domain, title) = (&self.domain, self.study.title.as_deref());
        let mut page = Page::new(
            title.map_or_else(|| format!("A formula for {}", scope::subject(domain)), String::from),
        );
        add_verdicts(page.section("findings", "Findings"), self);
        add_formula(&mut page, self);
        let (scores, measured) = (self.shown.scores, "on the positions it was fitted to");
        card::add(page.section("card", "The card"), title, &self.card, domain, scores, measured);
        page.section("coefficients", "Coefficients and scores")
            .text(scope::describe(domain))
            .text(scope::units(domain));
        add_results(&mut page, self);

        let rival = self.rival().map(|rival| (&*rival.title, VERMILION, &rival.detail.scored));
        let drawn: Vec<_> =
            [("the rounded formula", BLUE, &self.shown)].into_iter().chain(rival).collect();
        errors::add_histograms(page.section("errors", "Errors"), domain, &drawn);
        errors::add_scatter(&mut page, domain, drawn[0]);
        if domain.unit() == Unit::Fraction {
            calibration::add(&mut page, domain, &drawn);
        }
        let table = self.table();
        page.table(by_pips(&table));
        if let Some((grouping, groups)) = &self.by {
            page.section("by", "Your grouping").table(group_table(self, grouping, groups));
            let caption = "The mean residual at each value.";
            page.figure("by", caption, group_picture(self, grouping, groups));
        }
        page.section("positions", "Positions")
            .table(positions::worst_table(self, 8))
            .text(scope::ROWS);
        page.data(table).data(positions::every_position(self));
        scope::add_study(
            &mut page,
            &self.study_file(),
            "To fit this again, run: pipple fit study.toml",
        );
        page
    }
}
