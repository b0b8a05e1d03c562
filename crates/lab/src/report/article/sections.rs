//! The parts of the article's report that no other report has.

use pipple_engine::text::{grouped, percent};
use pipple_page::figure::{Axis, BLUE, Mark, Picture, Plot, Series, Stacks, VERMILION};
use pipple_page::{Cell, Page, Table};

use crate::article::{PRINTED, Reproduction, WinCheck};
use crate::compare::Scores;
use crate::report::parts::positions;

pub(crate) fn add_readings(page: &mut Page, article: &Reproduction) {
    let matches = article.readings.iter().filter(|r| r.scores.positions == PRINTED.domain).count();
    page.text(format!(
        "The article prints {} positions, {} and {} of errors under 5 and 10 pipples, and counts from {} to \
         {}. Dropping one limit at a time shows where such figures could come from. {} of these readings \
         gives the printed number of positions.",
        grouped(PRINTED.domain),
        percent(PRINTED.under_5, 0),
        percent(PRINTED.under_10, 0),
        PRINTED.range.0,
        PRINTED.range.1,
        if matches == 0 { "None".into() } else { matches.to_string() },
    ));
    let caption = "Seret's formula on neighbouring readings of its domain.";
    page.table(
        Table::of("readings", caption, &article.readings)
            .column("reading", "Reading", |r| r.reading)
            .csv_only("filter", |r| r.filter)
            .column("positions", "Positions", |r| r.scores.positions)
            .column("under_5", "Under 5", |r| Cell::Percent(r.scores.under_5, 1))
            .column("under_10", "Under 10", |r| Cell::Percent(r.scores.under_10, 1))
            .column("rmse", "RMSE (pipples)", |r| Cell::Fixed(r.scores.rmse, 2))
            .column("lowest", "Lowest count", |r| Cell::Fixed(r.range.0, 1))
            .column("highest", "Highest count", |r| Cell::Fixed(r.range.1, 1)),
    );
}

pub(crate) fn add_corrections(page: &mut Page, article: &Reproduction) {
    page.heading("What the two corrections buy").text(
        "The article says only \"up to\". These are rules that a player can apply after Seret's formula. \
         Their amounts are fitted to his residuals in whole numbers, on each population in turn.",
    );
    let mut picture = Picture::new("Typical error before and after the corrections");
    for correction in &article.corrections {
        page.text(format!("For {}:", correction.population)).list(correction.instructions.clone());
        let effects = correction.effects.iter();
        let names =
            effects.clone().map(|it| format!("changed by {}", it.name.replace("both", "either")));
        let overall = correction.effects.last().map(|effect| effect.overall);
        let pairs = effects.map(|effect| effect.affected).chain([overall]);
        let bars = |label: &str, colour, when: usize| {
            Series::bars(label, colour, 2, pairs.clone().map(|pair| Some(pair?[when].rmse)))
        };
        let plot = Plot::of_rows("RMSE (pipples)", names.chain(["all positions".into()]));
        picture = picture.with(
            plot.subtitled(format!("Fitted on {}", correction.population))
                .with(bars("before", VERMILION, 0))
                .with(bars("after", BLUE, 1)),
        );
    }
    let rows =
        article.corrections.iter().flat_map(|c| c.effects.iter().map(move |effect| (c, effect)));
    let rmse = |scores: Option<Scores>| scores.map(|scores| Cell::Fixed(scores.rmse, 2));
    let caption = "RMSE in pipples, on the positions that a rule changes and on all.";
    page.table(
        Table::of("corrections", caption, rows)
            .column("population", "Population", |row| row.0.population)
            .column("rule", "Rule", |row| row.1.name)
            .csv_only("expression", |row| row.1.formula.to_string())
            .column("changed", "Positions changed", |row| {
                row.1.affected.map(|pair| pair[0].positions)
            })
            .column("changed_before", "Before", |row| rmse(row.1.affected.map(|pair| pair[0])))
            .column("changed_after", "After", |row| rmse(row.1.affected.map(|pair| pair[1])))
            .column("all_before", "All, before", |row| rmse(Some(row.1.overall[0])))
            .column("all_after", "All, after", |row| rmse(Some(row.1.overall[1]))),
    );
    page.figure("corrections", "Each rule alone, then both together.", picture);
}

