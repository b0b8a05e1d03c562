//! What on the board brings an outcome about. A cause is named only if it favours the better play,
//! and bears on that outcome.

use itertools::Itertools;
use pipple_engine::board::{BAR, HOME, Position};
use pipple_engine::text::{counted, listed, point_name, spelled};

use super::{Deciding, Outlook, RollSet, Why};

/// A longer list of rolls is counted, and not named.
const MOST_NAMED: usize = 4;
/// A man off one turn sooner explains a race only if so many more rolls do it.
const TELLING: u32 = 4;

fn roll_name(dice: &str) -> String {
    let doubles = ["11", "22", "33", "44", "55", "66"].iter().position(|&it| it == dice);
    let faces = ["ones", "twos", "threes", "fours", "fives", "sixes"];
    doubles.map_or_else(|| dice.chars().join("-"), |face| format!("double {}", faces[face]))
}

/// The rolls that one set has beyond the other, if they are few and it lacks none. The second part
/// says whether they take a plural verb.
fn extra(more: &RollSet, fewer: &RollSet) -> Option<(String, bool)> {
    let extra = more.dice.iter().filter(|dice| !fewer.dice.contains(dice)).collect_vec();
    let is_plain = extra.len() <= MOST_NAMED && extra.len() + fewer.dice.len() == more.dice.len();
    let names = listed(extra.iter().map(|dice| roll_name(dice)));
    is_plain.then(|| (names, more.count - fewer.count != 2 || extra.len() > 1))
}

/// More rolls do something next turn. `verbs` is the singular and the plural.
fn next_rolls(ours: &RollSet, theirs: &RollSet, verbs: [&str; 2], what: &str) -> Option<String> {
    (ours.count > theirs.count).then(|| match extra(ours, theirs) {
        Some((names, is_plural)) => {
            let also = if theirs.count > 0 { "also " } else { "" };
            format!("Next turn, {names} {also}{} {what}.", verbs[usize::from(is_plural)])
        }
        None if ours.count == 36 => {
            format!(
                "Next turn, every roll {} {what}, against {} of the 36.",
                verbs[0], theirs.count
            )
        }
        None => format!(
            "Next turn, {} of the 36 rolls {} {what}, against {}.",
            ours.count, verbs[1], theirs.count
        ),
    })
}

fn misses(best: &Outlook, other: &Outlook) -> Option<String> {
    let (ours, theirs) = best.missing.as_ref().zip(other.missing.as_ref())?;
    (ours.count < theirs.count && best.men_off >= other.men_off).then(|| match ours.count {
        0 => format!("Next turn no roll misses, against {} of the 36.", theirs.count),
        count => format!(
            "Next turn, {count} of the 36 rolls {}, against {}.",
            if count == 1 { "misses" } else { "miss" },
            theirs.count
        ),
    })
}

fn takes_off(best: &Outlook, other: &Outlook) -> Option<String> {
    let (ours, theirs) = (&best.bearing_off, &other.bearing_off);
    next_rolls(ours, theirs, ["takes", "take"], "a man off")
        .filter(|_| ours.count >= theirs.count + TELLING)
}

fn men_off(best: &Outlook, other: &Outlook) -> Option<String> {
    let more = best.men_off.saturating_sub(other.men_off);
    let men = if more == 1 { "man" } else { "men" };
    (more > 0).then(|| format!("It takes {} more {men} off.", spelled(more.into())))
}

fn crossovers(best: &Outlook, other: &Outlook) -> Option<String> {
    (best.crossovers < other.crossovers).then(|| match best.crossovers {
        0 => "It brings the last man home.".into(),
        left => {
            let left = counted(left, "crossover", "crossovers");
            format!("It leaves {left} to get home, against {}.", other.crossovers)
        }
    })
}

fn pips_home(best: &Outlook, other: &Outlook) -> Option<String> {
    let left = counted(best.pips_outside, "pip", "pips");
    (best.pips_outside < other.pips_outside)
        .then(|| format!("It leaves {left} to get home, against {}.", other.pips_outside))
}

