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

/// The piles of a position that goes on over several lines.
struct Unfinished {
    sizes: Vec<u32>,
    shape: u64,
    /// The first number of its last line, if there were two.
    pile_number: Option<u32>,
    line: usize,
    last_line: usize,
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
        for line in lines {
            let line = line.borrow();
            boundaries += usize::from(is_boundary(line));
            if !matches!(self, Self::Column | Self::Block | Self::Stars) {
                let is_game = is_whole_game(line);
                for (sizes, place) in self.along(line, is_game).into_iter().zip(0..) {
                    let slot = hash([line.shape, if is_game { 0 } else { place }]);
                    let line = line.number;
                    partition(&sizes).into_iter().for_each(|piles| {
                        each(Position { piles, slot, line, last_line: line, boundaries })
                    });
                }
                continue;
            }
            let (pile_number, sizes) = self.down(line);
            let goes_on = |open: &Unfinished| {
                let follows = open.pile_number.zip(pile_number).map(|(before, now)| before < now);
                open.shape == line.shape && follows.unwrap_or(open.last_line + 1 == line.number)
            };
            open.take_if(|open| !goes_on(open))
                .and_then(Unfinished::finish)
                .into_iter()
                .for_each(&mut each);
            let shape = line.shape;
            let line = line.number;
            let open = open.get_or_insert(Unfinished {
                sizes: Vec::new(),
                shape,
                pile_number,
                line,
                last_line: line,
                boundaries,
            });
            open.sizes.extend(sizes);
            open.pile_number = pile_number;
            open.last_line = line;
        }
        open.and_then(Unfinished::finish).into_iter().for_each(each);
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
            Self::Pairs => {
                vec![line.tokens.rchunks_exact(2).map(|pair| pair[1].value).collect()]
            }
            _ if is_game => line.lists(Kind::Number).map(from_list).collect(),
            _ => line.lists(Kind::Number).take(MOST_LISTS).map(from_list).collect(),
        }
    }

    /// The number of the pile on `line`, if it has one, and the sizes that the line adds.
    fn down(self, line: &Line) -> (Option<u32>, Vec<u32>) {
        let numbers: Vec<u32> = line.numbers().collect();
        match (self, &numbers[..]) {
            (Self::Stars, _) => {
                (numbers.first().copied(), vec![line.text.matches(STARS).count() as u32])
            }
            (Self::Column, &[pile, .., size]) => (Some(pile), vec![size]),
            _ => (None, numbers),
        }
    }
}

impl Unfinished {
    fn finish(self) -> Option<Position> {
        let Self { sizes, shape, line, last_line, boundaries, .. } = self;
        Some(Position { piles: partition(&sizes)?, slot: shape, line, last_line, boundaries })
    }
}

/// Whether `line` has three lists or more of as many cards, as in `5 1 -> 4 2 -> 3 2 1`.
fn is_whole_game(line: &Line) -> bool {
    let cards = |list: &[Token]| list.iter().map(|token| u64::from(token.value)).sum::<u64>();
    let mut lists = line.lists(Kind::Number);
    let Some(first) = lists.next() else { return false };
    let is_alike = |list: &&[Token]| list[0].label == first[0].label && cards(list) == cards(first);
    lists.filter(is_alike).nth(1).is_some()
}

fn partition(sizes: &[u32]) -> Option<Partition> {
    Partition::new(sizes.iter().map(|&size| size.try_into().unwrap_or(u16::MAX))).ok()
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
