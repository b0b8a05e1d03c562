//! Snowie's position text: one line of 40 fields, with the roller first throughout.

use super::{BAR, Dice, Setup, Table};
use crate::error::{Error, Result, require};
use crate::game::{Game, Player, Score};
use crate::text::excerpt;

const FIELDS: usize = 40;
/// The fields after the names, which may hold anything.
const AFTER_NAMES: usize = 33;

fn fields(line: &str) -> Vec<&str> {
    line.trim().trim_end_matches(';').split(';').map(str::trim).collect()
}

/// Whether a line is meant as one, whole or not.
pub(crate) fn recognises(line: &str) -> bool {
    let is_number = |field: &&str| field.trim().parse::<i32>().is_ok();
    line.split(';').take(5).filter(is_number).count() == 5
        && line.split(';').filter(is_number).count() > 2 * 6
}

fn number(field: &str) -> Result<i32> {
    let cause = || format!("`{}` stands where a Snowie position has a number", excerpt(field));
    field.parse().map_err(|_| Error::Invalid(cause()))
}

/// The men, which are counted from the end.
pub fn table(line: &str) -> Result<Table> {
    let fields = fields(line);
    let count = fields.len();
    require!(count >= FIELDS, "a Snowie position has {FIELDS} fields, and this one has {count}");
    let mut board = [0; BAR + 1];
    for (men, field) in board.iter_mut().zip(&fields[count - 2 - (BAR + 1)..]) {
        *men = number(field)?;
    }
    Table::from_signed(board)
}

pub(crate) fn decode(line: &str) -> Result<Setup> {
    let (table, fields) = (table(line)?, fields(line));
    let rest = &fields[fields.len() - AFTER_NAMES..];
    let count = |field: &str| {
        let cause = || format!("a length, score or cube cannot be {}", excerpt(field));
        u32::try_from(number(field)?).map_err(|_| Error::Invalid(cause()))
    };
    let (length, won) = (count(fields[0])?, [count(rest[1])?, count(rest[2])?]);
    require!(length < 1 << 15, "a match is at most 32,767 points long");
    // Where nobody is 1-away, the flag can only mean that the rule is in use.
    let is_crawford = number(rest[0])? != 0 && won.contains(&length.wrapping_sub(1));
    let owner = match number(rest[4])? {
        0 => None,
        1.. => Some(Player::Roller),
        _ => Some(Player::Opponent),
    };
    let game = Game {
        cube: count(rest[3])?,
        owner,
        score: Score::from_points(length, if length == 0 { [0; 2] } else { won }, is_crawford)?,
        jacoby: length == 0 && number(fields[1])? != 0,
        ..Game::MONEY
    };
    game.check()?;
    let mut setup = Setup::of(table).with_game(game);
    let dice = [number(rest[AFTER_NAMES - 2])?, number(rest[AFTER_NAMES - 1])?];
    if dice != [0, 0] {
        let [first, second] = dice.map(|die| die.try_into().unwrap_or(0));
        setup.dice = Some(Dice::new(first, second)?);
    }
    Ok(setup)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// GNU Backgammon 1.07 wrote these lines from these IDs.
    #[test]
    fn a_line_gives_the_men_the_score_the_cube_and_the_dice() {
        let bars = "9;0;0;0;1;Ann;Bob;0;2;4;2;-1;-1;11;2;0;0;0;0;0;0;0;0;0;0;0;0;0;0;0;0;0;-2;-7;0;-1;0;2;5;2;";
        let crawford = "7;0;0;0;1;A;n;n;Bob;1;6;2;1;0;0;1;0;0;5;0;1;0;0;0;0;0;0;0;0;0;0;0;0;-2;-1;-2;-1;-1;0;0;0;0";
        for (line, id) in [
            (bars, "XGID=aKB-----------------bg-a-B:1:-1:1:52:2:4:0:9:10"),
            (crawford, "XGID=-A--E-A------------babaa--:0:0:1:00:6:2:1:7:10"),
        ] {
            assert_eq!(line.parse::<Setup>().unwrap().xgid(), id);
        }
        let cut = bars[..60].parse::<Setup>().unwrap_err().to_string();
        assert!(cut.contains("has 40 fields, and this one has 27"), "{cut}");
    }
}
