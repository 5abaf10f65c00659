//! The ways in which a program may print a position.

use std::borrow::Borrow;

use piles::Partition;

use super::position::{Position, sum};
use crate::{Kind, Line, Slot, Token};

/// Further lists of a line are passed over, unless it is a whole game.
const MAX_LISTS: usize = 6;
const STARS: [char; 6] = ['*', '#', '@', '█', '■', '●'];

/// One way to find positions in lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum View {
    /// `Round 2: [5, 3, 2]`
    List,
    /// `2  5 3 2`, with the round in front.
    ListAfterNumber,
    /// `5 3 2  10`, with a sum or a count behind.
    ListBeforeNumber,
    /// `2 | 5 3 2 | 10`, with both.
    ListBetweenNumbers,
    /// `5 and 3 and 2`
    Line,
    /// `1:5 2:3 3:2`
    Pairs,
    /// A line for each pile, such as `Pile 1: 5`.
    Column,
    /// Numbers alone, over several lines.
    Block,
    /// A line for each pile, with a star for each card.
    Stars,
}

/// The numbers of a position, which may go on over more lines.
struct Unfinished {
    sizes: Vec<u32>,
    slot: Slot,
    line: usize,
    last_line: usize,
    boundaries: usize,
    /// The number that the last line gave its pile, if it gave one.
    last_pile: Option<u32>,
}

/// What one line adds to a position that takes several.
struct PilesOnLine {
    pile: Option<u32>,
    sizes: Vec<u32>,
}

impl View {
    /// The most usual first.
    pub(super) const ALL: [Self; 9] = [
        Self::List,
        Self::ListAfterNumber,
        Self::ListBeforeNumber,
        Self::ListBetweenNumbers,
        Self::Line,
        Self::Pairs,
        Self::Column,
        Self::Block,
        Self::Stars,
    ];

    /// Calls `each` with every position in `lines`, none of which is blank.
    pub(super) fn find<'a>(
        self,
        lines: impl Iterator<Item = impl Borrow<Line<'a>>>,
        is_boundary: impl Fn(&Line) -> bool,
        mut each: impl FnMut(Position),
    ) {
        let takes_several_lines = matches!(self, Self::Column | Self::Block | Self::Stars);
        let mut boundaries = 0;
        let mut open: Option<Unfinished> = None;
        for line in lines {
            let line = line.borrow();
            boundaries += usize::from(is_boundary(line));
            if !takes_several_lines {
                self.find_along(line, boundaries, &mut each);
                continue;
            }
            let row = self.row_of(line);
            if let Some(ended) = open.take_if(|open| !open.goes_on_in(line, &row)) {
                ended.finish(&mut each);
            }
            open.get_or_insert_with(|| Unfinished::new(line, line.shape.whole(), boundaries))
                .add(line, row);
        }
        if let Some(last) = open {
            last.finish(&mut each);
        }
    }

    /// Calls `each` with every position within `line`.
    fn find_along(self, line: &Line, boundaries: usize, each: &mut impl FnMut(Position)) {
        let is_whole_game = is_whole_game(line);
        let max_lists = if is_whole_game { usize::MAX } else { MAX_LISTS };
        let all_sizes = match self {
            Self::Line => vec![line.numbers().collect()],
            Self::Pairs => vec![
                line.tokens
                    .rchunks_exact(2)
                    .map(|pair| pair[1].value)
                    .collect(),
            ],
            _ => line
                .lists(Kind::Number)
                .take(max_lists)
                .map(|list| self.sizes_in(list))
                .collect(),
        };
        for (sizes, place) in all_sizes.into_iter().zip(0..) {
            let slot = line.shape.at(if is_whole_game { 0 } else { place });
            Unfinished {
                sizes,
                ..Unfinished::new(line, slot, boundaries)
            }
            .finish(each);
        }
    }

    /// Whether it reads the lists of the `other` view without a number at their edge.
    pub(super) fn trims(self, other: Self) -> bool {
        match other {
            Self::List => matches!(
                self,
                Self::ListAfterNumber | Self::ListBeforeNumber | Self::ListBetweenNumbers
            ),
            Self::ListAfterNumber | Self::ListBeforeNumber => self == Self::ListBetweenNumbers,
            _ => false,
        }
    }

    fn sizes_in(self, list: &[Token]) -> Vec<u32> {
        let piles = match self {
            Self::ListAfterNumber => &list[1..],
            Self::ListBeforeNumber => &list[..list.len() - 1],
            Self::ListBetweenNumbers => list.get(1..list.len() - 1).unwrap_or_default(),
            _ => list,
        };
        piles.iter().map(|token| token.value).collect()
    }

    fn row_of(self, line: &Line) -> PilesOnLine {
        let numbers: Vec<u32> = line.numbers().collect();
        match (self, &numbers[..]) {
            (Self::Stars, _) => PilesOnLine {
                pile: numbers.first().copied(),
                sizes: vec![line.text.matches(STARS).count() as u32],
            },
            (Self::Column, &[pile, .., size]) => PilesOnLine {
                pile: Some(pile),
                sizes: vec![size],
            },
            _ => PilesOnLine {
                pile: None,
                sizes: numbers,
            },
        }
    }
}

impl Unfinished {
    fn new(line: &Line, slot: Slot, boundaries: usize) -> Self {
        Self {
            sizes: Vec::new(),
            slot,
            line: line.number,
            last_line: line.number,
            boundaries,
            last_pile: None,
        }
    }

    /// Numbered piles go on while their numbers rise, and others until a blank line.
    fn goes_on_in(&self, line: &Line, row: &PilesOnLine) -> bool {
        let is_next = match self.last_pile.zip(row.pile) {
            Some((before, now)) => before < now,
            None => self.last_line + 1 == line.number,
        };
        self.slot == line.shape.whole() && is_next
    }

    fn add(&mut self, line: &Line, row: PilesOnLine) {
        self.sizes.extend(row.sizes);
        self.last_line = line.number;
        self.last_pile = row.pile;
    }

    /// Hands it to `each`, unless it has no cards or too many.
    fn finish(self, each: &mut impl FnMut(Position)) {
        let sizes = self
            .sizes
            .into_iter()
            .map(|size| size.try_into().unwrap_or(u16::MAX));
        if let Ok(piles) = Partition::new(sizes) {
            each(Position {
                piles,
                slot: self.slot,
                line: self.line,
                last_line: self.last_line,
                boundaries: self.boundaries,
            });
        }
    }
}

/// Whether `line` has three lists or more of as many cards, as in `5 1 -> 4 2 -> 3 2 1`.
fn is_whole_game(line: &Line) -> bool {
    let mut lists = line.lists(Kind::Number);
    let Some(first) = lists.next() else {
        return false;
    };
    let mut alike = lists.filter(|list| list[0].label == first[0].label && sum(list) == sum(first));
    alike.nth(1).is_some()
}
