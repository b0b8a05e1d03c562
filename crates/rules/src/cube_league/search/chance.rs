//! A winning chance without division: so much at the last take, and so much less for each pip short
//! of it. The true curve flattens above that, so each pip beyond it adds only half as much.

use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};

/// The counts at which a pip's worth may change.
const ENDS: [i32; 10] = [10, 15, 20, 25, 30, 40, 50, 60, 70, 80];
const CHANGES: usize = 3;
const WORTHS: [f64; 13] = [2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 10.0, 12.0, 15.0, 1.0, 1.5, 2.5];

/// The winning chances to fit on: a little more than those at which cubes turn for money, since a
/// score moves them.
pub(crate) const FITTED_CHANCES: RangeInclusive<f64> = 0.45..=0.95;

/// A race in which the cube may turn.
pub(crate) struct Close {
    pub count: f64,
    /// The lead, less the last take.
    pub beyond: f64,
    pub percent: f64,
    pub weight: f64,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Chance {
    pub at_last_take: i32,
    /// A pip's worth in percent, for counts under each end. The last has no end.
    pub worths: Vec<(i32, f64)>,
}

/// The chance with the least squared error.
pub(crate) fn fit_chance(races: &[Close]) -> Chance {
    let errors = |at_last_take: i32| {
        let mut errors = [[0.0; WORTHS.len()]; ENDS.len() + 1];
        for race in races {
            let span = ENDS.partition_point(|&end| f64::from(end) <= race.count);
            for (error, worth) in errors[span].iter_mut().zip(WORTHS) {
                let said = f64::from(at_last_take) + worth * race.beyond.min(race.beyond / 2.0);
                *error += race.weight * (said.clamp(0.0, 100.0) - race.percent).powi(2);
            }
        }
        (at_last_take, errors)
    };
    let divisions = (1..=ENDS.len()).combinations(CHANGES);
    let choices =
        iproduct!((70..=84).map(errors), divisions).map(|((at_last_take, errors), inner)| {
            let piece = |(from, to): (usize, usize)| {
                let error =
                    |worth: usize| errors[from..to].iter().map(|span| span[worth]).sum::<f64>();
                let best =
                    (0..WORTHS.len()).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(0);
                (error(best), (ENDS.get(to - 1).copied().unwrap_or(i32::MAX), WORTHS[best]))
            };
            let spans = [0].into_iter().chain(inner).chain([ENDS.len() + 1]).tuple_windows();
            let (errors, worths): (Vec<f64>, Vec<_>) = spans.map(piece).unzip();
            (errors.iter().sum::<f64>(), Chance { at_last_take, worths })
        });
    choices.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are choices").1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_chance_is_found() {
        let worths = vec![(15, 10.0), (30, 5.0), (70, 2.5), (i32::MAX, 1.5)];
        let close = |(count, beyond): (i32, i32)| {
            let worth = worths.iter().find(|(end, _)| count < *end).unwrap().1;
            let (count, beyond) = (f64::from(count), f64::from(beyond));
            Close {
                count,
                beyond,
                percent: 78.0 + worth * if beyond > 0.0 { beyond / 2.0 } else { beyond },
                weight: 1.0,
            }
        };
        let races = iproduct!(1..120, -2..=1).map(close).collect_vec();
        assert_eq!(fit_chance(&races), Chance { at_last_take: 78, worths });
    }
}
