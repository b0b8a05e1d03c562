//! Each of the next 21 rolls with its best play, and the market losers.

use itertools::Itertools;
use pipple_engine::board::{Play, Position, ROLLS, Setup, legal_plays};
use pipple_engine::error::Result;
use pipple_engine::game::{Game, Player};
use pipple_engine::solve::{Race, win_chance};
use serde::Serialize;

use super::figures::{Question, Standing, Wanted};
use super::ranking::{Rival, ranking};
use super::{Method, Precision, Side, Solver};

/// With more pairs than this, a sweep for each of 21 rolls takes seconds.
const MOST_PAIRS_FOR_EACH_ROLL: u64 = 1_000_000;
/// An estimate that shared its work with other rolls is made again if it is this near a pass.
const NEAR_A_PASS: f64 = 0.02;
/// With about this equity after his play, the roller loses his market to half the replies.
const CONTESTED: f64 = 0.85;

/// One roll after no double.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NextRoll {
    /// The dice, such as `42`.
    pub dice: String,
    /// How many of the 36 throws give them.
    pub weight: u32,
    /// The best play.
    pub play: String,
    /// The roller's normalised equity after it. `None` without an opponent.
    pub value: Option<f64>,
    /// The pipples that it leaves.
    pub pipples: f64,
    /// After how many of the 36 replies his opponent would pass a double.
    pub losing_replies: Option<u32>,
}

/// What [`Solver::rolls`] finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NextRolls {
    /// The 21 rolls, from 11 to 66.
    pub rolls: Vec<NextRoll>,
    /// The share of the 1,296 pairs of rolls after which his opponent would pass a double.
    /// A game that ends first does not count. `None` without an opponent.
    pub market_losers: Option<f64>,
    /// Whether the plays' values are exact.
    pub rolls_method: Method,
    /// Whether the market losers are.
    pub market_losers_method: Method,
}

impl NextRolls {
    /// With how many of the 36 throws the roller bears off his last man.
    pub(super) fn rolls_that_finish(&self) -> u32 {
        self.rolls.iter().filter(|roll| roll.pipples == 0.0).map(|roll| roll.weight).sum()
    }
}

/// The best plays of one roll, which tie, with the figures after them.
struct Best {
    plays: Vec<Play>,
    /// The winning chance after each, if it was worked out.
    wins: Vec<Option<f64>>,
    after: Standing,
    method: Method,
}

impl Best {
    fn of<'a>(plays: impl Iterator<Item = (&'a Play, Standing)> + Clone, method: Method) -> Self {
        let after = plays.clone().map(|play| play.1).max_by(|a, b| a.value.total_cmp(&b.value));
        let after = after.expect("a race has a play for every roll");
        let tied = plays.filter(|play| after.value - play.1.value < method.same_equity());
        let win = |it: Standing| it.chances.map(|chances| chances.win).or(it.win);
        let (plays, wins) = tied.map(|(play, after)| (play.clone(), win(after))).unzip();
        Self { plays, wins, after, method }
    }
}

/// A player's turn, with the plays to choose from for each roll that is asked about.
struct Turn {
    sides: [Position; 2],
    game: Game,
    plays: Vec<Vec<Play>>,
}

fn all_plays(side: Position) -> Vec<Vec<Play>> {
    ROLLS.map(|dice| legal_plays(side, dice)).into()
}

