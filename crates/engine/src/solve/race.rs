//! One race and the plays of one roll, solved exactly in any lanes.

use super::bounds::{sure_outcome, times_lost};
use super::lanes::WIDTH;
use super::{Lanes, Outcome, Sweep};
use crate::board::{Position, ROLLS, for_each_play};
use crate::context::Context;
use crate::enumerate::{Envelope, Ranking};
use crate::game::Player;

/// A question for a two-sided solver.
#[derive(Clone, Debug)]
pub struct Race {
    /// The roller and his opponent.
    pub sides: [Position; 2],
    /// What each play of the roller's dice leaves.
    pub afters: Vec<Position>,
}

/// The roller's value in each lane.
#[derive(Clone, Debug, Default)]
pub struct Values {
    /// If he rolls without doubling.
    pub before: Vec<f64>,
    /// After each play.
    pub afters: Vec<Vec<f64>>,
}

impl Values {
    /// Takes out the lanes of the set at the start.
    pub fn take_first(&mut self, lanes: usize) -> Self {
        let first = |values: &mut Vec<f64>| values.drain(..lanes).collect();
        Self {
            before: first(&mut self.before),
            afters: self.afters.iter_mut().map(first).collect(),
        }
    }

    /// Adds the lanes of another set at the end.
    pub fn extend(&mut self, other: Self) {
        self.before.extend(other.before);
        self.afters.resize(other.afters.len(), Vec::new());
        self.afters.iter_mut().zip(other.afters).for_each(|(ours, theirs)| ours.extend(theirs));
    }
}

impl Race {
    /// The race, and the opponent's turn after each play, each with the player on roll first.
    pub fn turns(&self) -> impl Iterator<Item = [Position; 2]> {
        let replies = self.afters.iter().map(|&after| [self.sides[Player::Opponent], after]);
        [self.sides].into_iter().chain(replies)
    }

    /// The sizes of the two envelopes, the larger first.
    pub fn sizes(&self) -> [u64; 2] {
        let [a, b] = self.sides.map(|side| Envelope::of(&side).size());
        [a.max(b), a.min(b)]
    }

    /// About how many nanoseconds of one core it takes to [solve](Self::solve) so many lanes. It is
    /// reckoned from the sizes alone, so it is the same on every machine.
    pub fn work(&self, lanes: u64) -> u64 {
        /// What it takes to list a play, and to try one in a lane against eight opponents.
        const LIST: u64 = 30;
        const TRY: u64 = 1;
        const SAMPLES: usize = 4;
        let [ours, theirs] = self.sides.map(|side| Ranking::new(Envelope::of(&side)));
        let work = |movers: &Ranking, others: &Ranking| {
            let mut plays = 0;
            for sample in 0..SAMPLES {
                let position = movers.unrank(movers.len() * (2 * sample + 1) / (2 * SAMPLES));
                ROLLS.iter().for_each(|&dice| for_each_play(position, dice, |_, _| plays += 1));
            }
            let blocks = others.len().div_ceil(WIDTH) as u64 * lanes;
            movers.len() as u64 * plays / SAMPLES as u64 * (LIST + TRY * blocks)
        };
        work(&ours, &theirs) + work(&theirs, &ours)
    }

    /// The values, if the outcome is certain before the roll and after each play.
    pub fn certain(&self, lanes: &Lanes) -> Option<Values> {
        let mut outcomes = self.turns().map(|turn| sure_outcome(&turn));
        let before = lanes.certain(outcomes.next()??, Player::Roller);
        let after = |outcome: Option<Outcome>| {
            let outcome = Outcome { winner: outcome?.winner.other(), ..outcome? };
            Some(lanes.all_for_mover(Player::Opponent, &lanes.certain(outcome, Player::Opponent)))
        };
        Some(Values { before, afters: outcomes.map(after).collect::<Option<_>>()? })
    }

    /// The roller's values once he has borne off his last man.
    pub fn finished(&self, lanes: &Lanes) -> Vec<f64> {
        let times = times_lost(&self.sides[Player::Opponent]);
        lanes.certain(Outcome { winner: Player::Roller, times }, Player::Roller)
    }

    /// The exact values in the lanes of all the sets, or `None` if one of them does not fit in
    /// memory. They are solved in one sweep if they fit together.
    pub fn solve(&self, sets: &[Lanes], context: &Context) -> Option<Values> {
        let envelopes = self.sides.map(|side| Envelope::of(&side));
        let is_roller = envelopes[Player::Roller].size() >= envelopes[Player::Opponent].size();
        let player = if is_roller { Player::Roller } else { Player::Opponent };
        let sweep = Sweep::new(envelopes[player], envelopes[player.other()]);
        let fits = |lanes: &Lanes| sweep.bytes_with(lanes.len()) <= context.table_bytes();
        let sets = match Lanes::joined(sets) {
            together if fits(&together) => vec![together],
            _ => sets.iter().filter(|lanes| lanes.len() > 0).cloned().collect(),
        };
        sets.iter().all(fits).then(|| {
            context.stage("Solving both sides together", sets.len() as u64 * sweep.pairs());
            let mut values = Values::default();
            sets.iter().for_each(|lanes| values.extend(self.sweep(&sweep, lanes, player, context)));
            values
        })
    }

    fn sweep(&self, sweep: &Sweep, lanes: &Lanes, player: Player, context: &Context) -> Values {
        let place = |(index, [on_roll, other]): (usize, [Position; 2])| {
            let is_row = (index == 0) == (player == Player::Roller);
            let (row, column) = if is_row { (on_roll, other) } else { (other, on_roll) };
            (sweep.rows.rank(&row) as u32, sweep.columns.rank(&column), is_row)
        };
        let places: Vec<_> = self.turns().enumerate().map(place).collect();
        let mut found = vec![vec![0.0; lanes.len()]; places.len()];
        sweep.run_with(lanes, player, context, |rows| {
            for (&(rank, column, is_row), found) in places.iter().zip(&mut found) {
                if let Ok(row) = rows.ranks.binary_search(&rank) {
                    *found = rows.values(row, column, is_row).collect();
                }
            }
        });
        let after = |(after, replying): (&Position, &Vec<f64>)| match after.is_off() {
            true => self.finished(lanes),
            false => lanes.all_for_mover(Player::Opponent, replying),
        };
        let afters = self.afters.iter().zip(&found[1..]).map(after).collect();
        Values { before: found.swap_remove(0), afters }
    }
}
