//! Fits a rule for every race on the equity that it loses: thresholds for a count, or both together.

mod anneal;
mod bearoffs;
mod chance;
mod sample;
mod stakes;
mod thresholds;
mod vocabulary;
mod wording;

use anneal::{Found, Search, Term};
pub(crate) use bearoffs::{BearoffNumbers, search_bearoffs};
use chance::{Close, FITTED_CHANCES, fit_chance};
use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result, invalid, require};
use pipple_formulas::features::{Expression, Feature};
use pipple_formulas::rules::{Adjustment, Case, CubeRule, count_effort};
use sample::Sample;
use thresholds::{Form, Lines, Piece};
use vocabulary::vocabulary;
use wording::reckoning;

use super::{FITTED, Race};

/// Each round walks on from the best counts of the one before: its walks, their steps, their heat.
const ROUNDS: [(usize, usize, f64); 3] = [(16, 60_000, 1.0), (6, 100_000, 0.7), (2, 150_000, 0.5)];
/// Up to this many adjustments, the thresholds are plain too.
const PLAIN_ADJUSTMENTS: usize = 6;

fn line(text: &str, times: f64, words: &str) -> Result<Adjustment> {
    Adjustment::new(text.parse()?, times, false, Some(words.into()))
}

/// The case with these thresholds, and the winning chance that suits it.
fn finish(mut case: Case, (form, pieces): (Form, &[Piece]), sample: &Sample) -> Case {
    let sums = sample.races.iter().map(|race| case.sums(&race.sides)).collect_vec();
    let in_halves = sums.iter().all(|[l, t]| (2.0 * (t - l)).fract() == 0.0);
    let close =
        sample.races.iter().zip(sums).filter(|(race, _)| FITTED_CHANCES.contains(&race.win()));
    let close = close.map(|(race, [count, other])| Close {
        count,
        beyond: other - count - form.limit(pieces, count),
        percent: 100.0 * race.win(),
        weight: race.weight,
    });
    case.method = reckoning(form, pieces, in_halves, Some(&fit_chance(&close.collect_vec())));
    case
}

/// Thresholds that take the most effort to work, among those of a form.
fn hardest(form: Form) -> Vec<Piece> {
    let count = if let Form::Plain(most) = form { most as i32 } else { 3 };
    let piece = |n: i32| match form {
        Form::Plain(_) => Piece { end: 10 * n, less: 2 * n - 1, over: 4 + n, before: [3, 1] },
        Form::Fine => Piece { end: 10 * n, less: n, over: 4 + n, before: [2 * n; 2] },
    };
    (1..=count).map(piece).collect()
}

fn unfinished(count: Vec<Adjustment>) -> Case {
    Case::only(count, reckoning(Form::Plain(1), &hardest(Form::Plain(1)), true, None))
}

/// The lines that bring a count in any unit near the pips: itself, scaled if need be, and a constant.
fn in_pips(count: &Expression, sample: &Sample) -> Result<Vec<Adjustment>> {
    Adjustment::new(count.clone(), 1.0, false, None)?;
    let sides = sample.races.iter().flat_map(|race| race.sides);
    let point = |side| match count.in_race(&side) {
        Some(value) => Ok((f64::from(side.pips()), value)),
        None => Err(invalid!("`{count}` has no value for `{side}`")),
    };
    let points: Vec<(f64, f64)> = sides.map(point).try_collect()?;
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / points.len() as f64
    };
    let (pips, value) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - pips) * (y - value)) / mean(&|x, _| (x - pips).powi(2));
    require!(
        (1e-6..1e9).contains(&slope),
        "a count must grow with the pips, and `{count}` does not"
    );
    let times = match slope {
        0.7..1.5 => 1.0,
        _ => format!("{:.1e}", 1.1 / slope).parse().map_err(Error::internal)?,
    };
    let excess = (times * value - pips).round();
    let constant = (!(-5.0..=20.0).contains(&excess)).then_some(("1".parse()?, 7.0 - excess));
    let lines = [(count.clone(), times)].into_iter().chain(constant);
    lines.map(|(add, times)| Adjustment::new(add, times, false, None)).collect()
}

