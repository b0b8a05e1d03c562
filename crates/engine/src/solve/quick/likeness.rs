//! The coordinates by which thinning tells what positions are alike, for each aim.

use super::chain::{Aim, Chain, Node};
use super::net::ROLLS_PER_PIP;
use super::saves::{MEAN, Saves, is_near};
use super::thinning::Point;

/// How much a difference in the standard deviation of the rolls counts, beside one in their mean.
const SPREAD: f32 = 1.6;
/// The same for their third moment.
const SKEW: f32 = 0.5;
/// And for the standard deviation of their mean over the next roll.
const SWING: f32 = 0.85;
/// Outside, wastage stands in for the standard deviation.
const WASTAGE: f32 = 2.0;
/// How much a difference in the chance of saving a gammon in time counts.
const DEADLINE: f32 = 2.0;
/// The same for each man in the other side's home board, each pip that they need to leave it, and each
/// pip of the rearmost.
const TRAPPED: [f32; 3] = [0.5, 0.15, 0.25];
/// What the rolls still count for in a lost race, once a man is off.
const LOST: f32 = 0.03;

/// Whether the points of a kind would lose a backgammon.
pub fn is_trapped(kind: usize) -> bool {
    kind / 2 == 3
}

/// Positions are of one kind if they would lose as much, and their coordinates mean the same.
#[inline(always)]
pub fn point(
    chain: &Chain,
    &Node { place, weight, rolls, key }: &Node,
    saves: &mut Saves,
) -> Point {
    if chain.is_end(place) {
        return Point { kind: 0, weight, at: [0.0; 4] };
    }
    let (tables, times, is_home) = (chain.tables, place.times_lost(), place.is_home());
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
    let (at, is_apart) = match (chain.aim, times) {
        (Aim::Rolls | Aim::Win, _) => {
            ([rolls, spread(rolls), SKEW * bearoff.skew, SWING * bearoff.swing], is_home)
        }
        (Aim::WinOrSave, _) => {
            let (rolls, [men, pips, _]) = (all_off(), trapped());
            let first_off = tables.first_off_at(place, chain.near, saves);
            ([rolls, spread(rolls), first_off, (men + pips) / 2.0], is_home)
        }
        (_, 1) => ([LOST * all_off(), 0.0, 0.0, 0.0], is_home),
        (_, 2) if is_near(place, chain.near) => {
            let outlook = saves.outlook(place);
            let [one, two, three, _] = outlook.map(|chance| DEADLINE * chance);
            ([-outlook[MEAN], one, two, three], true)
        }
        _ => {
            let [men, pips, rear] = trapped();
            ([tables.first_off_at(place, chain.near, saves), men, pips, rear], false)
        }
    };
    Point { kind: 2 * times + u8::from(is_apart), weight, at }
}
