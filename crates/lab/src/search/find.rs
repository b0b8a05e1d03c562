//! From candidate features to the best formulas of each length.

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Remedy, Result, invalid, require};
use pipple_formulas::features::{Feature, Formula};
use rayon::prelude::*;

use super::budget::Budget;
use super::gram::Gram;
use super::start::Start;
use super::subsets::{Fitted, Search, Subset};
use super::whole::Whole;
use crate::domain::Domain;
use crate::fit::{LeastSquares, Loss, Model, Regression};

/// For another loss than the squared, this many more of least squares' best subsets of each size are
/// fitted in full, and as many of its best additions to the last size's winner.
const RETRIED: usize = 4;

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
    /// More terms that every formula has, the loss and the step.
    pub start: Option<&'a Start>,
}

/// Fits what least squares proposes in full: with the start's link, loss, constraints and steps.
struct Finisher<'a> {
    start: &'a Start,
    /// The start's own come first.
    candidates: &'a [Feature],
    own: usize,
    domain: &'a Domain,
    weights: &'a [f64],
}

impl Finisher<'_> {
    fn features(&self, subset: &[usize]) -> Vec<Feature> {
        let chosen = subset.iter().map(|&index| self.candidates[index].clone());
        chosen.chain([Feature::constant()]).collect()
    }

    fn fit(&self, subset: &[usize]) -> Result<Regression> {
        let study = self.start.with(self.features(&subset[self.own..]));
        Regression::fit(&study, self.domain, self.domain.exact(), self.weights)
    }

    /// Whichever of some subsets fits best, and its formula.
    fn best(&self, subsets: &[Subset], is_rounded: bool) -> Result<(Subset, Formula)> {
        let tried = |subset: &Subset| {
            let fit = self.fit(subset)?;
            let mut formula =
                if is_rounded { Model::round(fit, self.domain)?.rounded } else { fit.fitted() };
            let scores =
                self.domain.scored(&formula)?.weighted(self.weights).expect("it was fitted");
            Ok((
                self.start.study.loss.of(&scores),
                subset.clone(),
                formula.pieces.remove(0).formula,
            ))
        };
        let all: Vec<Result<_>> =
            subsets.iter().unique().collect_vec().into_par_iter().map(tried).collect();
        let error = |it: &Result<(f64, _, _)>| it.as_ref().map_or(f64::INFINITY, |it| it.0);
        let best = all.into_iter().min_by(|a, b| error(a).total_cmp(&error(b)));
        best.expect("there is a subset").map(|(_, subset, formula)| (subset, formula))
    }

    /// The best of some subsets before rounding, and of others after. `last` holds the winners of the
    /// size before, and takes these.
    fn finish(
        &self,
        search: &Search,
        pool: &[Subset],
        whole: Subset,
        last: &mut [Option<Subset>; 2],
    ) -> Result<Found> {
        let retried = if self.start.study.loss == Loss::Squared { 0 } else { RETRIED };
        let longer = |last: Option<Subset>, most: usize| {
            last.map_or(Vec::new(), |it| search.additions(&it, most))
        };
        let tried =
            [&pool[..pool.len().min(1 + retried)], &longer(last[0].take(), retried)].concat();
        let (best, fitted) = self.best(&tried, false)?;
        let tried = [vec![whole, best.clone()], longer(last[1].take(), 1)].concat();
        let (rounded, whole) = self.best(&tried, true)?;
        *last = [Some(best), Some(rounded)];
        Ok(Found { terms: fitted.terms.len(), fitted, whole })
    }
}

