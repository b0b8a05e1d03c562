//! What `count` says.

mod pictures;
mod survey;
mod words;

use pipple_engine::board::BAR;
use pipple_page::diagram::Diagram;
use pipple_page::{Answer, Cell, Page, Table};
use serde_json::{Value, json};
use words::IN_TEXT;

use crate::count::{Colours, PipCount, Stage, Step, Way};

const CHOICES_SHOWN: usize = 5;

fn cancelled(step: &Step) -> Colours {
    match step.stage {
        Stage::Recolour => Colours([[0; BAR + 1]; 2]),
        _ => step.before.without(&step.after),
    }
}

fn diagram(step: &Step) -> Diagram {
    Diagram { men: step.after.0, faded: cancelled(step).0, has_opponent: true }
}

impl PipCount {
    /// The steps that a player takes, numbered. Plain cancelling has no use for the others.
    fn taken(&self) -> impl Iterator<Item = (&Step, usize)> {
        self.steps.iter().filter(|step| self.is_taken(step)).zip(1..)
    }

    fn is_taken(&self, step: &Step) -> bool {
        self.way != Way::Horizontal || step.changes_the_board() || step.stage == Stage::Horizontal
    }

    fn last_title(&self) -> String {
        format!("{}. {}", self.taken().count() + 1, words::LAST_TITLE)
    }

    fn add_choices(&self, page: &mut Page) {
        if !self.plans.is_empty() {
            let caption = "The work of each way, finding the pairs included. Less is easier.";
            let ways = Table::of("ways", caption, &self.plans)
                .column("way", "Way", |plan| words::way(plan.way))
                .column("reference", "Reference", |plan| Cell::Short(plan.reference.point()))
                .column("men", "Men left", |plan| plan.men)
                .column("work", "Work", |plan| plan.work);
            page.table(ways);
        }
        match self.way {
            Way::Horizontal => page.data(self.choices_table()),
            _ => page.table(self.choices_table()),
        };
    }

    fn choices_table(&self) -> Table {
        let caption = "The best references. The best leaves the fewest men, and then the least distance to add up.";
        let shown = self
            .choices
            .iter()
            .zip(1_usize..)
            .filter(|(c, place)| *place <= CHOICES_SHOWN || c.reference == self.reference());
        Table::of("references", caption, shown)
            .column("place", "Place", |row| row.1)
            .column("reference", "Reference", |row| Cell::Short(row.0.reference.point()))
            .column("men", "Men left", |row| row.0.men)
            .column("distance", "Their distances (pips)", |row| Cell::Short(row.0.distance))
            .column("used", "Used", |row| row.0.reference == self.reference())
            .into()
    }
}

impl Answer for PipCount {
    fn json(&self) -> Value {
        let stacks = |colours: Colours, side: usize| {
            let stack = |(point, men)| json!({ "point": point, "men": men });
            colours.stacks(side).map(stack).collect::<Vec<_>>()
        };
        let step = |step: &Step| {
            let (pips, men) = (step.after.pips(), step.after.men());
            json!({
                "step": step.stage,
                "sentence": words::explain(step, self.reference(), IN_TEXT),
                "roller_pips": pips[0],
                "opponent_pips": pips[1],
                "roller_men": men[0],
                "opponent_men": men[1],
                "lead": step.after.lead(self.reference()),
                "roller": stacks(step.after, 0),
                "opponent": stacks(step.after, 1),
                "title": words::title(step.stage),
                "remaining": words::remaining(step, IN_TEXT),
                "taken": self.is_taken(step),
                "changed": step.changes_the_board(),
                "cancelled": {
                    "roller": stacks(cancelled(step), 0),
                    "opponent": stacks(cancelled(step), 1),
                },
            })
        };
        let choices = self.choices.iter().map(
            |c| json!({ "reference": c.reference.point(), "men": c.men, "distance": c.distance }),
        );
        let ways = self.plans.iter().map(|plan| {
            json!({ "method": plan.way.key(), "reference": plan.reference.point(), "men": plan.men, "work": plan.work })
        });
        let (pips, (reference, total)) = (self.steps[0].after.pips(), self.total());
        json!({
            "roller_pips": pips[0],
            "opponent_pips": pips[1],
            "lead": self.lead(),
            "reference": self.reference().point(),
            "men_left": self.left().men().iter().sum::<u32>(),
            "steps": self.steps.iter().map(step).collect::<Vec<_>>(),
            "references": choices.collect::<Vec<_>>(),
            "method": self.way.key(),
            "methods": ways.collect::<Vec<_>>(),
            "advice": words::advice(self),
            "sums": words::sums(self, IN_TEXT),
            "conclusion": words::conclusion(self, IN_TEXT),
            "totals": {
                "reference": reference.point(),
                "lines": words::totals(self, IN_TEXT),
                "left": stacks(total.after, 0),
                "cancelled": stacks(cancelled(&total), 0),
            },
            "notes": self.notes,
        })
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        for sentence in self.notes.iter().cloned().chain(words::advice(self)) {
            page.text(sentence);
        }
        for (step, number) in self.taken() {
            page.heading(format!("{number}. {}", words::title(step.stage))).text(words::explain(
                step,
                self.reference(),
                IN_TEXT,
            ));
            if step.changes_the_board() {
                page.code(format!("{:#}", diagram(step))).text(words::remaining(step, IN_TEXT));
            }
        }
        page.heading(self.last_title())
            .list(words::sums(self, IN_TEXT))
            .text(words::conclusion(self, IN_TEXT));
        page.heading(format!("{}. Add up the totals", self.taken().count() + 2))
            .list(words::totals(self, IN_TEXT));
        self.add_choices(&mut page);
        page
    }
}
