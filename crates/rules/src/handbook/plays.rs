//! The handbook's orders of plays, their exceptions, and the working of one on a roll.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_advice::Solver;
use pipple_engine::board::{Dice, HOME, Position, Setup, legal_plays};
use pipple_engine::error::Result;
use pipple_formulas::orders::{Order, Phase};
use pipple_lab::league::Origin;
use serde::Serialize;

use super::SHOWN;
use super::board::Board;
use crate::play_league::{Exception, FINER_POINTS, PlayLeague};

/// The costliest case of one kind of exception.
#[derive(Serialize)]
struct Miss {
    board: Board,
    dice: String,
    play: String,
    best: String,
    /// What the best play does.
    merit: &'static str,
}

#[derive(Serialize)]
pub(super) struct Maxims {
    /// Each step's expression and words.
    steps: Vec<(String, &'static str)>,
    exceptions: Vec<Miss>,
    /// The share of choices that it plays rightly, if there were any.
    right: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct PlayPages {
    /// By the key of the phase.
    #[serde(flatten)]
    maxims: IndexMap<&'static str, Maxims>,
    /// What the first step of bearing in scores, beside the crossover, for landing on each home
    /// point from the 6-point down, with none, one or two men there.
    landings: [Vec<f64>; 3],
}

/// How far a move lowers the first expression of bearing in.
fn move_score(from: usize, to: usize, already: usize) -> f64 {
    let before = Position::new([(from, 1), (to, already)]).expect("a side");
    let sides = [before, before.placed(from, to)];
    let values = Order::ours(Phase::BearIn).steps[0].values(&sides, &sides[0]);
    values[0] - values[1]
}

fn maxims(league: &PlayLeague, phase: Phase) -> Maxims {
    let miss = |Exception { words, costliest, .. }: &Exception| {
        let ([play, best], turn) = (costliest.plays(), costliest.turn);
        // Only a gammon depends on the opponent.
        let shown = if phase == Phase::SaveGammon { 2 } else { 1 };
        let board = Board::of(&[turn.roller, turn.opponent][..shown]);
        Miss { board, dice: costliest.dice.dashed(), play, best, merit: words }
    };
    let ours = league.divisions[phase as usize].best(Origin::Ours).map(|it| &it.detail);
    let kinds = ours.iter().flat_map(|it| &it.exceptions).filter(|it| it.words != FINER_POINTS);
    let steps = Order::ours(phase).steps.iter();
    Maxims {
        steps: steps.map(|step| (step.expression.to_string(), &*step.words)).collect(),
        exceptions: kinds.take(SHOWN).map(miss).collect(),
        right: ours.map(|it| 1.0 - it.wrong),
    }
}

pub(super) fn pages(league: &PlayLeague) -> PlayPages {
    let crossover = move_score(2 * HOME + 1, 2 * HOME, 0);
    let landing =
        |already| (1..=HOME).rev().map(move |to| move_score(HOME + 1, to, already) - crossover);
    PlayPages {
        maxims: Phase::ALL.into_iter().map(|phase| (phase.key(), maxims(league, phase))).collect(),
        landings: [0, 1, 2].map(|already| landing(already).collect()),
    }
}

#[derive(Serialize)]
struct Candidate {
    play: String,
    /// How far it lowers the order's first expression.
    score: f64,
    /// The number of the step that rules it out.
    falls_at: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct WorkedPlay {
    phase: Phase,
    dice: String,
    /// The order's play, and then those that last longest against it.
    plays: Vec<Candidate>,
    is_right: bool,
}

impl WorkedPlay {
    pub(super) fn new(
        [roller, opponent]: [Position; 2],
        dice: Dice,
        solver: &Solver,
    ) -> Result<Self> {
        let solved = solver.evaluate(&Setup::from(roller).against(opponent)?.with_dice(dice))?;
        let phase = Phase::of(&roller, solved.chances.expect("there are two sides").lose_gammon());
        let (order, legal) = (Order::ours(phase), legal_plays(roller, dice));
        let afters = legal.iter().map(|play| play.after()).collect_vec();
        let left = order.work(&afters, &opponent);
        let first = |sides: &[Position]| order.steps[0].values(sides, &opponent);
        let (before, values) = (first(&[roller])[0], first(&afters));
        let candidate = |place: usize| Candidate {
            play: legal[place].to_string(),
            score: before - values[place],
            falls_at: left.iter().position(|kept| !kept.contains(&place)).map(|step| step + 1),
        };
        let lasts = |it: &Candidate| (it.falls_at.unwrap_or(usize::MAX), it.score as i64);
        let plays =
            (0..legal.len()).map(candidate).sorted_by_key(|it| std::cmp::Reverse(lasts(it)));
        let plays = plays.take(SHOWN).collect_vec();
        let is_best =
            |play: &str| solved.plays.iter().any(|it| it.play == play && it.cost == Some(0.0));
        Ok(Self {
            phase,
            dice: dice.dashed(),
            is_right: plays.iter().filter(|it| it.falls_at.is_none()).all(|it| is_best(&it.play)),
            plays,
        })
    }
}
