//! The handbook's page on bearing in and off, and the working of any order.

use itertools::Itertools;
use pipple_advice::Solver;
use pipple_engine::board::{Setup, legal_plays};
use pipple_engine::error::Result;
use pipple_engine::text::{counted, percent, trimmed};
use pipple_formulas::orders::{Order, Phase};
use pipple_lab::league::Origin;
use pipple_page::figure::Notes;

use super::{Example, Leaf, Part, men, numbered};
use crate::play_league::{Exception, PlayLeague, loss_words};

/// The plays that a step of the working names.
const NAMED: usize = 3;

pub(super) fn rule(phase: Phase) -> Part {
    let sentences = Order::ours(phase).steps.iter().map(|step| step.words.clone());
    Part::Notes(numbered(phase.title(), sentences))
}

/// Our order worked on a roller, his opponent and a roll.
pub(super) fn example(
    phase: Phase,
    [roller, opponent, dice]: [&str; 3],
    solver: &Solver,
) -> Result<Example> {
    let (sides, dice) = ([roller.parse()?, opponent.parse()?], dice.parse()?);
    let (order, plays) = (Order::ours(phase), legal_plays(sides[0], dice));
    let afters = plays.iter().map(|play| play.after()).collect_vec();
    let (mut working, mut before) = (Notes::default(), (0..plays.len()).collect_vec());
    for ((number, step), left) in (1..).zip(&order.steps).zip(order.work(&afters, &sides[1])) {
        let values = step.values(&afters, &sides[1]);
        let dropped = before.iter().filter(|play| !left.contains(play));
        let words = match dropped.min_by(|a, b| values[**a].total_cmp(&values[**b])) {
            _ if before.len() == 1 => break,
            None => "The plays tie".into(),
            Some(&next) => {
                let mut kept = left.iter().take(NAMED).map(|&play| &plays[play]).join(", or ");
                if left.len() > NAMED {
                    kept += &format!(", or {}", counted(left.len() - NAMED, "other", "others"));
                }
                let gap = trimmed(values[next] - values[left[0]], 1);
                format!("Best is {kept}. Next, {} is worse by {gap}", plays[next])
            }
        };
        (working, before) = (working.text(format!("{number}. {words}.")), left);
    }
    let solved = solver.evaluate(&Setup::from(sides[0]).against(sides[1])?.with_dice(dice))?;
    let (ours, best) = (&plays[before[0]], &solved.plays[0].play);
    let computer =
        if ours.to_string() == *best { "agrees".into() } else { format!("plays {best}") };
    Ok(Example {
        heading: format!("{}: Blue plays {}", phase.title(), dice.dashed()),
        sides,
        working: working.text(format!("So play {ours}. The computer {computer}.")),
    })
}

/// The costliest kinds of exception to our order, each with its worst case.
pub(super) fn exceptions(league: &PlayLeague, phase: Phase, kinds: usize) -> Vec<String> {
    let words = |Exception { words, loss, costliest }: &Exception| {
        let ([play, best], turn) = (costliest.plays(), costliest.turn);
        let against = match phase {
            Phase::SaveGammon => format!(" against {}", men(&turn.opponent)),
            _ => String::new(),
        };
        format!(
            "{}: the best play sometimes {words} ({} of the loss). At worst, with {}{against} and \
             {} to play, {best} beats {play} by {}.",
            phase.title(),
            percent(*loss, 0),
            men(&turn.roller),
            costliest.dice.dashed(),
            loss_words(phase, costliest.loss, 0)
        )
    };
    let ours = league.divisions[phase as usize].best(Origin::Ours);
    ours.iter().flat_map(|it| it.detail.exceptions.iter().take(kinds)).map(words).collect()
}

pub(super) fn how_good(league: &PlayLeague, phase: Phase) -> String {
    let division = &league.divisions[phase as usize];
    match division.best(Origin::Ours) {
        Some(ours) => division.how_good(ours, &format!("{}, the order", phase.title())),
        None => format!("{} never comes up in these races.", phase.title()),
    }
}

pub(super) fn leaf(league: &PlayLeague, solver: &Solver) -> Result<Leaf> {
    let start = "Compare the plays of the whole roll by the first sentence. Use the next only on \
        those that tie. A crossover takes a man into the next quarter of the board, or off. A man \
        who lands on the 3-point buries 1 pip, on the 2-point 2, and on the ace point 3. A man \
        who leaves a home point gives back what he scored there. If you may be gammoned, use page 3.";
    let phases = [Phase::BearIn, Phase::BearOff];
    let [bear_in, bear_off] = phases.map(|phase| how_good(league, phase));
    Ok(Leaf {
        name: "plays",
        title: "bearing in and off",
        rule: vec![vec![Part::Notes(Notes::default().text(start))], phases.map(rule).into()],
        examples: vec![
            example(
                Phase::BearIn,
                ["10:1 9:1 8:2 6:5 5:2 4:1 3:2 2:1", "11:1 9:2 8:2 6:4 5:3 4:2 3:1", "43"],
                solver,
            )?,
            example(Phase::BearOff, ["6:3 5:3 4:2 3:2 1:1", "6:2 5:3 4:2 3:1 2:2", "62"], solver)?,
        ],
        exceptions: phases.into_iter().flat_map(|phase| exceptions(league, phase, 3)).collect(),
        how_good: format!("{bear_in} {bear_off} A pipple is a hundredth of a roll."),
    })
}
