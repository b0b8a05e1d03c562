//! What `compare` says.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::compare::{Band, Entry, Interval, League};
use crate::domain::Domain;
use crate::parts::{scope, scores, versus};
use crate::scorer::Origin;
use pipple_page::figure::{Axis, BLUE, GREEN, Mark, Picture, Plot, Series};
use pipple_page::{Answer, Page, Report};
use pipple_page::{Cell, Table, TableOf};

pub fn starred(entry: &Entry) -> String {
    format!("{}{}", entry.title, if entry.is_outside() { " *" } else { "" })
}

/// Each formula that is not meant for all the positions, on those that it is meant for.
fn own_ground(entries: &[Entry], other: &str) -> Option<Table> {
    let rows = entries.iter().filter(|entry| entry.is_outside());
    let rows = rows.filter_map(|entry| Some((entry, entry.detail.inside?))).collect_vec();
    let unit = rows.first()?.1.unit;
    let interval =
        if rows.iter().any(|row| row.1.rmse_interval.is_some()) { "95% interval" } else { "" };
    let caption = format!(
        "Inside each formula's own stated domain, in {unit}. \"Covers\" is its share of the positions."
    );
    let table = Table::of("own-ground", caption, rows)
        .column("formula", "Formula", |row| &*row.0.title)
        .column("coverage", "Covers", |row| Cell::Percent(row.0.coverage(), 1))
        .column("rmse", "Its RMSE", |row| Cell::Fixed(row.1.rmse, 3))
        .column("rmse_interval", interval, |row| versus::range(row.1.rmse_interval, 3))
        .column("other_rmse", other, |row| {
            Cell::Fixed(row.0.detail.other_inside.unwrap_or(row.1).rmse, 3)
        });
    Some(table.into())
}

fn table(entries: &[Entry], domain: &Domain, other: &str) -> Table {
    let is_sample = domain.games().is_some();
    let heading = |heading: &'static str, is_shown: bool| if is_shown { heading } else { "" };
    let mut caption = format!(
        "On all the positions, in {}. \"Behind\" is the RMSE minus that of {other}.",
        domain.unit()
    );
    if is_sample {
        caption += " Each interval is 95%, and the second is paired.";
    }
    if entries.iter().any(Entry::is_outside) {
        caption += " * marks a score that includes positions outside the formula's stated domain.";
    }
    let end = |interval: Option<Interval>, is_high: bool| {
        interval.map(|Interval(low, high)| Cell::Short(if is_high { high } else { low }))
    };
    let paired = |entry: &Entry| entry.detail.behind.and_then(|behind| behind.interval);
    let places = |entry: &Entry| if entry.score.value < 2.0 { 3 } else { 2 };
    Table::of("league", caption, entries)
        .csv_only("name", |entry| entry.name.clone())
        .column("formula", "Formula", |entry| starred(entry))
        .column("rmse", "RMSE", |entry| Cell::Fixed(entry.score.value, 3))
        .column("rmse_interval", heading("Interval", is_sample), |entry| {
            versus::range(entry.detail.scores.rmse_interval, 2)
        })
        .column("behind", "Behind", |entry| {
            entry.detail.behind.map(|behind| Cell::Signed(behind.difference, 3))
        })
        .column("behind_interval", heading("Interval", is_sample), |entry| {
            versus::range(paired(entry), places(entry))
        })
        .column("worst", heading("Worst", !is_sample), |entry| {
            Cell::Fixed(entry.detail.scores.worst(), domain.unit().places() - 1)
        })
        .column("terms", heading("Terms", !is_sample), |entry| entry.detail.terms)
        .column("effort", "Effort", |entry| entry.effort)
        .csv_only("coverage", |entry| Cell::Percent(entry.coverage(), 1))
        .csv_only("rmse_inside", |entry| {
            entry.detail.inside.map(|inside| Cell::Fixed(inside.rmse, 3))
        })
        .csv_only("outside_domain", |entry| entry.is_outside())
        .csv_only("rmse_low", |entry| end(entry.detail.scores.rmse_interval, false))
        .csv_only("rmse_high", |entry| end(entry.detail.scores.rmse_interval, true))
        .csv_only("behind_low", |entry| end(paired(entry), false))
        .csv_only("behind_high", |entry| end(paired(entry), true))
        .into()
}

