//! Grades every decision that was made in the races of some matches.

mod ending;
mod file;
mod game;
mod grade;
mod handbook;
mod lesson;
mod page;
mod play_theme;
mod rate;
mod theme;
mod totals;

use std::collections::HashMap;
use std::sync::Arc;

use ending::{Ending, Ungraded};
pub use file::GradedFile;
use game::GameGrades;
use grade::{Category, Graded, Kind};
use handbook::Advice;
use itertools::Itertools;
use lesson::{Lesson, ThemeTotals};
pub use page::json::{GradedDocument, ReviewSummary};
use pipple_engine::context::Context;
use pipple_engine::error::{Result, invalid};
use pipple_engine::game::MatchTable;
use pipple_engine::text::{excerpt, suggest};
use pipple_formats::matches::{Matches, Seat};
use rate::{Direction, Period, Trend};
use theme::Theme;
use totals::PlayerTotals;

use super::Solver;

/// Enough games to keep every thread busy, and few enough for their evaluations to stay small.
const GAMES_AT_ONCE: usize = 32;

/// The graded decisions of some matches. It is an [`Answer`](pipple_page::Answer) at any stage.
///
/// [`review`] makes a whole one. To show progress between games, or to stop early, call
/// [`Review::start`] and then [`Review::advance`].
#[derive(Clone, Debug)]
pub struct Review {
    pub(crate) matches: Matches,
    /// The one player whose decisions count.
    player: Option<Arc<str>>,
    done: usize,
    /// The games so far that reached a race.
    pub(crate) races: usize,
    pub(crate) decisions: Vec<Graded>,
    ungraded: Vec<Ungraded>,
    /// Each resignation that was graded: the index of its game, and who gave up.
    resignations: Vec<(usize, Seat)>,
}

/// Grades each play, double, take and resignation after contact ends, of one player or of all.
///
/// # Errors
/// No game could be followed, or nobody has that name.
pub fn review(
    matches: Matches,
    player: Option<&str>,
    solver: &Solver,
    context: &Context,
) -> Result<Review> {
    Review::start(matches, player)?.finish(solver, context)
}

impl Review {
    /// A review in which no game is graded yet. Letter case does not matter in `player`.
    ///
    /// # Errors
    /// No game could be followed, or nobody has that name.
    pub fn start(mut matches: Matches, player: Option<&str>) -> Result<Self> {
        matches.check_any()?;
        matches.leave_out_positions();
        // Names that differ only in case are one player's, as he was first written.
        let mut spellings = HashMap::new();
        for name in matches.games.iter_mut().flat_map(|game| &mut game.names) {
            *name = spellings.entry(name.to_lowercase()).or_insert_with(|| name.clone()).clone();
        }
        let (decisions, ungraded, resignations) = Default::default();
        let review =
            Self { matches, player: None, done: 0, races: 0, decisions, ungraded, resignations };
        review.only(player.as_slice())
    }

    /// Keeps to one person, who has all these names and goes by the first. It works at any stage.
    ///
    /// # Errors
    /// Nobody has one of the names.
    pub fn only(mut self, names: &[&str]) -> Result<Self> {
        let known = self.matches.games.iter().flat_map(|game| &game.names).unique().collect_vec();
        let find = |typed: &&str| {
            let lower = typed.trim().to_lowercase();
            let found = known.iter().find(|name| name.to_lowercase() == lower);
            found.map(|&name| name.clone()).ok_or_else(|| {
                let advice = suggest(&excerpt(typed), known.iter().map(|name| &***name).take(100));
                invalid!("no player is called `{}`; {advice}", excerpt(typed))
            })
        };
        let names: Vec<Arc<str>> = names.iter().map(find).try_collect()?;
        let Some(first) = names.first() else { return Ok(self) };
        for name in self.matches.games.iter_mut().flat_map(|game| &mut game.names) {
            if names.contains(name) {
                *name = first.clone();
            }
        }
        let games = &self.matches.games;
        self.decisions.retain(|decision| games[decision.game].names[decision.seat] == *first);
        Ok(Self { player: Some(first.clone()), ..self })
    }

    /// Grades every game that is left.
    pub fn finish(mut self, solver: &Solver, context: &Context) -> Result<Self> {
        while self.done < self.games() {
            context.stage("Reviewing the games", self.games() as u64);
            context.advance(self.done as u64);
            self.grade(GAMES_AT_ONCE, solver)?;
        }
        Ok(self)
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
        let mut names = self.matches.games.iter().flat_map(|game| &game.names);
        let name = names.find(|name| name.to_lowercase() == player.to_lowercase())?;
        let own = self.decisions.iter().filter(|decision| self.names_in(decision)[0] == &**name);
        self.counts(name).then(|| own.fold(0.0, |sum, decision| sum + decision.loss))
    }

    /// How many resignations were checked, of the players whose decisions count.
    fn resignations(&self) -> usize {
        let counts =
            |&&(game, seat): &&(usize, Seat)| self.counts(&self.matches.games[game].names[seat]);
        self.resignations.iter().filter(counts).count()
    }

    fn counts(&self, name: &str) -> bool {
        self.player.as_deref().is_none_or(|player| player == name)
    }

    /// The player who decided, and his opponent.
    fn names_in(&self, decision: &Graded) -> [&str; 2] {
        let names = &self.matches.games[decision.game].names;
        [&names[decision.seat], &names[decision.seat.other()]]
    }

    fn grade(&mut self, games: usize, solver: &Solver) -> Result<()> {
        let next = &self.matches.games[self.done..self.games().min(self.done + games)];
        let found = game::grade(next, |name| self.counts(name), solver)?;
        found.into_iter().for_each(|grades| self.record(grades, solver.table()));
        Ok(())
    }

    /// Takes in the grades of the next game.
    fn record(&mut self, GameGrades { decisions, ending }: GameGrades, table: &MatchTable) {
        let (index, game) = (self.done, &self.matches.games[self.done]);
        self.done += 1;
        self.ungraded.extend(Ungraded::stated(index, game));
        let Some((setup, place)) = game::first_race(game) else { return };
        if let Err(error) = setup.game.unwrap_or_default().check_in(table) {
            return self.matches.left_out.push(game.notice(place.line as usize, error.to_string()));
        }
        self.races += 1;
        match ending.zip(game.resignation) {
            Some((Ending::Checked, end)) => self.resignations.push((index, end.seat)),
            Some((Ending::InDoubt(win), end)) => {
                self.ungraded.push(Ungraded::in_doubt(index, end.seat, win));
            }
            None => {}
        }
        self.decisions.extend(decisions.into_iter().map(|it| Graded { game: index, ..it }));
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
