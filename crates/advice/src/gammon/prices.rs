//! Both players' prices and take points.

use pipple_engine::error::Result;
use pipple_engine::game::Player;

use super::{Chances, Situation, Stakes};

/// One player's prices: the wins that he can give up for each win that becomes a gammon.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Prices {
    /// The standard price, for a dead cube.
    #[serde(rename = "price")]
    pub gammon: f64,
    /// The standard price of turning a gammon into a backgammon.
    #[serde(rename = "backgammon_price")]
    pub backgammon: f64,
    /// A model's price for a live cube.
    #[serde(rename = "live_price")]
    pub live_gammon: f64,
    /// That model's backgammon price.
    #[serde(rename = "live_backgammon_price")]
    pub live_backgammon: f64,
    /// The least winning chance at which he takes a double, without gammons or redoubles.
    /// `None` if he cannot be doubled.
    pub take_point: Option<f64>,
    /// The same with his redoubles, by the model.
    pub live_take_point: Option<f64>,
}

impl Prices {
    /// The gammon and the backgammon price, for a dead or a live cube.
    pub(crate) fn of(&self, is_live: bool) -> [f64; 2] {
        if is_live {
            [self.live_gammon, self.live_backgammon]
        } else {
            [self.gammon, self.backgammon]
        }
    }
}

/// The gammonless winning chance that is worth as much, given the player's and his opponent's prices.
pub(super) fn as_wins(chances: Chances, [mine, his]: [Prices; 2], is_live: bool) -> f64 {
    let extra =
        |prices: [f64; 2], chances: [f64; 2]| prices[0] * chances[0] + prices[1] * chances[1];
    chances.win + extra(mine.of(is_live), chances.won) - extra(his.of(is_live), chances.lost)
}

/// What [`price`] finds.
#[derive(Clone, Copy, Debug)]
pub struct GammonPrices<'a> {
    pub(crate) stakes: Stakes<'a>,
    pub(crate) prices: [Prices; 2],
}

impl GammonPrices<'_> {
    /// The prices of the player named first, or of an ID's roller.
    pub fn mine(&self) -> Prices {
        self.prices[Player::Roller]
    }

    /// His opponent's.
    pub fn opponent(&self) -> Prices {
        self.prices[Player::Opponent]
    }
}

/// Both players' gammon prices and take points.
///
/// # Errors
/// The score or the cube is impossible, or beyond the table.
pub fn price(situation: &Situation) -> Result<GammonPrices<'_>> {
    let stakes = situation.stakes(false)?;
    Ok(GammonPrices { stakes, prices: stakes.both_prices()? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gammon::MatchTable;

    fn at(away: [u32; 2], cube: u32, table: MatchTable) -> Prices {
        price(&Situation { table, ..Situation::default() }.at(away, cube)).unwrap().mine()
    }

    #[test]
    fn known_prices() {
        for (away, cube, snowie, kazaross) in [
            ([4, 2], 2, 1.0, 1.0),
            ([2, 4], 2, 0.0, 0.0),
            ([6, 2], 2, 0.4881, 0.5092),
            ([3, 2], 2, 0.4599, 0.4763),
            ([3, 3], 2, 0.5081, 0.4970),
            ([3, 6], 2, 0.3417, 0.3568),
            ([4, 5], 2, 0.8632, 0.8138),
            ([5, 4], 2, 0.8046, 0.7708),
            ([3, 4], 1, 0.9451, 0.8634),
            ([5, 4], 4, 0.2210, 0.2280),
            ([3, 1], 1, 0.0309, 0.0245),
            ([4, 1], 1, 0.5397, 0.5126),
            ([4, 1], 2, 1.0619, 1.0491),
        ] {
            for (table, expected) in
                [(MatchTable::snowie(), snowie), (MatchTable::default(), kazaross)]
            {
                let found = at(away, cube, table).gammon;
                assert!((found - expected).abs() < 5.1e-5, "{away:?} on {cube}: {found}");
            }
        }
    }

    #[test]
    fn money_follows_janowskis_formulas() {
        for efficiency in [0.0, 0.7, 1.0] {
            let found = price(&Situation { efficiency, ..Situation::default() }).unwrap().mine();
            let slope = 2.0 + efficiency / 2.0;
            assert!((found.live_gammon - 1.0 / slope).abs() < 1e-12);
            assert!((found.live_take_point.unwrap() - 0.5 / slope).abs() < 1e-12);
            assert_eq!((found.gammon, found.take_point), (0.5, Some(0.25)));
        }
    }

    #[test]
    fn the_live_price_is_the_standard_one_just_where_the_cube_is_dead() {
        for (mine, his, cube) in itertools::iproduct!(1..=9, 1..=9, [1, 2, 4]) {
            let found = at([mine, his], cube, MatchTable::default());
            let is_dead = his <= cube || found.gammon == 0.0;
            assert_eq!(found.live_gammon == found.gammon, is_dead, "{mine} {his} {cube}");
            assert!(found.live_gammon <= found.gammon);
        }
    }

    #[test]
    fn a_live_price_worked_by_hand() {
        // At 3-away all, the holder of a 2-cube redoubles for the match. Passing leaves 3-away
        // against 1-away, which is 24.924%, so he cashes at 75.076%.
        let expected = 0.4970 / (0.3 + 0.7 / 0.75076);
        assert!((at([3, 3], 2, MatchTable::default()).live_gammon - expected).abs() < 1e-4);
    }

    #[test]
    fn a_long_match_is_nearly_money() {
        let found = at([25, 25], 2, MatchTable::default());
        assert!((found.live_gammon / found.gammon - 0.851).abs() < 0.01, "{found:?}");
    }
}
