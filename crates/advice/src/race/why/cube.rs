//! How near a cube decision is: the chance against the take point, the market losers, and the pips
//! that would change it.

use itertools::Itertools;
use pipple_engine::error::{Remedy, Result};
use pipple_engine::game::Player;
use pipple_engine::text::{fixed, listed, percent, spelled};
use serde::Serialize;

use crate::race::evaluation::VISIBLE;
use crate::race::figures::outcomes;
use crate::race::nearby::NearbyRace;
use crate::race::verdict::why_no_double;
use crate::{Action, Evaluation, NextRolls, Solver};

/// Fewer gammons than this are not worth a word.
const FEW_GAMMONS: f64 = 0.005;
/// Further from a cash than so many pips, the race that is too good is another kind of race.
const NEAR_A_CASH: u32 = 12;

/// What [`Solver::cube_why`] finds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CubeWhy {
    /// The reasons, in words.
    pub sentence: String,
    /// The roller's chance of winning at which this race becomes a pass, read between the last take
    /// and the first pass of `nearby`, or exact if his opponent has one roll left. `None` if
    /// he cannot double, or no nearby race shows it.
    pub take_point: Option<f64>,
    /// As in [`NextRolls`]. `None` unless a double would be taken.
    pub market_losers: Option<f64>,
    /// The race with fewer and more pips for the opponent, in order, itself among them.
    #[serde(skip)]
    pub nearby: Vec<NearbyRace>,
}

/// The chance at which a take is worth just what a pass is, on a straight line between the two.
fn between(nearby: &[NearbyRace]) -> Option<f64> {
    let turns = nearby.iter().tuple_windows().filter(|(a, b)| !a.is_pass() && b.is_pass());
    let (take, pass) = turns.min_by_key(|(take, _)| take.change.abs())?;
    let (low, high) = take.decision.double_take.zip(pass.decision.double_take)?;
    Some(take.win + (pass.win - take.win) * ((1.0 - low) / (high - low)).clamp(0.0, 1.0))
}

fn chance_words(race: &Evaluation, take_point: Option<f64>) -> String {
    let chances = race.chances.expect("a race with a cube has chances");
    let about = if chances.win >= 1.0 - VISIBLE { "" } else { race.method().about() };
    let kinds = ["wins a gammon", "wins a backgammon", "loses a gammon", "loses a backgammon"];
    let gammons = (1..5).map(|at| (at, outcomes(chances)[at]));
    let gammons = gammons.filter(|&(at, chance)| race.counts(at) && chance >= FEW_GAMMONS);
    let gammons = gammons.map(|(at, chance)| format!("{} {}", kinds[at - 1], percent(chance, 1)));
    let mut wins = format!("X wins {about}{}.", percent(chances.win, 1));
    if let gammons @ [_, ..] = &gammons.collect_vec()[..] {
        wins += &format!(" He {} of the time.", listed(gammons.to_vec()));
    }
    let Some(point) = take_point else { return wins };
    format!(
        "{wins} {}, O should pass once X wins about {}. So O needs {} to take, and he has {}.",
        if race.game.away().is_some() { "At this score" } else { "For money" },
        percent(point, 1),
        percent(1.0 - point, 1),
        percent(1.0 - chances.win, 1)
    )
}

fn market_words(rolls: &NextRolls) -> String {
    let share = rolls.market_losers.unwrap_or(0.0);
    let losers = format!(
        "If X waits, he loses his market {}{} of the time: that often, one roll each makes it a pass.",
        rolls.market_losers_method.about(),
        percent(share, usize::from(share < 0.095))
    );
    match (rolls.rolls_that_finish(), share > 0.0) {
        (0, true) => losers,
        (0, false) => "X has no market losers: after one roll each, it is never a pass.".into(),
        (off, true) => format!("{losers} And {off} of his 36 rolls end the game at once."),
        (off, false) => {
            format!("If X waits, {off} of his 36 rolls end the game before he can double.")
        }
    }
}

