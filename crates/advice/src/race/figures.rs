//! The two-sided figures of one race in one game, by whichever solver.

use super::Method;
use pipple_engine::board::Position;
use pipple_engine::context::Context;
use pipple_engine::game::{Chances, Game, MatchTable, Player};
use pipple_engine::solve::quick::{Duel, Tables};
use pipple_engine::solve::{Equities, Lanes, Race, Values, is_gammon_possible};

/// A race in a game.
pub struct Question<'a> {
    pub race: Race,
    pub game: Game,
    pub table: &'a MatchTable,
    /// False if no game was given, so that plays are ranked without a cube.
    pub has_cube: bool,
}

/// The roller's figures before the roll, or after a play.
#[derive(Clone, Copy)]
pub struct Standing {
    /// When both play only to win.
    pub win: f64,
    pub chances: Option<Chances>,
    /// Normalised. Before the roll, it is that of not doubling.
    pub value: f64,
}

pub struct Figures {
    pub before: Standing,
    pub afters: Vec<Standing>,
    /// The roller's equity if his double is taken, and if it is beavered.
    pub doubled: Option<(f64, Option<f64>)>,
    pub method: Method,
}

/// The exact money equities of each of [`Race::turns`], for the roller.
pub type Money = Vec<Equities>;

/// The sets of lanes that a question needs, in order: wins, the cube, the plays and the chances.
struct Plan([Lanes; 4]);

/// Rounding may leave a sum a hair outside its range.
fn chances(win: f64, won: [f64; 2], lost: [f64; 2]) -> Chances {
    let within = |most: f64, [gammon, backgammon]: [f64; 2]| {
        let gammon = gammon.clamp(0.0, most);
        [gammon, backgammon.clamp(0.0, gammon)].map(|chance| chance + 0.0)
    };
    let win = win.clamp(0.0, 1.0);
    Chances { win, won: within(win, won), lost: within(1.0 - win, lost) }
}

fn as_chance(wins_less_losses: f64) -> f64 {
    ((1.0 + wins_less_losses) / 2.0).clamp(0.0, 1.0)
}

impl Plan {
    fn start(&self, set: usize) -> usize {
        self.0[..set].iter().map(Lanes::len).sum()
    }

    fn standing(&self, values: &[f64], value_lane: usize, is_gammonless: bool) -> Standing {
        let win = as_chance(values[0]);
        let chances = match values[self.start(3)..] {
            [_, wins, a, b, c, d] => Some(chances(as_chance(wins), [a, b], [c, d])),
            _ => is_gammonless.then(|| chances(win, [0.0; 2], [0.0; 2])),
        };
        Standing { win, chances, value: values[value_lane] }
    }
}

