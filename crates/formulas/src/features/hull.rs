//! Seret's surface criterion, S.

use pipple_engine::board::HOME;

/// The corners `(point, height)` of the upper convex hull of the stacks on points 1 to 6,
/// from the empty 0-point to the empty 7-point.
pub fn hull(men: &[u8; HOME]) -> Vec<(i32, i32)> {
    let heights = [0].iter().chain(men).chain(&[0]).map(|&height| i32::from(height));
    let mut corners: Vec<(i32, i32)> = Vec::with_capacity(HOME + 2);
    for (x, y) in (0..).zip(heights) {
        while let [.., (x0, y0), (x1, y1)] = corners[..]
            && (y1 - y0) * (x - x0) <= (y - y0) * (x1 - x0)
        {
            corners.pop();
        }
        corners.push((x, y));
    }
    corners
}

/// The area under the hull.
pub(crate) fn surface(men: &[u8; HOME]) -> f64 {
    let twice: i32 = hull(men).array_windows().map(|[a, b]| (b.0 - a.0) * (a.1 + b.1)).sum();
    f64::from(twice) / 2.0
}

#[cfg(test)]
mod tests {
    use pipple_engine::solve::Bearoffs;

    use super::*;

    /// Over each point, the hull is the highest chord between a stack on each side of it.
    #[test]
    fn the_surface_matches_a_brute_force_hull_on_every_bearoff() {
        for position in &Bearoffs::shared().positions {
            let height = |point: usize| f64::from(position.on(point));
            let chord = |x: usize, a: usize, b: usize| {
                height(a) + (height(b) - height(a)) * (x - a) as f64 / (b - a) as f64
            };
            let top = |x| {
                (0..=x).flat_map(|a| (x + 1..=7).map(move |b| chord(x, a, b))).fold(0.0, f64::max)
            };
            let area: f64 = (1..=6).map(top).sum();
            assert!((surface(&position.home()) - area).abs() < 1e-9, "{position}");
        }
    }
}
