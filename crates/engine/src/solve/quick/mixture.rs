//! Replaces a position that thinning drops by a mixture of kept ones.
//!
//! Whatever a position is worth is nearly a smooth function of its coordinates. The shares are those
//! that interpolate such a function best, as in kriging. Some are negative, because a plain average
//! of two neighbours would add variance at every turn.

/// The kept positions in a mixture.
pub(super) const MIXED: usize = 4;
const OTHERS: usize = MIXED - 1;
/// They are looked for among this many on either side, in the order of the first coordinate.
const WINDOW: usize = 4;

/// A value is modelled by five terms: each coordinate, and the square of the first.
const TERMS: usize = 5;
/// The standard deviation that is assumed for the coefficient of each term.
const SIZES: [f64; TERMS] = [3.0, 1.6, 1.8, 0.85, 2.6];
/// The variance of the values of positions with the same coordinates.
const NOISE: f64 = 0.008 * 0.008;
/// What each unit of a group's squared radius adds to that. It keeps the shares small where a group
/// reaches far beyond its neighbours.
const CAUTION: f64 = 0.06 * 0.06;
/// The error that is assumed of the model, for each unit of squared distance.
const BEND: f64 = 0.3;

/// A position's coordinates, in rolls, each scaled by how much it matters.
pub(super) type Spot = [f32; 4];

/// A share of 1.
pub(super) const WHOLE: i32 = 1 << 16;

/// A mixture of kept positions, the nearest first.
#[derive(Clone, Copy, Default)]
pub(super) struct Mixture {
    pub to: [u16; MIXED],
    /// They add up to [`WHOLE`]. Whole numbers add without rounding, so a sure result stays sure.
    pub shares: [i32; MIXED],
}

impl Mixture {
    pub(super) fn whole(to: usize) -> Self {
        // The unused parts name other nodes, because four additions to one would wait for each other.
        let to = std::array::from_fn(|part| to.saturating_sub(part) as u16);
        Self { to, shares: std::array::from_fn(|part| WHOLE * i32::from(part == 0)) }
    }

    #[inline(always)]
    pub(super) fn parts(&self) -> [(usize, f32); MIXED] {
        std::array::from_fn(|part| (self.to[part].into(), self.shares[part] as f32 / WHOLE as f32))
    }
}

/// How to mix the positions around one that is kept.
pub(super) struct Recipe {
    own: Spot,
    to: [u16; MIXED],
    /// The shares at the kept position, and what each term adds. The first share is what the rest leave.
    base: [f32; MIXED],
    slopes: [[f32; MIXED]; TERMS],
}

#[inline(always)]
fn terms(at: &Spot, from: &Spot) -> [f32; TERMS] {
    let [a, b, c, d] = std::array::from_fn(|axis| at[axis] - from[axis]);
    [a, b, c, d, a * a]
}

#[inline(always)]
pub(super) fn squared_distance(a: &Spot, b: &Spot) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis]));
    (a + c) + (b + d)
}

/// Finds the nearest kept position on each side of `own`, and then the next nearest. If there are
/// too few, `own` is repeated.
fn neighbours(kept: &[Spot], own: usize) -> [usize; OTHERS] {
    const NONE: u32 = u32::MAX;
    let place = |slot: usize| (own + slot + usize::from(slot >= WINDOW)).wrapping_sub(WINDOW);
    // A distance's bits sort as it does, so a key is those bits with the slot in the lowest three.
    let mut keys: [u32; 2 * WINDOW] = std::array::from_fn(|slot| {
        let bits = |other| squared_distance(other, &kept[own]).to_bits();
        kept.get(place(slot)).map_or(NONE, |other| bits(other) & !7 | slot as u32)
    });
    let least = |keys: &[u32]| keys.iter().copied().fold(NONE, u32::min);
    [0..WINDOW, WINDOW..2 * WINDOW, 0..2 * WINDOW].map(|side| {
        let key = Some(least(&keys[side])).filter(|&key| key != NONE);
        match key.unwrap_or_else(|| least(&keys)) {
            NONE => own,
            key => {
                keys[key as usize % 8] = NONE;
                place(key as usize % 8)
            }
        }
    })
}

/// Inverts a symmetric matrix.
fn inverse([[a, b, c], [_, d, e], [_, _, f]]: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
    let [x, y, z] = [d * f - e * e, c * e - b * f, b * e - c * d];
    let (scale, w) = (1.0 / (a * x + b * y + c * z), b * c - a * e);
    [[x, y, z], [y, a * f - c * c, w], [z, w, a * d - b * b]].map(|row| row.map(|it| it * scale))
}

impl Recipe {
    /// `kept` is in the order of the first coordinate, and its first is node `start` of the turn.
    pub(super) fn new(kept: &[Spot], own: usize, start: usize, squared_radius: f32) -> Self {
        let noise = NOISE + CAUTION * f64::from(squared_radius);
        let others = neighbours(kept, own);
        let steps = others.map(|other| terms(&kept[other], &kept[own]).map(f64::from));
        let scaled =
            steps.map(|step| std::array::from_fn::<_, TERMS, _>(|t| SIZES[t] * SIZES[t] * step[t]));
        // The covariances of the neighbours' values, each less the value of `own`.
        let mut covariances: [[f64; OTHERS]; OTHERS] = scaled.map(|scaled| {
            steps.map(|step| (0..TERMS).fold(noise, |sum, term| sum + scaled[term] * step[term]))
        });
        for (index, other) in others.into_iter().enumerate() {
            let bent = BEND * f64::from(squared_distance(&kept[other], &kept[own]));
            covariances[index][index] += noise + bent * bent;
        }
        let inverse = inverse(covariances);
        let solve = |wanted: [f64; OTHERS]| {
            let [a, b, c] = inverse.map(|row| (0..OTHERS).map(|i| row[i] * wanted[i]).sum::<f64>());
            [0.0, a as f32, b as f32, c as f32]
        };
        Self {
            own: kept[own],
            to: [own, others[0], others[1], others[2]].map(|place| (start + place) as u16),
            base: solve([noise; OTHERS]),
            slopes: std::array::from_fn(|term| solve(scaled.map(|scaled| scaled[term]))),
        }
    }

    #[inline]
    pub(super) fn link(&self, at: &Spot) -> Mixture {
        /// Adding this to an `f32` rounds it to 65,536ths, and leaves their number in its lowest bits.
        const ROUNDER: f32 = 192.0;
        let mut shares = self.base;
        for (term, slopes) in terms(at, &self.own).into_iter().zip(&self.slopes) {
            shares = std::array::from_fn(|part| shares[part] + term * slopes[part]);
        }
        let mut shares =
            shares.map(|it| (it + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32);
        shares[0] = WHOLE - shares[1] - shares[2] - shares[3];
        Mixture { to: self.to, shares }
    }
}
