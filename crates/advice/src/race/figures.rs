//! The two-sided figures of one race in one game, by whichever solver.

use pipple_engine::context::Context;
use pipple_engine::game::{Chances, Game, MatchTable, Player};
use pipple_engine::solve::{Lanes, Outcome, Race, Values, is_gammon_possible};

use super::{Decision, Method, WinMethod};

/// How much of an answer is asked for. An estimate finds less in less time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Everything,
    /// The cube decision and the plays' values. The chances before the roll may be rough.
    CubeAndPlays,
    /// The plays' values. With a gammon at stake, there are rough chances before the roll too.
    Plays,
}

/// A race in a game.
pub(crate) struct Question<'a> {
    pub race: Race,
    pub game: Game,
    pub table: &'a MatchTable,
    pub wanted: Wanted,
}

/// The roller's figures after a play.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    /// When both play only to win.
    pub win: Option<f64>,
    pub chances: Option<Chances>,
    /// Normalised.
    pub value: f64,
    /// His value if the opponent then doubles and he takes, where the opponent may.
    pub taking: Option<f64>,
}

impl Standing {
    /// Whether the opponent then doubles, and the roller passes.
    pub(crate) fn is_cashed(&self, method: Method) -> bool {
        self.value > -1.0 - method.same_equity() && self.would_pass(method)
    }

    /// Whether the roller would then pass a double, even one that the opponent is too good to give.
    pub(crate) fn would_pass(&self, method: Method) -> bool {
        self.taking.is_some_and(|taking| taking < -1.0 - method.same_equity())
    }
}

/// What was not [`Wanted`] may be missing.
pub(crate) struct Figures {
    pub win: Option<f64>,
    pub chances: Option<Chances>,
    pub decision: Option<Decision>,
    pub afters: Vec<Standing>,
    pub method: Method,
    pub win_method: WinMethod,
    /// How far its equities may be off.
    pub margin: f64,
}

/// The roller's exact values in [`Lanes::money`], for each of [`Race::turns`].
pub(crate) type Money = Vec<[f64; 4]>;

/// The sets of lanes that a question needs, in order: the cube, the wins and the chances.
pub(crate) struct Plan(pub [Lanes; 3]);

/// Rounding may leave a sum a hair outside its range.
pub(crate) fn chances(win: f64, won: [f64; 2], lost: [f64; 2]) -> Chances {
    let within = |most: f64, [gammon, backgammon]: [f64; 2]| {
        let gammon = gammon.clamp(0.0, most);
        [gammon, backgammon.clamp(0.0, gammon)].map(|chance| chance + 0.0)
    };
    let win = win.clamp(0.0, 1.0);
    Chances { win, won: within(win, won), lost: within(1.0 - win, lost) }
}

/// The chances of a win, of winning a gammon and a backgammon, and of losing those.
pub(crate) fn outcomes(chances: Chances) -> [f64; 5] {
    [chances.win, chances.won[0], chances.won[1], chances.lost[0], chances.lost[1]]
}

/// The normalised equity of some chances, from [`Question::outcome_worths`].
pub(crate) fn cubeless_equity(chances: Chances, worths: [f64; 5]) -> f64 {
    let terms = worths.into_iter().zip(outcomes(chances));
    terms.fold(-1.0, |sum, (worth, chance)| sum + worth * chance)
}

fn as_chance(wins_less_losses: f64) -> f64 {
    ((1.0 + wins_less_losses) / 2.0).clamp(0.0, 1.0)
}

impl Figures {
    /// The decision has the same margin as the rest.
    pub(crate) fn with_margin(self, margin: f64) -> Self {
        Self { margin, decision: self.decision.map(|it| Decision { margin, ..it }), ..self }
    }

    /// Puts exact winning chances in place of the estimated ones.
    pub(crate) fn with_wins(mut self, money: &Money) -> Self {
        let wins = [&mut self.win].into_iter().chain(self.afters.iter_mut().map(|a| &mut a.win));
        wins.zip(money).for_each(|(win, lanes)| *win = Some(as_chance(lanes[0])));
        Self { win_method: WinMethod::Exact, ..self }
    }
}

