//! Stands a few of a turn's positions in for all of them.
//!
//! The positions are cut into groups, finely where they are likely and coarsely where they are not,
//! and each group keeps one. Every other position is replaced by a mixture of two kept ones that
//! has its own mean, so that thinning adds no bias of the first order.

use std::hint::select_unpredictable;
use std::ops::Range;

/// What two positions with the same coordinates may still differ by, squared, in rolls.
const UNSEEN: f32 = 0.03 * 0.03;
/// A second stand-in is looked for among this many kept positions.
const NEIGHBOURS: usize = 8;
const KINDS: usize = 8;
/// Beyond any coordinate, and the square of any distance.
const FAR: f32 = 1e6;

/// A position as thinning sees it.
#[derive(Clone, Copy)]
pub struct Point {
    /// Only positions of one kind, below [`KINDS`], can stand in for each other. Kind 0 is always kept.
    pub kind: u8,
    pub weight: f32,
    /// In rolls, each scaled by how much it matters. Mixtures match the first exactly.
    pub at: [f32; 4],
}

/// A mixture of two kept positions.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: [u32; 2],
    /// The second one's part, in whole 65,536ths.
    pub share: f32,
}

impl Link {
    pub fn parts(self) -> [(usize, f32); 2] {
        [(self.to[0] as usize, 1.0 - self.share), (self.to[1] as usize, self.share)]
    }
}

/// A point on its way through [`cut`].
#[derive(Clone, Copy, Default)]
struct Member {
    at: [f32; 4],
    weight: f32,
    index: u32,
}

/// The kept points of one kind, axis by axis in the order of the first. Both ends are padded with
/// points that never mix well.
struct Kept([Vec<f32>; 4]);

/// The indices of the points to keep, and each point's link to places in that list. Those of kind
/// 0 come first, in their own order. A group is cut while its weighted variance exceeds `tolerance`.
/// A point's mixture has its own first coordinate, drawn a part of the way, `pull`, towards `centre`.
pub fn thin(points: &[Point], tolerance: f32, pull: f32, centre: f32) -> (Vec<u32>, Vec<Link>) {
    let mut kinds: [Vec<Member>; KINDS] = Default::default();
    let (mut kept, mut links) = (Vec::new(), vec![Link::default(); points.len()]);
    for (&Point { kind, weight, at }, index) in points.iter().zip(0..) {
        let members = &mut kinds[usize::from(kind)];
        members.reserve(if members.is_empty() { points.len() - index as usize } else { 0 });
        members.push(Member { at, weight, index });
    }
    for member in &kinds[0] {
        links[member.index as usize].to = [kept.len() as u32; 2];
        kept.push(member.index);
    }
    for members in kinds[1..].iter_mut().filter(|members| !members.is_empty()) {
        let mut groups: Vec<(Member, Range<usize>)> = Vec::with_capacity(members.len() / 2);
        let mut spare = members.clone();
        cut(members, &mut spare, 0, tolerance, &mut groups);
        groups.sort_by(|a, b| a.0.at[0].total_cmp(&b.0.at[0]));
        let spots = Kept(std::array::from_fn(|axis| {
            let spots = groups.iter().map(|(keeper, _)| keeper.at[axis]);
            [-FAR; NEIGHBOURS].into_iter().chain(spots).chain([FAR; NEIGHBOURS]).collect()
        }));
        for (own, (_, range)) in groups.iter().enumerate() {
            for &Member { mut at, index, .. } in &members[range.clone()] {
                at[0] += pull * (centre - at[0]);
                let (other, share) = spots.partner(at, own + NEIGHBOURS);
                let to = [own, other - NEIGHBOURS].map(|place| (kept.len() + place) as u32);
                links[index as usize] = Link { to, share };
            }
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
        let squares =
            (0..4).map(|axis| (member.at[axis] - centre[axis]) * (member.at[axis] - centre[axis]));
        let cost = weight * squares.sum::<f32>() - UNSEEN * member.weight;
        best = select_unpredictable(cost < best.0, (cost, member), best);
    }
    groups.push((*best.1, start..start + members.len()));
}

/// How badly a point is stood in for by its keeper, `from`, mixed with each of some others. The lowest
/// bits say which.
#[inline(never)]
fn least_cost(at: &[f32; 4], from: &[f32; 4], others: [&[f32; NEIGHBOURS]; 4]) -> i32 {
    /// How much the width of a mixture counts, beside missing the other coordinates.
    const BLUR: f32 = 0.02;
    let (gaps, mut costs) =
        (std::array::from_fn::<f32, 4, _>(|axis| at[axis] - from[axis]), [0; NEIGHBOURS]);
    for other in 0..NEIGHBOURS {
        let step = others[0][other] - from[0];
        let (share, mut missed, mut width) = (gaps[0] / step, 0.0, step * step);
        for axis in 1..4 {
            let step = others[axis][other] - from[axis];
            missed += (gaps[axis] - share * step) * (gaps[axis] - share * step);
            width += step * step;
        }
        let padding = if width > FAR { FAR } else { 0.0 };
        let cost = missed + BLUR * share * (1.0 - share) * width + padding;
        // The bits of numbers that are not negative are in their order.
        costs[other] = (cost.abs().to_bits() as usize & !(NEIGHBOURS - 1) | other) as i32;
    }
    costs.into_iter().fold(i32::MAX, i32::min)
}

impl Kept {
    /// The kept point on the far side of `at` that mixes best with its own, and its share.
    fn partner(&self, at: [f32; 4], own: usize) -> (usize, f32) {
        let (means, from) = (&self.0[0], self.0.each_ref().map(|axis| axis[own]));
        let gap = at[0] - from[0];
        if gap == 0.0 {
            return (own, 0.0);
        }
        let (sign, step) = select_unpredictable(gap > 0.0, (1.0, 1), (-1.0, -1));
        let mut beyond = own.wrapping_add_signed(step);
        while sign * means[beyond] < sign * at[0] {
            beyond = beyond.wrapping_add_signed(step);
        }
        if means[beyond].abs() == FAR {
            return (own, 0.0);
        }
        let first = select_unpredictable(gap > 0.0, beyond, beyond + 1 - NEIGHBOURS);
        let others =
            self.0.each_ref().map(|axis| axis[first..].first_chunk().expect("it is padded"));
        let other = first + least_cost(&at, &from, others) as usize % NEIGHBOURS;
        (other, (gap / (means[other] - from[0]) * 65536.0 + 0.5) as i32 as f32 / 65536.0)
    }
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
            at: [4.0 * rng.f32(), 0.2 * rng.f32(), 0.0, 0.0],
        };
        let points: Vec<Point> = (0..2000).map(&mut point).collect();
        let (kept, links) = thin(&points, 1e-4, 0.0, 0.0);
        assert!(kept[..3] == [0, 1, 2] && (20..200).contains(&kept.len()), "{}", kept.len());
        for (point, link) in points.iter().zip(links) {
            let parts = link.parts().map(|(to, share)| (points[kept[to] as usize], share));
            let mean: f32 = parts.iter().map(|(to, share)| share * to.at[0]).sum();
            assert!(parts.iter().all(|(to, share)| to.kind == point.kind && *share >= 0.0));
            // Nothing is kept beyond the outermost points.
            let is_inside = (0.3..3.7).contains(&point.at[0]);
            assert!(!is_inside || (mean - point.at[0]).abs() < 2e-5);
        }
    }
}
