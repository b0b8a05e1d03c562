//! An axis: what it measures, what it spans and where its ticks are.

use pipple_page::figure::Axis;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use pipple_engine::text::{grouped, trimmed};

pub trait Scaled {
    fn scale(&self, values: impl Iterator<Item = f64>, padding: f64) -> Scale<'_>;
}

impl Scaled for Axis {
    /// Spans `values` unless told otherwise, with `padding` as a share of the span beyond them.
    fn scale(&self, values: impl Iterator<Item = f64>, padding: f64) -> Scale<'_> {
        let mut scale = Scale { axis: self, low: f64::INFINITY, high: f64::NEG_INFINITY };
        if let Some((low, high)) = self.span {
            return Scale { low: scale.warp(low), high: scale.warp(high), ..scale };
        }
        for value in values.filter(|&value| !self.is_log || value > 0.0) {
            (scale.low, scale.high) =
                (scale.low.min(scale.warp(value)), scale.high.max(scale.warp(value)));
        }
        let Scale { low, high, .. } = scale;
        let (low, high) = match high - low {
            span if span < 0.0 || (low, high) == (0.0, 0.0) && !self.is_log => (0.0, 1.0),
            span if span <= 1e-9 * high.abs().max(1.0) => {
                (low - 1.0 - low.abs() * 1e-6, high + 1.0 + high.abs() * 1e-6)
            }
            // An axis that starts at zero stays there, so that bars stand on it.
            span => (
                if low == 0.0 && !self.is_log { low } else { low - padding * span },
                high + padding * span,
            ),
        };
        Scale { low, high, ..scale }
    }
}

/// An axis fitted to its data.
#[derive(Clone, Copy)]
pub struct Scale<'a> {
    axis: &'a Axis,
    low: f64,
    high: f64,
}

impl Scale<'_> {
    fn warp(&self, value: f64) -> f64 {
        if self.axis.is_log { libm::log10(value) } else { value }
    }

    /// Where a value lies, from 0 to 1 if it is on the axis.
    pub fn share(&self, value: f64) -> f64 {
        (self.warp(value) - self.low) / (self.high - self.low)
    }

    pub fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// At most about `most` ticks, with their labels.
    pub fn ticks(&self, most: usize) -> Vec<(f64, String)> {
        if !self.axis.categories.is_empty() {
            return (0..).map(f64::from).zip(self.axis.categories.clone()).collect();
        }
        let values: Vec<f64> = if self.axis.is_log {
            let choices: [&[f64]; 3] =
                [&[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0], &[1.0, 2.0, 5.0], &[1.0]];
            let powers =
                (self.low.floor() as i32..=self.high.ceil() as i32).map(|p| libm::exp10(p.into()));
            let within = |firsts: &[f64]| -> Vec<f64> {
                let all = itertools::iproduct!(powers.clone(), firsts)
                    .map(|(power, first)| power * first);
                all.filter(|&value| self.holds(value)).collect()
            };
            let sparsest = within(choices[2]);
            let thinned =
                || sparsest.iter().copied().step_by(sparsest.len().div_ceil(most).max(1)).collect();
            choices
                .map(within)
                .into_iter()
                .find(|ticks| ticks.len() <= most + 3)
                .unwrap_or_else(thinned)
        } else {
            RangedCoordf64::from(self.low..self.high).key_points(most)
        };
        let wanted = values
            .into_iter()
            .filter(|value| !self.axis.is_whole || (value - value.round()).abs() < 1e-9);
        wanted.map(|value| (value, number(value))).collect()
    }
}

fn number(value: f64) -> String {
    match value.abs() {
        size if size >= 1e9 || (1e-12..1e-6).contains(&size) => format!("{value:.1e}"),
        _ if value >= 9_999.5 => grouped(value.round() as u64),
        _ => trimmed(value, 6),
    }
}
