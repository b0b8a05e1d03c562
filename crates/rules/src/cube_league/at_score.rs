//! Scores rules at each race's own score and cube, where the money rules are used blindly.

use itertools::Itertools;
use pipple_advice::{Decision, Precision, Solver};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::{Result, require};
use pipple_engine::game::{Chances, Game, MatchTable, Player};
use pipple_formulas::rules::{CubeRule, Verdict};
use pipple_lab::league::{Origin, Scorer, Standing};

use super::standings::scores;
use super::{Entrant, Race};

/// So many answers are held at once.
const CHUNK: usize = 1000;
/// No rule is meant for a race in which a gammon is likelier than this.
pub(crate) const RARE_GAMMON: f64 = 0.01;

pub(crate) struct AtScore {
    /// The races at a match score in which the roller can double, and gammons are rare.
    pub races: usize,
    /// Those left out because a gammon is in play.
    pub gammonish: usize,
    /// First `pocket` with the card's table, and then every rule as if for money.
    pub entries: Vec<Standing<()>>,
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

impl AtScore {
    pub(crate) fn new(entrants: &[Entrant], races: &[Race], context: &Context) -> Result<Self> {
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
        let scorer = Scorer::new(races.iter().map(|race| race.game));
        let entry = |entrant: &Entrant, decide: fn(&Verdict, &Game) -> [bool; 2]| {
            let loss = |(verdict, game, right): (Verdict, &Game, &Decision)| {
                let [doubles, takes] = decide(&verdict, game);
                right.losses(doubles, takes).iter().sum()
            };
            let said = entrant.verdicts(&races, context)?;
            let losses = itertools::izip!(said, &games, &right).map(loss).collect_vec();
            Ok(entrant.standing(scores(&scorer, &races, &losses), ()))
        };
        let pocket = Entrant { rule: CubeRule::pocket().clone(), origin: Origin::Ours };
        let (name, title) = ("pocket_table".into(), "Pocket, with the table".into());
        let with_table = entry(&pocket, Verdict::in_game).map(|it| Standing { name, title, ..it });
        let others = entrants.iter().filter(|entrant| entrant.origin != Origin::Yardstick);
        let blindly = others.map(|it| entry(it, Verdict::for_money));
        let entries = [with_table].into_iter().chain(blindly).collect::<Result<_>>()?;
        Ok(Self { races: races.len(), gammonish: at_a_score - races.len(), entries })
    }
}
