//! GNU Backgammon's Position ID and Match ID.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::setup::Remark;
use super::{BAR, Dice, Position, Setup};
use crate::error::{Result, invalid, require};
use crate::game::{Game, Player, Score};
use crate::text::excerpt;

pub(crate) const POSITION_ID_LENGTH: usize = 14;
pub(crate) const MATCH_ID_LENGTH: usize = 12;

/// The ID's bytes as one little-endian number.
fn bits(id: &str) -> Result<u128> {
    let bytes = STANDARD_NO_PAD
        .decode(id)
        .map_err(|_| invalid!("a character of the ID is wrong (letter case matters in an ID)"))?;
    Ok(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u128::from(byte)))
}

pub(crate) fn decode(position_id: &str, match_id: Option<&str>) -> Result<Setup> {
    let mut rest = bits(position_id)?;
    let mut side = || {
        Position::new((1..=BAR).map(|point| {
            let men = rest.trailing_ones();
            rest >>= men + 1;
            (point, men as usize)
        }))
    };
    // The player on roll comes second.
    let (opponent, roller) = (side()?, side()?);
    require!(rest == 0, "the ID has men left over after both sides' points");
    let mut setup = Setup::from(roller).against(opponent)?;
    if let Some(id) = match_id {
        decode_match(id, &mut setup)?;
    }
    Ok(setup)
}

/// Whether a word has the form of a Match ID, with its unused bits clear and a game state.
pub(crate) fn is_match_id(word: &str) -> bool {
    word.len() == MATCH_ID_LENGTH
        && bits(word).is_ok_and(|bits| bits >> 67 == 0 && bits >> 8 & 7 <= 4)
}

fn decode_match(id: &str, setup: &mut Setup) -> Result<()> {
    require!(
        id.len() == MATCH_ID_LENGTH,
        "a Match ID has {MATCH_ID_LENGTH} characters, and `{}` has {}",
        excerpt(id),
        id.chars().count()
    );
    let bits = bits(id)?;
    let field = |start: u32, width: u32| (bits >> start) as u32 & ((1 << width) - 1);
    let roller = field(6, 1);
    let owner = match field(4, 2) {
        3 => None,
        2 => return Err(invalid!("the Match ID gives the cube to neither player")),
        player if player == roller => Some(Player::Roller),
        _ => Some(Player::Opponent),
    };
    let dice = match (field(15, 3), field(18, 3)) {
        (0, 0) => None,
        (first, second) => Some(Dice::new(first as u8, second as u8)?),
    };
    let won = [roller, 1 - roller].map(|player| field(36 + 15 * player, 15));
    let (length, is_over) = (field(21, 15), (2..=4).contains(&field(8, 3)));
    // Once a game is over, resigned or passed, the score already counts it.
    let score = Score::from_points(if is_over { 0 } else { length }, won, field(7, 1) == 1)?;
    let jacoby = length == 0 && field(66, 1) == 0;
    setup.game = Some(Game { cube: 1 << field(0, 4), owner, score, jacoby, ..Game::MONEY });
    setup.dice = dice;
    setup.remark = (is_over && length > 0).then_some(Remark::Finished);
    Ok(())
}

fn text(bits: u128, length: usize) -> String {
    STANDARD_NO_PAD.encode(&bits.to_le_bytes()[..length * 6 / 8])
}

impl Setup {
    /// GNU Backgammon's Position ID. A missing opponent has no men.
    pub fn position_id(&self) -> String {
        let sides = [self.roller(), self.opponent().unwrap_or_default()];
        let points = sides.iter().flat_map(|side| (1..=BAR).rev().map(|point| side.on(point)));
        text(points.fold(0, |bits, men| bits << (men + 1) | ((1 << men) - 1)), POSITION_ID_LENGTH)
    }

    /// The Position ID and the Match ID. Without a game, it is for money with a centred cube.
    pub fn gnubg_id(&self) -> String {
        format!("{}:{}", self.position_id(), encode_match(self))
    }
}

/// The roller is player 1, whom GNU Backgammon shows at the bottom.
fn encode_match(setup: &Setup) -> String {
    let game = setup.game.unwrap_or_default();
    let (length, [mine, his]) =
        game.score.map_or((0, [0, 0]), |s| (s.length, s.away.map(|away| s.length - away)));
    let [high, low] = setup.dice.map_or([0, 0], |dice| [dice.high() as u32, dice.low() as u32]);
    let fields = [
        (0, game.cube.ilog2()),
        (4, game.owner.map_or(3, |owner| [1, 0][owner])),
        (6, 1),
        (7, game.is_crawford().into()),
        (8, 1),
        (11, 1),
        (15, high),
        (18, low),
        (21, length & 0x7fff),
        (36, his & 0x7fff),
        (51, mine & 0x7fff),
        (66, (!game.jacoby).into()),
    ];
    text(fields.iter().map(|&(start, value)| u128::from(value) << start).sum(), MATCH_ID_LENGTH)
}
