//! Finding where rows and cells end, 64 bytes at a time. A `u64` has a bit for each of the bytes.

use fearless_simd::{mask8x64, prelude::*, u8x64};

const CHUNK: usize = 64;
/// A longer row is declined.
pub(super) const MAX_STRETCH: usize = 8192;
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
}

/// Offsets in a stretch, in order.
struct Offsets {
    all: Box<[u16]>,
    count: usize,
}

impl Offsets {
    fn new() -> Self {
        Self {
            all: vec![0; MAX_STRETCH + CHUNK].into(),
            count: 0,
        }
    }

    /// Adds one for each of `bits`, in the chunk at `base`.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, base: usize, mut bits: u64) {
        let room = &mut self.all[self.count..][..CHUNK];
        self.count += bits.count_ones() as usize;
        if const { S::u8s::LEN == CHUNK } {
            let places = u8x64::from_fn(simd, |place| place as u8);
            let chosen = mask8x64::from_bitmask(simd, bits);
            let (low, high) = places.compress_merge(chosen, places).widen();
            (low + base as u16).store_slice(&mut room[..CHUNK / 2]);
            (high + base as u16).store_slice(&mut room[CHUNK / 2..]);
            return;
        }
        // Narrower vectors cannot compress. Fours waste less than a loop of varying length.
        for four in room.as_chunks_mut::<4>().0 {
            for offset in four {
                *offset = base as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
}

/// Where the rows of a stretch end, and their cells.
pub(super) struct Index {
    rows: Offsets,
    cells: Offsets,
    is_list: bool,
}

impl Index {
    pub(super) fn new() -> Self {
        Self {
            rows: Offsets::new(),
            cells: Offsets::new(),
            is_list: false,
        }
    }

    /// Where the wanted cell of each row ends.
    pub(super) fn value_ends(&self) -> &[u16] {
        let ends = if self.is_list {
            &self.rows
        } else {
            &self.cells
        };
        &ends.all[..self.rows.count]
    }

    /// How many bytes of `stretch` its first `rows` rows take, with their line ends.
    pub(super) fn length_of(&self, rows: usize, stretch: &[u8]) -> usize {
        let Some(last) = rows.checked_sub(1) else {
            return 0;
        };
        let end = usize::from(self.rows.all[last]);
        end + 1 + usize::from(stretch[end..].starts_with(b"\r\n"))
    }

    /// Indexes the `length` bytes that follow the first of `text`, up to any row that is not of
    /// `shape`. Says whether there is no such row.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        length: usize,
        shape: Shape,
    ) -> bool {
        self.rows.count = 0;
        self.cells.count = 0;
        self.is_list = shape.mark == Shape::LIST.mark;
        let is_regular = self.cut(simd, text, length, shape);
        (self.is_list || self.keep_column(shape)) && is_regular
    }

    #[inline(always)]
    fn cut<S: Simd>(&mut self, simd: S, text: &[u8], length: usize, shape: Shape) -> bool {
        // All ones if the chunk starts inside quotes.
        let mut quoted = 0;
        for base in (0..length).step_by(CHUNK) {
            let Some(near) = text[base..].first_chunk::<{ CHUNK + 1 }>() else {
                return false;
            };
            let (last, bytes) = (near[0], u8x64::from_slice(simd, &near[1..=CHUNK]));
            // Each test is made once, here. The compiler takes apart a vector that two branches use.
            let (returns, feeds) = (among(bytes, b"\r"), among(bytes, b"\n"));
            let breaks = returns | feeds;
            let row_ends = breaks & !(feeds & after(returns, last == b'\r'));
            if self.is_list {
                self.rows.push(simd, base, row_ends);
                continue;
            }
            let (marks, quotes) = (among(bytes, &[shape.mark]), among(bytes, b"\""));
            let printed = (bytes - b'!').simd_le(b'~' - b'!').to_bitmask();
            let after_break = after(breaks, matches!(last, b'\r' | b'\n'));
            // A comment or a code fence.
            let mut faults = among(bytes, b"#`~") & !after(printed, last.is_ascii_graphic());

            let mut may_start = after(marks, last == shape.mark) | after_break;
            let mut cell_ends = marks | row_ends;
            if shape.mark == b' ' {
                let tabs = among(bytes, b"\t");
                let blanks = marks | tabs | breaks;
                may_start |= after(tabs, last == b'\t');
                cell_ends = blanks & !may_start;
                // A cell with an odd start may be mere padding.
                faults |= may_start & !blanks & !printed;
            }
            if quotes | quoted != 0 {
                // Each bit becomes the parity of the quotes up to it.
                quoted ^= [1, 2, 4, 8, 16, 32]
                    .iter()
                    .fold(quotes, |bits, by| bits ^ bits << by);
                let may_open = may_start | after(quotes, last == b'"');
                faults |= quoted & (breaks | quotes & !may_open);
                cell_ends &= !quoted;
                quoted = (quoted >> 63).wrapping_neg();
            }
            let before_faults = faults.wrapping_sub(1) & !faults;
            self.rows.push(simd, base, row_ends & before_faults);
            self.cells.push(simd, base, cell_ends & before_faults);
            if faults != 0 {
                return false;
            }
        }
        true
    }

    /// Keeps the wanted cell of each row up to any of another width. Says whether there is none.
    #[inline(always)]
    fn keep_column(&mut self, Shape { width, column, .. }: Shape) -> bool {
        let cells = &mut self.cells.all[..=self.cells.count];
        cells[self.cells.count] = u16::MAX;
        for (row, &end) in self.rows.all[..self.rows.count].iter().enumerate() {
            let first = row * width;
            match cells.get(first + width - 1..=first + width) {
                Some(&[last, next]) if last <= end && end < next => {
                    cells[row] = cells[first + column];
                }
                _ => {
                    self.rows.count = row;
                    return false;
                }
            }
        }
        true
    }
}

#[inline(always)]
fn among<S: Simd>(bytes: u8x64<S>, wanted: &[u8]) -> u64 {
    let mut bits = 0;
    for &byte in wanted {
        bits |= bytes.simd_eq(byte).to_bitmask();
    }
    bits
}

/// The bytes that follow those of `bits`. The first does if the last of the chunk before `was` one.
#[inline(always)]
fn after(bits: u64, was: bool) -> u64 {
    bits << 1 | u64::from(was)
}
