//! Groups many questions into few jobs, so that what they share is solved once.

use std::cmp::Reverse;

use itertools::Itertools;

/// A set of states that can be solved in one go.
pub(super) trait Job: Copy {
    /// The number of states.
    fn cost(&self) -> u64;
    fn covers(&self, other: &Self) -> bool;
    fn union(&self, other: &Self) -> Self;
}

/// Jobs that cover all of `wanted`, each with the indices it covers. Merged jobs pass `fits`.
pub(super) fn share<J: Job>(
    wanted: &[(usize, J)],
    fits: impl Fn(&J) -> bool,
) -> Vec<(J, Vec<usize>)> {
    let cost =
        |groups: &Vec<(J, Vec<usize>)>| groups.iter().map(|(job, _)| job.cost()).sum::<u64>();
    std::cmp::min_by_key(group(wanted, &fits, true), group(wanted, &fits, false), cost)
}

/// A job grows to take a question in if that costs less than the question alone. With `is_bold`,
/// it may cost as much as all the questions still to come, which pays when they are alike.
fn group<J: Job>(
    wanted: &[(usize, J)],
    fits: &impl Fn(&J) -> bool,
    is_bold: bool,
) -> Vec<(J, Vec<usize>)> {
    let mut groups: Vec<(J, Vec<usize>)> = Vec::new();
    let mut unplaced: u64 = wanted.iter().map(|(_, job)| job.cost()).sum();
    for &(index, job) in wanted.iter().sorted_by_key(|(_, job)| Reverse(job.cost())) {
        let covering = groups.iter().position(|(group, _)| group.covers(&job));
        let chosen = covering.or_else(|| {
            let grown = groups.iter().map(|(group, _)| (group.union(&job), group.cost()));
            grown
                .enumerate()
                .map(|(place, (union, before))| (union.cost() - before, place, union))
                .filter(|&(growth, ..)| growth <= if is_bold { unplaced } else { job.cost() })
                .sorted_by_key(|&(growth, place, _)| (growth, place))
                .find(|(.., union)| fits(union))
                .map(|(_, place, union)| {
                    groups[place].0 = union;
                    place
                })
        });
        match chosen {
            Some(place) => groups[place].1.push(index),
            None => groups.push((job, vec![index])),
        }
        unplaced -= job.cost();
    }
    groups
}
