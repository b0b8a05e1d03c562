//! One race at every score: the cube, and with dice the best play.

use itertools::{Itertools, iproduct};
use pipple_engine::board::Play;
use pipple_engine::error::{Result, invalid, require};
use pipple_engine::game::{Game, Player, Score};
use serde::Serialize;

use super::figures::{Figures, Question, Wanted};
use super::ranking::{Rival, ranking};
use super::solver::plays_of;
use super::{Decision, Evaluation, Method, RankedPlay, Solver};

/// The longest match that a grid covers.
const MOST_AWAY: u32 = 25;

/// The race in one game of a [`ScoreGrid`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ScoreCell {
    /// The points that the roller and his opponent need, or `None` for money.
    pub away: Option<[u32; 2]>,
    /// 1 with the cube in the middle, and 2 when the roller owns it.
    pub cube: u32,
    /// Who owns the cube.
    pub owner: Option<Player>,
    /// The cube decision before the roll. Its margin covers the plays too.
    #[serde(flatten)]
    pub decision: Decision,
    /// The best play, if there are dice.
    pub best_play: Option<String>,
    /// What it gains here over the best play of the game that was asked about.
    pub play_gain: Option<f64>,
}

/// What [`Solver::scores`] finds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoreGrid {
    /// The most points that either player needs.
    pub farthest: u32,
    /// With the cube in the middle, and then with the roller owning 2: first money, and then each
    /// score, by the roller's points and then his opponent's.
    pub cells: Vec<ScoreCell>,
    /// The name of the match equity table.
    pub met: String,
}

impl ScoreGrid {
    /// The cell of a score, or of money with `None`.
    pub fn get(&self, away: Option<[u32; 2]>, is_owned: bool) -> Option<&ScoreCell> {
        self.cells.iter().find(|cell| cell.away == away && cell.owner.is_some() == is_owned)
    }
}

/// The games of a grid. The money games keep the rules of the game that was asked about.
fn games(asked: Game, farthest: u32) -> Vec<Game> {
    let scores = iproduct!(2..=farthest, 2..=farthest).map(|away| Some(away.into()));
    let game = |((cube, owner), away): (_, Option<[u32; 2]>)| Game {
        cube,
        owner,
        score: away.map(|away| Score::usual(away, cube)),
        jacoby: asked.jacoby && away.is_none(),
        beavers: asked.beavers && away.is_none(),
        max_cube: asked.max_cube,
    };
    let cubes = [(1, None), (2, Some(Player::Roller))];
    iproduct!(cubes, [None].into_iter().chain(scores)).map(game).collect()
}

/// The places of some plays in the order that breaks their ties, as the race's own answer does.
fn tie_order(plays: &[&RankedPlay], method: Method) -> Vec<usize> {
    let rivals =
        plays.iter().map(|play| Rival { worth: 0.0, win: play.wins(), after: &play.after });
    ranking(&rivals.collect_vec(), method).into_iter().map(|(place, _)| place).collect()
}

/// The plays of a roll in the order of their figures.
struct Plays<'a> {
    plays: Vec<&'a RankedPlay>,
    tie_order: Vec<usize>,
    /// The place of the best in the game that was asked about.
    usual: Option<usize>,
}

fn cell(game: Game, figures: Figures, Plays { plays, tie_order, usual }: &Plays) -> ScoreCell {
    let top = figures.afters.iter().map(|after| after.value).fold(f64::MIN, f64::max);
    let cost = |place: usize| {
        let cost = top - figures.afters[place].value;
        if cost < figures.method.same_equity() { 0.0 } else { cost }
    };
    ScoreCell {
        away: game.away(),
        cube: game.cube,
        owner: game.owner,
        decision: figures.decision.expect("it was asked for"),
        best_play: tie_order.iter().find(|&&at| cost(at) == 0.0).map(|&at| plays[at].play.clone()),
        play_gain: usual.map(cost),
    }
}

impl Solver {
    /// Answers a race again for money and at each score from 2-away to `farthest`, with the cube
    /// in the middle and with the roller owning it at 2. The scores share their work.
    ///
    /// # Errors
    /// There is contact or no opponent, `farthest` is not from 2 to 25 or is beyond the match equity
    /// table, or it was cancelled.
    pub fn scores(&self, race: &Evaluation, farthest: u32) -> Result<ScoreGrid> {
        require!(
            (2..=MOST_AWAY).contains(&farthest),
            "a grid of scores goes up to a number of points from 2 to {MOST_AWAY}, such as 7, \
             not {farthest}"
        );
        self.table().check_away(farthest)?;
        race.setup.check_race()?;
        let moves = plays_of(&race.setup);
        let question = |game: Game| {
            let found = self.question(&race.setup.with_game(game), &moves, Wanted::CubeAndPlays)?;
            found.ok_or_else(|| invalid!("a grid of scores needs both sides of the race"))
        };
        let questions: Vec<Question> =
            games(race.game, farthest).into_iter().map(question).try_collect()?;
        let found = self.figures_together(&questions, race.has_gammons())?;

        let ranked = |moves: &Play| race.plays.iter().find(|play| play.moves == *moves);
        let plays = moves.iter().filter_map(ranked).collect_vec();
        let usual = plays.iter().position(|play| play.moves == race.plays[0].moves);
        let plays = Plays { tie_order: tie_order(&plays, race.method()), plays, usual };
        let cells = questions.iter().zip(found);
        Ok(ScoreGrid {
            farthest,
            cells: cells.map(|(it, figures)| cell(it.game, figures, &plays)).collect(),
            met: self.table().name().into(),
        })
    }
}
