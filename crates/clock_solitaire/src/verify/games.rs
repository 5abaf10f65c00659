//! Cutting a transcript into games. A deal is a run of lines with a deck's worth of cards, and all
//! the deals of a file are laid out alike.

use std::ops::Range;

use cards::{Card, DeckSize};

use super::notation::{Notation, bit};

/// A first deal is looked for among so many lines with cards, and so many are tried.
const SEARCHED_LINES: usize = 400;
const MOST_LAYOUTS: usize = 6;

/// The lines that have cards.
pub(super) struct Page {
    pub(super) size: DeckSize,
    pub(super) cards: Vec<Card>,
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) number: usize,
    /// The index of its first card.
    start: usize,
    pub(super) shape: Shape,
    /// A number before its cards.
    pub(super) label: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) cards: usize,
    pub(super) wording: u64,
    /// Whether a line without cards comes just before.
    pub(super) follows_gap: bool,
}

/// The first mention of a card after the deal.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub(super) card: Card,
    /// An index into [`Page::lines`].
    pub(super) line: usize,
}

pub(super) struct Printed {
    /// Indexes into [`Page::lines`].
    pub(super) deal: Range<usize>,
    pub(super) turns: Vec<Turn>,
    /// The number of the first line that is no longer part of it.
    pub(super) end: usize,
}

impl Page {
    pub(super) fn read(text: &str, notation: &Notation, size: DeckSize) -> Self {
        let mut page = Self { size, cards: Vec::new(), lines: Vec::new() };
        for (text, number) in text.lines().zip(1..) {
            let (mentions, wording) = notation.read(text);
            let Some(first) = mentions.first() else { continue };
            let follows_gap = page.lines.last().is_none_or(|last| last.number + 1 < number);
            let label = text[..first.range.start]
                .split(|letter: char| !letter.is_ascii_digit())
                .find_map(|digits| digits.parse().ok());
            let shape = Shape { cards: mentions.len(), wording, follows_gap };
            page.lines.push(Line { number, start: page.cards.len(), shape, label });
            page.cards.extend(mentions.iter().map(|mention| mention.card));
        }
        page
    }

    pub(super) fn cards_of(&self, lines: Range<usize>) -> &[Card] {
        let start = |line: usize| self.lines.get(line).map_or(self.cards.len(), |line| line.start);
        &self.cards[start(lines.start)..start(lines.end)]
    }

    /// The lines from `first` that hold exactly a deck's worth of cards.
    fn block_at(&self, first: usize) -> Option<Range<usize>> {
        let end = self.lines[first].start + self.size.cards();
        let near = &self.lines[first..self.lines.len().min(first + self.size.cards())];
        let lines = first..first + near.partition_point(|line| line.start < end);
        (self.cards_of(lines.clone()).len() == self.size.cards()).then_some(lines)
    }

    /// The place in `lines` of the first card that is there twice.
    pub(super) fn first_repeat(&self, lines: Range<usize>) -> Option<usize> {
        let mut seen = 0;
        self.cards_of(lines).iter().position(|&card| {
            let before = seen;
            seen |= bit(card);
            seen == before
        })
    }

    /// Whether `lines` are plainly set out as piles: as rows, as columns or under headings.
    pub(super) fn is_tabular(&self, lines: Range<usize>) -> bool {
        let (lines, piles, depth) = (&self.lines[lines], self.size.ranks(), self.size.suits());
        let has_even_rows = [piles, depth]
            .iter()
            .any(|&cards| cards > 1 && lines.iter().all(|line| line.shape.cards == cards));
        let mut gaps = lines.iter().enumerate().skip(1);
        has_even_rows
            || lines.len() == self.size.cards()
                && gaps.all(|(at, line)| line.shape.follows_gap == (at % depth == 0))
    }

    /// The blocks near the top that might be the first deal. A printed deck is one too.
    pub(super) fn layouts(&self) -> Vec<Range<usize>> {
        let blocks =
            (0..self.lines.len().min(SEARCHED_LINES)).filter_map(|first| self.block_at(first));
        let whole = blocks.clone().filter(|block| self.first_repeat(block.clone()).is_none());
        let tabular = blocks.filter(|block| self.is_tabular(block.clone()));
        whole
            .take(MOST_LAYOUTS)
            .chain(tabular.take(2))
            .chain(self.lines.first().and_then(|_| self.block_at(0)))
            .collect()
    }

