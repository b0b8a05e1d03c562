//! What `eval` says of a position that still has contact.

mod picture;

use itertools::Itertools;
use pipple_engine::board::{BAR, MEN, Position};
use pipple_engine::game::Player;
use pipple_engine::text::{capitalised, counted, fixed, halves, percent, spelled};
use pipple_formulas::closeout::CloseoutWorking;
use pipple_page::diagram::SIGNS;
use pipple_page::{Cell, Page, Table};

use super::cube;
use super::plays::OUTCOMES;
use crate::race::evaluation::VISIBLE;
use crate::race::figures::outcomes;
use crate::{Contact, ContactPlay, Evaluation, Method};

const SHOTS: &str = "Shots are the rolls, of 36, that hit.";
/// Beside GNU Backgammon's other figures, rarer backgammons are not worth a column.
const MANY_BACKGAMMONS: f64 = 0.02;

pub(super) struct Shown<'a> {
    answer: &'a Evaluation,
    contact: &'a Contact,
}

fn whose(play: &ContactPlay) -> &'static str {
    match play.method {
        Some(Method::Gnubg) => "GNU",
        Some(_) => "pipple",
        None => "",
    }
}

fn men(side: Position) -> String {
    side.pairs().replace(&format!("{BAR}:"), "bar:")
}

fn closeout_table(working: &CloseoutWorking) -> Table {
    Table::of("closeout", "", &working.lines)
        .column("step", "The closeout count", |line| capitalised(&line.words))
        .column("count", "Here", |line| line.count.map(|it| Cell::Fixed(it, 0)))
        .column("times", "Times", |line| line.count.map(|_| Cell::Short(line.times)))
        .column("adds", "Adds", |line| Cell::Short(line.adds))
        .into()
}

impl<'a> Shown<'a> {
    pub(super) fn new(answer: &'a Evaluation, contact: &'a Contact) -> Self {
        Self { answer, contact }
    }

    fn sides(&self) -> Vec<(Position, Player)> {
        self.answer.setup.sides().zip(Player::BOTH).collect()
    }

    fn sides_table(&self, has_men: bool) -> Table {
        let chances = self.answer.chances;
        let caption = if self.contact.plays.is_empty() { "" } else { "Before the roll:" };
        let table = Table::of("", caption, self.sides())
            .column("", "Side", |row| SIGNS[row.1].to_string())
            .column("", if has_men && chances.is_none() { "Point:men" } else { "" }, |row| {
                men(row.0)
            })
            .column("", "Pips", |row| row.0.pips())
            .column("", "Off", |row| u32::from(MEN - row.0.men()))
            .column("", "Shots", |row| self.contact.shots[row.1]);
        let kinds = ["Wins", "Gammons", "Backgammons"].into_iter().enumerate();
        let with_chances = kinds.fold(table, |table, (kind, heading)| {
            table.column("", chances.map_or("", |_| heading), |row| {
                chances.map(|all| Cell::Percent(all.of(row.1)[kind], 1))
            })
        });
        with_chances.into()
    }

    /// Plays that have a value.
    fn valued_table(&self, caption: &str, plays: &[&ContactPlay]) -> Table {
        let ranked = |heading| if self.contact.best_play().is_some() { heading } else { "" };
        let judged = |heading| self.contact.gnubg.as_ref().map_or("", |_| heading);
        let table = Table::of("plays", caption, plays)
            .column("play", "Play", |play| play.moves.to_string())
            .column("value", "Equity", |play| play.value.map(|it| Cell::Signed(it, 3)))
            .column("cost", ranked("Costs"), |play| play.cost.map(|it| Cell::Fixed(it, 3)))
            .column("shots", judged("Shots"), |play| play.shots);
        let table = OUTCOMES.into_iter().enumerate().fold(table, |table, (at, (key, heading))| {
            let chance = |play: &ContactPlay| play.chances.map(|it| outcomes(it)[at]);
            let is_spared = self.contact.gnubg.is_some() && key.ends_with("backgammon");
            let least = if is_spared { MANY_BACKGAMMONS } else { VISIBLE };
            let is_shown = at == 0 || plays.iter().any(|play| chance(play) >= Some(least));
            table.column(key, if is_shown { heading } else { "" }, |play| {
                let win = || self.answer.run(play)?.win.filter(|_| at == 0);
                chance(play).or_else(win).map(|it| Cell::Percent(it, 1))
            })
        });
        table.column("whose", judged("By"), |play| whose(play)).into()
    }

