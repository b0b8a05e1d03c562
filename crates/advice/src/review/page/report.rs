//! The report of `review`, with its pictures.

use std::path::PathBuf;

use itertools::Itertools;
use pipple_engine::text::{fixed, grouped};
use pipple_formats::matches::Notice;
use pipple_page::figure::{Board, Notes, PALETTE, Picture, Plot, Series};
use pipple_page::{Cell, Page, Report, Table, json_name};

use super::{rates_table, themes_table, words};
use crate::review::{Category, Graded, Kind, Period, PlayerTotals, Review, ThemeTotals};

const PLAYERS_DRAWN: usize = 4;
const MISTAKES_DRAWN: usize = 10;
const LISTED: usize = 200;
const RATES: &str = "The error rate is the mean loss for each decision that counts, times 500. Its \
    likely range is a 95% interval. A trend sets the earlier half of the dated decisions against the later.";

fn themes_chart(themes: &[ThemeTotals]) -> Picture {
    let titles = themes.iter().map(|theme| theme.title.into());
    let bars = |label, colour, loss: fn(&ThemeTotals) -> f64| {
        Series::bars(label, colour, 3, themes.iter().map(|theme| Some(loss(theme))))
    };
    let plot =
        Plot::of_rows("Equity", titles).with(bars("Lost", PALETTE[0], |theme| theme.loss)).with(
            bars("Of that, avoided by the handbook's rule", PALETTE[1], |theme| theme.avoided_loss),
        );
    Picture::new("What to study").with(plot.tall(120.0 + 60.0 * themes.len() as f64))
}

fn kinds_chart(players: &[PlayerTotals]) -> Picture {
    let kinds = Category::ALL.map(|kind| words::category(kind).to_string());
    let plot = Plot::of_rows("Equity lost; shorter is better", kinds);
    let bars = players.iter().take(PLAYERS_DRAWN).zip(PALETTE).map(|(player, colour)| {
        Series::bars(&player.name, colour, 3, player.by_kind.values().map(|kind| Some(kind.loss)))
    });
    Picture::new("Equity lost in races, by kind of decision").with(bars.fold(plot, Plot::with))
}

fn trend_chart(name: &str, periods: &[Period]) -> Picture {
    let dates =
        periods.iter().map(|period| [&period.from, &period.to].into_iter().dedup().join(" to "));
    let bars = Series::bars("", PALETTE[0], 1, periods.iter().map(|period| period.rate.error_rate))
        .with_errors(periods.iter().map(|period| period.rate.error_rate_interval));
    let plot = Plot::of_rows("Error rate; shorter is better", dates);
    Picture::new(format!("{name}'s error rate in races, over time"))
        .with(plot.with(bars).tall(120.0 + 60.0 * periods.len() as f64))
}

fn kinds_table(players: &[PlayerTotals]) -> Table {
    let caption = "Equity lost in races. A single game at the present cube counts as 1.";
    let table = Table::of("players", caption, players)
        .column("player", "Player", |player| &*player.name)
        .column("loss", "Lost", |player| Cell::Fixed(player.all.loss, 3));
    let table = Category::ALL.into_iter().fold(table, |table, category| {
        let (key, heading) = (json_name(category).unwrap_or_default(), words::category(category));
        table.column(&key, heading, |player| Cell::Fixed(player.by_kind[&category].loss, 3))
    });
    table
        .column("errors", "Mistakes", |player| player.all.errors)
        .column("decisions", "Decisions", |player| player.all.decisions)
        .into()
}

impl Review {
    fn mistakes_table(&self, mistakes: &[&Graded]) -> Table {
        let caption = format!("The mistakes, up to {LISTED}. decisions.csv has every decision.");
        Table::of("mistakes", caption, mistakes.iter().take(LISTED))
            .column("loss", "Cost", |d| Cell::Fixed(d.loss, 3))
            .column("method", "Found", |d| d.method.to_string())
            .column("player", "Player", |d| self.names_in(d)[0])
            .column("place", "Where", |d| self.place(d))
            .column("dice", "Roll", |d| d.setup.dice().map(|dice| dice.to_string()))
            .column("made", "Done", |d| d.word(&d.made))
            .column("best", "Right", |d| d.word(&d.best))
            .column("theme", "Theme", |d| d.lesson.as_ref().map(|lesson| lesson.theme.title()))
            .column("why", "Why", |d| self.why(d))
            .column("gnubg_id", "GNUbg ID", |d| d.setup.gnubg_id())
            .into()
    }

