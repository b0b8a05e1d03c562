//! The residual tables and charts of parity, gaps and double counting.

use std::cmp::Reverse;

use itertools::Itertools;
use pipple_engine::text::{counted, grouped};
use pipple_page::Page;
use pipple_page::figure::{BLUE, GREY, Picture, Plot, SKY, Series};

use crate::article::{Group, NoMiss, PRINTED, Parity, Patterns};
use crate::compare::Scores;
use crate::report::parts::grid::heat_map;
use crate::report::parts::scores::by_group;

/// A cell with fewer positions says little, and would take the darkest colours.
const FEWEST_IN_A_CELL: usize = 30;

/// A mean with the number of positions behind it.
pub(crate) fn mean_of(scores: Scores) -> String {
    format!("{:+.1} over {}", scores.mean, counted(scores.positions, "position", "positions"))
}

/// Each group's extremes beside its mean, since the article's figures are extremes.
fn extremes(subtitle: &str, groups: &[Group], marks: &[f64]) -> Plot {
    let names = groups.iter().map(|([name], s)| format!("{name} ({})", grouped(s.positions)));
    let bars = |label: &str, colour, value: fn(&Scores) -> f64| {
        Series::bars(label, colour, 1, groups.iter().map(|group| Some(value(&group.1))))
    };
    Plot::of_rows("Residual: exact minus formula (pipples)", names)
        .subtitled(subtitle)
        .with(bars("lowest", SKY, |scores| scores.min))
        .with(bars("mean", BLUE, |scores| scores.mean))
        .with(bars("highest", GREY, |scores| scores.max))
        .marked(marks.iter().map(|&value| (value, format!("article: {value:+}"))))
}

/// Each population is a file name, its words and its scores.
pub(crate) fn add_parity(page: &mut Page, populations: &[(&str, &str, &Parity)]) {
    let (nearly, totally) = (PRINTED.nearly_no_miss, PRINTED.totally_no_miss);
    page.heading("Parity").text(format!(
        "When hardly a roll can miss, the men come off two at a time, so an odd man costs a whole \
         roll and an even one nothing. The article corrects for this by up to {nearly} pipples in \
         nearly no-miss positions and up to {totally} in totally no-miss ones. \"Totally\" is every \
         man on the two lowest points. The article does not define \"nearly\": we take any other \
         position with at most 2.25 pips a man."
    ));
    for (name, words, parity) in populations {
        let labels = [("class", "Class"), ("parity", "Men")];
        page.table(by_group(name, &format!("{words}."), labels, &parity.groups()));
    }
    let all = populations.iter().flat_map(|p| p.2.groups()).map(|group| group.1.worst());
    let reach = 1.25 * all.fold(totally, f64::max);
    let plots = [(NoMiss::Totally, totally), (NoMiss::Nearly, nearly)].map(|(class, most)| {
        let groups = populations.iter().cartesian_product([("even", false), ("odd", true)]);
        let groups = groups.filter_map(|((_, words, parity), (men, is_odd))| {
            Some(([format!("{words}: {men}")], parity.get(class, is_odd)?))
        });
        let subtitle = format!("Positions that are {}", class.label());
        extremes(&subtitle, &groups.collect_vec(), &[-most, most]).spanning(-reach, reach)
    });
    let caption = "Dashed lines are the largest corrections that the article suggests: set them against the \
         lowest residual of even men and the highest of odd men. Brackets count the positions.";
    page.figure(
        "parity",
        caption,
        Picture::new("Odd and even men in no-miss positions").with_grid(1, plots),
    );
}

fn gap_plot(subtitle: &str, groups: &[Group]) -> Plot {
    extremes(subtitle, groups, &[PRINTED.gaps])
}

const GAP_CAPTION: &str =
    "The dashed line is the article's largest correction. Brackets count the positions.";

