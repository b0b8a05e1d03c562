//! Thins a turn: chooses a few of its positions to stand for all of them.
//!
//! The positions are cut into groups, finely where they are likely and coarsely where they are not,
//! and each group keeps one. Every other position is replaced by a mixture of kept ones.
//!
//! A *class* holds positions that may stand for each other, because they would lose the same and
//! their coordinates mean the same. The *tolerance* is the most weighted variance within a group.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::mixture::{Mixture, Recipe, Spot, squared_distance};

/// The squared distance that is assumed between any two positions, for what their coordinates miss.
const UNSEEN: f32 = 0.056 * 0.056;
/// A group keeps the position nearest its centre, with this bonus for being likely. It is small,
/// because the likely positions are not the typical ones.
const LIKELIER: f32 = 0.013 * 0.013;
/// A mixture multiplies what the coordinates miss by the sum of its squared shares. Beyond this it is
/// *wild*, and its position is kept after all, unless it is too unlikely to matter.
const WILD: f32 = 2.0;

/// Only positions of one class can stand for each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Class {
    /// How many times the cube they would lose if the game ended now.
    pub times_lost: u8,
    /// Whether their coordinates come from a solved table, and not from the network.
    pub is_solved: bool,
}

impl Class {
    /// The positions at which a chain ends, which are all kept.
    pub(super) const END: Self = Self { times_lost: 0, is_solved: false };
}

/// A position as thinning sees it.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub class: Class,
    pub weight: f32,
    pub at: Spot,
}

/// A point on its way through [`cut`].
#[derive(Clone, Copy, Default)]
struct Grouped {
    at: Spot,
    weight: f32,
    index: u32,
}

/// Returns the indices of the points to keep, with the ends first, and each point as a mixture of
/// that list. A group is cut in two while its weighted variance exceeds the `tolerance` of its class.
/// With `keeps_wild`, it also keeps the positions whose mixtures would be [`WILD`].
pub(super) fn thin(
    points: &[Likeness],
    tolerance: impl Fn(Class) -> f32,
    keeps_wild: bool,
) -> (Vec<u32>, Vec<Mixture>) {
    let mut classes: [Vec<Grouped>; 8] = Default::default();
    let (mut kept, mut links) = (Vec::new(), vec![Mixture::default(); points.len()]);
    for (&Likeness { class, weight, at }, index) in points.iter().zip(0..) {
        let members = &mut classes[usize::from(2 * class.times_lost + u8::from(class.is_solved))];
        members.reserve(if members.is_empty() { points.len() - index as usize } else { 0 });
        members.push(Grouped { at, weight, index });
    }
    for member in &classes[0] {
        links[member.index as usize] = Mixture::whole(kept.len());
        kept.push(member.index);
    }
    for members in classes[1..].iter_mut().filter(|members| !members.is_empty()) {
        let mut groups: Vec<(Grouped, Range<usize>)> = Vec::with_capacity(members.len() / 2);
        let (mut spare, class) = (members.clone(), points[members[0].index as usize].class);
        cut(members, &mut spare, 0, tolerance(class), &mut groups);
        groups.sort_by(|a, b| a.0.at[0].total_cmp(&b.0.at[0]));
        let spots: Vec<Spot> = groups.iter().map(|(keeper, _)| keeper.at).collect();
        for (own, (keeper, range)) in groups.iter().enumerate() {
            if range.len() > 1 {
                let members = &members[range.clone()];
                let distances = members.iter().map(|it| squared_distance(&it.at, &keeper.at));
                let recipe = Recipe::new(&spots, own, kept.len(), distances.fold(0.0, f32::max));
                for member in members {
                    links[member.index as usize] = recipe.link(&member.at);
                }
            }
            links[keeper.index as usize] = Mixture::whole(kept.len() + own);
        }
        kept.extend(groups.iter().map(|(keeper, _)| keeper.index));
        let most = tolerance(class) / (WILD * UNSEEN);
        for member in members.iter().filter(|_| keeps_wild) {
            let link = &mut links[member.index as usize];
            let gain: f32 = link.parts().iter().map(|(_, share)| share * share).sum();
            if gain > WILD && gain * member.weight > most {
                *link = Mixture::whole(kept.len());
                kept.push(member.index);
            }
        }
    }
    (kept, links)
}

