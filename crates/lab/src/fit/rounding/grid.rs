//! The values that rounded coefficients may have.

use crate::fit::Bounds;

/// Through decimal text, so that twelve tenths is 1.2 and not 1.2000000000000002.
pub(crate) fn multiple(times: f64, step: f64) -> f64 {
    format!("{:.12e}", times * step + 0.0).parse().expect("a number reads back")
}

/// One coefficient's values: the multiples of a step, from the `lowest` to the `highest`.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub step: f64,
    pub lowest: f64,
    pub highest: f64,
}

impl Axis {
    /// `None` if no multiple lies within the bounds.
    pub(super) fn within(step: f64, bounds: Bounds) -> Option<Self> {
        // 0.3 / 0.1 is just under 3.
        let (lowest, highest) =
            ((bounds.low / step - 1e-9).ceil(), (bounds.high / step + 1e-9).floor());
        (lowest <= highest).then_some(Self { step, lowest, highest })
    }

    /// The nearest number of steps that it allows.
    pub(super) fn nearest(&self, steps: f64) -> f64 {
        steps.round().clamp(self.lowest, self.highest)
    }

    pub(super) fn allows(&self, steps: f64) -> bool {
        self.lowest <= steps && steps <= self.highest
    }
}

pub(crate) struct Grid(pub(super) Vec<Axis>);

impl Grid {
    /// With these steps, and no bounds.
    pub(crate) fn of(steps: impl Iterator<Item = f64>) -> Self {
        Self(
            steps
                .map(|step| Axis { step, lowest: f64::NEG_INFINITY, highest: f64::INFINITY })
                .collect(),
        )
    }

    /// Each coefficient rounded by itself.
    pub(crate) fn nearest(&self, ideal: &[f64]) -> Vec<f64> {
        self.0
            .iter()
            .zip(ideal)
            .map(|(axis, it)| multiple(axis.nearest(it / axis.step), axis.step))
            .collect()
    }
}