/// What gaps cost on the whole, and not only at their worst.
pub(crate) fn gaps_finding(patterns: &Patterns) -> Option<String> {
    let (persistent, gapless) = (patterns.persistent?, patterns.gapless?);
    let ([top, gaps], shape) =
        patterns.by_shape.iter().max_by(|a, b| a.1.mean.total_cmp(&b.1.mean))?;
    Some(format!(
        "Where no roll fills the gaps, the mean residual is {}. The extreme is {:+.0}, and gapless \
         positions reach {:+.0} too. The shape that needs most has its highest man on the {top} and \
         gaps on {gaps}: {}.",
        mean_of(persistent),
        persistent.max,
        gapless.max,
        mean_of(*shape)
    ))
}

pub(crate) fn add_gaps(page: &mut Page, patterns: &Patterns) {
    const SHAPES_SHOWN: usize = 8;
    page.heading("Gaps").text(format!(
        "A gap is an empty point below the highest occupied one. Its persistence is the chance that \
         no gap holds a man after the best play of the next roll. The article adds up to {} pipples \
         for gaps that cannot be filled.",
        PRINTED.gaps
    ));
    gaps_finding(patterns).map(|finding| page.text(finding));
    let (caption, labels) = ("By persistence.", [("persistence", "Persistence")]);
    page.table(by_group("gaps-by-persistence", caption, labels, &patterns.by_persistence));
    let (caption, labels) = ("By highest point.", [("highest", "Highest man")]);
    page.table(by_group("gaps-by-highest", caption, labels, &patterns.by_highest));
    let picture = Picture::new("Residuals by persistence and by highest point")
        .with(gap_plot("Chance that the gaps stay open", &patterns.by_persistence))
        .with(gap_plot("Highest occupied point", &patterns.by_highest));
    page.figure("gaps-by-persistence", GAP_CAPTION, picture);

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
    let (caption, labels) = ("By gap pattern.", [("gaps", "Gaps on")]);
    page.table(by_group("gaps-by-pattern", caption, labels, &patterns.by_gaps));
    let values = patterns.by_gaps.iter().flat_map(|group| [group.1.min, group.1.max]);
    let (low, high) = values.fold((0.0, PRINTED.gaps), |(low, high), x| (x.min(low), x.max(high)));
    let room = 0.3 * (high - low);
    let halves = patterns.by_gaps.chunks(patterns.by_gaps.len().div_ceil(2));
    let plots =
        halves.map(|half| gap_plot("Gaps on these points", half).spanning(low - room, high + room));
    let picture = Picture::new("Residuals by gap pattern").with_grid(2, plots);
    page.figure("gaps-by-pattern", GAP_CAPTION, picture);
}

pub(crate) fn add_double_counting(page: &mut Page, patterns: &Patterns) {
    page.heading("Double counting").text(
        "The article says that S and Z can charge twice for one shape, as in its position F. If that \
         were a rule, the residual would fall when both are high, by more than each explains alone.",
    );
    if let Some((extra, high_z)) = patterns.s_with_z.zip(patterns.high_z) {
        let conclusion = if extra < 0.0 {
            "So the two do charge twice"
        } else {
            "So it is no rule, and a player should not subtract merely because both are high"
        };
        page.text(format!(
            "Splitting the positions at the medians of S and Z, that extra change is {extra:+.1} \
             pipples. {conclusion}. With a Z of {} or more, whatever S is, the mean residual is {}.",
            Patterns::HIGH_Z,
            mean_of(high_z)
        ));
    }
    let grid = &patterns.by_s_and_z;
    let map = heat_map(&grid.at_least(FEWEST_IN_A_CELL), "S (surface)", "Z (zero criterion)");
    let caption = format!(
        "Charging twice would deepen the blue towards the top right. Cells with fewer than \
         {FEWEST_IN_A_CELL} positions are blank."
    );
    page.figure("s-and-z", caption, Picture::new("Mean residual by S and Z together").with(map));
    let (caption, labels) = ("By S and Z together.", [("s", "S"), ("z", "Z")]);
    page.table(by_group("s-and-z", caption, labels, &grid.groups()));
}
