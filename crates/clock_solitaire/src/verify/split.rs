//! Cutting a transcript into games.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use cards::{Card, DeckSize};
use grading::{Line, Part, Transcript};

use super::arrangement::{Grouping, groupings};
use super::closing::Claim;
use super::notation::{Notation, cards_of, count_cards};

/// A game with a board after each move takes a tenth of this. The rest is passed over.
const MAX_GAME_BYTES: usize = 1 << 19;
/// How far apart the first and last line of a deal may be.
const MAX_DEAL_LINES: usize = 250;
/// The deck may be printed once or twice before the deal is.
const MAX_CANDIDATES: usize = 4;
/// In a smaller deck, a new deal could look like a board of the last one by chance.
const MIN_CARDS_FOR_BOARDS: usize = 40;

/// A transcript, and how to read its cards.
pub(super) struct Reader<'a> {
    pub(super) transcript: &'a Transcript,
    notation: Notation,
    size: DeckSize,
}

/// The lines of one game, by their index.
#[derive(Clone)]
pub(super) struct Span {
    /// Empty if no deal is printed.
    pub(super) deal: Range<usize>,
    pub(super) end: usize,
}

/// The text of one game.
pub(super) struct Printed<'a> {
    pub(super) deal: Vec<Line<'a>>,
    /// Up to the next game's deal.
    pub(super) rest: Vec<Line<'a>>,
    pub(super) border: Border,
}

/// What ends the text of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Border {
    NextGame,
    EndOfRun,
    /// The end of a file or of a run that failed, so that more of the game may be missing.
    Cut,
}

/// What one line of a deal has in common with that line of every other deal.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Row {
    shape: u64,
    cards: usize,
}

impl Row {
    fn of(line: &Line) -> Self {
        Self {
            shape: line.shape,
            cards: count_cards(line),
        }
    }
}

/// Whether each of `lines` that has cards has `width` of them.
pub(super) fn has_rows_of(lines: &[Line], width: usize) -> bool {
    width > 1
        && lines
            .iter()
            .all(|line| [0, width].contains(&count_cards(line)))
}

impl<'a> Reader<'a> {
    pub(super) fn new(transcript: &'a Transcript, size: DeckSize) -> Self {
        Self {
            transcript,
            notation: Notation::of(transcript.text(), size),
            size,
        }
    }

