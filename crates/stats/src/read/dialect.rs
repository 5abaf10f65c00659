//! How one file is written: what sniffing settles, and what reading a block needs.

use fearless_simd::Level;

use super::message::ReadError;
use super::options::ReadOptions;
use super::split::Delimiter;
use super::value::Spelling;

#[derive(Clone, Debug)]
pub(super) struct Dialect<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) layout: Layout,
    pub(super) spelling: Spelling,
    /// The lines above the data, which joining files with `cat` repeats.
    pub(super) headings: Vec<String>,
    /// Whether a plain number can be taken without a further look at its row.
    pub(super) allows_quick: bool,
    pub(super) level: Level,
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    /// Every number counts.
    Loose {
        is_list: bool,
        /// Commas make a list only if the data is one line. This is the error if it is not.
        if_more_lines: Option<ReadError>,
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
    /// The columns that hold numbers in the first rows.
    pub(super) numeric: Vec<usize>,
}
