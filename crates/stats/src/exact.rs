//! Results that are rounded only when they are shown.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::Zero;

use crate::Decimal;
use crate::decimal::power_of_ten;

pub(crate) const MAX_PLACES: u32 = 10_000;

/// A fraction or the square root of one. It prints to 20 significant digits.
#[derive(Clone, Debug)]
pub struct Exact {
    sign: Sign,
    /// The square of the value is this over `denominator`, so one rounding rule serves both kinds.
    numerator: BigInt,
    denominator: BigInt,
}

impl Exact {
    /// `denominator` must be positive.
    pub fn fraction(numerator: &BigInt, denominator: &BigInt) -> Self {
        Self {
            sign: numerator.sign(),
            ..Self::root_of(numerator.pow(2), denominator.pow(2))
        }
    }

    /// The square root of a fraction that is not negative.
    pub(crate) fn root_of(numerator: BigInt, denominator: BigInt) -> Self {
        Self {
            sign: Sign::Plus,
            numerator,
            denominator,
        }
    }

    /// The nearest number with `places` decimals; of two as near, the even one. At most 10,000
    /// decimals are worked out.
    pub fn round(&self, places: u32) -> Decimal {
        let places = places.min(MAX_PLACES);
        let scaled = &self.numerator * power_of_ten(2 * places as i32);
        let floor = (&scaled / &self.denominator).sqrt();
        let twice_midpoint: BigInt = &floor * 2 + 1;
        let up = match (scaled * 4u32).cmp(&(twice_midpoint.pow(2) * &self.denominator)) {
            Ordering::Less => false,
            Ordering::Equal => floor.is_odd(),
            Ordering::Greater => true,
        };
        let rounded = BigInt::from_biguint(self.sign, floor.magnitude() + u32::from(up));
        Decimal::new(rounded, -(places as i32))
    }

    /// The decimals needed to show `digits` significant ones. `None` for zero.
    pub(crate) fn places_for(&self, digits: u32) -> Option<u32> {
        if self.numerator.is_zero() {
            return None;
        }
        let enough = &self.denominator * power_of_ten(2 * (digits as i32 - 1));
        let scalings = std::iter::successors(Some(self.numerator.clone()), |n| Some(n * 100u32));
        Some(scalings.take_while(|scaled| *scaled < enough).count() as u32)
    }

    /// The value to 20 significant digits, enough to pin down a double, or to `places` decimals
    /// if that shows more.
    pub fn precise(&self, places: u32) -> Decimal {
        self.round(self.places_for(20).unwrap_or(0).max(places))
    }

    /// The value divided by the square root of `count`, or of 1 if that is 0. From the deviation
    /// of single values, this gives that of their means.
    pub fn over_root(self, count: u64) -> Self {
        Self {
            denominator: self.denominator * count.max(1),
            ..self
        }
    }

    /// The value as a double.
    pub fn to_f64(&self) -> f64 {
        self.precise(0).to_f64()
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.precise(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_go_to_the_even_digit() {
        for (numerator, denominator, places, rounded) in [
            (5, 2, 0, "2"),
            (7, 2, 0, "4"),
            (-5, 2, 0, "-2"),
            (1, 8, 2, "0.12"),
            (-1, 300, 2, "0"),
        ] {
            let value = Exact::fraction(&numerator.into(), &denominator.into());
            assert_eq!(value.round(places).to_string(), rounded);
        }
        assert_eq!(
            Exact::root_of(25.into(), 4.into()).round(0).to_string(),
            "2"
        );
        assert_eq!(
            Exact::root_of(49.into(), 4.into()).round(0).to_string(),
            "4"
        );
    }

    #[test]
    fn roots_match_known_digits() {
        let root = Exact::root_of(2.into(), 1.into());
        assert_eq!(
            root.round(30).to_string(),
            "1.41421356237309504880168872421"
        );
        assert_eq!(root.to_f64(), std::f64::consts::SQRT_2);
    }

    #[test]
    fn significant_digits_change_place_at_powers_of_ten() {
        for (thousandths, places) in [(1000, 5), (999, 6), (1, 8), (10_000, 4), (1 << 30, 0)] {
            assert_eq!(
                Exact::fraction(&thousandths.into(), &1000.into()).places_for(6),
                Some(places)
            );
        }
    }
}
