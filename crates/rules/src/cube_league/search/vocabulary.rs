//! What an adjustment to the pips may count. Each is a whole number, and a phrase for a card.

use itertools::iproduct;
use pipple_engine::text::{halves, point_name, spelled};
use pipple_formulas::features::Expression;
use pipple_formulas::rules::Adjustment;

pub(crate) struct Countable {
    pub expression: Expression,
    /// It follows a number: "for each man", or "if no man is outside".
    words: String,
}

impl Countable {
    pub(crate) fn line(&self, half_pips: i16) -> Adjustment {
        let times = f64::from(half_pips) / 2.0;
        let less = if times < 0.0 { "less " } else { "" };
        let words = format!("{less}{} {}", halves(times.abs()), self.words);
        Adjustment { add: self.expression.clone(), times, extra: false, words }
    }
}

fn points(lo: usize, hi: usize, each: &str) -> String {
    match hi - lo {
        0 => point_name(lo),
        1 => format!("{each}points {lo} and {hi}"),
        _ => format!("{each}points {lo} to {hi}"),
    }
}

fn stacks() -> Vec<(String, String)> {
    let ranges = || iproduct!(1..=6, 1..=6).filter(|(lo, hi)| lo <= hi);
    let over = iproduct!(0..=3, ranges()).filter(|&(men, range)| (men, range) != (0, (1, 6)));
    let over = over.map(|(men, (lo, hi))| {
        let words = match men {
            0 => format!("for each man on {}", points(lo, hi, "")),
            _ => format!(
                "for each man over {} on {}",
                spelled(men as u32),
                points(lo, hi, "each of ")
            ),
        };
        (format!("over({men}, {lo}, {hi})"), words)
    });
    let short = iproduct!(1..=2, ranges()).map(|(men, (lo, hi))| {
        let words = match (men, lo == hi) {
            (1, true) => format!("if {} is empty", point_name(lo)),
            (1, false) => format!("for each empty one of {}", points(lo, hi, "")),
            _ => format!("for each man short of two on {}", points(lo, hi, "each of ")),
        };
        (format!("short({men}, {lo}, {hi})"), words)
    });
    over.chain(short).collect()
}

/// Alike entries are neighbours, since a search steps from one to the next.
pub(crate) fn vocabulary() -> Vec<Countable> {
    let mut entries = [
        ("men", "for each man"),
        ("ceil(men / 2)", "for each roll needed at two men a roll"),
        ("outside", "for each man outside home"),
        ("crossovers", "for each crossover needed to get home"),
        ("min(crossovers, 4)", "for each crossover needed to get home, up to four"),
        ("min(outside, 3)", "for each man outside home, up to three"),
        ("outside > 0", "if a man is outside home"),
        ("empties", "for each empty home point"),
        ("gaps", "for each empty point below the rearmost man"),
        ("singles", "for each point with just one man"),
        ("tallest", "for each man in the tallest stack"),
        ("men % 2", "for an odd number of men"),
    ]
    .map(|(text, words)| (text.to_string(), words.to_string()))
    .to_vec();
    entries.extend(stacks());
    for top in 1..=5 {
        entries
            .push((format!("highest <= {top}"), format!("if no man is above {}", point_name(top))));
    }
    for men in 2..=6 {
        let word = spelled(men);
        entries.push((format!("men <= {men}"), format!("if at most {word} men are left")));
    }
    for (test, parity) in [("men % 2", "odd"), ("not men % 2", "even")] {
        let with = |condition: String, words: String| {
            (format!("{test} and {condition}"), format!("for an {parity} number of men{words}"))
        };
        let below = |top| {
            with(format!("highest <= {top}"), format!(" with none above {}", point_name(top)))
        };
        let within = |pips| with(format!("pips <= {pips}"), format!(" with at most {pips} pips"));
        let low = |each: f64| {
            with(
                format!("pips <= {each} * men"),
                format!(" with at most {} pips a man", halves(each)),
            )
        };
        entries.extend((1..=6).map(below).chain([10, 15, 20].map(within)));
        entries.extend([1.5, 2.0, 2.5, 3.0, 3.5].map(low));
    }
    let low = [1.5, 2.0, 2.5, 3.0].map(|each| {
        (format!("pips <= {each} * men"), format!("with at most {} pips a man", halves(each)))
    });
    let below = (2..=4)
        .map(|top| (format!("highest <= {top}"), format!("with none above {}", point_name(top))));
    for (test, words) in low.into_iter().chain(below) {
        let words = format!("for an odd number of men, and as much off for an even one, {words}");
        entries.push((format!("if({test}, if(men % 2, 1, -1), 0)"), words));
    }
    for pips in [4, 6, 8, 10, 15, 20] {
        entries.push((format!("max({pips} - pips, 0)"), format!("for each pip short of {pips}")));
    }
    for each in 2..=4 {
        let words = format!("for each pip short of {each} a man");
        entries.push((format!("max({each} * men - pips, 0)"), words));
    }
    for each in 3..=7 {
        let words = format!("for each pip short of {each} a roll, at two men a roll");
        entries.push((format!("max({each} * ceil(men / 2) - pips, 0)"), words));
    }
    let read = |(text, words): (String, String)| Countable {
        expression: text.parse().expect("the vocabulary is well formed"),
        words,
    };
    entries.into_iter().map(read).collect()
}
