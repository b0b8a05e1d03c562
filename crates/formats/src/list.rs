//! The one reader of files of positions: a plain list, a table with a header, or matches.

use pipple_data::{SELF_PLAY, SELF_PLAY_CONTACT};
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;

use super::layout::{Layout, bare, reader};
use super::matches::{self, Matches};
use super::source::file_name;
use super::weight_cell::{check_marks, weight};
use super::{Source, Tally};
use pipple_engine::board::Setup;
use pipple_engine::context::Context;
use pipple_engine::error::{Error, Result};
use pipple_engine::require;
use pipple_engine::text::read_bytes;

const LARGEST_MEGABYTES: u64 = 100;

/// One position of a list.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: usize,
    /// The position as it was written, or for a turn of a match its GNUbg ID.
    pub text: String,
    pub setup: Setup,
    pub weight: f64,
    /// The game's label. In a match it names the file too.
    pub game: Option<String>,
}

impl Row {
    /// Why the row can count for nothing in any study of races.
    pub fn why_no_race(&self) -> Option<&'static str> {
        self.setup.why_no_race().or((self.weight == 0.0).then_some("with weight 0"))
    }
}

pub struct PositionList {
    pub rows: Vec<Row>,
    /// A tally with no row left out yet.
    pub tally: Tally,
}

impl PositionList {
    pub fn read(source: &Source, context: &Context) -> Result<Self> {
        context.stage("Reading the positions", 0);
        match source {
            Source::SelfPlay => Self::parse(SELF_PLAY, "GNU Backgammon's self-play".into()),
            Source::SelfPlayContact => {
                Self::parse(SELF_PLAY_CONTACT, "GNU Backgammon's self-play with contact".into())
            }
            Source::File(path) if path.is_dir() => Matches::read(&[path], context)
                .and_then(|matches| Self::of_matches(&matches, file_name(path)))
                .map_err(|error| error.at(source)),
            Source::File(path) => Self::read_file(path),
        }
    }

    fn read_file(path: &Path) -> Result<Self> {
        let (name, at) = (file_name(path), |error: Error| error.at(path.display()));
        let text = matches::decode(&read_bytes(path, LARGEST_MEGABYTES)?).map_err(at)?;
        if !matches::is_match(&text) {
            return Self::parse(&text, name).map_err(at);
        }
        let mut matches = Matches::default();
        matches.add_text(&name, &text);
        matches.check_any()?;
        Self::of_matches(&matches, name).map_err(at)
    }

    /// A row for each turn, at its roll, or at its double if that ended the game.
    fn of_matches(matches: &Matches, name: String) -> Result<Self> {
        let mut rows = Vec::with_capacity(matches.games.iter().map(|game| game.turns.len()).sum());
        let mut times = HashMap::new();
        for game in &matches.games {
            // A file may hold several matches, each with its own game 1.
            let time = times.entry((&game.file, game.number)).and_modify(|n| *n += 1).or_insert(1);
            let again = if *time > 1 { format!(" ({time})") } else { String::new() };
            let label = format!("{}, game {}{again}", game.file, game.number);
            rows.extend(game.turns.iter().map(|turn| {
                let setup = turn.rolled().unwrap_or_else(|| turn.start());
                let line = turn.roll.map_or(turn.place, |roll| roll.place).line as usize;
                Row { line, text: setup.gnubg_id(), setup, weight: 1.0, game: Some(label.clone()) }
            }));
        }
        require!(!rows.is_empty(), "no game has a move");
        let mut tally = Tally::new(name, rows.len() as u64, Vec::new());
        let left_out = matches.left_out().map(|notice| format!("Left out {notice}"));
        tally.notes = left_out.chain(matches.notes()).collect();
        Ok(Self { rows, tally })
    }

    pub fn parse(text: &str, name: String) -> Result<Self> {
        let text: Cow<str> = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => text.into(),
        };
        let (mut rows, ignored) = match Layout::find(&text)? {
            Some(layout) => (table(&text, &layout)?, layout.ignored()),
            None => (plain_list(&text)?, Vec::new()),
        };
        require!(!rows.is_empty(), "the file has no positions");
        rows.shrink_to_fit();
        let mut tally = Tally::new(name, rows.len() as u64, ignored);
        tally.notes = notes(&rows);
        Ok(Self { tally, rows })
    }
}

