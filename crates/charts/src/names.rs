//! Names beside the points of a plot.

use pipple_page::figure::Point;

use crate::canvas::{Align, Canvas};
use crate::font::SMALL;

/// Left, top, right and bottom.
type Extent = [f64; 4];

/// Puts each name in the first place near its point that covers no point and no other name.
pub(crate) fn draw(canvas: &Canvas, named: &[(Point, &String)], points: &[Point], room: Extent) {
    let mut taken: Vec<Extent> =
        points.iter().map(|(x, y)| [x - 8.0, y - 8.0, x + 8.0, y + 8.0]).collect();
    for &((x, y), name) in named {
        let wide = SMALL.width(name);
        let offsets = itertools::iproduct!(
            [0.0, -20.0, 20.0, -42.0, 42.0],
            [14.0, -14.0 - wide, -wide / 2.0]
        );
        let places = offsets.map(|(dy, dx)| [x + dx, y + dy - 11.0, x + dx + wide, y + dy + 11.0]);
        let clashes = |a: &Extent| {
            let outside = a[0] < room[0] || a[1] < room[1] || a[2] > room[2] || a[3] > room[3];
            let covers = |b: &&Extent| a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
            (outside, taken.iter().filter(covers).count())
        };
        if let Some(best) = places.min_by_key(clashes) {
            canvas.text(name, (best[0], best[1] + 11.0), SMALL, Align::Left);
            taken.push(best);
        }
    }
}
