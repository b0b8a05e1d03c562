//! One match file with its grades, which can be put away and need never be found again.

use itertools::Itertools;
use pipple_engine::board::{Position, Setup, legal_plays};
use pipple_engine::error::Result;
use pipple_engine::game::{Chances, MatchTable};
use pipple_formats::matches::{Matches, PlayedGame};
use serde::{Deserialize, Serialize};

use super::ending::Ending;
use super::game::{self, GameGrades};
use super::{Category, Graded, Kind, Lesson, Review, Theme};
use crate::{Decision, Method, Solver};

/// A match file, with the grades of as many of its games as are done.
#[doc(hidden)]
pub struct GradedFile {
    matches: Matches,
    grades: Vec<GameGrades>,
}

/// What the solver found of a decision. The rest of it is in the match file.
#[derive(Deserialize, Serialize)]
struct KeptDecision {
    turn: usize,
    kind: Kind,
    category: Category,
    made: String,
    best: String,
    loss: f64,
    method: Method,
    margin: f64,
    cube: Option<Decision>,
    counts: bool,
    /// Their places among the legal plays.
    sound: Vec<usize>,
    conceded: Option<f64>,
    lesson: Option<KeptLesson>,
}

#[derive(Deserialize, Serialize)]
struct KeptLesson {
    theme: Theme,
    why: Option<String>,
    chances: Option<(f64, [f64; 2], [f64; 2])>,
}

/// What each legal play leaves.
fn afters(setup: &Setup) -> Vec<Position> {
    let plays = setup.dice().map(|dice| legal_plays(setup.roller(), dice));
    plays.iter().flatten().map(|play| play.after()).collect()
}

impl KeptDecision {
    fn of(decision: &Graded) -> Self {
        let Graded { turn, kind, category, loss, method, margin, cube, counts, conceded, .. } =
            *decision;
        let place = |after: &Position| afters(&decision.setup).iter().position(|it| it == after);
        let lesson = decision.lesson.clone().map(|Lesson { theme, why, chances }| KeptLesson {
            theme,
            why,
            chances: chances.map(|it| (it.win, it.won, it.lost)),
        });
        let (made, best) = (decision.made.clone(), decision.best.clone());
        let sound = decision.sound.iter().filter_map(place).collect();
        Self {
            turn,
            kind,
            category,
            made,
            best,
            loss,
            method,
            margin,
            cube,
            counts,
            sound,
            conceded,
            lesson,
        }
    }

    /// `None` if the game has no such decision.
    fn in_game(self, game: &PlayedGame) -> Option<Graded> {
        let Self { turn, kind, category, loss, method, margin, cube, counts, conceded, .. } = self;
        let blank = match kind {
            Kind::Resign => Graded::at_end(0, game.resignation.as_ref()?),
            _ => Graded::at_turn(0, (turn, game.turns.get(turn)?), kind)?,
        };
        let sound = self.sound.iter().map(|&place| afters(&blank.setup).get(place).copied());
        let lesson = self.lesson.map(|KeptLesson { theme, why, chances }| Lesson {
            theme,
            why,
            chances: chances.map(|(win, won, lost)| Chances { win, won, lost }),
        });
        Some(Graded {
            made: self.made,
            best: self.best,
            sound: sound.collect::<Option<_>>()?,
            category,
            loss,
            method,
            margin,
            cube,
            counts,
            conceded,
            lesson,
            ..blank
        })
    }
}

type KeptGame = (Vec<KeptDecision>, Option<Ending>);

