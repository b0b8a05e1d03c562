//! Fits our rule for bearoffs: first the count, then the thresholds and the winning chance on it.

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::Bearoffs;
use pipple_formulas::features::{Formula, Term, vocabulary};
use pipple_formulas::rules::{Adjustment, Call, Case, CubeRule, Reckoning};
use pipple_lab::domain::{Domain, Measure, Sample};
use pipple_lab::search::Wanted;
use rayon::prelude::*;
use serde::Serialize;

use crate::cube_league::{Costs, FITTED, Race};

const MOST_TERMS: usize = 12;
/// Thresholds are whole percentages of the roller's count, plus a multiple of this.
const THRESHOLD_STEP: i32 = 5;

/// A lead in pipples that depends on the roller's count L: `percent` of L, plus `plus`.
#[derive(Clone, Copy, Serialize)]
struct Threshold {
    percent: f64,
    plus: f64,
}

/// The winning chance in percent: `50 + scale × (T − L + roll) / (L + base)`.
#[derive(Clone, Copy, Serialize)]
struct Chance {
    scale: f64,
    roll: f64,
    base: f64,
}

/// The numbers of a rule for bearoffs.
#[derive(Clone, Serialize)]
pub(crate) struct BearoffNumbers {
    men: u8,
    double: Threshold,
    redouble: Threshold,
    take: Threshold,
    chance: Chance,
    count: IndexMap<String, f64>,
}

fn signed(number: f64) -> String {
    match number {
        0.0 => String::new(),
        ..0.0 => format!(" - {}", -number),
        _ => format!(" + {number}"),
    }
}

fn reckoning(
    thresholds: [Threshold; 3],
    Chance { scale, roll, base }: Chance,
) -> Result<Reckoning> {
    let tests = Call::ALL.map(|call| {
        let Threshold { percent, plus } = thresholds[call];
        let sign = if call == Call::Take { "<=" } else { ">=" };
        format!("T - L {sign} ({percent} * L{}) / 100", signed(100.0 * plus))
    });
    let chance = format!("50 + {scale} * (T - L{}) / max(L{}, 1)", signed(roll), signed(base));
    Reckoning::new(&[], &[], tests.each_ref().map(String::as_str), Some([&chance, ""]))
}

/// A race as the thresholds see it.
struct Seen {
    counts: [f64; 2],
    weight: f64,
    win: f64,
    costs: Costs,
}

/// The rule that loses least on `races`, which are bearoffs with at most `men` a side.
pub(crate) fn search_bearoffs(
    races: &[Race],
    men: u8,
    context: &Context,
) -> Result<(CubeRule, BearoffNumbers)> {
    let counts = find_counts(races, context)?;
    context.stage("Fitting the thresholds", 0);
    let candidates = counts.into_iter().map(|count| {
        let case = |race: &Race| Seen {
            counts: race.sides.map(|side| count.value(&side)),
            weight: race.weight,
            win: race.win(),
            costs: race.costs(),
        };
        let cases = races.iter().map(case).collect_vec();
        let best = Call::ALL.map(|call| best_threshold(&cases, call));
        (
            best.iter().map(|(loss, _)| loss).sum::<f64>(),
            best.map(|(_, threshold)| threshold),
            count,
            cases,
        )
    });
    let best = candidates.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a search finds some formula");
    let (_, [double, redouble, take], count, cases) = best;
    let chance = best_chance(&cases);
    let line =
        |it: &Term| Adjustment::new(it.feature.expression.clone(), it.coefficient, false, None);
    let lines = count.steps().into_iter().map(line).try_collect()?;
    let case = Case::only(lines, reckoning([double, redouble, take], chance)?);
    let about = "Ours for bearoffs, with counts in pipples.";
    let mut rule = CubeRule::of_one_case(FITTED, "Newly fitted", about, case);
    rule.bearoff_men = Some(men);
    Ok((rule, BearoffNumbers { men, double, redouble, take, chance, count: count.coefficients() }))
}

/// The best whole-number count of each length.
fn find_counts(races: &[Race], context: &Context) -> Result<Vec<Formula>> {
    // An error in the count matters most where the race is close. Lopsided races keep a little weight.
    let closeness = |win: f64| 0.05 + 4.0 * win * (1.0 - win);
    let sides = races
        .iter()
        .flat_map(|race| race.sides.map(|side| (side, None, race.weight * closeness(race.win()))));
    let bearoffs = Bearoffs::solve(Bearoffs::enumerate(), &Context::default());
    let domain = Domain::solve(Sample::of(sides), Measure::PIPPLES, &bearoffs, context)?;
    let candidates = &vocabulary();
    let wanted =
        Wanted { candidates, kept: &[], most_terms: MOST_TERMS, most_effort: None, start: None };
    let found = wanted.find(&domain, domain.weights(), context)?;
    Ok(found.into_iter().map(|found| found.whole).collect())
}

/// The first of the choices with the least cost, and that cost.
fn cheapest<T: Copy + Send + Sync>(choices: &[T], cost: impl Fn(T) -> f64 + Sync) -> (f64, T) {
    let costs: Vec<(f64, T)> = choices.par_iter().map(|&choice| (cost(choice), choice)).collect();
    costs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are choices")
}

fn best_threshold(cases: &[Seen], call: Call) -> (f64, Threshold) {
    let is_take = call == Call::Take;
    let stakes = cases.iter().map(|case| {
        let [no, yes] = case.costs[call];
        (case.counts, no > yes, case.weight * no.max(yes))
    });
    let stakes = stakes.filter(|&(.., stake)| stake > 0.0).collect_vec();
    let choices = iproduct!(0..=25, -24..=16).map(|(percent, steps)| Threshold {
        percent: percent.into(),
        plus: (THRESHOLD_STEP * steps).into(),
    });
    cheapest(&choices.collect_vec(), |threshold| {
        let says_yes = |[l, t]: [f64; 2]| {
            let limit = (threshold.percent * l + 100.0 * threshold.plus) / 100.0;
            if is_take { t - l <= limit } else { t - l >= limit }
        };
        stakes
            .iter()
            .map(|&(counts, right, stake)| f64::from(says_yes(counts) != right) * stake)
            .sum()
    })
}

fn best_chance(cases: &[Seen]) -> Chance {
    let choices = iproduct!(4..=40, 8..=12, 0..=20).map(|(scale, roll, base)| Chance {
        scale: (10 * scale).into(),
        roll: (5 * roll).into(),
        base: (50 * base).into(),
    });
    let squares = |Chance { scale, roll, base }| {
        let square = |&Seen { counts: [l, t], weight, win, .. }: &Seen| {
            let percent = 50.0 + scale * (t - l + roll) / (l + base).max(1.0);
            weight * ((percent / 100.0).clamp(0.0, 1.0) - win).powi(2)
        };
        cases.iter().map(square).sum()
    };
    cheapest(&choices.collect_vec(), squares).1
}
