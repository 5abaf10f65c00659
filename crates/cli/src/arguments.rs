//! Argument types that more than one program takes.

use std::num::{NonZeroU64, NonZeroUsize};
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use cards::GameId;
use clap::Args;

const MAX_THREADS: u64 = 256;

/// Reads a whole number typed as `1000000`, `1_000_000`, `1e6` or `2.5e6`.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let not_a_count = || "expected a whole number such as 1000, 1_000 or 1e3".to_owned();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let plain = text.strip_prefix('+').unwrap_or(text).replace('_', "");
    let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let exponent = exponent.strip_prefix('+').unwrap_or(exponent);
    // A point needs an exponent: `1.000` may be someone's thousand.
    if ![whole, fraction, exponent].into_iter().all(is_digits)
        || plain.contains('.') && plain == mantissa
    {
        return Err(not_a_count());
    }
    let too_large = || past_limit(u64::MAX);
    let fraction = fraction.trim_end_matches('0');
    let exponent: u32 = exponent.parse().map_err(|_| too_large())?;
    let zeros = exponent.checked_sub(fraction.len() as u32).ok_or_else(not_a_count)?;
    let digits: u64 = format!("{whole}{fraction}").parse().map_err(|_| too_large())?;
    10u64.checked_pow(zeros).and_then(|scale| digits.checked_mul(scale)).ok_or_else(too_large)
}

/// Like [`parse_count`], from 1 up.
pub fn parse_positive(text: &str) -> Result<NonZeroU64, String> {
    NonZeroU64::new(parse_count(text)?).ok_or_else(|| "the smallest allowed is 1".to_owned())
}

pub(crate) fn at_most(limit: u64, count: u64) -> Result<u64, String> {
    if count > limit { Err(past_limit(limit)) } else { Ok(count) }
}

fn past_limit(limit: u64) -> String {
    format!("the largest allowed is {limit}")
}

/// The `--seed` flag.
#[derive(Args, Debug)]
pub struct Seed {
    /// The seed of the random games [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else a fresh one at each call.
    pub fn choose(&self) -> Result<u64> {
        Ok(self.seed.map_or_else(cards::fresh_seed, Ok)?)
    }
}

/// The `--seed` and `--game` flags.
#[derive(Args, Debug)]
pub struct OneGame {
    #[command(flatten)]
    seed: Seed,
    /// Which of the seed's games to play [default: 1]
    #[arg(long, value_name = "I", requires = "seed", value_parser = parse_positive)]
    #[arg(allow_negative_numbers = true)]
    game: Option<NonZeroU64>,
}

impl OneGame {
    /// The game asked for, or else a fresh one at each call.
    pub fn choose(&self) -> Result<GameId> {
        Ok(GameId { seed: self.seed.choose()?, number: self.game.unwrap_or(NonZeroU64::MIN) })
    }

    /// Whether the user left the seed to chance.
    pub fn is_fresh(&self) -> bool {
        self.seed.seed.is_none()
    }
}

/// The `--threads` flag.
#[derive(Args, Debug)]
pub struct Threads {
    /// Threads to use, up to 256; the result is the same for any [default: one a core]
    #[arg(long, value_name = "T", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
}

impl Threads {
    /// Runs `work` with rayon set to that many threads.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> Result<T> {
        let cores = || available_parallelism().map_or(1, NonZeroUsize::get);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or_else(cores))
            .build()
            .context("cannot start the threads; try a smaller --threads")?;
        Ok(pool.install(work))
    }
}

fn parse_threads(text: &str) -> Result<usize, String> {
    Ok(at_most(MAX_THREADS, parse_positive(text)?.get())? as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_have_several_spellings() {
        for text in ["2500000", "2_500_000", "25e5", "2.5e6", "2.50E+06", "+02500000"] {
            assert_eq!(parse_count(text), Ok(2_500_000), "{text}");
        }
        assert_eq!(parse_count("18446744073709551615"), Ok(u64::MAX));
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "_", "-1", "1.5", "1.000", "1,000", "1e", "e3", "1e-3", "1.25e1", "ten"] {
            assert!(parse_count(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["18446744073709551616", "2e19", "1e99999999999"] {
            assert!(parse_count(text).unwrap_err().contains("largest"), "{text}");
        }
    }
}
