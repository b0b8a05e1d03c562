//! Reads the words around a drawn board: who is on roll, which way he moves, the cube and the score.

use itertools::{Itertools, iproduct};

use super::drawing::{Drawing, Half, SIGNS};
use super::{Dice, Setup, Table};
use crate::error::{Error, Result, invalid, require};
use crate::game::{Game, Phase, Player, Score};

/// A player: by his index in [`SIGNS`], or by the half in which something is said of him.
#[derive(Clone, Copy, PartialEq)]
enum Who {
    Sign(usize),
    In(Half),
}

#[derive(Clone, Copy, PartialEq)]
enum Fact {
    OnRoll(Who),
    Dice(Dice),
    /// X's home is in this half.
    Home(Half),
    HomeOnRight(bool),
    /// The numbers on the edges are this player's.
    Numbers(usize),
    Pips(usize, u32),
    Cube(u32),
    Owner(Who),
    /// This player has been doubled to this value.
    Offered(Who, u32),
    Length(u32),
    Won(Who, u32),
    Away(usize, u32),
    Crawford(bool),
    Jacoby(bool),
    Beavers(bool),
    /// A score is mentioned, in words that are not understood.
    UnreadScore,
}

fn home(sign: usize, half: Half) -> Fact {
    Fact::Home(if sign == 0 { half } else { half.opposite() })
}

peg::parser! {
    /// Lines in lower case. `beside` is where a line stands, if it is beside the board.
    grammar words(beside: Option<Half>) for str {
        rule _ = [c if c.is_whitespace()]*
        rule end() = ![c if c.is_alphanumeric()]
        rule number() -> u32 = digits:$(['0'..='9']*<1,5>) !['0'..='9'] {? digits.parse().or(Err("")) }
        rule sign() -> usize = sign:(("x" { 0 }) / ("o" { 1 })) end() { sign }
        rule here() -> Half = {? beside.ok_or("") }
        rule dice() -> Fact = _ "a "? dice:$(['1'..='6'] "-"? ['1'..='6']) end() {?
            dice.replace('-', "").parse().map(Fact::Dice).or(Err(""))
        }
        rule score() -> Fact = _ sign:sign() _ ":"? _ won:number() ","? { Fact::Won(Who::Sign(sign), won) }
        rule pips() -> Fact = _ sign:sign() _ ":"? _ pips:number() ","? { Fact::Pips(sign, pips) }
        rule corner(sign: usize) -> Fact = _ ("at " / "on " / "in ")? "the "? fact:(
            "top" { home(sign, Half::Top) } / "bottom" { home(sign, Half::Bottom) }
            / "right" { Fact::HomeOnRight(true) } / "left" { Fact::HomeOnRight(false) }
        ) "-"? { fact }
        rule link() = (_ ("," / ("and" / "is" / "has" / "with") end()))* _
        /// What is said of a player after his sign.
        rule said(sign: usize) -> Vec<Fact> = link() facts:(
            ("on roll" / "to roll" / "to play" / "to move" / "rolled" / "rolls" / "doubles" / "redoubles") dice:dice()? {
                [Fact::OnRoll(Who::Sign(sign))].into_iter().chain(dice).collect()
            }
            / ("owns" / "own" / "holds" / "holding" / "owning")? _ ("the " / "a ")? value:(value:number() "-"? _ { value })? "cube"
                !(" action" / " decision") later:(_ ("at" / "on") _ value:number() { value })? {
                [Fact::Owner(Who::Sign(sign))].into_iter().chain(value.or(later).map(Fact::Cube)).collect()
            }
            / away:number() ['-' | ' '] "away" { vec![Fact::Away(sign, away)] }
            / ("moves" / "moving") " from " from:$("24 to 1" / "1 to 24") end() {
                vec![Fact::Numbers(if from == "24 to 1" { sign } else { 1 - sign })]
            }
            / (['\'' | '’'] "s home" " board"? " is" / "bears off") corner:corner(sign)+ { corner }
        ) { facts }
        rule switch() -> bool = " rule"? _ [':' | '=']? _ "is "? on:(("off" / "no") end() { false } / { true }) { on }
        rule rules(on: bool) -> Fact =
            "jacoby" set:switch() { Fact::Jacoby(on && set) } / "beaver" "s"? set:switch() { Fact::Beavers(on && set) }
        rule facts() -> Vec<Fact> =
            "pip count" "s"? ":"? pips:pips()+ (_ "x-o:" [^ ' ']* _ [^ ' ']*)? { pips }
            / "score" _ ("is" / ":")? scores:score()*<2> { scores }
            / sign:sign() said:said(sign)+ { said.concat() }
            / half:here() sign:sign() ":" [^ '(']* { vec![home(sign, half)] }
            / half:here() "on roll" { vec![Fact::OnRoll(Who::In(half))] }
            / half:here() "rolled" dice:dice() { vec![Fact::OnRoll(Who::In(half)), dice] }
            / half:here() "cube offered at " value:number() { vec![Fact::Offered(Who::In(half), value)] }
            / length:number() ['-' | ' ']? ("points" / "point" / "pt.(s)" / "pts" / "pt" "."?) " match" { vec![Fact::Length(length)] }
            / "match to " length:number() { vec![Fact::Length(length)] }
            / ("unlimited" / "money") end() { vec![Fact::Length(0)] }
            / half:here() won:number() " point" { vec![Fact::Won(Who::In(half), won)] }
            / cube:(
                "cube" _ (":" / "is"? _ ("at" / "on"))? _ cube:number() { cube } / cube:number() "-cube" { cube }
                / here() cube:number() _ "|" { cube }
            ) {
                let owner = beside.filter(|&half| half != Half::Middle && cube > 1).map(|half| Fact::Owner(Who::In(half)));
                [Fact::Cube(cube)].into_iter().chain(owner).collect()
            }
            / ("post" ['-' | ' ']? / "no ") "crawford" { vec![Fact::Crawford(false)] }
            / "crawford" { vec![Fact::Crawford(true)] }
            / fact:(("no " / "without " "the "?) fact:rules(false) { fact } / rules(true)) { vec![fact] }
            / ("away" / "score" / "dmp") end() { vec![Fact::UnreadScore] }
        pub rule line() -> Vec<Fact> =
            all:(facts() / ([c if c.is_alphabetic()]+ / ['0'..='9']+ / [_]) { Vec::new() })* { all.concat() }
    }
}

