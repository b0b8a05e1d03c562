//! The steps of a card: each case's terms and tables in words, worked on one position.

use itertools::Itertools;
use pipple_engine::board::Position;
use pipple_engine::text::{as_fraction, capitalised, trimmed};
use pipple_formulas::features::{
    DIVIDED_BY, Piece, Piecewise, Term, Unit, race_variables, wording,
};
use pipple_page::figure::{Grid, Notes, Picture};
use pipple_page::{Cell, Table};

use crate::domain::Domain;

/// A longer table goes on in another pair of rows.
const ENTRIES_ACROSS: usize = 10;

/// One term, worked on the example.
struct Step<'a> {
    term: &'a Term,
    words: String,
    is_sentence: bool,
    /// Its feature's value, and that of the count that a table is looked up by.
    count: f64,
    looked_up: f64,
    /// What it is divided by, in words and on the example, if its words say so.
    divisor: Option<(String, f64)>,
}

impl Step<'_> {
    fn adds(&self) -> f64 {
        self.term.coefficient * self.count
    }
}

struct WorkedCase<'a> {
    piece: &'a Piece,
    /// Whether the example is in it.
    applies: bool,
    steps: Vec<Step<'a>>,
}

pub(super) struct Worksheet<'a> {
    domain: &'a Domain,
    cases: Vec<WorkedCase<'a>>,
}

/// A coefficient as it was rounded, or fixed.
pub(super) fn coefficient(number: f64) -> String {
    as_fraction(number).unwrap_or_else(|| trimmed(number, 12))
}

/// What a term counts, or what its table is looked up by.
pub(super) fn subject(term: &Term) -> String {
    match term.listed() {
        own if term.entry.is_some() && own.expression.is_test() && own.words.is_none() => {
            format!("whether {}", own.expression.clause())
        }
        own => wording(own),
    }
}

/// A value of that count. A test's is yes or no.
pub(super) fn reading(term: &Term, value: f64) -> String {
    match term.listed().expression.is_test() {
        true => if value == 0.0 { "no" } else { "yes" }.into(),
        false => trimmed(value, 3),
    }
}

fn sum(steps: &[&Step]) -> f64 {
    steps.iter().map(|step| step.adds()).sum()
}

/// A table's entries in rows of its values and what they add.
fn grid(entries: &[Step]) -> Grid {
    let rows = entries.chunks(entries.len().div_ceil(entries.len().div_ceil(ENTRIES_ACROSS)));
    let across = rows.clone().map(<[Step]>::len).max().unwrap_or(0);
    let rows = rows.flat_map(|some| {
        let row = |label: &str, cell: fn(&Term) -> String| {
            let cells =
                some.iter().map(|step| cell(step.term)).pad_using(across, |_| String::new());
            [label.into()].into_iter().chain(cells).collect()
        };
        let value = |term: &Term| term.entry.iter().map(|it| reading(term, it.value)).collect();
        [row("With", value), row("Add", |term| coefficient(term.coefficient))]
    });
    Grid { title: capitalised(&entries[0].words), rows: rows.collect() }
}