    /// The games whose deals are laid out like `layout`, as far as `most` of them.
    pub(super) fn games(&self, layout: &Range<usize>, most: usize) -> Vec<Printed> {
        let model = &self.lines[layout.clone()];
        let is_tabular = self.is_tabular(layout.clone());
        let has_model_shape = |first: usize| {
            let Some(lines) = self.lines.get(first..first + model.len()) else { return false };
            let start = Shape { follows_gap: model[0].shape.follows_gap, ..lines[0].shape };
            start == model[0].shape
                && (is_tabular || lines[0].shape == start)
                && lines.iter().zip(model).skip(1).all(|(line, other)| line.shape == other.shape)
        };
        // The last few cards of one game may look like the first pile of the next.
        let is_like_model = |first: usize| {
            let is_whole = |first: usize| self.first_repeat(first..first + model.len()).is_none();
            has_model_shape(first)
                && (is_whole(first)
                    || !(first + 1..first + model.len())
                        .any(|later| has_model_shape(later) && is_whole(later)))
        };
        let mut games: Vec<Printed> = Vec::new();
        let (mut at, mut seen, mut is_open) = (0, 0, false);
        while at < self.lines.len() {
            let number = self.lines[at].number;
            let current = games.last_mut().filter(|_| is_open);
            let block = match is_like_model(at) {
                true => Some(at..at + model.len()),
                false => self.block_at(at).filter(|block| {
                    self.first_repeat(block.clone()).is_none() && self.lines[at].shape.follows_gap
                }),
            };
            match (block, current) {
                (Some(block), Some(game)) if self.is_board_of(game, &block) => at = block.end,
                (Some(block), Some(game))
                    if !(is_like_model(at) && is_tabular)
                        && self.may_be_moves_of(game, &block, is_like_model(at)) =>
                {
                    game.take_in(self, at, &mut seen);
                    at += 1;
                }
                (Some(block), current) if is_like_model(at) => {
                    current.into_iter().for_each(|game| game.end = number);
                    // What has no moves after it was only a deck or a board, and part of the game before.
                    if games.pop_if(|game| game.turns.is_empty()).is_some()
                        && let Some(before) = games.last_mut()
                    {
                        before.end = number;
                    }
                    if games.len() == most {
                        return games;
                    }
                    (at, seen, is_open) = (block.end, 0, true);
                    games.push(Printed { deal: block, turns: Vec::new(), end: usize::MAX });
                }
                // A whole deck in another form. What is said right after it may be the result.
                (Some(block), Some(game)) => {
                    game.end = self.lines.get(block.end).map_or(usize::MAX, |line| line.number);
                    (at, is_open) = (at + 1, false);
                }
                (_, current) => {
                    current.into_iter().for_each(|game| game.take_in(self, at, &mut seen));
                    at += 1;
                }
            }
        }
        if games.len() > 1
            && games.pop_if(|game| game.turns.is_empty()).is_some()
            && let Some(before) = games.last_mut()
        {
            before.end = usize::MAX;
        }
        games
    }

    /// The moves of a won game are a whole deck too, and those of a lost one may run on into one.
    fn may_be_moves_of(&self, game: &Printed, block: &Range<usize>, is_like_deal: bool) -> bool {
        let wording = self.lines[block.start].shape.wording;
        game.turns.is_empty()
            || !is_like_deal
                && game.turns.iter().any(|turn| self.lines[turn.line].shape.wording == wording)
    }

    /// Whether `block` shows `game` again: each card is where it was dealt, or with its own rank.
    /// The very same deal is a new game if play starts over.
    fn is_board_of(&self, game: &Printed, block: &Range<usize>) -> bool {
        let (dealt, shown) = (self.cards_of(game.deal.clone()), self.cards_of(block.clone()));
        if dealt == shown {
            return game.turns.first().map(|turn| &turn.card)
                != self.cards_of(block.end..block.end + 1).first();
        }
        let (piles, depth) = (self.size.ranks(), self.size.suits());
        let groupings: [&dyn Fn(usize) -> usize; 2] = [&|at| at / depth, &|at| at % piles];
        // In a small deck, a new deal could look like that by chance.
        self.size.cards() >= 20
            && groupings.iter().any(|pile_at| {
                let mut homes = [None; 14];
                shown.iter().enumerate().all(|(at, card)| {
                    let has_stayed = dealt.iter().position(|other| other == card).map(pile_at)
                        == Some(pile_at(at));
                    has_stayed
                        || *homes[card.rank.number()].get_or_insert(pile_at(at)) == pile_at(at)
                })
            })
    }
}

impl Printed {
    fn take_in(&mut self, page: &Page, line: usize, seen: &mut u64) {
        for &card in page.cards_of(line..line + 1) {
            if *seen & bit(card) == 0 {
                *seen |= bit(card);
                self.turns.push(Turn { card, line });
            }
        }
    }
}
