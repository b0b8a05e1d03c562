//! Figures for print: SVG, a chosen width, and no titles.

use std::fs;

use roxmltree::Document;

use crate::support::*;

const LEAGUE: &str = "compare --where 'men == 3' --formula '<b>&mine=12*pips'";

/// The width and height in a PNG's header.
fn size(sandbox: &Sandbox, name: &str) -> [u32; 2] {
    let bytes = fs::read(sandbox.path(name)).unwrap();
    [16, 20].map(|at| u32::from_be_bytes(*bytes[at..].first_chunk().unwrap()))
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().trim().into()).collect()
}

#[test]
fn an_svg_has_its_words_as_text_and_can_lose_its_title() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{LEAGUE} --out titled.svg"));
    sandbox.run(&format!("{LEAGUE} --out bare.SVG --no-titles --width 700"));
    let [titled, bare] = ["titled.svg", "bare.SVG"].map(|name| sandbox.read(name));
    let document = Document::parse(&bare).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    assert_eq!(root.attribute("width"), Some("700"));
    let title = root.first_element_child().unwrap().text().unwrap();
    let (titled, bare) = (texts(&titled), texts(&bare));
    assert_eq!(titled.strip_suffix(&bare[..]).unwrap().join(" "), title);
    assert!(bare.iter().any(|text| text.contains("<b>&")));
}

#[test]
fn a_folder_gets_every_figure_in_both_forms() {
    let sandbox = Sandbox::new();
    sandbox.run("fit --where 'men == 8' --drop constant --out r --svg --width 420");
    let (written, page) = (files(&sandbox.path("r")), sandbox.read("r/index.html"));
    let figures: Vec<&str> = written.keys().filter_map(|name| name.strip_suffix(".png")).collect();
    assert!(figures.len() >= 3);
    for name in figures {
        let svg = sandbox.read(&format!("r/{name}.svg"));
        assert!(!texts(&svg).is_empty() && !svg.contains("NaN"), "{name}");
        assert!(page.contains(&format!("href=\"{name}.svg\"")));
        assert_eq!(size(&sandbox, &format!("r/{name}.png"))[0], 420);
    }
}

#[test]
fn a_width_scales_the_whole_picture() {
    let sandbox = Sandbox::new();
    sandbox.run("count 6:2 5:2 --out usual.png");
    sandbox.run("count 6:2 5:2 --out wide.png --width 2800");
    assert_eq!(size(&sandbox, "usual.png").map(|side| 2 * side), size(&sandbox, "wide.png"));
}

#[test]
fn flags_that_cannot_be_honoured_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.refuses("reproduce --width 199", "200 to 5000 pixels");
    sandbox.refuses("compare --out a.png --width 100000", "200 to 5000 pixels");
    sandbox.refuses("compare --out a.png --svg", "end its name in .svg");
    for flag in ["--svg", "--width 800", "--no-titles"] {
        sandbox.refuses(&format!("compare {flag}"), "--out");
    }
    assert!(files(&sandbox.path("")).is_empty());
}

#[test]
fn a_picture_replaces_only_one_that_pipple_wrote_and_nobody_edited() {
    let sandbox = Sandbox::new();
    for name in ["board.png", "board.svg"] {
        let line = format!("count 6:2 5:2 --out {name}");
        sandbox.run(&format!("count 5:1 5:2 --out {name}"));
        let first = fs::read(sandbox.path(name)).unwrap();
        sandbox.run(&line);
        let mut edited = fs::read(sandbox.path(name)).unwrap();
        assert_ne!(edited, first);
        edited[200] ^= 1;
        for theirs in [edited, b"mine".into()] {
            sandbox.write(name, &theirs).refuses(&line, "is not a picture as pipple wrote it");
            assert_eq!(fs::read(sandbox.path(name)).unwrap(), theirs);
        }
    }
    sandbox.run("fit --out r");
    sandbox.run("count 6:2 5:2 --out r/card.png");
}

#[test]
fn a_table_without_a_name_is_shown_and_has_no_file() {
    let sandbox = Sandbox::new();
    sandbox.run("eval 6:2 5:2 --out r");
    assert!(sandbox.path("r/cube.csv").exists() && !sandbox.path("r/.csv").exists());
    let [html, markdown] = ["r/index.html", "r/report.md"].map(|name| sandbox.read(name));
    assert!(html.contains("\"cube.csv\"") && !html.contains("\".csv\""));
    assert!(markdown.contains("(cube.csv)") && !markdown.contains("(.csv)"));
}
