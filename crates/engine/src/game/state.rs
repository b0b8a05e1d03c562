//! The score and the cube, and what each result is worth with them.

use serde::Serialize;

use super::{MatchTable, Player};
use crate::error::{Remedy, Result, require};

const HIGHEST_CUBE: u32 = 1 << 15;

/// Where a match stands with the Crawford rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Phase {
    Normal,
    Crawford,
    PostCrawford,
}

impl Phase {
    /// With a player 1-away, a 1-cube is read as the Crawford game, as in Zare's tables.
    pub fn usual(away: [u32; 2], cube: u32) -> Self {
        match away {
            [1, 1] => Self::PostCrawford,
            [1, _] | [_, 1] if cube == 1 => Self::Crawford,
            [1, _] | [_, 1] => Self::PostCrawford,
            _ => Self::Normal,
        }
    }
}

/// The score of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct Score {
    pub length: u32,
    /// The points still needed by the roller, then by his opponent.
    pub away: [u32; 2],
    pub phase: Phase,
}

impl Score {
    /// The score from the points won by the roller and his opponent. Length 0 is a money game.
    pub fn from_points(length: u32, won: [u32; 2], crawford: bool) -> Result<Option<Self>> {
        if length == 0 {
            return Ok(None);
        }
        require!(
            won.iter().all(|&points| points < length),
            "a match to {length} is over at {}-{}",
            won[0],
            won[1]
        );
        let away = won.map(|points| length - points);
        let phase = match crawford {
            true => Phase::Crawford,
            false if away.contains(&1) => Phase::PostCrawford,
            false => Phase::Normal,
        };
        Ok(Some(Self { length, away, phase }))
    }

    /// The shortest match with this score, in its usual phase for a cube.
    pub fn usual(away: [u32; 2], cube: u32) -> Self {
        Self { length: away[0].max(away[1]), away, phase: Phase::usual(away, cube) }
    }
}

/// What a game is played for, as the roller sees it. The default is [`Game::MONEY`].
///
/// It parses from the words that it displays as, and [`Game::with`] changes parts of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    #[doc(hidden)]
    pub cube: u32,
    /// `None` while the cube is in the middle.
    #[doc(hidden)]
    pub owner: Option<Player>,
    /// `None` in a money game.
    #[doc(hidden)]
    pub score: Option<Score>,
    /// In a money game, gammons count only once the cube is turned.
    #[doc(hidden)]
    pub jacoby: bool,
    /// In a money game, a player who is doubled may redouble at once and keep the cube.
    #[doc(hidden)]
    pub beavers: bool,
    /// The cube cannot be turned past this.
    #[doc(hidden)]
    pub max_cube: Option<u32>,
}

impl Default for Game {
    fn default() -> Self {
        Self::MONEY
    }
}

impl Game {
    /// A money game with a centred cube, and no Jacoby rule or beavers.
    pub const MONEY: Self =
        Self { cube: 1, owner: None, score: None, jacoby: false, beavers: false, max_cube: None };

    /// The cube's value.
    pub fn cube(&self) -> u32 {
        self.cube
    }

    /// Who owns the cube, or `None` while it is in the middle.
    pub fn owner(&self) -> Option<Player> {
        self.owner
    }

    /// The points that the roller and his opponent need, or `None` for money.
    pub fn away(&self) -> Option<[u32; 2]> {
        self.score.map(|score| score.away)
    }

    /// Whether it is the Crawford game, in which nobody may double.
    pub fn is_crawford(&self) -> bool {
        self.phase() == Phase::Crawford
    }

    /// Whether gammons count only once the cube is turned.
    pub fn has_jacoby(&self) -> bool {
        self.jacoby
    }

    /// Whether beavers are allowed.
    pub fn has_beavers(&self) -> bool {
        self.beavers
    }

    /// Whether a player may double, and has something to gain by it.
    pub fn can_double(&self, player: Player) -> bool {
        self.owner != Some(player.other()) && self.is_live_for(player)
    }

