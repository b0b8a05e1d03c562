//! The handbook's page on the cube.

use itertools::Itertools;
use pipple_engine::error::Result;
use pipple_engine::text::{fixed, halves, percent};
use pipple_formulas::rules::CubeRule;
use pipple_page::figure::Notes;

use super::{Example, Leaf, Part, capitalised, men};
use crate::cube_league::{Blunder, Race, RuleLeague};

fn example(rule: &CubeRule, race: &Race) -> Result<Example> {
    let worked = rule.work(&race.sides[0], &race.sides[1])?;
    let mut working = Notes::default().bold_row("The counts", ["L", "T"].map(String::from));
    for line in worked.lines.iter().filter(|line| line.adds != [0.0; 2]) {
        working = working.row(capitalised(&line.words), line.adds.map(halves));
    }
    let steps =
        worked.steps.iter().map(|step| format!("{} is {}: ", step.name, halves(step.value)));
    let chance = worked.win.map(|win| format!(", and Blue wins {}", percent(win, 0)));
    let computer = if race.right() == worked.action {
        "agrees".into()
    } else {
        format!("says {}", race.right())
    };
    let working = working.bold_row("In all", worked.sums.map(halves)).text(format!(
        "Here {}{}{}. The computer {}, with {}.",
        steps.format(""),
        worked.action.to_string().to_lowercase(),
        chance.unwrap_or_default(),
        computer.to_lowercase(),
        percent(race.win(), 0)
    ));
    let heading = format!("Case {}, with Blue on roll", rule.choose(&race.sides)? + 1);
    Ok(Example { heading, sides: race.sides, working })
}

fn exception(blunder @ Blunder { race, verdict, .. }: &Blunder) -> String {
    format!(
        "On roll with {} against {}, it says {}. Right is {}: {} loses {}.",
        men(&race.sides[0]),
        men(&race.sides[1]),
        verdict.action.to_string().to_lowercase(),
        race.right().to_string().to_lowercase(),
        blunder.mistake(),
        fixed(blunder.worst_call().1, 2)
    )
}

pub(super) fn leaf(league: &RuleLeague) -> Result<Leaf> {
    let rule = league.rule();
    let start = "Use the first case that fits. The tests are for money. At a match score, find the \
        roller's chance and read it in the table on page 4. A crossover takes a man into the next \
        quarter of the board: count those needed to get home.";
    let case = |notes: Notes, (heading, steps): (String, Vec<String>)| {
        // The count, the tests and the chance each have a paragraph.
        let is_apart = |step: &String| step == &steps[0] || step.starts_with("For match");
        let paragraphs = steps.chunk_by(|a, b| !is_apart(a) && !is_apart(b));
        paragraphs.map(|steps| steps.join(" ")).fold(notes.heading(heading), Notes::text)
    };
    let rule_notes = rule.instructions().into_iter().fold(Notes::default().text(start), case);
    // The worst mistake of each case, since the worst few of all are much alike.
    let worst = league.costliest().iter().unique_by(|it| rule.choose(&it.race.sides).ok());
    Ok(Leaf {
        name: "cube",
        title: "the cube",
        rule: vec![vec![Part::Notes(rule_notes)]],
        examples: league.examples.iter().take(2).map(|race| example(rule, race)).try_collect()?,
        exceptions: worst.map(exception).collect(),
        how_good: league.how_good(),
    })
}
