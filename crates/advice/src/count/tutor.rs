//! One position counted step by step.

use itertools::Itertools;
use pipple_engine::board::Setup;
use pipple_engine::error::{Result, invalid};
use serde::Serialize;

use super::{Colours, Plan, Reference, Way};

/// How to count. The default is the way that is least work, with its best reference.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Count from this point, and not from the best one.
    pub reference: Option<Reference>,
    /// Skip the recolouring.
    pub keep_colours: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Stage {
    Start,
    Recolour,
    Reference,
    Vertical,
    Horizontal,
}

/// One stage of the method, with the men before and after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CountStep {
    pub stage: Stage,
    pub before: Colours,
    pub after: Colours,
}

/// A reference with the work that it leaves.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Choice {
    pub reference: Reference,
    pub men: u32,
    /// The sum of their distances from the reference.
    pub distance: f64,
}

/// Every reference, best first: fewest men, then least distance, then whole, then lowest.
pub(crate) fn choices(colours: Colours) -> Vec<Choice> {
    let choice = |reference: Reference| {
        let (men, distance) = colours.cancellations(reference)[2].work(reference);
        Choice { reference, men, distance }
    };
    let order =
        |c: &Choice| (c.men, (2.0 * c.distance) as u32, c.reference.whole().is_none(), c.reference);
    Reference::all().map(choice).sorted_by_key(order).collect()
}

/// What [`count`] finds: the lead, and the steps that a player takes to find it.
#[derive(Clone, Debug)]
pub struct PipCount {
    pub(crate) steps: Vec<CountStep>,
    pub(crate) choices: Vec<Choice>,
    /// The ways that were open, least work first. There are none if the reference was given.
    pub(crate) plans: Vec<Plan>,
    pub(crate) way: Way,
    pub(crate) notes: Vec<String>,
    reference: Reference,
}

impl CountStep {
    /// Whether there is a new board to show.
    pub(crate) fn changes_the_board(&self) -> bool {
        self.stage == Stage::Start || self.before != self.after
    }
}

impl PipCount {
    /// The point that the men are counted from.
    pub fn reference(&self) -> Reference {
        self.reference
    }

    /// The opponent's pips minus the roller's, as counted from the men left at the end.
    pub fn lead(&self) -> i32 {
        self.left().lead(self.reference)
    }

    /// The roller's men alone, counted from the whole point that leaves the least to add up.
    /// The steps find only the lead, and with this they give both totals.
    pub(crate) fn total(&self) -> (Reference, CountStep) {
        let before = Colours([self.steps[0].after.0[0], Default::default()]);
        let after = |reference: Reference| before.cancellations(reference)[1];
        let work = |&reference: &Reference| {
            let (men, distance) = after(reference).work(reference);
            (men, distance as u32)
        };
        let whole = Reference::all().filter(|reference| reference.whole().is_some());
        let reference = whole.min_by_key(work).expect("there are whole points");
        (reference, CountStep { stage: Stage::Vertical, before, after: after(reference) })
    }

    pub(crate) fn left(&self) -> Colours {
        self.steps[self.steps.len() - 1].after
    }
}

/// Finds the pip difference of any position by the floating reference point colourless count.
///
/// # Errors
/// The setup has only one side.
pub fn count(setup: &Setup, options: &CountOptions) -> Result<PipCount> {
    pipple_engine::require!(
        !setup.is_typical(),
        "two pip counts leave nothing to count: give an ID"
    );
    let [roller, opponent] = setup.both_sides().ok_or_else(|| {
        invalid!(
            "a pip count needs both sides: give an ID, or the opponent's men after the roller's"
        )
    })?;
    let start = Colours::of(&roller, &opponent);
    let open = Way::ALL.into_iter().filter(|&way| way != Way::Full || !options.keep_colours);
    let open = open.filter(|_| options.reference.is_none());
    let plans = open.map(|way| way.plan(start)).sorted_by_key(|plan| plan.work).collect_vec();
    let (way, reference) = match options.reference {
        Some(reference) if options.keep_colours => (Way::Floating, reference),
        Some(reference) => (Way::Full, reference),
        None => (plans[0].way, plans[0].reference),
    };
    let colours = way.colours(start);
    let mut boards = vec![(Stage::Start, start)];
    boards.extend((way == Way::Full).then_some((Stage::Recolour, colours)));
    boards.extend(
        [Stage::Reference, Stage::Vertical, Stage::Horizontal]
            .into_iter()
            .zip(colours.cancellations(reference)),
    );
    let mut before = start;
    let step =
        |(stage, after)| CountStep { stage, before: std::mem::replace(&mut before, after), after };
    let (steps, choices) = (boards.into_iter().map(step).collect(), choices(colours));
    // A side without men is counted like any other, so that needs no note.
    let notes = if setup.opponent().is_some() { setup.notes() } else { Vec::new() };
    Ok(PipCount { steps, choices, plans, way, notes, reference })
}

#[cfg(test)]
mod tests {
    use pipple_engine::board::any_position;

    use super::*;

    #[test]
    fn every_step_keeps_the_lead_at_every_reference() {
        let mut rng = fastrand::Rng::with_seed(13);
        let mut legal = || {
            Setup::from(any_position(&mut rng, 15, 25)).against(any_position(&mut rng, 15, 25)).ok()
        };
        for setup in std::iter::repeat_with(&mut legal).flatten().take(300) {
            let lead = setup.opponent().unwrap().pips() as i32 - setup.roller().pips() as i32;
            for (reference, keep_colours) in Reference::all().cartesian_product([false, true]) {
                let counted =
                    count(&setup, &CountOptions { reference: Some(reference), keep_colours })
                        .unwrap();
                for step in &counted.steps {
                    let [roller, opponent] = step.after.from(reference);
                    assert_eq!(opponent - roller, f64::from(lead), "{setup:?} at {reference}");
                }
                assert!(counted.left().men().iter().sum::<u32>() >= counted.choices[0].men);
            }
        }
    }

    #[test]
    fn the_articles_second_example() {
        let blue: Setup = "12:3 8:2 7:2 6:3 5:2 4:2 2:1".parse().unwrap();
        let setup = blue.against("12:3 11:1 8:2 6:5 4:2 3:1 1:1".parse().unwrap()).unwrap();
        let counted =
            count(&setup, &CountOptions { reference: "6".parse().ok(), keep_colours: false })
                .unwrap();
        let pips: Vec<[u32; 2]> = counted.steps.iter().map(|step| step.after.pips()).collect();
        assert_eq!(pips, [[104, 105], [104, 105], [86, 75], [38, 39], [2, 3]]);
        assert_eq!((counted.left().from(counted.reference), counted.lead()), ([-4.0, -3.0], 1));
    }
}
