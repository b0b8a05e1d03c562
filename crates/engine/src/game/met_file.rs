//! Reads a match equity table: GNU Backgammon's XML, or eXtreme Gammon's `.met`.

use ini::{Ini, ParseOption, Properties};
use roxmltree::{Document, Node, ParsingOptions};

use super::MatchTable;
use crate::error::{Result, invalid, require};
use crate::text::excerpt;

const UNNAMED: &str = "an unnamed table";
/// The XML parser recurses into elements, and a table is only four deep.
const DEEPEST: i32 = 32;

pub(crate) fn parse(text: &str) -> Result<MatchTable> {
    let text = text.trim_start();
    if text.starts_with('<') { xml(text) } else { met(text) }
}

fn number(text: &str) -> Result<f64> {
    let number = text.trim().replace(',', ".").parse();
    number.map_err(|_| invalid!("`{}` is not a number", excerpt(text.trim())))
}

fn children<'a, 'b>(node: Node<'a, 'b>, tag: &'a str) -> impl Iterator<Item = Node<'a, 'b>> {
    node.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(tag))
}

/// At least as deep as the elements go: only a closing tag outside comments counts as leaving one.
fn depth(text: &str) -> i32 {
    let uncommented = text.split("<!--").enumerate().map(|(index, part)| match index {
        0 => part,
        _ => part.split_once("-->").map_or("", |(_, rest)| rest),
    });
    let tags = uncommented.flat_map(|part| part.split('<').skip(1));
    let depths = tags.scan(0, |depth: &mut i32, tag| {
        *depth = (*depth + if tag.starts_with('/') { -1 } else { 1 }).max(0);
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn xml(text: &str) -> Result<MatchTable> {
    require!(
        !text.contains("<!ENTITY") && !text.contains("<![CDATA["),
        "a match equity table has no XML entities or CDATA"
    );
    require!(depth(text) <= DEEPEST, "the XML nests deeper than the limit of {DEEPEST}");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| invalid!("the XML is malformed: {error}"))?;
    let root = document.root_element();
    let info = |tag| {
        children(root, "info").flat_map(|info| children(info, tag)).find_map(|node| node.text())
    };
    let name = info("name").unwrap_or(UNNAMED);
    let rows = |table: Option<Node>, what: &str| {
        let table = table.ok_or_else(|| invalid!("the file has no {what} table"))?;
        let kind = table.attribute("type").unwrap_or("explicit");
        require!(
            kind.eq_ignore_ascii_case("explicit"),
            "the table `{}` is given only by parameters (type `{}`); pipple needs one with its numbers written out",
            excerpt(name.trim()),
            excerpt(kind)
        );
        let entries =
            |row| children(row, "me").map(|entry| number(entry.text().unwrap_or(""))).collect();
        children(table, "row").map(entries).collect::<Result<Vec<Vec<f64>>>>()
    };
    let before = rows(children(root, "pre-crawford-table").next(), "pre-Crawford")?;
    if let Some(length) = info("length") {
        require!(
            number(length)? == before.len() as f64,
            "the table has {} rows, and says that it has {}",
            before.len(),
            excerpt(length)
        );
    }
    let after = |player: &str| {
        let is_his = |table: &Node| {
            table.attribute("player").is_none_or(|p| p == player || p.eq_ignore_ascii_case("both"))
        };
        rows(children(root, "post-crawford-table").find(is_his), "post-Crawford")
            .map(|rows| rows.concat())
    };
    MatchTable::new(name, before, [after("0")?, after("1")?])
}

fn value<'a>(section: &'a Properties, key: &str) -> Result<&'a str> {
    let mut found = section.iter().filter(|(name, _)| name.trim().eq_ignore_ascii_case(key));
    match (found.next(), found.next()) {
        (Some((_, value)), None) => Ok(value),
        _ => Err(invalid!("expected one line that starts with `{}=`", excerpt(key))),
    }
}

fn met(text: &str) -> Result<MatchTable> {
    // Anything above the first section is a title.
    let lines = text.split(['\r', '\n']).map(str::trim).skip_while(|line| !line.starts_with('['));
    let options =
        ParseOption { enabled_quote: false, enabled_escape: false, ..ParseOption::default() };
    let ini = Ini::load_from_str_opt(&lines.collect::<Vec<_>>().join("\n"), options)
        .map_err(|error| invalid!("the file is neither XML nor a .met table: {}", error.msg))?;
    let section = |wanted: &str| {
        let found = ini
            .iter()
            .find(|(name, _)| name.is_some_and(|name| name.trim().eq_ignore_ascii_case(wanted)));
        found.map(|(_, section)| section).ok_or_else(|| {
            invalid!("the file is neither XML nor a .met table: it has no [{wanted}] section")
        })
    };
    let numbers = |name: &str, key: &str| {
        let section = section(name)?;
        let entries = value(section, key)
            .and_then(|line| line.trim_matches('"').split_whitespace().map(number).collect());
        entries.map_err(|error| error.at(format!("in [{name}]")))
    };
    let size: Vec<f64> = numbers("PreCrawford", "Size")?;
    let rows = (1..=size.first().map_or(0, |&size| size as u32))
        .map(|row| numbers("PreCrawford", &row.to_string()));
    let (before, after): (Vec<Vec<f64>>, Vec<f64>) =
        (rows.collect::<Result<_>>()?, numbers("PostCrawford", "Data")?);
    let name = section("Current").and_then(|current| value(current, "Name")).unwrap_or(UNNAMED);
    MatchTable::new(name, before, [after.clone(), after])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Player;

    const MET: &str = "[Current]\r\nName= Tiny \r\n[PostCrawford]\r\nSize=2\r\nData= 0.5 0.48\r\n\r\n\
        [PreCrawford]\r\nSize=2\r\n 1=0.5 0.7 \r\n 2=0.3  0.5\r\n";
    const XML: &str = "<met><info><name>Tiny</name><length>2</length></info><pre-crawford-table type=\"explicit\">\
        <row><me>0.5</me><me>0.7</me></row><row><me>0.3</me><me>0.5</me></row></pre-crawford-table>\
        <post-crawford-table type=\"explicit\" player=\"both\"><row><me>0.5</me><me>0.48</me></row></post-crawford-table></met>";

    #[test]
    fn both_formats_give_the_same_table() {
        let table = parse(XML).unwrap();
        assert_eq!(
            [
                table.chance(Player::Roller, [1, 2], false),
                table.chance(Player::Opponent, [1, 2], true)
            ],
            [0.7, 0.48]
        );
        assert_eq!(parse(MET).unwrap(), table);
        let retyped = format!(
            "My table\n\n{}",
            MET.replace("Size", "SIZE").replace("[Pre", "[pre").replace('.', ",")
        );
        assert_eq!(parse(&retyped).unwrap(), table);
    }

    #[test]
    fn a_damaged_table_is_refused_with_the_cause() {
        for (text, cause) in [
            (MET.replace(" 2=0.3  0.5", ""), "`2=`"),
            (MET.replace("0.7", "70"), "not 70"),
            (MET.replace("0.7", "NaN"), "not NaN"),
            (XML.replace("<me>0.3</me>", ""), "row 2 has 1"),
            (XML.replace("explicit", "zadeh"), "`Tiny` is given only by parameters (type `zadeh`)"),
            (XML.replace("both", "0"), "no post-Crawford"),
            ("<a>".repeat(100_000), "nests deeper"),
            ("<a><!--</a>-->".repeat(50_000), "nests deeper"),
        ] {
            let error = parse(&text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
