//! A fitted study, scored beside the article's formula.

use indexmap::IndexMap;

use super::{Entry, Idea, Scored, Scores};
use crate::domain::{Domain, FOLDS};
use crate::fit::{CrossValidation, Model, Study};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_formulas::features::{Expression, Feature, Formula, Unit, rivals_on, seret};

/// The positions on which a user's grouping expression has one value.
#[derive(serde::Serialize)]
pub struct ValueGroup {
    pub value: f64,
    pub fitted: Scores,
    pub rounded: Scores,
    pub seret: Scores,
}

/// A fitted study: its coefficients, its best rounded formula and their errors.
pub struct Fit {
    #[doc(hidden)]
    pub study: Study,
    /// The number of positions that were solved.
    #[doc(hidden)]
    pub solved: usize,
    #[doc(hidden)]
    pub domain: Domain,
    #[doc(hidden)]
    pub model: Model,
    #[doc(hidden)]
    pub fitted: Scored,
    #[doc(hidden)]
    pub rounded: Scored,
    pub(crate) rounded_alone: Scores,
    pub(crate) seret: Scored,
    /// The RMSE of the article's nine terms fitted to this domain, where they can be.
    pub(crate) article_refit: Option<f64>,
    /// Seret's formula, and beyond the home board the best published count, each beside [`Self::shown`].
    #[doc(hidden)]
    pub published: Vec<Entry>,
    pub(crate) idea: Option<Idea>,
    pub(crate) game_errors: Option<Vec<f64>>,
    pub(crate) cross_validation: Option<CrossValidation>,
    #[doc(hidden)]
    pub by: Option<(Expression, Vec<ValueGroup>)>,
}

/// The published formulas that a fit is measured against.
fn beside(ours: Scored, domain: &Domain) -> Result<Vec<Entry>> {
    let ours = Entry::new("", ours, vec![true; domain.len()], None, domain, &|_| true);
    let entry = |rival| Entry::of_rival(rival, domain, &|_| true);
    let counts = rivals_on(domain.is_wide()).filter(|rival| rival.lacks_constant).map(entry);
    let best = counts
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .min_by(|a, b| a.score.value.total_cmp(&b.score.value));
    let mut entries: Vec<Entry> = [entry(seret())?].into_iter().chain(best).collect();
    entries.iter_mut().for_each(|entry| entry.measure_against(&ours, domain, &|_| true));
    Ok(entries)
}

impl Fit {
    #[doc(hidden)]
    pub fn score(study: &Study, domain: Domain, model: Model, context: &Context) -> Result<Self> {
        context.stage("Comparing the formulas", FOLDS as u64);
        let score =
            |formula| domain.predict(formula).map(|estimates| Scored::new(&domain, estimates));
        let rounded = score(&model.rounded)?;
        let refit =
            (!domain.is_wide()).then(|| Model::fit(&Study::article(), &domain).ok()).flatten();
        let idea = Idea::judge(study, &model, &domain, context)?;
        let using = idea.as_ref().and_then(|idea| idea.using.as_ref());
        let shown = using.map_or_else(|| Ok(rounded.clone()), |using| score(&using.formula))?;
        Ok(Self {
            study: study.clone(),
            solved: domain.solved,
            fitted: score(&model.fitted)?,
            rounded_alone: score(&model.rounded_alone)?.scores,
            seret: domain.score(seret())?,
            article_refit: refit.map(|refit| refit.rmse()),
            published: beside(shown, &domain)?,
            idea,
            game_errors: model.game_errors(&domain),
            cross_validation: model
                .unseen(&domain, context)
                .map(|it| CrossValidation::new(&it, &domain)),
            by: None,
            rounded,
            domain,
            model,
        })
    }

    /// Adds a table of residuals with a row for each value of `grouping`.
    pub fn grouped_by(self, grouping: Expression) -> Result<Self> {
        // Values that differ only by floating-point noise belong together.
        const GRAIN: f64 = 1e9;
        let values = self.domain.evaluate(&Feature::unnamed(grouping.clone()))?;
        // Adding 0 turns -0 into 0.
        let groups = self.domain.groups(|row| Some([(values[row] * GRAIN).round() / GRAIN + 0.0]));
        let groups = groups.into_iter().map(|([value], rows)| {
            let [fitted, rounded, seret] =
                [&self.fitted, &self.rounded, &self.seret].map(|s| s.of_group(&self.domain, &rows));
            ValueGroup { value, fitted, rounded, seret }
        });
        let groups = groups.collect();
        Ok(Self { by: Some((grouping, groups)), ..self })
    }

    /// The least-squares coefficient of the feature with a name.
    pub fn coefficient(&self, name: &str) -> Option<f64> {
        named(&self.model.fitted.coefficients(), name)
    }

    /// That feature's coefficient in the best rounded formula.
    pub fn rounded_coefficient(&self, name: &str) -> Option<f64> {
        named(&self.model.rounded.coefficients(), name)
    }

    /// The errors of the least-squares formula on the study's domain.
    pub fn scores(&self) -> Scores {
        self.fitted.scores
    }

    /// The errors of the best rounded formula on the study's domain.
    pub fn rounded_scores(&self) -> Scores {
        self.rounded.scores
    }

    /// The rounded formula to put on the card: the one that keeps the user's idea, if that took a search of its own.
    pub(crate) fn shown(&self) -> (&Formula, Scores) {
        match self.idea.as_ref().and_then(|idea| idea.using.as_ref()) {
            Some(using) => (&using.formula, using.scores),
            None => (&self.model.rounded, self.rounded.scores),
        }
    }

    /// Whether the article's own figures apply: the home board, in pipples.
    pub(crate) fn is_like_the_article(&self) -> bool {
        !self.domain.is_wide() && self.domain.unit() == Unit::Pipples
    }

    /// The published formula to draw beside it: Seret's, or beyond the home board the best count.
    pub(crate) fn rival(&self) -> &Entry {
        self.published.last().expect("Seret's is always there")
    }

    /// The optional terms that said nothing new.
    pub(crate) fn left_out(&self) -> Vec<&str> {
        let names = self.study.terms().map(|(feature, _)| &*feature.name);
        names.filter(|name| !self.model.features().any(|kept| kept.name == *name)).collect()
    }

    /// `None` when every exact value is the same.
    pub(crate) fn r_squared(&self) -> Option<f64> {
        let about = |centre: f64| {
            Scores::of(
                self.domain
                    .exact()
                    .iter()
                    .zip(self.domain.weights())
                    .map(|(x, &w)| (x - centre, w)),
            )
        };
        let spread = about(about(0.0)?.mean)?.rmse;
        (spread > 1e-9).then(|| 1.0 - (self.fitted.scores.rmse / spread).powi(2))
    }

    /// Whether the rounded formula is the article's, number for number.
    pub(crate) fn finds_serets_formula(&self) -> bool {
        self.model.rounded.to_string() == seret().formula.to_string()
    }
}

fn named(coefficients: &IndexMap<String, f64>, name: &str) -> Option<f64> {
    coefficients
        .iter()
        .find(|(key, _)| pipple_formulas::features::same_name(key, name))
        .map(|(_, &value)| value)
}
