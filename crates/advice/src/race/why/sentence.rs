//! The sentences that say why: first the outcome that decides, and then its cause.

use itertools::Itertools;
use pipple_engine::text::{fixed, percent};

use super::{Deciding, Why};

/// The decimals that give a difference two digits, up to four.
fn places(difference: f64) -> usize {
    (1..4).find(|&places| difference.abs() * 10_f64.powi(places) >= 10.0).unwrap_or(4) as usize
}

/// Two chances side by side, unless they are too near to tell apart.
fn against(pair: [f64; 2]) -> Option<String> {
    let [ours, theirs] = pair.map(|chance| percent(chance, places(100.0 * (pair[0] - pair[1]))));
    (ours != theirs).then(|| format!("{ours} against {theirs}"))
}

/// `pair` is the deciding figure after each play. `are_cashed` says that the opponent will double
/// after either, and that it is a pass.
pub(super) fn of(why: &Why, pair: [f64; 2], are_cashed: bool) -> String {
    let [first, second] = why.plays.each_ref().map(|play| &play.play);
    let outcome = |words: &str| match against(pair) {
        Some(both) => format!("It {words}: {both}."),
        None => format!("It {words}, by a hair."),
    };
    let outcome = match why.deciding {
        Deciding::Nothing if are_cashed => {
            let both = against(pair).filter(|_| pair[0] > pair[1]);
            let wins =
                both.map(|both| format!(" If he does not, {first} wins more often: {both}."));
            return format!(
                "{first} and {second} tie, because the opponent should then double, and it is a pass.{}",
                wins.unwrap_or_default()
            );
        }
        Deciding::Nothing => return format!("{first} and {second} are equally good here."),
        Deciding::Wins => outcome("wins more often"),
        Deciding::GammonsWon => outcome("wins more gammons"),
        Deciding::BackgammonsWon => outcome("wins more backgammons"),
        Deciding::GammonsLost => outcome("is gammoned less often"),
        Deciding::BackgammonsLost => outcome("is backgammoned less often"),
        Deciding::Cube => match against(pair).filter(|_| pair[0] < pair[1]) {
            Some(both) => format!("It wins less often, {both}, but does better with the cube."),
            None => "It wins about as often, but does better with the cube.".into(),
        },
        Deciding::Rolls => {
            let [ours, theirs] = pair.map(|rolls| fixed(rolls, places(pair[0] - pair[1])));
            format!("It needs fewer rolls on average: {ours} against {theirs}.")
        }
    };
    [&format!("{first} beats {second}."), &outcome].into_iter().chain(&why.cause).join(" ")
}
