//! The figures in Zare's article on the gammon price, each set against ours.

use pipple_engine::error::Result;
use pipple_page::claim::{Claim, Unit};

use crate::gammon::{Chances, MatchTable, PriceGrid, Situation, plays, price, take};

const PRICE: Unit = Unit::Number(3);

/// A price printed to two decimals.
fn figure(claim: &str, published: f64, ours: f64) -> Claim {
    Claim::figure(claim, published, 0.01, ours, PRICE)
}

/// With the Snowie 2.1 table, which the article used.
pub(crate) fn zare() -> Result<Vec<Claim>> {
    let money = Situation { table: MatchTable::snowie(), ..Situation::default() };
    Ok([prices(&money)?, tables(&money)?, examples(&money)?].concat())
}

fn prices(money: &Situation) -> Result<Vec<Claim>> {
    let live = |efficiency: f64| {
        price(&Situation { efficiency, ..money.clone() }).map(|found| found.mine().live_gammon)
    };
    let at = |away: [u32; 2]| price(&money.at(away, 2)).map(|found| found.mine().gammon);

    Ok(vec![
        figure("The standard price for money", 0.5, price(money)?.mine().gammon),
        figure("For money, with a perfectly efficient cube", 0.4, live(1.0)?),
        figure("For money, 70% of the way there", 0.43, live(0.7)?),
        figure("Trailing 4-away against 2-away, on a 2-cube", 1.0, at([4, 2])?),
        figure("Leading 2-away against 4-away, on a 2-cube", 0.0, at([2, 4])?),
        figure("Trailing 6-away against 2-away, on a 2-cube", 0.49, at([6, 2])?),
        figure("Trailing 3-away against 2-away, on a 2-cube", 0.51, at([3, 2])?),
        Claim::at_least(
            "At 4-away 5-away on a 2-cube, leading or trailing (the lower price)",
            0.8,
            at([4, 5])?.min(at([5, 4])?),
            PRICE,
        ),
    ])
}

fn tables(money: &Situation) -> Result<Vec<Claim>> {
    let stakes = money.stakes(false)?;
    let prices = |cube: u32, wanted: fn(u32, u32) -> bool| {
        let cells = PriceGrid::new(stakes.on_cube(cube), 7).cells.into_iter();
        cells.filter(move |(away, _)| wanted(away[0], away[1])).map(|(_, prices)| prices.gammon)
    };
    let [lowest, highest] = [f64::min, f64::max]
        .map(|pick| move |cube, wanted| prices(cube, wanted).reduce(pick).unwrap_or(f64::NAN));

    let [at_one, on_four] = [highest(1, |mine, _| mine == 1), highest(4, |mine, _| mine <= 4)];
    Ok(vec![
        figure("With 1 point needed, a gammon is worth nothing (highest price)", 0.0, at_one),
        figure("On a 4-cube with 4 or fewer needed, likewise (highest price)", 0.0, on_four),
        Claim::at_least(
            "On a 2-cube in a 7-point match, where gammons matter (lowest price)",
            0.34,
            lowest(2, |mine, _| mine > 2),
            PRICE,
        ),
        staying(&PriceGrid::new(stakes.on_cube(4), 7)),
    ])
}

/// Staying is right up to a price of 0.31. Zare says that on a 4-cube this is so *only* against a
/// player who is 5-away, from 4-away or more, and "possibly" at one more score, which we leave out.
fn staying(grid: &PriceGrid) -> Claim {
    let judged = grid.cells.iter().filter(|(away, _)| away[0] > 4 && *away != [6, 7]);
    let agreeing = judged
        .clone()
        .filter(|([winner, stayer], prices)| {
            (prices.gammon <= 0.31) == (*winner == 5 && *stayer >= 4)
        })
        .count();
    Claim::count(
        "On a 4-cube where gammons matter, a player can stay only at 4-away or more against 5-away, \
         and possibly at 7-away 6-away (scores that agree, without that one)",
        judged.count(),
        agreeing,
    )
}

fn examples(money: &Situation) -> Result<Vec<Claim>> {
    let break_even = |first: &str, second: &str| {
        plays(money, [first.parse()?, second.parse()?], Some(1))
            .map(|choice| choice.break_even().unwrap_or(f64::NAN))
    };
    let leading = money.at([2, 4], 1);
    let doubled = take(&leading, Chances::new(0.65, [0.2, 0.0], [0.0; 2])?)?;
    let staying = break_even("0.3 0 0 6.4 0", "11 0.8 0 41.4 0.1")?;
    let hitting = break_even("93 26.7 0.1 0.2 0", "85.6 43.4 0.1 0.5 0")?;
    Ok(vec![
        figure("Running or staying: the break-even price", 0.31, staying),
        Claim::figure(
            "Playing safe or hitting: the break-even price",
            0.443,
            0.001,
            hitting,
            PRICE,
        ),
        Claim::figure(
            "Doubled at 2-away against 4-away: 65% with 20% gammons counts as",
            0.85,
            0.01,
            doubled.counts_as[0],
            Unit::Share(1),
        ),
        Claim::at_most(
            "That is a pass (what is left to the taker, minus his take point)",
            None,
            [0.0; 2],
            1.0 - doubled.counts_as[0] - doubled.take_points[0],
            Unit::Share(1),
        ),
    ])
}
