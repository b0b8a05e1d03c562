//! What `eval` says of the plays.

use crate::{Evaluation, Method, RankedPlay};
use pipple_engine::game::Chances;
use pipple_engine::text::counted;
use pipple_page::Page;
use pipple_page::{Cell, Table};

/// Small doubles can be played in hundreds of ways.
const MOST_SHOWN: usize = 12;

pub fn add(page: &mut Page, race: &Evaluation) {
    let (Some(dice), Some(best)) = (race.setup.dice(), race.plays.first()) else { return };
    let is_exact = race.method() == Method::Exact;
    let how = if is_exact { "exact" } else { "estimated" };
    let order = match best.value {
        Some(_) => format!("by X's {how} equity in this game"),
        None => format!("by the {how} pipples left"),
    };
    let has_tie = race.plays.get(1).is_some_and(|second| second.cost == Some(0.0));
    let ties = if has_tie { " Plays that tie are in order of the pipples left." } else { "" };
    let shown = &race.plays[..race.plays.len().min(MOST_SHOWN)];
    let gammons: [fn(&Chances) -> f64; 2] = [Chances::gammon, Chances::lose_gammon];
    let [wins_gammons, loses_gammons] = gammons.map(|chance| {
        shown.iter().filter_map(|play| play.chances).any(|chances| chance(&chances) >= 0.0005)
    });
    let when = |is_shown: bool, heading: &'static str| if is_shown { heading } else { "" };
    let (places, percent) = (race.places(), if is_exact { 3 } else { 1 });
    let gammon = |kind: usize| {
        move |play: &&RankedPlay| play.chances.map(|c| Cell::Percent(gammons[kind](&c), percent))
    };
    let pipple_places = if race.roller.is_exact() { 3 } else { 1 };
    page.heading(format!("The plays of {dice}")).table(
        Table::of("plays", format!("Best first, {order}.{ties}"), shown)
            .column("play", "Play", |play| &*play.play)
            .column("value", when(best.value.is_some(), "Equity"), |play| {
                play.value.map(|value| Cell::Signed(value, places))
            })
            .column("cost", "Costs", |play| match play.cost {
                Some(cost) => Cell::Fixed(cost, places),
                None => Cell::Fixed(play.after.pipples - best.after.pipples, pipple_places),
            })
            .column("win", when(best.win.is_some(), "Wins"), |play| {
                let win = play.chances.map(|chances| chances.win).or(play.win);
                win.map(|win| Cell::Percent(win, percent))
            })
            .column("gammon", when(wins_gammons, "Gammons"), gammon(0))
            .column("lose_gammon", when(loses_gammons, "Gammoned"), gammon(1))
            .column("pipples", "Pipples left", |p| Cell::Fixed(p.after.pipples, pipple_places)),
    );
    if race.plays.len() > shown.len() {
        let rest = counted(race.plays.len() - shown.len(), "more play is", "more plays are");
        page.text(format!("{rest} no better. The JSON has them all."));
    }
}
