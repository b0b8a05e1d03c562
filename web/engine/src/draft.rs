//! A position as the page's controls hold it, which need not be legal.

use pipple_engine::board::{Position, Setup};
use pipple_engine::error::{Result, invalid};
use pipple_engine::game::{Game, GameOptions, MatchTable, Player};
use pipple_formats::SavedPosition;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A side's men on its own points. Entry 25 is the bar, and entry 0 is unused.
pub type Men = [u8; 26];

pub fn men(position: Position) -> Men {
    std::array::from_fn(|point| if point == 0 { 0 } else { position.on(point) })
}

/// The score and the cube. The points needed are text, since they are as typed.
#[derive(Deserialize, Serialize, TS)]
pub struct GameDraft {
    /// The ID that they came from, if any, until a control changes them. It can say more than they do.
    id: Option<String>,
    away: Option<[String; 2]>,
    pub post_crawford: bool,
    pub cube: u32,
    /// 0 for the roller and 1 for his opponent.
    #[ts(type = "0 | 1 | null")]
    owner: Option<usize>,
    jacoby: bool,
    beavers: bool,
    /// The cube cannot be turned past this.
    max_cube: Option<u32>,
}

impl GameDraft {
    pub fn of(setup: &Setup) -> Self {
        let game = setup.game().unwrap_or_default();
        Self {
            id: setup.game().map(|_| setup.xgid()),
            away: game.away().map(|away| away.map(|points| points.to_string())),
            post_crawford: game.away().is_some_and(|away| away.contains(&1)) && !game.is_crawford(),
            cube: game.cube(),
            owner: game.owner().map(|owner| owner as usize),
            jacoby: game.has_jacoby(),
            beavers: game.has_beavers(),
            max_cube: game.max_cube,
        }
    }

    pub fn away(&self) -> Result<Option<[u32; 2]>> {
        let points = |text: &str| {
            text.trim().parse().map_err(|_| {
                invalid!("the points that a player needs are a whole number, such as 5")
            })
        };
        self.away.as_ref().map(|[mine, his]| Ok([points(mine)?, points(his)?])).transpose()
    }

    /// The box is shown only with a player 1-away, and counts only then.
    pub fn crawford(&self) -> Result<Option<bool>> {
        let is_past = self.post_crawford && self.away()?.is_some_and(|away| away.contains(&1));
        Ok(is_past.then_some(false))
    }

    pub fn game(&self, table: &MatchTable) -> Result<Game> {
        let from_id = |id: &String| Ok(id.parse::<Setup>()?.game().unwrap_or_default());
        let game = self.id.as_ref().map_or_else(|| self.as_set(), from_id)?;
        game.check_in(table).map(|()| game)
    }

    fn as_set(&self) -> Result<Game> {
        let (mut options, is_money) = (GameOptions::default(), self.away.is_none());
        (options.away, options.crawford) = (self.away()?, self.crawford()?);
        options.cube = Some(self.cube);
        options.owner = self.owner.map(|owner| Player::BOTH[owner]);
        options.jacoby = Some(is_money && self.jacoby);
        options.beavers = Some(is_money && self.beavers);
        Game { max_cube: self.max_cube, ..Game::MONEY }.with(&options)
    }
}

#[derive(Deserialize, Serialize, TS)]
pub struct Draft {
    /// The roller's, then his opponent's.
    men: [Men; 2],
    dice: Option<String>,
    pub game: GameDraft,
    /// Whether the men only stand for two pip counts.
    typical: bool,
    /// What else had to be assumed in reading it.
    notes: Vec<String>,
}

impl From<Setup> for Draft {
    fn from(setup: Setup) -> Self {
        Self {
            men: [setup.roller(), setup.opponent().unwrap_or_default()].map(men),
            dice: setup.dice().map(|dice| dice.to_string()),
            game: GameDraft::of(&setup),
            typical: setup.is_typical(),
            notes: if setup.is_typical() { Vec::new() } else { setup.notes() },
        }
    }
}

impl Draft {
    /// The position in a file, with what the program that saved it made of it.
    pub fn saved(bytes: &[u8]) -> Result<Self> {
        let saved = SavedPosition::from_bytes(bytes)?;
        let mut draft = Self::from(saved.setup);
        draft.notes.extend(saved.analysis.map(|analysis| analysis.to_string()));
        Ok(draft)
    }

    pub fn setup(&self, table: &MatchTable) -> Result<Setup> {
        let side = |men: &Men| {
            let stacks = men.iter().map(|&count| usize::from(count)).enumerate();
            match men.iter().all(|&count| count == 0) {
                true => Ok(None),
                false => Position::new(stacks.filter(|&(_, count)| count > 0)).map(Some),
            }
        };
        let no_men = || invalid!("the player on roll has no men");
        let mut setup = Setup::from(side(&self.men[0])?.ok_or_else(no_men)?);
        if let Some(opponent) = side(&self.men[1])? {
            setup = setup.against(opponent)?;
        }
        if let Some(dice) = &self.dice {
            setup = setup.with_dice(dice.parse()?);
        }
        Ok(setup.with_game(self.game.game(table)?))
    }
}
