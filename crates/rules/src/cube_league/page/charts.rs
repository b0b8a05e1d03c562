//! The charts of the cube rules: the league, effort, loss by length of race, and calibration.

use itertools::Itertools;
use pipple_lab::league::charts;
use pipple_page::figure::{Axis, Colour, Mark, PALETTE, Picture, Plot, Series};
use pipple_page::{Cell, Page, Table};

use crate::cube_league::{GROUP_PIPS, GROUPS, RIVALS, RuleLeague, Standing};

const LOSS: &str = "Mean equity lost on a race";
const YARDSTICKS: &str = "on the solver's counts";

impl RuleLeague {
    /// In the order that they get colours: the report's own rule, the two rivals, and then the best.
    pub(super) fn charted<'a>(&'a self, ranked: &[&'a Standing]) -> Vec<&'a Standing> {
        let first = [self.ours()].into_iter().chain(RIVALS.map(|name| self.judged().named(name)));
        first.chain(ranked.iter().copied()).unique_by(|entry| &*entry.name).collect()
    }
}

fn curves<'a>(
    axes: Plot,
    entries: impl IntoIterator<Item = &'a Standing>,
    points: impl Fn(&'a Standing) -> Vec<(f64, f64)>,
) -> Plot {
    let curve = |(entry, colour): (&'a Standing, Colour)| {
        Series::new(&*entry.title, colour, Mark::Path, points(entry))
    };
    entries.into_iter().zip(PALETTE).take(6).map(curve).fold(axes, Plot::with)
}

pub(crate) fn add_league(page: &mut Page, entries: &[&Standing], on: &str) {
    let bars = charts::kinds(YARDSTICKS).map(|(label, colour, origins)| {
        let loss = |e: &&Standing| origins.contains(&e.origin).then_some(e.score.value);
        Series::bars(label, colour, 4, entries.iter().map(loss))
    });
    let titles = entries.iter().map(|entry| entry.title.clone()).collect();
    let plot = charts::bars(&format!("{LOSS} (per unit of the cube)"), titles, bars);
    let picture = Picture::new("What each cube rule gives up").with(plot);
    page.figure("league", format!("Measured {on}."), picture);
}

pub(crate) fn add_effort(page: &mut Page, entries: &[&Standing]) {
    let plot = charts::by_effort(entries, YARDSTICKS, LOSS, 1.0).tall(640.0);
    let picture = Picture::new("Loss against effort").with(plot);
    let caption = "Lower and further left is better. Every rule is scored on every race here, though \
        some were made only for the races that the league's first table gives.";
    page.figure("loss-by-effort", caption, picture);
}

pub(crate) fn add_lengths<'a>(page: &mut Page, entries: &[&'a Standing]) {
    let groups = |entry: &'a Standing| {
        let groups = entry.detail.ledger.by_pips.iter().zip(0..);
        groups.filter_map(move |(mean, group)| Some((entry, group, mean.get()?, mean.weight)))
    };
    let middle = |group: u32| f64::from(group * GROUP_PIPS) + f64::from(GROUP_PIPS + 1) / 2.0;
    let x = Axis::new(format!("The roller's pips, in groups of {GROUP_PIPS}"));
    let plot = curves(Plot::new(x, Axis::new(LOSS)), entries.iter().copied(), |entry| {
        groups(entry).map(|(_, group, loss, _)| (middle(group), loss)).collect()
    });
    let caption = "Lower is better. The last group has every longer race too, and the long groups may hold \
         few races. The CSV gives each one's weight, and every rule.";
    page.figure("loss-by-length", caption, Picture::new("Loss by length of race").with(plot));
    page.data(
        Table::of("loss-by-length", "", entries.iter().copied().flat_map(groups))
            .csv_only("rule", |row| &*row.0.title)
            .csv_only("from_pips", |row| row.1 * GROUP_PIPS + 1)
            .csv_only("to_pips", |row| {
                (row.1 + 1 < GROUPS as u32).then_some((row.1 + 1) * GROUP_PIPS)
            })
            .csv_only("weight", |row| Cell::Short(row.3))
            .csv_only("loss", |row| Cell::Short(row.2)),
    );
}

pub(crate) fn add_calibration<'a>(page: &mut Page, entries: &[&'a Standing]) {
    let bins = |entry: &'a Standing| {
        let bins = entry.detail.ledger.calibration.iter();
        bins.filter_map(move |[said, exact]| {
            Some((entry, [said.get()?, exact.get()?, exact.weight]))
        })
    };
    let entries = entries.iter().copied().filter(|entry| entry.detail.ledger.win_rmse().is_some());
    let labels = ["The rule's winning chance (%)", "Mean winning chance by the engine (%)"];
    let axes = charts::calibration(labels, "a perfect rule").tall(720.0);
    let plot = curves(axes, entries.clone(), |entry| {
        bins(entry).map(|(_, [said, exact, _])| (100.0 * said, 100.0 * exact)).collect()
    });
    let caption = "Races are grouped by what each rule says. Below the diagonal it overrates the roller. \
         Estimates beyond 0 and 100% are cut off there.";
    page.figure(
        "calibration",
        caption,
        Picture::new("How well each rule gives the winning chance").with(plot),
    );
    page.data(
        Table::of("calibration", "", entries.flat_map(bins))
            .csv_only("rule", |row| &*row.0.title)
            .csv_only("estimate", |row| Cell::Short(row.1[0]))
            .csv_only("exact", |row| Cell::Short(row.1[1]))
            .csv_only("weight", |row| Cell::Short(row.1[2])),
    );
}
