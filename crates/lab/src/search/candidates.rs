//! What a formula search may use.

use itertools::Itertools;
use pipple_engine::error::{Error, Remedy, Result, invalid, require};
use pipple_engine::text::{excerpt, suggest};
use pipple_formulas::features::{
    CONSTANT, Expression, Feature, Target, contact_vocabulary, plain_vocabulary, race_vocabulary,
    roots, same_name, two_sided_vocabulary, vocabulary,
};

use super::start::Start;
use crate::domain::{Domain, check_no_target};
use crate::fit::{Constraint, Study, StudyTerm};

const MOST_TERMS: usize = 24;
const MOST_ADDED: usize = 200;

/// What a formula search may use. The default is the built-in vocabulary and up to 12 terms.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The longest formula, the constant included. At most 24.
    pub max_terms: usize,
    /// The length of the formula to put on the card. The default is the longest found.
    pub choose: Option<usize>,
    /// Candidates besides the vocabulary.
    pub add: Vec<Feature>,
    /// Names or expressions that every formula must hold.
    pub keep: Vec<String>,
    /// Names or expressions to take out of the vocabulary.
    pub drop: Vec<String>,
    /// Whether the vocabulary has only the features that one short phrase can say.
    pub plain: bool,
    /// The most mental steps that a rounded formula may take.
    pub max_effort: Option<u32>,
    /// Whether every formula has the study's own features, with their steps and constraints.
    pub keeps_study: bool,
    /// Coefficients to fix or bound: of those features, or of candidates, which every formula then has.
    pub constraints: Vec<Constraint>,
    /// The rounding step of every coefficient. The default is the usual one for the target.
    pub step: Option<f64>,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            max_terms: 12,
            choose: None,
            add: Vec::new(),
            keep: Vec::new(),
            drop: Vec::new(),
            plain: false,
            max_effort: None,
            keeps_study: false,
            constraints: Vec::new(),
            step: None,
        }
    }
}

/// The features to search, and the places of those that must be kept.
pub(crate) struct Candidates {
    features: Vec<Feature>,
    kept: Vec<usize>,
    pub start: Start,
}

impl Candidates {
    /// The expressions that the user asked for.
    pub(crate) fn own<'a>(
        &'a self,
        options: &'a SearchOptions,
    ) -> impl Iterator<Item = &'a Expression> {
        options
            .add
            .iter()
            .chain(self.kept.iter().map(|&at| &self.features[at]))
            .chain(self.start.study.terms.iter().filter(|it| !it.is_optional).map(|it| &it.feature))
            .map(|it| &it.expression)
    }

    /// The features that a domain can supply, and the places of the kept ones among them.
    pub(super) fn on(&self, domain: &Domain) -> (Vec<Feature>, Vec<usize>) {
        let is_there = |&at: &usize| {
            domain.opponent(0).is_some()
                || self.kept.contains(&at)
                || !self.features[at].expression.looks_at_opponent()
        };
        let places = (0..self.features.len()).filter(is_there).collect_vec();
        let kept = self.kept.iter().map(|kept| places.partition_point(|at| at < kept)).collect();
        (places.iter().map(|&at| self.features[at].clone()).collect(), kept)
    }
}

/// The built-in features for a study's target and board.
pub(crate) fn built_in(study: &Study, is_plain: bool) -> Vec<Feature> {
    let one_side = |is_plain: bool| match (is_plain, study.is_wide()) {
        (true, is_wide) => plain_vocabulary(is_wide),
        (false, true) => race_vocabulary(),
        (false, false) => vocabulary(),
    };
    let roots = roots().into_iter().filter(|it| study.is_wide() || !it.expression.looks_outside());
    let features = match &study.target {
        target if study.contact && target.allows_contact() => {
            // Luck grows with a race's length, and only the lead is a matter of that.
            let mut plain = two_sided_vocabulary(target, true);
            let lead = plain.remove(0);
            plain.retain(|feature| feature.expression.quotient().is_none());
            [contact_vocabulary(), vec![lead], plain].concat()
        }
        Target::Rolls | Target::Wastage => return one_side(is_plain),
        Target::Sd | Target::FirstOff => one_side(is_plain).into_iter().chain(roots).collect(),
        target @ Target::Column(_) => {
            [one_side(true), roots.collect(), two_sided_vocabulary(target, true)].concat()
        }
        target => two_sided_vocabulary(target, is_plain),
    };
    features.into_iter().unique_by(|feature| feature.name.clone()).collect()
}

