//! The figures that a summary row may give of the data.

use crate::{Decimal, Exact, Summary};

/// A figure may have been worked out in floating point, and so be off by this share.
const MARGIN: f64 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Figure {
    Sum,
    Mean,
    Deviation,
    Variance,
    Min,
    Max,
    Range,
    Count,
}

impl Figure {
    const ALL: [Self; 8] = [
        Self::Sum,
        Self::Mean,
        Self::Deviation,
        Self::Variance,
        Self::Min,
        Self::Max,
        Self::Range,
        Self::Count,
    ];

    pub(in crate::read) fn any_is(value: &Decimal, data: &Summary) -> bool {
        Self::ALL.iter().any(|figure| figure.is(value, data))
    }

    /// Whether `value` is this figure of the `data`, to the decimals that it has.
    pub(in crate::read) fn is(self, value: &Decimal, data: &Summary) -> bool {
        let (Some(min), Some(max)) = (data.min(), data.max()) else {
            return false;
        };
        let mut deviations = [data.sample_sd(), data.population_sd()]
            .into_iter()
            .flatten();
        let rounds = |exact: Exact| rounds_to(exact.to_f64(), value);
        match self {
            Self::Sum => *value == data.sum(),
            Self::Mean => data.mean().is_some_and(rounds),
            Self::Deviation => deviations.any(rounds),
            Self::Variance => deviations.any(|sd| rounds_to(sd.to_f64().powi(2), value)),
            Self::Min => value == min,
            Self::Max => value == max,
            Self::Range => *value == max.minus(min),
            Self::Count => value.to_i64() == i64::try_from(data.count()).ok(),
        }
    }
}

/// A tie may have been rounded either way.
pub(super) fn rounds_to(figure: f64, value: &Decimal) -> bool {
    let half_a_digit = 0.5 * 0.1f64.powi(value.places() as i32);
    (figure - value.to_f64()).abs() <= half_a_digit + figure.abs() * MARGIN
}
