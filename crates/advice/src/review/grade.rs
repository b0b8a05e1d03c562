//! The decisions in one turn, and what each of them cost.

use itertools::Itertools;
use pipple_engine::board::{Play, Position, Setup, legal_plays};
use pipple_engine::game::{MatchTable, Player};
use pipple_formats::XgAnalysis;
use pipple_formats::matches::{Answer, Place, Resignation, Seat, Turn};
use serde::{Deserialize, Serialize};

use super::Lesson;
use crate::race::{Asked, Wanted};
use crate::{Brief, Decision, Method};

/// A loss that would be printed as 0.000 is no mistake, however exactly it is known.
const SMALLEST_MISTAKE: f64 = 0.0005;
const ROUNDING: f64 = 1e-12;
/// As in eXtreme Gammon's rating, a choice does not count if this little is at stake,
const NOTHING_AT_STAKE: f64 = 0.001;
/// nor does keeping the cube if doubling would lose this much,
const OBVIOUS: f64 = 0.2;
/// or if the game is worth less than this.
const HOPELESS: f64 = -0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) enum Kind {
    Play,
    Double,
    Take,
    Resign,
}

/// The part of the game that a decision belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Category {
    Cube,
    BearingIn,
    BearingOff,
    SavingGammons,
    Resigning,
}

impl Category {
    pub(crate) const ALL: [Self; 5] =
        [Self::Cube, Self::BearingIn, Self::BearingOff, Self::SavingGammons, Self::Resigning];

    /// A player with no man off is saving the gammon once that is likelier than a win.
    fn of_play(roller: Position, fears_gammon: bool) -> Self {
        match fears_gammon {
            true => Self::SavingGammons,
            false if roller.is_home() => Self::BearingOff,
            false => Self::BearingIn,
        }
    }
}

/// One decision, with what it cost.
#[derive(Clone, Debug)]
pub(crate) struct Graded {
    /// The index of its game.
    pub game: usize,
    /// The index of its turn in that game. A resignation has none, and says 0.
    pub(super) turn: usize,
    pub place: Place,
    pub seat: Seat,
    /// Who is on roll in `setup`. For a take, that is the doubler.
    pub roller: Seat,
    pub setup: Setup,
    pub kind: Kind,
    pub category: Category,
    pub made: String,
    pub best: String,
    /// Normalised, and never negative.
    pub loss: f64,
    pub method: Method,
    /// The estimate's error, or 0 if it is exact.
    pub margin: f64,
    /// The equities behind a decision about the cube.
    pub cube: Option<Decision>,
    /// eXtreme Gammon's, if the file has them.
    pub analysis: Option<XgAnalysis>,
    /// Whether it counts in the error rate.
    pub counts: bool,
    /// For a wrong play: the best and the one made, and what each play that is no mistake leaves.
    pub(super) plays: Option<[Play; 2]>,
    pub(super) sound: Vec<Position>,
    /// The normalised equity that a resignation settled for.
    pub conceded: Option<f64>,
    /// Every mistake has one.
    pub lesson: Option<Lesson>,
}

impl Graded {
    pub(crate) fn is_mistake(&self) -> bool {
        self.is_beyond_margin(self.loss)
    }

    pub(super) fn is_beyond_margin(&self, loss: f64) -> bool {
        loss > self.margin.max(SMALLEST_MISTAKE)
    }

    pub(crate) fn is_redouble(&self) -> bool {
        self.cube.is_some() && self.setup.game.is_some_and(|game| game.owner.is_some())
    }

    /// What was made or best, as a player calls it.
    pub(crate) fn word(&self, choice: &str) -> String {
        let choice = choice.replace("no-double", "no double");
        if self.is_redouble() { choice.replace("double", "redouble") } else { choice }
    }

