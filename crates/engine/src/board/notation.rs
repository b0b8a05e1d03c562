//! Tells the notations apart, and reads the two plain ones.

use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

use super::gnubg_id::{self, MATCH_ID_LENGTH, POSITION_ID_LENGTH};
use super::{BAR, HOME, Position, Setup, caption, drawing, paste, snowie, xgid};
use crate::error::{Error, Result, invalid, require};
use crate::text::{Expected, excerpt, grouped, read_file};

/// Room for a position with its board and a long analysis.
pub(super) const LONGEST: usize = 100_000;
const EXAMPLES: &str = "write six counts with the 6-point first (\"1 0 5 0 0 1\"), point:count \
    pairs (\"13:1 8:2\"), a GNU Position ID of 14 characters, a GNUbg ID, an XGID or an OGID";

impl FromStr for Setup {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // Words around an ID are a paste. Figures alone may be a second side or a roll.
        Self::parse(text, |others| others.iter().any(|word| word.contains(char::is_alphabetic)))
    }
}

impl Setup {
    /// Reads the one position in a file of pasted text. The path `-` is standard input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read_file(path.as_ref(), 1, Expected::Position)?.parse()
    }

    /// Reads a position that has nothing but labels around it, as a cell or a line of a file must.
    #[doc(hidden)]
    pub fn parse_alone(text: &str) -> Result<Self> {
        Self::parse(text, |_| false)
    }

    fn parse(text: &str, may_ignore: fn(&[&str]) -> bool) -> Result<Self> {
        parse(text.trim(), may_ignore)
            .map_err(|cause| Error::Position { input: excerpt(text), reason: cause.to_string() })
    }
}

/// Six counts or `point:count` pairs. An ID has two sides, so it parses as a [`Setup`].
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let setup: Setup = text.parse()?;
        require!(
            setup.opponent().is_none(),
            "`{}` is an ID with both sides, where the men of one side are expected",
            excerpt(text)
        );
        Ok(setup.roller())
    }
}

fn parse(text: &str, may_ignore: fn(&[&str]) -> bool) -> Result<Setup> {
    require!(
        text.len() <= LONGEST,
        "it is longer than the limit of {} characters",
        grouped(LONGEST)
    );
    if let Some(setup) = paste::bare_gnubg_id(text) {
        return Ok(setup.without_empty_side());
    }
    if let Ok(line) = text.lines().filter(|line| snowie::recognises(line)).exactly_one() {
        return snowie::decode(line).map(Setup::without_empty_side);
    }
    if let Some(paste::Found { setup, others }) = paste::find(text)? {
        require!(
            others.is_empty() || may_ignore(&others),
            "`{}` stands beside the ID, which is a whole position by itself",
            excerpt(&others.join(" "))
        );
        return Ok(setup.without_empty_side());
    }
    if text.contains('|') {
        // Forums keep a drawing's spacing with no-break spaces.
        let drawn = text.replace('\u{a0}', " ").replace('\r', "\n");
        if drawing::recognises(&drawn) {
            return caption::decode(&drawn).map(Setup::without_empty_side);
        }
    }
    // No ID is sound. If the text is meant as one, its own decoder can say what is wrong.
    let meant = text.split_once('=').filter(|(label, _)| label.trim().eq_ignore_ascii_case("xgid"));
    let is_bare = text.split(':').next().is_some_and(|b| b.len() == BAR + 1 && b.contains("--"));
    if let Some(id) = meant.map(|(_, id)| id).or(is_bare.then_some(text)) {
        return xgid::decode(id);
    }
    let words = text.split(|c: char| c.is_whitespace() || c == ':');
    let words: Vec<&str> =
        words.filter(|word| !word.is_empty() && !paste::is_label(word)).collect();
    let is_id = |word: &str, length: usize| word.len() == length && !word.contains(',');
    match words[..] {
        [id] if is_id(id, POSITION_ID_LENGTH) => gnubg_id::decode(id, None),
        [id, game] | [game, id]
            if is_id(id, POSITION_ID_LENGTH) && is_id(game, MATCH_ID_LENGTH) =>
        {
            gnubg_id::decode(id, Some(game))
        }
        [game] if gnubg_id::is_match_id(game) => {
            Err(invalid!("a Match ID has no men; give the Position ID of 14 characters too"))
        }
        _ if words.len() > 2
            && text.contains(|c: char| c.is_alphabetic() && !"barBAR".contains(c)) =>
        {
            Err(invalid!("no ID was found in it; {EXAMPLES}"))
        }
        _ => plain(text).map(Setup::from),
    }
}

