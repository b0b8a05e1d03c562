//! The charts that several leagues have.

use pipple_page::figure::{Axis, BLUE, Colour, GREEN, GREY, Mark, ORANGE, Plot, Series};

use super::{Origin, Standing};

/// Each kind of entrant has the same colour in every league, which says what its `yardsticks` are.
pub fn kinds(yardsticks: &str) -> [(&str, Colour, &'static [Origin]); 4] {
    [
        ("ours", BLUE, &[Origin::Ours]),
        ("yours, or fitted", ORANGE, &[Origin::Own, Origin::Fitted]),
        ("published", GREY, &[Origin::Published]),
        (yardsticks, GREEN, &[Origin::Yardstick]),
    ]
}

/// Level bars, with a row for each title.
pub fn bars(score: &str, titles: Vec<String>, series: impl IntoIterator<Item = Series>) -> Plot {
    series
        .into_iter()
        .fold(Plot::of_rows(format!("{score}; shorter is better"), titles), Plot::with)
}

/// A named dot for each entrant that a player can work, at its effort and its score times `scale`.
pub fn by_effort<T>(entries: &[&Standing<T>], yardsticks: &str, score: &str, scale: f64) -> Plot {
    let series = kinds(yardsticks).map(|(label, colour, origins)| {
        let dot = |entry: &&Standing<T>| {
            let point = (f64::from(entry.effort?), scale * entry.score.value);
            origins.contains(&entry.origin).then(|| (point, entry.title.replace(" (formula)", "")))
        };
        let (points, names): (Vec<_>, Vec<_>) = entries.iter().filter_map(dot).unzip();
        Series::new(label, colour, Mark::Dots, points).named(names)
    });
    let axes = Plot::new(Axis::new("Effort, in mental steps").whole(), Axis::new(score));
    series.into_iter().filter(|series| !series.points.is_empty()).fold(axes, Plot::with)
}

/// The axes and the diagonal on which to draw whether chances, in percent, come true.
pub fn calibration(labels: [&str; 2], perfect: &str) -> Plot {
    let [x, y] = labels.map(|label| Axis::new(label).spanning(0.0, 100.0));
    Plot::new(x, y).with(Series::new(perfect, GREY, Mark::Line, [(0.0, 0.0), (100.0, 100.0)]))
}
