//! Grades every decision that was made in the races of some matches.

mod grade;
mod page;
mod totals;

use indexmap::IndexSet;
use itertools::Itertools;

pub use grade::{Category, Graded, Kind};
pub use totals::PlayerTotals;

use super::Solver;
use grade::Question;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::text::{excerpt, suggest};
use pipple_formats::matches::{Matches, Notice};

/// Enough games to keep every thread busy, and few enough for their evaluations to stay small.
const GAMES_AT_ONCE: usize = 32;

/// The graded decisions of some matches. It is an [`Answer`](pipple_page::Answer) at any stage.
///
/// [`review`] makes a whole one. To show progress between games, or to stop early, call
/// [`Review::start`] and then [`Review::advance`].
#[derive(Clone, Debug)]
pub struct Review {
    #[doc(hidden)]
    pub matches: Matches,
    /// The one player whose decisions count, in lower case.
    player: Option<String>,
    done: usize,
    /// The games so far that reached a race.
    #[doc(hidden)]
    pub races: usize,
    #[doc(hidden)]
    pub decisions: Vec<Graded>,
}

/// Grades each play, double and take after contact ends, of one player or of all.
///
/// ```
/// # mod pipple { pub use pipple_engine::context::Context; pub use pipple_engine::error::Error; pub use pipple_formats::matches::Matches; pub use pipple_advice::Solver; pub use pipple_advice::review::review; }
/// use pipple::{Context, Matches, Solver, review};
///
/// let mut matches = Matches::default();
/// matches.add("last-roll.mat", b"0 point match\nGame 1\nAnn : 0  Bob : 0
/// ; Set Pos=--A--A------------------a-/0
/// 1) Doubles => 2  Drops");
/// let context = Context::default();
/// let review = review(matches, None, &Solver::new(&context), &context)?;
/// // Ann wins with 19 rolls of 36, so Bob's pass costs him 1 - 2 * 2/36.
/// assert_eq!(format!("{:.3}", review.loss("Bob").unwrap()), "0.889");
/// # Ok::<(), pipple::Error>(())
/// ```
///
/// # Errors
/// No game could be followed, or nobody has that name.
pub fn review(
    matches: Matches,
    player: Option<&str>,
    solver: &Solver,
    context: &Context,
) -> Result<Review> {
    let mut review = Review::start(matches, player)?;
    while review.done < review.games() {
        context.stage("Reviewing the games", review.games() as u64);
        context.advance(review.done as u64);
        review.grade(GAMES_AT_ONCE, solver)?;
    }
    Ok(review)
}

impl Review {
    /// A review in which no game is graded yet. Letter case does not matter in `player`.
    ///
    /// # Errors
    /// No game could be followed, or nobody has that name.
    pub fn start(matches: Matches, player: Option<&str>) -> Result<Self> {
        matches.check_any()?;
        let lower = player.map(|name| name.trim().to_lowercase());
        let review = Self { matches, player: lower, done: 0, races: 0, decisions: Vec::new() };
        if let Some(player) = player.filter(|_| review.names().is_empty()) {
            let names = review.matches.games.iter().flat_map(|game| &game.names);
            let advice = suggest(&excerpt(player), names.map(|name| &**name).unique().take(100));
            return Err(Error::Invalid(format!(
                "no player is called `{}`; {advice}",
                excerpt(player)
            )));
        }
        Ok(review)
    }

    /// The number of games that could be followed.
    pub fn games(&self) -> usize {
        self.matches.games.len()
    }

    /// The number of games graded so far.
    pub fn games_done(&self) -> usize {
        self.done
    }

    /// Grades one more game, and says whether there was one.
    pub fn advance(&mut self, solver: &Solver) -> Result<bool> {
        let is_left = self.done < self.games();
        self.grade(1, solver).map(|()| is_left)
    }

    /// The normalised equity that a player has lost in all, if his decisions are being graded.
    pub fn loss(&self, player: &str) -> Option<f64> {
        self.players().into_iter().find(|found| found.name == player).map(|found| found.all.loss)
    }

    fn counts(&self, name: &str) -> bool {
        self.player.as_ref().is_none_or(|player| *player == name.to_lowercase())
    }

    /// The players whose decisions count, in the order of their first games.
    fn names(&self) -> IndexSet<&str> {
        let names = self.matches.games.iter().flat_map(|game| &game.names);
        names.map(|name| &**name).filter(|name| self.counts(name)).collect()
    }

    fn grade(&mut self, games: usize, solver: &Solver) -> Result<()> {
        let next = self.done..self.games().min(self.done + games);
        let mut questions: Vec<Question> = Vec::new();
        for index in next.clone() {
            let game = &self.matches.games[index];
            let races =
                game.turns.iter().filter(|turn| turn.start().check_race().is_ok()).collect_vec();
            let Some(first) = races.first() else { continue };
            if let Err(error) = first.start().game.unwrap_or_default().check_in(solver.table()) {
                self.matches.left_out.push(Notice {
                    file: game.file.to_string(),
                    game: Some(game.number),
                    line: Some(first.place.line as usize),
                    reason: error.to_string(),
                });
                continue;
            }
            self.races += 1;
            let counts = game.names.each_ref().map(|name| self.counts(name));
            questions.extend(races.into_iter().flat_map(|turn| Question::of(index, turn, counts)));
        }
        let asked = questions.iter().map(Question::asked).collect_vec();
        for (question, brief) in questions.iter().zip(solver.briefs(&asked)?) {
            self.decisions.extend(question.grade(&brief));
        }
        self.done = next.end;
        Ok(())
    }

    /// The places of the mistakes among the decisions, the worst first.
    #[doc(hidden)]
    pub fn mistakes(&self) -> Vec<usize> {
        let mistakes = self.decisions.iter().positions(Graded::is_mistake);
        mistakes
            .sorted_by(|&a, &b| self.decisions[b].loss.total_cmp(&self.decisions[a].loss))
            .collect()
    }
}
