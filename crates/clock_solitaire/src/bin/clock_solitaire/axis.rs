//! The value of `--axis`.

use std::fmt;
use std::ops::Range;

use stats::Decimal;

/// No mean is near this, whatever the deck.
const MAX_END: i64 = 100;

/// The means to chart, from `low` on and short of `high`.
#[derive(Clone)]
pub(crate) struct Axis {
    pub(crate) low: Decimal,
    pub(crate) high: Decimal,
}

impl Axis {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let (low, high) = text.split_once("..").unwrap_or_default();
        match (parse_end(low), parse_end(high)) {
            (Some(low), Some(high)) if low < high => Ok(Self { low, high }),
            _ => Err("give two rising numbers from 0 to 100, such as 5..15"),
        }
    }

    /// The totals of the batches of `size` games that it shows.
    pub(crate) fn totals(&self, size: u64) -> Range<u64> {
        self.low.times_rounded_up(size)..self.high.times_rounded_up(size)
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}..{}", self.low, self.high)
    }
}

fn parse_end(text: &str) -> Option<Decimal> {
    let end: Decimal = text.parse().ok()?;
    (0.into()..=MAX_END.into()).contains(&end).then_some(end)
}