/// Adds up each weighted coordinate and its square, measured from the first member to keep the digits.
/// Returns the total weight and the greatest.
#[inline(never)]
fn add_up(members: &[Grouped], [sums, squares]: &mut [[f32; 4]; 2]) -> [f32; 2] {
    let (origin, mut whole, mut heaviest) = (members[0].at, 0.0, 0.0);
    for &Grouped { at, weight, .. } in members {
        whole += weight;
        heaviest = if weight > heaviest { weight } else { heaviest };
        for axis in 0..4 {
            let offset = at[axis] - origin[axis];
            sums[axis] += weight * offset;
            squares[axis] += weight * offset * offset;
        }
    }
    [whole, heaviest]
}

/// Cuts `members` across their widest coordinate until each group is within the tolerance. Adds each
/// group's keeper and its range to `groups`, counting the first member as `start`.
fn cut(
    members: &mut [Grouped],
    spare: &mut [Grouped],
    start: usize,
    tolerance: f32,
    groups: &mut Vec<(Grouped, Range<usize>)>,
) {
    let mut totals = [[0.0; 4]; 2];
    let ([weight, heaviest], [sums, squares]) = (add_up(members, &mut totals), totals);
    let shift = sums.map(|sum| sum / weight);
    let centre: [f32; 4] = std::array::from_fn(|axis| members[0].at[axis] + shift[axis]);
    let spread: [f32; 4] = std::array::from_fn(|axis| squares[axis] - sums[axis] * shift[axis]);
    let error = spread.iter().sum::<f32>() + UNSEEN * (weight - heaviest);
    if error > tolerance && members.len() > 1 {
        let axis = (1..4)
            .fold(0, |best, axis| select_unpredictable(spread[axis] > spread[best], axis, best));
        // Writing each member to both halves is quicker than a branch that cannot be predicted.
        let (mut below, mut above) = (0, 0);
        for index in 0..members.len() {
            let is_below = members[index].at[axis] < centre[axis];
            (spare[above], members[below]) = (members[index], members[index]);
            (below, above) = (below + usize::from(is_below), above + usize::from(!is_below));
        }
        members[below..].copy_from_slice(&spare[..above]);
        let half = if below == 0 || above == 0 { members.len() / 2 } else { below };
        let (low, high) = members.split_at_mut(half);
        cut(low, spare, start, tolerance, groups);
        return cut(high, spare, start + half, tolerance, groups);
    }
    let mut best = (f32::INFINITY, &members[0]);
    for member in members.iter() {
        let cost = weight * squared_distance(&member.at, &centre) - LIKELIER * member.weight;
        best = select_unpredictable(cost < best.0, (cost, member), best);
    }
    groups.push((*best.1, start..start + members.len()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixtures_keep_their_class_their_mean_and_the_variance() {
        let mut rng = fastrand::Rng::with_seed(1);
        let classes = [false, true].map(|is_solved| Class { times_lost: 1, is_solved });
        let mut point = |index: usize| Likeness {
            class: if index < 3 { Class::END } else { classes[usize::from(rng.u8(1..3)) - 1] },
            weight: rng.f32() / 1000.0,
            at: [4.0 * rng.f32(), 0.05 * rng.f32(), 0.0, 0.0],
        };
        let points: Vec<Likeness> = (0..2000).map(&mut point).collect();
        let (kept, links) = thin(&points, |_| 1e-3, false);
        assert!(kept[..3] == [0, 1, 2] && (20..60).contains(&kept.len()), "{}", kept.len());
        let mut widened = 0.0;
        for (point, link) in points.iter().zip(links) {
            let parts = link.parts().map(|(to, share)| (points[kept[to] as usize], share));
            let moment = |power: i32| -> f32 {
                parts.iter().map(|(to, share)| share * (to.at[0] - point.at[0]).powi(power)).sum()
            };
            assert!(parts.iter().all(|(to, share)| to.class == point.class || *share == 0.0));
            assert!(moment(0) == 1.0 && moment(1).abs() < 5e-3, "{}", moment(1));
            widened += point.weight * moment(2);
        }
        // Averages of the two neighbours would add about 0.01.
        assert!(widened.abs() < 1e-3, "{widened}");
    }

    /// A mixture of points along a line can reach one far off it only by huge shares.
    #[test]
    fn a_position_whose_mixture_would_be_wild_is_kept() {
        let class = Class { times_lost: 1, is_solved: false };
        let point = |weight: f32, x: f32, y: f32| Likeness { class, weight, at: [x, y, 0.0, 0.0] };
        let line = (0..8).map(|at| point(0.1, 0.1 * at as f32, 0.02 * (at % 2) as f32));
        let points: Vec<Likeness> = line.chain([point(1e-4, 0.3, 0.3)]).collect();
        let is_kept = |keeps_wild| thin(&points, |_| 2e-5, keeps_wild).0.contains(&8);
        assert!(is_kept(true) && !is_kept(false));
    }
}
