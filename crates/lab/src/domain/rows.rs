//! The rows of a study's file that were used, or without a file a row for each position.

use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_formats::PositionList;

use super::frame::{Columns, Values, WEIGHT};
use super::{Domain, Sighting};

/// One of the user's columns, as numbers if that loses nothing.
fn own_column(
    list: &PositionList,
    column: usize,
    used: &[&Sighting],
    cells: Vec<String>,
) -> Values {
    let is_label = |cell: &String| {
        let digits = cell.bytes().all(|byte| byte.is_ascii_digit());
        cell.starts_with(char::is_alphabetic)
            || digits && (cell.len() > 15 || cell.len() > 1 && cell.starts_with('0'))
    };
    let all = list.numbers(column);
    let number = |(seen, cell): (&&Sighting, &String)| match &all[seen.place as usize] {
        Ok(number) => (!is_label(cell)).then_some(*number),
        Err(_) => cell.is_empty().then_some(f64::NAN),
    };
    let numbers: Option<Vec<f64>> = used.iter().zip(&cells).map(number).collect();
    numbers.map_or(Values::Text(cells), Values::Numbers)
}

impl Domain {
    /// What the file says of each row, and the row's position. A user's column whose name is
    /// `taken` gets another.
    pub(crate) fn file_rows(&self, taken: &[String]) -> (Columns, Vec<u32>) {
        let used = self.sightings().iter().sorted_unstable_by_key(|seen| seen.place).collect_vec();
        let list = self.list();
        let own_names = list.map_or(&[][..], |list| &list.columns);
        let mut file = list.into_iter().flat_map(|list| list.rows()).zip(0..);
        let (mut games, mut ids, mut own) =
            (Vec::new(), Vec::new(), vec![Vec::new(); own_names.len()]);
        for seen in &used {
            let row = file.find(|row| row.1 == seen.place).map(|row| row.0);
            let setup = row
                .as_ref()
                .map_or_else(|| Setup::from(self.positions()[seen.index()]), |row| row.setup);
            let (game, cells) = row.map(|row| (row.game, row.cells)).unwrap_or_default();
            games.push(game.unwrap_or_else(|| (seen.game() + 1).to_string()));
            ids.push(setup.gnubg_id());
            own.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
        }
        let mut columns = Columns::from([
            ("game".into(), Values::Text(games)),
            ("fold".into(), Values::Counts(used.iter().map(|seen| seen.fold() as u32).collect())),
            ("gnubg_id".into(), Values::Text(ids)),
            (WEIGHT.into(), Values::Numbers(used.iter().map(|seen| seen.weight).collect())),
        ]);
        for ((column, name), cells) in own_names.iter().enumerate().zip(own) {
            let mut name = name.clone();
            while columns.contains_key(&name) || taken.contains(&name) {
                name.insert_str(0, "own_");
            }
            let values = own_column(list.expect("it has columns"), column, &used, cells);
            columns.shift_insert(3 + column, name, values);
        }
        (columns, used.iter().map(|seen| seen.index).collect())
    }
}