impl Wanted<'_> {
    /// The best formulas of each length, rounded to the start's steps or else to the domain's.
    pub fn find(self, domain: &Domain, weights: &[f64], context: &Context) -> Result<Vec<Found>> {
        let start = &self.start.cloned().unwrap_or_else(Start::empty);
        let footing = start.footing(domain, weights)?;
        let others =
            (0..self.candidates.len()).filter(|&at| !start.has(&self.candidates[at])).collect_vec();
        let own = footing.kept.len();
        let kept = (0..own)
            .chain(others.iter().positions(|at| self.kept.contains(at)).map(|at| own + at))
            .collect_vec();
        let candidates = footing
            .kept
            .iter()
            .chain(others.iter().map(|&at| &self.candidates[at]))
            .cloned()
            .collect_vec();
        let (fixed, fewest) =
            (footing.fixed.terms.len(), footing.fixed.terms.len() + kept.len() + 1);
        require!(
            fewest <= self.most_terms => Remedy::MoreTerms(fewest),
            "{} kept terms and the constant are more than the search allows",
            fewest - 1
        );
        let finisher = Finisher { start, candidates: &candidates, own, domain, weights };
        check_independent(finisher.features(&kept), domain, &footing.weights)?;

        let gram = Gram::new(&candidates, domain, &footing.values, &footing.weights, context);
        let (step, is_in_pips) =
            (start.step.unwrap_or(domain.step()), domain.measure.is_effective_pips());
        let constant = start.study.terms.iter().find(|term| term.feature.expression.is_one());
        let constants = constant.and_then(|term| term.step).unwrap_or(step);
        let spent = if fixed == 0 { 0 } else { footing.fixed.effort().unwrap_or(0) + 1 };
        let mut search = Search {
            gram: &gram,
            kept,
            efforts: candidates.iter().map(|feature| feature.expression.effort()).collect(),
            steps: footing
                .steps
                .iter()
                .copied()
                .pad_using(candidates.len(), |_| step)
                .chain([constants])
                .collect(),
            equal: 1e-6 * if is_in_pips { 1.0 } else { domain.step().powi(2) },
            budget: self
                .most_effort
                .map(|most| Budget::new(&candidates, most.saturating_sub(spent))),
        };
        let pools = search.pools_at_each_price(self.most_terms - fixed - 1, context);
        context.stage("Searching for whole numbers", 0);
        let (found, refusals): (Vec<Found>, Vec<Error>) =
            self.finished(&search, &pools, &finisher).into_iter().partition_result();
        if !found.is_empty() {
            return Ok(found);
        }
        // With enough terms, a few rows of 0 and 1 are separated, and that length has no fit.
        Err(refusals.into_iter().next().unwrap_or_else(|| match self.most_effort {
            Some(most) => Remedy::MoreEffort.mends(format!(
                "no formula with the kept terms ({}) takes an effort of {most} or less",
                start
                    .with(finisher.features(&search.kept[own..]))
                    .features()
                    .map(|it| &it.name)
                    .format(", ")
            )),
            None => invalid!("the kept terms are too nearly collinear to search with"),
        }))
    }

    fn finished(
        &self,
        search: &Search,
        pools: &[Vec<Subset>],
        finisher: &Finisher,
    ) -> Vec<Result<Found>> {
        let (start, mut last) = (finisher.start, [None, None]);
        let is_affordable = |it: &Found| {
            self.most_effort.is_none_or(|most| it.whole.effort().is_some_and(|it| it <= most))
        };
        let finish = |(pool, whole): (&Vec<Subset>, Option<Whole>)| {
            let whole = whole?;
            // Within a budget, only the rounded formula is known to be affordable.
            let best = if self.most_effort.is_some() { &whole.subset } else { pool.first()? };
            let by_squares = Found {
                terms: best.len() + 1,
                fitted: Formula::new(
                    finisher.features(best),
                    &Fitted::new(search.gram, best)?.coefficients(),
                ),
                whole: Formula::new(finisher.features(&whole.subset), &whole.coefficients),
            };
            if start.is_plain(finisher.domain) {
                return Some(Ok(by_squares));
            }
            let pool = if self.most_effort.is_some() { std::slice::from_ref(best) } else { pool };
            let found = finisher.finish(search, pool, whole.subset.clone(), &mut last);
            match found {
                Ok(found) if !is_affordable(&found) => start
                    .study
                    .terms
                    .is_empty()
                    .then_some(Ok(Found { fitted: found.fitted, ..by_squares })),
                found => Some(found),
            }
        };
        pools.iter().zip(search.whole(pools)).filter_map(finish).collect()
    }
}

impl Search<'_> {
    /// The best few subsets with one more feature.
    fn additions(&self, subset: &[usize], most: usize) -> Vec<Subset> {
        let bounds = [f64::NEG_INFINITY, f64::NEG_INFINITY, f64::INFINITY];
        let near = Fitted::new(self.gram, subset)
            .map(|it| it.neighbours(&self.kept, bounds, most, self.budget.as_ref()));
        near.into_iter().flatten().flatten().map(|(_, subset)| subset).collect()
    }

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
    use crate::fit::Study;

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
            let wanted = Wanted {
                candidates: &candidates,
                kept: &kept,
                most_terms: 7,
                most_effort: None,
                start: None,
            };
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
                    let residuals = domain.residuals(&domain.sums(formula).unwrap());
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
            |formula: &Formula| Scored::new(&domain, domain.sums(formula).unwrap()).scores.rmse;
        let rounded = (0..=4).flat_map(|size| candidates.iter().combinations(size)).map(|subset| {
            let mut study = Study::empty("true".parse().unwrap(), None);
            for feature in subset.into_iter().cloned().chain([Feature::constant()]) {
                study.push(feature, 1.0).unwrap();
            }
            Model::fit(&study, &domain).unwrap().rounded.pieces.remove(0).formula
        });
        let rounded =
            rounded.map(|formula| (formula.effort().unwrap(), rmse(&formula))).collect_vec();
        for most in [0, 7, 14, 20, 27] {
            let wanted = Wanted {
                candidates: &candidates,
                kept: &[],
                most_terms: 5,
                most_effort: Some(most),
                start: None,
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
