//! A study's table: a row for each row of its file that was used, or else for each position.

use indexmap::IndexMap;
use itertools::Itertools;

use super::Fit;
use crate::domain::Sighting;

/// The cells of one column.
pub enum Values {
    Text(Vec<String>),
    Counts(Vec<u32>),
    Numbers(Vec<f64>),
}

impl Fit {
    #[doc(hidden)]
    pub fn rows(&self) -> IndexMap<String, Values> {
        let domain = &self.domain;
        let rows = domain.sightings().iter().sorted_by_key(|seen| seen.place).collect_vec();
        let text = |cell: &dyn Fn(&Sighting) -> String| {
            Values::Text(rows.iter().copied().map(cell).collect())
        };
        let numbers =
            |values: &[f64]| Values::Numbers(rows.iter().map(|s| values[s.index]).collect());
        let game = |seen: &Sighting| {
            let label = domain.file_row(seen).and_then(|row| row.game.clone());
            label.unwrap_or_else(|| (seen.game + 1).to_string())
        };
        let first = [
            ("game", text(&game)),
            ("fold", Values::Counts(rows.iter().map(|seen| seen.fold as u32).collect())),
            ("position", text(&|seen| domain.positions()[seen.index].to_string())),
            ("weight", Values::Numbers(rows.iter().map(|seen| seen.weight).collect())),
            ("target", numbers(domain.exact())),
            ("fitted", numbers(&self.fitted.estimates)),
            ("residual", numbers(&self.fitted.residuals)),
        ];
        let features = self.model.features().zip(self.model.columns.rows());
        let features = features.map(|(f, x)| (format!("feature_{}", f.name), numbers(&x.to_vec())));
        first.into_iter().map(|(name, values)| (name.into(), values)).chain(features).collect()
    }
}