/// The RMSE in each band of a race, if the positions span several.
pub fn bands(entries: &[&Entry]) -> Option<Table> {
    let present = Band::ALL.into_iter().filter(|&band| entries[0].bands[band as usize].is_some());
    let present = present.collect_vec();
    let caption = format!(
        "RMSE by the point of the rearmost man, in {}. A count with a constant has its best one in each column.",
        entries[0].detail.scores.unit
    );
    let table =
        Table::of("bands", caption, entries).column("formula", "Formula", |entry| starred(entry));
    let table = present.iter().fold(table, |table, &band| {
        let scores = move |entry: &Entry| entry.bands[band as usize].clone();
        table
            .column(band.key(), band.points(), |entry| {
                scores(entry).map(|s| Cell::Fixed(s.value, 3))
            })
            .csv_only(&format!("{}_interval", band.key()), |e| {
                versus::range(scores(e)?.interval(), 3)
            })
    });
    (present.len() > 1).then(|| table.into())
}

/// Adds the formulas on their own ground, then on all the positions. `other` names the one
/// that they were measured against.
pub fn add_tables(page: &mut Page, entries: &[Entry], domain: &Domain, other: &str) {
    if let Some(table) = own_ground(entries, &format!("T{} there", &other[1..])) {
        page.table(table);
    }
    page.table(table(entries, domain, other));
}

pub fn bands_json(entry: &Entry) -> Map<String, Value> {
    let band = |band: Band| {
        let score = entry.bands[band as usize].as_ref()?;
        Some((band.key().into(), json!({ "rmse": score.value, "rmse_interval": score.interval() })))
    };
    Band::ALL.into_iter().filter_map(band).collect()
}

/// Each formula's scores by name, with what is known about it.
pub fn json(entries: &[Entry]) -> Map<String, Value> {
    let entry = |entry: &Entry| {
        let about = json!({
            "title": entry.title,
            "author": entry.detail.rival.map(|rival| &rival.author),
            "expression": entry.detail.expression,
            "terms": entry.detail.terms,
            "effort": entry.effort,
            "stated_domain": entry.detail.rival.map(|rival| rival.domain.to_string()),
            "coverage": entry.coverage(),
            "outside_domain": entry.is_outside(),
            "inside": entry.detail.inside,
            "behind": entry.detail.behind.map(|behind| behind.difference),
            "behind_interval": entry.detail.behind.and_then(|behind| behind.interval),
            "tied": entry.detail.behind.map(|behind| behind.is_tie()),
            "bands": bands_json(entry),
        });
        (entry.name.clone(), scope::merged(json!(entry.detail.scores), about))
    };
    entries.iter().map(entry).collect()
}

impl League {
    fn findings(&self) -> Vec<String> {
        let (best, rest) = (&self.entries[0], &self.entries[1..]);
        let mut findings = vec![format!(
            "The best on all these positions is {}, with a typical error (RMSE) of {}.",
            best.title,
            versus::rmse(&best.detail.scores)
        )];
        if best.origin == Origin::Ours {
            findings[0] += " It was fitted to whole tables or to the built-in games, so a score on those flatters it slightly.";
        }
        let is_tied = |entry: &Entry| entry.detail.behind.is_some_and(|behind| behind.is_tie());
        let first_published = rest.iter().position(|entry| entry.origin == Origin::Published);
        let is_named = |&(place, entry): &(usize, &Entry)| {
            is_tied(entry)
                || entry.detail.rival.is_none()
                || place == 0
                || Some(place) == first_published
        };
        for (_, entry) in rest.iter().enumerate().filter(is_named) {
            findings.push(versus::published(entry, &best.title, best.score.value));
            if is_tied(entry) && entry.is_outside() {
                findings.push(format!(
                    "On all these positions, {} cannot be told apart from {}.",
                    entry.title, best.title
                ));
            }
        }
        findings
    }

    fn add_tables(&self, page: &mut Page) {
        add_tables(page, &self.entries, &self.domain, "the best");
        if let Some(table) = bands(&self.entries.iter().collect_vec()) {
            page.table(table);
        }
    }

    /// Formulas with far larger errors would flatten the rest.
    fn drawn(&self) -> Vec<&Entry> {
        let reach = 12.0 * self.entries[0].score.value.max(self.entries[1].score.value);
        self.entries.iter().filter(|entry| entry.score.value <= reach).collect()
    }

    fn picture(&self) -> Picture {
        let entries = self.drawn();
        let x = Axis::new(format!("RMSE ({}); shorter is better", self.domain.unit()));
        let inside = entries.iter().map(|e| e.detail.inside.map(|inside| inside.rmse));
        let overall = entries.iter().map(|e| Some(e.score.value));
        let plot = Plot::new(x, Axis::categories("", entries.iter().map(|e| starred(e)).collect()))
            .with(Series::bars("inside its stated domain", GREEN, 2, inside))
            .with(Series::bars("on all these positions", BLUE, 2, overall));
        Picture::new("The typical error of each formula").with(plot)
    }