impl Question<'_> {
    fn is_gammonless(&self) -> bool {
        !self.race.turns().any(|turn| is_gammon_possible(&turn))
    }

    /// Whether the money equities without gammons answer it.
    pub(crate) fn is_plain(&self) -> bool {
        self.game.score.is_none() && self.game.max_cube.is_none() && self.is_gammonless()
    }

    /// What each of the [`outcomes`] adds to the normalised equity for each unit of its chance, if
    /// nobody doubles again. A win is counted in place of a loss.
    pub(crate) fn outcome_worths(&self) -> [f64; 5] {
        let lanes = Lanes::cubeless(&self.game, self.table);
        let more = |winner: Player, times: u8| {
            let won = |times: u8| lanes.won(0, Outcome { winner, times });
            won(times) - won(times - 1)
        };
        let [ours, theirs] = Player::BOTH.map(|winner| [more(winner, 2), more(winner, 3)]);
        [2.0, ours[0], ours[1], -theirs[0], -theirs[1]]
    }

    pub(crate) fn plan(&self, has_wins: bool, has_chances: bool) -> Plan {
        let (game, table) = (&self.game, self.table);
        Plan([
            Lanes::cubeful(game, table),
            if has_wins { Lanes::winning() } else { Lanes::default() },
            if has_chances { Lanes::chances(game, table) } else { Lanes::default() },
        ])
    }

    pub(crate) fn standings(&self, plan: &Plan, turns: &[Vec<f64>]) -> Vec<Standing> {
        let is_gammonless = self.is_gammonless();
        let standing = |values: &Vec<f64>| {
            let rest = &values[plan.0[0].len()..];
            let win = rest.first().copied().map(as_chance);
            let chances = match *rest {
                [_, _, wins, a, b, c, d] => Some(chances(as_chance(wins), [a, b], [c, d])),
                _ => win.filter(|_| is_gammonless).map(|win| chances(win, [0.0; 2], [0.0; 2])),
            };
            let taking = plan.0[0].taken(Player::Opponent, values);
            Standing { win, chances, value: values[0], taking }
        };
        turns.iter().map(standing).collect()
    }

    pub(crate) fn read(
        &self,
        plan: &Plan,
        Values { before, afters }: Values,
        method: Method,
    ) -> Figures {
        let doubled = plan.0[0].doubled(&before);
        let Standing { win, chances, value, .. } = self.standings(plan, &[before])[0];
        Figures {
            win,
            chances,
            decision: Some(Decision::of(value, doubled, method)),
            afters: self.standings(plan, &afters),
            method,
            win_method: if method == Method::Exact { WinMethod::Exact } else { WinMethod::Quick },
            margin: 0.0,
        }
    }

    /// The answer to a plain question.
    pub(crate) fn by_money(&self, money: &Money) -> Figures {
        let standing = |&[cubeless, owned, centred, unavailable]: &[f64; 4]| Standing {
            win: Some(as_chance(cubeless)),
            chances: Some(chances(as_chance(cubeless), [0.0; 2], [0.0; 2])),
            value: self.game.owner.map_or(centred, |owner| [owned, unavailable][owner]),
            taking: self.game.can_double(Player::Opponent).then_some(2.0 * owned),
        };
        let (Standing { win, chances, value, .. }, take) = (standing(&money[0]), 2.0 * money[0][3]);
        let doubled = (take, self.game.beavers.then_some(2.0 * take));
        let doubled = self.game.can_double(Player::Roller).then_some(doubled);
        Figures {
            win,
            chances,
            decision: Some(Decision::of(value, doubled, Method::Exact)),
            afters: money[1..].iter().map(standing).collect(),
            method: Method::Exact,
            win_method: WinMethod::Exact,
            margin: 0.0,
        }
    }

    /// The answer, if no roll or play can change the outcome.
    pub(crate) fn certain(&self) -> Option<Figures> {
        let plan = self.plan(true, true);
        Some(self.read(&plan, self.race.certain(&Lanes::joined(&plan.0))?, Method::Exact))
    }

    /// The exact answer, if it fits in memory.
    pub(crate) fn exact(&self, context: &Context) -> Option<Figures> {
        let plan = self.plan(true, !self.is_gammonless());
        Some(self.read(&plan, self.race.solve(&plan.0, context)?, Method::Exact))
    }
}
