//! The mean and deviation of a distribution whose weights are too large for counts.

use num_bigint::BigInt;
use num_traits::Signed;

use crate::{Decimal, Exact, Figures};

/// The exact mean and deviation of the values 0, 1, 2, ..., each with a weight.
///
/// ```
/// let two_coins = stats::Weighted::of(&[1.into(), 2.into(), 1.into()]).unwrap();
/// assert_eq!(two_coins.figures().sd, "0.707107");
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Weighted {
    /// The mean.
    pub mean: Exact,
    /// The standard deviation.
    pub sd: Exact,
}

impl Weighted {
    /// `None` if a weight is negative, or none is positive.
    pub fn of(weights: &[Decimal]) -> Option<Self> {
        let exponent = weights.iter().map(|weight| weight.exponent).min()?;
        let weights: Vec<BigInt> = weights.iter().map(|weight| weight.in_units(exponent)).collect();
        let moment = |power: u32| -> BigInt {
            weights.iter().zip(0u128..).map(|(weight, value)| weight * value.pow(power)).sum()
        };
        let [all, sum, squares] = [0, 1, 2].map(moment);
        let is_valid = all.is_positive() && !weights.iter().any(Signed::is_negative);
        is_valid.then(|| Self {
            mean: Exact::fraction(&sum, &all),
            sd: Exact::root_of(squares * &all - sum.pow(2), all.pow(2)),
        })
    }

    /// Both for people to read, rounded to the deviation's sixth significant digit.
    pub fn figures(&self) -> Figures {
        let places = self.sd.places_for(6).unwrap_or(0);
        Figures {
            mean: self.mean.round(places).to_string(),
            sd: self.sd.round(places).to_string(),
            places,
        }
    }
}
