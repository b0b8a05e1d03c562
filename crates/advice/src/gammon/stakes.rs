//! What each result of a game is worth, and the prices and take points that follow.
//!
//! The roller is "me".
//!
//! A player who holds the cube need only reach his *cash point* C, the winning chance at which his
//! double is passed. With perfectly timed doubles, each win is therefore worth 1/C times as much. With
//! an efficiency x, his *leverage* is 1 − x + x / C. A live price is the standard one divided by the
//! holder's leverage, and a live take point is the dead one divided by the taker's.
//!
//! The cash point is C = 1 − T × C′, where T is the other player's dead take point, and C′ is that
//! player's cash point on the doubled cube. Where the cube is dead, C is 1, and for money it is 80%.
//! `docs/gammon.md` lists the model's assumptions.

use std::fmt;

use pipple_engine::error::{Result, require};
use pipple_engine::game::{Game, Phase, Player, Score};

use super::{MatchTable, Prices};

/// The length of Zare's tables.
const USUAL_LENGTH: u32 = 7;

/// A game, with what it takes to put prices on it. A cube with no owner may be either player's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stakes<'a> {
    pub game: Game,
    pub table: &'a MatchTable,
    pub efficiency: f64,
}

impl Stakes<'_> {
    /// The same cube at another score.
    pub(crate) fn at(self, away: [u32; 2]) -> Self {
        let score = Some(Score::usual(away, self.game.cube));
        Self { game: Game { score, ..self.without_jacoby().game }, ..self }
    }

    /// The same score with another cube, which may be either player's.
    pub(crate) fn on_cube(self, cube: u32) -> Self {
        Self { game: Game { cube, owner: None, ..self.game }, ..self }
    }

    /// The game after `taker` has taken a double.
    pub(crate) fn taken_by(self, taker: Player) -> Self {
        Self { game: self.game.taken_by(taker), ..self }
    }

    /// For weighing a double, which ends the Jacoby rule.
    pub(crate) fn without_jacoby(self) -> Self {
        Self { game: Game { jacoby: false, ..self.game }, ..self }
    }

    /// The length asked for, or else a usual one that holds the score.
    pub(crate) fn match_length(&self, length: Option<u32>) -> Result<u32> {
        let usual = USUAL_LENGTH.min(self.table.length());
        let length = length.unwrap_or(self.game.away().into_iter().flatten().fold(usual, u32::max));
        require!(length > 0, "a match is at least 1 point long");
        self.table.check_away(length).map(|()| length)
    }

    /// A player's points or match winning chance after he wins `times` the cube, or loses it.
    pub(crate) fn worth(&self, player: Player, times: i32) -> f64 {
        self.game.worth(self.table, player, times)
    }

    fn dead_take_point(&self, taker: Player) -> f64 {
        self.game.dead_take_point(self.table, taker)
    }

    /// Whether a player could gain by doubling.
    pub(crate) fn is_live_for(&self, player: Player) -> bool {
        self.game.is_live_for(player)
    }

    /// The chance at which the holder's perfectly timed double ends the game, or 1 if the cube is dead.
    pub(crate) fn cash_point(&self, holder: Player) -> f64 {
        let other = holder.other();
        match self.game.away() {
            _ if !self.is_live_for(holder) => 1.0,
            // For money every level is alike, which solves the recursion below.
            None => 1.0 / (1.0 + self.dead_take_point(other)),
            Some(_) => 1.0 - self.dead_take_point(other) * self.taken_by(other).cash_point(other),
        }
    }

    /// Whose redoubles bear on a player's gammons: the owner, or else the player he has doubled.
    pub(crate) fn holder(&self, player: Player) -> Player {
        self.game.owner.unwrap_or(player.other())
    }

    /// Whether the holder doubles at once: it risks nothing, since a loss already ends the match.
    pub(crate) fn is_automatic_for(&self, holder: Player) -> bool {
        self.game.is_free_for(holder) && self.is_live_for(holder) && self.efficiency > 0.0
    }

    /// How many times more a win is worth than with a dead cube.
    pub(crate) fn leverage(&self, holder: Player) -> f64 {
        let efficiency = if self.is_automatic_for(holder) { 1.0 } else { self.efficiency };
        1.0 + efficiency * (1.0 / self.cash_point(holder).max(f64::EPSILON) - 1.0)
    }

    /// The standard prices of a gammon and a backgammon.
    fn dead_prices(&self, player: Player) -> Result<[f64; 2]> {
        let [lose, win, gammon, backgammon] = [-1, 1, 2, 3].map(|times| self.worth(player, times));
        require!(
            win > lose,
            "{} makes a win worth no more than a loss {self}, so there is no price",
            self.table.name()
        );
        Ok([gammon - win, backgammon - gammon].map(|gain| gain / (win - lose)))
    }

    pub(crate) fn prices(&self, player: Player) -> Result<Prices> {
        let ([gammon, backgammon], holder) = (self.dead_prices(player)?, self.holder(player));
        let [live_gammon, live_backgammon] = match self.is_automatic_for(holder) {
            true => self.taken_by(holder.other()).dead_prices(player)?,
            false => [gammon, backgammon].map(|price| price / self.leverage(holder)),
        };
        let can_be_doubled = !self.game.is_crawford() && self.game.owner != Some(player);
        let take_point = can_be_doubled.then(|| self.dead_take_point(player));
        Ok(Prices {
            gammon,
            backgammon,
            live_gammon,
            live_backgammon,
            take_point,
            live_take_point: take_point.map(|dead| dead / self.taken_by(player).leverage(player)),
        })
    }

    pub(crate) fn both_prices(&self) -> Result<[Prices; 2]> {
        Ok([self.prices(Player::Roller)?, self.prices(Player::Opponent)?])
    }
}

impl fmt::Display for Stakes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game.away() {
            Some([mine, his]) => write!(f, "at {mine}-away against {his}-away")?,
            None => f.write_str("for money")?,
        }
        f.write_str(match self.game.phase() {
            Phase::Normal if self.game.jacoby && self.game.cube == 1 => ", under the Jacoby rule",
            Phase::Normal => "",
            Phase::Crawford => ", in the Crawford game",
            Phase::PostCrawford => ", post-Crawford",
        })?;
        write!(f, ", with the cube at {}", self.game.cube)
    }
}
