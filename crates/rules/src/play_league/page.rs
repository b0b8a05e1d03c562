//! The league of plays as text and as a report.

use std::path::PathBuf;

use itertools::Itertools;
use pipple_engine::board::{Dice, Position, legal_plays};
use pipple_engine::text::{counted, fixed, grouped, percent};
use pipple_formulas::features::rivals;
use pipple_formulas::orders::Phase;
use pipple_lab::league::words::TIED;
use pipple_lab::league::{Origin, ScoreColumns, Standing, charts};
use pipple_page::figure::{Board, Notes, Picture, Plot};
use pipple_page::{Answer, Cell, Page, Report, Table, Value, to_json};

use super::json::LeagueDocument;
use super::{CountScore, Division, Entry, Exception, KINDS, Miss, PlayLeague};

const METHOD: &str = "Each position counts with all 21 rolls by their weights, and a roll counts \
    only if it has more than one play. Plays that a rule leaves tied share their mean loss. A loss \
    in pipples is against the play that needs fewest rolls on average, and a pipple is a hundredth \
    of a roll. Where bearing in is not solved exactly, the quick method's network values the plays. \
    The chance of a gammon is an estimate, from a table of the men outside and the home points \
    held. A formula is used as a chooser by leaving its least value, inside its stated domain or not; of their authors, only Seret suggests that. Effort is the mental steps to judge one play from scratch by every sentence.";

/// What turns a loss into the unit that people see, and that unit.
fn unit(phase: Phase) -> (f64, &'static str) {
    match phase {
        Phase::SaveGammon => (100.0, "points of gammon chance"),
        _ => (1.0, "pipples"),
    }
}

fn loss_words(phase: Phase, loss: f64, places: usize) -> String {
    format!("{} {}", fixed(unit(phase).0 * loss, places), unit(phase).1)
}

/// The play of a roll that leaves `after`.
pub(crate) fn notation(roller: Position, dice: Dice, after: Position) -> String {
    let plays = legal_plays(roller, dice);
    plays.iter().find(|play| play.after() == after).expect("a legal play").to_string()
}

/// Whether an entrant is a formula used as a chooser, and no order of sentences.
fn is_formula(entry: &Standing<Entry>) -> bool {
    entry.origin != Origin::Own && rivals().iter().any(|rival| rival.name == entry.name)
}

impl Miss {
    /// The rule's play and the best one.
    pub(crate) fn plays(&self) -> [String; 2] {
        self.afters.map(|after| notation(self.turn.roller, self.dice, after))
    }

    fn board(&self) -> Board {
        let opponent = Some(self.turn.opponent).filter(|side| !side.is_off());
        Board::of(self.turn.roller, opponent)
    }
}

impl Division {
    /// A rule against the best published sentences, and against the best published formula.
    fn how_good(&self, entry: &Standing<Entry>, subject: &str) -> String {
        let best = |wants_formula: bool| {
            let mut published = self.standings.iter().filter(|it| it.origin == Origin::Published);
            let rival = published.find(|it| is_formula(it) == wants_formula)?;
            let gap = entry.score.minus(&rival.score);
            let tie = if gap.is_tie() { format!(", and the two {TIED}") } else { String::new() };
            let title = rival.title.trim_end_matches(" (formula)");
            Some((title, fixed(unit(self.phase).0 * rival.score.value, 2) + &tie))
        };
        let sentences = best(false).map(|(title, loss)| {
            format!(", where the best published rule of thumb, “{title}”, loses {loss}")
        });
        let formula = best(true).map(|(title, loss)| {
            format!(
                " The best published formula, {title}, worked out for every play, loses {loss}."
            )
        });
        format!(
            "{subject} loses {} a choice{}.{}",
            loss_words(self.phase, entry.score.value, 2),
            sentences.unwrap_or_default(),
            formula.unwrap_or_default()
        )
    }

    fn caption(&self) -> String {
        let exact = match self.exact {
            0 => "estimated".into(),
            all if all == self.turns => "exact".into(),
            some => format!("exact for {} and estimated for the rest", grouped(some)),
        };
        let turns = counted(self.turns, "position", "positions");
        format!("The mean loss of a choice in {}, on {turns}; {exact}", unit(self.phase).1)
    }

