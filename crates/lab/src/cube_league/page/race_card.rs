//! A rule for every race on one page: two races worked, and the cube's turning points by score.

use itertools::Itertools;

use crate::cube_league::{Band, Ledger, Race, RuleLeague};
use crate::domain::Interval;
use pipple_advice::Method;
use pipple_engine::text::{halves, percent};
use pipple_formulas::rules::{Call, FARTHEST, POINTS_PIPS, WorkedRule};
use pipple_page::Page;
use pipple_page::diagram::Diagram;
use pipple_page::figure::{Board, Grid, Notes, Picture};
use pipple_page::{Cell, Table};

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn counting(worked: &[WorkedRule; 2]) -> Notes {
    let headings = ["Long: L", "T", "Short: L", "T"].map(String::from);
    let start =
        Notes::default().bold_row("1. Count each side: L is on roll, and T is not", headings);
    let lines = worked[0].lines.iter().zip(&worked[1].lines);
    let notes = lines.fold(start, |notes, (long, short)| {
        notes
            .row(capitalised(&long.words), [long.adds, short.adds].concat().into_iter().map(halves))
    });
    notes.bold_row("Add up", worked.iter().flat_map(|race| race.sums).map(halves))
}

fn deciding(worked: &[WorkedRule; 2], races: [&Race; 2]) -> Notes {
    let both = |cell: &dyn Fn(&WorkedRule) -> String| worked.iter().map(cell).collect_vec();
    let mut notes = Notes::default().bold_row("2. For money", ["Long".into(), "Short".into()]);
    for (index, step) in worked[0].steps.iter().enumerate() {
        let words = format!("{}: {}", capitalised(&step.name), step.words);
        notes = notes.row(words, both(&|race| halves(race.steps[index].value)));
    }
    for call in Call::ALL {
        let answer = |race: &WorkedRule| if race.action.says(call) { "yes" } else { "no" }.into();
        notes = notes.row(&worked[0].tests[call], both(&answer));
    }
    if let Some(words) = &worked[0].win_words {
        let chances = both(&|race| race.win.map_or(String::new(), |win| percent(win, 0)));
        notes = notes.bold_row("3. At a match score", [String::new()]);
        notes = notes.row(format!("The roller wins {words}"), chances);
    }
    let [long, short] = races.map(|race| {
        let action = race.right().to_string().to_lowercase();
        let about = if race.method == Method::Exact { "" } else { "about " };
        format!("{about}{} and {action}", percent(race.win(), 0))
    });
    notes.text(format!("The computer says {long} (long); {short} (short)."))
}

impl RuleLeague {
    fn grid(&self, title: &str, cube: u32) -> Grid {
        let cells = self.score_table.iter().filter(|(cell, _)| cell.cube == cube);
        let label = |away: u32| format!("{away}{}", if away == FARTHEST { "+" } else { "" });
        let top = [String::new()].into_iter().chain((cube..=FARTHEST).map(label)).collect();
        let rows = cells.chunk_by(|(cell, _)| cell.away[0]);
        let rows = rows.into_iter().map(|(away, cells)| {
            let cells = cells.map(|(_, points)| {
                format!("{:.0}/{:.0}", 100.0 * points.double_from, 100.0 * points.take_up_to)
            });
            [label(away)].into_iter().chain(cells).collect()
        });
        Grid { title: title.into(), rows: [top].into_iter().chain(rows).collect() }
    }

    /// How it compares, with the long races apart.
    fn small_print(&self) -> String {
        let (standings, ours) = (self.judged(), self.ours());
        let long = Some(Band::Outside);
        let (rival, overall) = (standings.better_rival(long), standings.share(ours, None));
        let long = ours.versus(rival, long).zip(standings.share(ours, long));
        let long = long.map(|(gap, share)| {
            let is_tie = gap.interval.is_some_and(Interval::holds_zero);
            format!(
                "With a man outside, {} {}: this loses {} as much{}. ",
                rival.rule().title(),
                if share > 1.0 { "stays best" } else { "is the rule to beat" },
                percent(share, 0),
                if is_tie { ", a gap within the luck of these games" } else { "" }
            )
        });
        let overall = overall.map(|share| {
            let rival = standings.better_rival(None).rule().title();
            format!("With the short races it loses {} as much as {rival}. ", percent(share, 0))
        });
        let measured = format!(
            "Measured {}, for money. It is not for races with a gammon in play.",
            self.judged_on()
        );
        let smooth =
            self.best_published(Ledger::smooth_loss).filter(|(_, theirs, own)| theirs < own);
        let smooth = smooth
            .map(|(best, ..)| format!("In long races with little wastage, {best} does better. "));
        smooth.into_iter().chain(long).chain(overall).chain([measured]).collect()
    }

    pub(super) fn add_race_card(&self, page: &mut Page) {
        let [long, short] = &self.examples;
        let worked = [long, short].map(|race| self.rule().work(&race.sides[0], &race.sides[1]));
        // A user's rule may have no value on the examples.
        let [Ok(first), Ok(second)] = worked else { return };
        let worked = [first, second];
        let boards = [long, short].map(|race| Board {
            diagram: Diagram::of(race.sides[0], Some(race.sides[1])),
            reference: None,
        });
        let names = ["A long race", "A short race"];
        let names =
            names.map(|name| Notes::default().heading(format!("{name}, with Blue on roll")));
        let mut picture = Picture::new(self.our_name())
            .with_grid(2, names)
            .with_grid(2, boards)
            .with(counting(&worked))
            .with(deciding(&worked, [long, short]));
        if worked[0].win.is_some() && self.options.races {
            picture = picture
                .with(Notes::default().text(
                    "Find the points that the roller needs at the left, and his opponent's along \
                     the top. He doubles from the first chance, and it is a take up to the second. \
                     After the Crawford game (column 1), double at once. To redouble to 8, halve \
                     both scores, rounding up.",
                ))
                .with_pair(self.grid("First double", 1), self.grid("Redouble to 4", 2));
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
