//! The terms that a study might add.

use itertools::Itertools;
use pipple_page::{Cell, Page, Table};

use crate::fitted::Fit;
use crate::league::ScoreColumns;
use crate::search::Suggestion;

pub(crate) fn add(page: &mut Page, fit: &Fit) {
    let Some(all) = &fit.suggestions else { return };
    let (unit, loss, is_sample) = (fit.domain.unit(), fit.study.loss, fit.domain.is_sample());
    let unseen =
        if is_sample { format!(" on unseen {}", fit.domain.split().noun()) } else { String::new() };
    if all.is_empty() {
        page.text(format!("No feature of the vocabulary lowers the {}{unseen}.", loss.words()));
        return;
    }
    let caption = format!(
        "The best terms to add, each by itself. The gain is the fall in the unrounded {}{unseen}, in \
         {unit}. The effort is the mental steps that the term adds.",
        loss.words()
    );
    let interval = |it: &(usize, &Suggestion)| it.1.unseen?.size().interval;
    let has_intervals = all.iter().any(|it| it.unseen.is_some_and(|it| it.interval.is_some()));
    page.table(
        Table::of("suggestions", caption, (1..).zip(all))
            .column("place", "No.", |it| it.0)
            .column("words", "Count this", |it| &*it.1.words)
            .csv_only("expression", |it| it.1.feature.expression.to_string())
            .column("coefficient", if fit.study.cut.is_none() { "Times" } else { "" }, |it| {
                Some(Cell::Figures(it.1.coefficient?, 1))
            })
            .csv_only("rmse", |it| Cell::Short(it.1.rmse))
            .csv_only("loss", |it| Cell::Short(it.1.error))
            .column("gain", "Gain", |it| unit.cell(it.1.gain, 3))
            .interval(
                ["interval", if has_intervals { "95% interval" } else { "" }],
                |it| unit.text(it, 3),
                interval,
            )
            .ends("gain_", interval)
            .column("effort", "Effort", |it| it.1.effort),
    );
    let lines = (1..).zip(all).map(|(place, it)| format!("{place}. {}", it.feature.expression));
    page.text("To try one, add it under a name of your own:").code(lines.format("\n"));
}
