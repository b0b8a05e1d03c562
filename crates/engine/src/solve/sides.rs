//! The exact rolls that any list of one-sided positions need.

use rayon::prelude::*;

use super::DistributionTable;
use super::distribution::Reached;
use super::means::Means;
use super::sharing::{Job, share};
use crate::board::Position;
use crate::context::Context;
use crate::enumerate::Envelope;

/// From this many on, keeping every bearoff's distribution beats following each one's plays.
const MANY_FAMILIES: usize = 8;

/// How many rolls one side needs.
#[derive(Clone, Debug)]
pub struct Rolls {
    pub mean: f64,
    /// `None` when the mean is exact.
    pub standard_error: Option<f64>,
    /// The chance of needing exactly `n` rolls.
    pub distribution: Vec<f64>,
}

impl Rolls {
    fn exact(mean: f64, distribution: Vec<f64>) -> Self {
        Self { mean, standard_error: None, distribution }
    }
}

impl Job for Envelope {
    fn cost(&self) -> u64 {
        self.size()
    }

    fn covers(&self, other: &Self) -> bool {
        self.covers(other)
    }

    fn union(&self, other: &Self) -> Self {
        self.union(other)
    }
}

/// The rolls of every position of every family. A family is a position, then any that it can reach.
///
/// The caller makes sure that each first envelope fits the budget. A cancelled job returns too few.
pub fn solve_sides(families: &[Vec<Position>], context: &Context) -> Vec<Vec<Rolls>> {
    let limit = context.max_states();
    let wholes: Vec<Envelope> = families.iter().map(|family| Envelope::of(&family[0])).collect();
    let (home, races): (Vec<_>, Vec<_>) = (0..families.len())
        .map(|family| (family, wholes[family]))
        .partition(|&(family, _)| wholes[family].is_home() && families.len() >= MANY_FAMILIES);
    let (home, races) = (share(&home, |_| true), share(&races, |job| job.size() <= limit / 2));
    let states = home.iter().chain(&races).map(|(envelope, _)| envelope.size());
    context.stage("Solving each side", states.sum());

    let mut solved: Vec<(usize, Vec<Rolls>)> = Vec::new();
    for (envelope, members) in home {
        let table = DistributionTable::solve(envelope, 0, context, |_| {});
        let answer = |position: &Position| {
            let rank = table.means.ranking.rank(position);
            Rolls::exact(table.means.rolls(rank), table.of(rank).to_vec())
        };
        let answers = |family: usize| (family, families[family].iter().map(answer).collect());
        solved.extend(members.into_iter().map(answers));
    }
    let answers = |family: usize, means: &Means| {
        let ranks: Vec<usize> = families[family].iter().map(|p| means.ranking.rank(p)).collect();
        let reached = Reached::new(means, ranks.iter().copied());
        let answer =
            |&start: &usize| Rolls::exact(means.rolls(ranks[start]), reached.distribution(start));
        (family, context.side_by_side(&(0..ranks.len()).collect::<Vec<_>>(), answer))
    };
    for together in fitting_together(&races, limit) {
        let tables: Vec<Means> =
            together.par_iter().map(|(envelope, _)| Means::solve(*envelope, context)).collect();
        if context.is_cancelled() {
            break;
        }
        let members = together
            .iter()
            .zip(&tables)
            .flat_map(|((_, members), means)| members.iter().map(move |&family| (family, means)));
        let members: Vec<_> = members.collect();
        solved.extend(context.side_by_side(&members, |&(family, means)| answers(family, means)));
    }
    solved.sort_by_key(|&(family, _)| family);
    solved.into_iter().map(|(_, rolls)| rolls).collect()
}

/// Splits the jobs into runs whose tables fit in memory at the same time.
fn fitting_together<T>(
    jobs: &[(Envelope, T)],
    limit: u64,
) -> impl Iterator<Item = &[(Envelope, T)]> {
    let mut rest = jobs;
    std::iter::from_fn(move || {
        let mut states = rest.first()?.0.size();
        let more = rest[1..].iter().take_while(|(envelope, _)| {
            states += envelope.size();
            states <= limit
        });
        rest.split_off(..1 + more.count())
    })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::any_position;
    use crate::solve::naive::Naive;

    fn alone(position: Position, context: &Context) -> Rolls {
        solve_sides(&[vec![position]], context).remove(0).remove(0)
    }

    #[test]
    fn known_races() {
        for (text, pipples) in [
            ("7:1", 136.4198),
            ("12:1", 207.1802),
            ("24:1", 350.2077),
            ("13:1 8:2 6:3 4:2", 759.6498),
            ("10:2 5:1 3:3 2:4 1:5", 840.0638),
            ("7 5 3 0 0 0", 1053.9055),
        ] {
            let position = text.parse().unwrap();
            let rolls = alone(position, &Context::default());
            assert!((100.0 * rolls.mean - pipples).abs() < 1e-4, "{text}: {rolls:?}");
        }
    }

    #[test]
    fn small_positions_match_a_naive_solver_alone_and_together() {
        let mut rng = fastrand::Rng::with_seed(3);
        let shapes = [(7, 6), (5, 9), (3, 25)].into_iter().cycle().take(90);
        let positions: Vec<_> = shapes.map(|(men, top)| any_position(&mut rng, men, top)).collect();
        let families: Vec<_> = positions.iter().map(|&position| vec![position]).collect();
        let together = solve_sides(&families, &Context::default());
        let mut naive = Naive::default();
        for (position, together) in positions.into_iter().zip(together) {
            let alone = alone(position, &Context::default());
            assert!((alone.mean - naive.rolls(&position)).abs() < 1e-12, "{position}");
            let chances = alone.distribution.iter().zip_eq(&together[0].distribution);
            assert!(chances.into_iter().all(|(a, b)| (a - b).abs() < 1e-14), "{position}");
            let mean: f64 = alone.distribution.iter().enumerate().map(|(n, p)| n as f64 * p).sum();
            assert!((mean - alone.mean).abs() < 1e-12, "{position}");
        }
    }
}
