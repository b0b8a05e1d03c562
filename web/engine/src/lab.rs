//! The Lab: studies go through the same pipeline as the command line's.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use pipple_engine::context::{Context, Shelf};
use pipple_engine::error::{Error, Result};
use pipple_formats::Source;
use pipple_formulas::orders::Phase;
use pipple_lab::domain::frame::Plain;
use pipple_lab::pipeline::Pipeline;
use pipple_lab::report::Overview;
use pipple_lab::search::SearchOptions;
use pipple_page::{Answer, Report};
use pipple_rules::{PlayOptions, score_plays};
use serde::Serialize;
use ts_rs::TS;

use crate::draft::Draft;
use crate::sections::{Section, illustrated, sections};
use crate::study::{Fault, StudyDraft};

#[derive(Serialize, TS)]
pub struct Fitting {
    /// The mistakes that belong to a field. With any there is no fit.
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

    pub fn fitting(&self, draft: &StudyDraft) -> Result<Fitting> {
        let faults = draft.faults();
        if !faults.is_empty() {
            return Ok(Fitting { faults, fit: None });
        }
        let fit = match self.pipeline.fit(&draft.study()?) {
            Ok(fit) => fit,
            Err(error) => return Ok(Fitting { faults: vec![draft.placed(error)?], fit: None }),
        };
        let overview = Overview::new(&fit);
        let fitted = Fitted {
            boards: overview.worst.iter().map(|worst| worst.setup.into()).collect(),
            overview,
            sections: illustrated(&fit.report(), &["card", "error-histograms", "calibration"])?,
        };
        Ok(Fitting { faults, fit: Some(fitted) })
    }

    pub fn discover(&self, draft: &StudyDraft, terms: usize, plain: bool) -> Result<Found> {
        let (study, mut options) = (draft.study()?, SearchOptions::default());
        (options.max_terms, options.plain, options.add) = (terms, plain, draft.new_features()?);
        let found = self.pipeline.discover(&study, &options)?;
        let sections = illustrated(&found.report(), &["card", "error-by-terms"])?;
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
