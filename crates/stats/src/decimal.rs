//! Decimal numbers, held exactly as they were written.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

const MAX_DIGITS: usize = 100;
const MAX_EXPONENT: i32 = 400;
/// Any number of this many digits fits an `i64`.
const SMALL_DIGITS: usize = 18;

/// A number with finitely many decimals. It prints in full, without an exponent or trailing
/// zeros; a precision (`{:.3}`) pads it with zeros and never rounds.
///
/// ```
/// let number: stats::Decimal = "1.250e+01".parse().unwrap();
/// assert_eq!(format!("{number} {number:.3}"), "12.5 12.500");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// Never ends in zero while `exponent` is negative, so that equal numbers have equal fields.
    digits: BigInt,
    /// Zero or negative.
    pub(crate) exponent: i32,
}

/// `digits` with a point before the last `places` of them. It may end in zeros.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scaled {
    pub(crate) digits: i64,
    pub(crate) places: usize,
}

impl Scaled {
    /// `places` is less than this.
    pub(crate) const PLACES: usize = 32;

    /// The number like `-12.5`, of up to 18 digits, that `text` starts with, and what follows it.
    #[inline]
    pub(crate) fn starting(text: &[u8]) -> Option<(Self, &[u8])> {
        let (sign, rest) = split_sign(text);
        let (whole, rest) = split_digits(rest);
        let (fraction, rest) = rest
            .strip_prefix(b".")
            .map_or((&[][..], rest), split_digits);
        if !(1..=SMALL_DIGITS).contains(&(whole.len() + fraction.len())) {
            return None;
        }
        let append = |number: i64, digit: &u8| number * 10 + i64::from(digit - b'0');
        let size = fraction.iter().fold(whole.iter().fold(0, append), append);
        Some((
            Self {
                digits: i64::from(sign) * size,
                places: fraction.len(),
            },
            rest,
        ))
    }
}

impl From<Scaled> for Decimal {
    #[inline]
    fn from(
        Scaled {
            mut digits,
            mut places,
        }: Scaled,
    ) -> Self {
        while places > 0 && digits % 10 == 0 {
            digits /= 10;
            places -= 1;
        }
        Self {
            digits: digits.into(),
            exponent: -(places as i32),
        }
    }
}

impl Decimal {
    /// `digits` times ten to the `exponent`.
    pub fn new(mut digits: BigInt, mut exponent: i32) -> Self {
        if exponent > 0 {
            digits *= power_of_ten(exponent);
            exponent = 0;
        }
        while exponent < 0 && (&digits % 10u32).is_zero() {
            digits /= 10u32;
            exponent += 1;
        }
        Self { digits, exponent }
    }

    /// The value, if it is a whole number in range.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.digits.to_i64().filter(|_| self.exponent == 0)
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.to_string()
            .parse()
            .expect("a decimal prints as a valid float")
    }

    /// The least whole number that is at least `times` this, within the range of a `u64`.
    pub fn times_rounded_up(&self, times: u64) -> u64 {
        let product = (&self.digits * times).div_ceil(&power_of_ten(self.exponent));
        product
            .to_u64()
            .unwrap_or(if product.is_negative() { 0 } else { u64::MAX })
    }

    /// How many decimals it has.
    pub(crate) fn places(&self) -> u32 {
        self.exponent.unsigned_abs()
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        let exponent = self.exponent.min(other.exponent);
        Self::new(self.in_units(exponent) - other.in_units(exponent), exponent)
    }

    pub(crate) fn to_scaled(&self) -> Option<Scaled> {
        let digits = self.digits.to_i64()?;
        let places = self.places() as usize;
        (places < Scaled::PLACES).then_some(Scaled { digits, places })
    }

    /// The value in units of ten to the `exponent`, which is no larger than its own.
    pub(crate) fn in_units(&self, exponent: i32) -> BigInt {
        power_of_ten(self.exponent - exponent) * &self.digits
    }
}

pub(crate) fn power_of_ten(exponent: i32) -> BigInt {
    BigInt::from(10).pow(exponent.unsigned_abs())
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self {
            digits: whole.into(),
            exponent: 0,
        }
    }
}

