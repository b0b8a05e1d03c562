//! Scores rules at a match score: each as if for money, and each that has a chance through the table.

use itertools::Itertools;
use pipple_advice::{Decision, Precision, Solver};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_engine::game::{Chances, Game, Player};
use pipple_formulas::rules::{CubeRule, ScoreCell, Verdict};
use pipple_lab::league::{Origin, Scorer, Standing};
use serde::Serialize;

use super::points::game_of;
use super::standings::scores;
use super::{Entrant, Race, RuleLeague, RuleOptions};

/// So many answers are held at once.
const CHUNK: usize = 1000;
/// No rule is meant for a race in which a gammon is likelier than this.
pub(crate) const RARE_GAMMON: f64 = 0.01;

pub(crate) struct AtScore {
    /// The races at a match score in which the roller can double, and gammons are rare.
    pub races: usize,
    /// Those left out because a gammon is in play.
    pub gammonish: usize,
    /// The game, if all the races are in the same one.
    pub game: Option<Game>,
    /// Every rule as if for money.
    pub blindly: Vec<Standing<()>>,
    /// Every rule that has a chance, read through the card's table. For money there are none.
    pub through_table: Vec<Standing<()>>,
}

/// `None` where a gammon is in play.
fn decisions(
    races: &[Race],
    games: &[Game],
    options: &RuleOptions,
    context: &Context,
) -> Result<Vec<Option<Decision>>> {
    let solver = Solver::new(&context.silent())
        .with_precision(Precision::Quick)
        .with_table(options.table.clone());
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

impl AtScore {
    pub(crate) fn new(
        entrants: &[Entrant],
        races: &[Race],
        options: &RuleOptions,
        context: &Context,
    ) -> Result<Self> {
        let is_usable = |game: &Game| {
            (game.away().is_some() || options.game.is_some())
                && game.can_double(Player::Roller)
                && game.check_in(&options.table).is_ok()
        };
        let game = |race: &Race| match &options.game {
            Some(changes) => race.played_at.unwrap_or_default().with(changes).map(Some),
            None => Ok(race.played_at),
        };
        let games: Vec<Option<Game>> = races.iter().map(game).try_collect()?;
        let usable = races
            .iter()
            .zip(games)
            .filter_map(|(race, game)| Some((*race, game.filter(is_usable)?)));
        let (races, games): (Vec<Race>, Vec<Game>) = usable.unzip();
        let (right, at_a_score) = (decisions(&races, &games, options, context)?, races.len());
        let plain = itertools::izip!(races, games, right)
            .filter_map(|(race, game, right)| Some((race, game, right?)));
        let (races, games, right): (Vec<Race>, Vec<Game>, Vec<Decision>) = plain.multiunzip();
        require!(
            !races.is_empty(),
            "no race is at a match score, with a cube that the roller can turn and no gammon in \
             play. Give a score, or use match files or a list of XGIDs or GNUbg IDs"
        );
        let scorer = Scorer::new(races.iter().map(|race| race.game));
        let is_match = games.iter().any(|game| game.away().is_some());
        let (mut blindly, mut through_table) = (Vec::new(), Vec::new());
        for entrant in entrants.iter().filter(|entrant| entrant.origin != Origin::Yardstick) {
            let said = entrant.verdicts(&races, context)?;
            let entry = |decide: fn(&Verdict, &Game) -> [bool; 2]| {
                let loss = |(verdict, game, right): (&Verdict, &Game, &Decision)| {
                    let [doubles, takes] = decide(verdict, game);
                    right.losses(doubles, takes).iter().sum()
                };
                let losses = itertools::izip!(&said, &games, &right).map(loss).collect_vec();
                entrant.standing(scores(&scorer, &races, &losses), ())
            };
            blindly.push(entry(Verdict::for_money));
            let has_chance = entrant.rule.cases.iter().any(|case| case.method.chance.is_some());
            through_table.extend((is_match && has_chance).then(|| entry(Verdict::in_game)));
        }
        let (game, gammonish) =
            (games.into_iter().all_equal_value().ok(), at_a_score - races.len());
        Ok(Self { races: races.len(), gammonish, game, blindly, through_table })
    }
}

/// How `pocket` does at scores that are drawn from the tables.
#[derive(Serialize)]
pub(crate) struct AcrossScores {
    races: usize,
    /// Its loss through the tables, as a share of its loss with its tests for money.
    share: f64,
}

impl RuleLeague {
    /// Tries some of the races that are near a cube, each at a seeded score with the cube at 1 or 2.
    /// `None` if the tests for money lose nothing there.
    pub(crate) fn pocket_across_scores(&self, context: &Context) -> Result<Option<AcrossScores>> {
        const MOST_RACES: usize = 2000;
        let all = self.races.iter().flat_map(|races| &races.all);
        let near = all.filter(|race| race.weight > 0.0 && (0.5..0.95).contains(&race.win()));
        let mut rng = fastrand::Rng::with_seed(1);
        let races = rng.choose_multiple(near.copied(), MOST_RACES);
        let cells = ScoreCell::all().filter(|it| it.cube <= 2 && it.away[1] > 1).collect_vec();
        let games: Vec<Game> =
            races.iter().map(|_| game_of(&cells[rng.usize(..cells.len())])).try_collect()?;
        let right = decisions(&races, &games, &self.options, context)?;
        let (mut tried, mut lost) = (0, [0.0; 2]);
        for (race, game, right) in itertools::izip!(races, games, right) {
            let Some(right) = right else { continue };
            let verdict = CubeRule::pocket().verdict(&race.sides)?;
            let said = [verdict.in_game(&game), verdict.for_money(&game)];
            for (sum, [doubles, takes]) in lost.iter_mut().zip(said) {
                *sum += race.weight * right.losses(doubles, takes).iter().sum::<f64>();
            }
            tried += 1;
        }
        Ok((lost[1] > 0.0).then(|| AcrossScores { races: tried, share: lost[0] / lost[1] }))
    }
}
