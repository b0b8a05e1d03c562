//! The flags that say what a game is played for.

use std::path::PathBuf;

use pipple::{GameOptions, MatchTable, Player, Result};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Owner {
    Roller,
    Opponent,
}

#[derive(clap::Args)]
#[command(next_help_heading = "The game, in place of what an ID says")]
pub(crate) struct GameFlags {
    /// The points that you and your opponent need [default: a money game]
    #[arg(long, num_args = 2, value_names = ["MINE", "HIS"], action = clap::ArgAction::Set)]
    away: Option<Vec<u32>>,
    /// It is the Crawford game [default: with a player 1-away and the cube at 1]
    #[arg(long)]
    crawford: bool,
    /// The Crawford game is over
    #[arg(long, conflicts_with = "crawford")]
    post_crawford: bool,
    /// It is a money game
    #[arg(long, conflicts_with_all = ["away", "crawford", "post_crawford"])]
    money: bool,
    /// Who owns the cube, which is then at 2 or more. The roller is you [default: you, if it is above 1]
    #[arg(long, ignore_case = true)]
    owner: Option<Owner>,
    /// For money, gammons count only once the cube is turned
    #[arg(long)]
    jacoby: bool,
    /// For money, beavers are allowed
    #[arg(long)]
    beavers: bool,
    #[command(flatten)]
    pub stakes: Stakes,
}

#[derive(clap::Args)]
pub(crate) struct Stakes {
    /// The cube's present value
    #[arg(long, value_name = "N")]
    pub cube: Option<u32>,
    /// The match equity table: kazaross, snowie, or an .xml or .met file [default: kazaross]
    #[arg(long, value_name = "NAME|FILE")]
    met: Option<PathBuf>,
}

impl Stakes {
    pub(crate) fn table(&self) -> Result<MatchTable> {
        self.met.as_ref().map_or_else(|| Ok(MatchTable::default()), MatchTable::open)
    }
}

impl GameFlags {
    pub(crate) fn options(&self) -> GameOptions {
        let mut options = GameOptions::default();
        options.money = self.money;
        options.away = self.away.as_ref().map(|away| [away[0], away[1]]);
        options.crawford = (self.crawford || self.post_crawford).then_some(self.crawford);
        options.cube = self.stakes.cube;
        options.owner = self.owner.map(|owner| Player::BOTH[owner as usize]);
        options.jacoby = self.jacoby.then_some(true);
        options.beavers = self.beavers.then_some(true);
        options
    }
}
