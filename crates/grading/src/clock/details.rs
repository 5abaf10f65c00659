//! What is printed with each move: the pile that the card goes to, and the cards face up there.

use cards::Card;
use clock::Game;
use itertools::Itertools;

use super::checks::{DESTINATIONS, FACE_UP_LISTS};
use super::tokens::{card, count_cards};
use crate::{
    Checklist, Evidence, FindingKind, Fit, Kind, Line, Observation, PlainWords, Repeats, Slot,
    Token, hash, once_only,
};

const FACE_UP: PlainWords = PlainWords {
    key: "up faceup",
    filler: "are at cards face in now on pile the there this",
};
/// More lines than this after a move are a board, unless they list a card each.
const MAX_MOVE_LINES: usize = 8;
/// Further numbers of a line are not tried as its pile.
const MAX_PILE_NAMES: usize = 8;

/// A way to number the piles.
#[derive(Clone, Copy)]
enum Numbering {
    /// A pile's number is its rank less this, and may wrap around: the centre may be pile 0.
    Less(usize),
    /// As on a clock, where the last hour is 0.
    Hours,
}

impl Numbering {
    const ALL: [Self; 4] = [Self::Less(0), Self::Less(1), Self::Less(2), Self::Hours];

    fn fits(self, token: &Token, pile: usize, piles: usize) -> bool {
        let printed = token.value as usize;
        match self {
            _ if token.is_negative => false,
            // A word is the rank itself.
            Self::Less(_) if token.kind == Kind::Name => printed == pile,
            Self::Less(shift) => printed <= piles + 1 && (printed + shift) % piles == pile % piles,
            Self::Hours if pile == piles => printed + 1 >= piles,
            Self::Hours => printed == pile % (piles - 1),
        }
    }

    fn number_of(self, pile: usize, piles: usize) -> usize {
        match self {
            Self::Less(0) | Self::Hours => pile,
            Self::Less(shift) => (piles + pile - shift) % piles,
        }
    }
}

/// One move that has lines of its own.
pub(super) struct PrintedMove<'a> {
    pub(super) game: &'a Game,
    pub(super) index: usize,
    /// From its own line to the next move's.
    pub(super) lines: &'a [Line<'a>],
}

impl PrintedMove<'_> {
    fn card(&self) -> Card {
        self.game.turned()[self.index]
    }

    /// The cards face up at its pile afterwards.
    fn face_up(&self) -> Vec<Card> {
        self.game
            .face_up_at(self.card().rank.number(), self.index + 1)
            .collect()
    }
}

/// A list of cards, along one line or down several.
struct CardList<'a> {
    slot: Slot,
    line: &'a Line<'a>,
    cards: Vec<Card>,
    is_named: bool,
}

/// What the moves so far show.
#[derive(Default)]
pub(super) struct Details {
    destinations: Evidence,
    face_up_lists: Evidence,
    /// The outlines of moves that turn the first card of a rank, and the last.
    first_of_a_rank: Repeats,
    last_of_a_rank: Repeats,
    has_number: bool,
    has_many_cards: bool,
    first_line: Option<usize>,
}

impl Details {
    pub(super) fn add(&mut self, printed: &PrintedMove) {
        self.add_destination(printed);
        self.add_face_up_list(printed);
    }

    /// Which number or word of a move's lines is the pile of its card.
    fn add_destination(&mut self, printed: &PrintedMove) {
        let turned = printed.card();
        let pile = turned.rank.number();
        let piles = printed.game.centre();
        let has_board = printed.lines.len() > MAX_MOVE_LINES;
        let lines = if has_board {
            &printed.lines[..1]
        } else {
            printed.lines
        };
        for line in once_only(lines) {
            let tokens = line
                .tokens
                .iter()
                .filter(|token| token.kind != Kind::Card)
                .take(MAX_PILE_NAMES)
                .collect_vec();
            for (place, token) in tokens.iter().enumerate() {
                let slot = line.shape.at(tokens.len()).at(place);
                for (reading, numbering) in Numbering::ALL.into_iter().enumerate() {
                    let fit = if numbering.fits(token, pile, piles) {
                        Fit::Right
                    } else {
                        Fit::Far
                    };
                    let seen = Observation {
                        reading,
                        ..Observation::of_small(slot, pile, fit)
                    };
                    self.destinations.add(seen, || {
                        let named = &line.text[token.span.clone()];
                        let own = numbering.number_of(pile, piles);
                        let message =
                            format!("{turned:#} is sent to pile {named}, but its pile is {own}.");
                        DESTINATIONS.fault(FindingKind::WrongDestination, line.number, message)
                    });
                }
            }
        }
    }

