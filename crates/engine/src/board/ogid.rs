//! The OGID of OpenGammon and HedgeHog.

use itertools::Itertools;

use super::setup::Remark;
use super::{BAR, Position, Setup};
use crate::error::{Result, invalid, require};
use crate::game::{Game, Player, Score};
use crate::text::excerpt;

/// Decodes `white:black:cube[:dice:colour:state:white's score:black's score:length:move]`.
pub(crate) fn decode(id: &str) -> Result<Setup> {
    let mut fields = id.split(':');
    let [white, black, cube, dice, colour, state, white_won, black_won, length] =
        std::array::from_fn(|_| fields.next().unwrap_or(""));
    let wrong =
        |name: &str, text: &str| invalid!("the OGID's {name} cannot be `{}`", excerpt(text));
    let number = |name: &str, text: &str| match text {
        "" => Ok(0),
        _ => text.parse::<u16>().map(u32::from).map_err(|_| wrong(name, text)),
    };
    let [owner, log @ .., action] = cube.as_bytes() else { return Err(wrong("cube", cube)) };
    let log = number("cube", &String::from_utf8_lossy(log))?;
    require!(log <= 15 && b"NOTP".contains(action), "{}", wrong("cube", cube));

    // The colour is the player who has just moved. Where the state is empty it may well be the
    // one on roll, as older programs wrote it.
    let names_roller = *action == b'O' || *action == b'N' && state.is_empty();
    let is_white = match colour {
        "" => true,
        "W" => names_roller,
        "B" => !names_roller,
        _ => return Err(wrong("colour", colour)),
    };
    let digits = length.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    require!(["", "C", "L"].contains(&&length[digits.len()..]), "{}", wrong("length", length));
    let won = [number("score", white_won)?, number("score", black_won)?];
    let score = Score::from_points(number("length", digits)?, won, length.ends_with('C'))?;
    let owner = [(b'W', Player::Roller), (b'B', Player::Opponent)]
        .into_iter()
        .find_map(|(letter, player)| (letter == *owner).then_some(player));
    let game = Game { cube: 1 << log, owner, score, ..Game::MONEY };

    let whites = Setup::from(side(white, |point| BAR - point)?)
        .against(side(black, |point| point)?)?
        .with_game(game);
    let mut setup = if is_white { whites } else { whites.swapped()? };
    if !["", "00"].contains(&dice) && *action != b'O' {
        setup.dice = Some(dice.parse()?);
    }
    let is_unsure = colour.is_empty() || *action == b'N' && state.is_empty();
    setup.remark = is_unsure.then_some(Remark::OnRoll { is_white });
    Ok(setup)
}

/// `own` turns an absolute point into one of the player's own.
fn side(men: &str, own: fn(usize) -> usize) -> Result<Position> {
    let points = men.chars().filter_map(|man| man.to_digit(BAR as u32 + 1));
    let points = points.map(|point| own(point as usize)).filter(|&point| point > 0);
    Position::new(points.sorted().dedup_with_count().map(|(men, point)| (point, men)))
}
