//! The tutor's sentences.

use itertools::Itertools;
use pipple_engine::board::{BAR, MEN};
use pipple_engine::text::counted;
use pipple_page::Cell;

use crate::count::{Colours, CountStep, PipCount, Reference, Stage, Way};

/// What the roller and his opponent are called.
pub(crate) type Names = [&'static str; 2];
pub(crate) const IN_TEXT: Names = ["X", "O"];
pub(crate) const IN_PICTURES: Names = ["Blue", "Orange"];

pub(crate) const LAST_TITLE: &str = "Count what is left";

pub(crate) fn title(stage: Stage) -> &'static str {
    match stage {
        Stage::Start => "The position",
        Stage::Recolour => "Recolour the men",
        Stage::Reference => "Drop the men on the reference",
        Stage::Vertical => "Cancel vertical pairs",
        Stage::Horizontal => "Cancel horizontal pairs",
    }
}

pub(crate) fn way(way: Way) -> &'static str {
    match way {
        Way::Horizontal => "Horizontal cancelling alone",
        Way::Floating => "The floating reference alone",
        Way::Full => "The full method",
    }
}

/// What the count comes to.
pub(crate) fn answer(count: &PipCount) -> String {
    let [roller, opponent] = count.steps[0].before.pips();
    let by = counted(count.lead().unsigned_abs(), "pip", "pips");
    let race = match count.lead() {
        0 => "the race is level".into(),
        1.. => format!("X leads by {by}"),
        _ => format!("O leads by {by}"),
    };
    format!("X has {roller} pips and O has {opponent}, so {race}. Here is how to count it.")
}

/// Why the count goes the way that it does.
pub(crate) fn advice(count: &PipCount) -> Option<String> {
    let (best, others) = count.plans.split_first()?;
    let fewer = others.iter().filter(|plan| plan.men < best.men).min_by_key(|plan| plan.men);
    let rival = fewer.map_or(String::new(), |plan| {
        format!(
            " {} would leave {} around {}, against {} here, but its pairs are harder to find.",
            way(plan.way),
            counted(plan.men, "man", "men"),
            plan.reference,
            best.men
        )
    });
    let meaning = if best.way == Way::Floating { ", with no recolouring" } else { "" };
    Some(format!("The easiest way here is {}{meaning}.{rival}", way(best.way).to_lowercase()))
}

fn place(point: usize) -> String {
    match point {
        0 => "0 (off)".into(),
        BAR => "25 (the bar)".into(),
        _ => point.to_string(),
    }
}

fn listed(items: impl Iterator<Item = String>, otherwise: &str) -> String {
    let list = items.collect_vec().join("; ");
    if list.is_empty() { otherwise.into() } else { format!("Here: {list}.") }
}

