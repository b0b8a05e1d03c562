//! What to score cube rules on, and which new ones to fit.

use pipple_engine::board::MEN;
use pipple_engine::error::{Result, require};
use pipple_engine::game::{Game, GameOptions, MatchTable, Player};
use pipple_formats::Source;
use pipple_formulas::features::{Expression, Feature};
use pipple_formulas::rules::CubeRule;

const MOST_ADJUSTMENTS: usize = 12;
const MOST_OWN_RULES: usize = 20;

/// Which races to score cube rules on. The default is the self-play games, up to 10 men a side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RuleOptions {
    /// The list of races, or `None` for every pair of bearoffs.
    pub positions: Option<Source>,
    /// Without `races`, only those with both sides home and at most this many men a side are used.
    pub men: u8,
    /// Whether to fit a new rule too: with `races`, one count for every race.
    pub fit: bool,
    /// Whether to use every race of the list. Most of their equities are then estimates.
    pub races: bool,
    /// A test that the roller's side must pass.
    pub filter: Option<Expression>,
    /// A test that his opponent's side must pass.
    pub opponent_filter: Option<Expression>,
    /// Rules to score beside the shipped ones.
    pub rules: Vec<CubeRule>,
    /// Counts in pips to fit thresholds for, and then score.
    pub formulas: Vec<Feature>,
    /// Searches for a rule of at most this effort.
    pub max_effort: Option<u32>,
    /// The most adjustments to the pips that a search may use. The default is 6.
    pub adjustments: usize,
    /// Whether to score the rules at each race's own score and cube too.
    pub at_score: bool,
    /// Changes to each race's score and cube. With any, the rules are scored in that game too.
    pub game: Option<GameOptions>,
    /// The match equities by which they are judged at a score.
    pub table: MatchTable,
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self {
            positions: Some(Source::SelfPlay),
            men: 10,
            fit: false,
            races: false,
            filter: None,
            opponent_filter: None,
            rules: Vec::new(),
            formulas: Vec::new(),
            max_effort: None,
            adjustments: 6,
            at_score: false,
            game: None,
            table: MatchTable::default(),
        }
    }
}

impl RuleOptions {
    pub(super) fn check(&self) -> Result<()> {
        require!((1..=MEN).contains(&self.men), "a side has 1 to {MEN} men, not {}", self.men);
        require!(
            (1..=MOST_ADJUSTMENTS).contains(&self.adjustments),
            "a search uses 1 to {MOST_ADJUSTMENTS} adjustments, not {}",
            self.adjustments
        );
        require!(
            self.rules.len() + self.formulas.len() <= MOST_OWN_RULES,
            "one run scores at most {MOST_OWN_RULES} rules and formulas of your own"
        );
        if let Some(changes) = self.game.filter(|changes| changes.away.is_some()) {
            let game = Game::MONEY.with(&changes)?;
            game.check_in(&self.table)?;
            require!(game.can_double(Player::Roller), "the roller has no cube to turn at {game}");
        }
        if let Some(Source::Family(family)) = &self.positions {
            family.check_two_sides()?;
        }
        let filters = || self.filter.iter().chain(&self.opponent_filter);
        require!(
            self.positions.is_some()
                || !(self.races || self.is_at_score() || filters().count() > 0),
            "all the pairs of bearoffs cannot be combined with all races, a filter or match scores. A family such as \"1-6:4 / 1-6:4\" can"
        );
        require!(
            filters().all(Expression::is_for_players),
            "`persistence` cannot be used to choose races"
        );
        Ok(())
    }

    pub(super) fn is_at_score(&self) -> bool {
        self.at_score || self.game.is_some()
    }

    /// The effort within which to search, if a search is wanted.
    pub(super) fn search_effort(&self) -> Option<u32> {
        let usual = || CubeRule::named("isight").expect("Isight ships").effort() * 5 / 4;
        self.max_effort.or((self.fit && self.races).then(usual))
    }

    pub(super) fn fits_bearoffs(&self) -> bool {
        self.fit && self.search_effort().is_none()
    }

    pub(super) fn fits_anything(&self) -> bool {
        self.fit || self.max_effort.is_some() || !self.formulas.is_empty()
    }
}
