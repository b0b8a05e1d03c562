//! How an analyst shapes a study's formula: its constraints, loss, cases and tables.

use itertools::Itertools;
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::text::{excerpt, suggest};
use pipple_formulas::features::{Expression, Feature, Levels, Variable, same_name};

use super::{Constraint, Cut, Loss, Study, StudyTerm};

/// `ace[2]` as its table's name and its value.
fn table_entry(name: &str) -> Option<(&str, f64)> {
    let (table, value) = name.strip_suffix(']')?.rsplit_once('[')?;
    Some((table, value.trim().parse().ok().filter(|it: &f64| it.is_finite())?))
}

impl Study {
    /// Replaces all its features by these, and a constant unless they have one.
    pub fn with_only(self, features: impl IntoIterator<Item = Feature>) -> Result<Self> {
        let mut study = self.with_terms(Vec::new());
        features.into_iter().try_for_each(|it| study.push_term(StudyTerm::new(it, None)))?;
        study.with_constant()
    }

    /// Adds a constant, unless it has one.
    pub(crate) fn with_constant(mut self) -> Result<Self> {
        if !self.features().any(|feature| feature.expression.is_one()) {
            self.push_term(StudyTerm::optional(Feature::constant(), None))?;
        }
        Ok(self)
    }

    /// Adds a table, which a fit will judge. It has a coefficient for each value of the feature, and
    /// takes the place of any term that it makes needless, such as the constant.
    pub fn with_table(self, count: Feature) -> Result<Self> {
        self.with_added(StudyTerm { entries: Some(Vec::new()), ..StudyTerm::new(count, None) })
    }

    /// Fixes or bounds coefficients, in place of any constraint that they had.
    pub fn with_constraints(mut self, constraints: &[Constraint]) -> Result<Self> {
        if let Some(twice) = constraints.iter().duplicates_by(|it| it.name.to_lowercase()).next() {
            return Err(invalid!("`{}` is fixed or bounded twice", excerpt(&twice.name)));
        }
        constraints.iter().try_for_each(|constraint| self.constrain(constraint))?;
        Ok(if constraints.is_empty() { self } else { self.changed() })
    }

    /// The place of the term that a constraint names, and the value if it names a table's entry.
    pub(crate) fn constrained(&self, name: &str) -> Option<(usize, Option<f64>)> {
        let place = |name: &str| self.features().position(|it| same_name(&it.name, name));
        place(name).map(|place| (place, None)).or_else(|| {
            let (table, value) = table_entry(name)?;
            Some((place(table).filter(|&it| self.terms[it].entries.is_some())?, Some(value)))
        })
    }

    pub(super) fn constrain(&mut self, Constraint { name, bounds }: &Constraint) -> Result<()> {
        let Some((place, entry)) = self.constrained(name) else {
            let advice = match Variable::named(&name.to_lowercase()) {
                Some(_) => format!("add it first, as \"{name}={name}\""),
                None => suggest(name, self.features().map(|feature| &*feature.name)),
            };
            return Err(invalid!(
                "the study has no feature `{}` to fix or bound; {advice}",
                excerpt(name)
            ));
        };
        let term = &mut self.terms[place];
        match term.entries.as_mut().zip(entry) {
            Some((entries, value)) => {
                entries.retain(|other| other.0 != value);
                entries.push((value, *bounds));
            }
            None => term.bounds = *bounds,
        }
        // A fixed term stays on the card, whether or not it helps.
        term.is_added &= term.bounds.fixed().is_none();
        Ok(())
    }

    /// Fits and rounds for the least of this error.
    pub fn with_loss(self, loss: Loss) -> Self {
        if loss == self.loss { self } else { Self { loss, ..self.changed() } }
    }

    /// Fits a formula of its own for each value of a test or a count.
    pub fn with_split(self, count: Expression) -> Result<Self> {
        self.with_cut(Cut { count, has_threshold: false })
    }

    /// Fits one formula below a threshold of a count and one from it, and finds the best threshold.
    pub fn with_split_at(self, count: Expression) -> Result<Self> {
        self.with_cut(Cut { count, has_threshold: true })
    }

    fn with_cut(self, cut: Cut) -> Result<Self> {
        Levels::check(&cut.count)?;
        require!(
            !cut.count.uses_target(),
            "a player cannot split by `target`, which is the answer itself. Split by a test or a \
             count, such as \"men % 2\""
        );
        Ok(Self { cut: Some(cut), ..self.changed() })
    }
}
