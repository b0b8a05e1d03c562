//! How many men each way of counting leaves, over a list of positions.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_formats::{PositionList, Row, Source, Tally};
use rayon::prelude::*;

use super::{Colours, Reference, Way};

/// Each way of counting: its key and its words.
pub(crate) const METHODS: [(&str, &str); 4] = [
    ("plain", "The plain count"),
    ("horizontal", "Horizontal cancelling alone"),
    ("floating", "The floating reference alone"),
    ("full", "The full method"),
];

/// The rows that are counted, or written, at a time.
pub(super) const AT_ONCE: usize = 4096;

/// The work that a position takes, which many share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Work {
    /// The men left to count by each of [`METHODS`].
    pub men: [u32; 4],
    /// The way that is least work.
    pub recommended: Way,
    has_contact: bool,
}

/// One position, counted in every way.
pub(crate) struct Surveyed {
    pub row: Row,
    pub pips: [u32; 2],
    pub work: Work,
    /// The full method's reference, and the lead that it finds.
    pub reference: Reference,
    pub lead: i32,
}

/// What [`survey_counts`] finds.
pub struct CountSurvey {
    list: PositionList,
    /// For each row used: the place of its work in `works`, its reference and its lead.
    found: Vec<(u32, Reference, i32)>,
    /// The rows that take each amount of work, and their weight.
    pub(super) works: IndexMap<Work, (usize, f64)>,
    pub(crate) tally: Tally,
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
    let has_contact = matches!(row.setup.check_race(), Err(Error::Contact));
    let work = Work { men, recommended, has_contact };
    Some(Surveyed { row, pips: start.pips(), work, reference: full.reference, lead })
}

/// Measures the men left to count in each position of a list, by four methods.
///
/// # Errors
/// The list cannot be read, a row is no position, or no row has both sides.
pub fn survey_counts(source: &Source, context: &Context) -> Result<CountSurvey> {
    let list = PositionList::read(source, context)?;
    let (mut tally, mut works, mut found) = (list.tally.clone(), IndexMap::new(), Vec::new());
    context.stage("Counting", tally.read);
    for rows in &list.rows().chunks(AT_ONCE) {
        let (rows, weightless): (Vec<Row>, _) = rows.partition(|row| row.weight > 0.0);
        tally.leave_out("with weight 0", weightless.len() as u64);
        context.advance((rows.len() + weightless.len()) as u64);
        for it in rows.into_par_iter().filter_map(survey).collect::<Vec<_>>() {
            let entry = works.entry(it.work);
            found.push((entry.index() as u32, it.reference, it.lead));
            let (rows, weight) = entry.or_insert((0, 0.0));
            (*rows, *weight) = (*rows + 1, *weight + it.row.weight);
        }
    }
    tally.leave_out("with only one side", tally.used - found.len() as u64);
    tally.check_any()?;
    Ok(CountSurvey { list, found, works, tally, source: source.clone() })
}

impl CountSurvey {
    /// The rows that were used. They are read again from the list, which is far smaller.
    pub(super) fn rows(&self) -> impl Iterator<Item = Surveyed> {
        let rows = self.list.rows().filter(|row| row.weight > 0.0);
        let rows =
            rows.filter_map(|row| Some((row.setup.both_sides()?.map(|side| side.pips()), row)));
        rows.zip(&self.found).filter_map(|((pips, row), &(work, reference, lead))| {
            Some(Surveyed {
                row,
                pips,
                work: *self.works.get_index(work as usize)?.0,
                reference,
                lead,
            })
        })
    }

    /// The weighted mean of something about each row.
    pub(super) fn mean(&self, value: impl Fn(&Work) -> f64) -> f64 {
        let total: f64 = self.works.values().map(|(_, weight)| weight).sum();
        self.works.iter().map(|(work, (_, weight))| weight * value(work)).sum::<f64>() / total
    }

    /// The number of positions with contact, and the mean number of men that recolouring saves there.
    pub(crate) fn recolouring(&self) -> Option<(usize, f64)> {
        let rows =
            self.works.iter().filter(|(work, _)| work.has_contact).map(|(_, (rows, _))| rows).sum();
        let saved = self
            .mean(|Work { men: [.., floating, full], .. }| f64::from(*floating) - f64::from(*full));
        (rows > 0).then(|| (rows, saved / self.mean(|work| work.has_contact.into())))
    }

    /// The name of each method, with the mean number of men that it leaves to count.
    pub fn means(&self) -> impl Iterator<Item = (&'static str, f64)> {
        METHODS
            .iter()
            .enumerate()
            .map(|(index, method)| (method.0, self.mean(|row| row.men[index].into())))
    }
}