    /// Each near rival's paired difference from the best, with its interval.
    fn differences(&self) -> Option<Picture> {
        let near =
            self.entries.iter().filter(|e| e.score.value <= 3.0 * self.entries[1].score.value);
        let rows = near
            .filter_map(|e| Some((e, e.detail.behind?.difference, e.detail.behind?.interval?)))
            .collect_vec();
        let reach = rows.iter().map(|row| row.2.1).reduce(f64::max)?;
        let lowest = rows.iter().map(|row| row.2.0).fold(0.0, f64::min);
        let x = Axis::new(format!(
            "RMSE minus that of {} ({})",
            self.entries[0].title,
            self.domain.unit()
        ));
        let x = x.spanning(lowest - 0.05 * reach, 1.05 * reach + 1e-6);
        let plot =
            Plot::new(x, Axis::categories("", rows.iter().map(|row| starred(row.0)).collect()));
        let places = (0..).map(f64::from).zip(&rows);
        let plot = places.clone().fold(plot, |plot, (y, (.., Interval(low, high)))| {
            plot.with(Series::new("", BLUE, Mark::Line, [(*low, y), (*high, y)]))
        });
        let dots = Series::new("", BLUE, Mark::Dots, places.map(|(y, row)| (row.1, y)));
        Some(Picture::new("How far each formula is behind the best").with(plot.with(dots)))
    }

    /// Each position's residual under every formula.
    fn errors(&self) -> Table {
        let domain = &self.domain;
        let table = Table::of("positions", "", 0..domain.len())
            .csv_only("position", |&row| domain.positions()[row].to_string())
            .csv_only("weight", |&row| Cell::Short(domain.weights()[row]))
            .csv_only(domain.unit().pick("pipples", "epc"), |&row| Cell::Short(domain.exact()[row]))
            .csv_only("exact", |&row| domain.column("standard_error")[row] == 0.0);
        let counts =
            ["men", "pips", "highest"].into_iter().map(|name| (name.into(), domain.column(name)));
        let residuals = self
            .entries
            .iter()
            .map(|e| (format!("{}_residual", e.name), &e.detail.scored.residuals[..]));
        let with = |table: TableOf<usize>, (key, values): (String, &[f64])| {
            table.csv_only(&key, |&row| Cell::Short(values[row]))
        };
        counts.chain(residuals).fold(table, with).into()
    }
}

impl Answer for League {
    fn json(&self) -> Value {
        scope::json(
            &self.domain,
            json!({ "best": self.entries[0].name, "scores": json(&self.entries) }),
        )
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        self.add_tables(page.text(scope::describe(&self.domain)));
        page.list(self.findings());
        page
    }
}

impl Report for League {
    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.study.inputs()
    }

    fn report(&self) -> Page {
        let (entries, unit) = (&self.entries, self.domain.unit());
        let mut page = Page::new(
            unit.pick("Pipple formulas compared", "Estimates of the effective pip count compared"),
        );
        page.heading("Findings").list(self.findings());
        page.text(scope::describe(&self.domain)).text(scope::units(unit));
        self.add_tables(page.heading("The league"));
        let caption = "* marks a formula whose stated domain leaves out some of these positions. \
            Those with far larger errors are only in the tables.";
        page.figure("league", caption, self.picture());
        if let Some(picture) = self.differences() {
            let caption = "Each line is a 95% interval. One that reaches 0 cannot be told apart from the best.";
            page.figure("differences", caption, picture);
        }
        page.table(scores::by_formula(
            &entries.iter().map(|e| (&*e.title, e.detail.scores)).collect_vec(),
        ));
        page.text("Each position's residual under every formula is in positions.csv.")
            .data(self.errors());
        page.heading("The formulas").text(pipple_formulas::features::EFFORT_RULES).table(
            Table::of(
                "formulas",
                format!("Each formula in {unit}, with its source and stated domain."),
                entries,
            )
            .column("formula", "Formula", |entry| entry.title.clone())
            .column("author", "Source", |entry| {
                entry.detail.rival.map_or("yours", |rival| &rival.author)
            })
            .column("domain", "Stated domain", |entry| {
                entry.detail.rival.map(|rival| &*rival.domain_words)
            })
            .column("expression", "Expression", |entry| entry.detail.expression.clone()),
        );
        scope::add_study(
            &mut page,
            &self.study,
            "The positions are those of this study's filter and weights.",
        );
        page
    }
}