impl Solver {
    /// Plays each of the 21 rolls of a race after no double. Its own dice are not used.
    ///
    /// # Errors
    /// As for [`Self::evaluate`].
    pub fn rolls(&self, setup: &Setup) -> Result<NextRolls> {
        setup.check_race()?;
        self.check_game(setup)?;
        let (roller, game) = (setup.roller(), setup.game().unwrap_or_default());
        let mut plays = all_plays(roller);
        let mut bests = Vec::new();
        if let Some(opponent) = setup.opponent() {
            bests = self.each_roll([roller, opponent], game, self.precision())?;
            plays = bests.iter().map(|best| best.plays.clone()).collect();
        }
        let family =
            |plays: &Vec<Play>| [roller].into_iter().chain(plays.iter().map(Play::after)).collect();
        let precision = if bests.is_empty() { self.precision() } else { Precision::Quick };
        let sides =
            self.families(&plays.iter().map(family).collect_vec(), precision, &self.job())?;
        let his = setup.opponent().map(|his| vec![his]);
        let his = self.families(his.as_slice(), Precision::Quick, &self.job())?.concat().pop();
        let chosen = plays.iter().zip(&sides).enumerate().map(|(roll, (plays, sides))| {
            let best = bests.get(roll);
            let rivals = sides[1..].iter().enumerate().map(|(at, after)| {
                // An estimate of the plays alone has no wins, so the two sides' rolls give them.
                let apart = |his: &Side| 1.0 - win_chance(&his.distribution, &after.distribution);
                let win = best.and_then(|best| best.wins[at]).or_else(|| his.as_ref().map(apart));
                Rival { worth: if best.is_some() { 0.0 } else { -after.pipples }, win, after }
            });
            let method = best.map_or(Method::Exact, |best| best.method);
            let (first, _) = ranking(&rivals.collect_vec(), method)[0];
            (&plays[first], &sides[1 + first])
        });
        let chosen = chosen.collect_vec();
        let afters = chosen.iter().map(|(play, _)| play.after()).collect_vec();
        let market = setup.opponent().map(|his| self.market([roller, his], game, &afters, &bests));
        let (losing, market_method) = market.transpose()?.unzip();

        let roll = |index: usize| NextRoll {
            dice: ROLLS[index].to_string(),
            weight: ROLLS[index].ways() as u32,
            play: chosen[index].0.to_string(),
            value: bests.get(index).map(|best| best.after.value),
            pipples: chosen[index].1.pipples,
            losing_replies: losing.as_ref().map(|losing| losing[index]),
        };
        let rolls = (0..ROLLS.len()).map(roll).collect_vec();
        let pairs: Option<u32> = rolls.iter().map(|it| Some(it.weight * it.losing_replies?)).sum();
        let is_exact = match bests.is_empty() {
            true => sides[0][0].is_exact(),
            false => bests.iter().all(|best| best.method == Method::Exact),
        };
        let rolls_method = Method::exact_if(is_exact);
        Ok(NextRolls {
            rolls,
            market_losers: pairs.map(|pairs| f64::from(pairs) / 1296.0),
            rolls_method,
            market_losers_method: Method::exact_if(
                is_exact && market_method != Some(Method::Estimated),
            ),
        })
    }

    /// The best of each list of plays. One solve serves all the lists of a turn.
    fn bests(&self, turns: &[Turn], precision: Precision) -> Result<Vec<Vec<Best>>> {
        let question = |turn: &Turn| Question {
            race: Race {
                sides: turn.sides,
                afters: turn.plays.iter().flatten().map(Play::after).collect(),
            },
            game: turn.game,
            table: self.table(),
            wanted: Wanted::Plays,
        };
        let questions = turns.iter().map(question).collect_vec();
        let found = self.figures(&questions, precision, &self.job())?;
        let bests = turns.iter().zip(&found).map(|(turn, figures)| {
            let mut rest = &figures.afters[..];
            let best = |plays: &Vec<Play>| {
                let afters = rest.split_off(..plays.len()).expect("each play has its figures");
                Best::of(plays.iter().zip(afters.iter().copied()), figures.method)
            };
            turn.plays.iter().map(best).collect()
        });
        Ok(bests.collect())
    }

    /// An estimate spends its care on the best plays that it is given, so each roll gets its own.
    fn each_roll(
        &self,
        sides: [Position; 2],
        game: Game,
        precision: Precision,
    ) -> Result<Vec<Best>> {
        let is_solvable = self.is_solvable(&Race { sides, afters: Vec::new() }, precision);
        let plays = all_plays(sides[0]);
        let groups = plays.chunks(if is_solvable { ROLLS.len() } else { 1 });
        let turns = groups.map(|plays| Turn { sides, game, plays: plays.into() }).collect_vec();
        Ok(self.bests(&turns, precision)?.into_iter().flatten().collect())
    }