    fn table(&self) -> Table {
        let (scale, name) = (unit(self.phase).0, self.phase.key().replace('_', "-"));
        let end = |end: f64| fixed(scale * end, 3);
        Table::of(&name, self.caption(), &self.standings)
            .csv_only("name", |it| it.name.clone())
            .column("rule", "Rule", |it| it.title.clone())
            .column("loss", "Loss", |it| Cell::Fixed(scale * it.score.value, 3))
            .interval(["interval", "95% interval"], end, |it| it.score.interval())
            .column("wrong", "Wrong", |it| Cell::Percent(it.detail.wrong, 1))
            .column("effort", "Effort", |it| it.effort)
            .csv_only("published", |it| it.origin == Origin::Published)
            .csv_only("order", |it| it.detail.order.expressions())
            .csv_only("about", |it| it.detail.order.about.clone())
            .into()
    }

    fn add_summary(&self, page: &mut Page) {
        page.section(self.phase.key(), self.phase.title());
        let (ours, fitted) =
            (self.best(Origin::Ours), self.standings.iter().find(|it| it.name == "fitted"));
        let Some(ours) = ours else {
            page.text("No position has a choice of plays in this phase.");
            return;
        };
        let is_ours = |it: &&Standing<Entry>| {
            it.detail.order.expressions() == ours.detail.order.expressions()
        };
        let own = self.standings.iter().filter(|it| it.origin == Origin::Own);
        for entry in [ours].into_iter().chain(fitted.filter(|it| !is_ours(it))).chain(own) {
            let subject = match entry.origin {
                Origin::Ours if fitted.as_ref().is_some_and(is_ours) => {
                    "Our order is the best that the search found. It".into()
                }
                Origin::Ours => "Our order".into(),
                Origin::Fitted => "The fitted order".into(),
                _ => format!("Your order, “{}”,", entry.title),
            };
            page.text(self.how_good(entry, &subject));
            page.list(entry.detail.order.steps.iter().map(|step| step.words.clone()));
        }
        page.table(self.table());
    }

    fn dots(&self) -> Plot {
        let (scale, unit) = unit(self.phase);
        let sentences =
            self.standings.iter().find(|it| it.origin == Origin::Published && !is_formula(it));
        let least = sentences.map_or(0.0, |it| it.score.value);
        let shown = self.standings.iter().unique_by(|it| it.detail.order.expressions());
        let shown = shown.filter(|it| !is_formula(it) || it.score.value <= 2.0 * least);
        let (shown, loss) = (shown.collect_vec(), format!("Loss in {unit}"));
        let plot = charts::by_effort(&shown, "our formula as a chooser", &loss, scale);
        plot.subtitled(self.phase.title()).tall(400.0)
    }

    fn add_exceptions(&self, page: &mut Page) {
        let (name, phase) = (self.phase.key().replace('_', "-"), self.phase);
        let kinds = self.standings.iter().flat_map(|entry| {
            entry.detail.exceptions.iter().take(KINDS).map(move |kind| (entry, kind))
        });
        let caption = "Each rule's costliest kinds of exception, with the worst case of each";
        page.table(
            Table::of(&format!("{name}-exceptions"), caption, kinds)
                .column("rule", "Rule", |it| it.0.title.clone())
                .column("best_play", "The best play", |it| it.1.words)
                .column("share", "Share of its loss", |it| Cell::Percent(it.1.loss, 0))
                .column("roller", "Roller", |it| it.1.costliest.turn.roller.to_string())
                .csv_only("opponent", |it| it.1.costliest.turn.opponent.to_string())
                .column("dice", "Roll", |it| it.1.costliest.dice.to_string())
                .column("play", "It plays", |it| it.1.costliest.plays()[0].clone())
                .column("best", "Best", |it| it.1.costliest.plays()[1].clone())
                .column("loss", "Loss", |it| Cell::Fixed(unit(phase).0 * it.1.costliest.loss, 1)),
        );
        let mut picture = Picture::new(format!("{}: where the rules go wrong", phase.title()));
        let is_drawn = |it: &&Standing<Entry>| !is_formula(it) && !it.name.starts_with("fitted_");
        let drawn =
            self.standings.iter().filter(is_drawn).unique_by(|it| it.detail.order.expressions());
        for entry in drawn {
            let kinds = &entry.detail.exceptions[..entry.detail.exceptions.len().min(2)];
            let notes = |kind: &Exception| {
                let ([play, best], miss) = (kind.costliest.plays(), kind.costliest);
                let heading = format!("{}: {} of its loss", entry.title, percent(kind.loss, 0));
                Notes::default().heading(heading).text(format!(
                    "The best play {}. With {}-{}, Blue should play {best}. The rule's {play} loses {}.",
                    kind.words, miss.dice.high(), miss.dice.low(),
                    loss_words(phase, miss.loss, 1)
                ))
            };
            picture = picture.with_grid(2, kinds.iter().map(notes));
            picture = picture.with_grid(2, kinds.iter().map(|kind| kind.costliest.board()));
        }
        if !picture.rows.is_empty() {
            page.figure(&format!("{name}-exceptions"), "The worst case of each kind.", picture);
        }
    }
}

