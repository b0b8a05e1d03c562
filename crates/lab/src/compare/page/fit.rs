//! What `fit` says.

use serde_json::{Value, json};

use super::league;
use crate::compare::{Fit, ValueGroup};
use crate::parts::{card, coefficients, errors, idea, positions, scope, scores, versus};
use pipple_engine::text::excerpt;
use pipple_formulas::features::Expression;
use pipple_page::figure::{Axis, BLUE, GREEN, Mark, Picture, Plot, Series, VERMILION};
use pipple_page::{Answer, Page, Report};
use pipple_page::{Cell, Table};

fn findings(fit: &Fit) -> Vec<String> {
    let (_, ours) = fit.shown();
    let mut findings = vec![format!("Its typical error (RMSE) is {}.", versus::rmse(&ours))];
    findings.extend(
        fit.published.iter().map(|entry| versus::published(entry, "this formula", ours.rmse)),
    );
    let fitted = fit.fitted.scores.rmse;
    findings.extend(fit.article_refit.map(|refit| {
        format!(
            "Before rounding it is {fitted:.3}. The article's nine terms, fitted to these \
             positions, have {refit:.3}: a change of {}.",
            Cell::Signed(fitted - refit, 3).for_people()
        )
    }));
    findings.push(match fit.cross_validation {
        Some(check) => {
            let (folds, unseen) = (check.folds, check.by.noun());
            format!(
                "On unseen {unseen} it is {:.3} before rounding ({folds}-fold cross-validation).",
                check.rmse
            )
        }
        None => "There is no cross-validation: leaving out a fold leaves too little to fit.".into(),
    });
    if fit.idea.as_ref().is_none_or(|idea| idea.using.is_none()) {
        findings.push(coefficients::rounding(fit));
    }
    let spare = fit.left_out();
    if !spare.is_empty() {
        findings.push(format!(
            "Left out, since the other terms already say the same here: {}.",
            spare.join(", ")
        ));
    }
    findings
}

fn add_verdict(page: &mut Page, fit: &Fit) {
    if let Some(idea) = &fit.idea {
        page.text(idea::verdict(fit, idea));
    }
}

/// Adds the rounded formula to use, and what was found about it.
fn add_formula(page: &mut Page, fit: &Fit) {
    match fit.idea.as_ref().and_then(|idea| idea.using.as_ref()) {
        Some(using) => page.text(idea::using(fit, using)),
        None => page.text("The rounded formula:"),
    };
    page.formula(fit.shown().0).list(findings(fit));
}

fn add_results(page: &mut Page, fit: &Fit) {
    let mut formulas = vec![("Fitted", fit.fitted.scores), ("Rounded", fit.rounded.scores)];
    formulas.extend(
        fit.idea.iter().flat_map(|idea| &idea.using).map(|using| ("With the idea", using.scores)),
    );
    let rival = fit.rival();
    let name = if rival.is_outside() { "Seret's, on all" } else { "Seret's" };
    formulas.push((if fit.domain.is_wide() { &rival.title } else { name }, rival.detail.scores));
    page.table(coefficients::table(fit)).table(scores::by_formula(&formulas));
}

fn group_table(fit: &Fit, grouping: &Expression, groups: &[ValueGroup]) -> Table {
    let caption =
        format!("The rounded formula's residuals by {grouping}, in {}.", fit.domain.unit());
    let table =
        Table::of("by", caption, groups).column("value", "Value", |group| Cell::Short(group.value));
    let seret = if fit.domain.is_wide() { "" } else { "Seret's mean" };
    let kind = scores::kind(groups.iter().map(|group| group.rounded));
    scores::columns(table, false, kind, |group| group.rounded)
        .column("fitted_mean", "Fitted mean", |group| Cell::Signed(group.fitted.mean, 2))
        .column("seret_mean", seret, |group| Cell::Signed(group.seret.mean, 2))
        .into()
}

fn group_picture(fit: &Fit, grouping: &Expression, groups: &[ValueGroup]) -> Picture {
    let label = excerpt(&grouping.to_string());
    let x = if groups.iter().all(|group| group.value.fract() == 0.0) {
        Axis::new(&label).whole()
    } else {
        Axis::new(&label)
    };
    let plot = Plot::new(x, Axis::new(format!("Mean residual ({})", fit.domain.unit())))
        .with(Series::new(
            "the rounded formula",
            BLUE,
            Mark::Path,
            groups.iter().map(|g| (g.value, g.rounded.mean)),
        ))
        .with(Series::new(
            "Seret's formula",
            VERMILION,
            Mark::Path,
            groups.iter().filter(|_| !fit.domain.is_wide()).map(|g| (g.value, g.seret.mean)),
        ));
    Picture::new(format!("Residuals by {label}")).with(plot)
}

impl Answer for Fit {
    fn json(&self) -> Value {
        let by = self.by.as_ref().map(
            |(grouping, groups)| json!({ "expression": grouping.to_string(), "groups": groups }),
        );
        scope::merged(
            coefficients::json(self),
            json!({
                "by": by,
                "idea": self.idea.as_ref().map(idea::json),
                "published": league::json(&self.published),
                "left_out": self.left_out(),
            }),
        )
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        add_verdict(&mut page, self);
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
    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.study.inputs()
    }

    fn report(&self) -> Page {
        let unit = self.domain.unit();
        let title =
            unit.pick("A formula for the pipple count", "A formula for the effective pip count");
        let mut page = Page::new(self.study.title.as_deref().unwrap_or(title));
        add_verdict(page.heading("Findings"), self);
        add_formula(&mut page, self);
        page.text(scope::describe(&self.domain)).text(scope::units(unit));
        let (formula, scores) = self.shown();
        card::add(&mut page, formula, &self.domain, scores, "on the positions it was fitted to");
        add_results(page.heading("Coefficients and scores"), self);
        let drawn = [
            ("the rounded formula", BLUE, &self.rounded),
            ("the unrounded fit", GREEN, &self.fitted),
            (
                if self.domain.is_wide() { &self.rival().title } else { "Seret's formula" },
                VERMILION,
                &self.rival().detail.scored,
            ),
        ];
        errors::add(
            page.heading("Errors")
                .text("From here on, residuals are those of the formula on the study's own steps, unless named."),
            self,
            &drawn,
            None,
        );
        if let Some((grouping, groups)) = &self.by {
            page.heading("Your grouping").table(group_table(self, grouping, groups));
            page.figure(
                "by",
                "The mean residual at each value.",
                group_picture(self, grouping, groups),
            );
        }
        let highest = |row: usize| Some([self.domain.positions()[row].highest() as u32]);
        let groups = self.rounded.by(&self.domain, highest).into_iter();
        let groups: Vec<_> =
            groups.map(|([top], scores)| ([format!("{top}-point")], scores)).collect();
        if !groups.is_empty() {
            let label = [("highest", "Rearmost man")];
            page.table(scores::by_group("by-highest", "By the rearmost man.", label, &groups));
        }
        positions::add_worst(page.heading("Positions"), self);
        scope::add_study(&mut page, &self.study, "To fit this again, run: pipple fit study.toml");
        page
    }
}
