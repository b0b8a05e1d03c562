//! Stands a mixture of kept positions in for one that was dropped.
//!
//! Whatever a position is worth is nearly a smooth function of its coordinates. The shares are those
//! that interpolate such a function best, as in kriging. A plain average of two neighbours would widen
//! every turn, and so some shares are negative.

/// The kept positions in a mixture.
pub const MIXED: usize = 4;
const OTHERS: usize = MIXED - 1;
/// They are looked for among so many on either side, in the order of the first coordinate.
const WINDOW: usize = 4;

/// Each coordinate, and then the square of the first.
const TERMS: usize = 5;
/// How much worth a unit of each term may stand for.
const SIZES: [f64; TERMS] = [3.0, 1.6, 1.8, 0.85, 2.6];
/// The variance of the worths of positions with the same coordinates.
const NOISE: f64 = 0.008 * 0.008;
/// What each unit of a group's squared radius adds to that. It keeps the shares small where a group
/// reaches far beyond its neighbours.
const CAUTION: f64 = 0.06 * 0.06;
/// The worth that the terms miss, for each unit of a squared distance.
const BEND: f64 = 0.3;

/// A position's coordinates, in rolls, each scaled by how much it matters.
pub type Spot = [f32; 4];

pub const WHOLE: i32 = 1 << 16;

/// A mixture of kept positions, the nearest first.
#[derive(Clone, Copy, Default)]
pub struct Link {
    pub to: [u16; MIXED],
    /// They add up to [`WHOLE`]. Sums of them are not rounded, so what is certain stays so.
    pub shares: [i32; MIXED],
}

impl Link {
    pub fn whole(to: usize) -> Self {
        // Adding nothing to four places is quicker than waiting for one place four times.
        let to = std::array::from_fn(|part| to.saturating_sub(part) as u16);
        Self { to, shares: std::array::from_fn(|part| WHOLE * i32::from(part == 0)) }
    }

    #[inline(always)]
    pub fn parts(&self) -> [(usize, f32); MIXED] {
        std::array::from_fn(|part| (self.to[part].into(), self.shares[part] as f32 / WHOLE as f32))
    }
}

/// How to mix the positions around one that is kept.
pub struct Recipe {
    own: Spot,
    to: [u16; MIXED],
    /// The shares at the kept position, and what each term adds to them. The first is left out.
    base: [f32; MIXED],
    slopes: [[f32; MIXED]; TERMS],
}

#[inline(always)]
fn terms(at: &Spot, from: &Spot) -> [f32; TERMS] {
    let [a, b, c, d] = std::array::from_fn(|axis| at[axis] - from[axis]);
    [a, b, c, d, a * a]
}

#[inline(always)]
pub fn squared_distance(a: &Spot, b: &Spot) -> f32 {
    let [a, b, c, d] = std::array::from_fn(|axis| (a[axis] - b[axis]) * (a[axis] - b[axis]));
    (a + c) + (b + d)
}

/// The nearest on either side, and then the next nearest. `own` makes up for any that are lacking.
fn neighbours(kept: &[Spot], own: usize) -> [usize; OTHERS] {
    const NONE: u32 = u32::MAX;
    let place = |slot: usize| (own + slot + usize::from(slot >= WINDOW)).wrapping_sub(WINDOW);
    // The bits of numbers that are not negative are in their order, and the lowest say whose they are.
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

fn inverse([[a, b, c], [_, d, e], [_, _, f]]: [[f64; 3]; 3]) -> [[f64; 3]; 3] {
    let [x, y, z] = [d * f - e * e, c * e - b * f, b * e - c * d];
    let (scale, w) = (1.0 / (a * x + b * y + c * z), b * c - a * e);
    [[x, y, z], [y, a * f - c * c, w], [z, w, a * d - b * b]].map(|row| row.map(|it| it * scale))
}

impl Recipe {
    /// `kept` is in the order of the first coordinate, and links count its places from `start`.
    pub fn new(kept: &[Spot], own: usize, start: usize, squared_radius: f32) -> Self {
        let noise = NOISE + CAUTION * f64::from(squared_radius);
        let others = neighbours(kept, own);
        let steps = others.map(|other| terms(&kept[other], &kept[own]).map(f64::from));
        let scaled =
            steps.map(|step| std::array::from_fn::<_, TERMS, _>(|t| SIZES[t] * SIZES[t] * step[t]));
        // How the differences between their worths and the kept one's vary together.
        let mut together: [[f64; OTHERS]; OTHERS] = scaled.map(|scaled| {
            steps.map(|step| (0..TERMS).fold(noise, |sum, term| sum + scaled[term] * step[term]))
        });
        for (index, other) in others.into_iter().enumerate() {
            let bent = BEND * f64::from(squared_distance(&kept[other], &kept[own]));
            together[index][index] += noise + bent * bent;
        }
        let inverse = inverse(together);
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
    pub fn link(&self, at: &Spot) -> Link {
        /// Adding this leaves a number's 65,536ths in its lowest bits.
        const ROUNDER: f32 = 192.0;
        let mut shares = self.base;
        for (term, slopes) in terms(at, &self.own).into_iter().zip(&self.slopes) {
            shares = std::array::from_fn(|part| shares[part] + term * slopes[part]);
        }
        let mut shares =
            shares.map(|it| (it + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32);
        shares[0] = WHOLE - shares[1] - shares[2] - shares[3];
        Link { to: self.to, shares }
    }
}