    /// Which list in a move's lines is the cards face up where it ends.
    fn add_face_up_list(&mut self, printed: &PrintedMove) {
        let right = printed.face_up();
        // A list of one cannot be told from the card turned.
        if right.len() < 2 {
            return;
        }
        let lists = rows(printed.lines)
            .into_iter()
            .chain(columns(printed.lines));
        let mut earlier_slots = Vec::new();
        for list in lists.filter(|list| list.cards.contains(&printed.card())) {
            // In a row of a table, the card turned and the list have no words to tell them apart.
            let place = earlier_slots
                .iter()
                .filter(|&&slot| slot == list.slot)
                .count();
            earlier_slots.push(list.slot);
            let slot = list.slot.at(place);
            let fit = if list.cards.iter().any(|card| !right.contains(card)) {
                Fit::Other
            } else if right.iter().all(|card| list.cards.contains(card)) {
                Fit::Right
            } else {
                Fit::Far
            };
            let seen = Observation {
                is_named: list.is_named,
                ..Observation::of_small(slot, printed.index, fit)
            };
            self.face_up_lists.add(seen, || {
                let given = list.cards.iter().format(" ");
                let message = format!(
                    "The face-up cards are given as {given:#}, not {:#}.",
                    right.iter().format(" ")
                );
                FACE_UP_LISTS.fault(FindingKind::WrongFaceUpList, list.line.number, message)
            });
        }
    }

    /// Notes how much room a move's lines have, in whatever notation.
    pub(super) fn add_outline(&mut self, printed: &PrintedMove) {
        let suits = printed.game.size().suits();
        let outline = hash(printed.lines.iter().map(Line::outline));
        match printed.face_up().len() {
            1 => self.first_of_a_rank.add(outline),
            cards if cards == suits => self.last_of_a_rank.add(outline),
            _ => {}
        }
        let mut tokens = printed.lines.iter().flat_map(|line| &line.tokens);
        self.has_number |= tokens.any(|token| token.kind != Kind::Card);
        self.has_many_cards |= printed.lines.iter().map(count_cards).sum::<usize>() > 2 * suits;
        self.first_line.get_or_insert(printed.lines[0].number);
    }

    pub(super) fn decide(&self, checklist: &mut Checklist) {
        self.destinations.decide(DESTINATIONS, checklist);
        self.face_up_lists.decide(FACE_UP_LISTS, checklist);
        // A board may show both, and moves that vary may do so in words that we do not know.
        let Some(usual) = self
            .first_of_a_rank
            .majority()
            .filter(|_| !self.has_many_cards)
        else {
            return;
        };
        if !self.has_number {
            checklist.add_if_not_seen(DESTINATIONS.not_printed(self.first_line));
        }
        // However a list is written, four cards take more room than one.
        if self.last_of_a_rank.majority() == Some(usual) {
            checklist.add_if_not_seen(FACE_UP_LISTS.not_printed(self.first_line));
        }
    }
}

fn rows<'a>(lines: &'a [Line<'a>]) -> Vec<CardList<'a>> {
    let mut rows = Vec::new();
    for line in lines {
        for list in line.lists(Kind::Card) {
            let words = &line.text[..list[0].span.start];
            let is_after_the_move = line.number > lines[0].number;
            rows.push(CardList {
                slot: line.shape.after(list[0].label),
                line,
                cards: list.iter().map(card).collect(),
                is_named: is_after_the_move && words.contains("cards") && FACE_UP.fit(words),
            });
        }
    }
    rows
}

/// The lists that have a line for each card, below the move's own.
fn columns<'a>(lines: &'a [Line<'a>]) -> Vec<CardList<'a>> {
    let stretches = lines[1..].chunk_by(|one, next| one.shape == next.shape);
    let columns = stretches
        .filter(|stretch| stretch.len() > 1 && stretch.iter().all(|line| count_cards(line) == 1));
    columns
        .map(|stretch| CardList {
            slot: stretch[0].shape.whole(),
            line: &stretch[0],
            cards: stretch
                .iter()
                .flat_map(|line| line.all(Kind::Card))
                .map(card)
                .collect(),
            is_named: false,
        })
        .collect()
}
