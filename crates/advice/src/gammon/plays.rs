//! The choice between two plays, one of which trades wins for gammons.

use itertools::iproduct;
use pipple_engine::error::Result;
use pipple_engine::game::Player;

use super::{Chances, Prices, Situation, Stakes};
use crate::gammon::prices::as_wins;

/// Chances closer than this are equal.
const SAME: f64 = 1e-12;

/// The price at which two plays are equally good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BreakEven {
    /// Whose gammons are traded. The roller is the one who chooses.
    pub player: Player,
    /// The play that is better above that price.
    pub above: usize,
    pub wins: f64,
    pub gammons: f64,
}

/// The better play for a dead cube and for a live one: 0, 1, or `None` if they are equal.
pub(crate) type Better = [Option<usize>; 2];

/// What [`plays`] finds.
#[derive(Clone, Debug)]
pub struct PlayChoice<'a> {
    pub(crate) stakes: Stakes<'a>,
    pub(crate) plays: [Chances; 2],
    pub(crate) prices: [Prices; 2],
    pub(crate) trade: Option<BreakEven>,
    pub(crate) better: Better,
    pub(crate) length: u32,
    /// The same choice at each score of a match of that length.
    pub(crate) scores: Vec<([u32; 2], Better)>,
}

fn better(plays: [Chances; 2], prices: [Prices; 2]) -> Better {
    [false, true].map(|is_live| {
        let gain = as_wins(plays[1], prices, is_live) - as_wins(plays[0], prices, is_live);
        (gain.abs() > SAME).then_some(usize::from(gain > 0.0))
    })
}

/// As Zare does, this looks at one kind of gammon: the one that the wins given up buy more of.
fn break_even([first, second]: [Chances; 2]) -> Option<BreakEven> {
    let above = usize::from(second.win < first.win);
    let [bold, safe] = if above == 1 { [second, first] } else { [first, second] };
    let gains = [bold.won[0] - safe.won[0], safe.lost[0] - bold.lost[0]];
    let player = if gains[1] > gains[0] { Player::Opponent } else { Player::Roller };
    let trade = BreakEven { player, above, wins: safe.win - bold.win, gammons: gains[player] };
    (trade.wins > SAME && trade.gammons > SAME).then_some(trade)
}

/// Compares two plays here, and at every score of a match of `length`, by default at least 7.
///
/// # Errors
/// The score or the cube is impossible, or beyond the table.
pub fn plays(
    situation: &Situation,
    plays: [Chances; 2],
    length: Option<u32>,
) -> Result<PlayChoice<'_>> {
    let stakes = situation.stakes(false)?;
    let (prices, length) = (stakes.both_prices()?, stakes.match_length(length)?);
    let scores = iproduct!(1..=length, 1..=length).filter_map(|away| {
        Some((away.into(), better(plays, stakes.at(away.into()).both_prices().ok()?)))
    });
    Ok(PlayChoice {
        stakes,
        plays,
        prices,
        trade: break_even(plays),
        better: better(plays, prices),
        length,
        scores: scores.collect(),
    })
}

impl PlayChoice<'_> {
    /// The price at which the plays are equal, or `None` if neither trades wins for gammons.
    pub fn break_even(&self) -> Option<f64> {
        self.trade.map(|trade| trade.wins / trade.gammons)
    }

    /// The index of the better play by the standard prices, or `None` if they are equal.
    pub fn better(&self) -> Option<usize> {
        self.better[0]
    }

    /// The same by the live-cube model.
    pub fn live_better(&self) -> Option<usize> {
        self.better[1]
    }

    /// The scores at which the standard prices choose otherwise than here.
    pub(crate) fn flips(&self) -> impl Iterator<Item = [u32; 2]> {
        let flipped = self
            .scores
            .iter()
            .filter(|(_, better)| better[0].is_some() && better[0] != self.better[0]);
        flipped.map(|(away, _)| *away)
    }
}
