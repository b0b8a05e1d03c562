//! The quick method's answer to a question.

use pipple_engine::board::{MEN, Position};
use pipple_engine::game::Player;
use pipple_engine::solve::quick::{Care, Duel, Tables};
use pipple_engine::solve::{Lanes, Values};

use super::figures::{Figures, Plan, Question, Standing, Wanted, chances};
use super::{Decision, Method, WinMethod};

/// At a glance, not doubling is surely right if doubling loses this many margins.
const CLEAR_CUBE: f64 = 2.0;
/// And a play is surely the best if it leads by this part of a margin. That can be small,
/// because the plays of one roll share most of their error.
const CLEAR_PLAY: f64 = 0.02;

/// The figures after each play, their margin, and whether more care would change them.
type Replies = (Vec<Standing>, f64, bool);

/// The chains of one race and of the turn after its plays, which serve for any score and cube.
pub(super) struct Duels<'a> {
    before: Duel<'a>,
    replies: Option<Duel<'a>>,
}

fn joined(before: Figures, (afters, margin, _): Replies) -> Figures {
    let margin = before.margin.max(margin);
    Figures { afters, ..before }.with_margin(margin)
}

fn unknown() -> Figures {
    Figures {
        win: None,
        chances: None,
        decision: None,
        afters: Vec::new(),
        method: Method::Estimated,
        win_method: WinMethod::Quick,
        margin: 0.0,
    }
}

impl Question<'_> {
    /// The equities before the roll do not depend on the dice.
    pub(crate) fn estimate(&self, tables: &Tables) -> Figures {
        let ((before, _), replies) =
            rayon::join(|| self.before(tables, Care::Full), || self.replies(tables, Care::Full));
        joined(before, replies)
    }

    pub(super) fn duels<'a>(&self, tables: &'a Tables) -> Duels<'a> {
        let (before, replies) = rayon::join(
            || self.duel_before(tables, Care::Full),
            || self.duel_after(tables, Care::Full),
        );
        Duels { before, replies }
    }

    /// The same as [`Self::estimate`], from the duels of this race in any game.
    pub(super) fn estimate_by(&self, duels: &Duels) -> Figures {
        joined(self.read_before(&duels.before), self.read_replies(duels.replies.as_ref()))
    }

    /// The same for a turn in which he did not double, and perhaps played to `after`. A glance is
    /// enough for a choice that was clearly right, and its figures then have a wider margin.
    pub(crate) fn estimate_turn(&self, tables: &Tables, after: Option<Position>) -> Figures {
        let (mut before, is_rough) = self.before(tables, Care::Glance);
        let is_close = |it: Decision| it.double_loss(true) < CLEAR_CUBE * it.margin;
        if is_rough && before.decision.is_some_and(is_close) {
            before = self.before(tables, Care::Full).0;
        }
        let (mut afters, mut margin, is_rough) = self.replies(tables, Care::Glance);
        let made = self.race.afters.iter().position(|&left| Some(left) == after);
        // Plays with the very same value are equivalent, so a closer look would not part them.
        let is_rival = |it: &Standing| {
            let lead = made.map_or(f64::MIN, |made| afters[made].value - it.value);
            lead < CLEAR_PLAY * margin && lead.abs() > 1e-6
        };
        if is_rough && afters.iter().any(is_rival) {
            (afters, margin, _) = self.replies(tables, Care::Full);
        }
        Figures { afters, margin, ..before }
    }

    fn plan_for(&self, duel: Option<&Duel>) -> Plan {
        let is_whole = self.wanted == Wanted::Everything;
        let has_gammon = duel.is_none_or(Duel::has_gammon_in_doubt);
        // With a gammon in doubt, the wins also keep the equities within bounds.
        self.plan(is_whole || has_gammon, is_whole && has_gammon)
    }

    fn duel_before<'a>(&self, tables: &'a Tables, care: Care) -> Duel<'a> {
        let [roller, opponent] = self.race.sides;
        Duel::new(tables, Player::Roller, [&[roller], &[opponent]], care)
    }

    /// There is none if every play ends the game.
    fn duel_after<'a>(&self, tables: &'a Tables, care: Care) -> Option<Duel<'a>> {
        let (opponent, afters) = (self.race.sides[Player::Opponent], &self.race.afters);
        let unfinished: Vec<Position> = afters.iter().copied().filter(|a| !a.is_off()).collect();
        (!unfinished.is_empty())
            .then(|| Duel::new(tables, Player::Opponent, [&unfinished, &[opponent]], care))
    }

    /// The figures before the roll, and whether more care would change them.
    fn before(&self, tables: &Tables, care: Care) -> (Figures, bool) {
        let care = match self.wanted {
            Wanted::Plays if self.race.sides[Player::Roller].men() < MEN => {
                return (unknown(), false);
            }
            Wanted::Plays => Care::Glance,
            _ => care,
        };
        let duel = self.duel_before(tables, care);
        (self.read_before(&duel), duel.is_rough)
    }

    fn read_before(&self, duel: &Duel) -> Figures {
        let (roller, mut figures) = (self.race.sides[Player::Roller], unknown());
        let plan = self.plan_for(Some(duel));
        if self.wanted != Wanted::Plays {
            let before = duel.solve_sets(&plan.0).remove(0);
            let values = Values { before, afters: Vec::new() };
            figures =
                self.read(&plan, values, Method::Estimated).with_margin(duel.margin(&plan.0[0]));
        }
        if figures.chances.is_none() && (self.wanted == Wanted::Everything || roller.men() == MEN) {
            let [[win, won @ ..], [_, lost @ ..]] = duel.usual_endings();
            figures.chances = Some(chances(figures.win.unwrap_or(win), won, lost));
        }
        figures
    }

    fn replies(&self, tables: &Tables, care: Care) -> Replies {
        self.read_replies(self.duel_after(tables, care).as_ref())
    }

    fn read_replies(&self, duel: Option<&Duel>) -> Replies {
        let afters = &self.race.afters;
        if afters.is_empty() {
            return (Vec::new(), 0.0, false);
        }
        let plan = self.plan_for(duel);
        let lanes = Lanes::joined(&plan.0);
        let mut replies = duel.iter().flat_map(|duel| duel.solve_sets(&plan.0));
        let values = |after: &Position| match after.is_off() {
            true => self.race.finished(&lanes),
            false => lanes.all_for_mover(Player::Opponent, &replies.next().expect("one a play")),
        };
        let standings = self.standings(&plan, &afters.iter().map(values).collect::<Vec<_>>());
        let (margin, is_rough) = duel.map(|duel| (duel.margin(&plan.0[0]), duel.is_rough)).unzip();
        (standings, margin.unwrap_or(0.0), is_rough == Some(true))
    }
}
