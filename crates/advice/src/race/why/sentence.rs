//! The sentence that says what differs. A clause appears only if it favours the better play.

use itertools::Itertools;
use pipple_engine::board::{BAR, HOME};
use pipple_engine::text::{counted, fixed, percent};

use super::{Outlook, RollSet, Theme, Why};

/// A longer list of rolls is left to the table.
const MOST_NAMED: usize = 4;

/// Two chances, with the decimals that it takes to tell them apart, if a few will do.
fn chances(pair: [f64; 2]) -> Option<String> {
    let shown = (1..=3).map(|places| pair.map(|chance| percent(chance, places)));
    let [ours, theirs] = shown.into_iter().find(|[ours, theirs]| ours != theirs)?;
    Some(format!("{ours} of the time against {theirs}"))
}

/// The rolls that make the difference, if they are few and all on one side.
fn extra(more: &RollSet, fewer: &RollSet) -> String {
    let extra = more.dice.iter().filter(|dice| !fewer.dice.contains(dice)).collect_vec();
    let is_plain = extra.len() <= MOST_NAMED && extra.len() + fewer.dice.len() == more.dice.len();
    if is_plain { format!(" (it gains {})", extra.iter().join(", ")) } else { String::new() }
}

fn rolls_off(best: &Outlook, other: &Outlook, what: &str) -> Option<String> {
    let [ours, theirs] = [&best.bearing_off, &other.bearing_off];
    (ours.count > theirs.count).then(|| {
        let gained = extra(ours, theirs);
        format!(
            "leaves {} to {what} next turn against {}{gained}",
            counted(ours.count, "roll", "rolls"),
            theirs.count
        )
    })
}

fn misses(best: &Outlook, other: &Outlook) -> Option<String> {
    let (ours, theirs) = best.missing.as_ref().zip(other.missing.as_ref())?;
    (ours.count < theirs.count && best.men_off >= other.men_off).then(|| {
        let spared = extra(theirs, ours);
        format!(
            "misses with {} next turn against {}{spared}",
            counted(ours.count, "roll", "rolls"),
            theirs.count
        )
    })
}

fn men_off(best: &Outlook, other: &Outlook) -> Option<String> {
    let more = best.men_off.saturating_sub(other.men_off);
    (more > 0).then(|| format!("takes {} off", counted(more, "more man", "more men")))
}

fn way_home(best: &Outlook, other: &Outlook) -> Option<String> {
    let fewer = |ours: u32, theirs: u32, one: &str, many: &str| {
        let needs = || format!("needs {} to bear in against {theirs}", counted(ours, one, many));
        (ours < theirs).then(|| if ours == 0 { "brings the last man home".into() } else { needs() })
    };
    fewer(best.crossovers, other.crossovers, "crossover", "crossovers")
        .or_else(|| fewer(best.pips_outside, other.pips_outside, "pip", "pips"))
}

/// How the men stand, where the next roll shows no difference.
fn shape(best: &Outlook, other: &Outlook) -> Option<String> {
    let (ours, theirs) = (best.after, other.after);
    let filled = (1..=ours.highest().min(HOME)).rev().find(|&point| {
        ours.on(point) > 0 && theirs.on(point) == 0 && (ours.is_home() || point >= 4)
    });
    let filled = filled.filter(|&point| point < theirs.highest());
    let low = |play: &Outlook| play.after.on(1) + play.after.on(2);
    filled.map(|point| format!("leaves no gap on the {point}-point")).or_else(|| {
        (low(best) < low(other)).then(|| "buries fewer men on the two lowest points".into())
    })
}

fn off_in_time(why: &Why, theme: Theme) -> Option<String> {
    let rolls = why.key_rolls.filter(|&rolls| rolls > 0)?;
    let both = chances(why.plays.each_ref().map(|play| play.within(rolls)))?;
    let is_race = why.rolls_left.is_some() && theme == Theme::Race;
    let matters = if is_race {
        format!(", in time if the opponent needs {},", rolls + 1)
    } else {
        String::new()
    };
    Some(format!("is off in {}{matters} {both}", counted(rolls, "roll", "rolls")))
}