    /// A decision with nothing chosen or lost yet.
    fn blank(game: usize, place: Place, seat: Seat, setup: Setup, kind: Kind) -> Self {
        Self {
            game,
            turn: 0,
            place,
            seat,
            roller: seat,
            setup,
            kind,
            category: Category::Cube,
            made: String::new(),
            best: String::new(),
            loss: 0.0,
            method: Method::Exact,
            margin: 0.0,
            counts: true,
            cube: None,
            analysis: None,
            plays: None,
            sound: Vec::new(),
            conceded: None,
            lesson: None,
        }
    }

    /// The same for the decision of one kind in a turn, if the turn has one.
    pub(super) fn at_turn(game: usize, (index, turn): (usize, &Turn), kind: Kind) -> Option<Self> {
        let (place, seat, setup) = match kind {
            Kind::Play => (turn.roll?.place, turn.seat, turn.rolled()?),
            Kind::Take => (turn.double?.answer?.place, turn.seat.other(), turn.start()),
            _ => (turn.place, turn.seat, turn.start()),
        };
        let (blank, analysis) = (
            Self::blank(game, place, seat, setup, kind),
            turn.analysis.filter(|_| kind != Kind::Play),
        );
        Some(Self { turn: index, roller: turn.seat, analysis, ..blank })
    }

    pub(super) fn at_end(game: usize, end: &Resignation) -> Self {
        Self {
            roller: end.roller,
            ..Self::blank(game, end.place, end.seat, end.setup, Kind::Resign)
        }
    }

    /// A resignation, unless it gave up nothing.
    pub(super) fn of_resignation(
        game: usize,
        end: &Resignation,
        brief: &Brief,
        table: &MatchTable,
    ) -> Option<Self> {
        let best_play = brief.plays.iter().map(|(_, value)| *value).reduce(f64::max);
        let equity = best_play.or(brief.decision.map(|decision| decision.equity()))?;
        let (player, equity) = if end.seat == end.roller {
            (Player::Roller, equity)
        } else {
            (Player::Opponent, -equity)
        };
        let stakes = end.setup.game?;
        let [win, lose, given] =
            [1, -1, -(end.times as i32)].map(|times| stakes.worth(table, player, times));
        let conceded = (2.0 * given - win - lose) / (win - lose);
        let size = ["a single game", "a gammon", "a backgammon"][end.times as usize - 1];
        let graded = Self {
            method: brief.method,
            margin: brief.margin,
            category: Category::Resigning,
            made: format!("resign {size}"),
            best: "play on".into(),
            loss: equity - conceded,
            counts: false,
            conceded: Some(conceded),
            ..Self::at_end(game, end)
        };
        graded.is_mistake().then_some(graded)
    }
}

/// A position to evaluate, and the decisions that the evaluation will grade.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    game: usize,
    /// The index of the turn in its game.
    index: usize,
    turn: Turn,
    asks_double: bool,
    answer: Option<Answer>,
    /// The men after a play that had a choice.
    after: Option<Position>,
}

impl Question {
    /// `counts` says whose decisions are wanted.
    pub(crate) fn of(
        game: usize,
        (index, &turn): (usize, &Turn),
        counts: [bool; 2],
    ) -> impl Iterator<Item = Self> + use<> {
        let start = turn.start();
        let can_double = start.game.is_some_and(|game| game.can_double(Player::Roller));
        let answer = turn.double.and_then(|double| double.answer);
        let has_choice = |dice| counts[turn.seat] && legal_plays(start.roller(), dice).len() > 1;
        let whole = Self {
            game,
            index,
            turn,
            asks_double: can_double && counts[turn.seat],
            answer: answer.filter(|_| can_double && counts[turn.seat.other()]),
            after: turn.roll.filter(|roll| has_choice(roll.dice)).and_then(|roll| roll.after),
        };
        // After a double the roll is played for another cube, so it is another question.
        let parts = match turn.double {
            None => [Some(whole), None],
            Some(_) => {
                let play = Self { asks_double: false, answer: None, ..whole };
                [Some(Self { after: None, ..whole }), Some(play)]
            }
        };
        let asks = |part: &Self| part.asks_double || part.answer.is_some() || part.after.is_some();
        parts.into_iter().flatten().filter(asks)
    }

