//! Finds features that tell the rows at 0 from those at 1 without fail. Through a link the likelihood
//! then rises for ever as their coefficients grow, and the last step would pass for a precise fit.

use itertools::{Itertools, izip};
use pipple_engine::error::{Error, Result};
use pipple_formulas::features::Link;

use super::LeastSquares;
use super::regression::{Columns, solve, sums};

/// A row at 0 or 1 that is fitted this nearly no longer holds any coefficient in place.
const CERTAIN: f64 = 1e-6;

pub(super) struct Outcomes<'a> {
    pub link: Link,
    pub target: &'a [f64],
    pub weights: &'a [f64],
}

impl Outcomes<'_> {
    /// The weights, with 0 for each row that a fit makes certain.
    fn in_doubt(&self, columns: &Columns, fit: &LeastSquares) -> Vec<f64> {
        let rows =
            izip!(sums(columns, &fit.coefficients, self.target.len()), self.target, self.weights);
        let weight = |(sum, &value, &weight): (f64, &f64, &f64)| {
            let is_end = value == 0.0 || value == 1.0;
            if is_end && (self.link.estimate(sum) - value).abs() < CERTAIN { 0.0 } else { weight }
        };
        rows.map(weight).collect()
    }

    fn doubtful_rows(&self, columns: &Columns, fit: &LeastSquares) -> usize {
        self.in_doubt(columns, fit).iter().filter(|&&weight| weight > 0.0).count()
    }

    /// The columns whose coefficients the rows in doubt leave free. It is empty if the fit is finite.
    fn free<'a>(&self, columns: &Columns<'a>, fit: &LeastSquares) -> Vec<&'a str> {
        let (weights, names) = (self.in_doubt(columns, fit), columns.iter().map(|column| column.0));
        if weights == self.weights {
            return Vec::new();
        }
        match LeastSquares::fit(columns, self.target, &weights) {
            Ok(_) => Vec::new(),
            Err(Error::Collinear { feature, of }) => {
                names.filter(|name| *name == feature || of.iter().any(|it| it == name)).collect()
            }
            Err(_) => names.collect(),
        }
    }

    /// Drops each of the `suspects` without which the rest leave no more rows in doubt.
    fn fewest<'a>(
        &self,
        columns: &Columns<'a>,
        mut suspects: Vec<&'a str>,
        doubtful: usize,
    ) -> Vec<&'a str> {
        for name in suspects.clone().into_iter().rev() {
            let rest = columns.iter().filter(|it| it.0 != name && suspects.contains(&it.0));
            let rest = rest.copied().collect_vec();
            let fit = solve(self.link, &rest, self.target, self.weights, &[]);
            if fit.is_ok_and(|fit| self.doubtful_rows(&rest, &fit) <= doubtful) {
                suspects.retain(|other| *other != name);
            }
        }
        suspects
    }

    /// Refuses a fit that has no finite coefficients. But a chance that `is_solved` can truly be 0, as
    /// a gammon is once a man is off. If other rows are in doubt, this names the terms that mark such rows.
    pub(super) fn check(
        &self,
        columns: &Columns,
        fit: &LeastSquares,
        is_solved: bool,
    ) -> Result<Vec<String>> {
        if self.link == Link::Identity {
            return Ok(Vec::new());
        }
        let free = self.free(columns, fit);
        let doubtful = self.doubtful_rows(columns, fit);
        if free.is_empty() || is_solved && doubtful >= columns.len() {
            return Ok(free.into_iter().map(String::from).collect());
        }
        let names = self.fewest(columns, free, doubtful);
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
    use ndarray::aview1;

    use super::*;

    fn check(target: [f64; 6], is_solved: bool) -> Result<Vec<String>, String> {
        let columns = [
            ("x", aview1(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
            ("last", aview1(&[0.0, 0.0, 0.0, 0.0, 0.0, 1.0])),
            ("one", aview1(&[1.0; 6])),
        ];
        let fit = solve(Link::Logit, &columns, &target, &[1.0; 6], &[]).unwrap();
        let outcomes = Outcomes { link: Link::Logit, target: &target, weights: &[1.0; 6] };
        outcomes.check(&columns, &fit, is_solved).map_err(|error| error.to_string())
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
