//! A limit on a formula's effort, checked without writing the formula out.

use pipple_formulas::features::{Feature, shared_steps};

pub(crate) struct Budget {
    most: u32,
    /// What a term is assumed to cost beyond its feature, before its coefficient is known: 1 to
    /// add it, 1 to multiply it, and 1 if that is by a number that is not whole.
    price: u32,
    /// Each feature's steps, with their numbers and efforts.
    steps: Vec<Vec<(usize, u32)>>,
    step_count: usize,
}

/// What is left of a budget beside some features.
pub(crate) struct Room<'a> {
    budget: &'a Budget,
    is_done: Vec<bool>,
    /// The effort of the features alone.
    counting: u32,
    terms: u32,
}

impl Budget {
    pub(crate) fn new(features: &[Feature], most: u32) -> Self {
        let steps = shared_steps(features.iter().map(|feature| &feature.expression));
        let step_count = steps.iter().flatten().map(|step| step.0 + 1).max().unwrap_or(0);
        Self { most, price: 3, steps, step_count }
    }

    /// Assumes cheaper terms, unless they are as cheap as can be.
    pub(crate) fn lower_price(&mut self) -> bool {
        let can = self.price > 1;
        self.price -= u32::from(can);
        can
    }

    pub(crate) fn room(&self, subset: &[usize]) -> Room<'_> {
        let (mut is_done, mut counting) = (vec![false; self.step_count], 0);
        for &(step, effort) in subset.iter().flat_map(|&feature| &self.steps[feature]) {
            counting += effort * u32::from(!std::mem::replace(&mut is_done[step], true));
        }
        Room { budget: self, is_done, counting, terms: subset.len() as u32 }
    }

    /// Whether a formula fits. The last coefficient is the constant.
    pub(crate) fn allows(&self, subset: &[usize], coefficients: &[f64]) -> bool {
        let used = subset.iter().zip(coefficients).filter(|(_, number)| **number != 0.0);
        let counting =
            self.room(&used.clone().map(|(&feature, _)| feature).collect::<Vec<_>>()).counting;
        let products = used.filter(|(_, number)| number.abs() != 1.0).count();
        let fractions = coefficients.iter().filter(|number| number.fract() != 0.0).count();
        let sums = coefficients.iter().filter(|number| **number != 0.0).count().saturating_sub(1);
        counting + (products + fractions + sums) as u32 <= self.most
    }
}

impl Room<'_> {
    /// Whether one more feature is likely to fit.
    pub(crate) fn holds(&self, feature: usize) -> bool {
        let new = self.budget.steps[feature].iter().filter(|step| !self.is_done[step.0]);
        let counting = self.counting + new.map(|step| step.1).sum::<u32>();
        // The constant may be 0, and then the first term is added to nothing.
        counting + (self.terms + 1) * self.budget.price - 1 <= self.budget.most
    }
}

#[cfg(test)]
mod tests {
    use pipple_formulas::features::{Formula, race_vocabulary};

    use super::*;

    #[test]
    fn it_counts_as_the_written_formula_does() {
        let (mut rng, features) = (fastrand::Rng::with_seed(2), race_vocabulary());
        let mut budget = Budget::new(&features, 0);
        let mut exact = 0;
        for _ in 0..300 {
            let subset = rng.choose_multiple(0..features.len(), 6);
            let numbers = [0; 7].map(|_| f64::from(rng.i8(-4..=4)) / 2.0);
            let chosen = subset.iter().map(|&index| features[index].clone());
            let effort =
                Formula::new(chosen.chain([Feature::constant()]), &numbers).effort().unwrap();
            budget.most = effort - 1;
            assert!(!budget.allows(&subset, &numbers));
            budget.most = effort;
            exact += usize::from(budget.allows(&subset, &numbers));
        }
        // Very rarely a term, such as 2*men, is also a part of another feature.
        assert!(exact > 295, "{exact}");
    }
}
