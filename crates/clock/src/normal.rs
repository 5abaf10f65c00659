//! The normal curve, which the means of large batches follow.

use std::f64::consts::{SQRT_2, TAU};

/// The curve is drawn so many deviations from its mean, with so many points on each side.
const CURVE_REACH: f64 = 5.0;
const CURVE_POINTS: i32 = 100;

/// A normal distribution.
#[derive(Clone, Copy, Debug)]
pub struct Normal {
    pub(crate) mean: f64,
    pub(crate) sd: f64,
}

impl Normal {
    pub(crate) fn share_below(&self, value: f64) -> f64 {
        0.5 * libm::erfc((self.mean - value) / (self.sd * SQRT_2))
    }

    /// Points of the curve, if the `area` under it is as given.
    pub fn points(&self, area: f64) -> Vec<(f64, f64)> {
        let peak = area / (self.sd * TAU.sqrt());
        let scores = (-CURVE_POINTS..=CURVE_POINTS)
            .map(|step| CURVE_REACH * f64::from(step) / f64::from(CURVE_POINTS));
        scores
            .map(|z| (self.mean + z * self.sd, peak * libm::exp(-z * z / 2.0)))
            .collect()
    }
}
