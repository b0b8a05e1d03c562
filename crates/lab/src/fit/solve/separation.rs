//! Finds features that tell the rows at 0 from those at 1 without fail. Through a link the likelihood
//! then rises for ever as their coefficients grow, and the last step would pass for a precise fit.

use itertools::{Itertools, izip};
use pipple_engine::error::{Error, Result};
use pipple_formulas::features::Link;

use super::problem::{Problem, Solution};
use crate::fit::{Bounds, Loss};

/// A row at 0 or 1 that is fitted this nearly no longer holds any coefficient in place.
const CERTAIN: f64 = 1e-6;

fn rows(weights: &[f64]) -> usize {
    weights.iter().filter(|&&weight| weight > 0.0).count()
}

impl<'a> Problem<'a> {
    /// The weights, with 0 for each row that some coefficients make certain.
    fn in_doubt(&self, numbers: &[f64]) -> Vec<f64> {
        let weight = |(sum, &value, &weight): (f64, &f64, &f64)| {
            let is_end = value == 0.0 || value == 1.0;
            if is_end && (self.link.estimate(sum) - value).abs() < CERTAIN { 0.0 } else { weight }
        };
        izip!(self.sums(numbers), self.target, self.weights).map(weight).collect()
    }

    /// The same with only the columns of some names.
    fn with_only(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let kept = izip!(&self.columns, &self.bounds).filter(|(column, _)| is_kept(column.0));
        let (columns, bounds) = kept.map(|(&column, &bounds)| (column, bounds)).unzip();
        Self { columns, bounds, loss: Loss::Squared, ..self.clone() }
    }

    /// The columns whose coefficients neither the rows in doubt nor a bound hold in place.
    fn free(&self, numbers: &[f64], in_doubt: &[f64]) -> Vec<&'a str> {
        if in_doubt == self.weights {
            return Vec::new();
        }
        let is_open = |&(_, bounds, &number): &(_, &Bounds, _)| {
            if number > 0.0 { bounds.high.is_infinite() } else { bounds.low.is_infinite() }
        };
        let open = izip!(&self.columns, &self.bounds, numbers).filter(is_open);
        let names = open.map(|(column, ..)| column.0).collect_vec();
        match self.with_only(|name| names.contains(&name)).least_squares(self.target, in_doubt) {
            Ok(_) => Vec::new(),
            Err(Error::Collinear { feature, of }) => names
                .into_iter()
                .filter(|name| *name == feature || of.iter().any(|it| it == name))
                .collect(),
            Err(_) => names,
        }
    }

    /// Drops each of the `suspects` without which the rest leave no more rows in doubt.
    fn fewest(&self, mut suspects: Vec<&'a str>, doubtful: usize) -> Vec<&'a str> {
        for name in suspects.clone().into_iter().rev() {
            let rest = self.with_only(|other| other != name && suspects.contains(&other));
            if rest.solve(None).is_ok_and(|fit| rows(&rest.in_doubt(&fit.coefficients)) <= doubtful)
            {
                suspects.retain(|other| *other != name);
            }
        }
        suspects
    }

    /// Refuses a fit that has no finite coefficients. But a chance that `is_solved` can truly be 0, as
    /// a gammon is once a man is off. If other rows are in doubt, this names the terms that mark such rows.
    pub(crate) fn check_separation(&self, fit: &Solution, is_solved: bool) -> Result<Vec<String>> {
        if self.link == Link::Identity {
            return Ok(Vec::new());
        }
        let in_doubt = self.in_doubt(&fit.coefficients);
        let (free, doubtful) = (self.free(&fit.coefficients, &in_doubt), rows(&in_doubt));
        if free.is_empty() || is_solved && doubtful >= self.columns.len() {
            return Ok(free.into_iter().map(String::from).collect());
        }
        let names = self.fewest(free, doubtful);
        let (verb, their, which) = match names.len() {
            1 => ("separates", "its coefficient", "it"),
            _ => ("together separate", "their coefficients", "one of them"),
        };
        Err(Error::Invalid(format!(
            "no finite fit exists: `{}` {verb} rows that are 0 or 1 from the others without fail, so \
             {their} would grow for ever. Drop {which}, leave those rows out, or add more rows",
            names.join("`, `")
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(target: [f64; 6], is_solved: bool) -> Result<Vec<String>, String> {
        let columns = [
            ("x", &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0][..]),
            ("last", &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0]),
            ("one", &[1.0; 6]),
        ];
        let problem = Problem::plain(Link::Logit, &columns, &target, &[1.0; 6]);
        let fit = problem.solve(None).unwrap();
        problem.check_separation(&fit, is_solved).map_err(|error| error.to_string())
    }

    #[test]
    fn the_features_that_separate_are_named() {
        assert_eq!(check([0.0, 1.0, 0.0, 1.0, 1.0, 0.5], false), Ok(vec![]));
        let marked = [0.1, 0.5, 0.4, 0.8, 0.9, 0.0];
        assert_eq!(check(marked, true), Ok(vec!["last".into()]));
        assert!(check(marked, false).unwrap_err().contains("exists: `last` separates"));
        let parted = check([0.0, 0.0, 0.0, 1.0, 1.0, 1.0], true).unwrap_err();
        assert!(parted.contains("exists: `x`, `one` together separate"), "{parted}");
    }
}
