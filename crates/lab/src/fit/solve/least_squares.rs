//! Weighted least squares by ndarray-linalg's modified Gram-Schmidt QR, which needs no LAPACK.

use linfa_linalg::triangular::{SolveTriangularInplace, UPLO};
use ndarray::{Array1, Array2, ArrayView1, Axis, aview1, s};
use ndarray_linalg::Norm;
use ndarray_linalg::krylov::{AppendResult, MGS, Orthogonalizer};
use pipple_engine::error::{Error, Result, invalid};
use pipple_engine::text::counted;

/// A column of length 1 is dependent when less than this is left outside the earlier ones.
const DEPENDENT: f64 = 1e-7;

/// The best coefficients for some columns. Squares are means over the total weight.
#[derive(Clone)]
pub struct LeastSquares {
    pub coefficients: Vec<f64>,
    pub mean_square: f64,
    /// The upper triangular factor of the columns' mean products.
    r: Array2<f64>,
}

/// Solves `Rx = b` for upper triangular `R`, on as many leading rows as `b` has.
fn back_substitute(r: &Array2<f64>, b: &[f64]) -> Vec<f64> {
    let (r, b) = (r.slice(s![..b.len(), ..b.len()]), aview1(b).insert_axis(Axis(1)));
    r.solve_triangular_into(b.to_owned(), UPLO::Upper).expect("R is square").into_iter().collect()
}

pub(crate) fn too_few_rows(terms: usize, rows: usize) -> Error {
    let rows = counted(rows, "position", "different positions");
    invalid!(
        "{} cannot be fitted on {rows}; use fewer terms, or more positions",
        counted(terms, "term", "terms")
    )
}

/// A QR that takes one column at a time.
struct Factors {
    /// The rows that have weight, each with the root of its share.
    used: Vec<(usize, f64)>,
    basis: MGS<f64>,
    r: Array2<f64>,
}

impl Factors {
    fn new(weights: &[f64], columns: usize) -> Self {
        let total: f64 = weights.iter().sum();
        let used = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        let used: Vec<(usize, f64)> = used.map(|(row, w)| (row, (w / total).sqrt())).collect();
        Self { basis: MGS::new(used.len(), DEPENDENT), r: Array2::zeros((columns, columns)), used }
    }

    fn weighted(&self, values: ArrayView1<f64>) -> Array1<f64> {
        self.used.iter().map(|&(row, root)| values[row] * root).collect()
    }

    /// Takes a column, or else gives the places of those taken that it is a sum of.
    fn take(&mut self, values: ArrayView1<f64>) -> Result<(), Vec<usize>> {
        let (column, index) = (self.weighted(values), self.basis.len());
        let length = column.norm_l2().max(f64::MIN_POSITIVE);
        match self.basis.append(column / length) {
            AppendResult::Added(parts) => {
                self.r.slice_mut(s![..=index, index]).assign(&(parts * length));
                Ok(())
            }
            AppendResult::Dependent(parts) => {
                let shares = back_substitute(&self.r, &parts.to_vec()[..index]);
                let matters =
                    |&other: &usize| (shares[other] * self.r.column(other).norm_l2()).abs() > 1e-6;
                Err((0..index).filter(matters).collect())
            }
        }
    }
}

impl LeastSquares {
    /// Fits named columns to `target`.
    ///
    /// # Errors
    /// Fewer rows than columns, or a column that depends on earlier ones, which are named.
    pub fn fit(
        columns: &[(&str, ArrayView1<f64>)],
        target: &[f64],
        weights: &[f64],
    ) -> Result<Self> {
        let mut factors = Factors::new(weights, columns.len());
        if factors.used.len() < columns.len().max(1) {
            return Err(too_few_rows(columns.len(), factors.used.len()));
        }
        for &(name, values) in columns {
            factors.take(values).map_err(|of| Error::Collinear {
                feature: name.into(),
                of: of.into_iter().map(|other| columns[other].0.into()).collect(),
            })?;
        }
        let mut parts = factors.basis.coeff(factors.weighted(target.into())).to_vec();
        let mean_square = parts.pop().map_or(0.0, |unexplained| unexplained.powi(2));
        let coefficients = back_substitute(&factors.r, &parts);
        Ok(Self { coefficients, mean_square, r: factors.r })
    }

    /// The place of each column that is a sum of earlier ones, with their places.
    pub(crate) fn dependent(
        columns: &[(&str, &[f64])],
        weights: &[f64],
    ) -> Vec<(usize, Vec<usize>)> {
        let (mut factors, mut taken) = (Factors::new(weights, columns.len()), Vec::new());
        let take = |(place, (_, values)): (usize, &(&str, &[f64]))| {
            let of = factors.take(aview1(values)).map(|()| taken.push(place)).err()?;
            Some((place, of.into_iter().map(|other| taken[other]).collect()))
        };
        columns.iter().enumerate().filter_map(take).collect()
    }

    /// The fit of the other columns, with some coefficients held at given values.
    pub(crate) fn holding(&self, held: &[Option<f64>]) -> Self {
        if held.iter().all(Option::is_none) {
            return self.clone();
        }
        // The rows of R stand for all the positions.
        let rows = &self.r * (held.len() as f64).sqrt();
        let rest = self.coefficients.iter().zip(held).map(|(own, held)| own - held.unwrap_or(0.0));
        let loose = rows.columns().into_iter().zip(held).filter(|(_, held)| held.is_none());
        let loose: Vec<_> = loose.map(|(column, _)| ("", column)).collect();
        let fit =
            Self::fit(&loose, &rows.dot(&Array1::from_iter(rest)).to_vec(), &vec![1.0; held.len()]);
        let fit = fit.expect("some of independent columns are independent");
        Self { mean_square: self.mean_square + fit.mean_square, ..fit }
    }

