//! `table`, and the boards that stand for pip counts.

use pipple::{Context, Precision, Solver, typical_board};

use crate::support::*;

#[test]
fn a_pip_more_never_helps() {
    let solver = Solver::new(&Context::default()).with_precision(Precision::Quick);
    let boards: Vec<_> = (1..=167).map(|pips| typical_board(pips).unwrap()).collect();
    assert!(boards.iter().map(|board| board.pips()).eq(1..=167));
    let sides = solver.sides(&boards[..90]).unwrap();
    assert!(
        sides.is_sorted_by(|a, b| a.pipples < b.pipples + 1e-9)
            && sides.iter().all(|side| side.wastage() < 7.6)
    );
    let sandbox = Sandbox::new();
    sandbox.write("list", "40 43\n40 44\n40 45\n40 46");
    let wins = rows(&sandbox.run("eval --batch list --quick"));
    assert!(wins.len() == 4 && wins.is_sorted_by(|a, b| a["win"] < b["win"]), "{wins:?}");
}

#[test]
fn equal_races_of_rolls_are_as_the_books_have_them() {
    let found = json("table rolls");
    for (rolls, action, redouble) in [
        (3, "double-pass", "double-pass"),
        (4, "double-take", "double-take"),
        (5, "double-take", "no-double"),
    ] {
        let row = &found["rows"][9 * (rolls - 1)];
        assert!(row["rolls"] == rolls && row["opponent_rolls"] == rolls);
        assert_eq!([&row["action"], &row["redouble_action"]], [action, redouble]);
    }
    assert_near(&found, 1e-12, &[("rows.9.win", 31.0 / 36.0)]);
    assert_eq!(
        rows(&Sandbox::new().run("table rolls --away 2 2 --csv"))[27]["action"],
        "double-pass"
    );
}

#[test]
fn each_point_is_where_eval_changes_its_verdict() {
    for game in ["", "--away 5 3"] {
        let row = json(&format!("table takes --pips 21-22 {game}"))["rows"][1].clone();
        for (key, cube, step, actions) in [
            ("double", "", -1.0, ["double-take", "no-double"]),
            ("redouble", "--cube 2", -1.0, ["double-take", "no-double"]),
            ("last_take", "", 1.0, ["double-take", "double-pass"]),
        ] {
            let found = [0.0, step].map(|step| {
                let line = format!("eval 22 {} {game} {cube}", number(&row, key) + step);
                json(&line)["decision"]["action"].clone()
            });
            assert_eq!(found, actions, "{key} {game}");
        }
    }
}

#[test]
fn a_double_that_is_always_right_for_money_is_not_called_free() {
    let text = Sandbox::new().run("table takes --pips 6-8").replace('\n', " ");
    assert!(text.contains("you always double") && !text.contains("risks nothing"), "{text}");
}

#[test]
fn a_free_redouble_is_always_in_the_text_and_a_number_in_the_data() {
    let line = "table takes --pips 20-20 --away 4 2";
    let text = words(line);
    assert!(text.contains("you always redouble") && text.contains(" always 2"), "{text}");
    assert_eq!(rows(&Sandbox::new().run(&format!("{line} --csv")))[0]["redouble"], "1");
}

#[test]
fn the_money_table_has_the_published_rules_beside_it() {
    let row = json("table takes --pips 70")["rows"][0].clone();
    assert_near(&row, 0.0, &[("trice.last_take", 78.0), ("nack.last_take", 79.0)]);
    assert_near(&row, 1.0, &[("last_take", 78.0), ("double", 75.0)]);
    assert!(json("table takes --pips 10 --away 5 5")["rows"][0]["trice"].is_null());
    for (line, cause) in [
        ("takes --pips 90-20", "20-120"),
        ("takes --pips 100-200", "167"),
        ("rolls --away 1 3", "Crawford"),
        ("takes --owner opponent", "owns the cube"),
    ] {
        Sandbox::new().refuses(&format!("table {line}"), cause);
    }
}
