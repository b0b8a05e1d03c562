//! The plain features: those that one short phrase can say.

use std::sync::LazyLock;

use itertools::iproduct;
use pipple_engine::text::counted;

use super::{Feature, Variable};

/// An expression and its wording.
pub(super) type Entry = (String, String);

pub(super) fn features<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Feature> {
    entries
        .map(|(text, _)| Feature::unnamed(text.parse().expect("the vocabulary parses")))
        .collect()
}

/// The plain features, and with `races` those that count the men outside too.
pub fn plain_vocabulary(races: bool) -> Vec<Feature> {
    features(HOME_BOARD.iter().chain(OUTSIDE.iter().filter(|_| races)))
}

fn variable(name: &str) -> Entry {
    (name.into(), Variable::named(name).expect("a variable of the language").wording())
}

/// Men over and short of a small number on the points from `lo` to `hi`.
fn stacks(lo: usize, hi: usize) -> Vec<Entry> {
    let (range, all, each) = match (lo, hi) {
        (1, 6) => (String::new(), String::new(), "each home point".into()),
        _ if lo == hi => (format!(", {lo}, {hi}"), String::new(), format!("the {lo}-point")),
        _ => {
            let all = format!("points {lo} {} {hi}", if hi == lo + 1 { "and" } else { "to" });
            (format!(", {lo}, {hi}"), all.clone(), format!("each of {all}"))
        }
    };
    let mut entries = Vec::new();
    if !all.is_empty() {
        entries.push((format!("over(0{range})"), format!("men on {all}")));
        entries.push((format!("short(1{range})"), format!("empty points from {lo} to {hi}")));
    }
    for k in 1..=4 {
        entries.push((format!("over({k}{range})"), format!("men over {k} on {each}")));
        if k > 1 && hi <= 6 {
            entries.push((format!("short({k}{range})"), format!("men short of {k} on {each}")));
        }
    }
    entries
}

pub(super) static HOME_BOARD: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let counts = "p1 p2 p3 p4 p5 p6 men pips tallest highest empties singles gaps";
    let mut entries: Vec<Entry> = counts.split(' ').map(variable).collect();
    let ranges = iproduct!(1..=6, 1..=6).filter(|(lo, hi)| lo <= hi);
    entries.extend(ranges.flat_map(|(lo, hi)| stacks(lo, hi)));
    for point in 1..=6 {
        entries.push((format!("p{point} == 0"), format!("1 if the {point}-point is empty")));
        entries.push((format!("p{point} == 1"), format!("1 if the {point}-point has one man")));
        let wording = format!("1 if no man is above the {point}-point");
        entries.extend((point < 6).then(|| (format!("highest <= {point}"), wording)));
    }
    for men in 1..=8 {
        let few = counted(men, "man is", "men are");
        entries.push((format!("men <= {men}"), format!("1 if at most {few} left")));
    }
    entries.push(("15 - men".into(), "men borne off".into()));
    entries.push(("men % 2".into(), "1 if the number of men is odd".into()));
    entries.push(("ceil(men / 2)".into(), "rolls needed at two men a roll".into()));
    for top in 1..=4 {
        for (rest, parity) in [(1, "odd"), (0, "even")] {
            entries.push((
                format!("men % 2 == {rest} and highest <= {top}"),
                format!("1 if an {parity} number of men, none above the {top}-point"),
            ));
        }
    }
    for pips in [6, 10, 15, 20, 30, 40] {
        entries.push((format!("max({pips} - pips, 0)"), format!("pips short of {pips}")));
    }
    entries
});

pub(super) static OUTSIDE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let counts = "outside outside_pips crossovers p7 p8 p9 p10 p11 p12 p13";
    let mut entries: Vec<Entry> = counts.split(' ').map(variable).collect();
    entries.extend([(7, 8), (7, 9), (7, 12), (9, 12)].into_iter().flat_map(|(a, b)| stacks(a, b)));
    entries.push(("outside > 0".into(), "1 if any man is outside home".into()));
    entries.push(("outside == 1".into(), "1 if just one man is outside home".into()));
    entries.push(("outside % 2".into(), "1 if an odd number of men are outside home".into()));
    entries.push(("crossovers % 2".into(), "1 if the crossovers to get home are odd".into()));
    entries.push(("over(0, 13, 24)".into(), "men on the far side of the board".into()));
    entries.push(("over(0, 19, 24)".into(), "men in the opponent's home board".into()));
    for k in 2..=4 {
        entries.push((format!("min(outside, {k})"), format!("men outside home, up to {k}")));
        entries.push((format!("outside >= {k}"), format!("1 if {k} or more men are outside home")));
        let wording = format!("crossovers to get home, up to {k}");
        entries.push((format!("min(crossovers, {k})"), wording));
    }
    for point in [7, 8, 9, 10, 12, 18] {
        let wording = format!("1 if a man is behind the {point}-point");
        entries.push((format!("highest > {point}"), wording));
    }
    for point in [2, 3, 4, 5, 6] {
        let wording = format!("1 if the {point}-point has fewer than 2 men");
        entries.push((format!("p{point} < 2"), wording));
    }
    entries
});

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::features::wording;

    #[test]
    fn each_plain_feature_is_one_short_phrase_without_code() {
        let phrases = plain_vocabulary(true).iter().map(wording).collect_vec();
        assert!(phrases.len() > 200 && phrases.iter().all_unique());
        for phrase in phrases {
            assert!(phrase.len() <= 52 && !phrase.contains([':', '(', '=', '<', '*']), "{phrase}");
        }
    }
}
