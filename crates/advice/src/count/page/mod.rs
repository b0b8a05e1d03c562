//! What `count` says.

mod json;
mod pictures;
mod survey;
mod words;

pub use json::CountDocument;
use pipple_engine::board::BAR;
use pipple_page::diagram::Diagram;
use pipple_page::{Answer, Cell, Page, Table, Value, to_json};
use words::IN_TEXT;

use crate::count::{Colours, CountStep, PipCount, Stage, Way};

const CHOICES_SHOWN: usize = 5;

fn cancelled(step: &CountStep) -> Colours {
    match step.stage {
        Stage::Recolour => Colours([[0; BAR + 1]; 2]),
        _ => step.before.without(&step.after),
    }
}

fn diagram(step: &CountStep) -> Diagram {
    Diagram { men: step.after.0, faded: cancelled(step).0, has_opponent: true }
}

impl PipCount {
    /// The steps that a player takes, numbered. Plain cancelling has no use for the others.
    fn taken(&self) -> impl Iterator<Item = (&CountStep, usize)> {
        self.steps.iter().filter(|step| self.is_taken(step)).zip(1..)
    }

    fn is_taken(&self, step: &CountStep) -> bool {
        self.way != Way::Horizontal || step.changes_the_board() || step.stage == Stage::Horizontal
    }

    fn last_title(&self) -> String {
        format!("{}. {}", self.taken().count() + 1, words::LAST_TITLE)
    }

    fn add_choices(&self, page: &mut Page) {
        if !self.plans.is_empty() {
            let caption = "The work of each way, in small mental steps. Less is easier.";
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
        to_json(CountDocument::new(self))
    }

    fn summary(&self) -> Page {
        let mut page = Page::default();
        page.text(words::answer(self));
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
        page.heading(format!("{}. Find both pip counts", self.taken().count() + 2))
            .list(words::totals(self, IN_TEXT));
        self.add_choices(&mut page);
        page
    }
}
