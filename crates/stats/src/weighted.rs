//! The mean and deviation of a law whose weights are too large for counts.

use num_bigint::{BigInt, BigUint};

use crate::{Exact, Figures};

/// The figures of a law.
pub struct Weighted {
    /// Its mean.
    pub mean: Exact,
    /// Its standard deviation.
    pub sd: Exact,
}

impl Weighted {
    /// Of 0, 1, 2, ... with these weights.
    pub fn of(weights: &[BigUint]) -> Self {
        let moment = |power: u32| {
            BigInt::from(
                weights
                    .iter()
                    .zip(0u64..)
                    .map(|(weight, value)| weight * value.pow(power))
                    .sum::<BigUint>(),
            )
        };
        let (all, sum) = (moment(0).max(1.into()), moment(1));
        Self {
            mean: Exact::fraction(&sum, &all),
            sd: Exact::root_of(moment(2) * &all - sum.pow(2), all.pow(2)),
        }
    }

    /// Rounded as a summary's are.
    pub fn figures(&self) -> Figures {
        let places = self.sd.places_for(6).unwrap_or(0);
        Figures {
            mean: self.mean.round(places).to_string(),
            sd: self.sd.round(places).to_string(),
            places,
        }
    }
}