fn saving([best, other]: &[Outlook; 2]) -> [Option<String>; 2] {
    let is_trapped = |play: &Outlook| play.after.highest() >= BAR - HOME;
    let fewer = |chance: fn(&Outlook) -> Option<f64>, what: &str| {
        let (ours, theirs) =
            chance(best).zip(chance(other)).filter(|(ours, theirs)| ours < theirs)?;
        Some(format!("loses a {what} {}", chances([ours, theirs])?))
    };
    let backgammons = fewer(|play| play.lose_backgammon, "backgammon");
    let gammons = fewer(|play| play.lose_gammon, "gammon");
    let is_running = best.after.highest() < other.after.highest() && is_trapped(other);
    match () {
        () if best.men_off > 0 && other.men_off == 0 => {
            [Some("takes a man off at once, which saves the gammon".into()), None]
        }
        () if is_running && (backgammons.is_some() || best.lose_backgammon.is_none()) => {
            let how = if is_trapped(best) { "nearer the edge" } else { "out" };
            [Some(format!("gets the last man {how} of the opponent's home board")), backgammons]
        }
        () => {
            let next = rolls_off(best, other, "save the gammon");
            [
                next.or_else(|| way_home(best, other)).or_else(|| shape(best, other)),
                gammons.or(backgammons),
            ]
        }
    }
}

fn racing(why: &Why, theme: Theme) -> [Option<String>; 2] {
    let [best, other] = &why.plays;
    if best.after.is_off() {
        return [Some("bears off the last man".into()), None];
    }
    let now = men_off(best, other)
        .or_else(|| misses(best, other))
        .or_else(|| rolls_off(best, other, "take a man off"))
        .or_else(|| way_home(best, other).filter(|_| best.crossovers < other.crossovers))
        .or_else(|| shape(best, other).filter(|_| best.pipples < other.pipples));
    [now, off_in_time(why, theme)]
}

pub(super) fn of(why: &Why, theme: Theme) -> String {
    let [best, other] = &why.plays;
    let (first, second) = (&best.play, &other.play);
    let mut clauses = match theme {
        Theme::Tie => return format!("{first} and {second} are equally good here."),
        Theme::Cashed => {
            let both = best.win.zip(other.win).and_then(|wins| chances(wins.into()));
            let wins = both.map(|both| format!(" If he does not, {first} wins {both}."));
            return format!(
                "{first} and {second} tie, because the opponent should then double, and it is a pass.{}",
                wins.unwrap_or_default()
            );
        }
        Theme::SavingGammon => saving(&why.plays),
        Theme::Race | Theme::WinningGammon => racing(why, theme),
    }
    .into_iter()
    .flatten()
    .collect_vec();
    if theme == Theme::WinningGammon {
        let both = best.gammon.zip(other.gammon).filter(|(ours, theirs)| ours > theirs);
        clauses
            .extend(both.and_then(|both| Some(format!("wins a gammon {}", chances(both.into())?))));
    }
    let excess = best.pipples - other.pipples;
    let pipples = fixed(excess.abs(), if excess.abs() < 1.0 { 2 } else { 1 });
    let mut although = String::new();
    match theme {
        _ if theme == Theme::SavingGammon || best.after.is_off() => {}
        _ if excess >= 0.005 => although = format!(", although it leaves {pipples} more pipples"),
        _ if excess <= -0.005 && clauses.len() < 2 => {
            clauses.push(format!("leaves {pipples} fewer pipples"))
        }
        _ => {}
    }
    match clauses.is_empty() {
        true => format!(
            "{first} beats {second} by what later rolls allow: the next roll shows no gain{although}."
        ),
        false => format!("{first} beats {second}: it {}{although}.", clauses.join(", and ")),
    }
}
