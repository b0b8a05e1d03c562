//! The article's findings, in a player's words.

use pipple_engine::solve::PIPS_PER_PIPPLE;
use pipple_engine::text::{grouped, percent};
use pipple_page::claims;

use super::patterns::{gaps_finding, mean_of};
use crate::article::{NoMiss, PRINTED, Reproduction, WinCheck};
use crate::report::parts::coefficients;

/// Whether swapping two neighbouring digits turns one number into the other.
fn is_swap(a: usize, b: usize) -> bool {
    let [a, b] = [a, b].map(|number| number.to_string().into_bytes());
    a != b
        && (1..a.len()).any(|place| {
            let mut swapped = a.clone();
            swapped.swap(place - 1, place);
            swapped == b
        })
}

pub(crate) fn findings(article: &Reproduction) -> Vec<String> {
    let (fit, check) = (&article.fit, &article.win_check);
    let seret = fit.seret().scores;
    let mut findings = vec![
        format!(
            "Seret's formula is typically off by {:.1} pipples, or {:.1} of a pip. It is within 5 pipples \
             in {} of his positions and within 10 in {}; the article claims {} and {}.",
            seret.rmse,
            seret.rmse * PIPS_PER_PIPPLE,
            percent(seret.under_5, 1),
            percent(seret.under_10, 1),
            percent(PRINTED.under_5, 0),
            percent(PRINTED.under_10, 0)
        ),
        format!(
            "His limits (at least 7 men, at most 7 on a point, 30 to 70 pips) give {} positions. The \
             article prints {}{}. We apply the limits as stated.",
            grouped(fit.domain.len()),
            grouped(PRINTED.domain),
            if is_swap(PRINTED.domain, fit.domain.len()) {
                ", the same but for two swapped digits"
            } else {
                ""
            },
        ),
        coefficients::rounding(fit),
    ];
    let [d1, d2, d3] = ["D1", "D2", "D3"].map(|name| article.example(name));
    findings.push(format!(
        "When few rolls can miss, parity matters: his three examples, with {}, {} and {} men, need \
         {:+.0}, {:+.0} and {:+.0} pipples. He says up to {}, added for odd men and subtracted for even.",
        d1.position.men(),
        d2.position.men(),
        d3.position.men(),
        d1.residual(),
        d2.residual(),
        d3.residual(),
        PRINTED.nearly_no_miss
    ));
    let totally = [false, true].map(|is_odd| article.wide_parity.get(NoMiss::Totally, is_odd));
    if let [Some(even), Some(odd)] = totally {
        findings.push(format!(
            "With 7 or more men, all on the two lowest points, an even number has a mean residual of \
             {}. An odd number has {}, {} he says to add.",
            mean_of(even),
            mean_of(odd),
            if odd.mean < 0.0 { "although" } else { "and" }
        ));
    }
    findings.extend(gaps_finding(&article.patterns));
    findings.extend(article.corrections[0].effects.last().map(|both| {
        format!(
            "Correcting for both parity and gaps takes the typical error from {:.2} to {:.2}.",
            seret.rmse, both.overall[1].rmse
        )
    }));
    findings.push(format!(
        "Winning chances worked out from each side alone can be off by {:.2} percentage points, where the \
         article says {}. With up to {} men a side, {} of races are past that.",
        100.0 * check.worst_error(),
        100.0 * PRINTED.win_error,
        WinCheck::MEN,
        percent(check.beyond_claim as f64 / check.pairs as f64, 0)
    ));
    findings.push(claims::count(&article.claims));
    findings
}