/// A gap matters once the men are home, and before that only on the high points.
fn gap(best: &Outlook, other: &Outlook) -> Option<String> {
    let (ours, theirs) = (best.after, other.after);
    let points = if ours.is_home() { 1..=HOME } else { 4..=HOME };
    let gaps = |side: &Position| points.clone().filter(|&it| side.gaps() >> it & 1 == 1).count();
    let is_filled = |point: &usize| ours.on(*point) > 0 && theirs.gaps() >> point & 1 == 1;
    let point = points.clone().rev().find(is_filled).filter(|_| gaps(&ours) <= gaps(&theirs))?;
    Some(format!("It leaves no gap on {}.", point_name(point)))
}

fn buried(best: &Outlook, other: &Outlook) -> Option<String> {
    let low = |play: &Outlook| play.after.on(1) + play.after.on(2);
    (low(best) < low(other)).then(|| "It buries fewer men on the two lowest points.".into())
}

fn off_in_time(why: &Why) -> Option<String> {
    let rolls = why.key_rolls.filter(|&rolls| rolls > 0)?;
    let [best, other] = &why.plays;
    let slower = if best.pipples > other.pipples + 0.005 { "slower on average, but " } else { "" };
    Some(format!("It is {slower}likelier to be off in {}.", counted(rolls, "roll", "rolls")))
}

/// Of winning, or of winning by more.
fn racing(why: &Why) -> Option<String> {
    let [best, other] = &why.plays;
    if best.after.is_off() {
        return Some("It bears off the last man.".into());
    }
    if why.key_rolls == Some(1) {
        let [ours, theirs] = [best, other].map(|play| RollSet::finishing(play.after));
        return next_rolls(&ours, &theirs, ["bears", "bear"], "off the last man");
    }
    // What speeds a side up on average cannot explain a play that is slower on average.
    let faster = || {
        men_off(best, other)
            .or_else(|| misses(best, other))
            .or_else(|| crossovers(best, other))
            .or_else(|| gap(best, other))
            .or_else(|| takes_off(best, other))
            .or_else(|| buried(best, other))
    };
    (best.pipples < other.pipples).then(faster).flatten().or_else(|| off_in_time(why))
}

/// `saved` is how much less often the better play is gammoned.
fn saving(why: &Why, saved: f64) -> Option<String> {
    let [best, other] = &why.plays;
    if best.men_off > 0 {
        return Some("It takes a man off at once.".into());
    }
    // The next roll is the cause only if it is often the last.
    let last_roll = why.rolls_left.as_ref().and_then(|left| left.get(1)).copied().unwrap_or(0.0);
    let (ours, theirs) = (&best.bearing_off, &other.bearing_off);
    let by_next = last_roll * (f64::from(ours.count) - f64::from(theirs.count)) / 36.0;
    let next = next_rolls(ours, theirs, ["saves", "save"], "the gammon");
    next.filter(|_| by_next >= saved / 2.0)
        .or_else(|| crossovers(best, other))
        .or_else(|| pips_home(best, other))
        .or_else(|| gap(best, other).filter(|_| best.after.is_home()))
}

/// Of saving the backgammon.
fn escaping([best, other]: &[Outlook; 2]) -> Option<String> {
    const PLACE: &str = "out of the opponent's home board";
    let pips = |play: &Outlook| {
        let way = |(point, men): (usize, u8)| (point + HOME + 1).saturating_sub(BAR) * men as usize;
        play.after.stacks().map(way).sum::<usize>()
    };
    let men = |play: &Outlook| (BAR - HOME..=BAR).map(|point| play.after.on(point)).sum::<u8>();
    match () {
        () if men(best) == 0 => Some(format!("It gets the last man {PLACE}.")),
        () if men(best) < men(other) => Some(format!("It gets more men {PLACE}.")),
        () if pips(best) < pips(other) => {
            let left = counted(pips(best), "pip", "pips");
            Some(format!("It leaves {left} to get {PLACE}, against {}.", pips(other)))
        }
        () => None,
    }
}

/// A sentence, if a simple cause is found. `change` is the difference in the deciding chance.
pub(super) fn of(why: &Why, change: f64) -> Option<String> {
    match why.deciding {
        Deciding::Wins | Deciding::GammonsWon | Deciding::BackgammonsWon | Deciding::Rolls => {
            racing(why)
        }
        Deciding::GammonsLost => saving(why, change),
        Deciding::BackgammonsLost => escaping(&why.plays),
        Deciding::Cube => off_in_time(why),
        Deciding::Nothing => None,
    }
}
