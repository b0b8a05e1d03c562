//! The `pocket` rule: each case worked by hand, and how it does at a score.

use itertools::{Itertools, iproduct};
use pipple::{Context, CubeRule, Game, Position, Precision, Setup, Solver, typical_board};

use crate::support::*;

/// From the handbook alone: the two counts, the three answers and the chance.
#[test]
fn each_case_worked_by_hand() {
    for (race, [own, other], answers, percent) in [
        ("'5:1 2:1' 1:1", [17.0, 0.0], "DRT", 53.0),
        ("'4:1 3:1' 1:1", [19.0, 0.0], "--T", 47.0),
        ("4:2 4:2", [25.0, 25.0], "DR-", 79.0),
        // 100 − 32 × 4 ÷ 13, less three sixths of 32.
        ("6:2 6:2", [32.0, 32.0], "DRT", 74.0),
        ("1:6 1:6", [34.0, 34.0], "DR-", 79.0),
        ("1:6 1:5", [34.0, 34.0], "DR-", 78.0),
        // Both are topped up, so the edge is 1: 50 + 250 × 8 ÷ 77.
        ("'2:4 1:4' '4:1 3:1 2:4 1:1'", [45.0, 45.0], "DRT", 76.0),
        ("'3:1 2:2 1:4' '5:2 3:2 2:1 1:1'", [45.0, 44.0], "DRT", 70.0),
        // 50 + 250 × 15 ÷ 91 is 91.2, and half of the last 11.2 counts.
        ("'6:2 5:1 3:1 2:1 1:1' '6:4 4:1 1:1'", [48.0, 56.0], "DR-", 86.0),
        // The last take is 10, and K is 121 ÷ 169.
        ("'9:1 8:2 6:4 5:4 4:2 3:2' '9:2 8:2 6:5 5:4 3:2'", [83.0, 90.0], "D-T", 73.0),
        ("ag0AAPEJAAAAAA", [28.0, 30.0], "DRT", 74.0),
        ("'8:2 6:3 1:4' '6:2 5:2 4:2 3:1'", [48.0, 33.0], "--T", 24.0),
    ] {
        let pocket = json(&format!("eval {race} --quick"))["rules"]["pocket"].clone();
        assert_near(&pocket, 0.0, &[("roller_count", own), ("opponent_count", other)]);
        assert_near(&pocket, 0.005, &[("win", percent / 100.0)]);
        let said = ["double", "redouble", "take"].map(|call| pocket[call] == true);
        assert!(said.into_iter().eq(answers.chars().map(|letter| letter != '-')), "{race}");
    }
}

#[test]
fn the_last_rolls_chance_holds_for_every_pair_of_men() {
    let pairs = iproduct!(1..=6, 0..=6).filter(|(high, low)| low <= high);
    let sides = pairs.map(|(high, low)| match low {
        0 => format!("{high}:1"),
        _ if low == high => format!("{high}:2"),
        _ => format!("{high}:1 {low}:1"),
    });
    let (sides, solver) = (sides.collect_vec(), Solver::new(&Context::default()));
    for (roller, opponent) in iproduct!(&sides, &sides) {
        let [own, other]: [Position; 2] = [roller, opponent].map(|side| side.parse().unwrap());
        let truth = solver.evaluate(&Setup::from(own).against(other).unwrap()).unwrap().win;
        let error = CubeRule::pocket().work(&own, &other).unwrap().win.unwrap() - truth.unwrap();
        assert!(error.abs() < 0.035, "{roller} against {opponent}");
    }
}

#[test]
fn with_little_wastage_it_is_nack_57_and_kleinman() {
    for (pips, lead) in iproduct!(57..130, -5..20) {
        let [roller, opponent] = [pips, pips + lead].map(|it| typical_board(it as u32).unwrap());
        let [pocket, nack, kleinman] = ["pocket", "nack", "kleinman"]
            .map(|name| CubeRule::named(name).unwrap().work(&roller, &opponent).unwrap());
        assert_eq!(pocket.action, nack.action);
        assert!((pocket.win.unwrap() - kleinman.win.unwrap()).abs() < 1e-9);
    }
}

#[test]
fn it_is_right_where_a_short_race_or_a_lopsided_score_moves_the_cube() {
    for (race, says) in [
        ("50 57 --away 5 13 --cube 2", "no redouble, take"),
        ("100 110 --cube 2", "redouble, take"),
        ("vQIAAO8BAAAAAA:UQngABAAEAAE", "redouble, pass"),
        ("kQcAgEoDAAAAAA:UQngABAAIAAA", "redouble, take"),
        ("60 58 --away 11 3 --cube 4", "redouble, pass"),
    ] {
        let answer = words(&format!("eval {race}"));
        assert!(answer.contains(&format!("says {says}, which is right.")), "{answer}");
        assert!(!answer.contains("do not reach"));
    }
    assert!(words("eval 50 57 --away 5 21").contains("Its tables do not reach this score"));
}

#[test]
fn it_loses_little_at_every_score_to_15_away() {
    let solver = Solver::new(&Context::default()).with_precision(Precision::Quick);
    let races = iproduct!([44, 62], -2..=13).collect_vec();
    let mut losses = std::collections::BTreeMap::new();
    for &(pips, lead) in &races {
        let [roller, opponent] = [pips, pips + lead].map(|it| typical_board(it as u32).unwrap());
        let race = solver.evaluate(&Setup::from(roller).against(opponent).unwrap()).unwrap();
        let rule = CubeRule::pocket().work(&roller, &opponent).unwrap();
        for cell in solver.scores(&race, 15).unwrap().cells {
            let Some([own, other]) = cell.away else { continue };
            let game = format!("{own}-away {other}-away, cube {}", cell.cube);
            let Some(says) = rule.advice(&game.parse::<Game>().unwrap()) else { continue };
            let loss: f64 = cell.decision.losses(says.double, says.take).iter().sum();
            *losses.entry(game).or_insert(0.0) += loss / races.len() as f64;
        }
    }
    assert_eq!(losses.len(), 14 * 14 + 13 * 14);
    assert!(losses.values().any(|&loss| loss > 0.0));
    losses.retain(|_, loss| *loss >= 0.02);
    assert!(losses.is_empty(), "{losses:?}");
}
