//! The ways in which a program may print a position.

use std::borrow::Borrow;

use grading::{Kind, Line, Token, hash};

use crate::partition::Partition;

/// Further lists of a line are passed over, unless it is a whole game.
const MOST_LISTS: usize = 6;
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

/// Numbers that may be the piles.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub(super) piles: Partition,
    /// Equal for one place in one print statement.
    pub(super) slot: u64,
    /// Its first and last line.
    pub(super) line: usize,
    pub(super) last_line: usize,
    /// How many lines up to here are of a kind that is never seen between two moves.
    pub(super) boundaries: usize,
}

/// The numbers of a position, which may go on over more lines.
struct Unfinished {
    sizes: Vec<u32>,
    slot: u64,
    /// Its first and its last so far.
    lines: [usize; 2],
    boundaries: usize,
}

impl View {
    /// The most usual first.
    pub(super) const ALL: [Self; 8] = [
        Self::List,
        Self::ListAfterNumber,
        Self::ListBeforeNumber,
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
        let mut boundaries = 0;
        let mut open: Option<Unfinished> = None;
        let mut pile_before: Option<u32> = None;
        for line in lines {
            let line = line.borrow();
            boundaries += usize::from(is_boundary(line));
            let (shape, number) = (line.shape, line.number);
            let start = |sizes, slot| Unfinished {
                sizes,
                slot,
                lines: [number; 2],
                boundaries,
            };
            if !matches!(self, Self::Column | Self::Block | Self::Stars) {
                let is_game = is_whole_game(line);
                for (sizes, place) in self.along(line, is_game).into_iter().zip(0..) {
                    start(sizes, hash([shape, if is_game { 0 } else { place }])).finish(&mut each);
                }
                continue;
            }
            let (pile_number, sizes) = self.down(line);
            let counts_on = pile_before
                .zip(pile_number)
                .map(|(before, now)| before < now);
            let goes_on = |open: &Unfinished| {
                open.slot == shape && counts_on.unwrap_or(open.lines[1] + 1 == number)
            };
            if let Some(ended) = open.take_if(|open| !goes_on(open)) {
                ended.finish(&mut each);
            }
            let open = open.get_or_insert(start(Vec::new(), shape));
            open.sizes.extend(sizes);
            (open.lines[1], pile_before) = (number, pile_number);
        }
        open.into_iter().for_each(|last| last.finish(&mut each));
    }

    /// The positions within `line`.
    fn along(self, line: &Line, is_game: bool) -> Vec<Vec<u32>> {
        let from_list = |list: &[Token]| {
            let piles = match self {
                Self::ListAfterNumber => &list[1..],
                Self::ListBeforeNumber => &list[..list.len() - 1],
                _ => list,
            };
            piles.iter().map(|token| token.value).collect()
        };
        match self {
            Self::Line => vec![line.numbers().collect()],
            Self::Pairs => vec![
                line.tokens
                    .rchunks_exact(2)
                    .map(|pair| pair[1].value)
                    .collect(),
            ],
            _ if is_game => line.lists(Kind::Number).map(from_list).collect(),
            _ => line
                .lists(Kind::Number)
                .take(MOST_LISTS)
                .map(from_list)
                .collect(),
        }
    }

    /// The number of the pile on `line`, if it has one, and the sizes that the line adds.
    fn down(self, line: &Line) -> (Option<u32>, Vec<u32>) {
        let numbers: Vec<u32> = line.numbers().collect();
        let stars = || vec![line.text.matches(STARS).count() as u32];
        match (self, &numbers[..]) {
            (Self::Stars, _) => (numbers.first().copied(), stars()),
            (Self::Column, &[pile, .., size]) => (Some(pile), vec![size]),
            _ => (None, numbers),
        }
    }
}

impl Unfinished {
    /// Hands it to `each`, unless it has no cards or too many.
    fn finish(self, each: &mut impl FnMut(Position)) {
        let Self {
            sizes,
            slot,
            lines: [line, last_line],
            boundaries,
        } = self;
        let sizes = sizes
            .into_iter()
            .map(|size| size.try_into().unwrap_or(u16::MAX));
        if let Ok(piles) = Partition::new(sizes) {
            each(Position {
                piles,
                slot,
                line,
                last_line,
                boundaries,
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
    let is_alike = |list: &&[Token]| list[0].label == first[0].label && sum(list) == sum(first);
    lists.filter(is_alike).nth(1).is_some()
}

pub(super) fn sum(list: &[Token]) -> u64 {
    list.iter().map(|token| u64::from(token.value)).sum()
}

/// Whether every pile of `part` is one of `whole`.
pub(super) fn is_within(part: &[u16], whole: &[u16]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|pile| rest.any(|other| other == pile))
}

/// Whether `after` would follow from `before` if its new pile had another size.
pub(super) fn is_near(before: &Partition, after: &Partition) -> bool {
    let (before, after) = (before.piles(), after.piles());
    let kept = before.partition_point(|&pile| pile > 1);
    let mut rest = after.iter();
    before.len() > 1
        && after.len() == kept + 1
        && before[..kept].iter().all(|pile| rest.any(|other| other + 1 == *pile))
        // A deal may be printed as it grows.
        && !is_within(before, after)
}
