//! Finding where the rows of a table end, and their values, one chunk of text at a time.

use fearless_simd::prelude::*;

use super::bits::{Chunk, EveryNth, Found, odd_so_far};

/// What an ordinary row is like.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// A space stands for any run of blanks.
    pub(super) mark: u8,
    pub(super) width: usize,
    pub(super) column: usize,
}

impl Shape {
    pub(super) const LIST: Self = Self {
        mark: b'\n',
        width: 1,
        column: 0,
    };

    pub(super) fn is_list(self) -> bool {
        self.mark == Self::LIST.mark
    }
}

/// The line ends in a chunk.
pub(super) struct Breaks {
    /// Every CR and LF.
    all: Found,
    /// The same without the LF of a CRLF.
    pub(super) row_ends: u64,
}

impl Breaks {
    #[inline(always)]
    pub(super) fn of<S: Simd>(chunk: &Chunk<S>) -> Self {
        let returns = chunk.find(b'\r');
        let feeds = chunk.find(b'\n');
        Self {
            all: Found {
                at: returns.at | feeds.at,
                after: returns.after | feeds.after,
            },
            row_ends: returns.at | feeds.at & !returns.after,
        }
    }
}

/// What is found in one chunk of a table.
pub(super) struct Cuts {
    pub(super) row_ends: u64,
    pub(super) value_ends: u64,
    /// Where a row turns out not to be ordinary. Nothing from the first of these on counts.
    pub(super) faults: u64,
}

/// Carries what it knows from one chunk to the next. It starts at the start of a row.
pub(super) struct Cutter {
    mark: u8,
    values: EveryNth,
    last_cells: EveryNth,
    /// All ones if the next chunk starts inside quotes.
    quoted: u64,
    /// Whether the next chunk starts in the blanks after a row's last cell.
    is_after_last_cell: bool,
}

impl Cutter {
    pub(super) fn new(shape: Shape) -> Self {
        Self {
            mark: shape.mark,
            values: EveryNth::new(shape.width, shape.column),
            last_cells: EveryNth::new(shape.width, shape.width - 1),
            quoted: 0,
            is_after_last_cell: false,
        }
    }

    #[inline(always)]
    pub(super) fn cut<S: Simd>(&mut self, simd: S, chunk: &Chunk<S>) -> Cuts {
        // Each search is made once, here. The compiler takes apart a vector that two branches use.
        let breaks = Breaks::of(chunk);
        let marks = chunk.find(self.mark);
        let quotes = chunk.find(b'"');
        let graphic = chunk.find_graphic();
        let comment_signs = chunk.find(b'#').at | chunk.find(b'`').at | chunk.find(b'~').at;

        // At the start of a word, those may open a comment or a code fence.
        let mut faults = comment_signs & !graphic.after;
        let mut cell_starts = marks.after | breaks.all.after;
        let mut cell_ends = marks.at | breaks.row_ends;
        let mut padding = 0;
        if self.mark == b' ' {
            let tabs = chunk.find(b'\t');
            padding = marks.at | tabs.at;
            let blanks = padding | breaks.all.at;
            cell_starts |= tabs.after;
            cell_ends = blanks & !cell_starts;
            // A cell that starts beyond ASCII may be mere padding.
            faults |= cell_starts & !blanks & !graphic.at;
        }
        if quotes.at | self.quoted != 0 {
            let quoted = self.quoted ^ odd_so_far(quotes.at);
            let stray_quotes = quotes.at & !(cell_starts | quotes.after);
            faults |= quoted & (breaks.all.at | stray_quotes);
            cell_ends &= !quoted;
            self.quoted = (quoted >> 63).wrapping_neg();
        }
        // A row has the right width if it ends where its last cell should.
        let last_cell_ends = self.last_cells.pick(simd, cell_ends);
        faults |= breaks.row_ends ^ self.past_padding(last_cell_ends, padding);
        Cuts {
            row_ends: breaks.row_ends,
            value_ends: self.values.pick(simd, cell_ends),
            faults,
        }
    }

    /// Moves each of `places` to the end of any `padding` that it is in. The carry of an addition
    /// runs just so along a row of ones.
    #[inline(always)]
    fn past_padding(&mut self, places: u64, padding: u64) -> u64 {
        let places = places | u64::from(self.is_after_last_cell);
        let (moved, runs_on) = places.overflowing_add(padding);
        self.is_after_last_cell = runs_on;
        moved & !padding
    }
}