fn plain(text: &str) -> Result<Position> {
    let words: Vec<&str> =
        text.split(|c: char| c.is_whitespace() || c == ',').filter(|w| !w.is_empty()).collect();
    let unknown = || Error::Invalid(EXAMPLES.into());
    let number = |word: &str| word.parse::<usize>().map_err(|_| unknown());
    if text.contains(':') {
        let pair = |word: &&str| {
            let (point, men) = word.split_once(':').ok_or_else(unknown)?;
            let point = if point.eq_ignore_ascii_case("bar") { BAR } else { number(point)? };
            Ok((point, number(men)?))
        };
        return Position::new(words.iter().map(pair).collect::<Result<Vec<_>>>()?);
    }
    let counts = words.into_iter().map(number).collect::<Result<Vec<_>>>()?;
    require!(counts.len() == HOME, "expected 6 counts and found {}; {EXAMPLES}", counts.len());
    Position::new((1..=HOME).rev().zip(counts))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::any_position;
    use crate::game::{Game, Player};

    /// The fixture lists what GNU Backgammon 1.07 reads from each ID.
    #[test]
    fn ids_decode_as_gnubg_reads_them() {
        let rows: Vec<&str> = include_str!("../../../../tests/fixtures/ids.csv").lines().collect();
        assert_eq!(rows.len(), 41);
        for row in &rows[1..] {
            let cells: Vec<&str> = row.split(',').collect();
            let setup: Setup = cells[0].parse().unwrap();
            let opponent = setup.opponent().unwrap();
            assert_eq!(setup.roller(), cells[1].parse().unwrap(), "{row}");
            assert_eq!(opponent, cells[2].parse().unwrap(), "{row}");
            let (game, score) = (setup.game, setup.game.and_then(|game| game.score));
            let owner = |owner| match owner {
                None => "centre".to_string(),
                Some(Player::Roller) => "roller".to_string(),
                Some(Player::Opponent) => "opponent".to_string(),
            };
            let ours = [
                Some(setup.roller().pips().to_string()),
                Some(opponent.pips().to_string()),
                game.map(|game| game.cube.to_string()),
                game.map(|game| owner(game.owner)),
                setup.dice.map(|dice| dice.to_string()),
                game.map(|_| score.map_or(0, |score| score.length).to_string()),
                score.map(|score| score.away[0].to_string()),
                score.map(|score| score.away[1].to_string()),
                game.map(|game| u8::from(game.is_crawford()).to_string()),
            ];
            assert_eq!(ours.map(Option::unwrap_or_default), cells[3..], "{row}");
        }
    }

    #[test]
    fn ids_are_read_as_people_paste_them() {
        let clean: Setup = "ag0AAPEJAAAAAA:cAkAAAAAAAAE".parse().unwrap();
        for pasted in [
            "cAkAAAAAAAAE:ag0AAPEJAAAAAA",
            " GNUbg ID: ag0AAPEJAAAAAA:cAkAAAAAAAAE\n",
            "Position ID: ag0AAPEJAAAAAA\n Match ID   : cAkAAAAAAAAE",
            "xgid=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10",
            "--AABAB------------a-e--a-:0:0:-1:D:0:0:0:0:10",
            "XGID=-A–E-A————babaa–:0:0:1:00:0:0:0:0:10",
            "–AABAB————a-e–a-:0:0:–1:D:0:0:0:0:10",
            "XGID=-A—E-A——————babaa—:0:0:1:00:0:0:0:0:10",
            "XGID=--AABAB------------a-e--a-:0:0:-1:DD:0:0:0:0:10:0",
            "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10\r\nX:A O:B",
            "Position-ID: ag0AAPEJAAAAAA Match-ID: cAkAAAAAAAAE",
            "1. (Position ID: ag0AAPEJAAAAAA, Match ID: cAkAAAAAAAAE)",
            "Any recommendation for `ag0AAPEJAAAAAA:cAkAAAAAAAAE`, please? Match ID: 12345678",
            "[xgid]XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10[/xgid] Überraschung!",
            " GNU Backgammon  Position ID: ag0AAPEJAAAAAA\n Match ID   : cAkAAAAAAAAE\n \
             +13-14-15-16-17-18------19-20-21-22-23-24-+     O: gnubg\n Pip counts: O 30, X 27",
            "Position-ID: ag0AAPEJAAAAAA    Match-ID: cAkAAAAAAAAA\n\
             XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10",
            "jjkllmn:1444446:N0N::W:R:0:0:0",
            "XGID=-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10\n\nX:A O:B\nScore is X:0 O:0\n\
             Compare XGID=-A--E-A------------babaa--:1:1:1:00:0:0:0:0:10, or XGID=-A-:0",
            "Unlike 8QkAAGoNAAAAAA:\nPosition ID: ag0AAPEJAAAAAA\nMatch ID: cAkAAAAAAAAE\n\
             +13-14-15-16-17-18------19-20-21-22-23-24-+",
        ] {
            assert_eq!(pasted.parse::<Setup>().unwrap(), clean, "{pasted}");
        }
    }

    #[test]
    fn refusals_name_their_cause() {
        for (text, cause) in [
            ("1 2 3", "found 3"),
            ("1 0 -5 0 0 1", "six counts"),
            ("6 6 4 0 0 0", "has 16"),
            ("26:1", "not 26"),
            ("6:1 6:2", "twice"),
            ("ag0AAPEJAAAAA!", "character"),
            ("/////////////w", "15 men"),
            ("AQAAAAAAAgAAAA", "shared point"),
            ("XGID=-A--E-A------------babaa--:0:0:1:00:7:0:0:7:10", "over"),
            ("XGID=-A--E-A------------babaa--:0:0:1:70:0:0:0:0:10", "dice"),
            ("XGID=-A--E-A---:0:0:1:00:0:0:0:0:10", "26 characters"),
            ("XGID=-A–E-A——babaa–:0:0:1:00:0:0:0:0:10", "long dashes"),
            ("ag0AAPEJAAAAAA or 8QkAAGoNAAAAAA", "`ag0AAPEJAAAAAA` and `8QkAAGoNAAAAAA`"),
            (
                "ag0AAPEJAAAAAA:cAkAAAAAAAAE XGID=-A--E-A------------babaa--:1:1:1:00:0:0:0:0:10",
                "disagree",
            ),
            ("ag0AAPEJAAAAAA:cAkAAAAAAAE", "has 11"),
            ("ag0AAPEJAAAAAA:cAk", "has 3"),
            ("ag0AAPEJAAAAAA 42", "`42` stands beside"),
            ("cAkAAAAAAAAE", "no men"),
            ("ag0AAPEJAAAAAA\nScore is X:0 O:0\n8QkAAGoNAAAAAA\nScore is X:0 O:0", "disagree"),
            ("what would you play here?", "no ID was found"),
            ("llm:15:W1N:54:X:R:1:0:4:9", "colour"),
        ] {
            let message = text.parse::<Setup>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    #[test]
    fn an_ogid_names_the_player_who_has_moved() {
        let read = |id: &str| id.parse::<Setup>().unwrap();
        let black = read("llm:15:W1N:54:W:R:1:0:4:9");
        assert_eq!(black.xgid(), "XGID=-A---A---------------ba---:1:-1:1:54:0:1:0:4:10");
        assert_eq!(black.notes(), [""; 0]);
        assert_eq!(read("llm:15:W1O::W:D:1:0:4:9"), black.swapped().unwrap());
        let unsure = read("llm:15:W1N:54:B::1:0:4");
        assert_eq!(unsure.xgid(), black.xgid());
        assert!(unsure.notes()[0].contains("Black is taken to be on roll"));
        assert!(read("llmqq:15:N0N::W:R:3:0:4C").game.unwrap().is_crawford());
    }

    #[test]
    fn a_finished_game_is_for_money_and_an_empty_side_is_left_out() {
        let finished: Setup = "ag0AAPEJAAAAAA:cCPgACAAEAAE".parse().unwrap();
        assert_eq!(finished.game, Some(Game::MONEY));
        assert!(finished.notes()[0].contains("finished"));
        for (id, side) in [
            ("AAAAkAAAAAAAAA", "6:1 4:1"),
            ("XGID=-O------------------------:0:0:1:00:0:0:3:0:10", "1:15"),
            ("XGID=-O------------------------:0:0:-1:00:0:0:3:0:10", "1:15"),
        ] {
            assert_eq!(id.parse::<Position>().unwrap(), side.parse().unwrap(), "{id}");
        }
    }

    #[test]
    fn ids_are_written_as_gnubg_writes_them_and_read_back() {
        for row in include_str!("../../../../tests/fixtures/ids.csv").lines().skip(1) {
            let id = row.split(',').next().unwrap();
            let setup: Setup = id.parse().unwrap();
            assert!(id.contains('-') || id.starts_with(&setup.position_id()), "{id}");
            let setup = setup.with_game(setup.game.unwrap_or_default());
            assert_eq!(setup.xgid().parse::<Setup>().unwrap(), setup, "{id}");
            assert!(setup.gnubg_id().parse::<Setup>().unwrap().agrees_with(&setup), "{id}");
        }
    }

    #[test]
    fn no_text_made_of_pieces_of_ids_panics() {
        let pieces = [
            "ag0AAPEJAAAAAA",
            "cAkAAAAAAAAE",
            "XGID=",
            "-A--E-A------------babaa--",
            ":",
            ":",
            ":0",
            ":1",
            "llm",
            "W1N",
            "N99O",
            " ",
            "\n",
            "é",
            "Match ID: ",
            "Position ID: ",
            "7C",
            "-",
        ];
        let mut rng = fastrand::Rng::with_seed(16);
        let mut text = || (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let read = std::iter::repeat_with(&mut text)
            .take(20_000)
            .filter_map(|text: String| text.parse::<Setup>().ok());
        assert!(read.inspect(|setup| assert!(setup.xgid().parse::<Setup>().is_ok())).count() > 100);
    }

    #[test]
    fn any_position_parses_back() {
        let mut rng = fastrand::Rng::with_seed(1);
        for points in (1..=BAR).cycle().take(2000) {
            let position = any_position(&mut rng, 15, points);
            assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
        }
    }
}
