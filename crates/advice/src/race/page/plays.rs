//! What `eval` says of the plays.

use pipple_engine::game::Chances;
use pipple_engine::text::counted;
use pipple_page::{Cell, Page, Table};

use crate::{Evaluation, RankedPlay};

/// Small doubles can be played in hundreds of ways.
const MOST_SHOWN: usize = 12;

pub(crate) fn add(page: &mut Page, race: &Evaluation) {
    let (Some(dice), Some(best)) = (race.setup.dice(), race.plays.first()) else { return };
    let order = match best.value {
        Some(_) => format!("by X's {} equity in this game", race.method()),
        None => format!("by the {} pipples left", race.method()),
    };
    let has_tie = race.plays.get(1).is_some_and(|second| second.cost == Some(0.0));
    let usual =
        "Of plays that tie, the first wins most, then has most men off, then fewest pipples.";
    let ties = race.tie().or(has_tie.then(|| usual.into())).map(|words| format!(" {words}"));
    let ties = ties.unwrap_or_default();
    let (table, rest) = table(race, format!("Best first, {order}.{ties}"), MOST_SHOWN);
    let which = if race.unranked > 0 { " that end contact" } else { "" };
    page.section("plays", format!("The plays of {dice}{which}")).table(table);
    if let Some(rest) = rest {
        page.text(format!("{rest} The JSON has them all."));
    }
}

/// The best few plays, and a sentence on any others.
pub(crate) fn table(race: &Evaluation, caption: String, most: usize) -> (Table, Option<String>) {
    let (best, shown) = (&race.plays[0], &race.plays[..race.plays.len().min(most)]);
    let gammons: [fn(&Chances) -> f64; 2] = [Chances::gammon, Chances::lose_gammon];
    let [wins_gammons, loses_gammons] = gammons.map(|chance| {
        shown.iter().filter_map(|play| play.chances).any(|chances| chance(&chances) >= 0.0005)
    });
    let is_counted = race.has_contact() && (wins_gammons || loses_gammons);
    let when = |is_shown: bool, heading: &'static str| if is_shown { heading } else { "" };
    let (places, percent) = (race.places(), race.percent_places());
    let gammon = |kind: usize| {
        move |play: &&RankedPlay| play.chances.map(|c| Cell::Percent(gammons[kind](&c), percent))
    };
    let pipple_places = if race.roller.is_exact() { 3 } else { 1 };
    let table = Table::of("plays", caption, shown)
        .column("play", "Play", |play| &*play.play)
        .column("value", when(best.value.is_some(), "Equity"), |play| {
            play.value.map(|value| Cell::Signed(value, places))
        })
        .column("cost", "Costs", |play| match play.cost {
            Some(cost) => Cell::Fixed(cost, places),
            None => Cell::Fixed(play.after.pipples - best.after.pipples, pipple_places),
        })
        .column("win", when(best.value.is_some(), "Wins"), |play| {
            let win = play.chances.map(|chances| chances.win).or(play.win);
            win.map(|win| Cell::Percent(win, percent))
        })
        .column("gammon", when(wins_gammons, "Gammons"), gammon(0))
        .column("lose_gammon", when(loses_gammons, "Gammoned"), gammon(1))
        .column("gammon_count", when(is_counted, "By count"), |play| {
            race.gammon_count_after(play).map(|working| Cell::Percent(working.chance, 0))
        })
        .column("pipples", "Pipples left", |p| Cell::Fixed(p.after.pipples, pipple_places));
    let rest = Some(race.plays.len() - shown.len()).filter(|&rest| rest > 0);
    (
        table.into(),
        rest.map(|rest| format!("{} no better.", counted(rest, "more play is", "more plays are"))),
    )
}
