//! The report of `review`, with its pictures.

use super::{add_notices, diagram, words};
use crate::review::{Category, Review};
use pipple_page::figure::{Axis, Board, Notes, PALETTE, Picture, Plot, Series};
use pipple_page::{Cell, Table};
use pipple_page::{Page, Report};

const PLAYERS_DRAWN: usize = 4;
const MISTAKES_DRAWN: usize = 10;
const MISTAKES_LISTED: usize = 200;

impl Review {
    fn chart(&self) -> Picture {
        let kinds = Category::ALL.map(|kind| words::category(kind).1.to_string());
        let plot = Plot::new(
            Axis::new("Equity lost; shorter is better"),
            Axis::categories("", kinds.into()),
        );
        let players = self.players().into_iter().take(PLAYERS_DRAWN).zip(PALETTE);
        let bars = players.map(|(player, colour)| {
            Series::bars(
                player.name,
                colour,
                3,
                Category::ALL.map(|kind| Some(player.of(kind).loss)),
            )
        });
        Picture::new("Equity lost in races, by kind of decision").with(bars.fold(plot, Plot::with))
    }

    fn mistakes_table(&self) -> Table {
        let mistakes =
            self.mistakes().into_iter().take(MISTAKES_LISTED).map(|at| &self.decisions[at]);
        let caption =
            format!("The mistakes, up to {MISTAKES_LISTED}. decisions.csv has every decision.");
        Table::of("mistakes", caption, mistakes)
            .column("loss", "Cost", |d| Cell::Fixed(d.loss, 3))
            .column("method", "Found", |d| words::method(d.method))
            .column("player", "Player", |d| self.names_in(d)[0])
            .column("place", "Where", |d| self.place(d))
            .column("dice", "Roll", |d| d.setup.dice().map(|dice| dice.to_string()))
            .column("made", "Done", |d| &*d.made)
            .column("best", "Right", |d| &*d.best)
            .column("gnubg_id", "GNUbg ID", |d| d.setup.gnubg_id())
            .into()
    }
}

impl Report for Review {
    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.matches.paths.clone()
    }

    fn report(&self) -> Page {
        let mut page = Page::new("A review of the races");
        self.add_opening(&mut page);
        let caption = match self.players().len() > PLAYERS_DRAWN {
            true => format!(
                "The sum of the losses, for the {PLAYERS_DRAWN} players with most decisions."
            ),
            false => "The sum of each player's losses.".into(),
        };
        page.figure("loss-by-kind", caption, self.chart());
        for (decision, rank) in self.worst(MISTAKES_DRAWN, &mut page) {
            let situation = Notes::default().text(self.situation(decision, ["blue", "orange"]));
            let notes = self.explanation(decision).into_iter().fold(situation, Notes::text);
            let board = Board { diagram: diagram(decision), reference: None };
            let picture =
                Picture::new(format!("{rank}. {}", self.place(decision))).with_pair(board, notes);
            page.figure(&format!("mistake-{rank}"), self.explanation(decision).join(" "), picture)
                .code(decision.setup.xgid());
        }
        if !self.mistakes().is_empty() {
            page.table(self.mistakes_table());
        }
        add_notices(&mut page, "Left out", &self.matches.left_out, usize::MAX);
        add_notices(&mut page, "Notes", &self.matches.notes, usize::MAX);
        page.data(self.decisions_table());
        page
    }
}
