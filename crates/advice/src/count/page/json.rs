//! The document that `count --json` prints.

use pipple_page::documents;

use super::cancelled;
use super::words::{self, IN_TEXT};
use crate::count::tutor::Choice;
use crate::count::{Colours, CountStep, PipCount, Plan, Stage, Way};

fn stacks(colours: Colours, side: usize) -> Vec<Stack> {
    colours.stacks(side).map(Stack::new).collect()
}

documents! {
    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    pub struct CountDocument(count: &PipCount) {
        roller_pips: u32 = count.steps[0].after.pips()[0],
        opponent_pips: u32 = count.steps[0].after.pips()[1],
        lead: i32 = count.lead(),
        reference: f64 = count.reference().point(),
        men_left: u32 = count.left().men().iter().sum(),
        steps: Vec<StepDocument> =
            count.steps.iter().map(|it| StepDocument::new(count, it)).collect(),
        #[cfg_attr(feature = "typescript", ts(skip))]
        references: Vec<Choice> = count.choices.clone(),
        #[cfg_attr(feature = "typescript", ts(skip))]
        method: Way = count.way,
        #[cfg_attr(feature = "typescript", ts(skip))]
        methods: Vec<Plan> = count.plans.clone(),
        advice: Option<String> = words::advice(count),
        sums: [String; 2] = words::sums(count, IN_TEXT),
        conclusion: String = words::conclusion(count, IN_TEXT),
        totals: OwnTotal = OwnTotal::new(count),
        notes: Vec<String> = count.notes.clone(),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct StepDocument(count: &PipCount, step: &CountStep) {
        #[cfg_attr(feature = "typescript", ts(skip))]
        step: Stage = step.stage,
        sentence: String = words::explain(step, count.reference(), IN_TEXT),
        roller_pips: u32 = step.after.pips()[0],
        opponent_pips: u32 = step.after.pips()[1],
        roller_men: u32 = step.after.men()[0],
        opponent_men: u32 = step.after.men()[1],
        lead: i32 = step.after.lead(count.reference()),
        #[serde(flatten)] left: Stacks = Stacks::new(step.after),
        title: &'static str = words::title(step.stage),
        remaining: String = words::remaining(step, IN_TEXT),
        taken: bool = count.is_taken(step),
        changed: bool = step.changes_the_board(),
        cancelled: Stacks = Stacks::new(cancelled(step)),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct OwnTotal(count: &PipCount)
    let (reference, total) = count.total();
    {
        reference: f64 = reference.point(),
        lines: [String; 3] = words::totals(count, IN_TEXT),
        left: Vec<Stack> = stacks(total.after, 0),
        cancelled: Vec<Stack> = stacks(cancelled(&total), 0),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct Stacks(colours: Colours) {
        roller: Vec<Stack> = stacks(colours, 0),
        opponent: Vec<Stack> = stacks(colours, 1),
    }

    #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
    struct Stack(stack: (usize, u8)) {
        point: usize = stack.0,
        men: u8 = stack.1,
    }
}
