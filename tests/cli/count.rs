use crate::support::*;

const EXAMPLE: &str = "count '12:3 8:2 7:2 6:3 5:2 4:2 2:1' '12:3 11:1 8:2 6:5 4:2 3:1 1:1'";

#[test]
fn the_articles_second_example_chooses_the_six_point_by_itself() {
    let found = json(EXAMPLE);
    assert_near(
        &found,
        0.0,
        &[
            ("reference", 6.0),
            ("lead", 1.0),
            ("steps.2.roller_pips", 86.0),
            ("steps.2.opponent_pips", 75.0),
            ("men_left", 2.0),
        ],
    );
    assert!(words(EXAMPLE).contains("X: 1 on 2 at -4. Total -4. - O: 1 on 3 at -3. Total -3. X's total is lower, so X leads by 1 pip."));
    let forced = json(&format!("{EXAMPLE} --reference 6.5 --keep-colours"));
    assert_near(&forced, 0.0, &[("reference", 6.5), ("lead", 1.0)]);
    assert_eq!(forced["steps"][1]["step"], "reference");
}

#[test]
fn every_known_id_has_its_pips() {
    let sandbox = Sandbox::new();
    let ids = checkout("tests/fixtures/ids.csv");
    let counted = rows(&sandbox.run(&format!("count --batch '{}' --out survey", ids.display())));
    for (known, found) in itertools::zip_eq(rows(&std::fs::read_to_string(ids).unwrap()), counted) {
        let [roller, opponent] =
            ["roller_pips", "opponent_pips"].map(|key| known[key].parse::<i32>().unwrap());
        let found =
            ["roller_pips", "opponent_pips", "lead"].map(|key| found[key].parse::<i32>().unwrap());
        assert_eq!(found, [roller, opponent, opponent - roller]);
    }
    assert!(sandbox.path("survey/men-left.png").exists());
}

#[test]
fn a_survey_worked_by_hand() {
    let sandbox = Sandbox::new();
    // Around the 6-point, the roller's 8 and 4 cancel. Around 6.5 or 7 nothing does.
    sandbox.write("list.csv", "position,opponent\n8:1 6:13 4:1,6:14 5:1\n");
    let means = sandbox.json("count --batch list.csv")["means"].clone();
    assert_near(
        &means,
        0.0,
        &[("plain", 30.0), ("horizontal", 4.0), ("floating", 1.0), ("full", 1.0)],
    );
}

#[test]
fn the_manual_has_what_recolouring_saves() {
    let found = json("count --batch play-contact");
    let shown = |key: &str| format!("{:.2}", number(&found, key));
    let means =
        ["plain", "horizontal", "floating", "full"].map(|way| shown(&format!("means.{way}")));
    let page = std::fs::read_to_string(checkout("docs/pip-count.md")).unwrap();
    assert!(page.contains(&means.join(" | ")), "{means:?}");
    assert!(page.contains(&format!("saves {} men", shown("recolouring_saves"))));
}

#[test]
fn one_move_into_a_game_plain_cancelling_is_easiest() {
    let text = Sandbox::new().run("count 4PPgASjgc/ABMA");
    assert!(text.starts_with("X has 167 pips and O has 161, so O leads by 6 pips."));
    assert!(text.contains("The easiest way here is horizontal cancelling alone."));
    assert_eq!(text.matches("+13-14-15").count(), 2);
}

#[test]
fn the_page_can_be_one_file() {
    let sandbox = Sandbox::new();
    sandbox.run("count 'bar:2 24:1 1:3' 'bar:1 6:14' --out steps.png");
    assert!(files(&sandbox.path(""))["steps.png"].starts_with(b"\x89PNG"));
}

#[test]
fn an_illegal_board_is_refused() {
    for (line, cause) in [
        ("count '6:8 5:8' 6:1", "this one has 16"),
        ("count 6:1 19:1", "shared point"),
        ("count 6:1", "both sides"),
        ("count 6:1 6:1 --reference 6.3", "whole or half point"),
    ] {
        Sandbox::new().refuses(line, cause);
    }
}
