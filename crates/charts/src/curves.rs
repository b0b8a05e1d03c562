//! Curves and dots that stay visible where they coincide, as plotters' own series would not.

use pipple_page::figure::{Mark, PAPER, Point, Series};

use crate::canvas::Canvas;

const THICK: f64 = 3.5;
/// Marks closer than this hide each other.
const NEAR: f64 = 3.0;
/// Curves that coincide take turns to be on top, for this far each.
const TURN: f64 = 14.0;

/// The part of a curve between two upright lines, if it reaches both. Curves run left to right.
fn between(curve: &[Point], left: f64, right: f64) -> Option<Vec<Point>> {
    let crossing = |x: f64| {
        let next = curve.partition_point(|point| point.0 < x).max(1);
        let (from, to) = (*curve.get(next - 1)?, *curve.get(next)?);
        let share = (x - from.0) / (to.0 - from.0);
        (0.0..=1.0).contains(&share).then_some((x, from.1 + share * (to.1 - from.1)))
    };
    let inner = curve.iter().copied().filter(|point| left < point.0 && point.0 < right);
    Some([crossing(left)?].into_iter().chain(inner).chain([crossing(right)?]).collect())
}

fn is_near(a: Point, b: Point) -> bool {
    (a.0 - b.0).abs() < NEAR && (a.1 - b.1).abs() < NEAR
}

/// The pieces to draw again over all the curves, each with the index of its curve.
fn turns(curves: &[&[Point]], width: f64) -> Vec<(usize, Vec<Point>)> {
    let mut redrawn = Vec::new();
    for turn in 0..(width / TURN) as usize {
        let left = turn as f64 * TURN;
        let piece =
            |(index, curve): (usize, &&[Point])| Some((index, between(curve, left, left + TURN)?));
        let mut pieces: Vec<_> = curves.iter().enumerate().filter_map(piece).collect();
        while let Some((_, top)) = pieces.last() {
            let ends = |piece: &[Point]| [piece[0], piece[piece.len() - 1]];
            let [start, end] = ends(top);
            let coincides = |(_, piece): &mut (usize, Vec<Point>)| {
                is_near(ends(piece)[0], start) && is_near(ends(piece)[1], end)
            };
            let mut together: Vec<_> = pieces.extract_if(.., coincides).collect();
            if together.len() > 1 {
                redrawn.push(together.swap_remove(turn % together.len()));
            }
        }
    }
    redrawn
}

/// Draws one dot, large enough to show around the `covering` dots that will lie on it.
fn draw_dot(canvas: &Canvas, series: &Series, (x, y): Point, covering: usize) {
    let extra = 4.0 * covering as f64;
    match series.mark {
        Mark::Dots => {
            canvas.disc((x, y), 9.5 + extra, PAPER);
            canvas.disc((x, y), 8.0 + 1.4 * extra, series.colour);
        }
        Mark::Diamonds => {
            let r = 11.0 + 1.4 * extra;
            canvas.polygon([(x - r, y), (x, y - r), (x + r, y), (x, y + r)], series.colour);
        }
        _ => canvas.disc((x, y), 6.0 + extra, series.colour),
    }
}

/// Draws the curves of some series, and then their dots.
pub(crate) fn draw(canvas: &Canvas, placed: &[(&Series, Vec<Point>)]) {
    let curves = placed.iter().filter(|(series, _)| matches!(series.mark, Mark::Line | Mark::Path));
    let (series, curves): (Vec<&Series>, Vec<&[Point]>) =
        curves.map(|(series, places)| (*series, &places[..])).unzip();
    series.iter().zip(&curves).for_each(|(series, curve)| canvas.line(curve, THICK, series.colour));
    for (index, piece) in turns(&curves, canvas.width) {
        canvas.line(&piece, THICK, series[index].colour);
    }
    let dotted: Vec<_> = placed
        .iter()
        .filter(|(series, _)| matches!(series.mark, Mark::Path | Mark::Dots | Mark::Diamonds))
        .collect();
    for (index, (series, dots)) in dotted.iter().enumerate() {
        for &dot in dots {
            let covers = |later: &[Point]| later.iter().any(|&other| is_near(dot, other));
            let covering = dotted[index + 1..].iter().filter(|later| covers(&later.1)).count();
            draw_dot(canvas, series, dot, covering);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_curves_that_coincide_take_turns() {
        let level = |y: f64| [(0.0, y), (4.0 * TURN, y)];
        let redrawn = turns(&[&level(10.0), &level(50.0), &level(11.0)], 100.0);
        assert!(redrawn.iter().map(|piece| piece.0).eq([0, 2, 0, 2]));
        assert_eq!(redrawn[1].1, [(TURN, 11.0), (2.0 * TURN, 11.0)]);
    }
}