/// A rule on a user's own count.
pub(crate) fn fit_thresholds(
    formula: &Feature,
    races: &[Race],
    context: &Context,
) -> Result<CubeRule> {
    context.stage("Fitting the thresholds", 0);
    let (sample, form, name) = (Sample::new(races)?, Form::Plain(2), &formula.name);
    let count =
        in_pips(&formula.expression, &sample).map_err(|error| error.at(format!("in `{name}`")))?;
    let case = unfinished(count);
    let halves = sample.column(|&side| 2.0 * case.sums(&[side; 2])[0]);
    let (_, pieces) = Lines::new(form).fit(&sample.stakes, &halves.own, &halves.lead);
    let about = "A count with thresholds fitted by `cube-rules --formula`.";
    Ok(CubeRule::of_one_case(name, name, about, finish(case, (form, &pieces), &sample)))
}

/// The finest form that leaves most of an effort to the count, and what it leaves.
fn form_within(effort: u32, adjustments: usize, pips: &Adjustment) -> Result<(Form, u32)> {
    let cost = |form| reckoning(form, &hardest(form), true, None).effort();
    let (bare, cheapest) = (count_effort([pips]), cost(Form::Plain(1)));
    require!(
        effort >= bare + cheapest,
        "no rule has an effort of {effort}: the pips and one fraction already take {}",
        bare + cheapest
    );
    let forms =
        (adjustments > PLAIN_ADJUSTMENTS).then_some(Form::Fine).into_iter().chain([Form::Plain(2)]);
    let form =
        forms.into_iter().find(|&form| 3 * cost(form) <= effort - bare).unwrap_or(Form::Plain(1));
    Ok((form, effort - cost(form)))
}

/// The rule that loses least, among those met, with so many adjustments and so much effort at most.
pub(crate) fn search(
    races: &[Race],
    adjustments: usize,
    effort: u32,
    context: &Context,
) -> Result<CubeRule> {
    let pips = line("pips", 1.0, "the pips")?;
    let (form, room) = form_within(effort, adjustments, &pips)?;
    let (sample, vocabulary) = (Sample::new(races)?, vocabulary());
    let column = |entry: &vocabulary::Countable| {
        sample.column(|side| entry.expression.in_race(side).expect("a countable has a value"))
    };
    // Every line that a term can be, by feature and then by its half pips from -LARGEST.
    const LARGEST: i16 = 12;
    let lines =
        vocabulary.iter().map(|entry| (-LARGEST..=LARGEST).map(|n| entry.line(n)).collect_vec());
    let lines = lines.collect_vec();
    let count = |terms: &[Term]| {
        let used = terms.iter().filter(|term| term.1 != 0).sorted();
        let used = used.map(|&(feature, halves)| &lines[feature][(halves + LARGEST) as usize]);
        [&pips].into_iter().chain(used).collect_vec()
    };
    let search = Search {
        stakes: &sample.stakes,
        lines: &Lines::new(form),
        pips: &sample.column(|side| f64::from(2 * side.pips())),
        features: &context.side_by_side(&vocabulary, column),
        is_affordable: &|terms| {
            terms.iter().all(|term| term.1.abs() <= LARGEST)
                && terms.iter().filter(|term| term.1 != 0).map(|term| term.0).all_unique()
                && count_effort(count(terms)) <= room
        },
    };
    // Fewer adjustments leave far fewer counts to try.
    let share = adjustments.min(PLAIN_ADJUSTMENTS).pow(3);
    let rounds =
        ROUNDS.map(|(walks, steps, heat)| (walks, steps * share / PLAIN_ADJUSTMENTS.pow(3), heat));
    context
        .stage("Searching for a rule", rounds.iter().map(|round| (round.0 * round.1) as u64).sum());
    let mut best: Vec<Found> = vec![search.judge(vec![(0, 0); adjustments]).0];
    for (round, (walks, steps, heat)) in rounds.into_iter().enumerate() {
        let found = context.side_by_side(&(0..walks).collect_vec(), |&walk| {
            let start = best[walk % best.len()].terms.clone();
            let found = search.walk(start, steps, heat, (100 * round + walk) as u64);
            context.advance(steps as u64);
            found
        });
        best = found.into_iter().sorted_by_key(|found| found.loss).collect();
    }
    let count = count(&best[0].terms).into_iter().cloned().collect();
    let about = "Found by a search for the count and the thresholds together.";
    let case = finish(unfinished(count), (form, &best[0].pieces), &sample);
    Ok(CubeRule::of_one_case(FITTED, "Newly fitted", about, case))
}
