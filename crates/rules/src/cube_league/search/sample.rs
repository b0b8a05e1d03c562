//! The races that a fit looks at, and how much each matters.

use indexmap::IndexMap;
use itertools::Itertools;
use pipple_engine::board::Position;
use pipple_engine::error::{Result, require};
use pipple_formulas::rules::CubeRule;

use super::anneal::Column;
use super::stakes::{Stake, Stakes};
use crate::cube_league::{Band, RIVALS, Race};

/// Beside the whole loss, each long band's own loss counts this much. All are shares of the
/// better rival's. Without it a search would spend every adjustment on short races.
const LONG_BANDS: f64 = 0.25;
/// Near the doubling point a pip adds this to each call's gain, over the root of the roller's pips.
const PIP_GAINS: [f64; 3] = [0.25, 0.3, 0.75];
/// A long race stands for its neighbours within this many pips, times that root.
const REACH: f64 = 0.35;
const FEWEST: usize = 50;
/// More races than this add time and memory, but nothing to a rule of twelve terms.
const MOST: usize = 30_000;

pub(crate) struct Sample {
    /// Each different race once, without those that no sensible rule gets wrong.
    pub races: Vec<Race>,
    pub stakes: Stakes,
}

/// What a unit of equity lost in each band adds to the search's loss.
fn band_weights(races: &[Race]) -> Result<[f64; 3]> {
    let mut losses = [[0.0; 3]; 2];
    for (name, losses) in RIVALS.iter().zip(&mut losses) {
        let rule = CubeRule::named(name)?;
        for race in races {
            let said = rule.verdict(&race.sides)?.action;
            losses[Band::of(&race.sides)] += race.weight * race.loss(said);
        }
    }
    let whole = losses.map(|bands| bands.iter().sum::<f64>()).into_iter().fold(f64::MAX, f64::min);
    Ok(Band::ALL.map(|band| match losses[0][band].min(losses[1][band]) {
        // A band with hardly any loss must not outweigh the rest.
        part if band != Band::Short && whole > 0.0 => {
            1.0 + LONG_BANDS * whole / part.max(whole / 20.0)
        }
        _ => 1.0,
    }))
}

fn stake(race: &Race, weight: f64) -> Stake {
    let root = f64::from(race.sides[0].pips()).sqrt();
    let slopes = PIP_GAINS.map(|gain| weight * gain / root);
    if Band::of(&race.sides) == Band::Short {
        let ([double, redouble, take], gain) = (race.costs(), |[no, yes]: [f64; 2]| no - yes);
        let gains = [gain(double), gain(redouble), -gain(take)].map(|gain| weight * gain);
        return Stake { gains, slopes, reach: 0 };
    }
    // Leaving out the right to pass keeps each gain a straight line through the neighbours.
    let [_, owned, centred, unavailable] = race.lanes;
    let gains = [centred, owned, 1.0].map(|kept| weight * (2.0 * unavailable - kept));
    Stake { gains, slopes, reach: (REACH * root).round() as i32 }
}

impl Sample {
    pub(crate) fn new(races: &[Race]) -> Result<Self> {
        let (weights, mut different) = (band_weights(races)?, IndexMap::new());
        for race in races {
            let near = if Band::of(&race.sides) == Band::Short { 0.15..0.995 } else { 0.5..0.92 };
            if near.contains(&race.win()) {
                different.entry(race.sides).or_insert(Race { weight: 0.0, ..*race }).weight +=
                    race.weight;
            }
        }
        require!(
            different.len() >= FEWEST,
            "there are too few races to fit on: {} are near a cube decision, and a fit needs {FEWEST}",
            different.len()
        );
        let step = different.len().div_ceil(MOST);
        let races = different.into_values().step_by(step).collect_vec();
        let stakes =
            races.iter().map(|race| stake(race, race.weight * weights[Band::of(&race.sides)]));
        Ok(Self { stakes: Stakes::new(&stakes.collect_vec()), races })
    }

    /// An amount on each race, rounded down.
    pub(crate) fn column(&self, amount: impl Fn(&Position) -> f64) -> Column {
        let of_race = |race: &Race| {
            let [own, other] = race.sides.each_ref().map(&amount);
            (own.floor() as i16, (other - own + 1e-9).floor() as i16)
        };
        let (own, lead) = self.races.iter().map(of_race).unzip();
        Column { own, lead }
    }
}