    /// The cubes that eXtreme Gammon analysed, those on which it differs most from us first.
    fn add_analyses(&self, page: &mut Page) {
        let both = self.decisions.iter().filter_map(|d| {
            let (ours, xg) = (d.cube?, d.analysis?);
            Some((
                d,
                [ours.no_double, xg.no_double.into(), ours.double_take?, xg.double_take.into()],
            ))
        });
        // A double and its answer share one analysis.
        let both = both.dedup_by(|a, b| {
            b.0.kind == Kind::Take && (a.0.game, a.0.setup) == (b.0.game, b.0.setup)
        });
        let gap = |equities: &[f64; 4]| {
            (equities[0] - equities[1]).abs().max((equities[2] - equities[3]).abs())
        };
        let rows =
            both.sorted_by(|a, b| gap(&b.1).total_cmp(&gap(&a.1))).take(LISTED).collect_vec();
        if rows.is_empty() {
            return;
        }
        let caption = format!(
            "The doubler's equities, ours beside those in the files: up to {LISTED}, those that \
             differ most first. At 2 plies eXtreme Gammon can be off by 0.1."
        );
        let mut table = Table::of("xg-analysis", caption, rows)
            .column("place", "Where", |row| self.place(row.0));
        let columns = [
            ("no_double", "No double"),
            ("xg_no_double", "XG's"),
            ("double_take", "Double, take"),
            ("xg_double_take", "XG's"),
        ];
        for (at, (key, heading)) in columns.into_iter().enumerate() {
            table = table.column(key, heading, |row| Cell::Fixed(row.1[at], 3));
        }
        let table = table
            .column("method", "Ours is", |row| row.0.method.to_string())
            .column("margin", "Our margin", |row| Cell::Fixed(row.0.margin, 3))
            .column("xg_level", "XG's level", |row| row.0.analysis.map(|xg| xg.level.to_string()));
        page.heading("eXtreme Gammon's own analysis").table(table);
    }

    fn add_themes(&self, page: &mut Page) {
        let themes = self.themes();
        if themes.is_empty() {
            page.text("No mistake was found.");
            return;
        }
        let caption = "The mistakes by theme, the costliest first.";
        page.heading("Study this").figure("loss-by-theme", caption, themes_chart(&themes));
        let caption = "A mistake is avoidable by rule if the handbook's rule gets it right.";
        page.table(themes_table(&themes, caption)).list(themes.iter().map(|theme| {
            format!(
                "{}, {} lost. {} {}",
                theme.title,
                fixed(theme.loss, 3),
                theme.advice,
                theme.sentence
            )
        }));
    }

    fn add_mistakes(&self, page: &mut Page) {
        let mistakes = self.mistakes().into_iter().map(|at| &self.decisions[at]).collect_vec();
        match mistakes.len() {
            0 => return,
            1..=MISTAKES_DRAWN => page.heading("The mistakes, worst first"),
            all => page.heading(format!("The worst {MISTAKES_DRAWN} of {} mistakes", grouped(all))),
        };
        for (decision, rank) in mistakes.iter().zip(1..=MISTAKES_DRAWN) {
            let situation = Notes::default().text(self.situation(decision, ["blue", "orange"]));
            let notes = self.explanation(decision).into_iter().fold(situation, Notes::text);
            let board = Board::of(decision.setup.roller(), decision.setup.opponent());
            let picture =
                Picture::new(format!("{rank}. {}", self.place(decision))).with_pair(board, notes);
            page.figure(&format!("mistake-{rank}"), self.explanation(decision).join(" "), picture)
                .code(decision.setup.xgid());
        }
        page.table(self.mistakes_table(&mistakes));
    }
}

impl Report for Review {
    fn inputs(&self) -> Vec<PathBuf> {
        self.matches.paths.clone()
    }

    fn report(&self) -> Page {
        let (mut page, players) = (Page::new("A review of the races"), self.players());
        page.text([Some(self.scope()), self.caution()].into_iter().flatten().join(" "));
        page.table(rates_table(&players, RATES));
        self.add_themes(&mut page);
        page.heading("The players").table(kinds_table(&players));
        let caption = format!(
            "The sum of the losses, for up to {PLAYERS_DRAWN} players with most decisions."
        );
        page.figure("loss-by-kind", caption, kinds_chart(&players));
        if let Some((player, trend)) = players.iter().find_map(|it| Some((it, it.trend.as_ref()?)))
        {
            let caption = "The error rate in each period, with its 95% interval.";
            page.figure("trend", caption, trend_chart(&player.name, &trend.periods));
        }
        self.add_mistakes(&mut page);
        self.add_analyses(&mut page);
        for (heading, notices) in [
            ("Left out", &self.matches.left_out),
            ("Endings that are not graded", &self.ungraded()),
            ("Notes", &self.matches.notes),
        ] {
            if !notices.is_empty() {
                page.heading(heading).list(notices.iter().map(Notice::to_string));
            }
        }
        page.data(self.decisions_table());
        page
    }
}
