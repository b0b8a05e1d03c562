//! Looks for the adjustments to the pips that lose least, each with its own best thresholds.

use super::stakes::{Cuts, Stakes};
use super::thresholds::{Lines, Piece};

/// A worse count is accepted if it loses about this share more: at first, and at last.
const TOLERANCE: [f64; 2] = [0.03, 0.002];
/// What a newly chosen feature is tried at, in half pips.
const SIZES: [i16; 10] = [1, 1, 2, 2, 2, 3, 4, 5, -1, -2];

/// A feature's number, and the half pips that each of it adds. An unused slot adds none.
pub(crate) type Term = (usize, i16);

/// One feature on each race: the roller's amount, and his opponent's less his.
pub(crate) struct Column {
    pub own: Vec<i16>,
    pub lead: Vec<i16>,
}

#[derive(Clone)]
pub(crate) struct Found {
    pub loss: i32,
    pub terms: Vec<Term>,
    pub pieces: Vec<Piece>,
}

pub(crate) struct Search<'a> {
    pub stakes: &'a Stakes,
    pub lines: &'a Lines,
    /// In half pips.
    pub pips: &'a Column,
    /// Neighbours are alike.
    pub features: &'a [Column],
    pub is_affordable: &'a (dyn Fn(&[Term]) -> bool + Sync),
}

fn add(sums: &mut [i16], amounts: &[i16], times: i16) {
    let pairs = sums.iter_mut().zip(amounts);
    pairs.for_each(|(sum, amount)| *sum = sum.wrapping_add(amount.wrapping_mul(times)));
}

impl Search<'_> {
    fn sum(&self, terms: &[Term], of: fn(&Column) -> &Vec<i16>) -> Vec<i16> {
        let mut sums = of(self.pips).clone();
        terms
            .iter()
            .for_each(|&(feature, times)| add(&mut sums, of(&self.features[feature]), times));
        sums
    }

    pub(crate) fn judge(&self, terms: Vec<Term>) -> (Found, Cuts, Vec<i16>) {
        let (counts, leads) = (self.sum(&terms, |c| &c.own), self.sum(&terms, |c| &c.lead));
        let (loss, pieces) = self.lines.fit(self.stakes, &counts, &leads);
        let cuts = self.lines.form.cuts(&pieces, &counts);
        (Found { loss, terms, pieces }, cuts, leads)
    }

    /// Changes one term or, since features overlap, often two or three.
    fn vary(&self, terms: &[Term], rng: &mut fastrand::Rng) -> Vec<Term> {
        let (mut terms, features) = (terms.to_vec(), self.features.len());
        // Drawing a `usize` would give other numbers on a 32-bit machine.
        let mut below = |end: usize| rng.u32(..end as u32) as usize;
        for _ in 0..[1, 1, 2, 2, 2, 3][below(6)] {
            let slot = below(terms.len());
            let (feature, times) = terms[slot];
            terms[slot] = match below(6) {
                0 => (feature, times + 1),
                1 => (feature, times - 1),
                2 => ((feature + features + below(7) - 3) % features, times),
                3 => (below(features), times),
                _ => (below(features), SIZES[below(SIZES.len())]),
            };
        }
        terms
    }

    /// The best count met in one seeded walk from `start`.
    pub(crate) fn walk(&self, start: Vec<Term>, steps: usize, heat: f64, seed: u64) -> Found {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut here, mut cuts, mut leads) = self.judge(start);
        let (mut best, mut tried) = (here.clone(), leads.clone());
        for step in 0..steps {
            let terms = self.vary(&here.terms, &mut rng);
            let changes = || here.terms.iter().zip(&terms).filter(|(old, new)| old != new);
            if changes().all(|(old, new)| old.1 == 0 && new.1 == 0) || !(self.is_affordable)(&terms)
            {
                continue;
            }
            tried.copy_from_slice(&leads);
            for (old, new) in changes() {
                add(&mut tried, &self.features[old.0].lead, -old.1);
                add(&mut tried, &self.features[new.0].lead, new.1);
            }
            let [first, last] = [heat * TOLERANCE[0], TOLERANCE[1]];
            let tolerance = first * libm::pow(last / first, step as f64 / steps as f64);
            let bar = f64::from(here.loss) * (1.0 - tolerance * libm::log(1.0 - rng.f64()));
            // Fitting thresholds takes a hundred times as long as trying the present ones.
            if f64::from(self.stakes.loss(&tried, &cuts)) >= bar {
                continue;
            }
            let next = self.judge(terms);
            if f64::from(next.0.loss) < bar {
                (here, cuts, leads) = next;
                if here.loss < best.loss {
                    best = here.clone();
                }
            }
        }
        best
    }
}