    /// The best few plays, and the best run even if it is not among them.
    fn best_plays(&self, most: usize) -> Vec<&'a ContactPlay> {
        let valued = self.contact.plays.iter().filter(|play| play.value.is_some());
        let run = valued.clone().position(ContactPlay::ends_contact);
        let shown = valued.enumerate().filter(|(at, _)| *at < most || Some(*at) == run);
        shown.map(|(_, play)| play).collect()
    }

    fn unvalued(&self) -> Vec<&'a ContactPlay> {
        self.contact.plays.iter().filter(|play| play.value.is_none()).collect()
    }

    /// Whose figures there are, before the roll and after some plays.
    fn sources(&self, plays: &[&ContactPlay]) -> String {
        let runs = plays.iter().filter(|play| play.ends_contact()).filter_map(|play| play.method);
        let run = runs.max_by_key(|&method| method != Method::Exact);
        let margin = fixed(self.answer.margin(), 3);
        let Some(credit) = &self.contact.gnubg else {
            return match run {
                Some(Method::Exact) => "The equities are exact.".into(),
                Some(_) => format!("The equities are estimates, usually within {margin}."),
                None => String::new(),
            };
        };
        if plays.is_empty() {
            return format!("The chances and the cube are the estimates of {credit}.");
        }
        let ours = match run {
            Some(Method::Exact) => " pipple solved the plays that end contact exactly.".into(),
            Some(_) => {
                format!(" pipple estimates the plays that end contact, usually within {margin}.")
            }
            None => String::new(),
        };
        match plays.iter().all(|play| play.ends_contact()) {
            true => format!("The chances before the roll are the estimates of {credit}.{ours}"),
            false => format!("GNU is {credit}, which also gave the chances before the roll.{ours}"),
        }
    }

    /// Adds at most so many plays of each kind.
    fn add_plays(&self, page: &mut Page, most: usize) {
        let (valued, unvalued) = (self.best_plays(most), self.unvalued());
        if !unvalued.is_empty() {
            let (fewest, most_shots) = (unvalued[0].shots, unvalued[unvalued.len() - 1].shots);
            let which = if valued.is_empty() { "The plays" } else { "The plays that keep contact" };
            let caption = format!(
                "{which}, by the shots that they leave O. The safest need not be the best:"
            );
            match unvalued.len() {
                2.. if fewest == most_shots && unvalued.len() > most => {
                    page.text(format!("{which} all leave O {}.", counted(fewest, "shot", "shots")))
                }
                count => page.table(
                    Table::of(
                        "staying",
                        if count > 1 { &caption } else { "" },
                        unvalued.iter().take(most),
                    )
                    .column("play", "Play", |play| play.moves.to_string())
                    .column("shots", "O's shots", |play| play.shots),
                ),
            };
        }
        if !valued.is_empty() {
            let caption = match (&self.contact.gnubg, unvalued.is_empty()) {
                (Some(_), _) => "Best first, with the shots that each play leaves O:",
                (_, true) => "",
                (_, false) => "What running is worth:",
            };
            page.table(self.valued_table(caption, &valued)).text(self.sources(&valued));
        }
    }

    fn closeout_words(&self, working: &CloseoutWorking, names: [&str; 2]) -> String {
        format!(
            "{} closeout count is {}, so {} wins {}about {} of the time.",
            if self.contact.plays.is_empty() {
                "The handbook's"
            } else {
                "Before the roll, the handbook's"
            },
            halves(working.count),
            names[working.closer],
            if working.is_gammon { "a gammon " } else { "" },
            percent(working.chance, 0)
        )
    }

    /// Says so if a closed board has men on the bar, and yet no count holds.
    fn untested_words(&self) -> Option<String> {
        let table = self.answer.setup.table().filter(|_| self.contact.closeout.is_none())?;
        let is_closeout = [table, table.turned()]
            .iter()
            .any(|it| it.waiter.on(BAR) > 0 && it.mover.home().iter().all(|&men| men > 1));
        is_closeout.then(|| "The closeout count was not made for a board like this one.".into())
    }

    fn tie_words(&self) -> Option<String> {
        let is_level = |play: &&ContactPlay| play.cost.is_some_and(|cost| cost < VISIBLE);
        let tied = self.contact.plays.iter().take_while(is_level).count();
        let is_ranked = self.contact.best_play().is_some();
        (is_ranked && tied > 1).then(|| format!("The first {} plays tie.", spelled(tied as u32)))
    }

    /// With less `room`, there are fewer plays, and at 0 only what cannot be spared.
    pub(super) fn short(&self, room: usize) -> Page {
        let (answer, mut page) = (self.answer, Page::default());
        page.text([answer.verdict()].iter().chain(&answer.notes).join(" "));
        page.text(format!("{} {SHOTS}", answer.turn_words())).table(self.sides_table(room > 0));
        let mut points = Vec::new();
        if !self.contact.plays.is_empty() {
            self.add_plays(&mut page, room.max(2));
            points.extend(self.tie_words());
            let cube =
                answer.decision.filter(|it| it.double_take.is_some()).and(answer.cube_verdict());
            points.extend(
                cube.map(|it| format!("GNU's cube before the roll: {}.", it.to_lowercase())),
            );
        } else if let Some(decision) = answer.decision {
            page.table(cube::table(answer, decision));
            points.extend(cube::costs(answer));
        }
        if let Some(working) = &self.contact.closeout {
            if self.contact.plays.is_empty() && room > 0 {
                page.table(closeout_table(working));
            }
            points.push(self.closeout_words(working, ["X", "O"]));
        }
        page.list(points.into_iter().chain(self.untested_words()));
        let rest = if self.contact.plays.len() > 1 { "every play" } else { "the board" };
        page.text(match self.contact.gnubg.is_some() || self.contact.best_play().is_some() {
            true => format!("Try --all for {rest} and the rest."),
            false => format!("Add --gnubg for GNU Backgammon's verdict, or --all for {rest}."),
        });
        page
    }

    /// Everything that follows the board.
    pub(super) fn describe(&self, page: &mut Page) {
        let answer = self.answer;
        page.section("sides", "The two sides").table(self.sides_table(true));
        page.text(format!("{SHOTS} {}", self.sources(&[])).trim_end());
        if let Some(dice) = answer.setup.dice() {
            self.add_plays(page.section("plays", format!("The plays of {dice}")), usize::MAX);
        }
        answer.add_asked(page);
        if let Some(decision) = answer.decision {
            cube::add(page, answer, decision);
        }
        if let Some(working) = &self.contact.closeout {
            page.section("closeout", "The closeout count").table(closeout_table(working));
            page.text(self.closeout_words(working, ["X", "O"]));
        }
        answer.add_gammon_count(page);
    }
}
