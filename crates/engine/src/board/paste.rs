//! Finds the ID in text that was copied from a program or a forum.

use itertools::Itertools;

use super::gnubg_id::{self, MATCH_ID_LENGTH, POSITION_ID_LENGTH};
use super::{Setup, drawing, ogid, xgid};
use crate::error::{Error, Result, require};
use crate::text::excerpt;

/// The words that programs print around their IDs.
const LABELS: [&str; 8] =
    ["gnu", "gnubg", "gnubgid", "backgammon", "position", "match", "id", "ogid"];

#[derive(Clone, Copy)]
enum Token<'a> {
    Xgid(&'a str),
    Ogid(&'a str),
    /// A word that its label or its colon shows to be this half of a GNUbg ID, sound or not.
    PositionId(&'a str),
    MatchId(&'a str),
    /// A word straight after a colon.
    Joined(&'a str),
    Word(&'a str),
}

peg::parser! {
    grammar scan() for str {
        rule _ = [' ' | '\t' | '\u{a0}']*
        rule base64() = ['A'..='Z' | 'a'..='z' | '0'..='9' | '+' | '/']
        rule letters(wanted: &str) =
            text:$(['A'..='Z' | 'a'..='z']*<{wanted.len()}>) {?
                text.eq_ignore_ascii_case(wanted).then_some(()).ok_or("")
            }
        rule label(name: &str) = letters(name) [' ' | '-' | '_']? letters("id") _ [':' | '='] _
        rule dash() = [c if c == '-' || xgid::DASHES.contains(&c)]
        rule field() = dash()? ['0'..='9' | 'A'..='Z' | 'a'..='z']+
        rule fields() = (_ ":" _ field())+
        rule man() = ['0'..='9' | 'a'..='q']
        rule position_id() -> &'input str = id:$(base64()*<{POSITION_ID_LENGTH}>) !base64() { id }
        rule match_id() -> &'input str = id:$(base64()*<{MATCH_ID_LENGTH}>) !base64() { id }

        rule token() -> Token<'input> =
            letters("xgid") _ ['=' | ':'] _ !letters("xgid") id:$([^ ':' | ' ' | '\n']+ fields()) { Token::Xgid(id) }
            / id:$(['-' | 'A'..='Z' | 'a'..='z']*<26> fields()) {?
                id[..26].contains('-').then_some(Token::Xgid(id)).ok_or("")
            }
            // With long dashes a board is shorter, so only all its fields show what it is.
            / id:$((dash() / ['A'..='P' | 'a'..='p'])*<9,26> (":" field())*<8,10>) {?
                id.contains(xgid::DASHES).then_some(Token::Xgid(id)).ok_or("")
            }
            / id:$(man()*<0,30> ":" man()*<0,30> ":" ['W' | 'B' | 'N'] ['0'..='9']+ ['A'..='Z'] (":" field()?)*) {
                Token::Ogid(id)
            }
            / label("position") id:position_id() { Token::PositionId(id) }
            // Sites number their matches under the same label.
            / label("match") !(['0'..='9']+ !base64()) id:$(base64()+) { Token::MatchId(id) }
            / id:position_id() &(":" id:match_id() {? gnubg_id::is_match_id(id).then_some(()).ok_or("") }) {
                Token::PositionId(id)
            }
            / word:$((base64() / [c if c.is_alphanumeric()])+) { Token::Word(word) }

        rule joined() -> Token<'input> =
            ":" token:token() { if let Token::Word(word) = token { Token::Joined(word) } else { token } }
        // A number before a full stop or a bracket only numbers a list.
        rule skipped() = ['0'..='9']*<1,3> ['.' | ')'] " "
        pub rule tokens() -> Vec<Token<'input>> =
            all:(skipped() { None } / joined:joined() { Some(joined) } / token:token() { Some(token) } / [_] { None })* {
                all.into_iter().flatten().collect()
            }
    }
}

/// The position in a text, and the words that stand around it.
pub(crate) struct Found<'a> {
    pub setup: Setup,
    pub others: Vec<&'a str>,
}

pub(crate) fn is_label(word: &str) -> bool {
    LABELS.iter().any(|label| word.eq_ignore_ascii_case(label))
}

fn is_position_id(word: &str) -> bool {
    word.len() == POSITION_ID_LENGTH
        && gnubg_id::decode(word, None).is_ok_and(|setup| setup.sides().any(|side| !side.is_off()))
}

/// A sound ID with nothing around it. Long lists are of these, and need no search.
pub(crate) fn bare_gnubg_id(text: &str) -> Option<Setup> {
    let (board, rest) = text.split_at_checked(POSITION_ID_LENGTH)?;
    let game = rest.strip_prefix(':').filter(|id| gnubg_id::is_match_id(id));
    let setup = (rest.is_empty() || game.is_some()).then(|| gnubg_id::decode(board, game))?.ok()?;
    setup.sides().any(|side| !side.is_off()).then_some(setup)
}

/// The position of a text's IDs. If they disagree, an export's own outranks those that it cites.
pub(crate) fn find(text: &str) -> Result<Option<Found<'_>>> {
    find_all(text).or_else(|error| {
        let others = text.split_whitespace().collect();
        own_id(text).map(|setup| Some(Found { setup, others })).ok_or(error)
    })
}

/// The ID that heads the one export in a text, or that BGBlitz puts under its board.
fn own_id(text: &str) -> Option<Setup> {
    const NEAR: usize = 3;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let edges = lines.iter().positions(|line| drawing::edge(line).is_some()).collect_vec();
    let scores = lines.iter().positions(|line| line.starts_with("Score is")).collect_vec();
    let marks = || edges.iter().chain(&scores).copied();
    if edges.len() > 2 || scores.len() > 1 {
        return None;
    }
    let (first, last) = (marks().min()?, marks().max()?);
    let is_heading = |line: &&&str| {
        ["XGID", "GNU", "Position", "Match"].iter().any(|label| line.starts_with(label))
    };
    let ids = |lines: &[&str]| lines.iter().take(NEAR).filter(is_heading).join("\n");
    let above = ids(&lines[first.saturating_sub(NEAR)..first]);
    let own = if above.is_empty() { ids(&lines[last + 1..]) } else { above };
    Some(find_all(&own).ok()??.setup)
}

/// Finds every ID, and refuses two that disagree.
fn find_all(text: &str) -> Result<Option<Found<'_>>> {
    let (mut ids, mut others) = (Vec::new(), Vec::new());
    let (mut boards, mut games) = (Vec::new(), Vec::new());
    let mut follows_board = false;
    for token in scan::tokens(text).map_err(Error::internal)? {
        let boards_before = boards.len();
        match token {
            Token::Xgid(id) => ids.push((format!("XGID={id}"), xgid::decode(id)?)),
            Token::Ogid(id) => ids.push((id.into(), ogid::decode(id)?)),
            Token::PositionId(id) => boards.push(id),
            Token::MatchId(id) => games.push(id),
            // A damaged Match ID must not pass for a word, or its score would be lost unseen.
            Token::Joined(word) if follows_board => games.push(word),
            Token::Word(word) | Token::Joined(word) => match word {
                _ if is_position_id(word) => boards.push(word),
                _ if gnubg_id::is_match_id(word) && word.contains('A') => games.push(word),
                _ if follows_board && looks_like_an_id(word) => games.push(word),
                _ if is_label(word) => {}
                _ => others.push(word),
            },
        }
        follows_board = boards.len() > boards_before;
    }
    for index in 0..if boards.is_empty() { 0 } else { boards.len().max(games.len()) } {
        let (board, game) = (boards[index.min(boards.len() - 1)], games.get(index).copied());
        let written = game.map_or(board.into(), |game| format!("{board}:{game}"));
        ids.push((written, gnubg_id::decode(board, game)?));
    }
    // XGIDs come first, and say most about the rules.
    let Some((first, setup)) = ids.iter().min_by_key(|(_, setup)| setup.game.is_none()) else {
        return Ok(None);
    };
    for (other, rival) in &ids {
        require!(
            setup.agrees_with(rival),
            "it holds two IDs that disagree, `{}` and `{}`; paste only one",
            quoted(first),
            quoted(other)
        );
    }
    Ok(Some(Found { setup: *setup, others }))
}

/// Most bits of a Match ID are zero, and six of those are an `A`.
fn looks_like_an_id(word: &str) -> bool {
    word.len() >= 8 && word.matches('A').count() >= 3 && word.contains("AA")
}

/// An ID in full, unless it has grown past any real one.
fn quoted(id: &str) -> String {
    if id.len() <= 100 { id.into() } else { excerpt(id) }
}