/// What to see in a step.
pub(crate) fn explain(step: &CountStep, reference: Reference, names: Names) -> String {
    let ([roller, opponent], gone) = (names, step.before.without(&step.after));
    let men = |count: u8| counted(count, "man", "men");
    let pairs = |count: u8| counted(count, "pair", "pairs");
    let each_side = || {
        (0..2).flat_map(|side| {
            gone.stacks(side).map(move |(point, count)| (names[side], point, count))
        })
    };
    match step.stage {
        Stage::Start => format!(
            "{roller} is on roll. Each side counts on its own points, with its men off on 0 and those on the \
             bar on 25. Cancelled men will be shown as {}.",
            if names == IN_TEXT { "dots" } else { "rings" }
        ),
        Stage::Recolour => format!(
            "Swapping the colours of two men never changes the lead. So give {roller} the 15 men nearest his \
             home, and {opponent} the rest. {}",
            match gone.men()[0] {
                0 => "Here the colours are apart already.".into(),
                swapped => format!("Here that swaps {}.", pairs(swapped as u8)),
            }
        ),
        Stage::Reference if reference == Reference::OFF => {
            let off = each_side().map(|(name, _, count)| format!("{name} has {} off", men(count)));
            let here = listed(off, "No man is off.");
            format!("Count every man as usual, so that those who are off count nothing. {here}")
        }
        Stage::Reference => {
            let on = each_side().map(|(name, _, count)| format!("{name} has {} on it", men(count)));
            let none = reference.whole().map(|_| "No man stands there.");
            format!(
                "Count each man's distance from his own {reference}-point{}, the reference. {}",
                if names == IN_TEXT { "" } else { " (shaded)" },
                listed(
                    on,
                    none.unwrap_or("It lies between two points, so there is no man to drop.")
                )
            )
        }
        Stage::Vertical => {
            let pair = |(name, point, count): (&str, usize, u8)| {
                let below = reference.mirror(point).filter(|&mirror| mirror < point)?;
                Some(format!("{} on {name}'s {} and {}", pairs(count), place(point), place(below)))
            };
            format!(
                "Two men of one colour, equally far above and below the reference, add up to nothing. {}",
                listed(each_side().filter_map(pair), "There are none.")
            )
        }
        Stage::Horizontal => {
            let pair = |(point, count)| format!("{} on {}", pairs(count), place(point));
            format!(
                "Two men of opposite colours, each on the same point of his own, cancel. {}",
                listed(gone.stacks(0).map(pair), "There are none.")
            )
        }
    }
}

pub(crate) fn remaining(step: &CountStep, names: Names) -> String {
    let men = step.after.men().map(|men| counted(men, "man", "men"));
    let pips = step.after.pips().map(|pips| counted(pips, "pip", "pips"));
    let side = |side: usize| format!("{} has {} with {}", names[side], men[side], pips[side]);
    format!("Still to count: {}, and {}.", side(0), side(1))
}

fn signed(value: f64) -> String {
    Cell::Signed(value, usize::from(value.fract() != 0.0)).for_people()
}

/// One side's sum from the reference.
fn sum(left: Colours, reference: Reference, side: usize, names: Names) -> String {
    let mut stacks = left.stacks(side).map(|(point, men)| {
        format!("{men} on {} at {}", place(point), signed(reference.offset(point)))
    });
    let stacks =
        Some(stacks.join(", ")).filter(|stacks| !stacks.is_empty()).unwrap_or("no men".into());
    format!("{}: {stacks}. Total {}.", names[side], signed(left.from(reference)[side]))
}

pub(crate) fn sums(count: &PipCount, names: Names) -> [String; 2] {
    [0, 1].map(|side| sum(count.left(), count.reference(), side, names))
}

/// The roller's pips from his own men, and then his opponent's from the lead.
pub(crate) fn totals(count: &PipCount, names @ [roller, opponent]: Names) -> [String; 3] {
    let (reference, step) = count.total();
    let (base, rest) = (f64::from(MEN) * reference.point(), step.after.from(reference)[0]);
    let plus = |from: f64, by: f64| {
        format!("{from} {} {} = {}", if by < 0.0 { '-' } else { '+' }, by.abs(), from + by)
    };
    [
        format!(
            "Go back to {roller}'s own men. All {MEN} on his {reference}-point would be {base} pips. \
             Drop the men there, and each pair equally far above and below it. These are left:"
        ),
        sum(step.after, reference, 0, names),
        format!(
            "So {roller} has {}, and by the lead {opponent} has {}.",
            plus(base, rest),
            plus(base + rest, count.lead().into())
        ),
    ]
}

pub(crate) fn conclusion(count: &PipCount, [roller, opponent]: Names) -> String {
    let by = counted(count.lead().unsigned_abs(), "pip", "pips");
    match count.lead() {
        0 => "The totals are equal, so the race is level.".into(),
        1.. => format!("{roller}'s total is lower, so {roller} leads by {by}."),
        _ => format!("{opponent}'s total is lower, so {opponent} leads by {by}."),
    }
}
