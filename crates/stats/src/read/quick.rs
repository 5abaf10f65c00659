//! The fast twins of the table and loose readers. They take rows that are ordinary in every way,
//! 64 bytes at a time, and stop at the first that is not. That one is read with full care.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::counts::Counts;
use super::dialect::{Dialect, Table};
use super::gather::Gatherer;
use super::options::Comma;
use super::plain;
use super::split::Delimiter;
use super::text::{Likeness, as_text, trim, unwrap};
use super::value::MISSING;
use crate::decimal::Scaled;

const CHUNK: usize = 64;
/// The bit that makes a letter lower case.
const LOWER_CASE: u8 = 0x20;
/// Text is indexed in stretches that double up to this, so that little is wasted if a row near the
/// start is declined. A longer row is declined too.
const LONGEST_STRETCH: usize = 8192;

/// Takes plain numbers. It is a copy of what it needs, which lets that stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Taker<'a> {
    point: u8,
    marked: &'a [[Option<i64>; Scaled::PLACES]],
    missing: u64,
}

impl<'a> Taker<'a> {
    pub(super) fn new(dialect: &'a Dialect) -> Self {
        let point = if dialect.spelling.comma == Some(Comma::Decimal) { b',' } else { b'.' };
        Self { point, marked: &dialect.spelling.marked, missing: 0 }
    }

    /// Whether `range` of `text` is a plain number. It goes to `sink` unless it marks a missing one.
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        range: Range<usize>,
        sink: &mut Gatherer,
    ) -> bool {
        let Some(number) = plain::number(simd, text, range, self.point) else { return false };
        if self
            .marked
            .iter()
            .any(|digits| digits[number.places % Scaled::PLACES] == Some(number.digits))
        {
            self.missing += 1;
        } else {
            sink.take_scaled(number);
        }
        true
    }

    /// Counts the `values` that were taken, on as many `lines`.
    pub(super) fn count(self, values: u64, lines: u64, counts: &mut Counts) {
        counts.numbers += values - self.missing;
        counts.missing += self.missing;
        counts.rows += lines;
        counts.lines += lines;
    }
}

/// Takes lines that are one plain number from `start`, and returns where they end.
pub(super) fn lines(
    dialect: &Dialect,
    text: &[u8],
    start: usize,
    counts: &mut Counts,
    sink: &mut Gatherer,
) -> usize {
    if !dialect.allows_quick {
        return start;
    }
    dispatch!(dialect.level, simd => lines_with(simd, dialect, text, start, counts, sink))
}

#[inline(always)]
fn lines_with<S: Simd>(
    simd: S,
    dialect: &Dialect,
    text: &[u8],
    mut start: usize,
    counts: &mut Counts,
    sink: &mut Gatherer,
) -> usize {
    let mut taker = Taker::new(dialect);
    let mut lines = 0;
    'chunks: for (chunk, base) in
        text[start..].as_chunks::<CHUNK>().0.iter().zip((start..).step_by(CHUNK))
    {
        let mut ends = u8x64::from_slice(simd, chunk).simd_eq(b'\n').to_bitmask();
        if ends == 0 {
            break;
        }
        while ends != 0 {
            let end = base + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            if !taker.take(simd, text, start..before_return(text, end), sink) {
                break 'chunks;
            }
            lines += 1;
            start = end + 1;
        }
    }
    taker.count(lines, lines, counts);
    start
}

#[inline(always)]
fn before_return(text: &[u8], end: usize) -> usize {
    if text.get(end.wrapping_sub(1)) == Some(&b'\r') { end - 1 } else { end }
}

/// Where the cells and the rows of a stretch end.
pub(super) struct Index {
    /// After a 0, the offset that follows each cell.
    cuts: [u16; LONGEST_STRETCH + CHUNK],
    /// For each row, the place in `cuts` of its last cell.
    rows: [u16; LONGEST_STRETCH + CHUNK],
}

impl Index {
    pub(super) fn new() -> Self {
        Self { cuts: [0; _], rows: [0; _] }
    }