impl<'a> Worksheet<'a> {
    pub(super) fn new(
        formula: &'a Piecewise,
        domain: &'a Domain,
        roller: &Position,
        opponent: Option<&Position>,
    ) -> Self {
        let lookup = race_variables(roller, opponent);
        let step = |term: &'a Term| {
            let sentence = term.sentence().filter(|_| term.entry.is_none());
            let is_sentence = sentence.is_some();
            let words = sentence.unwrap_or_else(|| subject(term));
            let expression = &term.feature.expression;
            let divisor = words
                .rsplit_once(DIVIDED_BY)
                .map(|split| split.1.to_string())
                .zip(expression.quotient().map(|[_, below]| below.value(&lookup)));
            let (count, looked_up) =
                (expression.value(&lookup), term.listed().expression.value(&lookup));
            Step { term, words, is_sentence, count, looked_up, divisor }
        };
        let case = |piece: &'a Piece| {
            let used = piece.formula.shown();
            let steps = used.map(step).sorted_by_key(|it| {
                (it.is_sentence, it.term.feature.expression.is_one() && it.term.entry.is_none())
            });
            let applies = piece.when.iter().all(|when| when.value(&lookup) != 0.0);
            WorkedCase { piece, applies, steps: steps.collect() }
        };
        Self { domain, cases: formula.pieces.iter().map(case).collect() }
    }

    /// The formula's sum on the example.
    pub(super) fn sum(&self) -> f64 {
        self.cases.iter().filter(|case| case.applies).flat_map(|it| &it.steps).map(Step::adds).sum()
    }

    /// A case's steps as a player takes them. Those that share a divisor are added up before it is used.
    fn notes(&self, case: &WorkedCase) -> Notes {
        let (unit, shown) =
            (self.domain.unit(), |text: String| if case.applies { text } else { String::new() });
        let places = match unit {
            Unit::Pipples | Unit::Pips => unit.places(),
            _ => (1.0 - libm::log10(self.domain.step()).floor()).max(0.0) as usize,
        };
        let number = |value: f64, places: usize| shown(trimmed(value, places));
        let line = |notes: Notes, words: &str, times: f64, count: f64| {
            notes.row(words, [coefficient(times), number(count, 2), number(times * count, places)])
        };
        let total = |notes: Notes, words: &str, value: f64| {
            notes.bold_row(words, [String::new(), String::new(), number(value, places)])
        };
        let divisors = case.steps.iter().filter_map(|step| step.divisor.clone());
        let divisor = divisors.duplicates_by(|it| it.0.clone()).next();
        let (shared, others): (Vec<_>, Vec<_>) =
            case.steps.iter().partition(|step| divisor.is_some() && step.divisor == divisor);
        let mut notes = Notes::default();
        if let Some(when) = &case.piece.when {
            notes = notes.heading(format!(
                "If {}{}",
                when.clause(),
                shown(" (as in the example)".into())
            ));
        }
        notes = notes.bold_row(
            "Count this",
            ["Times".into(), shown("Example".into()), shown(unit.heading().into())],
        );
        if let Some((words, value)) = divisor {
            for step in &shared {
                let numerator = step.words.rsplit_once(DIVIDED_BY).map_or("", |split| split.0);
                notes = line(notes, numerator, step.term.coefficient, step.count * value);
            }
            notes = total(notes, "Add up", sum(&shared) * value);
            let cells = [String::new(), number(value, 2), number(sum(&shared), places)];
            notes = notes.bold_row(format!("Divide by {words}"), cells);
        }
        for steps in others.chunk_by(|a, b| a.term.shares_table(b.term)) {
            let Step { term, words, count, looked_up, .. } = steps[0];
            let adds = number(sum(steps), places);
            notes = match &term.entry {
                Some(_) => {
                    notes.row(words, ["see table".into(), shown(reading(term, *looked_up)), adds])
                }
                None if steps[0].is_sentence => {
                    let holds = term.feature.expression.is_test().then(|| reading(term, *count));
                    notes.row(words, [shown(holds.unwrap_or_default()), adds])
                }
                None => line(notes, words, term.coefficient, *count),
            };
        }
        match (&shared[..], &others[..]) {
            ([_, ..], []) => notes,
            ([], _) => total(notes, "Add up", sum(&others)),
            _ => total(notes, "Total", sum(&shared) + sum(&others)),
        }
    }

    /// Adds each case, with its tables under it.
    pub(super) fn draw(&self, picture: Picture) -> Picture {
        self.cases.iter().fold(picture, |picture, case| {
            let tables = case.steps.chunk_by(|a, b| a.term.shares_table(b.term));
            let tables = tables.filter(|steps| steps[0].term.entry.is_some());
            tables.map(grid).fold(picture.with(self.notes(case)), Picture::with)
        })
    }

    /// The same as CSV. Only the example's own case has counts.
    pub(super) fn table(&self, name: &str) -> Table {
        let key = if self.domain.target().is_in_rolls() {
            self.domain.unit().to_string()
        } else {
            "adds".into()
        };
        let rows =
            self.cases.iter().flat_map(|case| case.steps.iter().map(move |step| (case, step)));
        let table = Table::of(name, "", rows)
            .csv_only("step", |row| &*row.1.words)
            .csv_only("expression", |row| row.1.term.feature.expression.to_string())
            .csv_only("coefficient", |row| Cell::Short(row.1.term.coefficient))
            .csv_only("count", |row| row.0.applies.then_some(Cell::Short(row.1.count)))
            .csv_only(&key, |row| row.0.applies.then_some(Cell::Short(row.1.adds())));
        match self.cases.len() {
            1 => table.into(),
            _ => table
                .csv_only("case", |row| row.0.piece.when.as_ref().map(ToString::to_string))
                .into(),
        }
    }
}
