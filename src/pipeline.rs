//! The six stages in order: enumerate, solve, filter, fit, compare, render.

use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::Bearoffs;
use pipple_formulas::features::Feature;
use pipple_lab::compare::{Contender, Discovery, Fit, League, Reproduction, SearchOptions};
use pipple_lab::cube_league::{self, RuleLeague, RuleOptions};
use pipple_lab::domain::Domain;
use pipple_lab::fit::{Model, Study};
use pipple_page::Report;

use crate::files::Output;
use crate::{cache, frame};

/// Stages 1 and 2: every bearoff, and the study's positions with their values.
fn solve(study: &Study, context: &Context) -> Result<(Bearoffs, Domain)> {
    let sample = study.enumerate(None, context)?;
    let positions = Bearoffs::enumerate();

    context.stage("Solving", positions.len() as u64);
    let bearoffs = Bearoffs::solve(positions, context);
    let every = study.solve(sample, &bearoffs, &cache::opened(context))?;
    Ok((bearoffs, every.grouping_with(frame::group_by)))
}

/// Stages 1 to 3: the positions that pass the study's filter.
fn prepare(study: &Study, context: &Context) -> Result<Domain> {
    let (_, every) = solve(study, context)?;
    context.stage("Filtering", 0);
    every.into_filtered(&study.filter)
}

/// Stages 4 and 5.
fn fit_and_compare(study: &Study, domain: Domain, context: &Context) -> Result<Fit> {
    context.stage("Fitting", 0);
    let model = Model::fit(study, &domain)?;
    Fit::score(study, domain, model, context)
}

/// Stage 6: draws a result's report and writes it, whole or not at all.
pub fn publish(result: &impl Report, output: &Output, context: &Context) -> Result<()> {
    output.write(result, context).map(drop)
}

/// Fits a study, finds its best rounded formula and scores both.
pub fn fit(study: &Study, context: &Context) -> Result<Fit> {
    study.check_any_feature()?;
    fit_and_compare(study, prepare(study, context)?, context)
}

/// Fits the study of Seret's article and checks each of its claims.
pub fn reproduce(context: &Context) -> Result<Reproduction> {
    let study = Study::article();
    let (bearoffs, every) = solve(&study, context)?;
    let fit = fit_and_compare(&study, every.filtered(&study.filter)?, context)?;
    Reproduction::check(fit, &bearoffs, &every, context)
}

/// Ranks the shipped formulas and `formulas`, in a study's unit, on its positions.
pub fn compare(study: &Study, formulas: &[Feature], context: &Context) -> Result<League> {
    rank(study.clone(), &[], formulas, context)
}

/// Fits each named study to its own positions, and ranks its rounded formula as [`compare`] would,
/// on the positions of the first that pass every study's filter.
pub fn compare_studies(
    studies: &[(String, Study)],
    formulas: &[Feature],
    context: &Context,
) -> Result<League> {
    let ground = Study::common_ground(&studies.iter().map(|named| &named.1).collect::<Vec<_>>())?;
    rank(ground, studies, formulas, context)
}

fn rank(
    ground: Study,
    studies: &[(String, Study)],
    formulas: &[Feature],
    context: &Context,
) -> Result<League> {
    let names = studies.iter().map(|named| &*named.0).chain(formulas.iter().map(|it| &*it.name));
    League::check_names(&ground, &names.collect::<Vec<_>>())?;
    let ground = ground.seeing(formulas.iter().map(|formula| &formula.expression));
    let (_, every) = solve(&ground, context)?;
    let contender = |(name, study): &(String, Study)| {
        let domain = if study.shares_positions(&ground) {
            every.filtered(&study.filter)
        } else {
            prepare(study, context)
        };
        domain
            .and_then(|domain| Contender::fit(name, study, &domain))
            .map_err(|error| error.at(name))
    };
    let contenders = studies.iter().map(contender).collect::<Result<Vec<_>>>()?;
    League::rank(&ground, every.into_filtered(&ground.filter)?, &contenders, formulas)
}

/// Searches for the best formula of each length on a study's positions.
pub fn discover(study: &Study, options: &SearchOptions, context: &Context) -> Result<Discovery> {
    let candidates = options.candidates(study)?;
    let study = &study.clone().seeing(candidates.own(options));
    Discovery::search(study, prepare(study, context)?, options, candidates, context)
}

/// Scores the published cube rules and ours by the equity that each gives up.
///
/// # Errors
/// The options contradict each other, the list cannot be read or has no usable race, a rule has
/// no value on some race, or all the pairs would not fit in memory.
pub fn score_rules(options: &RuleOptions, context: &Context) -> Result<RuleLeague> {
    cube_league::score_rules(options, &cache::opened(context))
}
