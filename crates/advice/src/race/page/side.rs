//! What `eval` says of each side alone.

use itertools::Itertools;
use pipple_engine::text::percent;
use pipple_formulas::features::{Rival, rivals, seret};
use pipple_formulas::working_table;
use pipple_page::diagram::SIGNS;
use pipple_page::{Cell, Page, Table};

use crate::Side;

/// Seret's formula for a bearoff, and the first of ours that is meant for this side.
pub(crate) fn formulas(side: &Side) -> Vec<&'static Rival> {
    let ours =
        rivals().iter().find(|rival| rival.command.is_some() && rival.covers(&side.position));
    side.position.is_home().then(seret).into_iter().chain(ours).collect()
}

fn counts(sides: &[&Side]) -> Table {
    Table::of("", "", sides.iter().zip(SIGNS))
        .column("", "Side", |(_, sign)| sign.to_string())
        .column("", "Men", |(side, _)| u32::from(side.position.men()))
        .column("", "Pips", |(side, _)| side.position.pips())
        .column("", "Pipples", |(side, _)| Cell::Fixed(side.pipples, 2))
        .column("", "Effective pips", |(side, _)| Cell::Fixed(side.epc(), 2))
        .column("", "Wastage", |(side, _)| Cell::Fixed(side.wastage(), 2))
        .column("", if sides.len() > 1 { "Found" } else { "" }, |(side, _)| {
            if side.is_exact() { "exactly" } else { "estimated" }
        })
        .into()
}

fn bars(sides: &[&Side]) -> String {
    const VISIBLE: f64 = 0.000_05;
    let width = 52 / sides.len();
    let chances = || sides.iter().flat_map(|side| side.distribution.iter().copied().enumerate());
    let tallest = chances().map(|(_, chance)| chance).fold(0.0, f64::max);
    let shown = chances().filter(|&(_, chance)| chance >= VISIBLE).map(|(rolls, _)| rolls);
    let (first, last) = shown.minmax().into_option().unwrap_or((1, 1));
    let cell = |side: &Side, rolls: usize| {
        let chance = side.distribution.get(rolls).copied().unwrap_or(0.0);
        let bar = "█".repeat((chance / tallest * width as f64).round() as usize);
        format!("{:>8} {bar:width$}", if chance > 0.0 { percent(chance, 2) } else { String::new() })
    };
    let heading = SIGNS[..sides.len()]
        .iter()
        .map(|sign| format!("{:>8} {:width$}", format!("{sign} off"), ""));
    let lines = (first..=last)
        .map(|rolls| format!("{rolls:>5}{}", sides.iter().map(|side| cell(side, rolls)).join("")));
    [format!("Rolls{}", heading.format(""))]
        .into_iter()
        .chain(lines)
        .map(|line| line.trim_end().to_string())
        .join("\n")
}

/// A formula's result, and how far off it is.
fn outcome(side: &Side, rival: &Rival) -> String {
    let (estimate, unit) = (rival.formula.value(&side.position), rival.unit);
    let solved = unit.pick(side.pipples, side.epc());
    let outside = match rival.covers(&side.position) {
        true => String::new(),
        false => format!(" It was made for other positions: {}.", rival.domain_words),
    };
    format!(
        "makes {estimate:.1} {unit}, which is {:.1} too {}.{outside}",
        (solved - estimate).abs(),
        if estimate > solved { "high" } else { "low" },
    )
}

fn add_working(page: &mut Page, side: &Side, rival: &Rival) {
    page.section("formula", format!("The formula: {}", rival.title))
        .table(working_table::worked_table("", &rival.formula, rival.unit, &side.position))
        .text(format!("That {}", outcome(side, rival)));
}

/// One side's counts, and if there is room its rolls and what the formulas make of it.
pub(crate) fn add_short(page: &mut Page, side: &Side, has_room: bool) {
    let order = if side.position.is_home() { "from the 6-point down" } else { "as point:count" };
    let unit = "A pipple is a hundredth of a roll.";
    page.text(format!("X's men, {order}: {}. {unit}", side.position)).table(counts(&[side]));
    if has_room {
        let result =
            |rival: &Rival| format!("The formula \"{}\" {}", rival.title, outcome(side, rival));
        page.code(format!("The chance of needing exactly this many rolls:\n{}", bars(&[side])))
            .list(formulas(side).into_iter().map(result));
    }
}

pub(crate) fn add(page: &mut Page, sides: &[&Side]) {
    page.table(counts(sides));
    if let Some(error) = sides.iter().find_map(|side| side.standard_error) {
        page.text(format!("An estimated side is typically off by {error:.1} pipples (RMS)."));
    }
    page.code(bars(sides));
    if let [side] = sides {
        return formulas(side).into_iter().for_each(|rival| add_working(page, side, rival));
    }
    let rows = sides
        .iter()
        .zip(SIGNS)
        .flat_map(|(side, sign)| formulas(side).into_iter().map(move |rival| (sign, side, rival)));
    let rows = rows.collect_vec();
    if !rows.is_empty() {
        let caption = "The formulas. Give one side alone to see them worked line by line.";
        page.table(
            Table::of("", caption, rows)
                .column("", "Side", |row| row.0.to_string())
                .column("", "Formula", |row| &*row.2.title)
                .column("", "Pipples", |row| Cell::Fixed(row.2.pipples(&row.1.position), 1))
                .column("", "Exact minus formula", |row| {
                    Cell::Signed(row.1.pipples - row.2.pipples(&row.1.position), 1)
                })
                .column("", "Its domain", |row| {
                    if row.2.covers(&row.1.position) { "inside" } else { "outside" }
                }),
        );
    }
}
