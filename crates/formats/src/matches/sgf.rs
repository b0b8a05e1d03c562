//! Reads GNU Backgammon's SGF files: one tree a game, of which only the main line was played.

use std::borrow::Cow;

use itertools::Itertools;
use pipple_engine::board::{BAR, Position};
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_engine::text::excerpt;

use super::record::{Action, Record, Seat, Stoppage, Win, Written, begin, check_variation, date};

enum Token<'a> {
    Open,
    Close,
    Node,
    Property(&'a str, Vec<&'a str>),
    Junk(&'a str),
}

// Trees are not parsed as trees, so no depth of nesting can exhaust the stack.
peg::parser! {
    grammar syntax() for str {
        rule _ = [c if c.is_whitespace()]*
        rule value() -> &'input str = _ "[" text:$(("\\" [_] / [^ ']'])*) "]" { text }
        /// The first token, and where it starts and ends.
        #[no_eof]
        pub rule token() -> (usize, Token<'input>, usize) =
            _ start:position!() token:(
                "(" { Token::Open }
                / ")" { Token::Close }
                / ";" { Token::Node }
                / name:$(['A'..='Z' | 'a'..='z']+) values:value()+ { Token::Property(name, values) }
                / junk:$([^ '[' | '(' | ')' | ';']* "[" [^ ']']* "]"? / [^ '(' | ')' | ';']+) { Token::Junk(junk) }
            ) end:position!() { (start, token, end) }
    }
}

pub(crate) fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// One game being read.
#[derive(Default)]
struct Game {
    record: Record,
    is_backgammon: bool,
    /// Men being set up, by seat and own point.
    men: Option<[Vec<usize>; 2]>,
}

pub(crate) fn parse(text: &str) -> Result<Vec<Record>> {
    let (mut records, mut game) = (Vec::new(), None::<Game>);
    let (mut rest, mut line, mut depth) = (text, 1, 0_usize);
    while let Ok((start, token, end)) = syntax::token(rest) {
        line += rest[..start].matches('\n').count();
        // Only a game's first node names the format, so this finds the next game after a torn one.
        let is_root = ["(;FF[", "(;GM["].iter().any(|root| rest[start..].starts_with(root));
        match token {
            Token::Open if depth == 0 || is_root => {
                finish(game.take(), line, &mut records)?;
                let record = Record { number: records.len() as u32 + 1, line, ..Record::default() };
                (game, depth) = (Some(Game { record, ..Game::default() }), 1);
            }
            Token::Open => depth += 1,
            // The first branch to end is the main line.
            Token::Close => {
                finish(game.take(), line, &mut records)?;
                depth = depth.saturating_sub(1);
            }
            Token::Node => game.iter_mut().for_each(|game| game.end_node(line)),
            Token::Property(name, values) => {
                if let Some(game) = &mut game {
                    game.check(name, &values)?;
                    if let Err(error) = game.read(line, name, &values) {
                        game.record.spoil(line, error);
                    }
                }
            }
            Token::Junk(junk) => game.iter_mut().for_each(|game| {
                game.record.spoil(line, format!("`{}` cannot be read", excerpt(junk.trim())));
            }),
        }
        line += rest[start..end].matches('\n').count();
        rest = &rest[end..];
    }
    finish(game, line, &mut records)?;
    Ok(records)
}

fn finish(game: Option<Game>, line: usize, records: &mut Vec<Record>) -> Result<()> {
    let Some(mut game) = game else { return Ok(()) };
    game.end_node(line);
    if !game.is_backgammon {
        require!(!records.is_empty(), "this SGF file is not of backgammon, which is `GM[6]`");
        game.record.spoil(line, "it is not marked as backgammon, which is `GM[6]`");
    }
    begin(records, game.record)
}

fn unreadable(name: &str, value: &str) -> Error {
    invalid!("`{name}[{}]` cannot be read", excerpt(value))
}

/// A letter as one of a player's own points.
fn point(letter: u8, seat: Seat) -> Option<usize> {
    match (letter, seat) {
        (b'y', _) => Some(BAR),
        (b'z', _) => Some(0),
        (b'a'..=b'x', Seat::Left) => Some(usize::from(letter - b'a') + 1),
        (b'a'..=b'x', Seat::Right) => Some(usize::from(b'x' - letter) + 1),
        _ => None,
    }
}

