//! A formula search, scored beside the published formulas and the article's network.

use itertools::Itertools;

use super::{Entry, NetworkScore, Scored, Scores};
use crate::domain::{Domain, Sighting, is_held_out};
use crate::fit::{Study, Wanted};
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::text::{excerpt, suggest};
use pipple_formulas::features::{
    CONSTANT, Expression, Feature, Formula, Unit, plain_vocabulary, race_vocabulary, rivals_on,
    same_name, vocabulary,
};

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
        }
    }
}

/// The features to search, and the places of those that must be kept.
pub struct Candidates {
    features: Vec<Feature>,
    kept: Vec<usize>,
}

/// The candidate with a name, or with the same expression.
fn find(features: &[Feature], name: &str) -> Option<usize> {
    features.iter().position(|feature| same_name(&feature.name, name)).or_else(|| {
        let expression: Expression = name.parse().ok()?;
        features.iter().position(|feature| feature.expression.is_same(&expression))
    })
}

impl SearchOptions {
    #[doc(hidden)]
    pub fn candidates(&self, study: &Study) -> Result<Candidates> {
        let most = self.max_terms;
        require!(
            (1..=MOST_TERMS).contains(&most),
            "a formula has 1 to {MOST_TERMS} terms, not {most}"
        );
        require!(self.add.len() <= MOST_ADDED, "at most {MOST_ADDED} candidates can be added");
        let mut features = match (self.plain, study.is_wide()) {
            (true, is_wide) => plain_vocabulary(is_wide),
            (false, true) => race_vocabulary(),
            (false, false) => vocabulary(),
        };
        for name in &self.drop {
            let unknown =
                || Error::Invalid(format!("`{}` is not in the vocabulary", excerpt(name)));
            features.remove(find(&features, name).ok_or_else(unknown)?);
        }
        for added in &self.add {
            let is_taken =
                added.name == CONSTANT || features.iter().any(|f| same_name(&f.name, &added.name));
            require!(!is_taken, "there is already a candidate named `{}`", added.name);
            features.retain(|feature| !feature.expression.is_same(&added.expression));
            features.push(added.clone());
        }
        let mut kept = Vec::new();
        // A formula in pips is "the pips, plus these".
        let pips = features.iter().position(|feature| feature.expression.is_pips());
        if let Some(pips) = pips.filter(|_| study.unit == Unit::Pips) {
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
            kept.len() < most,
            "{} kept terms and the constant need --max-terms {} or more",
            kept.len(),
            kept.len() + 1
        );
        if let Some(chosen) = self.choose {
            let fewest = kept.len() + 1;
            require!(
                (fewest..=most).contains(&chosen),
                "choose from {fewest} to {most} terms, not {chosen}"
            );
        }
        if let Some(feature) = features.iter().find(|feature| !feature.expression.is_for_players())
        {
            let reason = "`persistence` needs the solver, so no formula for players can use it";
            return Err(Error::Invalid(reason.into()).at(format!("in `{}`", feature.name)));
        }
        Ok(Candidates { features, kept })
    }

