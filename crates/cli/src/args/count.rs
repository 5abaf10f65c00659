//! Whole numbers, as they are typed.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;

use clap::builder::TypedValueParser;

const NOT_A_COUNT: &str = "expected a whole number such as 1000, 1_000 or 1e3";

/// Reads a whole number typed as `1000000`, `1_000_000`, `1e6` or `2.5e6`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.strip_prefix('+').unwrap_or(text).replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    // A point needs an exponent: `1.000` may be someone's thousand.
    let has_bare_point = plain.contains('.') && plain == mantissa;
    if has_bare_point || ![whole, fraction, exponent].into_iter().all(is_digits) {
        return Err(NOT_A_COUNT.to_owned());
    }
    let fraction = fraction.trim_end_matches('0');
    let exponent: u32 = exponent.parse().map_err(|_| too_large())?;
    let zeros = exponent
        .checked_sub(fraction.len() as u32)
        .ok_or(NOT_A_COUNT)?;
    let digits: u64 = format!("{whole}{fraction}")
        .parse()
        .map_err(|_| too_large())?;
    let scale = 10u64.checked_pow(zeros).ok_or_else(too_large)?;
    digits.checked_mul(scale).ok_or_else(too_large)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn too_large() -> String {
    format!("the largest allowed is {}", u64::MAX)
}

/// Like [`parse_count`], from 1 up.
pub fn parse_positive(text: &str) -> Result<NonZeroU64, String> {
    NonZeroU64::new(parse_count(text)?).ok_or_else(|| "the smallest allowed is 1".to_owned())
}

/// Like [`parse_count`], within `range`.
pub(crate) fn count_within(range: RangeInclusive<u64>) -> impl TypedValueParser<Value = u64> {
    parse_count.try_map(move |count| {
        let refusal = || format!("give a number from {} to {}", range.start(), range.end());
        range.contains(&count).then_some(count).ok_or_else(refusal)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_several_spellings() {
        for text in [
            "2500000",
            "2_500_000",
            "25e5",
            "2.5e6",
            "2.50E+06",
            "+02500000",
        ] {
            assert_eq!(parse_count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "", "_", "-1", "1.5", "1.000", "1,000", "1e", "e3", "1e-3", "1.25e1", "ten",
        ] {
            assert!(
                parse_count(text).unwrap_err().contains("whole number"),
                "{text}"
            );
        }
        for text in ["18446744073709551616", "2e19", "1e99999999999"] {
            assert!(parse_count(text).unwrap_err().contains("largest"), "{text}");
        }
    }
}
