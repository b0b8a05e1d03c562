//! From candidate features to the best formulas of each length.

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Remedy, Result, invalid};
use pipple_formulas::features::{Feature, Formula, Link, Target, Term};

use super::budget::Budget;
use super::gram::Gram;
use super::subsets::{Fitted, Search, Subset};
use crate::domain::Domain;
use crate::fit::{LeastSquares, Model, Regression, Study, StudyTerm, linearised};

/// The best formulas found with one number of terms. Their features may differ.
pub struct Found {
    pub terms: usize,
    pub fitted: Formula,
    pub whole: Formula,
}

/// What a search is to find. Each formula has a constant besides.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    /// They must be finite on the domain.
    pub candidates: &'a [Feature],
    /// The candidates that every formula has. They must be fewer than `most_terms`.
    pub kept: &'a [usize],
    pub most_terms: usize,
    /// The most effort that a rounded formula may take.
    pub most_effort: Option<u32>,
}

impl Wanted<'_> {
    /// The best formulas of each length, rounded to the domain's step.
    pub fn find(self, domain: &Domain, weights: &[f64], context: &Context) -> Result<Vec<Found>> {
        let (link, exact) = (domain.link(), domain.exact());
        if link == Link::Identity {
            return self.find_linear(domain, exact, weights, context);
        }
        // Near a good formula, the likelihood is least squares with other values and weights.
        let start = if domain.target().is_chance() { domain.target().clone() } else { Target::Win };
        let start = Regression::fit(&Study::of(start).terms, domain, exact, weights);
        let sums =
            start.map_or(vec![0.0; domain.len()], |it| it.sums(&it.least_squares.coefficients));
        let (values, near_weights) = linearised(link, &sums, exact, weights);
        let refit = |formula: &Formula| {
            let term = |term: &Term| StudyTerm {
                feature: term.feature.clone(),
                step: None,
                is_optional: false,
                is_added: false,
            };
            Regression::fit(&formula.terms.iter().map(term).collect_vec(), domain, exact, weights)
                .and_then(|it| Model::round(it, domain))
        };
        let is_affordable = |it: &Formula| {
            self.most_effort.is_none_or(|most| it.effort().is_some_and(|it| it <= most))
        };
        let polished = |Found { terms, fitted, whole }| {
            let rounded = Some(refit(&whole)?.rounded).filter(is_affordable);
            Ok(Found { terms, fitted: refit(&fitted)?.fitted, whole: rounded.unwrap_or(whole) })
        };
        // With enough terms, a few rows of 0 and 1 are separated, and that length has no fit.
        let found = self.find_linear(domain, &values, &near_weights, context)?;
        let (found, refusals): (Vec<Found>, Vec<Error>) =
            found.into_iter().map(polished).partition_result();
        refusals.into_iter().next().filter(|_| found.is_empty()).map_or(Ok(found), Err)
    }

    fn find_linear(
        self,
        domain: &Domain,
        values: &[f64],
        weights: &[f64],
        context: &Context,
    ) -> Result<Vec<Found>> {
        let Self { candidates, kept, most_terms, most_effort } = self;
        let features = |subset: &[usize]| -> Vec<Feature> {
            let chosen = subset.iter().map(|&index| candidates[index].clone());
            chosen.chain([Feature::constant()]).collect()
        };
        check_independent(features(kept), domain, weights)?;

        let gram = Gram::new(candidates, domain, values, weights, context);
        let (step, is_in_pips) = (domain.step(), domain.measure.is_effective_pips());
        let mut search = Search {
            gram: &gram,
            kept: itertools::sorted(kept.to_vec()).collect(),
            efforts: candidates.iter().map(|feature| feature.expression.effort()).collect(),
            step,
            equal: 1e-6 * if is_in_pips { 1.0 } else { step * step },
            budget: most_effort.map(|most| Budget::new(candidates, most)),
        };
        let pools = search.pools_at_each_price(most_terms - 1, context);
        context.stage("Searching for whole numbers", 0);
        let found = pools.iter().zip(search.whole(&pools)).filter_map(|(pool, whole)| {
            let whole = whole?;
            // Within a budget, only the rounded formula is known to be affordable.
            let best = if most_effort.is_some() { &whole.subset } else { pool.first()? };
            Some(Found {
                terms: best.len() + 1,
                fitted: Formula::new(features(best), &Fitted::new(&gram, best)?.coefficients()),
                whole: Formula::new(features(&whole.subset), &whole.coefficients),
            })
        });
        let found: Vec<Found> = found.collect();
        if found.is_empty() {
            return Err(match most_effort {
                Some(most) => Remedy::MoreEffort.mends(format!(
                    "no formula with the kept terms ({}) takes an effort of {most} or less",
                    features(kept).iter().map(|feature| &feature.name).format(", ")
                )),
                None => {
                    invalid!("the kept terms are too nearly collinear to search with")
                }
            });
        }
        Ok(found)
    }
}