impl Question<'_> {
    fn is_gammonless(&self) -> bool {
        !self.race.turns().any(|turn| is_gammon_possible(&turn))
    }

    /// Whether the money equities without gammons answer it.
    pub fn is_plain(&self) -> bool {
        self.game.score.is_none() && self.game.max_cube.is_none() && self.is_gammonless()
    }

    fn plan(&self, wins: Lanes, has_chances: bool) -> Plan {
        let (game, table) = (&self.game, self.table);
        let is_cubeless = !self.has_cube && !self.race.afters.is_empty();
        Plan([
            wins,
            Lanes::cubeful(game, table),
            if is_cubeless { Lanes::cubeless(game, table) } else { Lanes::default() },
            if has_chances { Lanes::chances(game, table) } else { Lanes::default() },
        ])
    }

    fn read_plays(&self, plan: &Plan, afters: &[Vec<f64>]) -> Vec<Standing> {
        let (lane, is_gammonless) =
            (plan.start(2 - usize::from(self.has_cube)), self.is_gammonless());
        afters.iter().map(|values| plan.standing(values, lane, is_gammonless)).collect()
    }

    fn read(&self, plan: &Plan, values: &Values, method: Method) -> Figures {
        Figures {
            before: plan.standing(&values.before, plan.start(1), self.is_gammonless()),
            afters: self.read_plays(plan, &values.afters),
            doubled: plan.0[1].doubled(&values.before[plan.start(1)..]),
            method,
        }
    }

    /// The answer to a plain question.
    pub fn by_money(&self, money: &Money) -> Figures {
        let standing = |equities: &Equities, game: Option<Game>| Standing {
            win: equities.win(),
            chances: Some(chances(equities.win(), [0.0; 2], [0.0; 2])),
            value: equities.in_game(game),
        };
        let take = money[0].double_take();
        let doubled = (take, self.game.beavers.then_some(2.0 * take));
        let after = |equities| standing(equities, self.has_cube.then_some(self.game));
        Figures {
            before: standing(&money[0], Some(self.game)),
            afters: money[1..].iter().map(after).collect(),
            doubled: self.game.can_double(Player::Roller).then_some(doubled),
            method: Method::Exact,
        }
    }

    /// The answer, if no roll or play can change the outcome.
    pub fn certain(&self) -> Option<Figures> {
        let plan = self.plan(Lanes::winning(), true);
        let values = self.race.certain(&Lanes::joined(&plan.0))?;
        Some(self.read(&plan, &values, Method::Exact))
    }

    /// The exact answer with the money equities, if it fits in memory.
    pub fn exact(&self, context: &Context) -> Option<(Figures, Money)> {
        let plan = self.plan(Lanes::money(), !self.is_gammonless());
        let values = self.race.solve(&plan.0, context)?;
        let turns = [&values.before].into_iter().chain(&values.afters);
        let money = turns.map(|values| Equities::from_values(values.iter().copied())).collect();
        Some((self.read(&plan, &values, Method::Exact), money))
    }

    /// The quick method's answer. The figures before the roll do not depend on the dice.
    pub fn estimate(&self, tables: &Tables) -> Figures {
        let (before, afters) =
            rayon::join(|| self.estimate_before(tables), || self.estimate_plays(tables));
        Figures { afters, ..before }
    }

    fn estimate_before(&self, tables: &Tables) -> Figures {
        let [roller, opponent] = self.race.sides;
        let duel = Duel::new(tables, Player::Roller, [&[roller], &[opponent]]);
        let plan = self.plan(Lanes::winning(), duel.has_gammon_in_doubt());
        let before = duel.solve(&Lanes::joined(&plan.0)).remove(0);
        let mut figures =
            self.read(&plan, &Values { before, afters: Vec::new() }, Method::Estimated);
        if !duel.has_gammon_in_doubt() {
            let [won, lost] = duel.usual_endings().map(|[_, gammon, more]| [gammon, more]);
            figures.before.chances = Some(chances(figures.before.win, won, lost));
        }
        figures
    }

    fn estimate_plays(&self, tables: &Tables) -> Vec<Standing> {
        let duel = self.replies(tables);
        let plan = self.plan(Lanes::winning(), duel.as_ref().is_none_or(Duel::has_gammon_in_doubt));
        self.read_plays(&plan, &self.after_plays(duel.as_ref(), &Lanes::joined(&plan.0)))
    }

    /// The opponent's game against the plays that do not end it, if there are any.
    pub fn replies<'t>(&self, tables: &'t Tables) -> Option<Duel<'t>> {
        let Race { sides: [_, opponent], afters } = &self.race;
        let unfinished: Vec<Position> = afters.iter().copied().filter(|a| !a.is_off()).collect();
        (!unfinished.is_empty())
            .then(|| Duel::new(tables, Player::Opponent, [&unfinished, &[*opponent]]))
    }

    /// The roller's lanes after each play, from [`Self::replies`].
    pub fn after_plays(&self, duel: Option<&Duel>, lanes: &Lanes) -> Vec<Vec<f64>> {
        let mut replies = duel.into_iter().flat_map(|duel| duel.solve(lanes));
        let values = |after: &Position| match after.is_off() {
            true => self.race.finished(lanes),
            false => lanes.all_for_mover(Player::Opponent, &replies.next().expect("one a play")),
        };
        self.race.afters.iter().map(values).collect()
    }
}