/// The one value that the facts give, if any.
fn only<T: PartialEq>(values: impl Iterator<Item = T>, what: &str) -> Result<Option<T>> {
    let contradiction = |_| invalid!("the words around the board disagree on {what}");
    values.dedup().at_most_one().map_err(contradiction)
}

macro_rules! said {
    ($facts:expr, $what:literal, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        only(
            $facts.iter().filter_map(|fact| match *fact {
                $pattern $(if $guard)? => Some($value),
                _ => None,
            }),
            $what,
        )?
    };
}

fn facts(drawing: &Drawing) -> Result<Vec<Fact>> {
    let mut facts = Vec::new();
    let margins = drawing.margins.iter().map(|&(half, text)| (Some(half), text));
    // An export's analysis, after the board, names other doubles and rolls.
    let is_analysis = |line: &&&str| line.starts_with("Analyzed") || line.contains("Cube analysis");
    let captions = drawing.captions.iter().take_while(|line| !is_analysis(line));
    for (half, text) in margins.chain(captions.map(|&text| (None, text))) {
        // GNU Backgammon's arrow points to the roller's home.
        match (half, text.trim_start_matches(['>', ' ']).split(' ').next()) {
            (Some(Half::Middle), Some("v")) => facts.push(Fact::OnRoll(Who::In(Half::Bottom))),
            (Some(Half::Middle), Some("^")) => facts.push(Fact::OnRoll(Who::In(Half::Top))),
            _ => {}
        }
        facts.extend(words::line(&text.to_lowercase(), half).map_err(Error::internal)?);
    }
    Ok(facts)
}

