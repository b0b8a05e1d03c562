//! What `eval --why` says of a cube.

use itertools::Itertools;
use pipple_page::{Cell, Page, Table};

use crate::race::nearby::RULE;
use crate::race::verdict::action_words;
use crate::{CubeWhy, Evaluation, Method, NearbyRace};

/// With more nearby races than this, the table keeps to those where the action changes.
const MOST_ROWS: usize = 11;
/// A longer board does not fit the table.
const LONGEST_BOARD: usize = 16;

/// The race itself, and the nearest on each side of each change of action.
fn turning(nearby: &[NearbyRace]) -> Vec<&NearbyRace> {
    let turns =
        nearby.iter().tuple_windows().filter(|(a, b)| a.decision.action != b.decision.action);
    let own = nearby.iter().filter(|it| it.change.abs() <= 1);
    let shown = turns.flat_map(|(a, b)| [a, b]).chain(own).unique_by(|it| it.change);
    let nearest = shown.sorted_by_key(|it| it.change.abs()).take(MOST_ROWS);
    nearest.sorted_by_key(|it| it.change).collect()
}

fn table(race: &Evaluation, nearby: &[NearbyRace]) -> Table {
    let rows = if nearby.len() <= MOST_ROWS { nearby.iter().collect() } else { turning(nearby) };
    let is_exact = rows.iter().all(|it| it.decision.method == Method::Exact);
    let margin = rows.iter().map(|it| it.decision.margin).fold(0.0, f64::max);
    let how = match is_exact {
        true => "X's equities are exact.".into(),
        false => format!("X's equities are estimates, usually within {margin:.3}."),
    };
    let which = if rows.len() < nearby.len() { " Some counts are skipped." } else { "" };
    let has_boards = rows.iter().all(|it| it.opponent.to_string().len() <= LONGEST_BOARD);
    let double = race.game.double_word();
    let pips = |it: &&NearbyRace| {
        let pips = it.opponent.pips();
        let change = if it.change == 0 { "now".into() } else { format!("{:+}", it.change) };
        Cell::Worded(pips.into(), format!("{pips} {:>5}", format!("({change})")))
    };
    Table::of("nearby", format!("{RULE}{which} {how}"), rows)
        .csv_only("change", |it| Cell::Signed(it.change.into(), 0))
        .column("opponent_pips", "O's pips", pips)
        .column("opponent", if has_boards { "O's men" } else { "" }, |it| it.opponent.to_string())
        .column("win", "X wins", |it| Cell::Percent(it.win, 1))
        .column("no_double", &format!("No {double}"), |it| Cell::Signed(it.decision.no_double, 3))
        .column("double_take", "If taken", |it| {
            it.decision.double_take.map(|it| Cell::Signed(it, 3))
        })
        .column("action", "Action", |it| action_words(&it.decision, double))
        .csv_only("method", |it| it.decision.method.to_string())
        .csv_only("xgid", |it| &*it.xgid)
        .into()
}

pub(super) fn add(page: &mut Page, race: &Evaluation, why: &CubeWhy) {
    page.text(&why.sentence);
    if !why.nearby.is_empty() {
        page.table(table(race, &why.nearby));
    }
}
