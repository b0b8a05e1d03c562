//! A fit at a glance, as the web page's Lab shows it above the report.

use indexmap::IndexMap;
use pipple_engine::text::grouped;
use pipple_page::documents;

use super::parts::{idea, positions};
use crate::compare::Detail;
use crate::domain::FILTERED;
use crate::fitted::Fit;
use crate::idea::{Effect, Verdict};

const WORST_SHOWN: usize = 4;
/// A filter keeps few rows if it keeps under one in so many.
const FEW: u64 = 5;

/// A filter that was meant for other positions may leave so few that the error means little.
fn few_kept(fit: &Fit) -> Option<String> {
    let tally = fit.domain.tally()?;
    let offered = tally.used + tally.left_out.get(FILTERED)?;
    (tally.used * FEW < offered).then(|| {
        format!(" The filter keeps only {} of the {} rows.", grouped(tally.used), grouped(offered))
    })
}

/// A published formula is compared on its own ground.
fn headline(fit: &Fit) -> String {
    let unit = fit.domain.unit();
    let rival = fit.rival().map_or(String::new(), |rival| {
        let (title, Detail { scores, inside, other_inside, .. }) = (&rival.title, &rival.detail);
        match inside.zip(*other_inside).filter(|_| rival.is_outside()) {
            None => format!(", against {} for {title}", unit.text(scores.rmse, 2)),
            Some((his, ours)) => format!(
                ". On the positions that {title} is meant for, it is off by {} and {title} by {}",
                unit.text(ours.rmse, 2),
                unit.text(his.rmse, 2)
            ),
        }
    });
    let ours = unit.text(fit.shown.scores.rmse, 2);
    let few = few_kept(fit).unwrap_or_default();
    format!("The rounded formula is typically off by {ours} {unit}{rival}.{few}")
}

documents! {
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct Overview(fit: &Fit)
    let added = fit.idea.iter().flat_map(|idea| &idea.each);
    let worst = fit.shown.worst_rows(WORST_SHOWN).into_iter();
    {
        /// The study as it was given, and the one loaded if it has dropped a term of that.
        toml: String = fit.study.to_string(),
        loaded: Option<String> = fit.study.loaded().map(|study| study.to_string()),
        /// The study that gives the card.
        saved: String = fit.study_file(),
        /// Whether it is better than the one loaded.
        change: Option<String> = fit.revision.as_ref().map(|it| idea::revision(fit, it)),
        /// The error of the formula on the card, beside its chief rival's.
        headline: String = headline(fit),
        coefficients: IndexMap<String, f64> = fit.model.fitted.only().map(|it| it.coefficients()).unwrap_or_default(),
        /// On each term that was added.
        verdicts: IndexMap<String, TermVerdict> =
            added.map(|(name, it)| (name.clone(), TermVerdict::new(fit, name, it))).collect(),
        pub worst: Vec<WorstPosition> = worst.map(|row| WorstPosition::new(fit, row)).collect(),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct TermVerdict(fit: &Fit, name: &str, verdict: &Verdict) {
        helps: bool = verdict.effect == Effect::Helps && !idea::falls_short(fit),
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
