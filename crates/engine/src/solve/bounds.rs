//! What is certain about a race without solving it.

use rustc_hash::FxHashSet;

use crate::board::{HOME, MEN, Position};
use crate::game::Player;

/// A man beyond this point is still in the other side's home board.
pub(super) const LAST_SAFE_POINT: usize = 18;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Player,
    /// 1 for a single game, 2 for a gammon and 3 for a backgammon.
    pub times: u8,
}

/// How many times the cube a side loses if the game ends now.
pub(super) fn times_lost(loser: &Position) -> u8 {
    match loser.men() == MEN {
        true => 2 + u8::from(loser.highest() > LAST_SAFE_POINT),
        false => 1,
    }
}

/// At worst, every die moves one pip.
fn most_rolls(pips: u32) -> u32 {
    pips.div_ceil(2)
}

/// The sum over the men beyond `point` of `steps` of their distance from it.
fn beyond(side: &Position, point: usize, steps: impl Fn(u32) -> u32) -> u32 {
    side.stacks().map(|(p, men)| steps(p.saturating_sub(point) as u32) * u32::from(men)).sum()
}

/// The winner, if one side's worst rolls and plays still beat the other's best. The roller is first.
pub fn sure_winner([roller, opponent]: &[Position; 2]) -> Option<Player> {
    if opponent.is_off() || most_rolls(opponent.pips()) < roller.fewest_rolls() {
        return Some(Player::Opponent);
    }
    (most_rolls(roller.pips()) <= opponent.fewest_rolls()).then_some(Player::Roller)
}

/// The fewest and the most turns that a player has before the other is off.
fn turns(sides: &[Position; 2], player: Player) -> [u32; 2] {
    let other = sides[player.other()];
    let late = u32::from(player == Player::Opponent);
    [other.fewest_rolls(), most_rolls(other.pips())].map(|rolls| rolls.saturating_sub(late))
}

/// Whether some run of this many dice leaves all 15 men on the board, if each die that takes none
/// off moves the rearmost man. Large dice can fail too, where they find their point empty.
fn may_keep_all(side: Position, dice: u32, tried: &mut FxHashSet<(Position, u32)>) -> bool {
    if beyond(&side, HOME, |pips| pips) >= dice {
        return true;
    }
    let takes_off = |die: usize| side.is_home() && (side.on(die) > 0 || die >= side.highest());
    tried.insert((side, dice))
        && (1..=HOME).any(|die| {
            !takes_off(die) && may_keep_all(side.moved(side.highest(), die), dice - 1, tried)
        })
}

/// False only if the player is sure to get a man off, when he tries.
fn risks_gammon(sides: &[Position; 2], player: Player) -> bool {
    let (side, [fewest, _]) = (sides[player], turns(sides, player));
    side.men() == MEN && may_keep_all(side, 2 * fewest, &mut FxHashSet::default())
}

/// False only if both sides are sure to get a man off.
pub fn is_gammon_possible(sides: &[Position; 2]) -> bool {
    Player::BOTH.into_iter().any(|player| risks_gammon(sides, player))
}

/// The outcome, if no rolls can change it.
pub(super) fn sure_outcome(sides: &[Position; 2]) -> Option<Outcome> {
    let winner = sure_winner(sides)?;
    let (loser, [fewest, most]) = (&sides[winner.other()], turns(sides, winner.other()));
    let dice_to = |point: usize| beyond(loser, point, |pips| pips.div_ceil(6));
    let times = if !risks_gammon(sides, winner.other()) {
        1
    } else if dice_to(HOME) < 4 * most {
        return None;
    } else if most_rolls(beyond(loser, LAST_SAFE_POINT, |pips| pips)) <= fewest {
        2
    } else if dice_to(LAST_SAFE_POINT) > 4 * most {
        3
    } else {
        return None;
    };
    Some(Outcome { winner, times })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::{ROLLS, legal_plays};

    fn sides(roller: &str, opponent: &str) -> [Position; 2] {
        [roller, opponent].map(|side| side.parse().unwrap())
    }

    #[test]
    fn a_gammon_needs_a_side_with_every_man_and_too_little_time() {
        assert!(is_gammon_possible(&sides("1:2", "1:15")));
        assert!(!is_gammon_possible(&sides("1:15", "1:2")));
        assert!(is_gammon_possible(&sides("7:3 1:12", "1:2")));
        assert!(!is_gammon_possible(&sides("1:2", "7:2 1:12")));
    }

    #[test]
    fn a_large_die_that_finds_its_point_empty_takes_no_man_off() {
        assert!(is_gammon_possible(&sides("7:1 6:13 1:1", "1:1")));
    }

    #[test]
    fn a_side_that_is_called_safe_is_safe_by_every_roll() {
        fn is_safe(side: Position, turns: u32) -> bool {
            let saves =
                |dice| legal_plays(side, dice).iter().any(|p| is_safe(p.after(), turns - 1));
            side.men() < MEN || turns > 0 && ROLLS.into_iter().all(saves)
        }
        let (mut rng, mut safe) = (fastrand::Rng::with_seed(13), 0);
        for _ in 0..400 {
            let [low, high] = [(); 2].map(|()| rng.usize(1..=HOME));
            let points = [low; 12].into_iter().chain([high, rng.usize(1..=7), rng.usize(1..=9)]);
            let (side, turns) = (Position::new(points.counts()).unwrap(), rng.u32(1..=2));
            if !may_keep_all(side, 2 * turns, &mut FxHashSet::default()) {
                assert!(is_safe(side, turns), "{side} in {turns}");
                safe += 1;
            }
        }
        assert!(safe > 30, "{safe}");
    }

    #[test]
    fn outcomes_that_no_roll_can_change() {
        let times = |roller, opponent| sure_outcome(&sides(roller, opponent)).map(|o| o.times);
        assert_eq!(times("1:2", "7:1 6:14"), Some(2));
        assert_eq!(times("1:2", "19:1 6:14"), Some(3));
        assert_eq!(times("1:2", "19:1 6:13"), Some(1));
        // 66 brings three men in and takes one off, but not four.
        assert_eq!(times("12:3 6:12", "1:2"), None);
        assert_eq!(times("12:4 6:11", "1:2"), Some(2));
        assert_eq!(times("22:1 12:4 6:10", "1:2"), None);
    }
}