/// The candidate with a name, or with the same expression.
fn find(features: &[Feature], name: &str) -> Option<usize> {
    features.iter().position(|feature| same_name(&feature.name, name)).or_else(|| {
        let expression: Expression = name.parse().ok()?;
        features.iter().position(|feature| feature.expression.is_same(&expression))
    })
}

impl SearchOptions {
    pub(crate) fn candidates(&self, study: &Study) -> Result<Candidates> {
        let most = self.max_terms;
        require!(
            (1..=MOST_TERMS).contains(&most),
            "a formula has 1 to {MOST_TERMS} terms, not {most}"
        );
        require!(self.add.len() <= MOST_ADDED, "at most {MOST_ADDED} candidates can be added");
        let mut features = built_in(study, self.plain);
        for name in &self.drop {
            let unknown = || invalid!("`{}` is not in the vocabulary", excerpt(name));
            features.remove(find(&features, name).ok_or_else(unknown)?);
        }
        for (place, added) in self.add.iter().enumerate() {
            let is_namesake = |other: &Feature| same_name(&other.name, &added.name);
            let is_taken = added.name == CONSTANT || self.add[..place].iter().any(is_namesake);
            require!(!is_taken, "there is already a candidate named `{}`", added.name);
            features.retain(|feature| !feature.expression.is_same(&added.expression));
            // The user cannot know the vocabulary's names, so it is ours that gives way.
            for feature in features.iter_mut().filter(|feature| is_namesake(feature)) {
                feature.name = format!("({})", feature.name);
            }
            features.push(added.clone());
        }
        let (start, mut kept) = (self.start(study, &features)?, Vec::new());
        // A formula in pips is "the pips, plus these".
        let pips = features.iter().position(|feature| feature.expression.is_pips());
        if let Some(pips) =
            pips.filter(|_| study.measure().is_effective_pips() && !self.keeps_study)
        {
            features[..=pips].rotate_right(1);
            kept.push(0);
        }
        for name in self.keep.iter().filter(|name| !same_name(name, CONSTANT)) {
            kept.push(find(&features, name).unwrap_or(features.len()));
            if kept.last() == Some(&features.len()) {
                features.push(Feature::unnamed(
                    name.parse().map_err(|error| self.unknown(name, error))?,
                ));
            }
        }
        let kept = kept.into_iter().unique().collect_vec();
        require!(
            kept.len() < most => Remedy::MoreTerms(kept.len() + 1),
            "{} kept terms and the constant are more than the search allows",
            kept.len()
        );
        if let Some(chosen) = self.choose {
            let fewest = kept.len() + 1;
            require!(
                (fewest..=most).contains(&chosen),
                "choose from {fewest} to {most} terms, not {chosen}"
            );
        }
        features.iter().try_for_each(check_no_target)?;
        let mut all = features.iter().chain(start.study.features());
        if let Some(feature) = all.find(|feature| !feature.expression.is_for_players()) {
            let reason = "`persistence` needs the solver, so no formula for players can use it";
            return Err(Error::Invalid(reason.into()).at(format!("in `{}`", feature.name)));
        }
        drop(all);
        Ok(Candidates { features, kept, start })
    }

    fn start(&self, study: &Study, candidates: &[Feature]) -> Result<Start> {
        require!(
            study.cut.is_none(),
            "a search finds one formula for all the positions, and this study has a split. Search \
             each case by itself, with a filter"
        );
        let mut own =
            study.with_terms(if self.keeps_study { study.terms.clone() } else { Vec::new() });
        for Constraint { name, .. } in &self.constraints {
            let feature = match find(candidates, name) {
                _ if own.constrained(name).is_some() => continue,
                Some(place) => candidates[place].clone(),
                None if same_name(name, CONSTANT) => Feature::constant(),
                None => Feature::unnamed(
                    name.parse().map_err(|it: Error| it.at("in the terms to fix"))?,
                ),
            };
            own.push_term(StudyTerm::new(Feature { name: name.clone(), ..feature }, None))?;
        }
        let own = self
            .step
            .into_iter()
            .try_fold(own.with_constraints(&self.constraints)?, Study::with_step)?;
        Ok(Start { study: own, step: self.step })
    }

    fn unknown(&self, name: &str, as_expression: Error) -> Error {
        match self.add.is_empty() {
            true => as_expression.at("in the terms to keep"),
            false => {
                let advice = suggest(name, self.add.iter().map(|feature| &*feature.name));
                as_expression.at(format!(
                    "`{}` is no added candidate ({advice}) and no expression",
                    excerpt(name)
                ))
            }
        }
    }
}
