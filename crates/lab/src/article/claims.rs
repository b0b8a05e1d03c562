//! Each of Seret's statements, once, set against our figure and judged as he meant it.

use pipple_engine::text::grouped;
use pipple_formulas::features::{Variable, variables};
use pipple_page::claim::{Claim, Unit};

use super::{NetworkScore, NoMiss, Reproduction};
use crate::compare::Scores;
use crate::domain::Domain;

const PIPPLES: Unit = Unit::Number(1);

/// The article's own figures. They appear in reports only as its claims.
pub(crate) struct Printed {
    pub bearoffs: usize,
    pub domain: usize,
    pub under_5: f64,
    pub under_10: f64,
    pub range: (f64, f64),
    pub pipples_of_a: f64,
    /// By number of rolls.
    pub distribution_of_a: [f64; 8],
    pub nearly_no_miss: f64,
    pub totally_no_miss: f64,
    pub gaps: f64,
    pub error_of_e2: f64,
    pub win_error: f64,
    /// S and Z.
    worked: [(&'static str, [f64; 2]); 5],
}

pub(crate) const PRINTED: Printed = Printed {
    bearoffs: 54_263,
    domain: 34_809,
    under_5: 0.55,
    under_10: 0.85,
    range: (450.0, 1050.0),
    pipples_of_a: 448.0,
    distribution_of_a: [0.0, 0.0, 0.0069, 0.1537, 0.2754, 0.4840, 0.0784, 0.0016],
    nearly_no_miss: 20.0,
    totally_no_miss: 40.0,
    gaps: 25.0,
    error_of_e2: 12.0,
    win_error: 0.002,
    worked: [
        ("A", [17.5, 11.0]),
        ("B1", [24.0, 12.0]),
        ("B2", [30.0, 12.0]),
        ("B3", [36.0, 12.0]),
        ("C", [21.0, 5.0]),
    ],
};

pub(crate) fn claims(article: &Reproduction, every: &Domain) -> Vec<Claim> {
    let mut claims = definitions(article, every);
    claims.extend(accuracy(article));
    claims.extend(corrections(article));
    claims
}

fn definitions(article: &Reproduction, every: &Domain) -> Vec<Claim> {
    let a = article.example("A");
    let differences =
        a.distribution.iter().zip(PRINTED.distribution_of_a).map(|(x, y)| (x - y).abs());
    let agree = |(name, printed): &(&str, [f64; 2])| {
        let shape = Variable::all().filter(|variable| ["s", "z"].contains(&variable.name()));
        shape.map(variables(&article.example(name).position)).eq(*printed)
    };
    let halves = every.column("s").iter().filter(|s| (2.0 * *s).fract() == 0.0).count();
    vec![
        Claim::count("The number of bearoffs", PRINTED.bearoffs, article.fit.domain.solved),
        Claim::count("The number in the domain", PRINTED.domain, article.fit.domain.len()),
        Claim::figure("The pipples of position A", PRINTED.pipples_of_a, 1.0, a.pipples, PIPPLES),
        Claim::at_most(
            "A's chances of being off in 1 to 7 rolls (largest difference from ours)",
            None,
            [0.00005, 0.0005],
            differences.fold(0.0, f64::max),
            Unit::Share(3),
        ),
        Claim::count(
            "S and Z of A, B1 to B3 and C (positions that agree)",
            PRINTED.worked.len(),
            PRINTED.worked.iter().filter(|worked| agree(worked)).count(),
        ),
        Claim::count(
            "S is always a multiple of 0.5 (bearoffs where it is)",
            PRINTED.bearoffs,
            halves,
        ),
    ]
}

fn accuracy(article: &Reproduction) -> Vec<Claim> {
    let (seret, win) = (article.fit.seret().scores, PRINTED.win_error);
    let (counts, (low, high)) = (article.fit.domain.pipples(), PRINTED.range);
    let within = counts.iter().filter(|count| (low..=high).contains(count)).count();
    // A formula that does better than promised keeps the promise.
    let share = |claim: &str, printed, ours| Claim::at_least(claim, printed, ours, Unit::Share(1));
    vec![
        share("The share of errors under 5 pipples", PRINTED.under_5, seret.under_5),
        share("The share of errors under 10 pipples", PRINTED.under_10, seret.under_10),
        share(
            &format!("The counts lie between {low} and {high} (share that do)"),
            1.0,
            within as f64 / counts.len() as f64,
        ),
        Claim::at_most(
            "Rounding the coefficients changes little (rise in RMSE)",
            None,
            [0.05, 0.15],
            seret.rmse / article.fit.fitted.scores.rmse - 1.0,
            Unit::Share(1),
        ),
        article.network.claim(seret.rmse),
        Claim::at_most(
            "One-sided distributions give the winning chance (largest error)",
            Some(win),
            [win, 1.1 * win],
            article.win_check.worst_error(),
            Unit::Share(2),
        ),
    ]
}

impl NetworkScore {
    /// The article gives no figure, so we ask for half the error of its formula.
    pub(crate) fn claim(&self, formula_rmse: f64) -> Claim {
        let claim = "A 6-6-1 neural network is \"tremendously accurate\" (the RMSE of one that we trained; we ask for half the formula's)";
        let limits = [formula_rmse / 2.0, formula_rmse];
        Claim::at_most(claim, None, limits, self.scores.rmse, Unit::Number(2))
    }
}

/// The article defines "nearly no-miss" only by its positions D1 to D3, so they are the test.
/// This is the largest correction that they need, or a negative one if any goes the other way.
fn parity_correction(article: &Reproduction) -> f64 {
    let corrections = ["D1", "D2", "D3"].map(|name| article.example(name)).map(|example| {
        let is_odd = example.position.men() % 2 == 1;
        if is_odd { example.residual() } else { -example.residual() }
    });
    let [least, most] =
        [f64::min, f64::max].map(|pick| corrections.into_iter().fold(corrections[0], pick));
    if least < 0.0 { least } else { most }
}

fn corrections(article: &Reproduction) -> Vec<Claim> {
    let [even, odd] = [false, true].map(|odd| article.wide_parity.get(NoMiss::Totally, odd));
    let mean = |claim: &str, scores: Scores, is_added: bool| {
        let claim = format!("{claim} (mean residual of {} positions)", grouped(scores.positions));
        Claim::sign(claim, is_added, scores.mean, PIPPLES)
    };
    let claims = [
        Some(Claim::up_to(
            "Nearly no-miss: add for odd men and subtract for even (the most, on his D1 to D3)",
            PRINTED.nearly_no_miss,
            parity_correction(article),
        )),
        even.map(|even| mean("Totally no-miss: subtract for even men", even, false)),
        odd.map(|odd| mean("Totally no-miss: add for odd men", odd, true)),
        even.zip(odd).map(|(even, odd)| {
            let claim = "Totally no-miss: the correction can reach (the most in his direction)";
            Claim::at_least(claim, PRINTED.totally_no_miss, odd.max.max(-even.min), PIPPLES)
        }),
        article.patterns.persistent.map(|s| mean("Gaps that no roll fills: add", s, true)),
        article.patterns.persistent.map(|s| {
            let claim = "Gaps that no roll fills: add up to (the one worst position)";
            Claim::up_to(claim, PRINTED.gaps, s.max)
        }),
        // His diagram of E2 has lost a man.
        Some(Claim::figure(
            "The error on position E2, as he describes it",
            PRINTED.error_of_e2,
            1.0,
            article.example("E2 as described").residual(),
            PIPPLES,
        )),
        Some(Claim::at_most(
            "The formula is too high on position F (residual)",
            None,
            [-1.0, 0.0],
            article.example("F").residual(),
            PIPPLES,
        )),
    ];
    claims.into_iter().flatten().collect()
}
