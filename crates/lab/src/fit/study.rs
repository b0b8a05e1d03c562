//! What to fit: features, their rounding grid, a filter and weights.

use std::path::PathBuf;

use pipple_engine::board::HOME;
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::text::{excerpt, suggest};
use pipple_formats::Source;
use pipple_formulas::features::{Expression, Feature, POINTS, Unit, Variable, same_name};

const MOST_FEATURES: usize = 64;

/// What to fit: features, each with its rounding step, a board, a filter, and perhaps weights.
///
/// It reads from and displays as a short TOML file.
///
/// ```
/// # mod pipple { pub use pipple_engine::error::Error; pub use pipple_lab::fit::Study; pub use pipple_formulas::features::Unit; }
/// use pipple::{Study, Unit};
///
/// let study = Study::races().with_unit(Unit::Pips).with_filter("outside > 0".parse()?);
/// assert!(study.to_string().contains("outside > 0"));
/// # Ok::<(), pipple::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Study {
    /// The file that it was read from.
    pub(super) file: Option<PathBuf>,
    pub(crate) title: Option<String>,
    #[doc(hidden)]
    pub filter: Expression,
    pub(crate) weights: Option<Source>,
    #[doc(hidden)]
    pub races: bool,
    #[doc(hidden)]
    pub points: Option<usize>,
    #[doc(hidden)]
    pub unit: Unit,
    pub(crate) terms: Vec<StudyTerm>,
}

#[derive(Clone, Debug)]
pub struct StudyTerm {
    pub feature: Feature,
    pub step: f64,
    /// Whether it is left out, and not refused, where the other terms already say the same.
    pub is_optional: bool,
}

fn check_step(step: f64) -> Result<()> {
    require!(
        (1e-6..=1e6).contains(&step),
        "a rounding step is from 0.000001 to 1000000, not {step}"
    );
    Ok(())
}

fn check_points(points: usize) -> Result<()> {
    require!((1..=POINTS).contains(&points), "a board has 1 to {POINTS} points, not {points}");
    Ok(())
}

impl Study {
    /// The study of Seret's article: P1 to P6, S, Z and a constant on his domain.
    pub fn article() -> Self {
        pipple_data::ARTICLE_STUDY.parse().expect("the article's study is valid")
    }

    /// The article's terms, with the pips and the men outside, on every race of the built-in games.
    pub fn races() -> Self {
        let terms = [("pips".into(), 0.25), ("outside".into(), 1.0)];
        let mut study = Self::unfiltered(terms).with_races();
        // A race formula reads "the pips, plus these".
        study.terms[..=HOME].rotate_right(1);
        study
    }

    /// The article's method on every position of the lowest `points` points: a term for each
    /// point, S, Z and a constant. With 6 points it is the article's study, filter and all.
    pub fn on_points(points: usize) -> Result<Self> {
        check_points(points)?;
        if points == HOME {
            return Ok(Self::article());
        }
        let mut study =
            Self::unfiltered((HOME + 1..=points).map(|point| (format!("p{point}"), 5.0)));
        study.terms.retain(|term| {
            Variable::named(&term.feature.name).and_then(Variable::as_point) <= Some(points)
        });
        // On very few points, S and Z can be sums of the others.
        for term in study.terms.iter_mut().filter(|term| matches!(&*term.feature.name, "s" | "z")) {
            term.is_optional = points < HOME;
        }
        study.with_points(points)
    }

    /// The article's terms and some optional ones, with no filter.
    fn unfiltered(variables: impl IntoIterator<Item = (String, f64)>) -> Self {
        let mut study = Self::article().with_filter("true".parse().expect("true is an expression"));
        let term = |(name, step): (String, f64)| StudyTerm {
            feature: Feature::new(&name, &name).expect("a variable of the language"),
            step,
            is_optional: true,
        };
        study.terms.splice(HOME..HOME, variables.into_iter().map(term));
        study
    }

    /// A study with no features yet.
    #[doc(hidden)]
    pub fn empty(filter: Expression, weights: Option<Source>) -> Self {
        let (unit, terms) = (Unit::default(), Vec::new());
        Self { file: None, title: None, filter, weights, races: false, points: None, unit, terms }
    }

    /// The same positions and unit, with other features.
    pub(crate) fn with_terms(&self, terms: Vec<StudyTerm>) -> Self {
        Self { terms, ..self.clone().changed() }
    }

