//! Who takes part in a league.

use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_formulas::features::{Unit, rivals};
use pipple_formulas::rules::{Adjustment, Case, CubeRule, Look, Reckoning, Verdict};
use pipple_lab::domain::values;
use pipple_lab::league::Origin;

use super::Race;

#[derive(Clone)]
pub(crate) struct Entrant {
    pub rule: CubeRule,
    pub origin: Origin,
}

fn trice_for_epcs(name: &str, title: &str, about: &str, count: Vec<Adjustment>) -> CubeRule {
    let steps = [["limit", "floor((L - 1) / 7 + 0.5) - 3", "the rolls, (L − 1)/7 rounded, less 3"]];
    let tests = ["T - L >= limit - 2", "T - L >= limit - 1", "T - L <= limit"];
    let method = Reckoning::new(&[], &steps, tests, None).expect("the rule is well formed");
    let about =
        format!("Walter Trice's rule for pips against rolls, on effective pip counts {about}.");
    CubeRule::of_one_case(name, title, &about, Case::only(count, method))
}

fn benjamin(count: Vec<Adjustment>) -> Result<CubeRule> {
    let spread =
        "if(p1 + p2 > men * if(men % 2, 0.4, 0.5), 0, 1 + (p1 + p2 <= 4) + (p1 + p2 <= 1))";
    let words = "both sides' sum of 3 with at most one man on the two lowest points, 2 with up to \
        four, 1 with more, and 0 with over half the men there (40% of an odd number)";
    let looks =
        vec![Look::new("V", &format!("{spread} + opponent({spread})"), Some(words.into()))?];
    let last = "if(L >= 40, 1.1 * L - 1, if(L >= 30, 1.2 * L - 5, L + (L > 25))) + (V - 3) / 2";
    let words = "1.1 L − 1 from 40, 1.2 L − 5 from 30, L + 1 above 25, or else L; plus (V − 3)/2";
    let tests = ["T >= last - 3", "T >= last - 2.25", "T <= last"];
    let method = Reckoning::new(&looks, &[["last", last, words]], tests, None)?;
    let about = "Art Benjamin's rule, on effective pip counts as our formulas estimate them. It is not \
        meant for two pippish sides, or two rollish ones.";
    let case = Case { looks, ..Case::only(count, method) };
    Ok(CubeRule::of_one_case("benjamin", "Benjamin on EPCs", about, case))
}

impl Entrant {
    pub(crate) fn shipped() -> impl Iterator<Item = Self> {
        CubeRule::shipped().iter().map(|rule| {
            let is_ours = ["pocket", "expert", "pipple"].contains(&rule.name());
            let origin = if is_ours { Origin::Ours } else { Origin::Published };
            Self { rule: rule.clone(), origin }
        })
    }

    /// Two rules on estimated effective pip counts, and Trice's on the solver's too.
    pub(crate) fn for_epcs() -> [Self; 3] {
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
        let benjamin = benjamin(count.clone()).expect("the rule is well formed");
        let estimated = trice_for_epcs("trice_epc", "Trice on EPCs", about, count);
        let about = "as the solver finds them. No player has these: it is a yardstick";
        let exact = trice_for_epcs("trice_exact_epc", "Trice on exact EPCs", about, Vec::new());
        [
            Self { rule: estimated, origin: Origin::Published },
            Self { rule: benjamin, origin: Origin::Published },
            Self { rule: exact, origin: Origin::Yardstick },
        ]
    }

    pub(crate) fn verdicts(&self, races: &[Race], context: &Context) -> Result<Vec<Verdict>> {
        let rule = &self.rule;
        if self.origin != Origin::Yardstick {
            return races.iter().map(|race| rule.verdict(&race.sides)).collect();
        }
        let sides = races.iter().flat_map(|race| race.sides).collect_vec();
        let epcs = values(&sides, context)?.into_iter().map(|pipples| pipples * PIPS_PER_PIPPLE);
        Ok(epcs
            .tuples()
            .map(|(l, t)| rule.cases[0].method.judge([l, t]).expect("EPCs are finite"))
            .collect())
    }
}
