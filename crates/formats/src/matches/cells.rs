//! The grammar of a line in a text match file, in all its dialects.

use super::record::{Action, Written};
use pipple_engine::board::{BAR, Dice, Position};

/// One column of a row.
pub struct Cell {
    /// The byte at which it starts.
    pub start: usize,
    /// `None` for what only says how the game ended, or that a player would like it to.
    pub action: Option<Action>,
}

pub struct Row {
    pub number: Option<u32>,
    pub cells: Vec<Cell>,
}

/// The board in Snowie's list of fields: a bar, 24 points signed by their owner, and a bar.
fn snowie_board(text: &str) -> Option<[Position; 2]> {
    let fields: Vec<&str> = text.trim().trim_end_matches(';').rsplit(';').collect();
    // Counted from the end, past the dice, because the names before it may hold anything.
    let points = fields.get(2..BAR + 3)?.iter().rev().map(|men| men.trim().parse::<i32>().ok());
    let (mut first, mut second) = (Vec::new(), Vec::new());
    for (index, men) in points.enumerate() {
        let (men, is_first) = (men?.unsigned_abs() as usize, men? > 0);
        match index {
            _ if men == 0 => {}
            1.. if is_first || index == BAR => first.push((index, men)),
            _ => second.push((BAR - index, men)),
        }
    }
    Some([Position::new(first).ok()?, Position::new(second).ok()?])
}

peg::parser! {
    pub grammar line() for str {
        rule _ = [c if c.is_whitespace()]*
        rule word(wanted: &str) =
            text:$(['A'..='Z' | 'a'..='z']+) {? text.eq_ignore_ascii_case(wanted).then_some(()).ok_or("") }
        rule number() -> u32 = digits:$(['0'..='9']+) {? digits.parse().or(Err("")) }

        /// `7 point match`
        pub rule length() -> u32 =
            _ length:number() _ "-"? (word("point") / word("points")) _ word("match") [_]* { length }
            / _ (word("money") / word("unlimited")) _ (word("session") / word("game") / word("match")) _ { 0 }
        /// `Game 3`
        pub rule game() -> u32 = _ word("game") _ number:number() _ { number }
        /// `; [Jacoby "On"]`
        pub rule tag() -> (&'input str, &'input str) =
            _ ";"? _ "[" name:$([^ '"']+) "\"" value:$([^ '"']*) "\"" _ "]" _ { (name.trim(), value) }
        /// `; Set Pos=-b----E-C---eE---c-e----B-/0`
        pub rule set_position() -> (&'input str, Option<&'input str>) =
            _ ";" _ word("set") _ word("pos") _ "=" _ board:$([^ '/' | ' ']*)
            cube:(_ "/" _ cube:$([^ ' ']*) { cube })? [_]* { (board, cube) }

        rule points() -> u32 = ":" _ points:number() &([c if c.is_whitespace()] / ![_]) { points }
        rule player() -> (&'input str, u32) = name:$((!points() [_])*) points:points() { (name.trim(), points) }
        /// `Ann : 2      Bob : 0`
        pub rule scores() -> [(&'input str, u32); 2] = left:player() right:player() _ { [left, right] }

        rule roll() = ['0'..='9'] "-"? ['0'..='9'] ":"
        rule point() -> usize =
            point:number() {? Some(point as usize).filter(|&point| point <= BAR).ok_or("") }
            / (word("bar") / word("b")) { BAR }
            / (word("off") / word("o")) { 0 }
        rule landing() -> usize = "/" point:point() "*"? { point }
        /// `24/18*/13(2)`
        rule path() -> Vec<(usize, usize)> =
            from:point() landings:landing()*<1,4> men:(_ "(" men:['1'..='4'] ")" "*"? { men })? {
                let steps = std::iter::once(from).chain(landings.iter().copied()).zip(landings.iter().copied());
                // A die with no man left to move may be written `0/0`.
                let steps: Vec<(usize, usize)> = steps.filter(|&step| step != (0, 0)).collect();
                steps.repeat(men.and_then(|men| men.to_digit(10)).unwrap_or(1) as usize)
            }
        /// An annotator's `?`, `!!` or `{forced}`. Three question marks after a space are a cell.
        rule remark() =
            ['?' | '!']+ / " " ['?' | '!']*<1,2> !['?' | '!'] / " "? ("{" [^ '}']* "}" / "[" [^ ']']* "]")
        pub rule moves() -> Vec<(usize, usize)> =
            paths:(_ path:path() remark()* ","? { path })*<1,8> { paths.concat() }
        rule written() -> Written =
            word("illegal") _ word("play") _ "(" fields:$((!(";" _ ")") [_])*) ";" _ ")" {?
                snowie_board(fields).map(Written::Board).ok_or("")
            }
            / (word("illegal") _ word("play") / "?"+) { Written::Unknown }
            / (word("cannot") / word("can") ['\'' | '’'] word("t") / word("no")) _ (word("move") / word("play")) {
                Written::Moves(Vec::new())
            }
            / moves:moves() { Written::Moves(moves) }
            / { Written::Unknown }
        rule value() -> u32 = _ ("="+ ">" / word("to"))? _ !roll() value:number() { value }
        rule verb() =
            word("wins") / word("losses") / word("loses") / word("resigns") / word("resigned") / word("resign")
        /// `Wins 1 point`, `Ann wins the match`, `wants to resign`
        rule ending() =
            (!verb() !roll() !action() [c if !c.is_whitespace() && !"/?".contains(c)]+ _)*<0,8> verb()
            (_ !roll() !action() (number() / ['A'..='Z' | 'a'..='z']+ / ['.' | '(' | ')' | '!' | ',']))*
        rule action() -> Action =
            high:['1'..='6'] "-"? low:['1'..='6'] ":" _ written:written() {?
                let dice = Dice::new(high as u8 - b'0', low as u8 - b'0').or(Err(""))?;
                Ok(Action::Roll(dice, written))
            }
            / (word("doubles") / word("redoubles") / word("beavers") / word("raccoons")) value:value()? {
                Action::Double(value)
            }
            / (word("takes") / word("accepts")) { Action::Take }
            / (word("drops") / word("passes") / word("rejects")) { Action::Pass }
        rule cell() -> Cell =
            _ start:position!() action:(
                action:action() remark()* { Some(action) }
                / ("00:" _ "?"* / "?"+) { Some(Action::Gap) }
                / ending() { None }
            ) { Cell { start, action } }

        pub rule row() -> Row =
            _ number:(number:number() ")" { number })? cells:cell()*<0,4> _ { Row { number, cells } }
        /// A line that is meant as a row, whether or not it can be read.
        pub rule row_like() = _ (number() ")" / roll() / action()) [_]*
    }
}
