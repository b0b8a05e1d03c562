//! Scores rules at each race's own score and cube, where the money rules are used blindly.

use itertools::Itertools;

use super::{Band, Entrant, Mean, Origin, Race};
use crate::compare::{Bootstrap, Interval};
use pipple_advice::{Decision, Precision, Solver};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::game::{Chances, Game, MatchTable, Player};
use pipple_engine::require;
use pipple_formulas::rules::{CubeRule, Verdict, turning_points};

/// So many answers are held at once.
const CHUNK: usize = 1000;
/// No rule is meant for a race in which a gammon is likelier than this.
pub const RARE_GAMMON: f64 = 0.01;

/// One way of deciding, with the normalised equity that it gives up on a race.
pub struct ScoreEntry {
    pub name: String,
    pub title: String,
    pub loss: f64,
    pub interval: Option<Interval>,
    pub by_band: [Option<f64>; 3],
}

pub struct AtScore {
    /// The races at a match score in which the roller can double, and gammons are rare.
    pub races: usize,
    /// Those left out because a gammon is in play.
    pub gammonish: usize,
    /// First `pocket` with the card's table, and then every rule as if for money.
    pub entries: Vec<ScoreEntry>,
}

/// `None` where a gammon is in play.
fn decisions(races: &[Race], games: &[Game], context: &Context) -> Result<Vec<Option<Decision>>> {
    let solver = Solver::new(&context.silent()).with_precision(Precision::Quick);
    let setup = |(race, &game): (&Race, &Game)| {
        Ok(Setup::from(race.sides[0]).against(race.sides[1])?.with_game(game))
    };
    let (setups, mut found) =
        (races.iter().zip(games).map(setup).collect::<Result<Vec<_>>>()?, Vec::new());
    context.stage("Solving each race at its score", setups.len() as u64);
    for setups in setups.chunks(CHUNK) {
        let answers = solver.evaluate_all(setups)?.into_iter();
        let is_plain = |it: Chances| it.gammon() + it.lose_gammon() <= RARE_GAMMON;
        found.extend(
            answers.map(|race| race.decision.filter(|_| race.chances.is_some_and(is_plain))),
        );
        context.advance(setups.len() as u64);
    }
    Ok(found)
}

/// As for money, a take is judged only where doubling gains.
fn loss(right: &Decision, [double, take]: [bool; 2]) -> f64 {
    right.double_loss(double)
        + if right.double_loss(false) > 0.0 { right.take_loss(take) } else { 0.0 }
}

impl AtScore {
    pub fn new(entrants: &[Entrant], races: &[Race], context: &Context) -> Result<Self> {
        let table = MatchTable::default();
        let is_usable = |game: &Game| {
            game.away().is_some()
                && game.can_double(Player::Roller)
                && game.check_in(&table).is_ok()
        };
        let usable =
            races.iter().filter_map(|race| Some((*race, race.played_at.filter(is_usable)?)));
        let (races, games): (Vec<Race>, Vec<Game>) = usable.unzip();
        let (right, at_a_score) = (decisions(&races, &games, context)?, races.len());
        let plain = itertools::izip!(races, games, right)
            .filter_map(|(race, game, right)| Some((race, game, right?)));
        let (races, games, right): (Vec<Race>, Vec<Game>, Vec<Decision>) = plain.multiunzip();
        require!(
            !races.is_empty(),
            "no race is at a match score, with a cube that the roller can turn and no gammon in \
             play. Use match files, or a list of XGIDs or GNUbg IDs"
        );
        let numbers = races.iter().map(|race| race.game).sorted().dedup().collect_vec();
        let bootstrap = Bootstrap::new(numbers.len());
        let entry = |name: &str,
                     title: &str,
                     verdicts: &[Verdict],
                     decide: fn(&Verdict, &Game) -> [bool; 2]| {
            let (mut all, mut by_band, mut rows) =
                (Mean::default(), [Mean::default(); 3], Vec::new());
            for (race, game, verdict, right) in itertools::izip!(&races, &games, verdicts, &right) {
                let loss = loss(right, decide(verdict, game));
                all.add(loss, race.weight);
                by_band[Band::of(&race.sides)].add(loss, race.weight);
                rows.push((numbers.partition_point(|&game| game < race.game), loss, race.weight));
            }
            ScoreEntry {
                name: name.into(),
                title: title.into(),
                loss: all.get().expect("there are races"),
                interval: bootstrap.as_ref().and_then(|games| games.mean(rows).interval()),
                by_band: by_band.map(Mean::get),
            }
        };
        let pocket = Entrant { rule: CubeRule::pocket().clone(), origin: Origin::Ours };
        let mut entries = vec![entry(
            "pocket_table",
            "Pocket, with the table",
            &pocket.verdicts(&races, context)?,
            by_table,
        )];
        for entrant in entrants.iter().filter(|entrant| entrant.origin != Origin::Yardstick) {
            let verdicts = entrant.verdicts(&races, context)?;
            entries.push(entry(entrant.rule.name(), entrant.rule.title(), &verdicts, blindly));
        }
        Ok(Self { races: races.len(), gammonish: at_a_score - races.len(), entries })
    }
}

fn blindly(verdict: &Verdict, game: &Game) -> [bool; 2] {
    let action = verdict.action;
    [if game.owner().is_some() { action.redouble } else { action.double }, action.take]
}

fn by_table(verdict: &Verdict, game: &Game) -> [bool; 2] {
    let points = turning_points(game).expect("the roller can double at a score");
    let win = verdict.win.expect("pocket gives a chance");
    [points.doubles(win), points.takes(win)]
}
