//! Cutting a transcript into games.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use cards::{Card, DeckSize};
use grading::{Kind, Line, Part, Transcript};

use super::arrangement::groupings;
use super::closing::Claim;
use super::notation::{Notation, cards_of};

/// A game with a board after each move takes a tenth of this. The rest is passed over.
const MAX_GAME_BYTES: usize = 1 << 19;
/// How far apart the first and last line of a deal may be.
const MAX_DEAL_LINES: usize = 250;
/// The deck may be printed once or twice before the deal is.
const MOST_CANDIDATES: usize = 4;

/// A transcript, and how to read its cards.
pub(super) struct Reader<'a> {
    pub(super) transcript: &'a Transcript,
    pub(super) notation: Notation,
    pub(super) size: DeckSize,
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

/// Whether each of `lines` that has cards has `width` of them.
pub(super) fn has_rows_of(lines: &[Line], width: usize) -> bool {
    width > 1
        && lines
            .iter()
            .all(|line| [0, width].contains(&line.all(Kind::Card).count()))
}

impl<'a> Reader<'a> {
    /// Those of the lines in `range` that are not blank.
    fn lines(&self, range: Range<usize>) -> impl Iterator<Item = Line<'a>> {
        let filled = range.filter(|&index| !self.transcript.line(index).is_empty());
        filled.map(|index| self.notation.read(self.transcript, index))
    }

    /// As many of the lines in `range` as one game can have.
    pub(super) fn game_lines(&self, range: Range<usize>) -> Vec<Line<'a>> {
        let end = range
            .end
            .min(self.transcript.end_within(range.start, MAX_GAME_BYTES));
        self.lines(range.start..end).collect()
    }

    pub(super) fn printed(&self, span: &Span) -> Printed<'a> {
        let part = &self.transcript.parts()[self.transcript.part_of(span.deal.start)];
        Printed {
            deal: self.lines(span.deal.clone()).collect(),
            rest: self.game_lines(span.deal.end..span.end),
            border: match (span.end == part.lines.end, part.may_be_cut) {
                (false, _) => Border::NextGame,
                (true, false) => Border::EndOfRun,
                (true, true) => Border::Cut,
            },
        }
    }

    /// The first few stretches of lines that hold a deck's worth of cards.
    pub(super) fn candidate_deals(&self) -> Vec<Vec<Line<'a>>> {
        let lines = self.game_lines(0..self.transcript.lines());
        let mut candidates = Vec::new();
        let mut start = 0;
        while start < lines.len() && candidates.len() < MOST_CANDIDATES {
            let is_won_board = |deal: &&[Line]| {
                let cards = cards_of(deal);
                let ranks = cards.chunk_by(|one, next| one.rank == next.rank).count();
                ranks == self.size.ranks() && !cards_of(&lines[..start]).is_empty()
            };
            let deal = self
                .deal_at(&lines[start..])
                .filter(|deal| !is_won_board(deal));
            start += deal.map_or(1, <[Line]>::len);
            candidates.extend(deal.map(<[Line]>::to_vec));
            // After a row for each pile, any other is a board.
            if deal.is_some_and(|deal| has_rows_of(deal, self.size.suits())) {
                break;
            }
        }
        candidates
    }

    fn deal_at<'b>(&self, lines: &'b [Line<'a>]) -> Option<&'b [Line<'a>]> {
        lines[0].all(Kind::Card).next()?;
        let mut by_shape: HashMap<u64, usize> = HashMap::new();
        let mut total = 0;
        let length = 1 + lines.iter().take(MAX_DEAL_LINES).position(|line| {
            let cards = line.all(Kind::Card).count();
            *by_shape.entry(line.shape).or_default() += cards;
            total += cards;
            total >= self.size.cards()
        })?;
        // A print statement with less than a pile is about something else.
        let has_stray = by_shape
            .values()
            .any(|cards| (1..self.size.suits()).contains(cards));
        // Moves that name each card twice are no deal, but cards drawn with replacement are.
        let different: HashSet<Card> = cards_of(&lines[..length]).into_iter().collect();
        (total == self.size.cards() && !has_stray && 2 * different.len() > total)
            .then(|| &lines[..length])
    }

    /// The games before line `end` whose deals are printed like `model`.
    pub(super) fn split_at_deals(&self, model: &[Line], end: usize) -> Vec<Span> {
        let runs = self.transcript.parts().iter().map(|part| &part.lines);
        runs.flat_map(|run| self.deals_within(run.start..run.end.min(end), model))
            .collect()
    }

    fn deals_within(&self, range: Range<usize>, model: &[Line]) -> Vec<Span> {
        let end = range.end;
        let outline = |line: &Line| (line.shape, line.all(Kind::Card).count());
        let wanted: Vec<(u64, usize)> = model.iter().map(outline).collect();
        let groupings = groupings(model, self.size);
        let mut spans: Vec<Span> = Vec::new();
        let mut recent: VecDeque<((u64, usize), Line)> = VecDeque::new();
        let mut dealt = Vec::new();
        let mut cards_between = 0;
        for line in self.lines(range) {
            recent.push_back((outline(&line), line));
            if recent.len() > wanted.len() {
                cards_between += recent.pop_front().map_or(0, |((_, cards), _)| cards);
            }
            if recent.len() < wanted.len() || !recent.iter().map(|entry| &entry.0).eq(&wanted) {
                continue;
            }
            let lines: Vec<Line> = recent.drain(..).map(|entry| entry.1).collect();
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

    /// Whether `cards` show the game `dealt` later on: each pile has only cards that were dealt to
    /// it, and cards of one rank. In a small deck a new deal could look like that by chance.
    fn is_board(&self, cards: &[Card], dealt: &[Card], groupings: &[Vec<Vec<usize>>]) -> bool {
        let could_follow = |places: &Vec<usize>| {
            let is_new = |card: &Card| places.iter().all(|&place| dealt[place] != *card);
            let mut new = places.iter().map(|&place| cards[place]).filter(is_new);
            new.next()
                .is_none_or(|first| new.all(|card| card.rank == first.rank))
        };
        self.size.cards() >= 40 && groupings.iter().any(|piles| piles.iter().all(could_follow))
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

/// Adds a game that may reach to `end`, and ends the one before it.
fn add_game(spans: &mut Vec<Span>, deal: Range<usize>, end: usize) {
    if let Some(last) = spans.last_mut() {
        last.end = last.end.min(deal.start);
    }
    spans.push(Span { deal, end });
}
