//! What `eval --scores` says.

mod picture;

use itertools::Itertools;
use pipple_engine::text::{fixed, listed, percent};
use pipple_page::{Cell, Page, Table, json_name};

use crate::race::evaluation::VISIBLE;
use crate::race::verdict::action_words;
use crate::{Action, Evaluation, Method, ScoreCell, ScoreGrid};

/// So many columns of scores fit a terminal.
const WIDEST: usize = 7;
/// Each action's letters with the cube in the middle, those with an owned cube, and its words.
const ACTIONS: [([&str; 2], &str); 5] = [
    (["ND", "NR"], "no double"),
    (["D/T", "R/T"], "double, take"),
    (["D/P", "R/P"], "double, pass"),
    (["TG", "TG"], "too good"),
    (["–", "–"], "dead cube"),
];
const CUBES: [&str; 2] = ["With the cube in the middle", "With X owning the cube at 2"];

/// The place of a cell's action in [`ACTIONS`].
fn action(cell: &ScoreCell) -> usize {
    match cell.decision.action {
        Action::NoDouble | Action::NoDoubleBeaver => 0,
        Action::DoubleTake => 1,
        Action::DoublePass => 2,
        Action::TooGood => 3,
        Action::CannotDouble => 4,
    }
}

/// What the cell's own play gains over the usual one, if that is enough to show and to be sure of.
fn play_gain(cell: &ScoreCell) -> Option<f64> {
    cell.play_gain.filter(|&gain| gain >= cell.decision.margin.max(VISIBLE))
}

/// A grid with the race that it is of.
pub(super) struct Shown<'a> {
    race: &'a Evaluation,
    grid: &'a ScoreGrid,
    /// The best play in the game asked about, and then those that beat it somewhere, the most
    /// frequent first. It is empty without dice.
    plays: Vec<&'a str>,
}

impl<'a> Shown<'a> {
    pub(super) fn new(race: &'a Evaluation, grid: &'a ScoreGrid) -> Self {
        let changed = grid.cells.iter().filter(|cell| play_gain(cell).is_some());
        let counts = changed.filter_map(|cell| cell.best_play.as_deref()).counts();
        let others = counts.into_iter().sorted_by_key(|&(play, cells)| (usize::MAX - cells, play));
        let usual = race.plays.first().map(|play| &*play.play);
        Self { race, grid, plays: usual.into_iter().chain(others.map(|it| it.0)).collect() }
    }

    fn has_changes(&self) -> bool {
        self.plays.len() > 1
    }

    /// The place of a cell's play in `plays`.
    fn play(&self, cell: &ScoreCell) -> usize {
        let own = cell.best_play.as_deref().filter(|_| play_gain(cell).is_some());
        self.plays.iter().position(|&play| Some(play) == own).unwrap_or(0)
    }

    fn letter(place: usize) -> char {
        (b'A' + place.min(25) as u8).into()
    }

    /// With no chance at all, a double that risks nothing gains nothing either, and is no question.
    fn is_too_close(&self, cell: &ScoreCell) -> bool {
        self.race.chances.is_some_and(|chances| chances.win >= VISIBLE)
            && cell.decision.is_too_close(self.race.has_gammons())
    }

    fn cube_letters(&self, cell: &ScoreCell) -> String {
        format!(
            "{}{}",
            ACTIONS[action(cell)].0[usize::from(cell.owner.is_some())],
            if self.is_too_close(cell) { "?" } else { "" }
        )
    }

    fn play_letters(&self, cell: &ScoreCell) -> String {
        let gain = play_gain(cell).map(|gain| format!(" {}", fixed(gain, 3)));
        format!("{}{}", Self::letter(self.play(cell)), gain.unwrap_or_default())
    }

    fn money(&self, is_owned: bool) -> &ScoreCell {
        self.grid.get(None, is_owned).expect("a grid has money")
    }

    fn add_grid(&self, page: &mut Page, is_owned: bool) {
        let (money, is_of_plays) = (self.money(is_owned), self.has_changes());
        let money = match is_of_plays {
            true => format!("play {}", self.play_letters(money).replace(' ', ", which gains ")),
            false => {
                let double = if is_owned { "redouble" } else { "double" };
                let doubt = if self.is_too_close(money) { ", but too close to call" } else { "" };
                action_words(&money.decision, double).to_lowercase() + doubt
            }
        };
        let mut caption = format!("{}. For money: {money}.", CUBES[usize::from(is_owned)]);
        let away = |points: u32| format!("{points}-away");
        let points = (2..=self.grid.farthest).collect_vec();
        for columns in points.chunks(WIDEST) {
            let table = Table::of("", std::mem::take(&mut caption), points.clone());
            let table = table.column("", "X \\ O", |&mine| away(mine));
            page.table(columns.iter().fold(table, |table, &his| {
                table.column("", &away(his), |&mine| {
                    let cell = self.grid.get(Some([mine, his]), is_owned)?;
                    Some(if is_of_plays {
                        self.play_letters(cell)
                    } else {
                        self.cube_letters(cell)
                    })
                })
            }));
        }
    }