pub(crate) fn add_win_check(page: &mut Page, check: &WinCheck) {
    let claimed = 100.0 * PRINTED.win_error;
    let [one_sided, exact] =
        [check.worst_one_sided, check.worst_exact].map(|chance| percent(chance, 3));
    page.heading("Winning chances from one side at a time").text(format!(
        "The article says that two one-sided distributions always give the winning chance within {claimed} \
         percentage points. But a player who is far behind or ahead does not play for the fewest rolls on \
         average. We solved all {} pairs with up to {} men a side exactly: {} are off by more. The worst is \
         {} on roll against {}, where the distributions give {one_sided} and the exact chance is {exact}.",
        grouped(check.pairs),
        WinCheck::MEN,
        grouped(check.beyond_claim),
        check.worst[0],
        check.worst[1],
    ));
    let width = 100.0 * WinCheck::BIN;
    let bins = check.histogram.iter().map(|(&bin, &pairs)| (f64::from(bin) * width, pairs));
    let x =
        Axis::new("Residual: exact winning chance minus one-sided estimate (percentage points)");
    let y = Axis::new("Pairs (log scale)").log().spanning(0.6, 2.0 * check.pairs as f64);
    let columns = bins.clone().map(|(x, pairs)| (x, pairs as f64));
    let columns = Series::new("pairs of bearoffs", BLUE, Mark::Columns(width), columns);
    let limits = [-claimed, claimed].map(|limit| (limit, format!("article: {limit:+}")));
    let plot = Plot::new(x, y).tall(380.0).with(columns).marked(limits);
    let board = |side: usize, role: &str, note: String| Stacks {
        notes: vec![note],
        ..Stacks::new(check.worst[side], format!("{role}: {}", check.worst[side]))
    };
    let picture = Picture::new("The error of one-sided winning chances").with(plot).with_pair(
        board(0, "The worst pair, on roll", format!("wins {exact}; the estimate is {one_sided}")),
        board(1, "Against", String::new()),
    );
    let caption = "Above zero the estimate is too low. The article's claim is that no pair lies outside the dashed lines.";
    page.figure("one-sided-error", caption, picture);
    page.data(
        Table::of("one-sided-error", "", bins)
            .csv_only("residual", |bin| Cell::Short(bin.0 / 100.0))
            .csv_only("pairs", |bin| bin.1),
    );
}

pub(crate) fn add_examples(page: &mut Page, article: &Reproduction) {
    let men = |name: &str| article.example(name).position.men();
    page.text(format!(
        "Positions are written with the 6-point first. The article prints E2 with {} men but describes it as \
         E1 with one man moved, which has {}, so both are here.",
        men("E2 as printed"),
        men("E2 as described")
    ));
    page.table(
        Table::of("article-positions", "The article's positions, in pipples.", &article.examples)
            .column("name", "Name", |e| e.name)
            .column("position", "Position", |e| e.position.to_string())
            .column("s", "S", |e| Cell::Short(positions::shape(&e.position)[0]))
            .column("z", "Z", |e| Cell::Short(positions::shape(&e.position)[1]))
            .column("pipples", "Exact", |e| Cell::Fixed(e.pipples, 2))
            .column("formula", "Formula", |e| Cell::Fixed(e.formula, 1))
            .column("residual", "Residual", |e| Cell::Signed(e.residual(), 1))
            .column("in_domain", "In the domain", |e| e.in_domain),
    );
    let boards = article.examples.iter().map(|e| (e.name.into(), e.position, e.pipples, e.formula));
    let picture = positions::boards("The article's positions A to F", &boards.collect::<Vec<_>>());
    let caption = "The shaded area under the line is S.";
    page.figure("article-positions", caption, picture);
    let chances =
        article.example("A").distribution.iter().zip(PRINTED.distribution_of_a).enumerate().skip(1);
    let caption = "The chance that position A is off in each number of rolls.";
    page.table(
        Table::of("position-a", caption, chances)
            .column("rolls", "Rolls", |row| row.0)
            .column("published", "The article", |row| Cell::Percent(row.1.1, 2))
            .column("ours", "Ours", |row| Cell::Percent(*row.1.0, 4)),
    );
}

pub(crate) fn add_sources(page: &mut Page) {
    page.heading("Sources and data").text("Made by: pipple reproduce").links(&[
        (
            "https://www.bkgm.com/articles/GOL/Dec00/pipples.htm",
            "Jean-Luc Seret, \"Count Your Pipples\", GammOnLine, December 2000",
        ),
        ("study.toml", "the terms and limits. Edit it, and run: pipple fit study.toml"),
        ("gaps-by-pattern.csv", "residuals for each pattern of gaps"),
        ("gaps-by-pattern.png", "the same as a chart"),
        ("gaps-by-shape.csv", "residuals by highest point and gaps together"),
        ("s-and-z.csv", "residuals by S and Z together"),
        ("men-and-pips.png", "residuals by men and pips"),
        ("corrections.png", "what the two corrections buy, as a chart"),
        ("worst.csv", "the positions with the largest errors"),
        ("worst.png", "their boards"),
        ("position-a.csv", "position A's chances, his beside ours"),
    ]);
}
