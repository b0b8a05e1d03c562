//! The handbook's page on the cube. Its tables are read off the `pocket` rule.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_advice::Solver;
use pipple_engine::board::{HOME, Position, Setup};
use pipple_engine::error::Result;
use pipple_engine::game::Game;
use pipple_formulas::rules::{
    Call, Case, CountLine, CubeAction, CubeRule, TurningPoints, turning_points,
};
use serde::Serialize;

use super::SHOWN;
use super::board::Board;
use super::scores::kleinman_number;
use crate::cube_league::{Blunder, RuleLeague, gain_when_short};

/// What the templates call the rule's cases.
const METHODS: [&str; 4] = ["last_roll", "short", "smooth", "other"];
/// The roller's pips in the table of last takes.
const SMOOTH_PIPS: std::ops::RangeInclusive<u32> = 50..=138;

pub(super) fn case(method: &str) -> &'static Case {
    &CubeRule::pocket().cases[METHODS.iter().position(|it| *it == method).expect("a method")]
}

/// One case, in the words of the rule's file.
#[derive(Serialize)]
struct Method {
    when: Option<&'static str>,
    /// Each look and step, by name.
    steps: IndexMap<&'static str, &'static str>,
    chance: Option<&'static str>,
    /// How far the double and the pass come before the tables.
    sooner: [f64; 2],
}

impl Method {
    fn of(Case { when, looks, method, .. }: &'static Case) -> Self {
        let looks = looks.iter().map(|look| (&*look.name, &*look.words));
        Self {
            when: when.as_ref().map(|when| &*when.words),
            steps: looks.chain(method.steps.iter().map(|it| (&*it.name, &*it.words))).collect(),
            chance: method.chance.as_ref().map(|chance| &*chance.words),
            sooner: method.sooner,
        }
    }
}

/// A race that the rule gets wrong for money.
#[derive(Serialize)]
struct Failure {
    board: Board,
    says: CubeAction,
    right: CubeAction,
    loss: f64,
}

impl Failure {
    fn of(blunder @ Blunder { race, verdict, .. }: &Blunder) -> Self {
        let (board, loss) = (Board::of(&race.sides), blunder.worst_call().1);
        Self { board, says: verdict.action, right: race.right(), loss }
    }
}

#[derive(Serialize)]
pub(super) struct CubePage {
    methods: IndexMap<&'static str, Method>,
    /// For a man on each home point: his misses alone, and with a second on each point up to his.
    misses: Vec<Vec<f64>>,
    /// The numbers in the last roll's tests for the double, the redouble and the take.
    last_roll_tests: [Vec<f64>; 3],
    /// The fewest pips, the most pips and the last take of a smooth race.
    last_takes: Vec<[u32; 3]>,
    /// How far short of the last take the roller doubles, and redoubles.
    within: [u32; 2],
    too_good: Option<&'static str>,
    worst: Vec<Failure>,
    races: u64,
    /// Its loss as a share of Isight's.
    share: Option<f64>,
    /// How much of that gain is made in short bearoffs.
    gain_when_short: Option<f64>,
}

fn misses() -> Vec<Vec<f64>> {
    let of = |high: usize, low: usize| {
        let men = [high, low].into_iter().filter(|&point| point > 0).counts();
        let side = Position::new(men).expect("one or two men");
        case("last_roll").sums(&[side; 2])[0]
    };
    (1..=HOME).map(|high| (0..=high).map(|low| of(high, low)).collect()).collect()
}

/// The least lead in a smooth race at which a call is `made`.
fn first_lead(pips: u32, call: Call, made: bool) -> u32 {
    let says = |lead: &u32| {
        let verdict = case("smooth").method.judge([pips, pips + lead].map(f64::from));
        verdict.is_some_and(|verdict| verdict.action.says(call) == made)
    };
    (0..pips).find(says).expect("some lead turns the call")
}

pub(super) fn page(league: &RuleLeague) -> CubePage {
    let last_take = |pips: u32| first_lead(pips, Call::Take, false) - 1;
    let runs = SMOOTH_PIPS.chunk_by(|&pips| last_take(pips));
    let runs = runs.into_iter().map(|(take, run)| (take, run.collect_vec()));
    let any = *SMOOTH_PIPS.end();
    let [ours, isight] = ["pocket", "isight"].map(|name| league.standings.named(name));
    CubePage {
        methods: METHODS.into_iter().map(|name| (name, Method::of(case(name)))).collect(),
        misses: misses(),
        last_roll_tests: case("last_roll").method.tests.each_ref().map(|test| test.numbers()),
        last_takes: runs.map(|(take, run)| [run[0], run[run.len() - 1], take]).collect(),
        within: [Call::Double, Call::Redouble].map(|it| last_take(any) - first_lead(any, it, true)),
        too_good: CubeRule::pocket().too_good.as_ref().map(|line| &*line.words),
        worst: league.costliest().iter().take(SHOWN).map(Failure::of).collect(),
        races: league.standings.races,
        share: (isight.score.value > 0.0).then(|| ours.score.value / isight.score.value),
        gain_when_short: gain_when_short(ours, isight),
    }
}

/// A game's cube and score, and where the tables turn the cube there.
#[derive(Serialize)]
struct Situation {
    cube: u32,
    away: Option<[u32; 2]>,
    cell: Option<[u32; 2]>,
    double: bool,
    take: bool,
}

#[derive(Serialize)]
pub(super) struct WorkedCube {
    method: &'static str,
    lines: Vec<CountLine>,
    counts: [f64; 2],
    steps: IndexMap<String, f64>,
    kleinman: f64,
    chance: Option<f64>,
    for_money: CubeAction,
    /// Without one, the example is for money, with the cube in the middle or with the roller.
    game: Option<Situation>,
    is_right: bool,
    true_chance: Option<f64>,
}

impl WorkedCube {
    pub(super) fn new(sides: [Position; 2], game: Option<Game>, solver: &Solver) -> Result<Self> {
        let (rule, race) = (CubeRule::pocket(), Setup::from(sides[0]).against(sides[1])?);
        let worked = rule.work(&sides[0], &sides[1])?;
        let games = game.map_or(vec![Game::MONEY, "money, cube 2".parse()?], |game| vec![game]);
        let solved =
            solver.evaluate_all(&games.iter().map(|&it| race.with_game(it)).collect_vec())?;
        let situation = |game: Game| {
            let advice = worked.advice(&game).expect("the roller can double");
            Situation {
                cube: game.cube(),
                away: game.away(),
                cell: turning_points(&game).map(TurningPoints::in_percent),
                double: advice.double,
                take: advice.take,
            }
        };
        Ok(Self {
            method: METHODS[rule.choose(&sides)?],
            game: game.map(situation),
            is_right: solved.iter().all(|race| race.rule_loss(&worked) == Some(0.0)),
            true_chance: solved[0].win,
            counts: worked.sums,
            steps: worked.steps.into_iter().map(|step| (step.name, step.value)).collect(),
            kleinman: kleinman_number(worked.sums),
            chance: worked.win.map(|win| (100.0 * win).round()),
            for_money: worked.action,
            lines: worked.lines,
        })
    }
}
