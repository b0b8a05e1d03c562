//! An axis fitted to its data, as a plotters coordinate.

use std::ops::Range;

use pipple_engine::text::{grouped, trimmed};
use pipple_page::figure::Axis;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{Cartesian2d, ChartContext};

use crate::surface::Surface;

pub(crate) type Chart<'a, 'b> = ChartContext<'a, Surface<'b>, Cartesian2d<Scale, Scale>>;

/// One type for plain, logarithmic and named axes, so that one chart type serves them all.
#[derive(Clone)]
pub(crate) struct Scale {
    axis: Axis,
    low: f64,
    high: f64,
}

impl Scale {
    /// Spans `values` unless told otherwise, with `padding` as a share of the span beyond them.
    pub(crate) fn new(axis: &Axis, values: impl Iterator<Item = f64>, padding: f64) -> Self {
        let scale = Self { axis: axis.clone(), low: 0.0, high: 0.0 };
        if let Some((low, high)) = axis.span {
            return Self { low: scale.warp(low), high: scale.warp(high), ..scale };
        }
        let warped = values.filter(|&value| !axis.is_log || value > 0.0).map(|v| scale.warp(v));
        let (low, high) = warped.fold((f64::MAX, f64::MIN), |(a, b), v| (v.min(a), v.max(b)));
        let starts_at_zero = low == 0.0 && !axis.is_log;
        let (low, high) = match high - low {
            span if span < 0.0 || starts_at_zero && high == 0.0 => (0.0, 1.0),
            span if span <= 1e-9 * high.abs().max(1.0) => {
                (low - 1.0 - low.abs() * 1e-6, high + 1.0 + high.abs() * 1e-6)
            }
            // An axis that starts at zero stays there, so that bars stand on it.
            span => {
                (if starts_at_zero { low } else { low - padding * span }, high + padding * span)
            }
        };
        Self { low, high, ..scale }
    }

    /// Named bands, the first at the low end.
    pub(crate) fn bands(names: &[String]) -> Self {
        let axis = Axis::categories("", names.into());
        Self { axis, low: -0.5, high: names.len().max(1) as f64 - 0.5 }
    }

    fn warp(&self, value: f64) -> f64 {
        if self.axis.is_log { libm::log10(value) } else { value }
    }

    /// Where a value lies, from 0 to 1 if it is on the axis.
    pub(crate) fn share(&self, value: f64) -> f64 {
        (self.warp(value) - self.low) / (self.high - self.low)
    }

    pub(crate) fn holds(&self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// plotters' logarithmic ticks are only powers of ten, and ours often span less than one.
    fn log_ticks(&self, most: usize) -> Vec<f64> {
        let powers =
            (self.low.floor() as i32..=self.high.ceil() as i32).map(|p| libm::exp10(p.into()));
        let within = |firsts: &[f64]| -> Vec<f64> {
            let all = itertools::iproduct!(powers.clone(), firsts).map(|(power, x)| power * x);
            all.filter(|&value| self.holds(value)).collect()
        };
        let [fine, coarse, whole] =
            [&[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0][..], &[1.0, 2.0, 5.0], &[1.0]].map(within);
        let thinned = whole.iter().copied().step_by(whole.len().div_ceil(most).max(1)).collect();
        [fine, coarse, whole].into_iter().find(|ticks| ticks.len() <= most + 3).unwrap_or(thinned)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let mut ticks = match (hint.max_num_points(), self.axis.categories.len()) {
            (0, _) => Vec::new(),
            (most, 0) if self.axis.is_log => self.log_ticks(most),
            (most, 0) => RangedCoordf64::from(self.low..self.high).key_points(most),
            (_, bands) => (0..bands).map(|band| band as f64).collect(),
        };
        ticks.retain(|value| !self.axis.is_whole || (value - value.round()).abs() < 1e-9);
        ticks
    }

    fn range(&self) -> Range<f64> {
        let unwarp = |end: f64| if self.axis.is_log { libm::exp10(end) } else { end };
        unwarp(self.low)..unwarp(self.high)
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, &value: &f64) -> String {
        match value.abs() {
            _ if !self.axis.categories.is_empty() => self.axis.categories[value as usize].clone(),
            size if size >= 1e9 || (1e-12..1e-6).contains(&size) => format!("{value:.1e}"),
            _ if value >= 9_999.5 => grouped(value.round() as u64),
            _ => trimmed(value, 6),
        }
    }
}
