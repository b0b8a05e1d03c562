//! The Lab: the stages of `pipple fit`, `discover` and `play-rules`, in the same order.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use pipple_engine::board::Setup;
use pipple_engine::context::{Context, Shelf};
use pipple_engine::error::{Error, Result};
use pipple_engine::solve::Bearoffs;
use pipple_formats::Source;
use pipple_formulas::orders::Phase;
use pipple_lab::compare::{Discovery, Fit, SearchOptions};
use pipple_lab::domain::Domain;
use pipple_lab::fit::{Model, Study};
use pipple_lab::play_league::{PlayOptions, score_plays};
use pipple_page::{Answer, Report};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::sections::{Section, illustrated, sections, shown};
use crate::study::{Fault, StudyDraft};

const WORST_SHOWN: usize = 4;

#[derive(Serialize, TS)]
pub struct Fitting {
    /// The mistakes that belong to a field. With any there is no fit.
    faults: Vec<Fault>,
    fit: Option<Fitted>,
}

#[derive(Serialize, TS)]
struct Fitted {
    toml: String,
    headline: String,
    #[serde(flatten)]
    figures: Figures,
    worst: Vec<Worst>,
    sections: Vec<Section>,
}

#[derive(Deserialize, Serialize, TS)]
struct Figures {
    coefficients: IndexMap<String, f64>,
    idea: Option<Idea>,
}

#[derive(Deserialize, Serialize, TS)]
struct Idea {
    each: IndexMap<String, Verdict>,
}

#[derive(Deserialize, Serialize, TS)]
struct Verdict {
    verdict: String,
    sentence: String,
}

#[derive(Serialize, TS)]
struct Worst {
    id: String,
    draft: Draft,
    words: String,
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

/// The error of the formula on the card, beside its chief rival's.
fn headline(fit: &Fit) -> String {
    let unit = fit.domain.unit();
    let rival = fit.rival().map_or(String::new(), |rival| {
        format!(", against {} for {}", unit.text(rival.detail.scores.rmse, 2), rival.title)
    });
    let ours = unit.text(fit.shown.scores.rmse, 2);
    format!("The rounded formula is typically off by {ours} {unit}{rival}.")
}

fn worst(fit: &Fit, row: usize) -> Result<Worst> {
    let (domain, unit) = (&fit.domain, fit.domain.unit());
    let alone = Setup::from(domain.positions()[row]);
    let setup = domain.opponent(row).map_or(Ok(alone), |his| alone.against(*his))?;
    let [truth, ours] = [domain.exact()[row], fit.shown.estimates[row]].map(|it| unit.text(it, 1));
    Ok(Worst {
        id: setup.xgid(),
        draft: setup.into(),
        words: format!("It says {ours}, against {truth} {unit}."),
    })
}

pub struct Lab {
    context: Context,
    bearoffs: OnceCell<Bearoffs>,
}

impl Lab {
    pub fn new(context: &Context) -> Self {
        let context = context.clone().with_shelf(Arc::new(Memory::default()));
        Self { context, bearoffs: OnceCell::new() }
    }

    fn prepare(&self, study: &Study) -> Result<Domain> {
        let context = &self.context;
        let sample = study.enumerate(None, context)?;
        let bearoffs = self.bearoffs.get_or_init(|| {
            let positions = Bearoffs::enumerate();
            context.stage("Solving", positions.len() as u64);
            Bearoffs::solve(positions, context)
        });
        study.solve(sample, bearoffs, context)?.into_filtered(&study.filter)
    }

    pub fn fit(&self, draft: &StudyDraft) -> Result<Fit> {
        let study = draft.study()?;
        study.check_any_feature()?;
        let domain = self.prepare(&study)?;
        self.context.stage("Fitting", 0);
        let model = Model::fit(&study, &domain)?;
        Fit::score(&study, domain, model, &self.context)
    }

    pub fn fitting(&self, draft: &StudyDraft) -> Result<Fitting> {
        let faults = draft.faults();
        if !faults.is_empty() {
            return Ok(Fitting { faults, fit: None });
        }
        let fit = match self.fit(draft) {
            Ok(fit) => fit,
            Err(error) => return Ok(Fitting { faults: vec![draft.placed(error)?], fit: None }),
        };
        let rows = fit.shown.worst_rows(WORST_SHOWN).into_iter();
        let fitted = Fitted {
            toml: fit.study.to_string(),
            headline: headline(&fit),
            figures: shown(&fit)?,
            worst: rows.map(|row| worst(&fit, row)).collect::<Result<_>>()?,
            sections: illustrated(&fit.report(), &["card", "error-histograms", "calibration"])?,
        };
        Ok(Fitting { faults, fit: Some(fitted) })
    }

    pub fn discover(&self, draft: &StudyDraft, terms: usize, plain: bool) -> Result<Found> {
        let (study, mut options) = (draft.study()?, SearchOptions::default());
        (options.max_terms, options.plain, options.add) = (terms, plain, draft.new_features()?);
        let candidates = options.candidates(&study)?;
        let found =
            Discovery::search(&study, self.prepare(&study)?, &options, candidates, &self.context)?;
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
