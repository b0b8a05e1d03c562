//! Single positions of a fit: the worst ones, and the table of them all.

use serde_json::{Value, json};

use super::scope;
use crate::compare::Fit;
use pipple_engine::board::Position;
use pipple_formulas::features::{Unit, Variable, variables};
use pipple_page::Page;
use pipple_page::figure::{Picture, Stacks};
use pipple_page::{Cell, Table};

const WORST: usize = 12;

pub fn worst_json(fit: &Fit) -> Vec<Value> {
    let row = |row: usize| {
        json!({
            "position": fit.domain.positions()[row].to_string(),
            "pipples": fit.domain.pipples()[row],
            "value": fit.domain.exact()[row],
            "rounded": fit.rounded.estimates[row],
            "residual": fit.rounded.residuals[row],
        })
    };
    fit.rounded.worst_rows(WORST).into_iter().map(row).collect()
}

pub fn worst_table(fit: &Fit, count: usize) -> Table {
    let unit = fit.domain.unit();
    Table::of(
        "worst",
        format!("The rounded formula's worst positions, in {unit}."),
        fit.rounded.worst_rows(count),
    )
    .column("position", "Position", |&row| fit.domain.positions()[row].to_string())
    .column(unit.pick("pipples", "epc"), scope::solved(&fit.domain), |&row| {
        Cell::Fixed(fit.domain.exact()[row], unit.places())
    })
    .column("formula", "Formula", |&row| Cell::Fixed(fit.rounded.estimates[row], unit.places()))
    .column("residual", "Residual", |&row| Cell::Signed(fit.rounded.residuals[row], unit.places()))
    .into()
}

/// S and Z of a bearoff.
pub fn shape(position: &Position) -> [f64; 2] {
    ["s", "z"].map(|name| Variable::named(name).map_or(f64::NAN, variables(position)))
}

/// Boards with their hulls. Each is a title, a position, its exact value and its estimate.
pub fn boards(title: &str, boards: &[(String, Position, f64, f64)]) -> Picture {
    let room = boards.iter().flat_map(|board| board.1.home()).fold(5, u8::max);
    let panels = boards.iter().map(|(name, position, exact, estimate)| {
        let [s, z] = shape(position);
        let notes = vec![
            format!("S = {s}, Z = {z}"),
            format!("exact {exact:.1} pipples"),
            format!("residual {:+.1}", exact - estimate),
        ];
        let hull = pipple_formulas::features::hull(&position.home())
            .into_iter()
            .map(|(x, y)| (x.into(), y.into()))
            .collect();
        Stacks { notes, hull, room, ..Stacks::new(*position, name) }
    });
    Picture::new(title).with_grid(4, panels)
}

pub fn add_worst(page: &mut Page, fit: &Fit) {
    let board = |row: usize| {
        let position = fit.domain.positions()[row];
        (position.to_string(), position, fit.domain.pipples()[row], fit.rounded.estimates[row])
    };
    let worst: Vec<_> = fit.rounded.worst_rows(8).into_iter().map(board).collect();
    page.table(worst_table(fit, WORST));
    if fit.is_like_the_article() {
        page.figure(
            "worst",
            "The shaded area under the line is S.",
            boards("The positions with the largest errors", &worst),
        );
    }
    page.data(every_position(fit));
}

fn every_position(fit: &Fit) -> Table {
    let domain = &fit.domain;
    let is_defined = |variable: &Variable| match domain.is_wide() {
        true => *variable != Variable::PERSISTENCE,
        false => !variable.is_for_races(),
    };
    let mut columns: Vec<(String, &[f64])> = ["pipples", "weight"]
        .into_iter()
        .chain(domain.variables().filter(is_defined).map(Variable::name))
        .map(|name| (name.into(), domain.column(name)))
        .collect();
    if domain.unit() == Unit::Pips {
        columns.insert(1, ("epc".into(), domain.exact()));
    }
    if domain.is_wide() {
        columns.push(("standard_error".into(), domain.column("standard_error")));
    }
    for (name, scored) in
        [("fitted", &fit.fitted), ("rounded", &fit.rounded), ("seret", &fit.seret)]
    {
        columns.extend([
            (name.into(), &scored.estimates[..]),
            (format!("{name}_residual"), &scored.residuals[..]),
        ]);
    }
    for (term, values) in fit.model.fitted.terms.iter().zip(fit.model.columns.rows()) {
        let expression = &term.feature.expression;
        if !expression.is_one() && Variable::named(&expression.to_string()).is_none() {
            columns.push((
                format!("feature_{}", term.feature.name),
                values.to_slice().expect("a whole row"),
            ));
        }
    }
    let table = Table::of("positions", "", 0..domain.len())
        .csv_only("position", |&row| domain.positions()[row].to_string());
    columns
        .iter()
        .fold(table, |table, (key, values)| table.csv_only(key, |&row| Cell::Short(values[row])))
        .into()
}
