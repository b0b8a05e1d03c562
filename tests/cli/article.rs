//! `reproduce`, against values from a separate implementation.

use crate::support::*;

#[test]
fn the_articles_figures() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("reproduce");
    assert_near(
        &found,
        0.0,
        &[
            ("positions", 54_263.0),
            ("domain.positions", 38_409.0),
            ("one_sided_check.pairs", 851_929.0),
            ("one_sided_check.beyond_claim", 114_197.0),
        ],
    );
    for (name, fitted, error, rounded) in [
        ("p1", 35.50016883, 0.036953, 35.0),
        ("p2", 39.31835267, 0.032052, 40.0),
        ("p3", 45.43528764, 0.030046, 45.0),
        ("p4", 50.82497987, 0.030231, 50.0),
        ("p5", 60.26404229, 0.032393, 60.0),
        ("p6", 70.58334995, 0.036990, 70.0),
        ("s", 1.15738601, 0.013100, 1.2),
        ("z", 5.75127880, 0.022705, 6.0),
        ("constant", 14.83326398, 0.308274, 17.0),
    ] {
        let [a, b, c] =
            ["coefficients", "standard_errors", "rounded"].map(|key| format!("{key}.{name}"));
        assert_near(&found, 1e-6, &[(&a, fitted), (&b, error), (&c, rounded)]);
    }
    assert_near(
        &found["scores"],
        5e-5,
        &[
            ("seret.mean", -0.2309),
            ("seret.rmse", 6.3851),
            ("seret.mae", 5.0487),
            ("seret.under_5", 0.57484),
            ("seret.under_10", 0.88581),
            ("fitted.mean", 0.0),
            ("fitted.rmse", 5.84114),
            ("fitted.mae", 4.52348),
            ("fitted.under_5", 0.63829),
            ("fitted.under_10", 0.91497),
        ],
    );
    assert_near(
        &found["scores"],
        5e-3,
        &[
            ("seret.min", -38.93),
            ("seret.max", 26.30),
            ("fitted.min", -35.64),
            ("fitted.max", 26.39),
        ],
    );
    assert_near(
        &found["one_sided_check"]["worst"],
        5e-6,
        &[("one_sided", 0.22232), ("exact", 0.23627)],
    );

    let table = |name: &str| rows(&sandbox.read(&format!("reports/article/{name}.csv")));
    let value = |text: &String| text.parse::<f64>().unwrap();
    let exact = [
        447.8168, 685.5743, 718.2784, 754.4643, 800.3543, 614.0574, 621.8239, 698.9371, 750.7503,
        698.6065, 739.9368, 688.1612,
    ];
    for (row, exact) in itertools::zip_eq(table("article-positions"), exact) {
        assert!((value(&row["pipples"]) - exact).abs() < 1e-4, "{row:?}");
    }
    for (row, (count, mean)) in table("parity-7-or-more-men").iter().zip([
        (48.0, -42.29),
        (60.0, -8.55),
        (1278.0, -6.67),
        (1661.0, 5.13),
    ]) {
        assert!(
            value(&row["positions"]) == count && (value(&row["mean"]) - mean).abs() < 0.005,
            "{row:?}"
        );
    }
    let positions = table("positions");
    let e1 = positions.iter().find(|row| row["position"] == "0 4 0 4 0 6").unwrap();
    assert_eq!(
        (positions.len(), &*e1["persistence"], &*e1["s"], &*e1["z"]),
        (38_409, "1", "27", "9")
    );
    let claims = table("claims");
    let failing = claims.iter().filter(|row| row["verdict"] == "does not hold");
    assert!(failing.map(|row| &*row["published"]).eq(["34809", "0.002", ""]));
    let only = |words: &str| {
        let found = claims.iter().filter(|row| row["claim"].contains(words));
        let claim = itertools::Itertools::exactly_one(found).expect(words);
        (value(&claim["ours"]), &*claim["verdict"])
    };
    // D3 needs 698.9371 - 678.4 pipples, and E2 needs 739.9368 - 727.8.
    for (words, ours) in [("under 5", 0.57484), ("Nearly no-miss", 20.5371), ("E2", 12.1368)] {
        assert!((only(words).0 - ours).abs() < 1e-4 && only(words).1 == "holds", "{words}");
    }

    let (odd, verdict) = only("Totally no-miss: add for odd");
    assert!((odd + 8.55).abs() < 0.005 && verdict == "does not hold");
    // The worst pair wins 23.627%, and its estimate is 22.232%.
    let bins = table("one-sided-error");
    assert!((value(&bins.last().unwrap()["residual"]) - 0.014).abs() < 0.0003);

    let text = sandbox.read("reports/article/report.md");
    assert!(text.contains("GammOnLine, December 2000") && !text.contains("[[feature]]"));
    for link in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
        let is_there = sandbox.path("reports/article").join(link).exists();
        assert!(is_there || link.starts_with("https://"), "{link}");
    }
}