/// The half in which X's home is, and the men as he sees them.
fn orient(drawing: &Drawing, facts: &[Fact]) -> Result<(Half, Table)> {
    let mut corners = Vec::new();
    for (half, is_right) in iproduct!([Half::Bottom, Half::Top], [true, false]) {
        let table = drawing.table(half, is_right)?;
        let allows = |fact: &Fact| match *fact {
            Fact::Home(home) => home == half,
            Fact::HomeOnRight(right) => right == is_right,
            Fact::Numbers(sign) => {
                drawing.numbers.is_none_or(|n| home(sign, n.0) == Fact::Home(half))
            }
            Fact::Pips(sign, pips) => [table.mover, table.waiter][sign].pips() == pips,
            _ => true,
        };
        if facts.iter().all(allows) && drawing.numbers.is_none_or(|numbers| numbers.1 == is_right) {
            corners.push((half, is_right, table));
        }
    }
    require!(
        !corners.is_empty(),
        "the board does not fit the pip counts or the homes given with it"
    );
    // Programs give X the bottom, and number the points for the roller. Where both hold, so be it.
    let is_usual = |&(half, ..): &(Half, bool, Table)| {
        let shows = |fact: &Fact| match (*fact, drawing.numbers) {
            (Fact::OnRoll(Who::Sign(sign)), Some((one, _))) => home(sign, one) == Fact::Home(half),
            (Fact::OnRoll(Who::In(roller)), Some((one, _))) => roller == one,
            _ => false,
        };
        half == Half::Bottom && facts.iter().any(shows)
    };
    let found = corners.iter().exactly_one().ok().or_else(|| corners.iter().find(|c| is_usual(c)));
    found.map(|&(half, _, table)| (half, table)).ok_or_else(|| {
        let cause = "the board does not show which way the men move. Add a line such as `X's home \
            is at the bottom right`";
        Error::Invalid(cause.into())
    })
}

pub(crate) fn decode(text: &str) -> Result<Setup> {
    let drawing = Drawing::read(text)?;
    let facts = facts(&drawing)?;
    require!(
        facts.iter().any(|fact| matches!(fact, Fact::OnRoll(_))),
        "the board does not show whose turn it is. Add the line `X is on roll` or `O is on roll`"
    );
    let (home, table) = orient(&drawing, &facts)?;
    let sign = |who| match who {
        Who::Sign(sign) => sign,
        Who::In(half) => usize::from(half != home),
    };
    let roller = said!(facts, "who is on roll", Fact::OnRoll(who) => sign(who)).unwrap_or(0);
    let mut owner = said!(facts, "who owns the cube", Fact::Owner(who) => sign(who));
    let mut cube = said!(facts, "the cube", Fact::Cube(cube) => cube);
    if let Some((taker, value)) =
        said!(facts, "the cube", Fact::Offered(who, to) => (sign(who), to))
    {
        (cube, owner) = (Some(value / 2), (value > 2).then_some(1 - taker));
    }
    let cube = cube.unwrap_or(if owner.is_some() { 2 } else { 1 });
    require!(
        owner.is_some() || cube == 1,
        "the board does not show whose cube it is. Add a line such as `X owns the cube`"
    );
    let score = score(&facts, cube, &sign)?;
    let game = Game {
        cube,
        owner: owner.filter(|_| cube > 1).map(|owner| Player::BOTH[owner]),
        score,
        jacoby: score.is_none() && facts.contains(&Fact::Jacoby(true)),
        beavers: score.is_none() && facts.contains(&Fact::Beavers(true)),
        max_cube: None,
    };
    game.check()?;
    let setup = Setup::of(table).with_game(game);
    let mut setup = if roller == 0 { setup } else { setup.swapped()? };
    setup.dice = said!(facts, "the dice", Fact::Dice(dice) => dice);
    Ok(setup)
}