    /// Takes rows of `table` whose value is a plain number or missing from `start`, and returns
    /// where they end.
    pub(super) fn rows(
        &mut self,
        dialect: &Dialect,
        table: &Table,
        text: &[u8],
        mut start: usize,
        counts: &mut Counts,
        sink: &mut Gatherer,
    ) -> usize {
        let mark = match table.delimiter {
            Delimiter::Mark(mark) if dialect.allows_quick => mark,
            Delimiter::Spaces if dialect.allows_quick => b' ',
            _ => return start,
        };
        let mut length = 2 * CHUNK;
        loop {
            let part = &text[start..text.len().min(start + length)];
            let (rows, is_regular) = match mark {
                b' ' => dispatch!(dialect.level, simd => self.fill::<_, true>(simd, part, mark)),
                _ => dispatch!(dialect.level, simd => self.fill::<_, false>(simd, part, mark)),
            };
            let stretch = Stretch { dialect, table, mark, text, start };
            let taken = dispatch!(dialect.level, simd => stretch.take(simd, &self.cuts, &self.rows[..rows], counts, sink));
            start += self.rows[..taken]
                .last()
                .map_or(0, |&last| usize::from(self.cuts[usize::from(last)]));
            if taken < rows || !is_regular || rows == 0 && length == LONGEST_STRETCH {
                return start;
            }
            length = LONGEST_STRETCH.min(2 * length);
        }
    }

    /// Indexes `text` up to a lone CR, a quoted line break or a quote that opens inside a cell.
    /// Returns the number of rows, and whether there is none of those.
    #[inline(always)]
    fn fill<S: Simd, const IS_SPACED: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        mark: u8,
    ) -> (usize, bool) {
        let mut cells = 1;
        let mut rows = 0;
        // What the last byte of the chunk before was.
        let mut was_quoted = 0u64;
        let mut was_opener = 1;
        let mut was_blank = 1;
        let mut was_return = 0;
        for (chunk, base) in text.as_chunks::<CHUNK>().0.iter().zip((1u16..).step_by(CHUNK)) {
            let bytes = u8x64::from_slice(simd, chunk);
            let feeds = bytes.simd_eq(b'\n').to_bitmask();
            let returns = bytes.simd_eq(b'\r').to_bitmask();
            let quotes = bytes.simd_eq(b'"').to_bitmask();
            let mut marks = bytes.simd_eq(mark).to_bitmask();
            let mut faults = (returns << 1 | was_return) & !feeds;
            let mut openers = marks | feeds | quotes;
            if IS_SPACED {
                // Only the first blank after a cell ends it. A cell with an odd start may be a
                // comment or padding.
                let blanks = marks | bytes.simd_eq(b'\t').to_bitmask();
                let after_blank = (blanks | feeds) << 1 | was_blank;
                let odd = (bytes - b'!').simd_gt(b'~' - b'!').to_bitmask()
                    | bytes.simd_eq(b'#').to_bitmask();
                faults |= after_blank & odd & !(blanks | feeds | returns);
                was_blank = (blanks | feeds) >> 63;
                marks = blanks & !after_blank;
                openers |= blanks;
            }
            if quotes | was_quoted != 0 {
                // Each bit becomes the parity of the quotes up to it.
                let quoted = [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by)
                    ^ was_quoted;
                faults |= quoted & (feeds | quotes & !(openers << 1 | was_opener));
                was_quoted = (quoted >> 63).wrapping_neg();
                marks &= !quoted;
            }
            was_opener = openers >> 63;
            was_return = returns >> 63;
            let cuts = (marks | feeds) & faults.wrapping_sub(1) & !faults;
            let rank = |ends: u64| {
                cells as u16 + (cuts & !ends & ends.wrapping_sub(1)).count_ones() as u16
            };
            rows += spread(feeds & cuts, &mut self.rows[rows..], rank);
            cells +=
                spread(cuts, &mut self.cuts[cells..], |cuts| base + cuts.trailing_zeros() as u16);
            if faults != 0 {
                return (rows, false);
            }
        }
        (rows, true)
    }
}

