//! Scores every cube rule on the same races, and fits new ones if asked.

use itertools::Itertools;
use pipple_engine::board::HOME;
use pipple_engine::context::Context;
use pipple_engine::enumerate::Envelope;
use pipple_engine::error::{Result, require};
use pipple_engine::solve::Sweep;
use pipple_formats::{PositionList, Tally};
use pipple_formulas::rules::{CubeRule, ScoreCell, TurningPoints, check_names};
use pipple_lab::domain::Split;
use pipple_lab::league::Origin;

use super::at_score::AtScore;
use super::points::score_table;
use super::races::Races;
use super::search::{BearoffNumbers, fit_thresholds, search, search_bearoffs};
use super::{Entrant, Race, RuleOptions, Standings};

/// The name of the rule that `--fit` or a search finds.
pub(crate) const FITTED: &str = "fitted";

/// How the newly fitted rules did on the races that they saw, and on the others.
pub(crate) struct RuleFit {
    /// The numbers of the new rule for bearoffs, if that is what was fitted.
    pub bearoff: Option<BearoffNumbers>,
    pub split: Split,
    /// Only the new rules.
    pub training: Standings,
    pub held_out: Standings,
}

impl RuleFit {
    /// Adds the new rules to `entrants`.
    fn new(
        races: &Races,
        entrants: &mut Vec<Entrant>,
        options: &RuleOptions,
        context: &Context,
    ) -> Result<Self> {
        let [training, held_out] = [false, true].map(|held_out| races.part(held_out));
        require!(
            !training.is_empty() && !held_out.is_empty(),
            "there are too few {} to fit on some and hold others out",
            races.split.noun()
        );
        let formulas =
            options.formulas.iter().map(|count| fit_thresholds(count, &training, context));
        let mut rules: Vec<CubeRule> = formulas.try_collect()?;
        if let Some(effort) = options.search_effort() {
            rules.push(search(&training, options.adjustments, effort, context)?);
        }
        let found =
            options.fits_bearoffs().then(|| search_bearoffs(&training, options.men, context));
        let (rule, bearoff) = found.transpose()?.unzip();
        rules.extend(rule);
        let new =
            rules.into_iter().map(|rule| Entrant { rule, origin: Origin::Fitted }).collect_vec();
        let training = Standings::of(&new, &training, context)?;
        entrants.extend(new);
        let held_out = Standings::of(entrants, &held_out, context)?;
        Ok(Self { bearoff, split: races.split, training, held_out })
    }
}

/// What [`score_rules`] finds.
pub struct RuleLeague {
    pub(crate) options: RuleOptions,
    pub(crate) tally: Tally,
    /// Every rule on every race used.
    pub(crate) standings: Standings,
    pub(crate) fit: Option<RuleFit>,
    pub(crate) at_score: Option<AtScore>,
    /// Those of the list. All the pairs are too many to keep.
    pub(super) races: Option<Races>,
    /// Close races to work on a card: a long one, a short one and a last roll.
    pub(crate) examples: Vec<Race>,
    /// The card's points by score.
    pub(crate) score_table: Vec<(ScoreCell, TurningPoints)>,
}

impl RuleLeague {
    /// Each shipped rule's name, with the mean equity that it gives up on a race.
    pub fn losses(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let names = CubeRule::shipped().iter().map(CubeRule::name);
        names.map(|name| (name, self.standings.named(name).score.value))
    }

    /// The rules that this run fitted: one for each formula, and then the one that it found.
    pub fn fitted_rules(&self) -> impl Iterator<Item = &CubeRule> {
        self.fit.iter().flat_map(|fit| &fit.training.entries).map(|entry| &entry.detail.rule)
    }

    /// The rule that the report is about: the last one fitted, or else the user's first, or else
    /// ours for these races.
    pub fn rule(&self) -> &CubeRule {
        let ours = if self.options.races { "pocket" } else { "pipple" };
        let chosen = self.fitted_rules().last().or(self.options.rules.first());
        chosen.unwrap_or_else(|| &self.standings.named(ours).detail.rule)
    }

    /// The standings that judge fairly: on the held-out races, if anything was fitted.
    pub(crate) fn judged(&self) -> &Standings {
        self.fit.as_ref().map_or(&self.standings, |fit| &fit.held_out)
    }
}

/// The entrants that need no fitting. No two may share a name, nor any of the new ones.
fn entrants(options: &RuleOptions) -> Result<Vec<Entrant>> {
    let own = options.rules.iter().map(|rule| Entrant { rule: rule.clone(), origin: Origin::Own });
    let for_epcs = options.races.then(Entrant::for_epcs).into_iter().flatten();
    let entrants = Entrant::shipped().chain(for_epcs).chain(own).collect_vec();
    let new = options.formulas.iter().map(|formula| formula.name.as_str());
    let new = new.chain((options.fit || options.max_effort.is_some()).then_some(FITTED));
    check_names(entrants.iter().map(|entrant| entrant.rule.name()).chain(new))?;
    Ok(entrants)
}

/// Scores the published cube rules and ours by the equity that each gives up.
///
/// # Errors
/// The options contradict each other, the list cannot be read or has no usable race, a rule has
/// no value on some race, or all the pairs would not fit in memory.
pub fn score_rules(options: &RuleOptions, context: &Context) -> Result<RuleLeague> {
    options.check()?;
    let (mut entrants, envelope) = (entrants(options)?, Envelope::flat(HOME, options.men));
    let listed = match &options.positions {
        Some(source) => {
            Some(Races::from_list(PositionList::read(source, context)?, options, context)?)
        }
        None => {
            let job = format!("solving all pairs with up to {} men a side", options.men);
            context.check_memory(&job, Sweep::bytes_for_all_pairs(envelope))?;
            None
        }
    };
    let fit = match &listed {
        _ if !options.fits_anything() => None,
        Some(races) => Some(RuleFit::new(races, &mut entrants, options, context)?),
        None => {
            Some(RuleFit::new(&Races::sample(options, context)?, &mut entrants, options, context)?)
        }
    };
    let at_score = listed.as_ref().filter(|_| options.is_at_score());
    let at_score =
        at_score.map(|races| AtScore::new(&entrants, &races.all, options, context)).transpose()?;
    let (standings, tally) = match &listed {
        Some(races) => (Standings::of(&entrants, &races.all, context)?, races.tally.clone()),
        None => {
            let standings = Standings::of_all_pairs(&entrants, envelope, context)?;
            let tally = Tally::new("all the pairs of bearoffs".into(), standings.races, Vec::new());
            (standings, tally)
        }
    };
    let (examples, score_table) = (Race::examples(options, context)?, score_table(context)?);
    Ok(RuleLeague {
        options: options.clone(),
        tally,
        standings,
        fit,
        at_score,
        races: listed,
        examples,
        score_table,
    })
}
