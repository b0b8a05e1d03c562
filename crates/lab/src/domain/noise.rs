//! Tells the rounding errors of arithmetic from small numbers, so that an exact fit shows zeros.

/// A fit's sums are good to about this share of the numbers in them.
const PRECISION: f64 = 1e-12;

/// The size below which a difference between some numbers means nothing.
#[derive(Clone, Copy)]
pub(crate) struct Noise(f64);

impl Noise {
    pub(crate) fn beside(numbers: impl IntoIterator<Item = f64>) -> Self {
        Self(PRECISION * numbers.into_iter().fold(0.0, |most, number| number.abs().max(most)))
    }

    pub(crate) fn hides(self, value: f64) -> bool {
        value.abs() < self.0
    }

    /// The value, or 0 if it is only noise.
    pub(crate) fn removed(self, value: f64) -> f64 {
        if self.hides(value) { 0.0 } else { value }
    }
}