    /// What this study would be if nobody had changed its features.
    #[doc(hidden)]
    pub fn start(&self) -> Self {
        match self.points {
            _ if self.races => Self::races(),
            points => Self::on_points(points.unwrap_or(HOME)).expect("the points were checked"),
        }
    }

    /// The file of positions, if there is one.
    #[doc(hidden)]
    pub fn source(&self) -> Option<Source> {
        self.weights.clone().or(self.races.then_some(Source::SelfPlay))
    }

    /// The user's files that it comes from.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        match &self.weights {
            Some(Source::File(weights)) => self.file.iter().chain([weights]).cloned().collect(),
            _ => self.file.iter().cloned().collect(),
        }
    }

    /// The highest point that a man may be on.
    #[doc(hidden)]
    pub fn reach(&self) -> usize {
        self.points.unwrap_or(if self.races { POINTS } else { HOME })
    }

    #[doc(hidden)]
    pub fn is_wide(&self) -> bool {
        self.reach() > HOME
    }

    /// Each feature with its rounding step.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (&Feature, f64)> {
        self.terms.iter().map(|term| (&term.feature, term.step))
    }

    #[doc(hidden)]
    pub fn push(&mut self, feature: Feature, step: f64) -> Result<()> {
        self.push_term(StudyTerm { feature, step, is_optional: false })
    }

    pub(super) fn push_term(&mut self, term: StudyTerm) -> Result<()> {
        check_step(term.step)?;
        require!(
            !self.terms().any(|(other, _)| same_name(&other.name, &term.feature.name)),
            "the study already has a feature named `{}`",
            term.feature.name
        );
        if self.terms.len() == MOST_FEATURES {
            return Err(Error::TooLarge(format!("a study has at most {MOST_FEATURES} features")));
        }
        self.terms.push(term);
        Ok(())
    }

    /// A title describes the study that it was written for, so any change drops it.
    fn changed(self) -> Self {
        Self { title: None, ..self }
    }

    /// Adds a feature, whose coefficient is rounded to a whole number, or in pips to a half.
    /// It takes the place of an optional feature with its name.
    pub fn with_feature(mut self, feature: Feature) -> Result<Self> {
        self.terms
            .retain(|term| !(term.is_optional && same_name(&term.feature.name, &feature.name)));
        self.push(feature, self.unit.step())?;
        Ok(self.changed())
    }

    /// Drops the feature with a name.
    pub fn without_feature(mut self, name: &str) -> Result<Self> {
        let Some(index) = self.terms().position(|(feature, _)| same_name(&feature.name, name))
        else {
            let advice = suggest(name, self.terms().map(|(feature, _)| &*feature.name));
            return Err(Error::Invalid(format!(
                "the study has no feature `{}`; {advice}",
                excerpt(name)
            )));
        };
        self.terms.remove(index);
        Ok(self.changed())
    }

    /// Replaces the filter.
    pub fn with_filter(self, filter: Expression) -> Self {
        Self { filter, ..self.changed() }
    }

    /// Fits and scores on these positions, in place of every bearoff alike.
    pub fn with_weights(self, weights: Source) -> Self {
        Self { weights: Some(weights), ..self.changed() }
    }

    /// Lets each row count for its roller wherever his men are. Without weights, the rows are
    /// those of the built-in games.
    pub fn with_races(self) -> Self {
        Self { races: true, ..self.changed() }
    }

    /// Takes the positions on the lowest `points` points: all of them, or those among the weights.
    pub fn with_points(self, points: usize) -> Result<Self> {
        check_points(points)?;
        Ok(Self { points: Some(points), ..self.changed() })
    }

    /// Measures formulas and errors in `unit`. A change of unit makes every rounding step
    /// 1 pipple or half a pip.
    pub fn with_unit(mut self, unit: Unit) -> Self {
        if unit == self.unit {
            return self;
        }
        self.terms.iter_mut().for_each(|term| term.step = unit.step());
        Self { unit, ..self.changed() }
    }

    /// Rounds every coefficient to a multiple of `step`.
    pub fn with_step(mut self, step: f64) -> Result<Self> {
        check_step(step)?;
        self.terms.iter_mut().for_each(|term| term.step = step);
        Ok(self.changed())
    }

    #[doc(hidden)]
    pub fn check_any_feature(&self) -> Result<()> {
        require!(!self.terms.is_empty(), "the study has no features");
        Ok(())
    }
}
