//! The little triangular algebra that least squares needs. Crates offer it only through LAPACK,
//! which users would have to install.

use ndarray::{Array1, Array2, s};

/// The upper triangular `R` with `RᵀR = gram`, or `None` unless `gram` is positive definite.
pub fn cholesky(gram: &Array2<f64>) -> Option<Array2<f64>> {
    let size = gram.nrows();
    let mut r = Array2::zeros((size, size));
    for i in 0..size {
        for j in i..size {
            let rest = gram[[i, j]] - (0..i).map(|k| r[[k, i]] * r[[k, j]]).sum::<f64>();
            if j == i && (rest.is_nan() || rest <= 0.0) {
                return None;
            }
            r[[i, j]] = if j == i { rest.sqrt() } else { rest / r[[i, i]] };
        }
    }
    Some(r)
}

/// Solves `Rx = b` for upper triangular `R`, on as many leading rows as `b` has.
pub fn back_substitute(r: &Array2<f64>, b: &[f64]) -> Array1<f64> {
    let mut x = Array1::zeros(b.len());
    for i in (0..b.len()).rev() {
        x[i] = (b[i] - r.slice(s![i, i + 1..b.len()]).dot(&x.slice(s![i + 1..]))) / r[[i, i]];
    }
    x
}

/// Solves `RᵀRx = b`.
pub fn solve(r: &Array2<f64>, b: &[f64]) -> Array1<f64> {
    let mut y = vec![0.0; b.len()];
    for i in 0..b.len() {
        y[i] = (b[i] - (0..i).map(|k| r[[k, i]] * y[k]).sum::<f64>()) / r[[i, i]];
    }
    back_substitute(r, &y)
}

/// The inverse of `RᵀR`.
pub fn inverse(r: &Array2<f64>) -> Array2<f64> {
    let mut inverse = Array2::eye(r.nrows());
    for mut row in inverse.rows_mut() {
        let unit = row.to_vec();
        row.assign(&solve(r, &unit));
    }
    inverse
}

/// `RᵀR`, summed in plain order so that every processor gives the same bits.
pub fn square(r: &Array2<f64>) -> Array2<f64> {
    Array2::from_shape_fn(r.dim(), |(i, j)| r.column(i).dot(&r.column(j)))
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn a_two_by_two_worked_by_hand() {
        let gram = array![[4.0, 2.0], [2.0, 5.0]];
        let r = cholesky(&gram).unwrap();
        assert_eq!(r, array![[2.0, 1.0], [0.0, 2.0]]);
        assert_eq!(square(&r), gram);
        assert_eq!(inverse(&r), array![[5.0, -2.0], [-2.0, 4.0]] / 16.0);
        assert_eq!(cholesky(&array![[1.0, 1.0], [1.0, 1.0]]), None);
    }
}