    fn unknown(&self, name: &str, as_expression: Error) -> Error {
        match self.add.is_empty() {
            true => as_expression.at("in --keep"),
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

/// A formula with its errors.
pub struct Measured {
    pub formula: Formula,
    /// On the held-out positions, if any were held out.
    pub scores: Scores,
    /// On the positions that the search saw.
    pub training_rmse: f64,
}

/// The best formulas found with one number of terms.
pub struct Step {
    pub terms: usize,
    pub fitted: Measured,
    pub whole: Measured,
}

/// The best formulas that a search found, by rising number of terms.
pub struct Discovery {
    pub(super) study: Study,
    #[doc(hidden)]
    pub domain: Domain,
    #[doc(hidden)]
    pub candidates: usize,
    pub(crate) is_held_out: bool,
    #[doc(hidden)]
    pub steps: Vec<Step>,
    chosen: usize,
    #[doc(hidden)]
    pub published: Vec<Entry>,
    /// The chosen rounded formula, which the published ones are measured against.
    #[doc(hidden)]
    pub ours: Entry,
    /// The article's network sees only the home board, so a wider study has none.
    pub(crate) network: Option<NetworkScore>,
    pub(crate) max_effort: Option<u32>,
}

impl Discovery {
    #[doc(hidden)]
    pub fn search(
        study: &Study,
        domain: Domain,
        options: &SearchOptions,
        candidates: Candidates,
        context: &Context,
    ) -> Result<Self> {
        let Candidates { features, kept } = candidates;
        for feature in options.add.iter().chain(kept.iter().map(|&index| &features[index])) {
            domain.evaluate_to_fit(feature)?;
        }
        let holds_out = study.source().is_some();
        let training = domain.weights_in(|fold| !(holds_out && is_held_out(fold)));
        let scoring = domain.weights_in(|fold| !holds_out || is_held_out(fold));
        require!(
            [&training, &scoring].iter().all(|weights| weights.iter().any(|&weight| weight > 0.0)),
            "there are too few {} to search on some and hold others out",
            domain.split().noun()
        );
        let is_scored = |seen: &Sighting| !holds_out || is_held_out(seen.fold);
        let score = |formula: &Formula| domain.predict(formula).map(|x| Scored::new(&domain, x));
        let measure = |formula: Formula| {
            let scored = score(&formula)?;
            let both = scored.among(&domain, &is_scored).zip(scored.weighted(&training));
            let (scores, seen) = both.expect("checked above");
            Ok::<_, Error>(Measured { formula, scores, training_rmse: seen.rmse })
        };
        let (most_terms, most_effort) = (options.max_terms, options.max_effort);
        let wanted = Wanted { candidates: &features, kept: &kept, most_terms, most_effort };
        let mut steps: Vec<Step> = Vec::new();
        for found in wanted.find(&domain, &training, context)? {
            let step = Step {
                terms: found.terms,
                fitted: measure(found.fitted)?,
                whole: measure(found.whole)?,
            };
            // Within a budget, more terms must be cheaper ones, which may be worse.
            let gains = steps
                .last()
                .is_none_or(|last| step.whole.training_rmse < last.whole.training_rmse - 1e-9);
            steps.extend((most_effort.is_none() || gains).then_some(step));
        }
        let longest = options.choose.unwrap_or(MOST_TERMS);
        let chosen = steps.iter().rposition(|step| step.terms <= longest).unwrap_or(0);
        let (scored, everywhere) = (score(&steps[chosen].whole.formula)?, vec![true; domain.len()]);
        let mut ours = Entry::new("found", scored, everywhere, None, &domain, &is_scored);
        ours.title = "The formula found".into();
        let entry = |rival| {
            let mut entry = Entry::of_rival(rival, &domain, &is_scored)?;
            entry.measure_against(&ours, &domain, &is_scored);
            Ok(entry)
        };
        let published = rivals_on(domain.is_wide()).filter(|rival| rival.command.is_none());
        let published = published.map(entry).collect::<Result<_>>()?;
        let network = (!domain.is_wide()).then(|| {
            context.stage("Training the network", 0);
            NetworkScore::new(&domain, &training, &is_scored)
        });
        Ok(Self {
            study: study.clone(),
            candidates: features.len(),
            is_held_out: holds_out,
            max_effort: most_effort,
            chosen,
            steps,
            published,
            ours,
            network,
            domain,
        })
    }

    pub(crate) fn chosen(&self) -> &Step {
        &self.steps[self.chosen]
    }

    /// The chosen whole-number formula's features, as a study to fit.
    pub fn study(&self) -> Study {
        self.study_of(&self.chosen().whole.formula)
    }

    /// The features of the chosen length that fit best before any rounding, as a study to fit.
    pub fn unrounded_study(&self) -> Study {
        self.study_of(&self.chosen().fitted.formula)
    }

    fn study_of(&self, formula: &Formula) -> Study {
        let mut study = self.study.with_terms(Vec::new());
        for (index, term) in formula.terms.iter().enumerate() {
            // A kept expression is its own name, and may be too long for one.
            let fits = pipple_formulas::features::check_name(&term.feature.name).is_ok();
            let name =
                if fits { term.feature.name.clone() } else { format!("kept term {}", index + 1) };
            study
                .push(Feature { name, ..term.feature.clone() }, study.unit.step())
                .expect("few features, all named apart");
        }
        study
    }
}
