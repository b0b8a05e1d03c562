//! The tables of a league of cube rules.

use itertools::{Itertools, iproduct};
use pipple_engine::text::{fixed, percent};
use pipple_formulas::features::Ground;
use pipple_lab::league::{self, ScoreColumns};
use pipple_page::{Cell, Table, TableOf};

use crate::cube_league::{Band, CLOSE, PARTS, Standing, Standings, on_ground};

fn loss(loss: Option<f64>) -> Option<Cell> {
    loss.map(|loss| Cell::Fixed(loss, 4))
}

pub(crate) fn loss_words(loss: f64) -> String {
    fixed(loss, 4)
}

/// Adds each band's loss. People see it under the band's `heading`, unless that is empty.
fn with_bands<'a, T, D: 'a>(
    table: TableOf<T>,
    heading: impl Fn(&'static str) -> &'static str,
    entry: impl Fn(&T) -> &'a league::Standing<D>,
) -> TableOf<T> {
    Band::ALL.into_iter().fold(table, |table, band| {
        table.band(
            [band.name(), heading(band.title())],
            band.into(),
            |it| Cell::Fixed(it, 4),
            &entry,
        )
    })
}

/// People see the bands among all races, and the three decisions among bearoffs.
pub(crate) fn league(name: &str, caption: String, entries: &[&Standing], is_wide: bool) -> Table {
    let [wide, narrow] =
        [is_wide, !is_wide].map(|is_shown| move |heading| if is_shown { heading } else { "" });
    let part = |kind: usize| move |entry: &&&Standing| loss(entry.detail.ledger.losses[kind].get());
    let table = Table::of(name, caption, entries)
        .csv_only("name", |entry| &*entry.name)
        .column("rule", "Rule", |entry| &*entry.title)
        .column("loss", "Loss", |entry| loss(Some(entry.score.value)))
        .column("double_loss", narrow("Doubles"), part(0))
        .column("redouble_loss", narrow("Redoubles"), part(1))
        .column("take_loss", narrow("Takes"), part(2))
        .column("wrong", "Wrong", |entry| {
            entry.detail.ledger.wrong.get().map(|n| Cell::Percent(n, 1))
        })
        .column("win_rmse", narrow("Chance, RMSE"), |entry| {
            entry.detail.ledger.win_rmse().map(|rmse| Cell::Percent(rmse, 1))
        })
        .ends("loss_", |entry| entry.score.interval());
    let table = with_bands(table, wide, |it| it).column("effort", wide("Effort"), |it| it.effort);
    table.csv_only("lines_to_remember", |entry| entry.detail.rule.lines_to_remember()).into()
}

/// Each rule beside the better of Keith and Isight, band by band.
pub(crate) fn bands(standings: &Standings, entries: &[&Standing], on: &str) -> Table {
    let rows = iproduct!(PARTS, entries).filter_map(|(part, entry)| {
        let rival = standings.better_rival(part);
        Some((part, entry, rival, entry.versus(rival, part)?))
    });
    let caption = format!(
        "Each rule against whichever of Keith and Isight is better in that band, {on}. The 95% \
         intervals come from drawing games again; where a difference's interval holds zero, the \
         two cannot be told apart."
    );
    Table::of("bands", caption, rows)
        .column("band", "Band", |row| row.0.map_or("All", Band::title))
        .column("rule", "Rule", |row| &*row.1.title)
        .column("loss", "Loss", |row| loss(row.1.loss(row.0)))
        .interval(["interval", "95% interval"], loss_words, |row| row.1.on(row.0)?.interval())
        .ends("", |row| row.1.on(row.0)?.interval())
        .column("rival", "Rival", |row| &*row.2.title)
        .column("share", "Share of his", |row| {
            standings.share(row.1, row.0).map(|share| Cell::Percent(share, 0))
        })
        .column("difference", "Difference", |row| Cell::Signed(row.3.difference, 4))
        .interval(["difference_interval", "Its interval"], loss_words, |row| row.3.interval)
        .ends("difference_", |row| row.3.interval)
        .into()
}

/// Each rule that was not made for every race, beside ours on the races that it was made for.
pub(crate) fn own_grounds(entries: &[&Standing], ours: &Standing) -> Option<Table> {
    let rows = entries.iter().filter_map(|entry| {
        let ground = Ground::of_rule(&entry.name)?;
        Some((entry, ground, entry.versus(ours, on_ground(ground))?))
    });
    let rows = rows.sorted_by_key(|row| row.1).collect_vec();
    let caption = "The mean loss of each rule on the races that it was made for, as we read its author. \
        A side is pippish with at most one man on the two lowest points, and rollish with over half \
        its men there, or over 40% of an odd number.";
    let table = Table::of("own-ground", caption, &rows)
        .column("rule", "Rule", |row| &*row.0.title)
        .column("ground", "Where", |row| &*Ground::all()[row.1].words)
        .column("loss", "Loss", |row| loss(row.0.loss(on_ground(row.1))))
        .column("our_loss", &ours.title, |row| loss(ours.loss(on_ground(row.1))))
        .ends("difference_", |row| row.2.interval)
        .column("better", "Better", |(entry, _, gap)| match gap.is_tie() {
            true => "cannot tell",
            false if gap.difference < 0.0 => &*entry.title,
            false => &*ours.title,
        });
    (!rows.is_empty()).then(|| table.into())
}

pub(crate) fn chances(entries: &[&Standing]) -> Table {
    let caption = format!(
        "The typical error (RMSE) of each rule's winning chance, in races that the roller wins {} \
         to {} of the time. Kleinman and Lamford use plain pips, and were meant only for the \
         last column: races where {}.",
        percent(*CLOSE.start(), 0),
        percent(*CLOSE.end(), 0),
        Ground::all()[Ground::SMOOTH].words
    );
    let entries = entries.iter().filter(|entry| entry.detail.ledger.win_rmse().is_some());
    let table = Table::of("chances", caption, entries).column("rule", "Rule", |e| &*e.title);
    let table = Band::ALL.into_iter().fold(table, |table, band| {
        table.column(band.name(), band.title(), |entry| {
            entry.detail.ledger.close_rmse(band).map(|rmse| Cell::Percent(rmse, 1))
        })
    });
    let smooth =
        |entry: &&&Standing| entry.detail.ledger.smooth_rmse().map(|rmse| Cell::Percent(rmse, 1));
    table.column("smooth", "Long and smooth", smooth).into()
}

/// The losses of some rules at a match score.
pub(crate) fn at_score(name: &str, caption: &str, entries: Vec<&league::Standing<()>>) -> Table {
    let interval =
        if entries.iter().any(|it| it.score.interval().is_some()) { "95% interval" } else { "" };
    let table = Table::of(name, caption, entries)
        .column("rule", "Rule", |entry| &*entry.title)
        .column("loss", "Loss", |entry| loss(Some(entry.score.value)))
        .interval(["interval", interval], loss_words, |entry| entry.score.interval())
        .ends("", |entry| entry.score.interval());
    with_bands(table, |title| title, |entry| entry).csv_only("name", |entry| &*entry.name).into()
}

fn mistakes(name: &str, caption: String, entries: &[&Standing]) -> Table {
    let rows = entries
        .iter()
        .flat_map(|e| e.detail.ledger.worst.iter().map(|blunder| (&e.detail.rule, blunder)));
    Table::of(name, caption, rows)
        .csv_only("rule", |row| row.0.title())
        .column("position", "On roll", |row| row.1.race.sides[0].to_string())
        .column("opponent", "Opponent", |row| row.1.race.sides[1].to_string())
        .column("says", "It says", |row| row.1.verdict.action.to_string())
        .column("right", "Right is", |row| row.1.race.right().to_string())
        .column("mistake", "Its worst error", |row| row.1.mistake())
        .column("mistake_loss", "Which loses", |row| Cell::Fixed(row.1.worst_call().1, 3))
        .csv_only("loss", |row| Cell::Fixed(row.1.loss, 3))
        .into()
}

pub(crate) fn worst(entries: &[&Standing], on: &str) -> Table {
    mistakes("worst", format!("Each rule's worst mistakes, {on}."), entries)
}

pub(crate) fn worst_of(entry: &Standing, on: &str) -> Table {
    mistakes("worst-of-ours", format!("The worst mistakes of {}, {on}.", &*entry.title), &[entry])
}