impl Ord for Decimal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.exponent == other.exponent {
            return self.digits.cmp(&other.digits);
        }
        let exponent = self.exponent.min(other.exponent);
        self.in_units(exponent).cmp(&other.in_units(exponent))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f
            .precision()
            .unwrap_or(0)
            .max(self.exponent.unsigned_abs() as usize);
        let units = self.in_units(-(places as i32));
        let digits = units.magnitude().to_string();
        let digits = "0".repeat((places + 1).saturating_sub(digits.len())) + &digits;
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if units.is_negative() { "-" } else { "" };
        write!(
            f,
            "{sign}{whole}{}{fraction}",
            if places > 0 { "." } else { "" }
        )
    }
}

impl FromStr for Decimal {
    type Err = ParseDecimalError;

    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        if let Some((short, [])) = Scaled::starting(text.as_bytes()) {
            return Ok(short.into());
        }
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (sign, rest) = split_sign(mantissa.as_bytes());
        let (whole, rest) = split_digits(rest);
        let (fraction, rest) = rest
            .strip_prefix(b".")
            .map_or((&[][..], rest), split_digits);
        let is_exponent = matches!(
            split_digits(split_sign(exponent.as_bytes()).1),
            ([_, ..], [])
        );
        if whole.len() + fraction.len() == 0 || !rest.is_empty() || !is_exponent {
            return Err(ParseDecimalError::Malformed);
        } else if whole.len() + fraction.len() > MAX_DIGITS {
            return Err(ParseDecimalError::TooManyDigits);
        }
        let exponent = exponent
            .parse()
            .ok()
            .filter(|power| (-MAX_EXPONENT..=MAX_EXPONENT).contains(power));
        let exponent: i32 = exponent.ok_or(ParseDecimalError::ExponentTooLarge)?;
        let digits = whole.iter().chain(fraction).map(|digit| digit - b'0');
        let magnitude = digits.fold(BigInt::ZERO, |number, digit| number * 10u32 + digit);
        Ok(Self::new(
            magnitude * sign,
            exponent - fraction.len() as i32,
        ))
    }
}

fn split_sign(text: &[u8]) -> (i32, &[u8]) {
    match text {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    }
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

/// Why text is no [`Decimal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseDecimalError {
    /// It is not written as a number.
    #[error("not a number")]
    Malformed,
    /// It has more than 100 digits.
    #[error("past the limit of {MAX_DIGITS} digits")]
    TooManyDigits,
    /// Its exponent is outside -400 to 400.
    #[error("past the limit on exponents, -{MAX_EXPONENT} to {MAX_EXPONENT}")]
    ExponentTooLarge,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Decimal, ParseDecimalError> {
        text.parse()
    }

    #[test]
    fn spellings_of_one_number_are_equal() {
        for (plain, others) in [
            (
                "12",
                &[
                    "12.0",
                    "+12",
                    "012",
                    "1.200000000000000000e+01",
                    "120e-1",
                    "12.",
                ][..],
            ),
            ("0", &["-0", "0.000", "0e400", "0e-400", ".0"]),
            (
                "-0.005",
                &["-.005", "-5E-3", "-00000000000000000000000.0050"],
            ),
            ("18446744073709551615", &["1.8446744073709551615e19"]),
            ("100000000000000000000", &["1e20", "10e019"]),
        ] {
            assert_eq!(parse(plain).unwrap().to_string(), plain);
            others
                .iter()
                .for_each(|other| assert_eq!(parse(other), parse(plain), "{other}"));
        }
    }

    #[test]
    fn limits_are_exact() {
        assert!(parse(&format!("{}e400", "9".repeat(100))).is_ok());
        assert_eq!(
            parse(&"9".repeat(101)),
            Err(ParseDecimalError::TooManyDigits)
        );
        for text in ["1e401", "1e-401", "1e99999999999999999999"] {
            assert_eq!(parse(text), Err(ParseDecimalError::ExponentTooLarge));
        }
    }

    #[test]
    fn near_misses_are_refused() {
        for text in [
            "", "-", ".", "e5", "1e", "1e+", "1.2.3", "--1", "1-", "0x10", "1_0", "1e1.5",
        ] {
            assert_eq!(parse(text), Err(ParseDecimalError::Malformed), "{text}");
        }
    }
}