/// Lists a value for each of `bits`, made from the bits still left, and returns how many there are.
/// It works in fours, because a loop of varying length is slower than the waste.
#[inline(always)]
fn spread(mut bits: u64, list: &mut [u16], value: impl Fn(u64) -> u16) -> usize {
    let count = bits.count_ones() as usize;
    for four in list[..CHUNK].as_chunks_mut::<4>().0 {
        for place in four {
            *place = value(bits);
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
    count
}

/// Some indexed text.
struct Stretch<'a> {
    dialect: &'a Dialect<'a>,
    table: &'a Table,
    mark: u8,
    /// The whole block, and where the stretch starts in it.
    text: &'a [u8],
    start: usize,
}

impl Stretch<'_> {
    /// Returns how many of `rows` it took.
    #[inline(always)]
    fn take<S: Simd>(
        &self,
        simd: S,
        cuts: &[u16],
        rows: &[u16],
        counts: &mut Counts,
        sink: &mut Gatherer,
    ) -> usize {
        let Self { dialect, table: &Table { column, .. }, text, start, .. } = *self;
        // Two short loops run faster than one long one.
        let ordinary = self.ordinary_rows(simd, cuts, rows);
        let mut taker = Taker::new(dialect);
        let mut first = 0;
        let mut taken = 0;
        for &last in &rows[..ordinary] {
            let start_of = |cut: usize| start + usize::from(cuts[cut]);
            let mut from = start_of(first + column);
            let mut to = before_return(text, start_of(first + column + 1) - 1);
            while matches!(text[from], b' ' | b'\t') && from < to {
                from += 1;
            }
            if text[from] == b'"' && from + 1 < to && text[to - 1] == b'"' {
                from += 1;
                to -= 1;
            }
            if !taker.take(simd, text, from..to, sink) {
                if !self.is_gap(&text[from..to], &text[start_of(first)..start_of(last.into())]) {
                    break;
                }
                taker.missing += 1;
            }
            first = last.into();
            taken += 1;
        }
        taker.count(taken as u64, taken as u64, counts);
        taken
    }

    /// How many of `rows` come before one of another width, a comment or a total.
    #[inline(always)]
    fn ordinary_rows<S: Simd>(&self, simd: S, cuts: &[u16], rows: &[u16]) -> usize {
        let text = &self.text[self.start..];
        let (width, is_spaced) = (self.table.width, self.mark == b' ');
        let length = rows.last().map_or(0, |&last| usize::from(cuts[usize::from(last)]));
        let is_suspect = may_have_comment_or_total(simd, text, length);
        let mut first = 0;
        for (index, &last) in rows.iter().enumerate() {
            let last = usize::from(last);
            let [start, second, end] = [first, first + 1, last].map(|cut| usize::from(cuts[cut]));
            let is_usual =
                last - first == width && (!is_spaced || text[end.saturating_sub(2)] > b' ');
            if !is_usual
                && !self.fits(last - first, &text[start..before_return(text, end - 1).max(start)])
            {
                return index;
            }
            if is_suspect && is_comment_or_total(&text[start..second - 1]) {
                return index;
            }
            first = last;
        }
        rows.len()
    }

    /// Whether a `row` that was cut into so many `cells` fills the table. A mark at its end makes
    /// a cut but no cell.
    fn fits(&self, cells: usize, row: &[u8]) -> bool {
        let ends_in_mark =
            row.last().is_some_and(|&last| last == self.mark || self.mark == b' ' && last == b'\t');
        cells == self.table.width + usize::from(ends_in_mark)
    }

    /// Whether `cell` is a missing value, in a `row` that is no rule and no repeated title.
    #[inline(always)]
    fn is_gap(&self, cell: &[u8], row: &[u8]) -> bool {
        MISSING.iter().any(|mark| mark.as_bytes() == cell)
            && row.iter().any(u8::is_ascii_digit)
            && !matches!(row.trim_ascii_start(), [b'`' | b'~', ..])
            && !self.dialect.headings.iter().any(|heading| heading.as_bytes() == row.trim_ascii())
    }
}

/// Whether the first `length` bytes of `text` have a `#`, or three letters that each word for a
/// total has. That is much quicker than a look at every label.
#[inline(always)]
fn may_have_comment_or_total<S: Simd>(simd: S, text: &[u8], length: usize) -> bool {
    for start in (0..length).step_by(CHUNK) {
        let Some(near) = text[start..].first_chunk::<{ CHUNK + 2 }>() else { return true };
        let first = u8x64::from_slice(simd, &near[..CHUNK]) | LOWER_CASE;
        let second = u8x64::from_slice(simd, &near[1..=CHUNK]) | LOWER_CASE;
        let third = u8x64::from_slice(simd, &near[2..]) | LOWER_CASE;
        let mut found = first.simd_eq(b'#');
        for [a, b, c] in [*b"tot", *b"sum", *b"mea", *b"rag", *b"avg"] {
            found |= first.simd_eq(a) & second.simd_eq(b) & third.simd_eq(c);
        }
        if found.any_true() {
            return true;
        }
    }
    false
}

fn is_comment_or_total(label: &[u8]) -> bool {
    if let [b'0'..=b'9', .., b'0'..=b'9'] = label {
        return false;
    }
    let label = as_text(label);
    trim(&label).starts_with('#') || unwrap(&label).is_empty() || Likeness::of(&label).is_some()
}
