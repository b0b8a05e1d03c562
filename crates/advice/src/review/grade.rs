//! The decisions in one turn, and what each of them cost.

use crate::{Brief, Decision, Method};
use pipple_engine::board::{Position, Setup, legal_plays};
use pipple_engine::game::Player;
use pipple_formats::matches::{Answer, Place, Seat, Turn};
use pipple_formulas::rules::{CubeAction, CubeRule};

/// A loss that would be printed as 0.000 is no mistake, however exactly it is known.
const SMALLEST_MISTAKE: f64 = 0.0005;
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Play,
    Double,
    Take,
}

impl Kind {
    pub fn key(self) -> &'static str {
        match self {
            Self::Play => "play",
            Self::Double => "double",
            Self::Take => "take",
        }
    }
}

/// The part of the game that a decision belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Cube,
    BearingIn,
    BearingOff,
    SavingGammons,
}

impl Category {
    pub const ALL: [Self; 4] = [Self::Cube, Self::BearingIn, Self::BearingOff, Self::SavingGammons];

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
pub struct Graded {
    /// The index of its game.
    pub game: usize,
    pub place: Place,
    pub seat: Seat,
    /// For a take, the roller is the doubler.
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
}

impl Graded {
    pub fn is_mistake(&self) -> bool {
        self.loss > self.margin.max(SMALLEST_MISTAKE)
    }

    /// What the counting rules say of a decision about the cube. They are made for money.
    pub fn rules(&self) -> Vec<(String, &'static str)> {
        let is_redouble = self.setup.game.is_some_and(|game| game.owner.is_some());
        let says = |action: CubeAction| match self.kind {
            Kind::Take if action.take => "take",
            Kind::Take => "pass",
            _ if is_redouble && action.redouble || !is_redouble && action.double => "double",
            _ => "no double",
        };
        let Some(opponent) = self.cube.and(self.setup.opponent()) else { return Vec::new() };
        let rules = [CubeRule::pocket()].into_iter().chain(CubeRule::named("keith"));
        let worked = rules.filter_map(|rule| rule.work(&self.setup.roller(), &opponent).ok());
        worked.map(|rule| (rule.title, says(rule.action))).collect()
    }
}

/// A position to evaluate, and the decisions that the evaluation will grade.
#[derive(Clone, Copy)]
pub struct Question {
    game: usize,
    turn: Turn,
    asks_double: bool,
    answer: Option<Answer>,
    /// The men after a play that had a choice.
    after: Option<Position>,
}

impl Question {
    /// `counts` says whose decisions are wanted.
    pub fn of(game: usize, &turn: &Turn, counts: [bool; 2]) -> impl Iterator<Item = Self> + use<> {
        let start = turn.start();
        let can_double = start.game.is_some_and(|game| game.can_double(Player::Roller));
        let answer = turn.double.and_then(|double| double.answer);
        let has_choice = |dice| counts[turn.seat] && legal_plays(start.roller(), dice).len() > 1;
        let whole = Self {
            game,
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

    /// The position, and whether its cube decision is wanted.
    pub fn asked(&self) -> (Setup, bool) {
        (self.setup(), self.asks_double || self.answer.is_some())
    }

    pub fn grade(&self, brief: &Brief) -> impl Iterator<Item = Graded> + use<> {
        let of_cube = Graded {
            game: self.game,
            place: self.turn.place,
            seat: self.turn.seat,
            setup: self.turn.start(),
            kind: Kind::Double,
            category: Category::Cube,
            made: String::new(),
            best: String::new(),
            loss: 0.0,
            method: brief.method,
            margin: brief.method.margin(),
            cube: brief.decision,
        };
        let double = brief.decision.filter(|_| self.asks_double);
        let double = double.map(|decision| self.double(&decision, of_cube.clone()));
        let take = self.answer.zip(brief.decision);
        let take = take.map(|(answer, decision)| self.take(answer, &decision, of_cube.clone()));
        [double, take, self.play(brief, of_cube)].into_iter().flatten()
    }

    fn double(&self, decision: &Decision, graded: Graded) -> Graded {
        let word = |doubles: bool| if doubles { "double" } else { "no-double" }.to_string();
        let doubled = self.turn.double.is_some();
        let loss = decision.double_loss(doubled).max(0.0);
        Graded { made: word(doubled), best: word(doubled != (loss > 0.0)), loss, ..graded }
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
        let best = others.fold(made, better);
        Graded {
            place: answer.place,
            seat: graded.seat.other(),
            kind: Kind::Take,
            made: made.0.into(),
            best: best.0.into(),
            loss: made.1 - best.1,
            ..graded
        }
    }

    fn play(&self, brief: &Brief, graded: Graded) -> Option<Graded> {
        let ([made, best], loss) = brief.judge(|play| Some(play.after()) == self.after)?;
        Some(Graded {
            place: self.turn.roll?.place,
            setup: self.setup(),
            kind: Kind::Play,
            category: Category::of_play(graded.setup.roller(), brief.fears_gammon),
            made: made.to_string(),
            best: best.to_string(),
            loss,
            cube: None,
            ..graded
        })
    }
}
