//! The grammar of a line in a text match file, in all its dialects.

use pipple_engine::board::{BAR, Dice, snowie_table};

use super::record::{Action, Stoppage, Written};

/// How a game ended, or how a player would like it to.
pub(crate) struct Ending<'a> {
    /// What stands before the verb, which may be a name.
    pub subject: &'a str,
    pub is_win: bool,
    pub points: Option<u32>,
    /// The words after the verb and the points.
    rest: &'a str,
}

impl Ending<'_> {
    /// As in `Wins 2 points on time`.
    pub(crate) fn stoppage(&self) -> Option<Stoppage> {
        let rest = self.rest.to_lowercase();
        let said = [("time", Stoppage::Time), ("forfeit", Stoppage::Forfeit)];
        said.into_iter().find(|(word, _)| rest.contains(word)).map(|(_, stoppage)| stoppage)
    }
}

/// One column of a row.
pub(crate) struct Cell<'a> {
    /// The byte at which it starts.
    pub start: usize,
    pub action: Result<Action, Ending<'a>>,
}

pub(crate) struct Row<'a> {
    pub number: Option<u32>,
    pub cells: Vec<Cell<'a>>,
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
                snowie_table(fields).map(|table| Written::Board([table.mover, table.waiter])).or(Err(""))
            }
            / (word("illegal") _ word("play") / "?"+) { Written::Unknown }
            / (word("cannot") / word("can") ['\'' | '’'] word("t") / word("no")) _ (word("move") / word("play")) {
                Written::Moves(Vec::new())
            }
            / moves:moves() { Written::Moves(moves) }
            / { Written::Unknown }
        rule value() -> u32 = _ ("="+ ">" / word("to"))? _ !roll() value:number() { value }
        rule verb() -> bool =
            word("wins") { true }
            / (word("losses") / word("loses") / word("resigns") / word("resigned") / word("resign")) { false }
        /// `Wins 1 point`, `Ann wins the match`, `wants to resign`
        rule ending() -> Ending<'input> =
            subject:$((!verb() !roll() !action() [c if !c.is_whitespace() && !"/?".contains(c)]+ _)*<0,8>)
            is_win:verb() points:(_ !roll() points:number() { points })?
            rest:$((_ !roll() !action() !verb() (number() / ['A'..='Z' | 'a'..='z']+ / ['.' | '(' | ')' | '!' | ',']))*) {
                Ending { subject: subject.trim(), is_win, points, rest }
            }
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
        rule cell() -> Cell<'input> =
            _ start:position!() action:(
                action:action() remark()* { Ok(action) }
                / ("00:" _ "?"* / "?"+) { Ok(Action::Gap) }
                / ending:ending() { Err(ending) }
            ) { Cell { start, action } }

        pub rule row() -> Row<'input> =
            _ number:(number:number() ")" { number })? cells:cell()*<0,4> _ { Row { number, cells } }
        /// A line that is meant as a row, whether or not it can be read.
        pub rule row_like() = _ (number() ")" / roll() / action()) [_]*
    }
}
