//! The six stages in order: enumerate, solve, filter, fit, compare, render.

use crate::files::Output;
use crate::{cache, frame};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::Bearoffs;
use pipple_formulas::features::Feature;
use pipple_lab::compare::{Discovery, Fit, League, Reproduction, SearchOptions};
use pipple_lab::cube_league::{self, RuleLeague, RuleOptions};
use pipple_lab::domain::Domain;
use pipple_lab::fit::{Model, Study};
use pipple_page::Report;

/// Stages 1 to 3: every bearoff, the study's positions, and those that also pass the filter.
fn prepare(study: &Study, context: &Context) -> Result<(Bearoffs, Domain, Domain)> {
    let sample = study.enumerate(None, context)?;
    let positions = Bearoffs::enumerate();

    context.stage("Solving", positions.len() as u64);
    let bearoffs = Bearoffs::solve(positions, context);
    let every =
        study.solve(sample, &bearoffs, &cache::opened(context))?.grouping_with(frame::group_by);

    context.stage("Filtering", 0);
    let domain = every.filtered(&study.filter)?;
    Ok((bearoffs, every, domain))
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

/// Fits a study by least squares, finds its best rounded formula and scores both.
pub fn fit(study: &Study, context: &Context) -> Result<Fit> {
    study.check_any_feature()?;
    let (.., domain) = prepare(study, context)?;
    fit_and_compare(study, domain, context)
}

/// Fits the study of Seret's article and checks each of its claims.
pub fn reproduce(context: &Context) -> Result<Reproduction> {
    let study = Study::article();
    let (bearoffs, every, domain) = prepare(&study, context)?;
    let fit = fit_and_compare(&study, domain, context)?;
    Reproduction::check(fit, &bearoffs, &every, context)
}

/// Ranks the shipped formulas and `formulas`, in a study's unit, on its positions.
pub fn compare(study: &Study, formulas: &[Feature], context: &Context) -> Result<League> {
    League::check_names(study, formulas)?;
    League::rank(study, prepare(study, context)?.2, formulas)
}

/// Searches for the best formula of each length on a study's positions.
pub fn discover(study: &Study, options: &SearchOptions, context: &Context) -> Result<Discovery> {
    let candidates = options.candidates(study)?;
    Discovery::search(study, prepare(study, context)?.2, options, candidates, context)
}

/// Scores the published cube rules and ours by the equity that each gives up.
///
/// # Errors
/// The options contradict each other, the list cannot be read or has no usable race, a rule has
/// no value on some race, or all the pairs would not fit in memory.
pub fn score_rules(options: &RuleOptions, context: &Context) -> Result<RuleLeague> {
    cube_league::score_rules(options, &cache::opened(context))
}
