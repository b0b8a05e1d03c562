//! The handbook's page on the gammon: the count, and the order that saves it.

use itertools::Itertools;
use pipple_advice::Solver;
use pipple_engine::board::Setup;
use pipple_engine::error::Result;
use pipple_engine::text::{halves, percent};
use pipple_formulas::gammon_count::{GammonCount, nearest_half};
use pipple_formulas::orders::Phase;
use pipple_page::figure::{Grid, Notes};

use super::{Example, Leaf, Part, men, numbered, plays};
use crate::play_league::{Doubt, PlayLeague};

fn example(count: &GammonCount, solver: &Solver) -> Result<Example> {
    let sides = ["14:1 11:1 8:1 6:4 5:3 4:3 3:2".parse()?, "4:2 3:2 2:1 1:1".parse()?];
    let worked = count.of(&sides[0], &sides[1], true);
    let lines = worked.lines.iter().filter(|line| line.is_total || line.value != 0.0);
    let working = lines.fold(Notes::default(), |notes, line| {
        let row = if line.is_total { Notes::bold_row } else { Notes::row };
        row(notes, line.words.clone(), [nearest_half(line.value)])
    });
    let solved = solver.evaluate(&Setup::from(sides[0]).against(sides[1])?)?;
    let chance = solved.chances.expect("there are two sides").lose_gammon();
    let last = format!(
        "So it says {}, and the computer {}.",
        percent(worked.chance, 0),
        percent(chance, 0)
    );
    Ok(Example {
        heading: "The count, with Blue on roll".into(),
        sides,
        working: working.text(last),
    })
}

fn worst_miss(count: &GammonCount, doubts: &[Doubt]) -> Option<String> {
    let said = doubts.iter().map(|it| (it, count.of(&it.loser, &it.winner, it.is_on_roll).chance));
    let miss = |(it, said): &(&Doubt, f64)| (said - it.chance).abs();
    let (worst, said) = said.max_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    Some(format!(
        "With one turn left, count the rolls that take a man off instead. The count's worst miss: \
         with {} against {}, and the {} on roll, it says {} for {}.",
        men(&worst.loser),
        men(&worst.winner),
        if worst.is_on_roll { "loser" } else { "winner" },
        percent(said, 0),
        percent(worst.chance, 0)
    ))
}

pub(super) fn leaf(league: &PlayLeague, solver: &Solver) -> Result<Leaf> {
    let count = GammonCount::shipped();
    let last = [
        "Take the winner's count from the loser's, and multiply by the table's figure. Add 50: that \
         is the chance in percent."
            .into(),
        format!("{}: 95 becomes 85, and 5 becomes 15. Stop at 100 or 0.", GammonCount::tail_words()),
    ];
    let steps = count.instructions().into_iter().take(2).chain(last);
    let (rolls, slopes): (Vec<_>, Vec<_>) =
        count.cells().into_iter().map(|it| (it.0, halves(it.1))).unzip();
    let row = |label: &str, cells: Vec<String>| [label.into()].into_iter().chain(cells).collect();
    let table = Grid {
        title: "The figure, by the winner's rolls".into(),
        rows: vec![row("Rolls", rolls), row("Figure", slopes)],
    };
    let roll = ["15:1 10:1 8:2 6:4 5:3 4:2 3:2", "4:2 3:2 2:2 1:2", "42"];
    let exceptions = worst_miss(count, &league.doubts).into_iter();
    Ok(Leaf {
        name: "gammon",
        title: "the gammon",
        rule: vec![
            vec![Part::Notes(numbered("The chance of a gammon, once the race is lost", steps))],
            vec![Part::Grid(table)],
            vec![plays::rule(Phase::SaveGammon)],
            vec![Part::Notes(Notes::default().text(
                "Use each sentence only on the plays that tie by those before. A crossover takes a \
                 man into the next quarter of the board. A man on the 9-point has 3 pips to get home.",
            ))],
        ],
        examples: vec![example(count, solver)?, plays::example(Phase::SaveGammon, roll, solver)?],
        exceptions: exceptions.chain(plays::exceptions(league, Phase::SaveGammon, 1)).collect(),
        how_good: league
            .count_words()
            .into_iter()
            .chain([plays::how_good(league, Phase::SaveGammon)])
            .join(" "),
    })
}
