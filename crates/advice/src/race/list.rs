//! The evaluation of every race in a list, all at once or a few rows at a time.

use std::sync::Arc;

use itertools::Itertools;

use super::{Evaluation, Precision, Solver};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_formats::{PositionList, Row, Source, Tally};

/// A stream starts with this many rows, so that the first answers come soon, and then doubles.
const FIRST_ROWS: usize = 64;
/// About what one row's answer may take, with its plays and its text.
const BYTES_A_ROW: u64 = 25_000;

/// A row with its evaluation, or with the reason why it has none.
pub type Record = (Row, Result<Arc<Evaluation>, String>);

/// What [`evaluate_list`] finds, row by row.
pub struct Evaluations {
    #[doc(hidden)]
    pub rows: Vec<Record>,
    #[doc(hidden)]
    pub tally: Tally,
}

/// The answers to a list, which are worked out a few rows at a time and need not all be held.
/// [`Solver::stream`] makes one.
pub struct EvaluationStream<'a> {
    solver: &'a Solver,
    context: Context,
    rows: Box<dyn Iterator<Item = Result<Row>> + 'a>,
    done: usize,
    next_rows: usize,
    #[doc(hidden)]
    pub tally: Tally,
}

/// Evaluates every position of a list, solving what they share once.
///
/// # Errors
/// The list cannot be read, a row is no position, or no row is a race.
pub fn evaluate_list(source: &Source, context: &Context) -> Result<Evaluations> {
    let solver = Solver::new(context);
    solver.stream(source, Ok)?.answer(usize::MAX)
}

impl Solver {
    /// Reads a list for answering in order. `adjust` may change each position, such as its score.
    ///
    /// # Errors
    /// The list cannot be read, a row is no position or cannot be adjusted, or no row is a race.
    pub fn stream<'a>(
        &'a self,
        source: &Source,
        adjust: impl Fn(Setup) -> Result<Setup> + 'a,
    ) -> Result<EvaluationStream<'a>> {
        let context = self.job();
        let list = PositionList::read(source, &context)?;
        let adjusted = move |mut row: Row| -> Result<Row> {
            if row.setup.why_no_race().is_none() {
                let place = |error: Error| error.at(format!("line {}", row.line));
                row.setup = adjust(row.setup).map_err(place)?;
            }
            Ok(row)
        };
        // A long list is not held as rows, so it is read once for the tally and again to be answered.
        let (mut tally, mut unvalued) = (list.tally.clone(), 0);
        for row in list.rows().map(&adjusted) {
            let setup = row?.setup;
            match setup.why_no_race() {
                Some(reason) => tally.leave_out(reason, 1),
                None => unvalued += u64::from(self.check_game(&setup).is_err()),
            }
        }
        tally.check_any()?;
        tally.leave_out("in a game that the match equity table cannot value", unvalued);
        let rows = Box::new(list.rows().map(adjusted));
        Ok(EvaluationStream { solver: self, context, rows, done: 0, next_rows: FIRST_ROWS, tally })
    }
}

impl EvaluationStream<'_> {
    fn answer(&mut self, count: usize) -> Result<Evaluations> {
        let rows: Vec<Row> = self.rows.by_ref().take(count).try_collect()?;
        let done = self.done;
        self.done += rows.len();
        let refusal = |setup: &Setup| {
            let cause = || Some(self.solver.check_game(setup).err()?.to_string());
            setup.why_no_race().map(String::from).or_else(cause)
        };
        let races = rows.iter().map(|row| row.setup).filter(|setup| refusal(setup).is_none());
        let distinct: indexmap::IndexSet<Setup> = races.collect();
        let headline =
            format!("Rows {} to {} of {}:", done + 1, done + rows.len(), self.tally.read);
        let context = self.context.clone().with_headline(&headline);
        let setups = distinct.iter().copied().collect_vec();
        let answers = self.solver.answer(&setups, self.solver.precision(), &context)?;
        let answers = answers.into_iter().map(Arc::new).collect_vec();
        let record = |row: Row| {
            let answer = distinct.get_index_of(&row.setup).map(|index| Arc::clone(&answers[index]));
            let reason = refusal(&row.setup).unwrap_or_default();
            (row, answer.ok_or(reason))
        };
        Ok(Evaluations { rows: rows.into_iter().map(record).collect(), tally: self.tally.clone() })
    }
}

/// Each item holds the next few rows.
impl Iterator for EvaluationStream<'_> {
    type Item = Result<Evaluations>;

    fn next(&mut self) -> Option<Self::Item> {
        // Exact answers share more in a long run of rows. Quick ones share their tables anyway.
        let most = match self.solver.precision() {
            Precision::Exact => (self.context.spare_bytes() / BYTES_A_ROW) as usize,
            Precision::Quick => 4 * FIRST_ROWS,
        };
        let count = self.next_rows;
        self.next_rows = (2 * count).min(most).max(FIRST_ROWS);
        (self.done < self.tally.read as usize).then(|| self.answer(count))
    }
}

impl Evaluations {
    /// The evaluation of each row, or `None` for one that is no race or is beyond the table.
    pub fn iter(&self) -> impl Iterator<Item = Option<&Evaluation>> {
        self.rows.iter().map(|(_, answer)| answer.as_deref().ok())
    }
}