/// Each thing that had to be assumed, once, with the rows that it is about.
fn notes(rows: &[Row]) -> Vec<String> {
    let mut lines = indexmap::IndexMap::<String, (usize, usize)>::new();
    for row in rows {
        // A program that cannot save a letter writes a question mark, and says nothing.
        let lost = row.game.as_ref().filter(|game| game.contains("??")).map(|_| {
            "The game's label seems to have lost its letters, so different games may count as one. \
             Save the file as UTF-8."
                .to_string()
        });
        for note in row.setup.notes().into_iter().chain(lost) {
            lines.entry(note).or_insert((row.line, 0)).1 += 1;
        }
    }
    let note = |(note, (first, rows))| match rows {
        1 => format!("Line {first}: {note}"),
        _ => format!("Line {first} and {} more: {note}", rows - 1),
    };
    lines.into_iter().map(note).collect()
}

fn plain_list(text: &str) -> Result<Vec<Row>> {
    let lines = text.lines().map(|line| bare(bare(line).trim_matches([',', ';'])));
    let filled = (1..).zip(lines).filter(|(_, text)| !text.is_empty() && !text.starts_with('#'));
    let row = |(line, text): (usize, &str)| {
        let setup = Setup::parse_alone(text).map_err(|error| {
            let advice =
                "In a plain list, start a title with #. A table needs a header with a `position` column";
            Error::Invalid(format!("{error}. {advice}")).at(format!("line {line}"))
        })?;
        Ok(Row { line, text: text.into(), setup, weight: 1.0, game: None })
    };
    filled.map(row).collect()
}

fn table(text: &str, layout: &Layout) -> Result<Vec<Row>> {
    let skipped: usize = text.split_inclusive('\n').take(layout.preamble + 1).map(str::len).sum();
    let body = &text[skipped..];
    let (mut rows, mut marked) = (Vec::new(), Vec::new());
    for record in reader(body, layout.separator).into_records() {
        let record = record.map_err(Error::internal)?;
        let start = record.position().expect("records from a reader have a position");
        // The reader places a record before the empty lines above it.
        let empty_lines = body[start.byte() as usize..].bytes().take_while(|&b| b == b'\n').count();
        let line = layout.preamble + 1 + start.line() as usize + empty_lines;
        let cells: Vec<&str> = record.iter().map(bare).collect();
        let is_comment = cells.first().is_some_and(|first| first.starts_with("# "));
        if cells.iter().all(|cell| cell.is_empty()) || cells == layout.names || is_comment {
            continue;
        }
        rows.push(
            table_row(line, &cells, layout).map_err(|error| error.at(format!("line {line}")))?,
        );
        let weight = layout
            .weight
            .and_then(|column| cells.get(column))
            .filter(|text| text.contains([',', '.']));
        marked.extend(weight.map(|text| (line, text.to_string())));
    }
    check_marks(&marked, layout.separator)?;
    Ok(rows)
}

