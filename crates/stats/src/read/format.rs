//! What the head of a file settles, and what reading a block needs.

use std::collections::HashSet;

use fearless_simd::Level;

use super::cell::Notation;
use super::options::Totals;
use super::remark::Fault;
use super::split::Delimiter;
use crate::Decimal;
use crate::decimal::Scaled;

#[derive(Clone, Debug)]
pub(super) struct Format {
    pub(super) layout: Layout,
    pub(super) notation: Notation,
    pub(super) has_comments: bool,
    pub(super) totals: Option<Totals>,
    /// The lines above the data, which joining files with `cat` repeats.
    pub(super) headings: HashSet<String>,
    /// The decimal point, if a plain number can be taken without a further look at its row.
    pub(super) plain_point: Option<u8>,
    pub(super) level: Level,
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// Every number counts.
    Loose {
        is_list: bool,
        /// Commas make a list only if the data is one line. This is the error if it is not.
        if_more_lines: Option<Fault>,
    },
    Table(Table),
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: Delimiter,
    pub(super) width: usize,
    pub(super) column: usize,
    /// The label that all the first rows have, which is then no total.
    pub(super) shared_label: Option<String>,
}

/// Where the numbers go.
pub(super) trait Sink {
    fn take(&mut self, number: Decimal);

    #[inline(always)]
    fn take_scaled(&mut self, number: Scaled) {
        self.take(number.into());
    }
}

impl<F: FnMut(Decimal)> Sink for F {
    fn take(&mut self, number: Decimal) {
        self(number);
    }
}