/// The nearest change of the opponent's pips to each other action, on both sides.
fn pip_words(race: &Evaluation, nearby: &[NearbyRace]) -> Vec<String> {
    let (double, is_free) = (race.game.double_word(), race.game.is_free_for(Player::Roller));
    let action = |it: &NearbyRace| match it.decision.action {
        Action::TooGood => format!("too good to {double}"),
        Action::DoublePass if race.decision.is_some_and(|it| it.action == Action::TooGood) => {
            "time to cash".into()
        }
        Action::DoublePass => "a pass".into(),
        Action::NoDouble | Action::DoubleTake if is_free => "a take".into(),
        Action::DoubleTake if race.decision.is_some_and(|it| it.take_loss(true) > 0.0) => {
            "a take".into()
        }
        Action::DoubleTake => format!("a {double}"),
        _ => format!("no {double}"),
    };
    let own = nearby.iter().position(|it| it.change == 0).expect("the race is among them");
    let mut sentences = Vec::new();
    let is_too_good = nearby[own].decision.action == Action::TooGood;
    if is_too_good && nearby[0].change.unsigned_abs() > NEAR_A_CASH {
        return vec!["A few pips either way would not change that.".into()];
    }
    let sides = [
        (nearby[own..].iter().collect_vec(), "more"),
        (nearby[..=own].iter().rev().collect(), "fewer"),
    ];
    for (races, way) in sides {
        for turn in races.into_iter().unique_by(|it| action(it)).skip(1) {
            let count = turn.change.unsigned_abs();
            let change = match (sentences.is_empty(), count) {
                (true, 1) => format!("one pip {way} for O"),
                (true, _) if way == "more" => format!("{} more pips for O", spelled(count)),
                (true, _) => format!("{} pips fewer for O", spelled(count)),
                (false, _) => format!("{} {way}", spelled(count)),
            };
            sentences.push(format!("With {change}, it is {}.", action(turn)));
        }
    }
    if sentences.is_empty() {
        // The search went down from a pass, and up from anything else.
        let is_pass = nearby[own].is_pass();
        let (end, way) = if is_pass { (nearby.first(), "fewer") } else { (nearby.last(), "more") };
        let reach = end.map(|it| it.change.unsigned_abs()).filter(|&reach| reach > 1);
        let same =
            |reach| format!("Even with {} pips {way} for O, it is the same.", spelled(reach));
        sentences.extend(reach.map(same));
    }
    sentences
}

impl Solver {
    /// The take point when the opponent has one roll left, so that he can never use the cube.
    fn last_roll_point(&self, race: &Evaluation) -> Option<f64> {
        let is_last = race.opponent.as_ref()?.distribution.get(1)? >= &(1.0 - 1e-12);
        (is_last && !race.is_gammon_possible())
            .then(|| 1.0 - race.game.dead_take_point(self.table(), Player::Opponent))
    }

    /// Says how near the cube decision of a race is, and finds the nearby races that show it.
    ///
    /// # Errors
    /// There is contact or no opponent, or it was cancelled.
    pub fn cube_why(&self, race: &Evaluation) -> Result<CubeWhy> {
        race.setup.check_race()?;
        let alone = || Remedy::Dice.mends("one side alone has no cube, and its plays need dice");
        let decision = race.decision.ok_or_else(alone)?;
        if decision.action == Action::CannotDouble {
            let cause = why_no_double(&race.game);
            let sentence = format!("{} He cannot double: {cause}.", chance_words(race, None));
            return Ok(CubeWhy { sentence, take_point: None, market_losers: None, nearby: vec![] });
        }
        let nearby = self.nearby(race)?;
        let take_point = self.last_roll_point(race).or_else(|| between(&nearby));
        let rolls = match &race.next_rolls {
            _ if decision.take_loss(true) > 0.0 => None,
            Some(rolls) => Some(rolls.clone()),
            None => Some(self.rolls(&race.setup)?),
        };
        let waiting = match (&rolls, decision.action) {
            (Some(rolls), _) => market_words(rolls),
            (None, Action::TooGood) => format!(
                "O would pass, which is worth 1 to X, but playing on for the gammon is worth {}.",
                fixed(decision.no_double, 3)
            ),
            (None, _) => "X has already lost his market, so he should cash.".into(),
        };
        let is_free = race.game.is_free_for(Player::Roller) && rolls.is_some();
        let free = "X risks nothing by doubling, since any loss already loses the match.";
        let free = is_free.then(|| free.into());
        let sentences = [chance_words(race, take_point), waiting].into_iter().chain(free);
        Ok(CubeWhy {
            sentence: sentences.chain(pip_words(race, &nearby)).join(" "),
            take_point,
            market_losers: rolls.and_then(|rolls| rolls.market_losers),
            nearby,
        })
    }
}