fn table_row(line: usize, cells: &[&str], layout: &Layout) -> Result<Row> {
    let cell = |column: usize| cells.get(column).copied().unwrap_or("");
    let filled = |column: Option<usize>| column.map(cell).filter(|text| !text.is_empty());
    let mut text = cell(layout.position).to_string();
    if layout.names.len() == 1 {
        text = cells.join(",").trim_end_matches([',', ';']).into();
    } else {
        require!(
            cells.iter().skip(layout.names.len()).all(|cell| cell.is_empty()),
            "the row has more cells than the header; put quotes around a cell that holds a separator"
        );
    }
    if let Some(match_id) = filled(layout.match_id).filter(|_| !text.contains(':')) {
        text = format!("{text}:{match_id}");
    }
    let mut setup = Setup::parse_alone(&text)?;
    if let Some(opponent) = filled(layout.opponent) {
        setup = setup.against(opponent.parse()?)?;
    }
    let weight = layout.weight.map_or(Ok(1.0), |column| weight(cell(column)))?;
    let game = filled(layout.game).map(String::from);
    require!(game.is_some() == layout.game.is_some(), "the row names no game");
    require!(
        !game.as_ref().is_some_and(|game| game.contains(char::REPLACEMENT_CHARACTER)),
        "the game's label is garbled, so different games could pass for one; save the file as UTF-8"
    );
    Ok(Row { line, text, setup, weight, game })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(String, f64, Option<String>)>, String> {
        let list = PositionList::parse(text, "test".into()).map_err(|error| error.to_string())?;
        Ok(list
            .rows
            .into_iter()
            .map(|row| {
                (
                    row.setup.roller().to_string(),
                    row.weight,
                    row.game.map(|game| game.to_lowercase()),
                )
            })
            .collect())
    }

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        let expected = vec![
            ("1 0 5 0 0 1".to_string(), 2.5, Some("a".to_string())),
            ("0 0 0 1 2 3".to_string(), 1.0, Some("b".to_string())),
        ];
        for text in [
            "game,position,weight\na,ag0AAPEJAAAAAA,2.5\nb,0 0 0 1 2 3,1",
            "Positions\r\nMy club, 2024\r\n\r\nWEIGHT;Position ID;Game\r\n2,5;ag0AAPEJAAAAAA;A\r\n;;\r\n1;0,0,0,1,2,3;B\r\n",
            "sep=\t\nid\tgame\tposition\tweight\t\r1\ta\t 6:1 4:5 1:1 \t2.50\t\r\r2\tb\t0 0 0 1 2 3\t1\t\r",
            "\"game\", \"xgid\", \"count\"\n\"a\", \"'-A--E-A------------babaa--:0:0:1:00:0:0:0:0:10\", 2.5\nb,\"0,0,0,1,2,3\",1,,\n",
        ] {
            assert_eq!(read(text), Ok(expected.clone()), "{text}");
        }
    }

    #[test]
    fn a_plain_list_mixes_notations() {
        let rows = read("# races\n1,0,5,0,0,1\n\n\"ag0AAPEJAAAAAA\";\n6:1 4:5 1:1\n").unwrap();
        assert_eq!(rows, vec![("1 0 5 0 0 1".to_string(), 1.0, None); 3]);
    }

    #[test]
    fn another_weight_shows_what_a_mark_means() {
        for text in [
            "position;weight\n6:1;1,125\n6:2;0,5",
            "position;weight\n6:1;1.125\n6:2;0.5",
            "position,weight\n6:1,1.125",
        ] {
            assert_eq!(PositionList::parse(text, String::new()).unwrap().rows[0].weight, 1.125);
        }
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        for (text, cause) in [
            ("1 0 5 0 0 1\n\n1 0 5\n", "line 3: `1 0 5` is not a position"),
            ("Title\nposition,weight\n6:1,1\n\n\n6:2,-1\n", "line 6: a weight is"),
            ("position,weight\n6:1,\n", "line 2: a weight is"),
            (
                "position;weight\n6:1;1,234\n",
                "line 2: the weight `1,234` could mean 1234 or 1.2340",
            ),
            ("position;weight\n6:1;1.200\n", "line 2: the weight `1.200` could mean"),
            ("position\tweight\n6:1\t2,5\n6:2\t1.200\n", "line 3: the weight `1.200` could mean"),
            ("position,weight\n6:1,1,5\n", "line 2: the row has more cells"),
            ("game,position\n,6:1\n", "line 2: the row names no game"),
            ("6:1,3\n", "needs a header"),
            ("ag0AAPEJAAAAAA,3\n", "needs a header"),
            ("final,ag0AAPEJAAAAAA\n", "needs a header"),
            ("game,position\n\u{fffd}1,6:1\n", "line 2: the game's label is garbled"),
            ("position,Position\n6:1,6:2\n", "more than one"),
            ("position\n\n", "no positions"),
        ] {
            let message = read(text).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }
}
