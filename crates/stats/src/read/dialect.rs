//! How one file is written: what sniffing finds, and what reading a block needs.

use fearless_simd::Level;

use super::message::ReadError;
use super::options::ReadOptions;
use super::spelling::Spelling;
use super::split::Delimiter;
use super::text::unquoted;
use super::totals::label::Usual;
use super::words::InnerComma;
use crate::Decimal;

#[derive(Clone, Debug)]
pub(super) struct Dialect<'a> {
    pub(super) options: &'a ReadOptions,
    pub(super) layout: Structure,
    pub(super) spelling: Spelling,
    /// The heading over the numbers.
    pub(super) name: Option<String>,
    /// A table's header and headings, which joining files with `cat` repeats.
    pub(super) headings: Vec<String>,
    /// The instruction set of the quick path. `None` reads every row with care, as tests do.
    pub(super) level: Option<Level>,
}

impl<'a> Dialect<'a> {
    /// The dialect of bare numbers with no header.
    pub(super) fn new(layout: Structure, options: &'a ReadOptions) -> Self {
        Self {
            options,
            layout,
            spelling: Spelling::new(options),
            name: None,
            headings: Vec::new(),
            level: Some(Level::new()),
        }
    }

    pub(super) fn is_heading(&self, line: &str) -> bool {
        self.headings.iter().any(|heading| heading == line)
    }

    /// Its table, if that has room for the label of a summary row. A list has no such rows.
    pub(super) fn labelled_table(&self) -> Option<&Table> {
        match &self.layout {
            Structure::Table(table) if table.width > 1 || self.spelling.has_names() => Some(table),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Structure {
    List(List),
    Table(Table),
}

/// Lines of which every number counts.
#[derive(Clone, Debug)]
pub(super) struct List {
    pub(super) comma: InnerComma,
    /// Whether the first lines have one number each, so that `1 234` may be one too.
    pub(super) is_lone: bool,
    /// What stands before the first number, such as `Scores:`.
    pub(super) label: Option<String>,
}

/// Rows of which one column counts. Lines with a label or a unit are a table of one column.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) delimiter: Delimiter,
    pub(super) width: usize,
    pub(super) column: usize,
    /// Whether a row may leave out its last cells, as spreadsheets do with empty ones.
    pub(super) may_be_short: bool,
    pub(super) usual: Usual,
}

impl Table {
    /// The value among the `cells` of the row that is `text`. `None` if it is missing.
    pub(super) fn value(
        &self,
        spelling: &Spelling,
        text: &str,
        cells: &[impl AsRef<str>],
    ) -> Result<Option<Decimal>, ReadError> {
        let Some(last_filled) = cells
            .iter()
            .rposition(|cell| !unquoted(cell.as_ref()).is_empty())
        else {
            return Ok(None);
        };
        let is_too_short = cells.len() < self.width && !self.may_be_short;
        if last_filled >= self.width || is_too_short {
            return Err(ReadError::unfit_row(
                text,
                self.difference_from(cells.len()),
            ));
        }
        spelling.read(cells.get(self.column).map_or("", AsRef::as_ref))
    }

    /// What a message says of a row with so many `cells`.
    pub(super) fn difference_from(&self, cells: usize) -> String {
        format!(
            "does not have the table's {} columns, but {cells}",
            self.width
        )
    }
}
