//! Who takes part in a league.

use itertools::Itertools;

use super::Race;
use crate::domain::values;
use crate::scorer::Origin;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_formulas::features::{Unit, rivals};
use pipple_formulas::rules::{Adjustment, CubeRule, Reckoning, Verdict};

#[derive(Clone)]
pub struct Entrant {
    pub rule: CubeRule,
    pub origin: Origin,
}

fn trice_for_epcs(name: &str, title: &str, about: &str, count: Vec<Adjustment>) -> CubeRule {
    let steps = [["lead", "T - L", ""], ["limit", "L / 7 - 3", ""]];
    let tests = ["lead >= limit - 2", "lead >= limit - 1", "lead <= limit"];
    let method = Reckoning::new(&steps, tests, None).expect("the rule is well formed");
    let about = format!("Walter Trice's rule for effective pip counts, {about}.");
    CubeRule { name: name.into(), title: title.into(), about, bearoff_men: None, count, method }
}

impl Entrant {
    pub fn shipped() -> impl Iterator<Item = Self> {
        CubeRule::shipped().iter().map(|rule| {
            let is_ours = ["pocket", "expert", "pipple"].contains(&rule.name());
            let origin = if is_ours { Origin::Ours } else { Origin::Published };
            Self { rule: rule.clone(), origin }
        })
    }

    /// Trice's rule on estimated effective pip counts, and on the solver's.
    pub fn for_epcs() -> [Self; 2] {
        let [race, bearoff] = ["pipple_race", "pipple_play"].map(|name| {
            let rival = rivals().iter().find(|rival| rival.name == name);
            rival.expect("it ships").expression(Unit::Pips)
        });
        let words =
            "the effective pips, by `pipple_race` with a man outside and else `pipple_play`";
        let count = format!("if(outside > 0, {race}, {bearoff})").parse();
        let count = count.and_then(|count| Adjustment::new(count, 1.0, false, Some(words.into())));
        let (about, count) =
            ("as our formulas estimate them", vec![count.expect("it is for players")]);
        let estimated = trice_for_epcs("trice_epc", "Trice, estimated EPC", about, count);
        let about = "as the solver finds them. No player has these: it is a yardstick";
        let exact = trice_for_epcs("trice_exact_epc", "Trice, exact EPC", about, Vec::new());
        [
            Self { rule: estimated, origin: Origin::Published },
            Self { rule: exact, origin: Origin::Yardstick },
        ]
    }

    pub fn verdicts(&self, races: &[Race], context: &Context) -> Result<Vec<Verdict>> {
        let rule = &self.rule;
        if self.origin != Origin::Yardstick {
            return races.iter().map(|race| rule.verdict(&race.sides[0], &race.sides[1])).collect();
        }
        let sides = races.iter().flat_map(|race| race.sides).collect_vec();
        let epcs = values(&sides, context)?.into_iter().map(|pipples| pipples * PIPS_PER_PIPPLE);
        Ok(epcs
            .tuples()
            .map(|(l, t)| rule.method.judge([l, t]).expect("EPCs are finite"))
            .collect())
    }
}
