//! The residual tables and charts of parity, gaps and double counting.

use std::cmp::Reverse;

use itertools::Itertools;

use super::scores::by_group;
use crate::compare::{Grid, Group, NoMiss, PRINTED, Parity, Patterns, Scores};
use pipple_page::Page;
use pipple_page::figure::{Axis, BLUE, GREY, HeatMap, Picture, Plot, Series, VERMILION};

const MEAN_RESIDUAL: &str = "Mean residual (pipples)";

pub fn heat_map(grid: &Grid, x_label: &str, y_label: &str) -> HeatMap {
    let flipped =
        |&((x, y), scores): &((usize, usize), Scores)| ((x, grid.rows.len() - 1 - y), scores.mean);
    HeatMap {
        x_label: x_label.into(),
        y_label: y_label.into(),
        columns: grid.columns.clone(),
        rows: grid.rows.iter().rev().cloned().collect(),
        cells: grid.cells.iter().map(flipped).collect(),
        notes: Vec::new(),
        meaning: format!(
            "Mean residual ({}): blue where the formula is too high",
            grid.cells.first().map(|cell| cell.1.unit).unwrap_or_default()
        ),
        centre: 0.0,
        decimals: 1,
    }
}

fn article_marks(values: &[f64]) -> Vec<(f64, String)> {
    values.iter().map(|&value| (value, format!("article: {value:+}"))).collect()
}

/// Each population is a file name, its words and its scores.
pub fn add_parity(page: &mut Page, populations: &[(&str, &str, &Parity)]) {
    let (nearly, totally) = (PRINTED.nearly_no_miss, PRINTED.totally_no_miss);
    page.heading("Parity").text(format!(
        "When hardly a roll can miss, the men come off two at a time, so an odd man costs a whole \
         roll and an even one nothing. The article corrects for this by up to {nearly} pipples in \
         nearly no-miss positions and up to {totally} in totally no-miss ones. \"Totally\" is every \
         man on the two lowest points. The article does not define \"nearly\": we take any other \
         position with at most 2.25 pips a man."
    ));
    let mut picture = Picture::new("Odd and even men in no-miss positions");
    let means = populations.iter().flat_map(|p| p.2.groups()).map(|group| group.1.mean.abs());
    let reach = 1.25 * means.fold(totally, f64::max);
    for (name, words, parity) in populations {
        let classes = [NoMiss::Totally, NoMiss::Nearly, NoMiss::Not];
        let classes = classes
            .into_iter()
            .filter(|&c| parity.get(c, true).or(parity.get(c, false)).is_some())
            .collect_vec();
        let bars = |label: &str, colour, odd: bool| {
            Series::bars(
                label,
                colour,
                1,
                classes.iter().map(|&class| parity.get(class, odd).map(|s| s.mean)),
            )
        };
        let names =
            Axis::categories("", classes.iter().map(|class| class.label().into()).collect());
        let plot = Plot::new(Axis::new(MEAN_RESIDUAL).spanning(-reach, reach), names)
            .subtitled(words)
            .with(bars("even men", BLUE, false))
            .with(bars("odd men", VERMILION, true));
        picture = picture.with(plot.marked(article_marks(&[-totally, -nearly, nearly, totally])));
        page.table(by_group(
            name,
            &format!("{words}."),
            [("class", "Class"), ("parity", "Men")],
            &parity.groups(),
        ));
    }
    page.figure(
        "parity",
        "Dashed lines are the largest corrections that the article suggests.",
        picture,
    );
}

fn gap_plot(subtitle: &str, groups: &[Group]) -> Plot {
    let names = Axis::categories("", groups.iter().map(|group| group.0[0].clone()).collect());
    Plot::new(Axis::new("Residual (pipples)"), names)
        .subtitled(subtitle)
        .with(Series::bars("mean", BLUE, 1, groups.iter().map(|group| Some(group.1.mean))))
        .with(Series::bars("highest", GREY, 1, groups.iter().map(|group| Some(group.1.max))))
        .marked(article_marks(&[PRINTED.gaps]))
}

pub fn add_gaps(page: &mut Page, patterns: &Patterns) {
    const SHAPES_SHOWN: usize = 8;
    page.heading("Gaps").text(format!(
        "A gap is an empty point below the highest occupied one. Its persistence is the chance that \
         no gap holds a man after the best play of the next roll. The article adds up to {} pipples \
         for gaps that cannot be filled.",
        PRINTED.gaps
    ));
    page.table(by_group(
        "gaps-by-persistence",
        "By persistence.",
        [("persistence", "Persistence")],
        &patterns.by_persistence,
    ));
    page.table(by_group(
        "gaps-by-highest",
        "By highest point.",
        [("highest", "Highest man")],
        &patterns.by_highest,
    ));
    let picture = Picture::new("Residuals by persistence and by highest point")
        .with(gap_plot("Chance that the gaps stay open", &patterns.by_persistence))
        .with(gap_plot("Highest occupied point", &patterns.by_highest));
    page.figure(
        "gaps-by-persistence",
        "The dashed line is the article's largest correction.",
        picture,
    );

    let labels = [("highest", "Highest man"), ("gaps", "Gaps on")];
    let by_mean =
        patterns.by_shape.iter().sorted_by_key(|group| Reverse((group.1.mean * 1e6) as i64));
    let caption =
        "The shapes that the formula underrates most, by highest point and gaps together.";
    page.table(by_group(
        "gaps-worst-shapes",
        caption,
        labels,
        &by_mean.take(SHAPES_SHOWN).cloned().collect_vec(),
    ));
    page.data(by_group("gaps-by-shape", "", labels, &patterns.by_shape));
    page.table(by_group(
        "gaps-by-pattern",
        "By gap pattern.",
        [("gaps", "Gaps on")],
        &patterns.by_gaps,
    ));
    let values = patterns.by_gaps.iter().flat_map(|group| [group.1.mean, group.1.max]);
    let (low, high) = values.fold((0.0, PRINTED.gaps), |(low, high), x| (x.min(low), x.max(high)));
    let room = 0.22 * (high - low);
    let halves = patterns.by_gaps.chunks(patterns.by_gaps.len().div_ceil(2));
    let plots =
        halves.map(|half| gap_plot("Gaps on these points", half).spanning(low - room, high + room));
    let picture = Picture::new("Residuals by gap pattern").with_grid(2, plots);
    page.figure("gaps-by-pattern", "The dashed line is the article's largest correction.", picture);
}

pub fn add_double_counting(page: &mut Page, patterns: &Patterns) {
    let test = patterns.s_with_z.map_or("Too few kinds of position are here to test that.".into(), |extra| {
        format!(
            "If so, the residual should fall when both are high, by more than each explains alone. \
             Splitting the positions at the medians of S and Z, that extra change is {extra:+.1} pipples."
        )
    });
    page.heading("Double counting").text(format!(
        "The article says that S and Z can charge twice for one shape, as in its position F. {test}"
    ));
    let grid = &patterns.by_s_and_z;
    let picture = Picture::new("Mean residual by S and Z together").with(heat_map(
        grid,
        "S (surface)",
        "Z (zero criterion)",
    ));
    page.figure("s-and-z", "Charging twice would show as blue at the top right.", picture);
    page.table(by_group(
        "s-and-z",
        "By S and Z together.",
        [("s", "S"), ("z", "Z")],
        &grid.groups(),
    ));
}
