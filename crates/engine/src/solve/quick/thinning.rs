//! Stands a few of a turn's positions in for all of them.
//!
//! The positions are cut into groups, finely where they are likely and coarsely where they are not,
//! and each group keeps one. Every other position is replaced by a mixture of kept ones.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::mixture::{Link, Recipe, Spot, squared_distance};

/// What two positions with the same coordinates may still differ by, squared, in rolls.
const UNSEEN: f32 = 0.056 * 0.056;
/// How much further from its group's centre a likelier position may lie and be kept, squared. The likely
/// ones are not typical, so this is small.
const LIKELIER: f32 = 0.013 * 0.013;
const KINDS: usize = 8;

/// A position as thinning sees it.
#[derive(Clone, Copy)]
pub struct Point {
    /// Only positions of one kind, below [`KINDS`], can stand in for each other. Kind 0 is always kept.
    pub kind: u8,
    pub weight: f32,
    pub at: Spot,
}

/// A point on its way through [`cut`].
#[derive(Clone, Copy, Default)]
struct Member {
    at: Spot,
    weight: f32,
    index: u32,
}

/// The indices of the points to keep, and each point's link to places in that list. Those of kind
/// 0 come first, in their own order. A group is cut while its weighted variance exceeds its kind's `tolerance`.
pub fn thin(points: &[Point], tolerance: impl Fn(usize) -> f32) -> (Vec<u32>, Vec<Link>) {
    let mut kinds: [Vec<Member>; KINDS] = Default::default();
    let (mut kept, mut links) = (Vec::new(), vec![Link::default(); points.len()]);
    for (&Point { kind, weight, at }, index) in points.iter().zip(0..) {
        let members = &mut kinds[usize::from(kind)];
        members.reserve(if members.is_empty() { points.len() - index as usize } else { 0 });
        members.push(Member { at, weight, index });
    }
    for member in &kinds[0] {
        links[member.index as usize] = Link::whole(kept.len());
        kept.push(member.index);
    }
    for (kind, members) in kinds.iter_mut().enumerate().skip(1).filter(|it| !it.1.is_empty()) {
        let mut groups: Vec<(Member, Range<usize>)> = Vec::with_capacity(members.len() / 2);
        let mut spare = members.clone();
        cut(members, &mut spare, 0, tolerance(kind), &mut groups);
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
            links[keeper.index as usize] = Link::whole(kept.len() + own);
        }
        kept.extend(groups.iter().map(|(keeper, _)| keeper.index));
    }
    (kept, links)
}

/// About the first member: the weighted sums of each coordinate and of its square, then the whole
/// weight and the greatest.
#[inline(never)]
fn add_up(members: &[Member], [sums, squares]: &mut [[f32; 4]; 2]) -> [f32; 2] {
    let (origin, mut whole, mut heaviest) = (members[0].at, 0.0, 0.0);
    for &Member { at, weight, .. } in members {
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

/// Adds each group's keeper, and its range in a list where `members` begins at `start`.
fn cut(
    members: &mut [Member],
    spare: &mut [Member],
    start: usize,
    tolerance: f32,
    groups: &mut Vec<(Member, Range<usize>)>,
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
        // Writing each member to both sides is quicker than guessing wrong half the time.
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
    fn mixtures_keep_their_kind_their_mean_and_the_variance() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = |index: usize| Point {
            kind: if index < 3 { 0 } else { rng.u8(1..3) },
            weight: rng.f32() / 1000.0,
            at: [4.0 * rng.f32(), 0.05 * rng.f32(), 0.0, 0.0],
        };
        let points: Vec<Point> = (0..2000).map(&mut point).collect();
        let (kept, links) = thin(&points, |_| 1e-3);
        assert!(kept[..3] == [0, 1, 2] && (20..60).contains(&kept.len()), "{}", kept.len());
        let mut widened = 0.0;
        for (point, link) in points.iter().zip(links) {
            let parts = link.parts().map(|(to, share)| (points[kept[to] as usize], share));
            let moment = |power: i32| -> f32 {
                parts.iter().map(|(to, share)| share * (to.at[0] - point.at[0]).powi(power)).sum()
            };
            assert!(parts.iter().all(|(to, share)| to.kind == point.kind || *share == 0.0));
            assert!(moment(0) == 1.0 && moment(1).abs() < 5e-3, "{}", moment(1));
            widened += point.weight * moment(2);
        }
        // Averages of the two neighbours would add about 0.01.
        assert!(widened.abs() < 1e-3, "{widened}");
    }
}
