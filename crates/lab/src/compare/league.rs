//! The shipped formulas and the user's own, ranked on one domain.

use super::{Entry, Scores};
use crate::domain::Domain;
use crate::fit::Study;
use pipple_engine::error::Result;
use pipple_engine::require;
use pipple_formulas::features::{Feature, rivals_on, same_name};

/// Formulas ranked by their error on one domain.
pub struct League {
    #[doc(hidden)]
    pub study: Study,
    #[doc(hidden)]
    pub domain: Domain,
    #[doc(hidden)]
    pub entries: Vec<Entry>,
}

impl League {
    const MOST_FORMULAS: usize = 64;

    #[doc(hidden)]
    pub fn check_names(study: &Study, formulas: &[Feature]) -> Result<()> {
        require!(
            formulas.len() <= Self::MOST_FORMULAS,
            "at most {} formulas can be compared",
            Self::MOST_FORMULAS
        );
        for (index, Feature { name, .. }) in formulas.iter().enumerate() {
            let mut taken = rivals_on(study.is_wide())
                .map(|r| &r.name)
                .chain(formulas[..index].iter().map(|f| &f.name));
            require!(
                !taken.any(|other| same_name(other, name)),
                "there is already a formula named `{name}`"
            );
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn rank(study: &Study, domain: Domain, formulas: &[Feature]) -> Result<Self> {
        let shipped =
            rivals_on(domain.is_wide()).map(|rival| Entry::of_rival(rival, &domain, &|_| true));
        let own = formulas.iter().map(|formula| Entry::of_user(formula, &domain, &|_| true));
        let mut entries = shipped.chain(own).collect::<Result<Vec<_>>>()?;
        entries.sort_by(|a, b| a.score.value.total_cmp(&b.score.value));
        let (best, rest) = entries.split_first_mut().expect("some formulas ship");
        rest.iter_mut().for_each(|entry| entry.measure_against(best, &domain, &|_| true));
        Ok(Self { study: study.clone(), domain, entries })
    }

    /// Each formula's name and errors, best first.
    pub fn ranking(&self) -> impl Iterator<Item = (&str, Scores)> {
        self.entries.iter().map(|entry| (&*entry.name, entry.detail.scores))
    }
}
