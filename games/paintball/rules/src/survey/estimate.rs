//! Means with their uncertainty.

use std::fmt;

use serde::Serialize;

/// The standard errors on either side of an estimate that make a 95% confidence interval.
const Z_95: f64 = 1.96;

/// A measured number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// Half the width of its 95% confidence interval. From one sample it is infinite.
    pub margin: f64,
}

impl Estimate {
    pub(super) fn new(value: f64, standard_error: f64) -> Self {
        Self { value, margin: Z_95 * standard_error }
    }

    /// How much greater it is than `other`, which was measured apart from it.
    pub fn minus(self, other: Self) -> Self {
        Self { value: self.value - other.value, margin: self.margin.hypot(other.margin) }
    }

    /// Whether its interval leaves out zero.
    pub fn is_significant(self) -> bool {
        self.value.abs() > self.margin
    }

    pub(super) fn standard_error(self) -> f64 {
        self.margin / Z_95
    }

    pub(super) fn in_percent(self) -> Self {
        Self { value: 100.0 * self.value, margin: 100.0 * self.margin }
    }

    /// Its logarithm, in which a ratio is a difference and a skewed mean is nearer to normal.
    pub(super) fn ln(self) -> Self {
        Self { value: self.value.ln(), margin: self.margin / self.value }
    }
}

/// "24.1 ± 2.0", to the precision that is asked for.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1);
        write!(f, "{:.decimals$}", self.value)?;
        if self.margin.is_finite() { write!(f, " ± {:.decimals$}", self.margin) } else { Ok(()) }
    }
}

/// The ratio of two sums over independent samples, such as time lived to knockouts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ratio {
    pub(super) samples: u32,
    top: f64,
    pub(super) bottom: f64,
    top_squared: f64,
    bottom_squared: f64,
    product: f64,
}

impl Ratio {
    pub(super) fn add(&mut self, top: f64, bottom: f64) {
        self.samples += 1;
        self.top += top;
        self.bottom += bottom;
        self.top_squared += top * top;
        self.bottom_squared += bottom * bottom;
        self.product += top * bottom;
    }

    /// With the delta method's error, which assumes nothing about the samples' distribution.
    pub(super) fn estimate(&self) -> Option<Estimate> {
        if self.bottom <= 0.0 {
            return None;
        } else if self.samples == 1 {
            return Some(Estimate::new(self.top / self.bottom, f64::INFINITY));
        }
        let (ratio, samples) = (self.top / self.bottom, f64::from(self.samples));
        let residuals =
            self.top_squared - 2.0 * ratio * self.product + ratio * ratio * self.bottom_squared;
        let error = (residuals.max(0.0) * samples / (samples - 1.0)).sqrt() / self.bottom;
        Some(Estimate::new(ratio, error))
    }
}