    fn wins(&self) -> String {
        let about = self.race.method().about();
        let win = self.race.chances.map_or(0.0, |chances| chances.win);
        format!("X wins {about}{}.", percent(win, 1))
    }

    /// How far the figures can be trusted, and whose the match equities are.
    fn trust(&self) -> String {
        let estimates = self.grid.cells.iter().filter(|it| it.decision.method != Method::Exact);
        let method = match estimates.count() {
            0 => "These are exact",
            all if all == self.grid.cells.len() => "These are estimates",
            _ => "Close cubes are exact and the rest are estimates",
        };
        format!("{method}, using {}.", self.grid.met)
    }

    fn cube_key(&self) -> String {
        let used = self.grid.cells.iter().map(action).unique().sorted();
        let used = used.map(|at| format!("{} = {}", ACTIONS[at].0[0], ACTIONS[at].1));
        let is_close = self.grid.cells.iter().any(|cell| self.is_too_close(cell));
        let others = [
            Some("R in place of D = redouble".into()),
            is_close.then(|| "? = too close to call".into()),
        ];
        used.chain(others.into_iter().flatten()).join("; ") + "."
    }

    /// What play A is the best for, since that game may be none of the cells.
    fn usual_game(&self) -> String {
        match self.race.game.cube() {
            1 => "in this game".into(),
            cube => format!("in this game, with its cube at {cube}"),
        }
    }

    fn play_key(&self) -> String {
        let others = self.plays.iter().enumerate().skip(1);
        let others = others.map(|(place, play)| format!("{} is {play}", Self::letter(place)));
        format!(
            "The best play changes with the score and the cube. A is {}, the best {}. {}. Each number \
             says how much better than A that play is.",
            self.plays[0],
            self.usual_game(),
            listed(others)
        )
    }

    fn one_play(&self, play: &str) -> String {
        let gains = self.grid.cells.iter().filter_map(|cell| cell.play_gain);
        match gains.fold(0.0, f64::max) {
            0.0 => format!("{play} is the best play for money and at every score."),
            ..VISIBLE => format!("{play} is right at every score: no play gains even 0.001 on it."),
            most => format!(
                "{play} will do at every score. Another play may gain up to {}, but that is too \
                 close to call.",
                fixed(most, 3)
            ),
        }
    }

    /// With dice, the grids are of the plays if those change, and otherwise of the cube.
    pub(super) fn add(&self, page: &mut Page) {
        let axes = "X's score is down the side, and O's along the top.";
        let opening = match self.plays.first() {
            Some(_) if self.has_changes() => format!("{} {axes}", self.play_key()),
            Some(play) => {
                format!("{} Below is the cube before the roll. {axes}", self.one_play(play))
            }
            None => format!("{} {axes} {}", self.wins(), self.cube_key()),
        };
        page.text(opening);
        for is_owned in [false, true] {
            self.add_grid(page, is_owned);
        }
        let key = (self.plays.len() == 1).then(|| self.cube_key());
        page.text(key.into_iter().chain([self.trust()]).join(" "));
    }

    /// Every cell, for the report's CSV.
    pub(super) fn table(&self) -> Table {
        Table::of("scores", "", &self.grid.cells)
            .csv_only("away", |cell| cell.away.map(|away| away[0]))
            .csv_only("opponent_away", |cell| cell.away.map(|away| away[1]))
            .csv_only("cube", |cell| cell.cube)
            .csv_only("owner", |cell| json_name(cell.owner))
            .csv_only("action", |cell| json_name(cell.decision.action))
            .csv_only("no_double", |cell| Cell::Short(cell.decision.no_double))
            .csv_only("double_take", |cell| cell.decision.double_take.map(Cell::Short))
            .csv_only("method", |cell| cell.decision.method.to_string())
            .csv_only("margin", |cell| Cell::Short(cell.decision.margin))
            .csv_only("best_play", |cell| cell.best_play.as_deref())
            .csv_only("play_gain", |cell| cell.play_gain.map(Cell::Short))
            .into()
    }
}
