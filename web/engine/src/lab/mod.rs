//! The Lab: studies go through the same pipeline as the command line's.

mod choices;
mod faults;
mod study;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use choices::{Language, language, start};
use faults::Fault;
use itertools::Itertools;
use pipple_engine::context::{Context, Shelf};
use pipple_engine::error::{Error, Result};
use pipple_formats::{PositionList, Source};
use pipple_formulas::features::Expression;
use pipple_formulas::orders::Phase;
use pipple_lab::domain::frame::Plain;
use pipple_lab::fit::Study;
use pipple_lab::fitted::Fit;
use pipple_lab::pipeline::Pipeline;
use pipple_lab::report::Overview;
use pipple_lab::search::SearchOptions;
use pipple_page::{Answer, Report};
use pipple_rules::{PlayOptions, score_plays};
use serde::{Deserialize, Serialize};
pub use study::StudyDraft;
use ts_rs::TS;

use crate::draft::Draft;
use crate::sections::{Section, illustrated, keyed, sections};

const SUGGESTIONS: usize = 5;

#[derive(Serialize, TS)]
pub struct Fitting {
    /// The mistakes that belong to a field. There is a fit only if they are all in groupings.
    faults: Vec<Fault>,
    fit: Option<Fitted>,
}

#[derive(Serialize, TS)]
struct Fitted {
    #[serde(flatten)]
    overview: Overview,
    /// One for each of the worst positions.
    boards: Vec<Draft>,
    sections: Vec<Section>,
}

#[derive(Serialize, TS)]
pub struct Found {
    study: StudyDraft,
    sections: Vec<Section>,
}

/// The best terms to add, in the order of the rows of the table among `sections`.
#[derive(Serialize, TS)]
pub struct Suggested {
    /// Each one's expression, and its words if it has its own.
    terms: Vec<(String, String)>,
    sections: Vec<Section>,
}

#[derive(Deserialize, TS)]
pub struct Searching {
    terms: usize,
    plain: bool,
    keeps_study: bool,
}

/// In place of the command line's cache folder, so that a user's races are solved once.
#[derive(Default)]
struct Memory(Mutex<HashMap<String, String>>);

impl Shelf for Memory {
    fn read(&self, name: &str, _: &str) -> Option<String> {
        self.0.lock().ok()?.get(name).cloned()
    }

    fn write(&self, name: &str, _: &str, lines: &mut dyn Iterator<Item = String>) {
        self.0.lock().expect("a panic ends the engine").insert(name.into(), lines.collect());
    }
}

pub struct Lab {
    context: Context,
    pipeline: Pipeline,
}

impl Lab {
    pub fn new(context: &Context) -> Self {
        let context = context.clone().with_shelf(Arc::new(Memory::default()));
        Self { pipeline: Pipeline::new(context.clone(), Plain::make), context }
    }

    pub fn rows(&self, draft: &StudyDraft) -> Result<String> {
        self.pipeline.fit(&draft.study()?)?.rows_csv()
    }

    /// The columns of a file that a study could estimate.
    pub fn columns(&self, name: &str) -> Result<Vec<String>> {
        let list = PositionList::read(&name.parse().map_err(Error::internal)?, &self.context)?;
        Ok(list.columns.into_iter().chain(list.tally.weighted_by).collect())
    }

    fn grouped(&self, study: &Study, by: &[Expression]) -> Result<Fit> {
        by.iter().cloned().try_fold(self.pipeline.fit(&study.clone().seeing(by))?, Fit::grouped_by)
    }

    /// A grouping that fails is a fault of its field, and costs neither the fit nor another grouping.
    fn fit(&self, study: &Study, by: &[String], faults: &mut Vec<Fault>) -> Result<Fit> {
        let mut fault =
            |place: usize, error: Error| faults.push(Fault::new(format!("by.{place}"), &error));
        let typed = by.iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
        let (mut places, mut groupings): (Vec<usize>, Vec<Expression>) = typed
            .filter_map(|(at, text)| Some((at, text.parse().map_err(|it| fault(at, it)).ok()?)))
            .unzip();
        if let Ok(fit) = self.grouped(study, &groupings) {
            return Ok(fit);
        }
        self.grouped(study, &[])?;
        groupings.retain(|grouping| {
            let (place, alone) = (places.remove(0), std::slice::from_ref(grouping));
            self.grouped(study, alone).map_err(|error| fault(place, error)).is_ok()
        });
        self.grouped(study, &groupings)
    }

    pub fn fitting(&self, draft: &StudyDraft, by: &[String]) -> Result<Fitting> {
        let mut faults = draft.faults();
        if !faults.is_empty() {
            return Ok(Fitting { faults, fit: None });
        }
        let fit = match draft.study().and_then(|study| self.fit(&study, by, &mut faults)) {
            Ok(fit) => fit,
            Err(error) => {
                let Some(field) = draft.field_of(&error) else { return Err(error) };
                faults.push(Fault::new(field, &error));
                return Ok(Fitting { faults, fit: None });
            }
        };
        let overview = Overview::new(&fit);
        let is_shown = |name: &str| {
            name.starts_with("by") || ["card", "error-histograms", "calibration"].contains(&name)
        };
        let fitted = Fitted {
            boards: overview.worst.iter().map(|worst| worst.setup.into()).collect(),
            overview,
            sections: illustrated(&fit.report(), is_shown)?,
        };
        Ok(Fitting { faults, fit: Some(fitted) })
    }

    pub fn suggest(&self, draft: &StudyDraft) -> Result<Suggested> {
        let fit = self.pipeline.fit(&draft.study()?)?.suggesting(SUGGESTIONS, &self.context)?;
        let terms = fit.suggestions().iter().map(|it| {
            (it.feature.expression.to_string(), it.feature.words.clone().unwrap_or_default())
        });
        Ok(Suggested { terms: terms.collect_vec(), sections: keyed(&fit.report(), "suggestions") })
    }

    pub fn discover(&self, draft: &StudyDraft, searching: Searching) -> Result<Found> {
        let mut options = SearchOptions::default();
        (options.max_terms, options.plain) = (searching.terms, searching.plain);
        options.keeps_study = searching.keeps_study;
        if !searching.keeps_study {
            options.add = draft.candidates()?;
        }
        let found = self.pipeline.discover(&draft.study()?, &options)?;
        let sections = illustrated(&found.report(), |it| ["card", "error-by-terms"].contains(&it))?;
        Ok(Found { study: StudyDraft::of(&found.study())?, sections })
    }

    pub fn order(&self, order: &str, phase: &str, positions: &str) -> Result<Vec<Section>> {
        let mut options = PlayOptions::default();
        options.positions = positions.parse::<Source>().map_err(Error::internal)?;
        options.orders = vec![format!("yours={order}").parse()?];
        options.phases = Phase::ALL.into_iter().filter(|it| it.key() == phase).collect();
        Ok(sections(&score_plays(&options, &self.context)?.summary()))
    }
}
