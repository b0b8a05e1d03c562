//! Linear programs with a few variables and very many rows, by Mehrotra's interior-point method.
//!
//! Clarabel or HiGHS takes half a second for one fit of the article's domain, and a study makes
//! twenty with its cross-validation. Here each step solves only one equation for each variable.

use itertools::izip;
use linfa_linalg::cholesky::SolveCInplace;
use ndarray::{Array1, Array2, Axis, Zip};

/// The variables' squares cost this much, so that of equally good points the nearest to 0 wins.
const TIE_BREAK: f64 = 1e-5;
/// It stops when the cost is known to be this near the least. Costs should be of the order of 1.
const GAP: f64 = 1e-9;
const MOST_STEPS: usize = 150;

/// Minimises `costs · z`, plus each row's penalty for every unit by which `row · z` is over its limit.
/// A penalty that is high enough makes its limit a strict one.
pub(super) struct Program {
    pub costs: Array1<f64>,
    /// The rows are its columns.
    pub rows: Array2<f64>,
    pub limits: Array1<f64>,
    pub penalties: Array1<f64>,
}

/// A point of the search, or a change in one.
struct Point {
    variables: Array1<f64>,
    /// What it would gain to raise each row's limit. It lies between 0 and the row's penalty.
    prices: Array1<f64>,
    /// How far each row is under its limit, and over it. One of the two goes to 0.
    under: Array1<f64>,
    over: Array1<f64>,
}

/// The longest share of a change that keeps every value above 0, up to all of it.
fn reach<'a>(pairs: impl Iterator<Item = (&'a f64, f64)>) -> f64 {
    let steepest = pairs.fold(
        0.0,
        |most, (value, change)| if -change > most * value { -change / value } else { most },
    );
    (0.9995 / steepest).min(1.0)
}

impl Program {
    fn values(&self, variables: &Array1<f64>) -> Array1<f64> {
        let mut values = Array1::zeros(self.limits.len());
        izip!(self.rows.rows(), variables).for_each(|(row, &times)| values.scaled_add(times, &row));
        values
    }

    /// The best variables, and each row's price. `prices` is a guess, inside the penalties.
    pub(super) fn solve(&self, prices: Array1<f64>) -> (Array1<f64>, Array1<f64>) {
        let mut now = Point {
            variables: Array1::zeros(self.costs.len()),
            under: self.limits.mapv(|limit| limit.max(0.0) + 0.5),
            over: self.limits.mapv(|limit| (-limit).max(0.0) + 0.5) * &prices
                / (&self.penalties - &prices),
            prices,
        };
        for _ in 0..MOST_STEPS {
            if self.step(&mut now).is_none() {
                break;
            }
        }
        (now.variables, now.prices)
    }

    /// `None` when it is at the optimum, or as near as the arithmetic can go.
    fn step(&self, now: &mut Point) -> Option<()> {
        let spare = &self.penalties - &now.prices;
        let gap = now.prices.dot(&now.under) + spare.dot(&now.over);
        let slack = &self.limits - self.values(&now.variables);
        let unbalanced = -(self.rows.dot(&now.prices) + &self.costs + &now.variables * TIE_BREAK);
        let misfit = izip!(&slack, &now.under, &now.over, &now.prices)
            .map(|(slack, under, over, price)| (slack - under + over).abs() * price);
        if gap + misfit.sum::<f64>() + unbalanced.abs().sum() < GAP || gap < GAP * GAP {
            return None;
        }
        let (per_price, per_spare) = (now.prices.recip(), spare.recip());
        let firmness = (&now.under * &per_price + &now.over * &per_spare).recip();
        let mut system = (&self.rows * &firmness).dot(&self.rows.t());
        system.diag_mut().mapv_inplace(|it| it * (1.0 + 1e-14) + TIE_BREAK);
        // Newton's step towards these products of price and under, and of spare and over.
        let towards = |under: Array1<f64>, over: Array1<f64>| {
            let (mut under, mut over) = (under * &per_price, over * &per_spare);
            let pull = Zip::from(&under).and(&over).and(&slack).and(&firmness);
            let pull =
                pull.map_collect(|under, over, slack, firmness| (under - over - slack) * firmness);
            let wanted = (&unbalanced - self.rows.dot(&pull)).insert_axis(Axis(1));
            let variables = system.clone().solvec_into(wanted).ok()?.remove_axis(Axis(1));
            let prices = self.values(&variables) * &firmness + pull;
            Zip::from(&mut under)
                .and(&now.under)
                .and(&prices)
                .and(&per_price)
                .for_each(|change, old, price, per| *change -= old * (1.0 + price * per));
            Zip::from(&mut over)
                .and(&now.over)
                .and(&prices)
                .and(&per_spare)
                .for_each(|change, old, price, per| *change -= old * (1.0 - price * per));
            let own = reach(izip!(&now.under, under.iter().copied()))
                .min(reach(izip!(&now.over, over.iter().copied())));
            let dual = reach(izip!(&now.prices, prices.iter().copied()))
                .min(reach(izip!(&spare, prices.iter().map(|it| -it))));
            variables.iter().all(|it| it.is_finite()).then_some((
                Point { variables, prices, under, over },
                own,
                dual,
            ))
        };
        let zeros = Array1::zeros(slack.len());
        let (first, own, dual) = towards(zeros.clone(), zeros)?;
        // How far a bold step gets says how boldly to aim, and corrects for its own curvature.
        let (under, over) = (&now.under + &first.under * own, &now.over + &first.over * own);
        let left =
            now.prices.dot(&under) + spare.dot(&over) + dual * first.prices.dot(&(under - over));
        let aim = (left / gap).powi(3) * gap / (2 * slack.len()) as f64;
        let (change, own, dual) =
            towards(aim - first.under * &first.prices, aim + first.over * &first.prices)?;
        now.variables.scaled_add(own, &change.variables);
        now.under.scaled_add(own, &change.under);
        now.over.scaled_add(own, &change.over);
        now.prices.scaled_add(dual, &change.prices);
        Some(())
    }
}