    fn setup(&self) -> Setup {
        self.after.and(self.turn.rolled()).unwrap_or_else(|| self.turn.start())
    }

    pub(crate) fn asked(&self) -> Asked {
        let wants_cube = self.asks_double || self.answer.is_some();
        let needs_care = wants_cube && self.turn.double.is_some();
        let wanted = if wants_cube { Wanted::CubeAndPlays } else { Wanted::Plays };
        Asked { setup: self.setup(), wanted, needs_care, after: self.after }
    }

    pub(crate) fn grade(&self, brief: &Brief) -> impl Iterator<Item = Graded> + use<> {
        let blank = |kind| {
            let blank = Graded::at_turn(self.game, (self.index, &self.turn), kind)?;
            Some(Graded { method: brief.method, margin: brief.margin, ..blank })
        };
        let of_cube = |kind| {
            let cube = brief.decision?;
            Some((cube, Graded { cube: Some(cube), margin: cube.margin, ..blank(kind)? }))
        };
        let double = of_cube(Kind::Double).filter(|_| self.asks_double);
        let double = double.map(|(decision, graded)| self.double(&decision, graded));
        let take = self.answer.zip(of_cube(Kind::Take));
        let take = take.map(|(answer, (decision, graded))| self.take(answer, &decision, graded));
        let play = blank(Kind::Play).and_then(|graded| self.play(brief, graded));
        [double, take, play].into_iter().flatten()
    }

    fn double(&self, decision: &Decision, graded: Graded) -> Graded {
        let word = |doubles: bool| if doubles { "double" } else { "no-double" }.to_string();
        let doubled = self.turn.double.is_some();
        let loss = decision.double_loss(doubled).max(0.0);
        let at_stake = decision.double_loss(!doubled).max(loss);
        let is_obvious = loss == 0.0 && (at_stake > OBVIOUS || decision.no_double < HOPELESS);
        let counts = at_stake >= NOTHING_AT_STAKE && (doubled || !is_obvious);
        Graded { made: word(doubled), best: word(doubled != (loss > 0.0)), loss, counts, ..graded }
    }

    fn take(&self, answer: Answer, decision: &Decision, graded: Graded) -> Graded {
        // The doubler's equity after each answer.
        let taken = decision.double_take.unwrap_or(1.0);
        let beavered = decision.double_beaver.map(|equity| ("beaver", equity));
        let others = [("take", taken), ("pass", 1.0)].into_iter().chain(beavered);
        let made = match answer {
            Answer { is_beaver: true, .. } => beavered.unwrap_or(("take", taken)),
            Answer { is_take: true, .. } => ("take", taken),
            _ => ("pass", 1.0),
        };
        let better = |best: (_, f64), other: (_, f64)| {
            if other.1 < best.1 - ROUNDING { other } else { best }
        };
        let rivals = others.clone().filter(|other| other.0 != made.0);
        let at_stake = rivals.map(|other| other.1 - made.1).fold(f64::INFINITY, f64::min).abs();
        let best = others.fold(made, better);
        Graded {
            made: made.0.into(),
            best: best.0.into(),
            loss: made.1 - best.1,
            counts: at_stake >= NOTHING_AT_STAKE,
            ..graded
        }
    }

    fn play(&self, brief: &Brief, graded: Graded) -> Option<Graded> {
        let ([made, best], loss) = brief.judge(|play| Some(play.after()) == self.after)?;
        let (worst, top) = brief.plays.iter().map(|(_, value)| *value).minmax().into_option()?;
        let is_mistake = graded.is_beyond_margin(loss);
        let sound =
            brief.plays.iter().filter(|play| is_mistake && !graded.is_beyond_margin(top - play.1));
        Some(Graded {
            counts: top - worst >= NOTHING_AT_STAKE,
            plays: is_mistake.then(|| [best.clone(), made.clone()]),
            sound: sound.map(|(play, _)| play.after()).collect(),
            category: Category::of_play(graded.setup.roller(), brief.fears_gammon),
            made: made.to_string(),
            best: best.to_string(),
            loss,
            ..graded
        })
    }
}
