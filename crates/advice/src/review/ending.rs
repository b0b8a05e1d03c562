//! The endings that are not graded, because they were no resignation or may not have been one.

use pipple_engine::text::percent;
use pipple_formats::matches::{Notice, PlayedGame, Resignation, Seat, Stoppage};
use serde::{Deserialize, Serialize};

use super::Review;
use crate::Brief;

/// Hardly anybody resigns with more wins than this, so a clock is the likelier cause.
const MOST_WINS: f64 = 0.10;

/// What came of checking a resignation.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) enum Ending {
    Checked,
    /// The file cannot tell it from a loss on time, and the player had this good a chance of winning.
    InDoubt(f64),
}

impl Ending {
    pub(super) fn of(end: &Resignation, brief: &Brief) -> Self {
        let win = brief.win.map(|win| if end.seat == end.roller { win } else { 1.0 - win });
        win.filter(|&win| end.may_be_time && win > MOST_WINS).map_or(Self::Checked, Self::InDoubt)
    }
}

/// An ending for which nobody is charged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ungraded {
    /// The index of its game.
    game: usize,
    cause: Cause,
}

#[derive(Clone, Copy, Debug)]
enum Cause {
    Stated(Stoppage),
    /// Who gave up, and his chance of winning.
    InDoubt(Seat, f64),
}

impl Ungraded {
    /// If the file says that the game was stopped.
    pub(super) fn stated(index: usize, game: &PlayedGame) -> Option<Self> {
        game.stoppage.map(|stoppage| Self { game: index, cause: Cause::Stated(stoppage) })
    }

    pub(super) fn in_doubt(game: usize, seat: Seat, win: f64) -> Self {
        Self { game, cause: Cause::InDoubt(seat, win) }
    }
}

impl Review {
    /// Those of the players whose decisions count, in the order of the games.
    pub(crate) fn ungraded(&self) -> Vec<Notice> {
        let notice = |&Ungraded { game, cause }: &Ungraded| {
            let game = &self.matches.games[game];
            let reason = match cause {
                _ if !game.names.iter().any(|name| self.counts(name)) => return None,
                Cause::Stated(Stoppage::Time) => "it was lost on time".into(),
                Cause::Stated(Stoppage::Settlement) => "it ended by a settlement".into(),
                Cause::Stated(Stoppage::Forfeit) => "the match was given up".into(),
                Cause::InDoubt(seat, _) if !self.counts(&game.names[seat]) => return None,
                Cause::InDoubt(seat, win) => {
                    let (name, wins) = (&game.names[seat], percent(win, 0));
                    format!("{name} gave up with {wins} wins, perhaps out of time")
                }
            };
            Some(Notice {
                file: game.file.to_string(),
                game: Some(game.number),
                line: None,
                reason,
            })
        };
        let mut all = self.ungraded.clone();
        all.sort_by_key(|ending| ending.game);
        all.iter().filter_map(notice).collect()
    }
}