    /// The same game as the opponent sees it.
    pub fn swapped(self) -> Self {
        let swap = |score: Score| Score { away: [score.away[1], score.away[0]], ..score };
        Self { owner: self.owner.map(Player::other), score: self.score.map(swap), ..self }
    }

    #[doc(hidden)]
    pub fn phase(&self) -> Phase {
        self.score.map_or(Phase::Normal, |score| score.phase)
    }

    /// Whether a player could gain by doubling, were the cube his.
    pub fn is_live_for(&self, player: Player) -> bool {
        !self.is_crawford()
            && self.away().is_none_or(|away| away[player] > self.cube)
            && self.max_cube.is_none_or(|most| self.cube < most)
    }

    /// Whether a player risks nothing by doubling, since any loss already loses the match.
    #[doc(hidden)]
    pub fn is_free_for(&self, player: Player) -> bool {
        self.away().is_some_and(|away| away[player.other()] <= self.cube)
    }

    /// What turning this cube is called.
    #[doc(hidden)]
    pub fn double_word(&self) -> &'static str {
        if self.owner.is_some() { "redouble" } else { "double" }
    }

    /// The least chance at which `taker` takes a double, without gammons or redoubles.
    #[doc(hidden)]
    pub fn dead_take_point(&self, table: &MatchTable, taker: Player) -> f64 {
        // A double ends the Jacoby rule.
        let doubled = Self { jacoby: false, ..*self };
        let [pass, lose, win] = [-1, -2, 2].map(|times| doubled.worth(table, taker, times));
        if pass > lose { ((pass - lose) / (win - lose)).min(1.0) } else { 0.0 }
    }

    /// The game after `taker` has taken a double.
    pub fn taken_by(self, taker: Player) -> Self {
        Self { cube: 2 * self.cube, owner: Some(taker), ..self }
    }

    /// A player's points or match winning chance after he wins `times` the cube, or loses it.
    ///
    /// The game must have passed [`Self::check_in`] with this table.
    #[doc(hidden)]
    pub fn worth(&self, table: &MatchTable, player: Player, times: i32) -> f64 {
        let times = if self.jacoby && self.owner.is_none() { times.signum() } else { times };
        let Some(mut away) = self.away() else { return f64::from(times) * f64::from(self.cube) };
        let winner = if times > 0 { player } else { player.other() };
        away[winner] = away[winner].saturating_sub(times.unsigned_abs() * self.cube);
        table.chance(player, away, self.phase() != Phase::Normal)
    }

    /// Refuses a game that cannot arise. An ID may hold one, and its men can still be counted.
    pub fn check(&self) -> Result<()> {
        for cube in [self.cube].into_iter().chain(self.max_cube) {
            require!(
                cube.is_power_of_two() && cube <= HIGHEST_CUBE,
                "the cube is a power of two from 1 to {HIGHEST_CUBE}, not {cube}"
            );
        }
        let Some(Score { length, away, phase }) = self.score else { return Ok(()) };
        require!(!away.contains(&0), "a player who needs 0 points has won the match");
        require!(
            away.iter().all(|&points| points <= length),
            "nobody needs more than {length} points in a match to {length}"
        );
        require!(
            away.contains(&1) || phase == Phase::Normal,
            "Crawford and post-Crawford games need a player who is 1-away"
        );
        require!(
            phase != Phase::Crawford || self.cube == 1,
            "the cube cannot be turned in the Crawford game"
        );
        require!(
            !self.jacoby && !self.beavers,
            "the Jacoby rule and beavers belong to money games, and this is a match"
        );
        Ok(())
    }

    /// Refuses a game that cannot arise, or whose score is beyond a table.
    pub fn check_in(&self, table: &MatchTable) -> Result<()> {
        self.check()?;
        self.away().into_iter().flatten().try_for_each(|points| table.check_away(points))
    }

    /// The same for a game that the user did not choose, so that he needs to be told his choices.
    #[doc(hidden)]
    pub fn check_from_id(&self, table: &MatchTable) -> Result<()> {
        self.check().map_err(|cause| Remedy::AnotherGame.mends(cause))?;
        self.check_in(table).map_err(|cause| Remedy::LongerTable.mends(cause))
    }
}
