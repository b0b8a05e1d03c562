//! What `discover` says.

use itertools::Itertools;
use pipple_engine::text::{counted, trimmed};
use pipple_formulas::features::{EFFORT_RULES, Target, Unit, wording};
use pipple_page::figure::{Axis, BLUE, GREEN, GREY, Mark, Picture, Plot, Series, VERMILION};
use pipple_page::{Answer, Cell, Page, Report, Table, Value, claims, to_json};

use super::json::DiscoveryDocument;
use super::parts::{card::Card, scope, shape, versus};
use super::{corrected, league};
use crate::compare::Entry;
use crate::domain::{FOLDS, is_held_out};
use crate::fit::Loss;
use crate::league::ScoreColumns;
use crate::search::{Discovery, Length, Measured};

impl Discovery {
    fn measured_on(&self) -> String {
        match self.is_held_out {
            true => format!(
                "on held-out {}, three in ten, which the search never saw",
                self.domain.split().noun()
            ),
            false => "on every position of the domain".into(),
        }
    }

    fn lengths(&self) -> Table {
        let (unit, link, measured) = (self.unit(), self.domain.link(), self.measured_on());
        let caption = format!("The best formula of each length. Errors in {unit}, {measured}.");
        let training = if self.is_held_out { "Where searched" } else { "" };
        let mae = if self.study.loss == Loss::Absolute { "MAE" } else { "" };
        let end = |end: f64| unit.text(end, 2);
        let interval = if self.domain.games().is_some() { "95% interval" } else { "" };
        Table::of("formulas", caption, &self.steps)
            .column("terms", "Terms", |step| step.terms)
            .column("rmse", "RMSE", |step| unit.cell(step.fitted.scores.rmse, 3))
            .column("whole_rmse", "Rounded", |step| unit.cell(step.whole.scores.rmse, 3))
            .interval(["whole_rmse_interval", interval], end, |it| it.whole.scores.rmse_interval)
            .column("whole_training_rmse", training, |step| unit.cell(step.whole.training.rmse, 3))
            .column("whole_mae", mae, |step| unit.cell(step.whole.scores.mae, 3))
            .column("whole_worst", "Worst", |step| {
                unit.cell(step.whole.scores.worst(), unit.places() - 1)
            })
            .column("whole_effort", "Effort", |step| step.whole.formula.effort())
            .csv_only("expression", |step| link.written(&step.fitted.formula))
            .csv_only("whole_expression", |step| link.written(&step.whole.formula))
            .into()
    }

    /// "Whole numbers", or what takes their place.
    fn grid(&self) -> String {
        let step = self.start.step.unwrap_or(self.domain.step());
        let mut kept = self.start.study.terms.iter();
        match step {
            _ if kept.any(|term| term.step.is_some_and(|own| own != step)) => {
                "the study's steps".into()
            }
            1.0 => "whole numbers".into(),
            0.5 => "wholes and halves".into(),
            _ => format!("steps of {}", trimmed(step, 12)),
        }
    }

    fn unit(&self) -> Unit {
        self.domain.unit()
    }

    /// The shortest rounded formula with a smaller error.
    fn first_under(&self, rmse: f64) -> String {
        match self.steps.iter().find(|step| step.whole.scores.rmse < rmse) {
            Some(step) => format!(
                "The shortest rounded formula to beat it has {} (RMSE {}, effort {}).",
                counted(step.terms, "term", "terms"),
                self.unit().text(step.whole.scores.rmse, 2),
                Cell::from(step.whole.formula.effort()).for_people()
            ),
            None => "No rounded formula found here beats it.".into(),
        }
    }