impl Search<'_> {
    /// What a term costs depends on its coefficient, which is not known until it is rounded. So
    /// a search within a budget is run at each price, from the highest, and its pools are merged.
    fn pools_at_each_price(&mut self, largest: usize, context: &Context) -> Vec<Vec<Subset>> {
        let mut pools = self.pools(largest, context);
        while self.budget.as_mut().is_some_and(Budget::lower_price) {
            for (pool, more) in pools.iter_mut().zip(self.pools(largest, context)) {
                pool.extend(more);
            }
        }
        pools
    }
}

fn check_independent(mut features: Vec<Feature>, domain: &Domain, weights: &[f64]) -> Result<()> {
    // The constant goes first, so that a refusal blames one of the user's features.
    features.rotate_right(1);
    let columns = features.iter().map(|f| domain.evaluate_to_fit(f)).collect::<Result<Vec<_>>>()?;
    let named: Vec<_> = features.iter().zip(&columns).map(|(f, x)| (&*f.name, x.into())).collect();
    LeastSquares::fit(&named, domain.exact(), weights).map(drop)
}

#[cfg(test)]
mod tests {
    use pipple_formulas::features::vocabulary;

    use super::*;
    use crate::compare::Scored;

    /// The exhaustive side fits the positions themselves by QR, and never sees the Gram matrix.
    #[test]
    fn the_search_matches_an_exhaustive_one() {
        let domain = Domain::of_bearoffs("men <= 5");
        let mut rng = fastrand::Rng::with_seed(7);
        for kept in [vec![], vec![3]] {
            let mut candidates = rng.choose_multiple(vocabulary().into_iter().skip(6), 17);
            candidates[3] = "ace=p1".parse().unwrap();
            let columns: Vec<_> = candidates.iter().map(|f| domain.evaluate(f).unwrap()).collect();
            let ones = vec![1.0; domain.len()];
            let wanted =
                Wanted { candidates: &candidates, kept: &kept, most_terms: 7, most_effort: None };
            let found = wanted.find(&domain, &ones, &Context::default()).unwrap();
            assert_eq!(
                found.iter().map(|f| f.terms).collect_vec(),
                (1 + kept.len()..=7).collect_vec()
            );
            for Found { terms, fitted, whole } in found {
                let subsets = (0..candidates.len()).combinations(terms - 1);
                let fits =
                    subsets.filter(|s| kept.iter().all(|k| s.contains(k))).filter_map(|subset| {
                        let chosen = subset
                            .iter()
                            .map(|&i| ("", (&columns[i]).into()))
                            .chain([("", (&ones).into())]);
                        LeastSquares::fit(&chosen.collect_vec(), domain.pipples(), &ones).ok()
                    });
                let best = fits.map(|fit| fit.mean_square).fold(f64::MAX, f64::min);
                let mean_square = |formula: &Formula| {
                    let residuals = domain.residuals(&domain.predict(formula).unwrap());
                    residuals.iter().map(|r| r * r).sum::<f64>() / domain.len() as f64
                };
                assert!((mean_square(&fitted) - best).abs() < 1e-6, "{terms} terms");
                assert!(whole.terms.iter().all(|term| term.coefficient.fract() == 0.0));
                assert!(mean_square(&whole) >= best - 1e-6);
            }
        }
    }

    /// The exhaustive side rounds every subset as `fit` would, and measures its printed formula.
    #[test]
    fn a_search_within_a_budget_matches_an_exhaustive_one() {
        let domain = Domain::of_bearoffs("men == 7");
        let texts =
            ["pips", "p1", "p6", "z", "tallest", "over(1)", "short(2, 4, 6)", "p1 * p2", "gaps"];
        let candidates = texts.map(|text| Feature::unnamed(text.parse().unwrap()));
        let rmse =
            |formula: &Formula| Scored::new(&domain, domain.predict(formula).unwrap()).scores.rmse;
        let rounded = (0..=4).flat_map(|size| candidates.iter().combinations(size)).map(|subset| {
            let mut study = Study::empty("true".parse().unwrap(), None);
            for feature in subset.into_iter().cloned().chain([Feature::constant()]) {
                study.push(feature, 1.0).unwrap();
            }
            Model::fit(&study, &domain).unwrap().rounded
        });
        let rounded =
            rounded.map(|formula| (formula.effort().unwrap(), rmse(&formula))).collect_vec();
        for most in [0, 7, 14, 20, 27] {
            let wanted = Wanted {
                candidates: &candidates,
                kept: &[],
                most_terms: 5,
                most_effort: Some(most),
            };
            let found = wanted.find(&domain, domain.weights(), &Context::default()).unwrap();
            assert!(found.iter().all(|found| found.whole.effort().unwrap() <= most));
            let ours = found.iter().map(|found| rmse(&found.whole)).fold(f64::MAX, f64::min);
            let best = rounded
                .iter()
                .filter(|one| one.0 <= most)
                .map(|one| one.1)
                .fold(f64::MAX, f64::min);
            assert!((ours - best).abs() < 1e-6, "{most}: {ours} {best}");
        }
    }
}
