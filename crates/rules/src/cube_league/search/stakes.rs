//! What is at stake in each race, laid out so that a rule can be scored in microseconds.
//!
//! Counts and leads are in half pips. Stakes are whole numbers, so their sums do not depend on order.

use multiversion::multiversion;

/// One race as a search sees it. Its arrays are for doubling, redoubling and passing.
pub(crate) struct Stake {
    /// What saying yes gains, which is negative where no is right.
    pub gains: [f64; 3],
    /// What each pip more of lead would add to that.
    pub slopes: [f64; 3],
    /// The race also stands for those with up to this many pips more or less of lead. Few races
    /// are close enough to be misjudged, and without these a search would fit their luck.
    pub reach: i32,
}

pub(crate) struct Stakes {
    gains: [Vec<i32>; 3],
    slopes: [Vec<i32>; 3],
    reaches: Vec<i32>,
    /// What a faultless rule gains.
    most: i32,
}

/// For each decision, and then each race, the least lead at which a rule says yes.
pub(crate) type Cuts = [Vec<i16>; 3];

impl Stakes {
    pub(crate) fn new(races: &[Stake]) -> Self {
        let size = |race: &Stake| {
            let reach = f64::from(race.reach);
            (0..3).map(|call| race.gains[call].abs() + reach * race.slopes[call]).sum::<f64>()
        };
        let scale = 1e9 / races.iter().map(size).sum::<f64>().max(f64::MIN_POSITIVE.sqrt());
        let whole = |of: fn(&Stake) -> [f64; 3]| {
            [0, 1, 2].map(|call| {
                let share = |race: &Stake| scale * of(race)[call] / f64::from(2 * race.reach + 1);
                races.iter().map(|race| share(race).round() as i32).collect()
            })
        };
        let reaches = races.iter().map(|race| race.reach).collect();
        let stakes =
            Self { gains: whole(|r| r.gains), slopes: whole(|r| r.slopes), reaches, most: 0 };
        let gains =
            (0..races.len()).flat_map(|race| stakes.neighbours(race)).flat_map(|near| near.1);
        Self { most: gains.map(|gain| gain.max(0)).sum(), ..stakes }
    }

    /// The races that one stands for: how much more lead each has, and its gains.
    pub(crate) fn neighbours(&self, race: usize) -> impl Iterator<Item = (i32, [i32; 3])> {
        let [gains, slopes] =
            [&self.gains, &self.slopes].map(|of| [0, 1, 2].map(|call| of[call][race]));
        let shifts = -self.reaches[race]..=self.reaches[race];
        shifts.map(move |pips| (2 * pips, [0, 1, 2].map(|call| gains[call] + pips * slopes[call])))
    }

    /// The loss of a rule that gains this much.
    pub(crate) fn short_by(&self, gain: i32) -> i32 {
        self.most - gain
    }

    pub(crate) fn loss(&self, leads: &[i16], cuts: &Cuts) -> i32 {
        let of_call = |call: usize| {
            gain(leads, &cuts[call], &self.gains[call], &self.slopes[call], &self.reaches)
        };
        self.short_by((0..3).map(of_call).sum())
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn gain(leads: &[i16], cuts: &[i16], gains: &[i32], slopes: &[i32], reaches: &[i32]) -> i32 {
    let count = leads.len();
    let (cuts, gains, slopes, reaches) =
        (&cuts[..count], &gains[..count], &slopes[..count], &reaches[..count]);
    let mut total = 0i32;
    // Wrapping spares the overflow checks that would stop vector instructions. The scale rules it out.
    for race in 0..count {
        let (margin, reach) =
            (i32::from(leads[race]).wrapping_sub(cuts[race].into()), reaches[race]);
        let all = reach.wrapping_add(reach).wrapping_add(1);
        // The neighbours that get a yes are those with the most lead.
        let yeses = (margin >> 1).wrapping_add(reach).wrapping_add(1).max(0).min(all);
        let pips = yeses.wrapping_mul(all.wrapping_sub(yeses)) >> 1;
        total = total
            .wrapping_add(yeses.wrapping_mul(gains[race]))
            .wrapping_add(pips.wrapping_mul(slopes[race]));
    }
    total
}