    fn findings(&self) -> Vec<String> {
        let chosen = self.chosen();
        let rival = |entry: &Entry| {
            let beside = versus::published(entry, "ours", chosen.whole.scores.rmse);
            let (terms, effort) = (entry.detail.terms, Cell::from(entry.effort).for_people());
            // Beating a formula where it was never meant to go says little.
            let shortest = (!entry.is_outside()).then(|| self.first_under(entry.score.value));
            let size = format!(
                "{} has {} and effort {effort}.",
                entry.title,
                counted(terms, "term", "terms")
            );
            [beside, size].into_iter().chain(shortest).join(" ")
        };
        let best = self.published.iter().min_by(|a, b| a.score.value.total_cmp(&b.score.value));
        let usual = if self.domain.is_wide() { "keith" } else { "seret" };
        let lead =
            |entry: &Entry| Some(entry.detail.other_inside?.rmse - entry.detail.inside?.rmse);
        let leads = self.published.iter().filter_map(|entry| Some((entry, lead(entry)?)));
        let best_on_own_ground = leads.filter(|it| it.1 > 0.0).max_by(|a, b| a.1.total_cmp(&b.1));
        let leaders = [best, best_on_own_ground.map(|it| it.0)];
        let named = self.published.iter().filter(|entry| {
            entry.name == usual || leaders.iter().flatten().any(|it| it.name == entry.name)
        });
        let ours = format!(
            "The {}-term formula in {} has a typical error (RMSE) of {}, {}. Its effort is {}{}.",
            chosen.terms,
            self.grid(),
            versus::rmse(&chosen.whole.scores),
            self.measured_on(),
            Cell::from(chosen.whole.formula.effort()).for_people(),
            self.max_effort.map_or(String::new(), |most| format!(", of the {most} allowed")),
        );
        let network = self.network.map(|network| {
            let rmse = network.scores.rmse;
            format!(
                "Our own neural network, of the 6-6-1 shape that the article mentions, has RMSE {rmse:.2}. {}",
                self.first_under(rmse)
            )
        });
        [ours]
            .into_iter()
            .chain(shape::loss(self.study.loss, &chosen.whole.scores, &self.published))
            .chain(named.map(rival))
            .chain(network)
            .collect()
    }

    fn bands(&self) -> Option<Table> {
        let counts = self.published.iter().filter(|entry| !entry.is_outside());
        league::bands(&[&self.ours].into_iter().chain(counts).collect::<Vec<_>>())
    }

    /// Error against terms or effort. `ours` and `theirs` place a formula along the x axis.
    fn plot(
        &self,
        x: Axis,
        mark: Mark,
        ours: impl Fn(&Length, &Measured) -> Option<f64>,
        theirs: impl Fn(&Entry) -> Option<f64>,
    ) -> Plot {
        let network = self.network.map(|network| network.scores.rmse);
        let best = self
            .steps
            .iter()
            .map(|step| step.fitted.scores.rmse)
            .chain(network)
            .fold(f64::MAX, f64::min)
            .max(0.01 * self.domain.step());
        // The shortest formulas and the baselines are so far off that they would flatten the rest.
        let worst = self.published.iter().map(|e| e.score.value).filter(|&rmse| rmse < 9.0 * best);
        let worst = worst
            .chain(network)
            .chain([self.chosen().whole.scores.rmse])
            .fold(2.0 * best, f64::max);
        let scale = self.unit().scale();
        let y = Axis::new(format!("RMSE ({}, log scale)", self.unit()))
            .log()
            .spanning(0.85 * scale * best, 1.25 * scale * worst);
        let point = |step: &Length, it: &Measured| Some((ours(step, it)?, scale * it.scores.rmse));
        let rounded = |step: &Length| Some((point(step, &step.whole)?, step.terms.to_string()));
        let (rounded, terms): (Vec<_>, Vec<_>) = self.steps.iter().filter_map(rounded).unzip();
        let rival = |it: &Entry| Some(((theirs(it)?, scale * it.score.value), league::starred(it)));
        let (published, titles): (Vec<_>, Vec<_>) = self.published.iter().filter_map(rival).unzip();
        // Dots are the rounded formulas alone, each named by its terms.
        let (unrounded, terms) = match mark {
            Mark::Dots => (Vec::new(), terms),
            _ => (self.steps.iter().filter_map(|it| point(it, &it.fitted)).collect(), Vec::new()),
        };
        let widest = rounded.iter().chain(&published).map(|point| point.0).fold(1.0, f64::max);
        let network = network.into_iter().flat_map(|rmse| [(0.0, rmse), (widest, rmse)]);
        let found = format!("found, in {}", self.grid());
        Plot::new(x, y)
            .with(Series::new("our 6-6-1 network", GREY, Mark::Line, network))
            .with(Series::new("found, unrounded", GREEN, mark, unrounded))
            .with(Series::new(found, BLUE, mark, rounded).named(terms))
            .with(Series::new("published", VERMILION, Mark::Diamonds, published).named(titles))
    }