/// The score as X sees it, or `None` for money.
fn score(facts: &[Fact], cube: u32, sign: &dyn Fn(Who) -> usize) -> Result<Option<Score>> {
    let crawford = said!(facts, "the Crawford game", Fact::Crawford(is) => is);
    let length = said!(facts, "the match's length", Fact::Length(length) => length);
    let (mut won, mut away) = ([None; 2], [None; 2]);
    for player in 0..SIGNS.len() {
        won[player] =
            said!(facts, "the score", Fact::Won(who, points) if sign(who) == player => points);
        away[player] =
            said!(facts, "the score", Fact::Away(who, points) if who == player => points);
    }
    let longest = length.into_iter().chain(away.into_iter().flatten()).max();
    require!(longest < Some(1 << 15), "a match is at most 32,767 points long");
    match (length, won, away) {
        // Programs that print a score also print when it is the Crawford game.
        (Some(length @ 1..), [Some(x), Some(o)], _) => {
            Score::from_points(length, [x, o], crawford == Some(true))
        }
        (None | Some(1..), _, [Some(x), Some(o)]) => {
            let length = length.unwrap_or(0).max(x).max(o).max(1);
            let is_usual = Phase::usual([x, o], cube) == Phase::Crawford;
            Score::from_points(length, [length - x, length - o], crawford.unwrap_or(is_usual))
        }
        (Some(0), _, [None, None]) => Ok(None),
        (None, _, [None, None]) if crawford.is_none() && !facts.contains(&Fact::UnreadScore) => {
            Ok(None)
        }
        _ => Err(invalid!(
            "the score beside the board is not clear. Add a line such as `X is 3-away, O is 5-away`, \
             or `Money`"
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As GNU Backgammon 1.07 drew them with their IDs.
    const DRAWN: &str = include_str!("../../../../tests/fixtures/boards.txt");
    const BARE: &str = "\
+13-14-15-16-17-18------19-20-21-22-23-24-+
|       O          |   |             O    |
|                  |BAR|                  |
|                  |   |                X |
| O                |   |          X  X  X |
+12-11-10--9--8--7-------6--5--4--3--2--1-+
";

    fn read(text: &str) -> Result<String, String> {
        let setup = text.parse::<Setup>().map_err(|error| error.to_string())?;
        Ok(format!("{} / {}, {}", setup.roller(), setup.opponent().unwrap(), setup.game.unwrap()))
    }

    #[test]
    fn a_board_without_its_id_is_read_as_the_id_is() {
        let exports = DRAWN.split("GNU Backgammon").skip(1).collect_vec();
        assert!(exports.len() >= 5);
        for export in exports {
            let expected: Setup = export.parse().unwrap();
            let board = export.lines().skip(2);
            let quoted = board.clone().map(|line| format!("> {}", line.trim())).join("\r\n\r\n");
            let spaced = board.clone().join("\r").replace(' ', "\u{a0}");
            for text in [{ board }.join("\n"), quoted, spaced] {
                assert!(text.parse::<Setup>().unwrap().agrees_with(&expected), "{text}");
            }
        }
    }

    #[test]
    fn a_trimmed_board_is_read_with_its_caption() {
        let (x, o) = ("0 0 0 1 1 2 / 13:1 10:1 2:1", "13:1 10:1 2:1 / 0 0 0 1 1 2");
        for (caption, men, game) in [
            ("X is on roll and owns the cube.", x, "money, cube 2, roller owns"),
            ("X to play 3-1. Money, no Jacoby. O has a 4-cube", x, "money, cube 4, opponent owns"),
            ("O on roll\nPip count  X: 7  O: 25 X-O: 0-0", o, "money"),
            ("O is on roll. X moves from 24 to 1. X is 3-away, O is 5-away", o, "5-away 3-away"),
            (
                "Score is X:2 O:3 7 pt.(s) match.\nCube: 2, O own cube\nX on roll, cube action",
                x,
                "5-away 4-away, to 7, cube 2, opponent owns",
            ),
        ] {
            assert_eq!(read(&format!("{BARE}{caption}")), Ok(format!("{men}, {game}")));
        }
    }

    #[test]
    fn what_is_in_doubt_is_asked_for() {
        let squeezed = BARE.lines().map(|line| line.split_whitespace().join(" ")).join("\n");
        for (text, cause) in [
            (BARE.to_string(), "whose turn"),
            (format!("{BARE}O is on roll"), "which way the men move"),
            (format!("{BARE}X is on roll. Cube: 2"), "whose cube"),
            (format!("{BARE}X is on roll at 2-away 4-away"), "score beside the board"),
            (format!("{BARE}X is on roll. Pip counts: O 25, X 8"), "does not fit the pip counts"),
            (format!("{BARE}{BARE}X is on roll"), "more than one board"),
            (format!("{squeezed}\nX is on roll"), "lost its spacing"),
        ] {
            let message = read(&text).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
