//! A whole game with gammons, a score and a cube, by plain recursion.

use std::collections::HashMap;

use super::{Naive, Points, men};
use crate::board::Position;
use crate::game::{Game, MatchTable, Phase, Player};

/// The cube's value, and its owner as 0 or 1.
type Cube = (u32, Option<usize>);

/// Every value is player 0's points or match winning chance, so player 1 takes the least.
pub struct NaiveGame<'a> {
    naive: &'a mut Naive,
    game: Game,
    table: &'a MatchTable,
    has_cube: bool,
    known: HashMap<([Points; 2], usize, Cube), f64>,
}

fn better(player: usize, a: f64, b: f64) -> f64 {
    if player == 0 { a.max(b) } else { a.min(b) }
}

impl<'a> NaiveGame<'a> {
    pub fn new(naive: &'a mut Naive, game: Game, table: &'a MatchTable, has_cube: bool) -> Self {
        Self { naive, game, table, has_cube, known: HashMap::new() }
    }

    fn ended(&self, winner: usize, points: u32) -> f64 {
        let Some(mut away) = self.game.away() else {
            return f64::from(points) * [1.0, -1.0][winner];
        };
        away[winner] = away[winner].saturating_sub(points);
        self.table.chance(Player::Roller, away, self.game.phase() != Phase::Normal)
    }

    fn may_turn(&self, value: u32) -> bool {
        self.has_cube && !self.game.is_crawford() && value < self.game.max_cube.unwrap_or(u32::MAX)
    }

    /// `mover` has just played.
    fn moved(&mut self, sides: &[Points; 2], mover: usize, (value, owner): Cube) -> f64 {
        let next = 1 - mover;
        if sides[mover].is_empty() {
            let loser = &sides[next];
            let counts = loser.len() == 15 && !(self.game.jacoby && owner.is_none());
            let times = if counts { 2 + u32::from(loser[14] >= 19) } else { 1 };
            return self.ended(mover, value * times);
        }
        let rolled = self.rolled(sides, next, (value, owner));
        if owner == Some(mover) || !self.may_turn(value) {
            return rolled;
        }
        let taken = self.rolled(sides, next, (2 * value, Some(mover)));
        let mut doubled = better(mover, taken, self.ended(next, value));
        if self.game.beavers && self.may_turn(2 * value) {
            doubled = better(mover, doubled, self.rolled(sides, next, (4 * value, Some(mover))));
        }
        better(next, rolled, doubled)
    }

    fn rolled(&mut self, sides: &[Points; 2], mover: usize, cube: Cube) -> f64 {
        let key = (sides.clone(), mover, cube);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let mut mean = 0.0;
        for results in self.naive.throws(&sides[mover]) {
            let values = results.into_iter().map(|after| {
                let mut sides = sides.clone();
                sides[mover] = after;
                self.moved(&sides, mover, cube)
            });
            mean += values.reduce(|a, b| better(mover, a, b)).unwrap() / 36.0;
        }
        self.known.insert(key, mean);
        mean
    }

    fn normalised(&self, value: f64) -> f64 {
        let [win, lose] = [0, 1].map(|winner| self.ended(winner, self.game.cube));
        2.0 * (value - lose) / (win - lose) - 1.0
    }

    fn cube(&self) -> Cube {
        (self.game.cube, self.game.owner.map(|owner| [0, 1][owner]))
    }

    /// Player 0's normalised equity if he rolls, and if he doubles and is taken.
    pub fn decision(&mut self, sides: [Position; 2]) -> [f64; 2] {
        let sides = sides.each_ref().map(men);
        [self.cube(), (2 * self.game.cube, Some(1))].map(|cube| {
            let value = self.rolled(&sides, 0, cube);
            self.normalised(value)
        })
    }

    /// The same once he has played.
    pub fn played(&mut self, sides: [Position; 2]) -> f64 {
        let value = self.moved(&sides.each_ref().map(men), 0, self.cube());
        self.normalised(value)
    }
}