    /// Those of the lines in `range` that are not blank.
    fn lines(&self, range: Range<usize>) -> impl Iterator<Item = Line<'a>> {
        let filled = self.transcript.filled(range);
        filled.map(|index| self.notation.read(self.transcript, index))
    }

    /// As many of the lines in `range` as one game can have.
    pub(super) fn game_lines(&self, range: Range<usize>) -> Vec<Line<'a>> {
        let max_end = self.transcript.end_within(range.start, MAX_GAME_BYTES);
        self.lines(range.start..range.end.min(max_end)).collect()
    }

    pub(super) fn printed(&self, span: &Span) -> Printed<'a> {
        let part = &self.transcript.parts()[self.transcript.part_of(span.deal.start)];
        let border = if span.end < part.lines.end {
            Border::NextGame
        } else if part.may_be_cut {
            Border::Cut
        } else {
            Border::EndOfRun
        };
        Printed {
            deal: self.lines(span.deal.clone()).collect(),
            rest: self.game_lines(span.deal.end..span.end),
            border,
        }
    }

    /// The first few stretches of lines that hold a deck's worth of cards.
    pub(super) fn candidate_deals(&self) -> Vec<Vec<Line<'a>>> {
        let lines = self.game_lines(0..self.transcript.lines());
        let mut candidates = Vec::new();
        let mut start = 0;
        while start < lines.len() && candidates.len() < MAX_CANDIDATES {
            let (before, rest) = lines.split_at(start);
            let Some(deal) = self
                .deal_at(rest)
                .filter(|deal| !self.is_won_board(deal, before))
            else {
                start += 1;
                continue;
            };
            start += deal.len();
            candidates.push(deal.to_vec());
            // After a row for each pile, any other is a board.
            if has_rows_of(deal, self.size.suits()) {
                break;
            }
        }
        candidates
    }

    /// Whether some stretch of `lines` may be a deal.
    pub(super) fn has_a_deal(&self, lines: &[Line<'a>]) -> bool {
        (0..lines.len()).any(|start| self.deal_at(&lines[start..]).is_some())
    }

    /// Whether `deck` is sorted by rank, and comes after other cards.
    fn is_won_board(&self, deck: &[Line], before: &[Line]) -> bool {
        let stretches = cards_of(deck)
            .chunk_by(|one, next| one.rank == next.rank)
            .count();
        stretches == self.size.ranks() && before.iter().any(|line| count_cards(line) > 0)
    }

    /// The first of `lines`, if those may be a deal.
    fn deal_at<'b>(&self, lines: &'b [Line<'a>]) -> Option<&'b [Line<'a>]> {
        if count_cards(&lines[0]) == 0 {
            return None;
        }
        let mut by_shape: HashMap<u64, usize> = HashMap::new();
        let mut total = 0;
        let mut length = 0;
        while total < self.size.cards() && length < MAX_DEAL_LINES {
            let Row { shape, cards } = Row::of(lines.get(length)?);
            *by_shape.entry(shape).or_default() += cards;
            total += cards;
            length += 1;
        }
        let deal = &lines[..length];
        // A print statement with less than a pile is about something else.
        let has_stray = by_shape
            .values()
            .any(|cards| (1..self.size.suits()).contains(cards));
        // Moves that name each card twice are no deal, but cards drawn with replacement are.
        let different: HashSet<Card> = cards_of(deal).into_iter().collect();
        let is_mostly_different = 2 * different.len() > total;
        let is_whole_deck = different.len() == total;
        // Where a file has lost its top, the end of one print statement and the start of another
        // may have a deck's worth of cards between them.
        let mut later = lines[length..].iter().filter(|line| count_cards(line) > 0);
        let breaks_off = later
            .next()
            .is_some_and(|next| next.shape != deal[0].shape && by_shape.contains_key(&next.shape));
        let is_plausible = is_whole_deck || is_mostly_different && !breaks_off;
        (total == self.size.cards() && is_plausible && !has_stray).then_some(deal)
    }

    /// The games before line `end` whose deals are printed like `model`.
    pub(super) fn split_at_deals(&self, model: &[Line], end: usize) -> Vec<Span> {
        let runs = self.transcript.parts().iter().map(|part| &part.lines);
        runs.flat_map(|run| self.deals_within(run.start..run.end.min(end), model))
            .collect()
    }

    fn deals_within(&self, range: Range<usize>, model: &[Line]) -> Vec<Span> {
        let end = range.end;
        let wanted: Vec<Row> = model.iter().map(Row::of).collect();
        // The very first line may have lost its first words. The other rows still tell a deal.
        let may_be_cut = self.transcript.is_saved() && model[0].number == 1;
        let unsure_rows = usize::from(may_be_cut && model.len() > 1);
        let groupings = groupings(model, self.size);
        let mut spans: Vec<Span> = Vec::new();
        let mut recent: VecDeque<(Row, Line)> = VecDeque::new();
        let mut dealt = Vec::new();
        let mut cards_between = 0;
        for line in self.lines(range) {
            recent.push_back((Row::of(&line), line));
            if recent.len() > wanted.len() {
                cards_between += recent.pop_front().map_or(0, |(row, _)| row.cards);
            }
            let rows = recent.iter().map(|(row, _)| row);
            let is_like_model = recent.len() == wanted.len()
                && recent[0].0.cards == wanted[0].cards
                && rows.skip(unsure_rows).eq(&wanted[unsure_rows..]);
            if !is_like_model {
                continue;
            }
            let lines: Vec<Line> = recent.drain(..).map(|(_, line)| line).collect();
            let cards = cards_of(&lines);
            let is_new = if cards == dealt {
                // The board stays the same while kings come from the centre.
                cards_between > self.size.suits()
            } else {
                spans.is_empty() || !self.is_board(&cards, &dealt, &groupings)
            };
            if is_new {
                add_game(
                    &mut spans,
                    lines[0].number - 1..lines[lines.len() - 1].number,
                    end,
                );
                dealt = cards;
            }
            cards_between = 0;
        }
        spans
    }

    /// Whether `cards` show the game `dealt` later on.
    fn is_board(&self, cards: &[Card], dealt: &[Card], groupings: &[Grouping]) -> bool {
        let mut groupings = groupings.iter();
        self.size.cards() >= MIN_CARDS_FOR_BOARDS
            && groupings.any(|piles| {
                piles
                    .iter()
                    .all(|places| may_be_same_pile(places, cards, dealt))
            })
    }

    /// With no deal to go by, a game ends after its last king or its result. `turned` finds the
    /// card that a line turns.
    pub(super) fn split_at_ends(&self, turned: impl Fn(&Line) -> Option<Card>) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for Part { lines, .. } in self.transcript.parts() {
            let mut kings_left = 0;
            for line in self.lines(lines.clone()) {
                let Some(card) = turned(&line) else {
                    if Claim::of(&line).is_some() {
                        kings_left = 0;
                    }
                    continue;
                };
                if kings_left == 0 {
                    add_game(&mut spans, line.number - 1..line.number - 1, lines.end);
                    kings_left = self.size.suits();
                }
                kings_left -= usize::from(card.rank.number() == self.size.ranks());
            }
        }
        spans
    }
}

/// Whether the `cards` at these `places` are those `dealt` there, but for cards of one rank.
fn may_be_same_pile(places: &[usize], cards: &[Card], dealt: &[Card]) -> bool {
    let now = places.iter().map(|&place| cards[place]);
    let mut new = now.filter(|card| places.iter().all(|&place| dealt[place] != *card));
    new.next()
        .is_none_or(|first| new.all(|card| card.rank == first.rank))
}

/// Adds a game that may reach to `end`, and ends the one before it.
fn add_game(spans: &mut Vec<Span>, deal: Range<usize>, end: usize) {
    if let Some(last) = spans.last_mut() {
        last.end = last.end.min(deal.start);
    }
    spans.push(Span { deal, end });
}
