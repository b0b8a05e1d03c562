//! Stands a few of a turn's positions in for all of them.
//!
//! The positions are cut into groups, finely where they are likely and coarsely where they are not,
//! and each group keeps one. Every other position is replaced by a mixture of two kept ones that
//! has its own mean, so that thinning adds no bias of the first order.

use std::ops::Range;

/// What two positions with the same coordinates may still differ by, squared, in rolls.
const UNSEEN: f32 = 0.03 * 0.03;
/// A second stand-in is looked for among this many kept positions.
const NEIGHBOURS: usize = 6;

/// A position as thinning sees it.
#[derive(Clone, Copy)]
pub struct Point {
    /// Only positions of one kind can stand in for each other. Kind 0 is always kept.
    pub kind: u8,
    pub weight: f32,
    /// In rolls, each scaled by how much it matters. Mixtures match the first exactly.
    pub at: [f32; 3],
}

/// A mixture of two kept positions.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: [u32; 2],
    /// The second one's part.
    pub share: f32,
}

impl Link {
    pub fn parts(self) -> [(usize, f64); 2] {
        let share = f64::from(self.share);
        [(self.to[0] as usize, 1.0 - share), (self.to[1] as usize, share)]
    }
}

type Member = (Point, u32);

/// The indices of the points to keep, and each point's link to places in that list. Those of kind
/// 0 come first, in their own order. A group is cut while its weighted variance exceeds `tolerance`.
pub fn thin(points: &[Point], tolerance: f32) -> (Vec<u32>, Vec<Link>) {
    let mut members: Vec<Member> = points.iter().copied().zip(0..).collect();
    members.sort_by_key(|member| member.0.kind);
    let (mut kept, mut links) = (Vec::new(), vec![Link::default(); points.len()]);
    for kind in members.chunk_by_mut(|a, b| a.0.kind == b.0.kind) {
        let mut groups: Vec<(Member, Range<usize>)> = Vec::new();
        if kind[0].0.kind == 0 {
            groups.extend(kind.iter().zip(0..).map(|(&member, at)| (member, at..at + 1)));
        } else {
            cut(kind, 0, tolerance, &mut groups);
            groups.sort_by(|a, b| a.0.0.at[0].total_cmp(&b.0.0.at[0]));
        }
        let spots: Vec<[f32; 3]> = groups.iter().map(|(keeper, _)| keeper.0.at).collect();
        for (own, (_, range)) in groups.iter().enumerate() {
            for (point, index) in &kind[range.clone()] {
                let (other, share) = partner(&point.at, own, &spots);
                let to = [own, other].map(|place| (kept.len() + place) as u32);
                links[*index as usize] = Link { to, share };
            }
        }
        kept.extend(groups.iter().map(|(keeper, _)| keeper.1));
    }
    (kept, links)
}

fn distance(a: &[f32; 3], b: &[f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis])).sum()
}

/// Adds each group's keeper, and its range in a list where `members` begins at `start`.
fn cut(
    members: &mut [Member],
    start: usize,
    tolerance: f32,
    groups: &mut Vec<(Member, Range<usize>)>,
) {
    let origin = members[0].0.at;
    let (mut weight, mut heaviest, mut sums, mut squares) = (0.0, 0.0_f32, [0.0; 3], [0.0; 3]);
    for (point, _) in members.iter() {
        weight += point.weight;
        heaviest = heaviest.max(point.weight);
        for axis in 0..3 {
            let offset = point.at[axis] - origin[axis];
            sums[axis] += point.weight * offset;
            squares[axis] += point.weight * offset * offset;
        }
    }
    let centre: [f32; 3] = std::array::from_fn(|axis| origin[axis] + sums[axis] / weight);
    let spread: [f32; 3] = std::array::from_fn(|i| squares[i] - sums[i] * sums[i] / weight);
    let error = spread.iter().sum::<f32>() + UNSEEN * (weight - heaviest);
    if error > tolerance && members.len() > 1 {
        let axis = (0..3).max_by(|&a, &b| spread[a].total_cmp(&spread[b])).expect("three axes");
        let below = itertools::partition(members.iter_mut(), |m| m.0.at[axis] < centre[axis]);
        let half = if below % members.len() == 0 { members.len() / 2 } else { below };
        let (low, high) = members.split_at_mut(half);
        cut(low, start, tolerance, groups);
        return cut(high, start + half, tolerance, groups);
    }
    let cost = |(point, _): &Member| weight * distance(&point.at, &centre) - UNSEEN * point.weight;
    let keeper = members.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("some member");
    groups.push((*keeper, start..start + members.len()));
}

/// The kept position on the far side of a point that mixes best with its own, and its share.
fn partner(at: &[f32; 3], own: usize, kept: &[[f32; 3]]) -> (usize, f32) {
    /// How much the width of a mixture counts, beside missing the other coordinates.
    const BLUR: f32 = 0.02;
    let from = &kept[own];
    let gap = at[0] - from[0];
    let mut best = (f32::INFINITY, own, 0.0);
    let mut offer = |other: usize| {
        let to = &kept[other];
        let share = gap / (to[0] - from[0]);
        let mixed = std::array::from_fn(|axis| from[axis] + share * (to[axis] - from[axis]));
        let cost = distance(at, &mixed) + BLUR * share * (1.0 - share) * distance(from, to);
        if cost < best.0 {
            best = (cost, other, share);
        }
    };
    if gap > 0.0 {
        let beyond = (own + 1..kept.len()).skip_while(|&other| kept[other][0] < at[0]);
        beyond.take(NEIGHBOURS).for_each(&mut offer);
    } else if gap < 0.0 {
        let beyond = (0..own).rev().skip_while(|&other| kept[other][0] > at[0]);
        beyond.take(NEIGHBOURS).for_each(&mut offer);
    }
    (best.1, best.2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixtures_keep_their_kind_and_their_mean() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut point = |index: usize| Point {
            kind: if index < 3 { 0 } else { rng.u8(1..3) },
            weight: rng.f32() / 1000.0,
            at: [4.0 * rng.f32(), 0.2 * rng.f32(), 0.0],
        };
        let points: Vec<Point> = (0..2000).map(&mut point).collect();
        let (kept, links) = thin(&points, 1e-4);
        assert!(kept[..3] == [0, 1, 2] && (20..200).contains(&kept.len()), "{}", kept.len());
        for (point, link) in points.iter().zip(links) {
            let parts = link.parts().map(|(to, share)| (points[kept[to] as usize], share));
            let mean: f64 = parts.iter().map(|(to, share)| share * f64::from(to.at[0])).sum();
            assert!(parts.iter().all(|(to, share)| to.kind == point.kind && *share >= 0.0));
            // Nothing is kept beyond the outermost points.
            let is_inside = (0.3..3.7).contains(&point.at[0]);
            assert!(!is_inside || (mean - f64::from(point.at[0])).abs() < 1e-5);
        }
    }
}
