//! A rule for every race on one page: each case worked on a race, and the cube's turning points by score.

use itertools::Itertools;
use pipple_engine::text::{capitalised, counted, halves, percent};
use pipple_formulas::rules::{Call, Case, POINTS_PIPS, SCORE_WORDS, WorkedRule};
use pipple_page::figure::{Board, Grid, Notes, Picture};
use pipple_page::{Cell, Page, Table};

use crate::cube_league::{Race, RuleLeague, ScoreTable};

/// A case's steps, with what each comes to on one race.
fn worked_case(mut notes: Notes, case: &Case, worked: &WorkedRule, race: &Race) -> Notes {
    let start = "Count each side: L is on roll, and T is not";
    if !worked.lines.is_empty() {
        notes = notes.bold_row(start, ["L", "T"].map(String::from));
    }
    for line in &worked.lines {
        notes = notes.row(capitalised(&line.words), line.adds.map(halves));
    }
    if worked.lines.len() > 1 {
        notes = notes.bold_row("Add up", worked.sums.map(halves));
    }
    let last = |cell: String| [String::new(), cell];
    for step in &worked.steps {
        notes = notes.row(format!("{} = {}", step.name, step.words), last(halves(step.value)));
    }
    for call in Call::ALL {
        let answer = if worked.action.says(call) { "yes" } else { "no" };
        notes = notes.row(&worked.tests[call], last(answer.into()));
    }
    if let Some((words, win)) = case.method.chance_sentence().zip(worked.win) {
        notes = notes.row(words, last(percent(win, 0)));
    }
    let about = race.method.about();
    let action = race.right().to_string().to_lowercase();
    notes.text(format!("The computer says {action}, and {about}{}.", percent(race.win(), 0)))
}

impl RuleLeague {
    fn grid(&self, cube: u32) -> Grid {
        let ScoreTable { title, columns, rows, .. } = ScoreTable::of(&self.score_table, cube);
        let top = [String::new()].into_iter().chain(columns.iter().map(u32::to_string)).collect();
        let rows = rows.into_iter().map(|(away, cells)| {
            let cells = cells.into_iter().map(|[double, take]| format!("{double}/{take}"));
            [away.to_string()].into_iter().chain(cells).collect()
        });
        Grid { title, rows: [top].into_iter().chain(rows).collect() }
    }

    /// The doubling points and take points by score, for the first double and the redouble to 4.
    pub fn score_grids(&self) -> [Grid; 2] {
        [1, 2].map(|cube| self.grid(cube))
    }

    fn small_print(&self) -> String {
        let smooth = self
            .best_published(|entry| entry.detail.ledger.smooth_loss())
            .filter(|(_, theirs, own)| theirs < own);
        let smooth = smooth.map(|(best, ..)| {
            format!(" In long races with little wastage, {} loses less.", best.title)
        });
        let scope = self.rule().bearoff_men.map(|men| {
            format!("For bearoffs with at most {} a side. ", counted(men, "man", "men"))
        });
        scope.into_iter().chain([self.how_good()]).chain(smooth).collect()
    }

    pub(super) fn add_race_card(&self, page: &mut Page) {
        let (rule, mut boards, mut sections) = (self.rule(), Vec::new(), Vec::new());
        for ((place, case), (heading, steps)) in
            rule.cases.iter().enumerate().zip(rule.instructions())
        {
            let notes = Notes::default();
            let notes = if heading.is_empty() { notes } else { notes.heading(heading) };
            // A user's rule may have no example for a case, or no value on it.
            let example =
                self.examples.iter().find(|it| rule.choose(&it.sides).ok() == Some(place));
            let worked = example.and_then(|it| rule.work(&it.sides[0], &it.sides[1]).ok());
            let Some((race, worked)) = example.zip(worked) else {
                sections.push(steps.iter().fold(notes, Notes::text));
                continue;
            };
            let name = if rule.cases.len() > 1 {
                format!("Case {}", place + 1)
            } else {
                "The example".into()
            };
            let name = Notes::default().heading(format!("{name}, Blue on roll"));
            boards.push((name, Board::of(race.sides[0], Some(race.sides[1]))));
            sections.push(worked_case(notes, case, &worked, race));
        }
        let too_good = rule.too_good_sentence().map(|line| line + ".");
        sections.extend(too_good.map(|line| Notes::default().heading("Too good").text(line)));
        let across = if boards.len() == 3 { 3 } else { 2 };
        let mut picture = Picture::new(self.our_name());
        for row in &boards.into_iter().chunks(across) {
            let (names, boards): (Vec<_>, Vec<_>) = row.unzip();
            picture = picture.with_grid(across, names).with_grid(across, boards);
        }
        let mut picture = sections.into_iter().fold(picture, Picture::with);
        if rule.cases.iter().all(|case| case.method.chance.is_some()) && self.options.races {
            let words = Notes::default().heading("At a match score").text(SCORE_WORDS);
            picture = self.score_grids().into_iter().fold(picture.with(words), Picture::with);
        }
        let caption = format!(
            "The rule on one page. The engine finds the points by score for a roller with \
             {POINTS_PIPS} pips and no gammons."
        );
        page.figure("card", caption, picture.with(Notes::default().text(self.small_print())));
        page.data(
            Table::of("turning-points", "", &self.score_table)
                .csv_only("roller_away", |row| row.0.away[0])
                .csv_only("opponent_away", |row| row.0.away[1])
                .csv_only("cube", |row| row.0.cube)
                .csv_only("double_from", |row| Cell::Short(row.1.double_from))
                .csv_only("take_up_to", |row| Cell::Short(row.1.take_up_to)),
        );
    }
}
