//! What a game is played for: the score, the cube, the rules and the match equities.

mod chances;
mod met;
mod met_file;
mod notation;
mod options;
mod player;
mod state;

pub use chances::Chances;
pub use met::MatchTable;
pub use options::GameOptions;
pub use player::Player;
pub use state::{Game, Phase, Score};
