//! Gives a position four coordinates, such that positions near each other are worth about the same.
//! Which figures they are depends on the side's aim. The constants scale each figure to rolls.

use super::policy::{Aim, Policy};
use super::pool::Node;
use super::saves::{MEAN, Saves, is_near};
use super::thinning::{Class, Likeness};
use super::weights::ROLLS_PER_PIP;

/// The scale of the standard deviation of the rolls.
const SPREAD: f32 = 1.6;
/// The scale of their third moment.
const SKEW: f32 = 0.5;
/// The scale of the standard deviation of their mean over the next roll.
const SWING: f32 = 0.85;
/// The scale of the wasted rolls, which stand in for the standard deviation while a man is outside.
const WASTAGE: f32 = 2.0;
/// The scale of a chance of saving a gammon in time.
const DEADLINE: f32 = 2.0;
/// The scales of the three counts of [`Placing::trapped`](super::place::Placing::trapped).
const TRAPPED: [f32; 3] = [0.5, 0.15, 0.25];
/// The scale of the rolls in a lost race, where they hardly matter once a man is off.
const LOST: f32 = 0.03;

/// Positions are of one class if they would lose as much, and their coordinates mean the same.
#[inline(always)]
pub(super) fn likeness(policy: &Policy, node: &Node, saves: &mut Saves) -> Likeness {
    let Node { place, weight, rolls, key } = *node;
    if policy.is_end(place) {
        return Likeness { class: Class::END, weight, at: [0.0; 4] };
    }
    let (tables, times_lost, is_home) = (policy.tables, place.times_lost(), place.is_home());
    let bearoff = tables.home.get(key);
    let spread = |rolls: f32| match is_home {
        true => SPREAD * bearoff.spread,
        false => WASTAGE * (rolls - place.pips() as f32 * ROLLS_PER_PIP),
    };
    let all_off = || if is_home { rolls } else { tables.rolls_at(place) };
    let trapped = || {
        let counts = place.trapped();
        std::array::from_fn(|axis| TRAPPED[axis] * counts[axis] as f32)
    };
    let (at, is_solved) = match (policy.aim, times_lost) {
        (Aim::Rolls | Aim::Win, _) => {
            ([rolls, spread(rolls), SKEW * bearoff.skew, SWING * bearoff.swing], is_home)
        }
        (Aim::WinOrSave, _) => {
            let (rolls, [men, pips, _]) = (all_off(), trapped());
            let first_off = tables.first_off_at(place, policy.near, saves);
            ([rolls, spread(rolls), first_off, (men + pips) / 2.0], is_home)
        }
        (_, 1) => ([LOST * all_off(), 0.0, 0.0, 0.0], is_home),
        (_, 2) if is_near(place, policy.near) => {
            let deadlines = saves.deadlines(place);
            let [one, two, three, _] = deadlines.map(|chance| DEADLINE * chance);
            ([-deadlines[MEAN], one, two, three], true)
        }
        _ => {
            let [men, pips, rear] = trapped();
            ([tables.first_off_at(place, policy.near, saves), men, pips, rear], false)
        }
    };
    Likeness { class: Class { times_lost, is_solved }, weight, at }
}