fn action(value: &str, seat: Seat) -> Option<Action> {
    Some(match value {
        "double" => Action::Double(None),
        "take" => Action::Take,
        "drop" => Action::Pass,
        _ => {
            let (dice, letters) = value.split_at_checked(2).filter(|(_, rest)| rest.len() <= 16)?;
            if letters.is_empty() {
                return Some(Action::Roll(dice.parse().ok()?, Written::Unknown));
            }
            let (pairs, []) = letters.as_bytes().as_chunks() else { return None };
            let moves = pairs.iter().map(|&[from, to]| point(from, seat).zip(point(to, seat)));
            Action::Roll(dice.parse().ok()?, Written::Moves(moves.collect::<Option<_>>()?))
        }
    })
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace('\\', "")).join("\\").into()
}

impl Game {
    /// Refuses another game or variation, which spoils the whole file.
    fn check(&mut self, name: &str, values: &[&str]) -> Result<()> {
        const RULES: [&str; 5] = ["Crawford", "CrawfordGame", "Jacoby", "NoCube", "Beaver"];
        match name {
            "GM" => self.is_backgammon = values[0].trim() == "6",
            "RU" if self.is_backgammon => {
                let mut others = values[0].split(':').filter(|rule| !RULES.contains(rule));
                others.try_for_each(check_variation)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read(&mut self, line: usize, name: &str, values: &[&str]) -> Result<()> {
        let (value, record) = (values[0], &mut self.record);
        let seat = if name.ends_with('W') { Seat::Left } else { Seat::Right };
        let number = |text: &str| text.trim().parse::<u32>().map_err(|_| unreadable(name, text));
        match name {
            "W" | "B" => {
                let action = action(value, seat).ok_or_else(|| unreadable(name, value))?;

                self.record.add(line, seat, action);
            }
            "PW" | "PB" => record.names[seat] = unescaped(value).into(),
            "DT" => record.date = date(value),
            "RE" => {
                let (winner, points) = value.split_once('+').unwrap_or_default();
                let seat =
                    [("W", Seat::Left), ("B", Seat::Right)].into_iter().find(|s| s.0 == winner);
                let digits = points.trim_end_matches(char::is_alphabetic);
                record.stoppage = match &points[digits.len()..] {
                    "T" | "Time" => Some(Stoppage::Time),
                    "F" | "Forfeit" => Some(Stoppage::Forfeit),
                    _ => None,
                };
                let points = digits.parse().ok();
                record.win = Some(Win { seat: seat.map(|(_, seat)| seat), points, line });
            }
            "MI" => {
                for (key, value) in values.iter().filter_map(|pair| pair.split_once(':')) {
                    match key {
                        "length" => record.rules.length = number(value)?,
                        "game" => record.number = number(value)?.saturating_add(1),
                        "ws" => record.score[Seat::Left] = number(value)?,
                        "bs" => record.score[Seat::Right] = number(value)?,
                        _ => {}
                    }
                }
            }
            "RU" => {
                let has = |rule: &str| value.split(':').contains(&rule);
                (record.is_crawford, record.rules.jacoby) = (has("CrawfordGame"), has("Jacoby"));
                record.rules.beavers = has("Beaver");
                record.rules.cube_limit = if has("NoCube") { 1 } else { u32::MAX };
            }
            "CV" => self.record.add(line, seat, Action::SetCube(number(value)?)),
            "CP" | "CO" => {
                let owner = [("w", Seat::Left), ("b", Seat::Right)]
                    .into_iter()
                    .find(|o| value.eq_ignore_ascii_case(o.0));
                self.record.add(line, seat, Action::SetOwner(owner.map(|(_, seat)| seat)));
            }
            "AE" if values == ["a:y"] => self.men = Some(Default::default()),
            "AE" | "AW" | "AB" => {
                let men = self.men.as_mut().filter(|_| name != "AE");
                let men = men.ok_or_else(|| invalid!("a part of the board was edited"))?;
                for value in values {
                    let letter = value.bytes().exactly_one().ok();
                    let point = letter.and_then(|letter| point(letter, seat));
                    men[seat].push(point.ok_or_else(|| unreadable(name, value))?);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end_node(&mut self, line: usize) {
        let Some(men) = self.men.take() else { return };
        let side = |points: Vec<usize>| {
            let stacks = points.into_iter().filter(|&point| point > 0).sorted().dedup_with_count();
            Position::new(stacks.map(|(men, point)| (point, men)))
        };
        match men.map(side) {
            [Ok(left), Ok(right)] => {
                self.record.add(line, Seat::Left, Action::SetMen([left, right]))
            }
            [Err(error), _] | [_, Err(error)] => self.record.spoil(line, error),
        }
    }
}
