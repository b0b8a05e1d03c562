use crate::support::*;

#[test]
fn prices_for_money_and_at_a_score() {
    assert_near(
        &json("gammon price"),
        1e-4,
        &[
            ("price", 0.5),
            ("opponent_price", 0.5),
            ("live_price", 0.4255),
            ("opponent_live_price", 0.4255),
        ],
    );
    assert_near(
        &json("gammon price --away 4 5 --cube 2 --met Snowie"),
        1e-4,
        &[("price", 0.8632), ("opponent_price", 0.8046)],
    );
    assert_near(
        &json("gammon price --away 4 1 --cube 2 --post-crawford"),
        1e-4,
        &[("price", 1.0491), ("live_price", 1.0491)],
    );
    assert!(json("gammon price --away 3 1 --crawford")["take_point"].is_null());
}

#[test]
fn an_id_gives_the_rollers_score_and_cube() {
    let from_id = json("gammon price XGID=-CADBCB------------cbab-a-:1:-1:-1:00:2:5:0:9:10");
    assert_eq!(from_id["price"], json("gammon price --away 4 7 --cube 2")["price"]);
    assert!(from_id["take_point"].is_null() && from_id["opponent_take_point"].is_number());
    assert_eq!(json("gammon price QYkqASAAIAAA")["away"], serde_json::json!([5, 7]));
    let jacoby = "gammon price ag0AAPEJAAAAAA:cAkAAAAAAAAA";
    assert_eq!(
        [json(jacoby)["price"].clone(), json(&format!("{jacoby} --cube 2"))["price"].clone()],
        [0.0, 0.5]
    );
}

#[test]
fn the_articles_plays() {
    let running = json("gammon plays '0.3 0 0 6.4 0' '11 0.8 0 41.4 0.1' --cube 2");
    assert_near(&running, 1e-9, &[("break_even", 10.7 / 35.0)]);
    assert!(running["better"] == "A" && running["break_even_of"] == "opponent_price");
    // He should stay only where his opponent cannot use a gammon.
    let flips = running["flips"].as_array().unwrap();
    assert!(flips.len() == 14 && flips.iter().all(|away| away[1].as_u64().unwrap() <= 2));

    assert_near(&json("gammon plays '60 30 0 20 0' '62 20 0 9 0'"), 1e-9, &[("break_even", 0.2)]);
    assert!(json("gammon plays '60 30' '58 20'")["break_even"].is_null());

    let hitting = "gammon plays '93 26.7 0.1 0.2 0' '85.6 43.4 0.1 0.5 0' --cube 2";
    let money = json(hitting);
    assert_near(&money, 1e-9, &[("break_even", 7.4 / 16.7)]);
    assert!(money["better"] == "B" && money["live_better"] == "A");
    assert_eq!(json(&format!("{hitting} --away 6 2 --met snowie"))["live_better"], "B");
    assert!(words(hitting).contains("too good to double"));
}

#[test]
fn the_articles_take() {
    let found = json("gammon take --away 2 4 --wins 65 --gammons 20");
    assert_near(&found, 1e-9, &[("counts_as", 0.85)]);
    assert!(found["take"] == false && found["live_take"] == false);
    let from_id = json(
        "gammon take XGID=-A--E-A------------babaa--:0:0:1:D:1:3:0:5:10 --wins 65 --gammons 20",
    );
    assert_eq!(from_id, found);
    let money = json("gammon take --wins 77");
    assert!(money["take"] == false && money["live_take"] == true);
}

#[test]
fn a_race_gives_its_own_chances() {
    // The doubler's last roll gets two men off the 5- and 2-points 19 times in 36.
    let id = "XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10";
    let found = json(&format!("gammon take {id}"));
    assert_near(&found, 1e-12, &[("chances.win", 19.0 / 36.0), ("counts_as", 19.0 / 36.0)]);
    assert!(words(&format!("gammon take {id}")).contains("Passing would cost 0.889 (exact)"));
    let close = json("gammon take YAAAAAMAAAAAAA --away 2 2");
    assert_eq!([&close["take"], &close["solved_take"]], [false; 2]);
    // 75.45% for the doubler is too much for a dead cube, but for money the taker has redoubles.
    let close = json("gammon take YAAAAAMAAAAAAA");
    assert_eq!([&close["take"], &close["solved_take"]], [true; 2]);
    let sure = json("gammon take XGID=-A----------------o-------:0:0:1:00:0:0:0:0:10");
    assert_near(&sure, 1e-12, &[("chances.gammon", 1.0)]);
}

#[test]
fn impossible_input_is_refused() {
    for (line, cause) in [
        ("price --away 26 2", "beyond the table"),
        ("price --away 0 2", "has won"),
        ("price --away 3 2 --crawford", "1-away"),
        ("price --post-crawford", "1-away"),
        ("price --away 3 1 --crawford --cube 2", "Crawford game"),
        ("price --cube 3", "power of two"),
        ("price --efficiency 70", "from 0 to 1"),
        ("price --met woolsey", "kazaross and snowie"),
        ("price ag0AAPEJAAAAAA", "no score"),
        ("table --met snowie --length 17", "beyond the table"),
        ("take --wins 20 --gammons 30", "more gammons than wins"),
        ("take --wins 70 --away 1 3 --crawford", "Crawford game"),
        ("take 4HPwATDgc/ABMA", "has contact"),
        ("take AAAAkAAAAAAAAA", "only one side"),
        ("take ag0AAPEJAAAAAA --gammons 5", "--wins"),
        ("take --wins '' --gammons 30", "one percentage"),
    ] {
        Sandbox::new().refuses(&format!("gammon {line}"), cause);
    }
}