    /// For each of the roller's plays, how many replies lose his market.
    fn market(
        &self,
        sides @ [_, opponent]: [Position; 2],
        game: Game,
        afters: &[Position],
        bests: &[Best],
    ) -> Result<(Vec<u32>, Method)> {
        let race = Race { sides, afters: Vec::new() };
        let is_cheap =
            race.sizes().into_iter().reduce(u64::saturating_mul) <= Some(MOST_PAIRS_FOR_EACH_ROLL);
        let question = Question { race, game, table: self.table(), wanted: Wanted::Plays };
        // Plain questions share one sweep.
        let precision = match self.precision() {
            own if own == Precision::Exact || is_cheap || question.is_plain() => own,
            _ => Precision::Quick,
        };
        // The opponent may double first, and then the roller takes or the game is over.
        let game_after = |(after, best): (&Position, &Best)| {
            let is_doubled =
                best.after.taking.is_some_and(|taking| taking.max(-1.0) <= best.after.value);
            let game = if is_doubled { game.taken_by(Player::Roller) } else { game };
            let is_on = !after.is_off() && !best.after.is_cashed(best.method);
            (is_on && game.can_double(Player::Roller)).then_some((*after, game.swapped()))
        };
        let next = afters.iter().zip(bests).map(game_after).collect_vec();
        let open = next.iter().flatten().copied().unique().collect_vec();
        let every = all_plays(opponent);
        let mut plays = every.clone();
        let nearness = |best: &Best| (best.after.value - CONTESTED).abs();
        let usual =
            next.iter().zip(bests).filter_map(|(next, best)| Some(((*next)?, nearness(best))));
        if let Some(((usual, game), _)) = usual.min_by(|a, b| a.1.total_cmp(&b.1))
            && !opponent.is_home()
            && !self.is_solvable(&question.race, precision)
        {
            // Men outside have many plays, and the best hardly depends on the roller's dice.
            let replies = self.each_roll([opponent, usual], game, precision)?;
            plays = replies.iter().map(|best| best.plays[..1].into()).collect();
        }
        let turn = |&(after, game): &(Position, Game)| Turn {
            sides: [opponent, after],
            game,
            plays: plays.clone(),
        };
        let mut replies = self.bests(&open.iter().map(turn).collect_vec(), precision)?;

        let is_close = |best: &Best| {
            let is_near = |taking: f64| (taking + 1.0).abs() < NEAR_A_PASS;
            best.method == Method::Estimated && best.after.taking.is_some_and(is_near)
        };
        let close = open.iter().zip(&mut replies).flat_map(|(&(after, game), bests)| {
            let close = bests.iter_mut().zip(&every).filter(|(best, _)| is_close(best));
            close.map(move |(best, plays)| {
                (Turn { sides: [opponent, after], game, plays: vec![plays.clone()] }, best)
            })
        });
        let (turns, places): (Vec<Turn>, Vec<&mut Best>) = close.unzip();
        for (place, again) in
            places.into_iter().zip(self.bests(&turns, precision)?.into_iter().flatten())
        {
            *place = again;
        }

        let losing = |next: &Option<(Position, Game)>| {
            let Some(index) = open.iter().position(|it| Some(*it) == *next) else { return 0 };
            let losers = ROLLS
                .iter()
                .zip(&replies[index])
                .filter(|(_, best)| best.after.would_pass(best.method));
            losers.map(|(dice, _)| dice.ways() as u32).sum()
        };
        let is_exact = replies.iter().flatten().all(|best| best.method == Method::Exact);
        Ok((next.iter().map(losing).collect(), Method::exact_if(is_exact)))
    }
}
