//! The value of `--axis`.

use std::fmt;
use std::ops::Range;

use stats::Decimal;

/// No mean is near this, whatever the deck.
const MAX_END: i64 = 100;

/// The means to chart.
#[derive(Clone)]
pub(crate) struct Axis(pub(crate) Range<Decimal>);

impl Axis {
    pub(crate) fn parse(text: &str) -> Result<Self, &'static str> {
        let (low, high) = text.split_once("..").unwrap_or_default();
        match (parse_end(low), parse_end(high)) {
            (Some(low), Some(high)) if low < high => Ok(Self(low..high)),
            _ => Err("give two rising numbers from 0 to 100, such as 5..15"),
        }
    }
}

impl fmt::Display for Axis {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}..{}", self.0.start, self.0.end)
    }
}

fn parse_end(text: &str) -> Option<Decimal> {
    let end: Decimal = text.parse().ok()?;
    (0.into()..=MAX_END.into()).contains(&end).then_some(end)
}
