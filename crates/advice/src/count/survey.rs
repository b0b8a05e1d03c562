//! How many men each way of counting leaves, over a list of positions.

use rayon::prelude::*;

use super::{Colours, Reference, Way};
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_formats::{PositionList, Row, Source, Tally};

/// Each way of counting: its key and its words.
pub const METHODS: [(&str, &str); 4] = [
    ("plain", "The plain count"),
    ("horizontal", "Horizontal cancelling alone"),
    ("floating", "The floating reference alone"),
    ("full", "The full method"),
];

/// One position, counted in every way.
pub struct Surveyed {
    pub row: Row,
    pub pips: [u32; 2],
    /// The men left to count by each of [`METHODS`].
    pub men: [u32; 4],
    /// The full method's reference, and the lead that it finds.
    pub reference: Reference,
    pub lead: i32,
    /// The way that is least work.
    pub recommended: Way,
}

/// What [`survey_counts`] finds.
pub struct CountSurvey {
    #[doc(hidden)]
    pub rows: Vec<Surveyed>,
    #[doc(hidden)]
    pub tally: Tally,
    pub(crate) source: Source,
}

fn survey(row: Row) -> Option<Surveyed> {
    let [roller, opponent] = row.setup.both_sides()?;
    let start = Colours::of(&roller, &opponent);
    // Without a reference, men who are off need no counting.
    let plain = start.off_reference(Reference::OFF);
    let [plain, horizontal] =
        [plain, plain.without_horizontal_pairs()].map(|left| left.work(Reference::OFF).0);
    let plans @ [_, full, floating] = Way::ALL.map(|way| way.plan(start));
    let recommended = plans.iter().min_by_key(|plan| plan.work)?.way;
    let lead = start.recoloured().cancellations(full.reference)[2].lead(full.reference);
    let men = [plain, horizontal, floating.men, full.men];
    Some(Surveyed { row, pips: start.pips(), men, reference: full.reference, lead, recommended })
}

/// Measures the men left to count in each position of a list, by four methods.
///
/// # Errors
/// The list cannot be read, a row is no position, or no row has both sides.
pub fn survey_counts(source: &Source, context: &Context) -> Result<CountSurvey> {
    let list = PositionList::read(source, context)?;
    let (mut rows, mut tally): (Vec<Row>, _) = (list.rows().collect(), list.tally);
    tally.leave_out("with weight 0", rows.extract_if(.., |row| row.weight == 0.0).count() as u64);
    context.stage("Counting", rows.len() as u64);
    let rows: Vec<Surveyed> =
        rows.into_par_iter().inspect(|_| context.advance(1)).filter_map(survey).collect();
    tally.leave_out("with only one side", tally.used - rows.len() as u64);
    tally.check_any()?;
    Ok(CountSurvey { rows, tally, source: source.clone() })
}

impl CountSurvey {
    /// The weighted mean of something about each row.
    #[doc(hidden)]
    pub fn mean(&self, value: impl Fn(&Surveyed) -> f64) -> f64 {
        let total: f64 = self.rows.iter().map(|surveyed| surveyed.row.weight).sum();
        self.rows.iter().map(|surveyed| surveyed.row.weight * value(surveyed)).sum::<f64>() / total
    }

    /// The number of positions with contact, and the mean number of men that recolouring saves there.
    pub(crate) fn recolouring(&self) -> Option<(usize, f64)> {
        let has_contact = |s: &Surveyed| matches!(s.row.setup.check_race(), Err(Error::Contact));
        let rows = self.rows.iter().filter(|surveyed| has_contact(surveyed)).count();
        let saved = self.mean(|Surveyed { men: [.., floating, full], .. }| {
            f64::from(*floating) - f64::from(*full)
        });
        (rows > 0).then(|| (rows, saved / self.mean(|surveyed| has_contact(surveyed).into())))
    }

    /// The name of each method, with the mean number of men that it leaves to count.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, f64)> {
        METHODS
            .iter()
            .enumerate()
            .map(|(index, method)| (method.0, self.mean(|row| row.men[index].into())))
    }
}
