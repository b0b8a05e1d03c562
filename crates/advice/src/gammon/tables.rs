//! The gammon price at every score of a match.

use itertools::iproduct;
use pipple_engine::error::Result;
use pipple_engine::game::Player;

use super::{Prices, Situation, Stakes};

/// My prices on one cube, by the points that I and my opponent need.
#[derive(Clone, Debug)]
pub(crate) struct PriceGrid {
    pub cube: u32,
    /// A score is missing if the table gives it no price.
    pub cells: Vec<([u32; 2], Prices)>,
}

impl PriceGrid {
    pub(crate) fn new(stakes: Stakes, length: u32) -> Self {
        let scores = iproduct!(1..=length, 1..=length).map(<[u32; 2]>::from);
        let cells =
            scores.filter_map(|away| Some((away, stakes.at(away).prices(Player::Roller).ok()?)));
        Self { cube: stakes.game.cube, cells: cells.collect() }
    }
}

/// What [`tables`] finds.
#[derive(Clone, Debug)]
pub struct PriceTables<'a> {
    pub(crate) stakes: Stakes<'a>,
    pub(crate) length: u32,
    pub(crate) grids: Vec<PriceGrid>,
}

/// The prices at every score of a match of `length`, by default 7: on the situation's cube if
/// it names one, and otherwise on cubes of 1, 2 and 4.
///
/// # Errors
/// The cube is impossible, or the length is beyond the table.
pub fn tables(situation: &Situation, length: Option<u32>) -> Result<PriceTables<'_>> {
    let stakes = situation.stakes(false)?;
    let length = stakes.match_length(length)?;
    let cubes = situation.cube.map_or(vec![1, 2, 4], |cube| vec![cube]);
    let grids = cubes.into_iter().map(|cube| PriceGrid::new(stakes.on_cube(cube), length));
    Ok(PriceTables { stakes, length, grids: grids.collect() })
}

impl PriceTables<'_> {
    /// My prices with a cube and the points that I and my opponent need, if the tables hold them.
    pub fn get(&self, cube: u32, away: [u32; 2]) -> Option<Prices> {
        let grid = self.grids.iter().find(|grid| grid.cube == cube)?;
        grid.cells.iter().find(|cell| cell.0 == away).map(|cell| cell.1)
    }
}
