//! A fit at a glance, as the web page's Lab shows it above the report.

use indexmap::IndexMap;
use pipple_page::{documents, json_name};

use super::parts::{idea, positions};
use crate::fitted::Fit;
use crate::idea::Verdict;

const WORST_SHOWN: usize = 4;

fn headline(fit: &Fit) -> String {
    let unit = fit.domain.unit();
    let rival = fit.rival().map_or(String::new(), |rival| {
        format!(", against {} for {}", unit.text(rival.detail.scores.rmse, 2), rival.title)
    });
    let ours = unit.text(fit.shown.scores.rmse, 2);
    format!("The rounded formula is typically off by {ours} {unit}{rival}.")
}

documents! {
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct Overview(fit: &Fit)
    let added = fit.idea.iter().flat_map(|idea| &idea.each);
    let worst = fit.shown.worst_rows(WORST_SHOWN).into_iter();
    {
        toml: String = fit.study.to_string(),
        /// The error of the formula on the card, beside its chief rival's.
        headline: String = headline(fit),
        coefficients: IndexMap<String, f64> = fit.model.fitted.coefficients(),
        /// On each term that was added.
        verdicts: IndexMap<String, TermVerdict> =
            added.map(|(name, it)| (name.clone(), TermVerdict::new(fit, name, it))).collect(),
        pub worst: Vec<WorstPosition> = worst.map(|row| WorstPosition::new(fit, row)).collect(),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct TermVerdict(fit: &Fit, name: &str, verdict: &Verdict) {
        verdict: String = json_name(verdict.effect).unwrap_or_default(),
        sentence: String = idea::sentence(fit, name, verdict),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct WorstPosition(fit: &Fit, row: usize)
    let (unit, values) = (fit.domain.unit(), [fit.domain.exact()[row], fit.shown.estimates[row]]);
    let [truth, ours] = values.map(|value| unit.text(value, 1));
    {
        #[serde(skip)] pub setup: pipple_engine::board::Setup = positions::setup(&fit.domain, row),
        id: String = positions::setup(&fit.domain, row).xgid(),
        words: String = format!("It says {ours}, against {truth} {unit}."),
    }
}
