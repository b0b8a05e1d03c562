//! Scores rules at a match score: each as if for money, and each that has a chance through the table.

use itertools::Itertools;
use pipple_advice::{Decision, Precision, Solver};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_engine::game::{Chances, Game, Player};
use pipple_formulas::rules::Verdict;
use pipple_lab::league::{Origin, Scorer, Standing};

use super::standings::scores;
use super::{Entrant, Race, RuleOptions};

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
