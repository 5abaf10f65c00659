//! How one file is written: what sniffing finds, and what reading a block needs.

use fearless_simd::Level;

use super::options::ReadOptions;
use super::spelling::Spelling;
use super::split::Delimiter;

#[derive(Clone, Debug)]
pub(super) struct Dialect<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) layout: Layout,
    pub(super) spelling: Spelling,
    /// The heading over the numbers.
    pub(super) name: Option<String>,
    /// A table's header and headings, which joining files with `cat` repeats.
    pub(super) headings: Vec<String>,
    /// The instruction set of the quick path. `None` reads every row with care, as tests do.
    pub(super) level: Option<Level>,
}

impl<'a> Dialect<'a> {
    /// Of bare numbers with no header.
    pub(super) fn new(layout: Layout, options: &'a ReadOptions) -> Self {
        let (spelling, level) = (Spelling::new(options), Some(Level::new()));
        Self {
            options,
            layout,
            spelling,
            name: None,
            headings: Vec::new(),
            level,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Layout {
    List(List),
    Table(Table),
}

/// Every number counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct List {
    /// Whether a comma separates even between digits.
    pub(super) has_commas: bool,
    /// Whether the first lines have one number each, so that `1 234` may be one too.
    pub(super) is_lone: bool,
}

/// One column counts. Lines with a label or a unit are a table of one column.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: Delimiter,
    pub(super) width: usize,
    pub(super) column: usize,
    /// The letters of each text that most rows have, and that therefore marks no total.
    pub(super) usual_texts: Vec<String>,
}
