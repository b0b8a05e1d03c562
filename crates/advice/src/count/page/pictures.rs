//! The reports of `count`, with their pictures.

use pipple_engine::board::MEN;
use pipple_page::figure::{
    Axis, BLUE, Board, GREEN, GREY, Mark, Notes, ORANGE, Picture, Plot, Series,
};
use pipple_page::{Page, Report};

use super::diagram;
use super::words::{self, IN_PICTURES};
use crate::count::{CountSurvey, METHODS, PipCount, Stage, Way};

const TITLE: &str = "Men left to count";
const DEFINITIONS: &str = "The plain count takes every man on the board. Horizontal cancelling drops pairs of \
    opposite colours on the same point of their own. The floating reference keeps the colours, and makes all three \
    cancellations around the best reference. The full method recolours first. With a reference, men borne off \
    must be counted too.";

impl Report for PipCount {
    fn report(&self) -> Page {
        let title = "The floating reference point colourless pip count";
        let mut picture = Picture::new(title);
        for (step, number) in self.taken() {
            let is_cancelling = !matches!(step.stage, Stage::Start | Stage::Recolour);
            let board = Board {
                diagram: diagram(step),
                reference: (is_cancelling && self.way != Way::Horizontal)
                    .then(|| self.reference().point()),
            };
            let notes = Notes::default()
                .heading(format!("{number}. {}", words::title(step.stage)))
                .text(words::explain(step, self.reference(), IN_PICTURES));
            picture = match step.changes_the_board() {
                true => picture.with_pair(board, notes.text(words::remaining(step, IN_PICTURES))),
                false => picture.with(notes),
            };
        }
        let last = Notes::default().heading(self.last_title());
        let last = words::sums(self, IN_PICTURES).into_iter().fold(last, Notes::text);
        let mut page = Page::new(title);
        for sentence in self.notes.iter().cloned().chain(words::advice(self)) {
            page.text(sentence);
        }
        page.text(words::conclusion(self, IN_PICTURES)).figure(
            "steps",
            "Each side's points are numbered in its own colour. Rings are the men just cancelled, and the shaded bands are the reference.",
            picture.with(last.heading(words::conclusion(self, IN_PICTURES))),
        );
        self.add_choices(&mut page);
        page
    }
}

impl Report for CountSurvey {
    fn inputs(&self) -> Vec<std::path::PathBuf> {
        Vec::from_iter(self.source.path())
    }

    fn report(&self) -> Page {
        let names = METHODS.map(|method| method.1.into());
        let means = Series::bars("", BLUE, 1, self.means().map(|(_, mean)| Some(mean)));
        let curve = |(index, colour): (usize, _)| {
            let within = |most: u32| 100.0 * self.mean(|work| (work.men[index] <= most).into());
            let points = (0..=2 * u32::from(MEN)).map(|most| (most.into(), within(most)));
            Series::new(METHODS[index].1, colour, Mark::Path, points)
        };
        let curves = [GREY, ORANGE, GREEN, BLUE].into_iter().enumerate().map(curve);
        let y = Axis::new("Positions with at most this many (%)").spanning(0.0, 100.0);
        let picture = Picture::new(TITLE)
            .with(Plot::of_rows("Mean number of men; shorter is better", names).with(means))
            .with(curves.fold(Plot::new(Axis::new(TITLE).whole(), y).tall(400.0), Plot::with));
        let mut page = Page::new(TITLE);
        page.text(&self.tally)
            .text(DEFINITIONS)
            .table(self.means_table())
            .text(self.contact_note())
            .text(self.work_note());
        page.figure("men-left", "A higher curve is less work. Where recolouring changes nothing, the full method hides the floating reference alone.", picture).data(super::survey::rows_table(self.rows()));
        page
    }
}