    /// Each of its columns is a change of the coefficients that adds 1 to the mean square. Any
    /// two such changes are uncorrelated on the positions.
    pub(crate) fn directions(&self) -> Array2<f64> {
        self.r.solve_triangular_into(Array2::eye(self.r.nrows()), UPLO::Upper).expect("R is square")
    }

    /// The mean products of the columns.
    pub(crate) fn gram(&self) -> Array2<f64> {
        // A matrix product would sum in an order that depends on the processor.
        Array2::from_shape_fn(self.r.dim(), |(i, j)| self.r.column(i).dot(&self.r.column(j)))
    }

    /// The inverse of [`Self::gram`].
    fn spread(&self) -> Array2<f64> {
        let half = self.r.t().solve_triangular_into(Array2::eye(self.r.nrows()), UPLO::Lower);
        half.and_then(|half| self.r.solve_triangular_into(half, UPLO::Upper)).expect("R is square")
    }

    /// The usual standard errors, if the rows stand for so many observations. `None` when those are
    /// no more than the columns.
    pub(crate) fn standard_errors(&self, observations: f64) -> Option<Vec<f64>> {
        let freedom = observations - self.coefficients.len() as f64;
        let variance = self.mean_square / freedom;
        (freedom > 0.0)
            .then(|| self.spread().diag().iter().map(|h| (h * variance).sqrt()).collect())
    }

    /// Standard errors that allow the rows of a cluster to resemble each other: the sandwich
    /// estimate. A cluster's `pull` on a column is the sum over its rows of the column times the
    /// residual times the row's share of the weight. There must be two clusters or more.
    pub(crate) fn clustered_errors(&self, pulls: &[Vec<f64>]) -> Vec<f64> {
        let zeros = Array1::zeros(self.coefficients.len());
        let spread = self.spread();
        let squares = pulls.iter().fold(zeros, |sum, pull| sum + spread.dot(&aview1(pull)).pow2());
        let clusters = pulls.len() as f64;
        (squares * clusters / (clusters - 1.0)).sqrt().to_vec()
    }

    /// For each column, the RMSE of the best fit without it.
    pub(crate) fn rmse_without(&self) -> Vec<f64> {
        let spread = self.spread();
        let lost = self.coefficients.iter().zip(spread.diag()).map(|(c, h)| c * c / h);
        lost.map(|lost| (self.mean_square + lost).sqrt()).collect()
    }
}

#[cfg(test)]
mod tests {
    use ndarray::aview1;

    use super::*;

    fn assert_close(ours: &[f64], expected: &[f64]) {
        assert_eq!(ours.len(), expected.len());
        assert!(ours.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12), "{ours:?}");
    }

    /// Through (0, 1), (1, 3), (2, 2), (3, 6): Sxx = 5 and Sxy = 7, so the slope is 1.4 and the
    /// intercept 0.9. The residuals 0.1, 0.7, -1.7, 0.9 square to 4.2, and the variance is 2.1.
    #[test]
    fn a_line_worked_by_hand() {
        let columns = [("x", aview1(&[0.0, 1.0, 2.0, 3.0])), ("one", aview1(&[1.0; 4]))];
        let fit = LeastSquares::fit(&columns, &[1.0, 3.0, 2.0, 6.0], &[1.0; 4]).unwrap();
        assert_close(&fit.coefficients, &[1.4, 0.9]);
        assert_close(&[fit.mean_square], &[4.2 / 4.0]);
        assert_close(&fit.standard_errors(4.0).unwrap(), &[0.42_f64.sqrt(), 1.47_f64.sqrt()]);
        assert_close(&fit.rmse_without()[..1], &[(14.0_f64 / 4.0).sqrt()]);
    }

    /// Three games average 1, 2 and 6. Their mean, 3, has variance 7/3 however long they are.
    #[test]
    fn the_error_of_a_mean_over_games_is_that_of_the_games_means() {
        let values = [1.0, 1.0, 2.0, 2.0, 6.0, 6.0];
        let fit = LeastSquares::fit(&[("one", aview1(&[1.0; 6]))], &values, &[1.0; 6]).unwrap();
        let pulls = [-2.0, -1.0, 3.0].map(|residual| vec![2.0 * residual / 6.0]);
        assert_close(&fit.clustered_errors(&pulls), &[(7.0_f64 / 3.0).sqrt()]);
    }

    #[test]
    fn weights_give_the_weighted_mean() {
        let fit =
            LeastSquares::fit(&[("one", aview1(&[1.0; 3]))], &[1.0, 5.0, 99.0], &[3.0, 1.0, 0.0])
                .unwrap();
        assert_close(&[fit.coefficients[0], fit.mean_square], &[2.0, 3.0]);
    }

    #[test]
    fn a_dependent_column_names_only_those_it_depends_on() {
        let columns = [
            ("a", aview1(&[1.0, 0.0, 1.0, 0.0])),
            ("b", aview1(&[1.0, 1.0, 1.0, 7.0])),
            ("c", aview1(&[0.0, 1.0, 1.0, 0.0])),
            ("sum", aview1(&[1.0, 2.0, 3.0, 0.0])),
        ];
        let message = LeastSquares::fit(&columns, &[1.0; 4], &[1.0; 4]).err().unwrap().to_string();
        assert!(message.contains("`sum`") && message.contains("sum of a, c."), "{message}");
    }
}
