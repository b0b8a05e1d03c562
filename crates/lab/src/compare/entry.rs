//! One formula, scored beside others.

use super::{Difference, Scored, Scores};
use crate::domain::{Domain, Sighting};
use pipple_engine::board::{HOME, Position};
use pipple_engine::error::Result;
use pipple_formulas::features::{Feature, Rival};

/// Chooses the rows of a file, or the positions, to score on.
pub type Among<'a> = &'a dyn Fn(&Sighting) -> bool;

/// The kinds of side in a race, by the rearmost man.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Band {
    Home,
    Outside,
    Straggler,
}

impl Band {
    pub const ALL: [Self; 3] = [Self::Home, Self::Outside, Self::Straggler];

    pub fn of(position: &Position) -> Self {
        match position.highest() {
            ..=HOME => Self::Home,
            7..=13 => Self::Outside,
            _ => Self::Straggler,
        }
    }

    pub fn key(self) -> &'static str {
        ["home", "outside", "straggler"][self as usize]
    }

    /// Where its rearmost man is.
    pub fn points(self) -> &'static str {
        ["1 to 6", "7 to 13", "14 to 24"][self as usize]
    }
}

/// One formula's place in a league.
pub struct Entry {
    pub name: String,
    pub title: String,
    /// `None` for the user's own.
    pub rival: Option<&'static Rival>,
    /// In the domain's unit.
    pub expression: String,
    pub terms: usize,
    /// `None` if a player cannot work it out.
    pub effort: Option<u32>,
    pub scored: Scored,
    /// On all the positions, whatever the formula was meant for.
    pub scores: Scores,
    /// Whether each position is inside its stated domain.
    stated: Vec<bool>,
    /// On those inside its stated domain, if any are.
    pub inside: Option<Scores>,
    /// On each of [`Band::ALL`], for a study beyond the home board.
    pub bands: [Option<Scores>; 3],
    /// Its RMSE minus that of the formula that it is measured against.
    pub behind: Option<Difference>,
    /// That formula's scores inside this one's stated domain.
    pub other_inside: Option<Scores>,
}

impl Entry {
    /// Scores a shipped formula. `among` must choose something.
    pub fn of_rival(rival: &'static Rival, domain: &Domain, among: Among) -> Result<Self> {
        let mut scored = domain.score(rival)?;
        let mut expression = rival.expression(domain.unit());
        if rival.lacks_constant {
            let constant = scored.among(domain, among).expect("something is chosen").mean;
            scored = scored.plus(domain, constant);
            expression +=
                &format!(" {} {}", if constant < 0.0 { '-' } else { '+' }, constant.abs());
        }
        let extra = u32::from(rival.lacks_constant);
        let own = Self::new(&rival.name, scored, domain.ground(rival)?, Some(rival), domain, among);
        Ok(Self {
            title: rival.title.clone(),
            expression,
            terms: rival.formula.steps().len() + extra as usize,
            effort: rival.formula.effort().map(|effort| effort + extra),
            ..own
        })
    }

    pub fn of_user(formula: &Feature, domain: &Domain, among: Among) -> Result<Self> {
        let Feature { name, expression } = formula;
        let scored = Scored::new(domain, domain.evaluate(formula)?);
        Ok(Self {
            expression: expression.to_string(),
            terms: expression.terms(),
            effort: expression.is_for_players().then(|| expression.effort()),
            ..Self::new(name, scored, vec![true; domain.len()], None, domain, among)
        })
    }

    /// An entry with its scores, and nothing yet about its formula.
    pub fn new(
        name: &str,
        scored: Scored,
        stated: Vec<bool>,
        rival: Option<&'static Rival>,
        domain: &Domain,
        among: Among,
    ) -> Self {
        // A count with no constant of its own gets its best one wherever it is scored.
        let on = |is_in: &dyn Fn(usize) -> bool| {
            let among = |seen: &Sighting| among(seen) && is_in(seen.index);
            let scores = scored.among(domain, &among)?;
            match rival {
                Some(rival) if rival.lacks_constant => {
                    scored.plus(domain, scores.mean).among(domain, &among)
                }
                _ => Some(scores),
            }
        };
        let in_band = |band: Band| on(&|row| Band::of(&domain.positions()[row]) == band);
        Self {
            name: name.into(),
            title: name.into(),
            rival,
            expression: String::new(),
            terms: 0,
            effort: None,
            scores: on(&|_| true).expect("something is chosen"),
            inside: on(&|row| stated[row]),
            bands: if domain.is_wide() { Band::ALL.map(in_band) } else { [None; 3] },
            behind: None,
            other_inside: None,
            scored,
            stated,
        }
    }

    /// Sets it beside another formula, on the same games.
    pub fn measure_against(&mut self, other: &Self, domain: &Domain, among: Among) {
        let [ours, theirs] = [&*self, other].map(|entry| entry.scored.draws(domain, among));
        self.behind = Some(Difference::new(self.scores.rmse - other.scores.rmse, ours, theirs));
        self.other_inside =
            other.scored.among(domain, &|seen| among(seen) && self.stated[seen.index]);
    }

    /// The share of the weight that lies inside its stated domain.
    pub fn coverage(&self) -> f64 {
        self.inside.map_or(0.0, |inside| inside.weight / self.scores.weight)
    }

    /// Whether `scores` includes positions that the formula never claimed.
    pub fn is_outside(&self) -> bool {
        self.inside.map_or(0, |inside| inside.positions) < self.scores.positions
    }

    pub fn is_published(&self) -> bool {
        self.rival.is_some_and(|rival| rival.command.is_none())
    }
}
