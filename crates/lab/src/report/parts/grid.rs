//! Mean residuals on a grid of two counts, as a heat map.

use pipple_engine::text::grouped;
use pipple_page::figure::HeatMap;

use crate::article::Grid;

/// Each cell shows how many positions it holds.
pub(crate) fn heat_map(grid: &Grid, x_label: &str, y_label: &str) -> HeatMap {
    let flipped =
        grid.cells.iter().map(|&((x, y), scores)| ((x, grid.rows.len() - 1 - y), scores.mean));
    HeatMap {
        x_label: x_label.into(),
        y_label: y_label.into(),
        columns: grid.columns.clone(),
        rows: grid.rows.iter().rev().cloned().collect(),
        cells: flipped.collect(),
        notes: grid
            .cells
            .iter()
            .map(|(_, scores)| format!("({})", grouped(scores.positions)))
            .collect(),
        meaning: format!(
            "Mean residual in {} (positions): blue where the formula is too high",
            grid.cells.first().map(|cell| cell.1.unit).unwrap_or_default()
        ),
        centre: 0.0,
        decimals: 1,
    }
}
