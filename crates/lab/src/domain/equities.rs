//! The money equities of any races: shipped for the built-in games, and otherwise solved and cached.

use itertools::Itertools;
use pipple_advice::{Method, Precision, Solver};
use pipple_engine::board::{Position, Setup};
use pipple_engine::context::Context;
use pipple_engine::error::Result;
use pipple_engine::solve::{solve_pairs, sure_winner};
use rustc_hash::FxHashMap;

use crate::domain::Store;

/// The four equities, and then 1 if they are exact.
const PAIRS: Store<5> = Store { name: "pairs", shipped: pipple_data::SELF_PLAY_PAIRS };
/// The same four, exact, for the league of bearoffs.
const BEAROFFS: Store<4> = Store { name: "bearoffs", shipped: pipple_data::SELF_PLAY_BEAROFFS };

fn key(&(roller, opponent): &(Position, Position)) -> String {
    Setup::from(roller).against(opponent).expect("the pair was read as a race").position_id()
}

fn solve(pairs: &[(Position, Position)], context: &Context) -> Result<Vec<[f64; 5]>> {
    // The quick precision gives the same answers whatever the memory budget.
    let solver = Solver::new(context).with_precision(Precision::Quick);
    let row = |(equities, method): ([f64; 4], Method)| {
        let scale = if method == Method::Exact { 1e9 } else { 1e5 };
        let [a, b, c, d] = equities.map(|equity| (equity * scale).round() / scale);
        [a, b, c, d, f64::from(method == Method::Exact)]
    };
    Ok(solver.money_equities(pairs)?.into_iter().map(row).collect())
}

pub fn money_equities(
    pairs: &[(Position, Position)],
    context: &Context,
) -> Result<Vec<([f64; 4], Method)>> {
    let winner = |pair: &(Position, Position)| sure_winner(&(*pair).into());
    let open = pairs.iter().filter(|pair| winner(pair).is_none()).unique().copied().collect_vec();
    let rows = PAIRS.values(&open, key, context, |missing| solve(missing, context))?;
    let rows: FxHashMap<_, _> = open.iter().zip(rows).collect();
    let answer = |pair| match winner(pair) {
        Some(winner) => ([[1.0, -1.0][winner]; 4], Method::Exact),
        None => {
            let [lanes @ .., is_exact] = rows[pair];
            (lanes, if is_exact == 1.0 { Method::Exact } else { Method::Estimated })
        }
    };
    Ok(pairs.iter().map(answer).collect())
}

/// Each pair must fit in memory.
pub fn exact_equities(
    pairs: &[(Position, Position)],
    context: &Context,
) -> Result<Vec<([f64; 4], Method)>> {
    let rows = BEAROFFS.values(pairs, key, context, |missing| Ok(solve_pairs(missing, context)))?;
    Ok(rows.into_iter().map(|row| (row, Method::Exact)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_bearoffs_are_the_solvers() {
        let setups =
            BEAROFFS.shipped.lines().skip(1).map(|line| line[..14].parse::<Setup>().unwrap());
        let small = setups.filter(|setup| setup.sides().all(|side| side.men() <= 5));
        let pairs = small.map(|setup| setup.sides().collect_tuple().unwrap()).collect_vec();
        assert!(pairs.len() > 500);
        let [shipped, fresh] = [Context::default(), Context::default().solving_again()]
            .map(|context| exact_equities(&pairs, &context).unwrap());
        assert!(shipped == fresh, "run scripts/ship_values.sh");
    }

    #[test]
    fn the_shipped_equities_are_the_solvers() {
        let ids = PAIRS.shipped.lines().skip(1).step_by(300).map(|line| &line[..14]);
        let setups = ids.map(|id| id.parse::<Setup>().unwrap());
        let pairs = setups.map(|setup| setup.sides().collect_tuple().unwrap()).collect_vec();
        assert!(pairs.len() > 30);
        let [shipped, fresh] = [Context::default(), Context::default().solving_again()]
            .map(|context| money_equities(&pairs, &context).unwrap());
        assert_eq!(shipped, fresh, "run scripts/ship_values.sh");
    }
}
