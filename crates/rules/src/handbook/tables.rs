//! The handbook's page of reference tables.

use pipple_advice::tables::{RollsRow, TakeRow, rolls, takes};
use pipple_advice::{Action, Solver};
use pipple_engine::board::{Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::game::Game;
use pipple_engine::text::percent;
use pipple_formulas::rules::SCORE_WORDS;
use pipple_page::figure::{Grid, Notes};

use super::{Example, Leaf, Part};
use crate::cube_league::RuleLeague;

const PIPS: [u32; 14] = [20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100, 110, 120];
const MOST_ROLLS: u32 = 8;

/// The leads at which to double, to redouble and to take for the last time.
fn leads(row: &TakeRow) -> [String; 3] {
    let lead = |his: u32| (i64::from(his) - i64::from(row.pips)).to_string().replace('-', "−");
    [row.double, row.redouble, row.last_take].map(|his| his.map_or("–".into(), lead))
}

fn by_pips(rows: &[TakeRow]) -> Grid {
    let top = ["Pips".into()].into_iter().chain(rows.iter().map(|row| row.pips.to_string()));
    let line = |(place, label): (usize, &str)| {
        [label.into()].into_iter().chain(rows.iter().map(|row| leads(row)[place].clone())).collect()
    };
    let lines = ["D", "R", "Take"].into_iter().enumerate().map(line);
    let title = "For money: the roller's lead, by his pips".into();
    Grid { title, rows: [top.collect()].into_iter().chain(lines).collect() }
}

fn letter(row: &RollsRow) -> &'static str {
    match (row.action, row.redouble_action) {
        (Action::NoDouble, _) => "",
        (Action::DoubleTake, Some(Action::NoDouble)) => " D",
        (Action::DoubleTake, _) => " R",
        _ => " P",
    }
}

fn by_rolls(rows: &[RollsRow]) -> Grid {
    let top = ["Rolls".into()].into_iter().chain((1..=MOST_ROLLS).map(|rolls| rolls.to_string()));
    let line = |(label, more): (&str, i64)| {
        let cell = |rolls: u32| {
            let his = i64::from(rolls) + more;
            let row =
                rows.iter().find(|row| (row.rolls, row.opponent_rolls.into()) == (rolls, his));
            row.map_or("–".into(), |row| format!("{:.0}{}", 100.0 * row.win, letter(row)))
        };
        [label.into()].into_iter().chain((1..=MOST_ROLLS).map(cell)).collect()
    };
    let lines = [("1 more", 1), ("The same", 0), ("1 fewer", -1)].map(line);
    let title =
        "For money: the roller's chance by his rolls, and his opponent's at the left".into();
    Grid { title, rows: [top.collect()].into_iter().chain(lines).collect() }
}

fn example(
    heading: &str,
    sides: [Position; 2],
    reading: String,
    solver: &Solver,
) -> Result<Example> {
    let solved = solver.evaluate(&Setup::from(sides[0]).against(sides[1])?)?;
    let (verdict, win) = solved.cube_verdict().zip(solved.win).expect("there are two sides");
    let action = verdict.to_lowercase();
    let words = format!("{reading} The computer says {action}, with {}.", percent(win, 0));
    Ok(Example {
        heading: format!("{heading}, with Blue on roll"),
        sides,
        working: Notes::default().text(words),
    })
}

pub(super) fn leaf(league: &RuleLeague, solver: &Solver) -> Result<Leaf> {
    let row = |pips: &u32| Ok(takes(solver, Game::MONEY, *pips..=*pips)?.rows[0]);
    let pips: Vec<TakeRow> = PIPS.iter().map(row).collect::<Result<_>>()?;
    let rolls = rolls(solver, Game::MONEY)?.rows;

    let long: [Position; 2] =
        ["8:1 7:1 6:3 5:3 4:3 3:2 2:2".parse()?, "10:1 9:1 7:1 6:3 5:3 4:2 3:2 2:2".parse()?];
    let [mine, his] = long.map(|side| side.pips());
    let nearest = pips.iter().min_by_key(|row| row.pips.abs_diff(mine)).expect("a row");
    let [double, redouble, take] = leads(nearest);
    let by_lead = format!(
        "Blue has {mine} pips and Red {his}: a lead of {}. Under {}, he doubles from {double} and \
         redoubles from {redouble}, and Red takes up to {take}.",
        his - mine,
        nearest.pips
    );
    let short: [Position; 2] = ["2:2 1:6".parse()?, "2:1 1:6".parse()?];
    let cell = rolls.iter().find(|row| (row.rolls, row.opponent_rolls) == (4, 4)).expect("a row");
    let by_turns = format!(
        "Eight men and seven both take 4 rolls. Under 4, for the same, the table has {:.0}{}.",
        100.0 * cell.win,
        letter(cell)
    );

    let notes = |words: &str| vec![Part::Notes(Notes::default().text(words))];
    Ok(Leaf {
        name: "tables",
        title: "reference tables",
        rule: vec![
            vec![Part::Grid(by_pips(&pips))],
            notes("The lead is his opponent's pips less his own. Double from the lead in row D, and \
                 redouble from that in row R. It is a take up to the lead in the last row. \
                 Between two columns, go between their leads."),
            vec![Part::Grid(by_rolls(&rolls))],
            notes("For men on the lowest points, two to a roll. D is a double but no redouble, and R \
                 is both; each is a take. P is a double and a pass."),
            league.score_grids().map(Part::Grid).into(),
            notes(&format!("At a match score, with the roller's chance from page 1. {SCORE_WORDS}")),
        ],
        examples: vec![example("Pips", long, by_lead, solver)?, example("Rolls", short, by_turns, solver)?],
        exceptions: vec![
            "The pips are for boards that waste little, and the rolls for men that cannot miss. With \
             stacks on low points, gaps or a gammon in play, use page 1."
                .into(),
        ],
        how_good: "The rolls are exact; the leads and the points by score are estimated in long \
                   races, so a close one may be off by 1."
            .into(),
    })
}
