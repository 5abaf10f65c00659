//! The flags that a refusal may name.

use std::fmt;

use super::options::{Comma, ReadOptions, Totals};

/// A flag that may lead past an error. Those that keep the most data come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum WayOut {
    /// `--column` with one of the columns that this text lists.
    AnyColumn(String),
    /// `--column` with this place, from 1.
    Column(usize),
    Comma(Comma),
    NoComments,
    KeepTotals,
    SkipTotals,
    Missing,
    /// `--skip` with so many lines.
    Skip(u64),
    SkipBad,
}

impl WayOut {
    pub(super) const COMMAS: [Self; 3] = [
        Self::Comma(Comma::List),
        Self::Comma(Comma::Decimal),
        Self::Comma(Comma::Thousands),
    ];

    /// `given` with this flag too. `None` if the user has yet to choose its value.
    pub(super) fn added_to(&self, given: &ReadOptions) -> Option<ReadOptions> {
        let mut options = given.clone();
        match *self {
            Self::AnyColumn(_) | Self::Missing => return None,
            // A column that the user has chosen stands.
            Self::Column(place) => options.column = options.column.or(Some(place.to_string())),
            Self::Comma(comma) => options.comma = Some(comma),
            Self::NoComments => options.no_comments = true,
            Self::KeepTotals => options.totals = Some(Totals::Keep),
            Self::SkipTotals => options.totals = Some(Totals::Skip),
            Self::Skip(lines) => options.skip = lines,
            Self::SkipBad => options.skip_bad = true,
        }
        Some(options)
    }
}

impl fmt::Display for WayOut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AnyColumn(columns) => write!(out, "--column with one of {columns}"),
            Self::Column(place) => write!(
                out,
                "--column {place} to read every row, whatever its other text"
            ),
            Self::Comma(Comma::List) => write!(out, "--comma list if every number is data"),
            Self::Comma(Comma::Decimal) => write!(out, "--comma decimal for numbers like 1.234,5"),
            Self::Comma(Comma::Thousands) => {
                write!(out, "--comma thousands for numbers like 1,234.5 or 1 234")
            }
            Self::NoComments => write!(out, "--no-comments to read it"),
            Self::KeepTotals => write!(out, "--totals keep if it is data"),
            Self::SkipTotals => write!(out, "--totals skip to leave out all summary rows"),
            Self::Missing => write!(out, "--missing TEXT if it marks a missing value"),
            Self::Skip(lines) => write!(out, "--skip {lines} if the data starts below"),
            Self::SkipBad => write!(out, "--skip-bad to pass over all such rows"),
        }
    }
}
