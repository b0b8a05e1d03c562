//! Both sides' men while they can still hit and block each other, for following a recorded game.

use super::{BAR, Dice, HOME, Position, points_in};
use crate::error::{Result, require};

/// The men of the player who moves and of the one who waits, each on his own points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    pub mover: Position,
    pub waiter: Position,
}

impl Table {
    pub fn opening() -> Self {
        let side = Position::new([(24, 2), (13, 5), (8, 3), (6, 5)]).expect("15 men");
        Self { mover: side, waiter: side }
    }

    /// From the waiter's bar, the mover's 24 points with his men positive, and the mover's bar.
    pub fn from_signed(board: [i32; BAR + 1]) -> Result<Self> {
        let is_movers = |point: usize| point == BAR || point > 0 && board[point] > 0;
        let men = |point: usize| board[point].unsigned_abs() as usize;
        let filled = || (0..=BAR).filter(|&point| board[point] != 0);
        Ok(Self {
            mover: Position::new(filled().filter(|&p| is_movers(p)).map(|p| (p, men(p))))?,
            waiter: Position::new(filled().filter(|&p| !is_movers(p)).map(|p| (BAR - p, men(p))))?,
        })
    }

    pub fn turned(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover }
    }

    /// Whether the waiter has lost nothing since `earlier` but blots, which are on his bar.
    pub fn only_hits_since(&self, earlier: &Self) -> bool {
        let is_kept_or_hit = |point| {
            let (before, after) = (earlier.waiter.on(point), self.waiter.on(point));
            before == after || (before, after) == (1, 0)
        };
        self.waiter.men() == earlier.waiter.men() && (1..BAR).all(is_kept_or_hit)
    }

    fn is_blocked(&self, point: usize) -> bool {
        point > 0 && self.waiter.on(BAR - point) > 1
    }

    /// The waiter's men once a man has landed on the mover's `point`.
    fn after_landing(&self, point: usize) -> Position {
        match point {
            1..BAR if self.waiter.on(BAR - point) == 1 => self.waiter.placed(BAR - point, BAR),
            _ => self.waiter,
        }
    }

    /// Makes moves as they are written, legal or not. Each is from a point to a point, 0 for off.
    ///
    /// # Errors
    /// A man is missing, or lands among several of the other side's.
    pub fn moved(mut self, moves: &[(usize, usize)]) -> Result<Self> {
        let mut waiting = moves.to_vec();
        // A move may be written before the one that brings its man.
        while !waiting.is_empty() {
            let ready = waiting.iter().position(|&(from, _)| self.mover.on(from) > 0);
            let (from, to) = waiting.remove(ready.unwrap_or(0));
            let place = if from == BAR { "bar".into() } else { format!("{from}-point") };
            require!(ready.is_some(), "the player has no man on his {place}");
            require!(to == BAR || !self.is_blocked(to), "the player's {to}-point is blocked");
            self = Self { mover: self.mover.placed(from, to), waiter: self.after_landing(to) };
        }
        Ok(self)
    }

    /// Each way to play one die with a man no higher than `ceiling`, and the point that he leaves.
    fn steps(self, die: usize, ceiling: usize) -> impl Iterator<Item = (usize, Self)> {
        let highest = self.mover.highest();
        let may_leave = move |&from: &usize| match from.checked_sub(die) {
            _ if highest == BAR && from != BAR => false,
            Some(0) => highest <= HOME,
            None => highest == from,
            Some(to) => !self.is_blocked(to),
        };
        points_in(self.mover.occupied() & ((2 << ceiling) - 1)).filter(may_leave).map(move |from| {
            let waiter = self.after_landing(from.saturating_sub(die));
            (from, Self { mover: self.mover.moved(from, die), waiter })
        })
    }

    /// Adds the result of each way to play `dice` in order, with the pips of the dice left unplayed.
    fn walk(self, dice: &[usize], ceiling: usize, results: &mut Vec<(usize, Self)>) {
        let before = results.len();
        if let [die, rest @ ..] = dice {
            for (from, next) in self.steps(*die, ceiling) {
                // Equal dice can always be played from the back forwards.
                next.walk(rest, if rest.first() == Some(die) { from } else { BAR }, results);
            }
        }
        if results.len() == before {
            results.push((if self.mover.is_off() { 0 } else { dice.iter().sum() }, self));
        }
    }

    /// Every table that a legal play can leave. With no legal play, that is this one.
    pub fn legal_results(self, dice: Dice) -> Vec<Self> {
        let (high, low, mut results) = (dice.high(), dice.low(), Vec::new());
        if dice.is_double() {
            self.walk(&[high; 4], BAR, &mut results);
        } else {
            self.walk(&[high, low], BAR, &mut results);
            self.walk(&[low, high], BAR, &mut results);
        }
        // A player must use as many dice as he can, and the larger if only one will go.
        results.sort_unstable();
        results.dedup();
        let fewest = results[0].0;
        results.into_iter().take_while(|&(left, _)| left == fewest).map(|(_, end)| end).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::board::{ROLLS, any_position, legal_plays};

    fn results(mover: &str, waiter: &str, dice: &str) -> Vec<String> {
        let table = Table { mover: mover.parse().unwrap(), waiter: waiter.parse().unwrap() };
        let shown = |end: Table| format!("{} / {}", end.mover, end.waiter);
        table.legal_results(dice.parse().unwrap()).into_iter().map(shown).sorted().collect()
    }

    #[test]
    fn the_larger_die_is_played_when_only_one_can_be() {
        assert_eq!(results("24:1", "12:2", "65"), ["18:1 / 12:2"]);
    }

    #[test]
    fn a_man_on_the_bar_enters_first() {
        assert_eq!(results("bar:1 13:1", "7:1 6:2 5:2", "65"), ["25:1 13:1 / 7:1 6:2 5:2"]);
    }

    #[test]
    fn a_man_may_hit_on_his_way_or_go_round() {
        assert_eq!(results("24:1", "7:1", "65"), ["13:1 / 25:1", "13:1 / 7:1"]);
    }

    #[test]
    fn without_contact_the_plays_are_those_of_a_race() {
        let mut rng = fastrand::Rng::with_seed(16);
        for (points, dice) in (1..=12).cartesian_product(ROLLS) {
            let mover = any_position(&mut rng, 15, points);
            let ours = Table { mover, waiter: mover }.legal_results(dice);
            let race = legal_plays(mover, dice).into_iter().map(|play| play.after).sorted();
            assert_eq!(ours.iter().map(|end| end.mover).collect_vec(), race.collect_vec());
        }
    }
}
