//! Names beside the points of a plot. One that might be taken for another point's has a leader line.

use itertools::{Itertools, iproduct};
use pipple_page::figure::{GREY, PAPER, Point};

use crate::canvas::{Align, Canvas};
use crate::font::SMALL;

/// Left, top, right and bottom.
type Extent = [f64; 4];

/// The room that a dot takes around its centre, and half the height of a name.
const DOT: f64 = 10.0;
const HALF: f64 = 11.0;
/// A name needs no line if it is beside its own point, and no other point is this near it.
const CLEAR: f64 = 26.0;
const BESIDE: f64 = 14.0;

struct Label {
    extent: Extent,
    /// From the edge of its dot to the name.
    leader: Option<[Point; 2]>,
}

fn nearest(extent: &Extent, (x, y): Point) -> Point {
    (x.clamp(extent[0], extent[2]), y.clamp(extent[1], extent[3]))
}

fn distance(extent: &Extent, point: Point) -> f64 {
    let near = nearest(extent, point);
    (near.0 - point.0).hypot(near.1 - point.1)
}

impl Label {
    /// Every place to try, the nearest first.
    fn around(point: Point, wide: f64, others: &[Point]) -> impl Iterator<Item = Self> {
        let ways = [
            (1.0, 0.0),
            (-1.0, 0.0),
            (0.8, -0.6),
            (0.8, 0.6),
            (-0.8, -0.6),
            (-0.8, 0.6),
            (0.0, -1.0),
            (0.0, 1.0),
        ];
        iproduct!([BESIDE, 34.0, 56.0, 84.0, 120.0], ways)
            .map(move |(far, (across, down)): (f64, Point)| {
                let end = (point.0 + far * across, point.1 + far * down);
                let left = end.0 - wide * if across == 0.0 { 0.5 } else { f64::from(across < 0.0) };
                let middle = end.1 + if across == 0.0 { HALF * down } else { 0.0 };
                let extent = [left, middle - HALF, left + wide, middle + HALF];
                let is_clear =
                    far == BESIDE && others.iter().all(|&other| distance(&extent, other) >= CLEAR);
                let leader = [DOT, far - 3.0]
                    .map(|length| (point.0 + length * across, point.1 + length * down));
                (is_clear || far > BESIDE)
                    .then_some(Self { extent, leader: (!is_clear).then_some(leader) })
            })
            .flatten()
    }

    /// Points along its leader.
    fn trail(&self) -> impl Iterator<Item = Point> {
        let along = |([from, to], step): ([Point; 2], u8)| {
            let share = f64::from(step) / 16.0;
            (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
        };
        iproduct!(self.leader, 0..=16).map(along)
    }

    /// How many points, names and leaders it runs into.
    fn clashes(&self, others: &[Point], placed: &[Self]) -> usize {
        let (a, crosses) = (&self.extent, |label: &Self, extent: &Extent| {
            label.trail().any(|it| distance(extent, it) < 2.0)
        });
        let is_near = |a: Point, b: Point, gap: f64| (a.0 - b.0).hypot(a.1 - b.1) < gap;
        let on_point = |&&point: &&Point| {
            distance(a, point) < DOT + 4.0 || self.trail().any(|it| is_near(it, point, DOT - 1.0))
        };
        let on_label = |other: &&Self| {
            let b = &other.extent;
            a[0] < b[2] + CLEAR && b[0] < a[2] + CLEAR && a[1] < b[3] && b[1] < a[3]
                || crosses(self, b)
                || crosses(other, a)
                || iproduct!(self.trail(), other.trail().collect_vec())
                    .any(|(a, b)| is_near(a, b, 4.0))
        };
        others.iter().filter(on_point).count() + 2 * placed.iter().filter(on_label).count()
    }
}

/// A place for each name, given its point and its width. The most crowded points choose first.
fn arrange(named: &[(Point, f64)], points: &[Point], room: Extent) -> Vec<Label> {
    let crowd =
        |(x, y): Point| points.iter().filter(|it| (it.0 - x).hypot(it.1 - y) < 3.0 * CLEAR).count();
    let order =
        (0..named.len()).sorted_by_key(|&name| points.len() - crowd(named[name].0)).collect_vec();
    let mut placed: Vec<Label> = Vec::new();
    for &name in &order {
        let ((point, wide), mut others) = (named[name], points.to_vec());
        points.iter().position(|&it| it == point).map(|own| others.remove(own));
        let fault = |label: &Label| {
            let a = label.extent;
            (
                a[0] < room[0] || a[1] < room[1] || a[2] > room[2] || a[3] > room[3],
                label.clashes(&others, &placed),
            )
        };
        placed.extend(Label::around(point, wide, &others).min_by_key(fault));
    }
    order.into_iter().zip(placed).sorted_by_key(|it| it.0).map(|it| it.1).collect()
}

pub(crate) fn draw(canvas: &Canvas, named: &[(Point, &String)], points: &[Point], room: Extent) {
    let sized = named.iter().map(|&(point, name)| (point, SMALL.width(name))).collect_vec();
    for (Label { extent, leader }, (_, name)) in
        arrange(&sized, points, room).into_iter().zip(named)
    {
        leader.iter().for_each(|ends| canvas.line(ends, 1.5, GREY));
        canvas.rectangle((extent[0], extent[1] + 2.0), (extent[2], extent[3] - 2.0), PAPER);
        canvas.text(name, (extent[0], extent[1] + HALF), SMALL, Align::Left);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_nearest_to_its_own_point_or_has_a_line_to_it() {
        let points = [
            (200.0, 300.0),
            (208.0, 296.0),
            (170.0, 255.0),
            (100.0, 302.0),
            (220.0, 350.0),
            (700.0, 100.0),
        ];
        let labels = arrange(&points.map(|point| (point, 90.0)), &points, [0.0, 0.0, 900.0, 500.0]);
        for (place, (label, point)) in labels.iter().zip(points).enumerate() {
            let others = points.into_iter().filter(|&other| other != point).collect_vec();
            assert_eq!(label.clashes(&others, &labels[..place]), 0, "{point:?}");
            match label.leader {
                Some([from, to]) => assert!(
                    (from.0 - point.0).hypot(from.1 - point.1) < 11.0
                        && distance(&label.extent, to) < 4.0
                ),
                None => {
                    assert!(
                        others.iter().all(|&it| distance(&label.extent, it)
                            > 1.5 * distance(&label.extent, point))
                    )
                }
            }
        }
        assert!(labels[0].leader.is_some() && labels[5].leader.is_none());
    }
}