    fn add_lengths(&self, page: &mut Page) {
        page.text(format!(
            "The search tried combinations of {} features. A term is one coefficient times one feature, and \
             the constant is a term. These are the best formulas found, which need not be the best there are.",
            self.candidates
        ));
        let (x, theirs) = (Axis::new("Terms").whole(), |it: &Entry| Some(it.detail.terms as f64));
        let plot = self.plot(x, Mark::Path, |step, _| Some(step.terms as f64), theirs);
        let caption = "Lower and further left is better. Formulas with far larger errors are only in the tables. \
            * marks one that is scored partly outside its stated domain.";
        let picture = Picture::new("Error against the number of terms").with(plot);
        page.figure("error-by-terms", caption, picture).table(self.lengths());
        let (caption, link) = (format!("Each formula in {}.", self.grid()), self.domain.link());
        page.table(
            Table::of("whole-formulas", caption, &self.steps)
                .column("terms", "Terms", |step| step.terms)
                .column("expression", "Expression", |step| link.written(&step.whole.formula)),
        );
    }

    fn add_efforts(&self, page: &mut Page) {
        let ours = |_: &Length, measured: &Measured| measured.formula.effort().map(f64::from);
        let theirs = |entry: &Entry| entry.effort.map(f64::from);
        let plot = self.plot(Axis::new("Effort (mental steps)"), Mark::Dots, ours, theirs);
        let caption = "Our formulas are labelled with their numbers of terms.";
        let picture = Picture::new("Error against mental effort").with(plot);
        page.text(EFFORT_RULES).figure("error-by-effort", caption, picture);
    }
}

impl Answer for Discovery {
    fn json(&self) -> Value {
        to_json(DiscoveryDocument::new(self))
    }

    fn summary(&self) -> Page {
        let (mut page, formula) = (Page::default(), &self.chosen().whole.formula);
        let caption = format!("The {}-term formula in {}:", self.chosen().terms, self.grid());
        let times =
            if self.domain.target().is_in_rolls() { self.unit().heading() } else { "Times" };
        let terms = Table::of("", caption, formula.steps())
            .column("", times, |term| Cell::Short(term.coefficient))
            .column("", "For", |term| wording(&term.feature));
        page.text(scope::describe(&self.domain)).table(self.lengths()).table(terms);
        page.formula(self.domain.link().written(formula)).list(self.findings());
        if let Some(table) = self.bands() {
            page.table(table);
        }
        page
    }
}

impl Report for Discovery {
    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.study.inputs()
    }

    fn report(&self) -> Page {
        let (domain, chosen, study) = (&self.domain, &self.chosen().whole, self.study());
        let mut page = Page::new(match domain.target() {
            Target::Rolls if domain.is_wide() => "A search for race formulas".into(),
            Target::Rolls => "A search for better pipple formulas".into(),
            target => format!("A search for formulas for {}", target.words()),
        });
        page.section("findings", "Findings").list(self.findings());
        page.text(scope::describe(domain)).text(scope::units(domain, study.loss));
        if let Some(table) = self.bands() {
            page.table(table);
        }
        page.section("card", "The formula").formula(domain.link().written(&chosen.formula));
        let (title, measured) = (study.title.as_deref(), self.measured_on());
        let formula = &chosen.formula.clone().into();
        Card { title, formula, domain, scores: chosen.scores, measured: &measured }
            .add(&mut page, "card");
        if let Some(corrected) = self.corrected() {
            corrected::add(&mut page, &corrected, domain, chosen.scores.rmse);
        }
        self.add_lengths(page.heading("Error against length"));
        self.add_efforts(page.heading("Error against effort"));
        if !self.published.is_empty() {
            let there = |entry: &Entry| Some((None, entry.detail.other_inside?.rmse));
            page.heading("The published formulas");
            league::add_tables(&mut page, &self.published, domain, "the card", &there);
        }
        // The article makes its claim for its own domain.
        let seret = self.published.iter().find(|it| it.name == "seret" && !it.is_outside());
        let both = self.network.zip(seret).filter(|_| self.unit() == Unit::Pipples);
        if let Some((network, seret)) = both {
            page.table(claims::table(&[network.claim(seret.score.value)]));
        }
        page.text(scope::ROWS).data(self.table());
        if self.is_held_out {
            let folds = (0..FOLDS).filter(|&fold| is_held_out(fold)).format(", ");
            page.text(format!("The held-out folds are {folds}."));
        }
        let about = "The card's features as a study. To fit them on all the positions, run: \
            pipple fit study.toml";
        scope::add_study(&mut page, &study, about);
        page
    }
}
