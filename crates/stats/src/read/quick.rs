//! The fast twins of the table and loose readers. They take rows that are ordinary in every way,
//! 64 bytes at a time, and stop at the first that is not. That one is read with full care.

use fearless_simd::{dispatch, prelude::*, u8x64};

use super::format::{Format, Sink, Table};
use super::options::Totals;
use super::plain;
use super::split::Delimiter;
use super::text::{TotalsWord, padding_length};

const CHUNK: usize = 64;
/// Text is indexed in stretches that double up to this, so that little is wasted if a row near the
/// start is declined. A longer row is declined too.
const LONGEST_STRETCH: usize = 8192;

/// Some rows of one line and one number each.
#[derive(Clone, Copy)]
pub(super) struct Taken {
    pub(super) end: usize,
    pub(super) rows: u64,
}

/// Takes lines that are one plain number, from `start`.
pub(super) fn lines(format: &Format, text: &[u8], start: usize, sink: &mut impl Sink) -> Taken {
    let Some(point) = format.plain_point else { return Taken { end: start, rows: 0 } };
    dispatch!(format.level, simd => lines_with(simd, text, start, point, sink))
}

#[inline(always)]
fn lines_with<S: Simd>(
    simd: S,
    text: &[u8],
    start: usize,
    point: u8,
    sink: &mut impl Sink,
) -> Taken {
    let mut taken = Taken { end: start, rows: 0 };
    for (chunk, base) in text[start..].as_chunks::<CHUNK>().0.iter().zip((start..).step_by(CHUNK)) {
        let mut ends = u8x64::from_slice(simd, chunk).simd_eq(b'\n').to_bitmask();
        if ends == 0 {
            break;
        }
        while ends != 0 {
            let end = base + ends.trailing_zeros() as usize;
            ends &= ends - 1;
            let Some(number) =
                plain::number(simd, text, taken.end..before_return(text, end), point)
            else {
                return taken;
            };
            sink.take_scaled(number);
            taken = Taken { end: end + 1, rows: taken.rows + 1 };
        }
    }
    taken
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

    /// Takes rows of `table` whose value is a plain number, from `start`.
    pub(super) fn rows(
        &mut self,
        format: &Format,
        table: &Table,
        text: &[u8],
        start: usize,
        sink: &mut impl Sink,
    ) -> Taken {
        let mut taken = Taken { end: start, rows: 0 };
        let (Some(point), Delimiter::Mark(mark)) = (format.plain_point, table.delimiter) else {
            return taken;
        };
        let minds_labels = format.totals != Some(Totals::Keep) && table.column > 0;
        let mut length = 2 * CHUNK;
        loop {
            let stretch = &text[taken.end..text.len().min(taken.end + length)];
            let (rows, is_regular) =
                dispatch!(format.level, simd => self.fill(simd, stretch, mark));
            let job = Job { table, mark, point, minds_labels, text, start: taken.end };
            let more = dispatch!(format.level, simd => job.take(simd, &self.cuts, &self.rows[..rows], sink));
            taken = Taken { end: more.end, rows: taken.rows + more.rows };
            if more.rows < rows as u64 || !is_regular || rows == 0 && length == LONGEST_STRETCH {
                return taken;
            }
            length = LONGEST_STRETCH.min(2 * length);
        }
    }

    /// Indexes `text` up to a lone CR, a quoted line break or a quote that opens inside a cell.
    /// Returns the number of rows, and whether there is none of those.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, text: &[u8], mark: u8) -> (usize, bool) {
        let (mut cells, mut rows) = (1, 0);
        // Of the last chunk's last byte: whether it is quoted, a quote may open after it, or it is a CR.
        let (mut was_quoted, mut may_open, mut was_return) = (0u64, 1, 0);
        for (chunk, base) in text.as_chunks::<CHUNK>().0.iter().zip((1u16..).step_by(CHUNK)) {
            let bytes = u8x64::from_slice(simd, chunk);
            let (feeds, returns) =
                (bytes.simd_eq(b'\n').to_bitmask(), bytes.simd_eq(b'\r').to_bitmask());
            let (quotes, marks) =
                (bytes.simd_eq(b'"').to_bitmask(), bytes.simd_eq(mark).to_bitmask());
            // Each bit becomes the parity of the quotes up to it.
            let quoted =
                [1, 2, 4, 8, 16, 32].iter().fold(quotes, |bits, by| bits ^ bits << by) ^ was_quoted;
            let openers = marks | feeds | quotes;
            let faults = quoted & (feeds | quotes & !(openers << 1 | may_open))
                | (returns << 1 | was_return) & !feeds;
            (was_quoted, may_open, was_return) =
                ((quoted >> 63).wrapping_neg(), openers >> 63, returns >> 63);
            let cuts = (marks & !quoted | feeds) & faults.wrapping_sub(1) & !faults;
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

struct Job<'a> {
    table: &'a Table,
    mark: u8,
    point: u8,
    minds_labels: bool,
    text: &'a [u8],
    /// Of the stretch.
    start: usize,
}

impl Job<'_> {
    #[inline(always)]
    fn take<S: Simd>(&self, simd: S, cuts: &[u16], rows: &[u16], sink: &mut impl Sink) -> Taken {
        let Self { table: &Table { width, column, .. }, text, point, .. } = *self;
        let (mut first, mut taken) = (0, 0);
        for &last in rows {
            let row = &cuts[first..=usize::from(last)];
            let start_of = |cell: usize| self.start + usize::from(row[cell]);
            let has_spare_mark =
                || text[before_return(text, start_of(width + 1) - 1) - 1] == self.mark;
            if row.len() != width + 1 && !(row.len() == width + 2 && has_spare_mark()) {
                break;
            }
            let (mut from, mut to) =
                (start_of(column), before_return(text, start_of(column + 1) - 1));
            match text[from] {
                b'"' if text[to - 1] == b'"' => (from, to) = (from + 1, to - 1),
                b' ' => from += 1,
                _ => {}
            }
            let label = &text[start_of(0)..];
            let may_be_comment =
                !matches!(label[0], b'"' | b'$'..=b'~') && label[padding_length(label)] == b'#';
            if may_be_comment
                || self.minds_labels && TotalsWord::may_be_in(&text[start_of(0)..start_of(1) - 1])
            {
                break;
            }
            let Some(number) = plain::number(simd, text, from..to, point) else { break };
            sink.take_scaled(number);
            (first, taken) = (last.into(), taken + 1);
        }
        Taken { end: self.start + usize::from(cuts[first]), rows: taken }
    }
}