impl PlayLeague {
    /// One sentence on the shipped gammon count, if any gammon is in doubt.
    fn count_words(&self) -> Option<String> {
        let (ours, floyd) =
            (self.counts.first()?, self.counts.iter().find(|it| it.name == "floyd")?);
        Some(format!(
            "Where the chance is from 2 to 98%, our count is off by {} points (RMS), and it names \
             the likelier outcome {} of the time, where Floyd's test does {}.",
            fixed(100.0 * ours.count.as_ref()?.1.value, 1),
            percent(ours.right.value, 0),
            percent(floyd.right.value, 0)
        ))
    }

    fn add_counts(&self, page: &mut Page) {
        let Some(words) = self.count_words() else { return };
        page.section("gammon_count", "The gammon count").text(words);
        let shown =
            self.counts.iter().filter(|it| it.origin == Origin::Ours || it.name == "fitted");
        let methods = shown.filter_map(|it| Some(it.count.as_ref()?.0.instructions())).dedup();
        for (place, instructions) in methods.enumerate() {
            if place > 0 {
                page.text("The fitted count is another:");
            }
            page.list(instructions);
        }
        let error = |it: &&CountScore| it.count.as_ref().map(|count| count.1.clone());
        let end = |end: f64| fixed(100.0 * end, 1);
        let races = counted(self.doubts.len(), "race", "races");
        let caption = format!("On {races}, with either side on roll");
        page.table(
            Table::of("gammon-counts", caption, &self.counts)
                .csv_only("name", |it| it.name.clone())
                .column("count", "Count", |it| it.title.clone())
                .column("rmse", "RMS error", |it| {
                    error(it).map(|it| Cell::Fixed(100.0 * it.value, 1))
                })
                .interval(["interval", "95% interval"], end, |it| error(it)?.interval())
                .column("right", "Right", |it| Cell::Percent(it.right.value, 1))
                .column("effort", "Effort", |it| it.count.as_ref().map(|count| count.0.effort())),
        );
    }

    fn page(&self, is_full: bool) -> Page {
        let mut page = Page::new("Rules of thumb for plays");
        page.text(&self.tally);
        if self.options.fit {
            let kept = self.split.noun();
            page.text(format!(
                "The searches saw seven {kept} in ten. Every figure is for the others."
            ));
        }
        let plots = self.divisions.iter().filter(|it| !it.standings.is_empty()).map(Division::dots);
        let picture = Picture::new("What each rule loses, against its effort").with_grid(1, plots);
        if is_full && !picture.rows.is_empty() {
            let caption =
                "Lower and further left is better. Formulas that lose far more are left out.";
            page.figure("loss-by-effort", caption, picture);
        }
        for division in &self.divisions {
            division.add_summary(&mut page);
            if is_full && !division.standings.is_empty() {
                division.add_exceptions(&mut page);
            }
        }
        self.add_counts(&mut page);
        if is_full {
            let published = self.divisions.iter().flat_map(|it| &it.standings);
            let words = |it: &Standing<Entry>| {
                let order = &it.detail.order;
                let steps = order.steps.iter().map(|step| &step.words).join(" ");
                format!("{}. {} {steps}", order.title, order.about)
            };
            page.heading("Method").text(METHOD);
            page.list(
                published.filter(|it| it.origin == Origin::Published && !is_formula(it)).map(words),
            );
        }
        page
    }
}

impl Answer for PlayLeague {
    fn json(&self) -> Value {
        to_json(LeagueDocument::new(self))
    }

    fn summary(&self) -> Page {
        self.page(false)
    }
}

impl Report for PlayLeague {
    fn report(&self) -> Page {
        self.page(true)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        Vec::from_iter(self.options.positions.path())
    }
}