impl GradedFile {
    /// Refuses a file that has no game to review, with the reason.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let mut matches = Matches::default();
        matches.add(name, bytes);
        matches.check_any().map(|()| Self { matches, grades: Vec::new() })
    }

    pub fn is_done(&self) -> bool {
        self.grades.len() == self.matches.games.len()
    }

    /// Grades one more game.
    pub fn advance(&mut self, solver: &Solver) -> Result<()> {
        let next = self.matches.games[self.grades.len()..].chunks(1).next().unwrap_or_default();
        self.grades.extend(game::grade(next, |_| true, solver)?);
        Ok(())
    }

    /// The grades as text. They hold only for this file, this table and this build of the solver.
    pub fn kept(&self) -> String {
        let kept = |grades: &GameGrades| -> KeptGame {
            (grades.decisions.iter().map(KeptDecision::of).collect(), grades.ending)
        };
        serde_json::to_string(&self.grades.iter().map(kept).collect_vec())
            .expect("it is plain data")
    }

    /// Takes back what [`Self::kept`] gave. Grades that do not fit the file are found again.
    pub fn restore(&mut self, kept: &str) {
        let grades = |((decisions, ending), game): (KeptGame, &PlayedGame)| {
            let decisions = decisions.into_iter().map(|decision| decision.in_game(game));
            Some(GameGrades { decisions: decisions.collect::<Option<_>>()?, ending })
        };
        let games: Vec<KeptGame> = serde_json::from_str(kept).unwrap_or_default();
        let restored = games.into_iter().zip(&self.matches.games).map(grades);
        self.grades = restored.collect::<Option<_>>().unwrap_or_default();
    }
}

impl Review {
    /// The review of those files that are done. A game that two of them have counts once.
    ///
    /// # Errors
    /// None is done.
    #[doc(hidden)]
    pub fn of_files<'a>(
        files: impl IntoIterator<Item = &'a GradedFile>,
        table: &MatchTable,
    ) -> Result<Self> {
        let (mut matches, mut grades) = (Matches::default(), Vec::new());
        for file in files.into_iter().filter(|file| file.is_done()) {
            for (place, found) in matches.absorb(&file.matches).into_iter().zip(&file.grades) {
                match place {
                    Some(place) if place < grades.len() => grades[place] = found,
                    Some(_) => grades.push(found),
                    None => {}
                }
            }
        }
        let mut review = Self::start(matches, None)?;
        grades.into_iter().for_each(|found| review.record(found.clone(), table));
        Ok(review)
    }
}

#[cfg(test)]
mod tests {
    use pipple_engine::context::Context;
    use pipple_page::{Answer, Batch};

    use super::*;
    use crate::Precision;

    fn game(number: u32, position: &str, turn: &str) -> String {
        format!("Game {number}\nAnn : 0  Bob : 0\n; Set Pos={position}/0\n1) {turn}\n")
    }

    #[test]
    fn kept_files_give_the_review_of_the_files_together() {
        let pass = game(1, "--A--A------------------a-", "Doubles => 2  Drops");
        let play = game(2, "-A---AA-----------------c-", "61: 6/5 5/0");
        let resignation = game(3, "------C-----------------a-", "Resigns    Wins 1 point");
        let files = [("a", [&pass, &play]), ("b", [&play, &resignation])]
            .map(|(name, [one, two])| (name, format!("0 point match\n{one}{two}")));
        let context = Context::default();
        let solver = Solver::new(&context).with_precision(Precision::Quick);

        let mut matches = Matches::default();
        files.iter().for_each(|(name, text)| matches.add(name, text.as_bytes()));
        let together = crate::review::review(matches, None, &solver, &context).unwrap();
        let kinds = together.decisions.iter().filter(|it| it.is_mistake()).map(|it| it.kind);
        assert_eq!(
            kinds.dedup().collect_vec(),
            [Kind::Take, Kind::Double, Kind::Play, Kind::Resign]
        );

        let restored = files.map(|(name, text)| {
            let [mut first, mut again] =
                [(); 2].map(|()| GradedFile::read(name, text.as_bytes()).unwrap());
            while !first.is_done() {
                first.advance(&solver).unwrap();
            }
            again.restore("[[[{\"turn\":9}],null]]");
            assert!(!again.is_done());
            again.restore(&first.kept());
            again
        });
        let joined = Review::of_files(&restored, solver.table()).unwrap();
        assert_eq!(joined.json(), together.json());
        assert_eq!(joined.csv().unwrap(), together.csv().unwrap());
    }
}
