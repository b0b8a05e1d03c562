//! The ranges into which a count sorts positions: the entries of a table, or the cases of a split.

use itertools::Itertools;
use pipple_engine::error::{Result, require};
use pipple_engine::text::trimmed;

use super::{Expression, Feature, TableEntry, Term};

/// Values that differ by less are one value, blurred by floating-point arithmetic.
const NOISE: f64 = 1e-9;
const LONGEST: usize = 1_000;

/// Every value of the count is in just one level, so a value that was never seen goes with the
/// nearest one below it, or else with the lowest.
#[derive(Clone, Debug)]
pub struct Levels {
    count: Expression,
    /// Where each level but the first starts.
    cuts: Vec<f64>,
}

/// The different values, rising.
pub fn distinct(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    // Adding 0 turns -0 into 0.
    let values =
        values.into_iter().map(|value| value + 0.0).dedup().sorted_unstable_by(f64::total_cmp);
    values.dedup_by(|low, high| high - low <= NOISE * high.abs()).collect()
}

/// The number with the fewest decimals that parts two neighbouring values.
pub fn cut_between(low: f64, high: f64) -> f64 {
    let cut = |places: i32| {
        let scale = libm::exp10(places.into());
        (high * scale).floor() / scale
    };
    (0..12).map(cut).find(|&cut| cut - low > NOISE * cut.abs() && cut <= high).unwrap_or(high)
}

impl Levels {
    /// Refuses a count that leaves no room for its tests, within the limits of an expression.
    pub fn check(count: &Expression) -> Result<()> {
        require!(
            count.text.chars().count() <= LONGEST
                && format!("(({count}))").parse::<Expression>().is_ok(),
            "the count of a table or a split has at most {LONGEST} characters, and brackets 30 deep"
        );
        Ok(())
    }

    /// A level for each of some [`distinct`] values.
    pub fn of_values(count: &Expression, values: &[f64]) -> Self {
        let cuts = values.array_windows().map(|&[low, high]| cut_between(low, high));
        Self { count: count.clone(), cuts: cuts.collect() }
    }

    /// Below a threshold, and from it.
    pub fn at(count: &Expression, threshold: f64) -> Self {
        Self { count: count.clone(), cuts: vec![threshold] }
    }

    /// The level of a value of the count.
    pub fn place(&self, value: f64) -> usize {
        self.cuts.partition_point(|&cut| cut <= value)
    }

    /// Each level's test, from the lowest.
    pub fn tests(&self) -> Vec<Expression> {
        let (count, is_whole) = (self.count.as_operand(), self.count.root.is_whole());
        let test = |level: usize| {
            let low = level.checked_sub(1).map(|below| self.cuts[below]);
            match (low, self.cuts.get(level)) {
                (None, None) => "true".into(),
                (None, _) if self.count.root.is_test() => format!("not ({})", self.count),
                _ if self.count.root.is_test() => self.count.to_string(),
                _ if self.count.is_test() => format!("{count} == {level}"),
                (None, Some(high)) if is_whole => format!("{count} <= {}", high - 1.0),
                (None, Some(high)) => format!("{count} < {high}"),
                (Some(low), None) => format!("{count} >= {low}"),
                (Some(low), Some(high)) if is_whole && high - low == 1.0 => {
                    format!("{count} == {low}")
                }
                (Some(low), Some(high)) => format!("{count} >= {low} and {count} < {high}"),
            }
        };
        let tests = (0..=self.cuts.len()).map(|level| test(level).parse());
        tests.try_collect().expect("a count is checked to leave room for its tests")
    }

    /// A term for each entry of a table, named as `ace[2]`. Its coefficient is yet to be set.
    pub fn entries(&self, table: &Feature, values: &[f64]) -> Vec<Term> {
        let entry = |(expression, &value): (Expression, &f64)| Term {
            feature: Feature {
                name: format!("{}[{}]", table.name, trimmed(value, 9)),
                expression,
                words: None,
            },
            coefficient: 0.0,
            entry: Some(TableEntry { table: table.clone(), value }),
        };
        self.tests().into_iter().zip(values).map(entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::any_position;

    use super::*;

    #[test]
    fn every_position_passes_just_the_test_of_its_level_even_if_its_value_is_new() {
        let mut rng = fastrand::Rng::with_seed(4);
        for text in ["p1", "men % 2", "p1 > 2 or p2 == 0", "pips / men", "s", "2 * p3 - 4"] {
            let count: Expression = text.parse().unwrap();
            let positions = (0..200).map(|n| any_position(&mut rng, 3 + n % 12, 6)).collect_vec();
            let seen = distinct(positions[..8].iter().map(|it| count.of(it).unwrap()));
            let levels = Levels::of_values(&count, &seen);
            assert!(seen.len() > 1 && seen.iter().map(|&it| levels.place(it)).eq(0..seen.len()));
            for position in &positions {
                let tests = levels.tests().into_iter();
                let passed = tests.positions(|test| test.of(position) == Some(1.0)).collect_vec();
                assert_eq!(passed, [levels.place(count.of(position).unwrap())], "{text}");
            }
        }
        assert_eq!([cut_between(2.2, 7.0 / 3.0), cut_between(-3.0, 0.0)], [2.3, 0.0]);
        assert_eq!(distinct([0.1 + 0.2, 0.3, -0.0]), [0.0, 0.3]);
    }
}
