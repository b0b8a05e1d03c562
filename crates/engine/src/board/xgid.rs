//! eXtreme Gammon's XGID.

use std::ops::RangeInclusive;

use super::{BAR, Position, Setup};
use crate::error::{Result, invalid, require};
use crate::game::{Game, Player, Score};
use crate::text::excerpt;

/// What blogs and word processors make of hyphens: an em dash, an en dash and a minus sign.
pub(super) const DASHES: [char; 3] = ['—', '–', '−'];

/// A board with its hyphens put back. Programs differ on how many make a dash, so its length decides.
fn with_hyphens(board: &str) -> Result<String> {
    let [em, en, minus] = DASHES;
    let readings = [("---", "--"), ("--", "-"), ("-", "-")]
        .map(|(long, short)| board.replace(em, long).replace(en, short).replace(minus, "-"));
    // Each reading is shorter than the one before, or the same, so at most one can fit.
    let whole = readings.into_iter().find(|reading| reading.chars().count() == BAR + 1);
    require!(
        whole.is_some() || !board.contains(DASHES),
        "long dashes have taken the place of hyphens in the XGID's board, and it cannot be told how \
         many. Copy it from the program, or from where it is shown as code"
    );
    Ok(whole.unwrap_or(board.into()))
}

/// Decodes what follows `XGID=`.
pub(crate) fn decode(id: &str) -> Result<Setup> {
    let (board, rest) = id.split_at(id.find(':').unwrap_or(0));
    let id = with_hyphens(board.trim())? + &rest.replace(DASHES, "-");
    let fields: Vec<&str> = id.split(':').map(str::trim).collect();
    // Some programs leave out the cube's limit, and some add a field of their own after it.
    let (&[board, cube, owner, turn, dice, bottom_won, top_won, flags, length, ..], ..=11) =
        (&fields[..], fields.len())
    else {
        let count = fields.len();
        return Err(invalid!("an XGID has 10 fields, and this one has {count}"));
    };
    let turn = number("turn", turn, -1..=1)?;
    require!(turn != 0, "the XGID's turn is 0, so nobody is on roll");
    let points = |text: &str| number("score or length", text, 0..=99_999).map(|n| n as u32);
    // Everything in the ID is in the bottom player's view, whoever is on roll.
    let (mut sides, mut won) = (sides(board)?, [points(bottom_won)?, points(top_won)?]);
    if turn == -1 {
        sides.reverse();
        won.reverse();
    }
    let owner = match number("cube owner", owner, -1..=1)? * turn {
        0 => None,
        1 => Some(Player::Roller),
        _ => Some(Player::Opponent),
    };
    let flags = number("rules field", flags, 0..=3)?;
    let first_flag = flags & 1 == 1;
    let score = Score::from_points(points(length)?, won, first_flag)?;
    let cube = 1 << number("cube", cube, 0..=15)?;

    let mut setup = Setup::from(sides[0]).against(sides[1])?;
    let [jacoby, beavers] = [1, 2].map(|flag| score.is_none() && flags & flag != 0);
    // eXtreme Gammon writes 10 for no limit, and some other programs write 0.
    let limit = fields.get(9).and_then(|log| log.parse::<u32>().ok());
    let max_cube = limit.filter(|log| (1..10).contains(log)).map(|log| 1 << log);
    setup.game = Some(Game { cube, owner, score, jacoby, beavers, max_cube });
    require!(
        !["B", "BB", "R", "RR"].contains(&dice),
        "the XGID is in the middle of a beaver or a raccoon"
    );
    // A pending double (D) is read as the position just before it.
    if !["00", "D", "DD"].contains(&dice) {
        setup.dice = Some(dice.parse()?);
    }
    Ok(setup)
}

impl Setup {
    /// eXtreme Gammon's ID, with the roller at the bottom.
    pub fn xgid(&self) -> String {
        let (game, opponent) = (self.game.unwrap_or_default(), self.opponent().unwrap_or_default());
        let letter = |index: usize| match (self.roller().on(index), opponent.on(BAR - index)) {
            (0, 0) => '-',
            (0, men) => char::from(b'a' + men - 1),
            (men, _) => char::from(b'A' + men - 1),
        };
        let board: String = (0..=BAR).map(letter).collect();
        let owner = game.owner.map_or(0, |owner| [1, -1][owner]);
        let dice = self.dice.map_or("00".into(), |dice| dice.to_string());
        let (length, [mine, his]) =
            game.score.map_or((0, [0, 0]), |s| (s.length, s.away.map(|away| s.length - away)));
        let flags = u8::from(game.is_crawford() || game.jacoby) + 2 * u8::from(game.beavers);
        let (cube, limit) = (game.cube.ilog2(), game.max_cube.map_or(10, u32::ilog2));
        format!("XGID={board}:{cube}:{owner}:1:{dice}:{mine}:{his}:{flags}:{length}:{limit}")
    }
}

fn number(name: &str, text: &str, range: RangeInclusive<i32>) -> Result<i32> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        invalid!(
            "the XGID's {name} must be from {} to {}, not `{}`",
            range.start(),
            range.end(),
            excerpt(text)
        )
    })
}

/// The bottom player's men, then the top player's.
pub fn sides(board: &str) -> Result<[Position; 2]> {
    let length = board.chars().count();
    require!(length == BAR + 1, "an XGID's board has 26 characters, and this one has {length}");
    let (mut bottom, mut top) = (Vec::new(), Vec::new());
    for (index, letter) in board.chars().enumerate() {
        let men = letter as usize % 32;
        match letter {
            '-' => {}
            'A'..='P' if index > 0 => bottom.push((index, men)),
            'a'..='p' if index < BAR => top.push((BAR - index, men)),
            _ => {
                return Err(invalid!(
                    "`{}` cannot be character {} of an XGID's board (letter case matters in an ID)",
                    letter.escape_debug(),
                    index + 1
                ));
            }
        }
    }
    Ok([Position::new(bottom)?, Position::new(top)?])
}
