//! The six stages in order, for the command line and the web page alike.
//!
//! 1. **Enumerate** the study's positions, and every bearoff.
//! 2. **Solve** them.
//! 3. **Filter** them down to the study's domain.
//! 4. **Fit** the features, by least squares unless the study has another loss, and round them.
//! 5. **Compare** the result with the published formulas.
//! 6. **Render** it. Each result is a [`Report`](pipple_page::Report), whose page the command line
//!    writes to a folder and the web page lays out.

use std::cell::OnceCell;

use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_engine::solve::Bearoffs;
use pipple_formulas::features::{Feature, Target};
use pipple_formulas::rules::CubeRule;

use crate::article::Reproduction;
use crate::compare::{Contender, League};
use crate::domain::Domain;
use crate::domain::frame::MakeFrame;
use crate::fit::{Model, Study};
use crate::fitted::Fit;
use crate::search::{Discovery, SearchOptions};

/// Runs studies with what a front end has: its context and its kind of frame.
pub struct Pipeline {
    context: Context,
    make_frame: MakeFrame,
    bearoffs: OnceCell<Bearoffs>,
}

impl Pipeline {
    /// Nothing is solved until a study needs it.
    pub fn new(context: Context, make_frame: MakeFrame) -> Self {
        Self { context, make_frame, bearoffs: OnceCell::new() }
    }

    /// Every bearoff, solved once for all this pipeline's studies.
    fn bearoffs(&self) -> &Bearoffs {
        self.bearoffs.get_or_init(|| {
            let positions = Bearoffs::enumerate();
            self.context.stage("Solving", positions.len() as u64);
            Bearoffs::solve(positions, &self.context)
        })
    }

    /// Stages 1 and 2: the study's positions with their values.
    fn solve(&self, study: &Study) -> Result<Domain> {
        let sample = study.enumerate(&self.context)?;
        let mut every = study.solve(sample, self.bearoffs(), &self.context)?;
        every.make_frame = self.make_frame;
        Ok(every)
    }

    /// Stages 1 to 3: the positions that pass the study's filter.
    fn prepare(&self, study: &Study) -> Result<Domain> {
        let every = self.solve(study)?;
        self.context.stage("Filtering", 0);
        every.into_filtered(&study.filter)
    }

    /// Stages 4 and 5.
    fn fit_and_compare(&self, study: &Study, domain: Domain) -> Result<Fit> {
        self.context.stage("Fitting", 0);
        let model = Model::fit(study, &domain)?;
        Fit::score(study, domain, model, &self.context)
    }

    /// Fits a study, finds its best rounded formula and scores both.
    pub fn fit(&self, study: &Study) -> Result<Fit> {
        study.check_any_feature()?;
        self.fit_and_compare(study, self.prepare(study)?)
    }

    /// Fits the study of Seret's article and checks each of its claims.
    pub fn reproduce(&self) -> Result<Reproduction> {
        let study = Study::article();
        let every = self.solve(&study)?;
        let fit = self.fit_and_compare(&study, every.filtered(&study.filter)?)?;
        Reproduction::check(fit, self.bearoffs(), &every, &self.context)
    }

    /// Ranks the shipped formulas, some fitted `studies` and some `formulas` on the positions of
    /// the study `ground`.
    pub fn compare(
        &self,
        ground: Study,
        studies: &[(String, Study)],
        formulas: &[Feature],
    ) -> Result<League> {
        let names = studies.iter().map(|it| &*it.0).chain(formulas.iter().map(|it| &*it.name));
        League::check_names(&ground, &names.collect::<Vec<_>>())?;
        let ground = ground.seeing(formulas.iter().map(|formula| &formula.expression));
        let every = self.solve(&ground)?;
        let contender = |(name, study): &(String, Study)| {
            let domain = match study.shares_positions(&ground) {
                true => every.filtered(&study.filter),
                false => self.prepare(study),
            };
            domain.and_then(|it| Contender::fit(name, study, &it)).map_err(|error| error.at(name))
        };
        let contenders = studies.iter().map(contender).collect::<Result<Vec<_>>>()?;
        League::rank(&ground, every.into_filtered(&ground.filter)?, &contenders, formulas)
    }

    /// The same, on those of the first study's positions that pass every study's filter.
    pub fn compare_studies(&self, all: &[(String, Study)], formulas: &[Feature]) -> Result<League> {
        let studies: Vec<&Study> = all.iter().map(|named| &named.1).collect();
        self.compare(Study::common_ground(&studies)?, all, formulas)
    }

    /// Fits a study of the winning chance, and makes its rounded formula a cube rule.
    pub fn cube_rule(&self, name: &str, study: &Study) -> Result<CubeRule> {
        require!(
            study.target == Target::Win,
            "only a study of `win` can be a cube rule, and this one's target is `{}`",
            study.target
        );
        study.check_any_feature()?;
        let formula = Model::fit(study, &self.prepare(study)?)?.rounded;
        let mut rule = CubeRule::of_chance(name, &formula, study.measure().link)?;
        rule.file = study.inputs().into_iter().next();
        Ok(rule)
    }

    /// Searches for the best formula of each length on a study's positions.
    pub fn discover(&self, study: &Study, options: &SearchOptions) -> Result<Discovery> {
        let candidates = options.candidates(study)?;
        let study = &study.clone().seeing(candidates.own(options));
        Discovery::search(study, self.prepare(study)?, options, candidates, &self.context)
    }
}
