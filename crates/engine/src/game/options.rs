//! Changes to a game, as a user gives them.

use super::{Game, Phase, Player, Score};
use crate::error::{Result, require};

/// Changes for [`Game::with`]. The default changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOptions {
    /// Play for money, whatever the score was.
    pub money: bool,
    /// The points that the roller and his opponent need.
    pub away: Option<[u32; 2]>,
    /// With a player 1-away: whether this is the Crawford game, or a later one. With a new
    /// score, `None` means the Crawford game wherever that is possible.
    pub crawford: Option<bool>,
    /// The cube's value. A new value above 1 is the roller's, unless `owner` says otherwise.
    pub cube: Option<u32>,
    /// Who owns the cube. If it stood at 1 and `cube` is not given, it goes to 2.
    pub owner: Option<Player>,
    /// Whether gammons count only once the cube is turned, in a money game.
    pub jacoby: Option<bool>,
    /// Whether beavers are allowed, in a money game.
    pub beavers: Option<bool>,
}

impl Game {
    /// This game with some parts changed.
    ///
    /// # Errors
    /// No game can be like that, such as a Crawford game with nobody 1-away.
    pub fn with(self, options: &GameOptions) -> Result<Self> {
        require!(
            !options.money || options.away.is_none(),
            "a game is for money or at a match score, not both"
        );
        let cube = options.cube.unwrap_or(self.cube.max(1 + u32::from(options.owner.is_some())));
        let owner_before =
            if cube == self.cube { self.owner } else { (cube > 1).then_some(Player::Roller) };
        let mut score = match options.away {
            Some(away) => Some(Score::usual(away, cube)),
            None => self.score.filter(|_| !options.money),
        };
        if let Some(is_crawford) = options.crawford {
            require!(
                score.is_some(),
                "Crawford and post-Crawford games need a player who is 1-away"
            );
            let phase = if is_crawford { Phase::Crawford } else { Phase::PostCrawford };
            score = score.map(|score| Score { phase, ..score });
        }
        let game = Self {
            cube,
            owner: options.owner.or(owner_before),
            score,
            jacoby: options.jacoby.unwrap_or(self.jacoby && score.is_none()),
            beavers: options.beavers.unwrap_or(self.beavers && score.is_none()),
            max_cube: self.max_cube,
        };
        game.check().map(|()| game)
    }
}
