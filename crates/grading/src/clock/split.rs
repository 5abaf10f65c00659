//! Cutting a transcript into games.

use std::collections::VecDeque;
use std::ops::Range;

use cards::{Card, DeckSize, Notation};
use itertools::Itertools;

use super::arrangement::{Grouping, groupings};
use super::closing::Claim;
use super::tokens::{cards_of, count_cards, read_line};
use crate::{Line, Section, Shape, Transcript};

/// A game with a board after each move takes a tenth of this. The rest is passed over.
const MAX_GAME_BYTES: usize = 1 << 19;
/// How far apart the first and last line of a deal may be.
const MAX_DEAL_LINES: usize = 250;
/// The deck may be printed once or twice before the deal is.
const MAX_CANDIDATES: usize = 4;
/// So few lines without cards, amid rows of cards, end one print statement and start another.
const MAX_LINES_BETWEEN: usize = 2;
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
struct DealLine {
    shape: Shape,
    cards: usize,
}

impl DealLine {
    fn of(line: &Line) -> Self {
        Self {
            shape: line.shape,
            cards: count_cards(line),
        }
    }
}

/// All the cards, printed as a deal is. It is a new deal, or a board of the game in play.
struct Tableau {
    lines: Range<usize>,
    cards: Vec<Card>,
    /// How many cards are named between the last tableau and this one.
    cards_before: usize,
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
        filled.map(|index| read_line(&self.notation, self.transcript, index))
    }

    /// As many of the lines in `range` as one game can have.
    pub(super) fn game_lines(&self, range: Range<usize>) -> Vec<Line<'a>> {
        let max_end = self.transcript.end_within(range.start, MAX_GAME_BYTES);
        self.lines(range.start..range.end.min(max_end)).collect()
    }

    pub(super) fn printed(&self, span: &Span) -> Printed<'a> {
        let section = &self.transcript.sections()[self.transcript.section_of(span.deal.start)];
        let border = if span.end < section.lines.end {
            Border::NextGame
        } else if section.may_be_cut {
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
        let mut follows_stray_cards = false;
        while start < lines.len() && candidates.len() < MAX_CANDIDATES {
            let (before, rest) = lines.split_at(start);
            let Some(deal) = self
                .deal_at(rest)
                .filter(|deal| !self.is_won_board(deal, before))
                .filter(|deal| !self.may_come_of_a_cut(deal, follows_stray_cards))
            else {
                follows_stray_cards |= count_cards(&rest[0]) > 0;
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

    /// Whether a deck's worth of `lines` may be there only because a saved file starts within a game:
    /// a board with uneven piles, or the end of one print statement and the start of another.
    fn may_come_of_a_cut(&self, lines: &[Line], follows_stray_cards: bool) -> bool {
        if !self.transcript.is_saved() {
            return false;
        }
        let (rows, between): (Vec<&Line>, Vec<&Line>) =
            lines.iter().partition(|line| count_cards(line) > 0);
        let is_uneven = !rows.iter().map(|row| count_cards(row)).all_equal();
        if cards_of(lines).into_iter().all_unique() {
            is_uneven && follows_stray_cards
        } else {
            // A heading for each pile is no interruption.
            let is_interrupted = (1..=MAX_LINES_BETWEEN).contains(&between.len());
            is_uneven || is_interrupted
        }
    }

    /// The first of `lines`, if those may be a deal.
    fn deal_at<'b>(&self, lines: &'b [Line<'a>]) -> Option<&'b [Line<'a>]> {
        let (deal, later) = lines.split_at(self.lines_of_a_deck(lines)?);
        let cards_by_shape = deal
            .iter()
            .map(|line| (line.shape, count_cards(line)))
            .into_grouping_map()
            .sum();
        // A print statement with less than a pile is about something else.
        let has_stray = cards_by_shape
            .values()
            .any(|cards| (1..self.size.suits()).contains(cards));
        if has_stray {
            return None;
        }
        let different = cards_of(deal).into_iter().unique().count();
        if different == self.size.cards() {
            return Some(deal);
        }
        // Moves that name each card twice are no deal, but cards drawn with replacement are.
        let is_mostly_different = 2 * different > self.size.cards();
        (is_mostly_different && !breaks_off(deal, later)).then_some(deal)
    }

    /// How many of the first `lines` have exactly a deck's worth of cards, if any do.
    fn lines_of_a_deck(&self, lines: &[Line]) -> Option<usize> {
        if count_cards(&lines[0]) == 0 {
            return None;
        }
        let mut cards = 0;
        for (index, line) in lines.iter().take(MAX_DEAL_LINES).enumerate() {
            cards += count_cards(line);
            if cards >= self.size.cards() {
                return (cards == self.size.cards()).then_some(index + 1);
            }
        }
        None
    }

    /// The games before line `end` whose deals are printed like `model`.
    pub(super) fn split_at_deals(&self, model: &[Line], end: usize) -> Vec<Span> {
        let runs = self
            .transcript
            .sections()
            .iter()
            .map(|section| &section.lines);
        runs.flat_map(|run| self.deals_within(run.start..run.end.min(end), model))
            .collect()
    }

    fn deals_within(&self, range: Range<usize>, model: &[Line]) -> Vec<Span> {
        let end = range.end;
        let groupings = groupings(model, self.size);
        let mut spans: Vec<Span> = Vec::new();
        let mut dealt = Vec::new();
        for tableau in self.tableaus_within(range, model) {
            let is_new_game = if tableau.cards == dealt {
                // The board stays the same while kings come from the centre.
                tableau.cards_before > self.size.suits()
            } else {
                spans.is_empty() || !self.is_board(&tableau.cards, &dealt, &groupings)
            };
            if is_new_game {
                add_game(&mut spans, tableau.lines, end);
                dealt = tableau.cards;
            }
        }
        spans
    }

    /// Each stretch of the lines in `range` that is printed like `model`.
    fn tableaus_within(&self, range: Range<usize>, model: &[Line]) -> Vec<Tableau> {
        let wanted: Vec<DealLine> = model.iter().map(DealLine::of).collect();
        // The very first line may have lost its first words. The other rows still tell a deal.
        let may_be_cut = self.transcript.may_start_within(model[0].number);
        let unsure_rows = usize::from(may_be_cut && model.len() > 1);
        let mut tableaus = Vec::new();
        let mut recent: VecDeque<(DealLine, Line)> = VecDeque::new();
        let mut cards_before = 0;
        for line in self.lines(range) {
            recent.push_back((DealLine::of(&line), line));
            if recent.len() > wanted.len() {
                cards_before += recent.pop_front().map_or(0, |(row, _)| row.cards);
            }
            let rows = recent.iter().map(|(row, _)| row);
            let is_like_model = recent.len() == wanted.len()
                && recent[0].0.cards == wanted[0].cards
                && rows.skip(unsure_rows).eq(&wanted[unsure_rows..]);
            if is_like_model {
                let lines: Vec<Line> = recent.drain(..).map(|(_, line)| line).collect();
                tableaus.push(Tableau {
                    lines: lines[0].number - 1..lines[lines.len() - 1].number,
                    cards: cards_of(&lines),
                    cards_before,
                });
                cards_before = 0;
            }
        }
        tableaus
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
        for Section { lines, .. } in self.transcript.sections() {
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

/// Whether the `later` lines go on with a print statement that starts within `deal`. Where a file
/// has lost its top, the end of one statement and the start of another may make a deck's worth.
fn breaks_off(deal: &[Line], later: &[Line]) -> bool {
    let Some(next) = later.iter().find(|line| count_cards(line) > 0) else {
        return false;
    };
    next.shape != deal[0].shape && deal.iter().any(|line| line.shape == next.shape)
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
