//! Seret's formula with the best corrections for parity and gaps, and what each buys.

use pipple_engine::text::{fixed, grouped, percent};
use pipple_page::{Cell, Page, Table};

use super::parts::card::Card;
use crate::article::{Corrected, Sentence};
use crate::domain::Domain;

fn gain(both: [f64; 2]) -> String {
    format!("{} to {}", fixed(both[0], 2), fixed(both[1], 2))
}

/// `found` is the RMSE of the formula that the search found, to set beside it.
pub(super) fn add(page: &mut Page, corrected: &Corrected, domain: &Domain, found: f64) {
    let Corrected { formula, sentences, tried } = corrected;
    let Some((first, last)) = sentences.first().zip(sentences.last()) else { return };
    let (before, after) = (first.overall[0], last.overall[1]);
    let bought = |kind: &str| {
        let own = sentences.iter().filter(|sentence| sentence.kind == kind);
        fixed(own.map(|it| it.overall[0].rmse - it.overall[1].rmse).sum(), 2)
    };
    page.heading("Seret's formula, corrected for gaps and parity").text(format!(
        "Work out Seret's formula as he gives it, and then go through these sentences. Together they \
         take its typical error (RMSE) from {} pipples. Gaps remove {} pipples of that error, and parity {}. The \
         formula on the first card has {}.",
        gain([before.rmse, after.rmse]),
        bought("gaps"),
        bought("parity"),
        fixed(found, 2)
    ));
    let caption = "What each sentence buys after those above it, in pipples: the RMSE on the positions \
        that it applies to, and on them all.";
    let share = |it: &&Sentence| it.affected[0].weight / before.weight;
    page.table(
        Table::of("corrections", caption, sentences)
            .csv_only("kind", |it| it.kind)
            .column("sentence", "Sentence", |it| it.term.sentence())
            .csv_only("expression", |it| it.term.feature.expression.to_string())
            .csv_only("pipples", |it| Cell::Short(it.term.coefficient))
            .column("share", "Applies to", |it| Cell::Percent(share(it), 1))
            .column("affected", "RMSE there", |it| gain(it.affected.map(|it| it.rmse)))
            .column("overall", "RMSE on all", |it| gain(it.overall.map(|it| it.rmse)))
            .csv_only("affected_before", |it| Cell::Short(it.affected[0].rmse))
            .csv_only("affected_after", |it| Cell::Short(it.affected[1].rmse))
            .csv_only("rmse_before", |it| Cell::Short(it.overall[0].rmse))
            .csv_only("rmse_after", |it| Cell::Short(it.overall[1].rmse)),
    );
    let fair = [before, after].map(|scores| percent(scores.under_10, 1));
    page.text(format!(
        "Errors under 10 pipples go from {} to {} of the positions, and the worst from {} pipples. Each \
         sentence was the best of its kind to add next, among {} simple tests, and their numbers were \
         then rounded together. A test was kept only if the gap or the parity is what causes the error: with the gap \
         filled or the parity changed, under a third of the mean error may remain. The sentences hold for Seret's domain only, which has none of the positions \
         where parity matters most: those in which no roll can miss.",
        fair[0],
        fair[1],
        gain([before.worst(), after.worst()]),
        grouped(*tried)
    ));
    let (title, formula) =
        (Some("Count your pipples, with gaps and parity"), &formula.clone().into());
    Card { title, formula, domain, scores: after, measured: "on every position of the domain" }
        .add(page, "corrected");
}
