//! The count of each pile's face-down cards, at the end of a game.

use std::collections::BTreeMap;

use clock::Game;
use itertools::Itertools;

use super::checks::PILE_COUNTS;
use super::closing::Closing;
use crate::{
    Checklist, Evidence, Finding, FindingKind, Fit, Kind, Line, Observation, PlainWords, Repeats,
    Shape, Slot, Token, Transcript, hash,
};

const WORDS: PlainWords = PlainWords {
    key: "down facedown left remain remaining",
    filler: "card cards face has in pile still",
};
/// A pile's count is one of the last so many numbers of its line.
const MAX_COLUMNS: usize = 3;
/// So many lost games show whether a closing changes with the piles.
const MIN_LOSSES: usize = 4;

/// Numbers along a line or down a column, which may be the counts.
struct CountList<'a> {
    slot: Slot,
    line: &'a Line<'a>,
    printed: Vec<i64>,
    /// The number that stands before each of those, which may be its pile.
    labels: Vec<i64>,
    /// The number above a column. A prompt with no line break gives its first line another shape.
    above: Option<i64>,
}

impl<'a> CountList<'a> {
    fn new(slot: Slot, line: &'a Line<'a>) -> Self {
        Self {
            slot,
            line,
            printed: Vec::new(),
            labels: Vec::new(),
            above: None,
        }
    }

    /// The centre is always empty by the end, so it may be left out. One too many may be a slip.
    fn may_be_counts(&self, game: &Game) -> bool {
        let has_each_pile = (game.centre() - 1..=game.centre()).contains(&self.printed.len());
        has_each_pile
            && self
                .printed
                .iter()
                .all(|count| count.abs() <= game.size().suits() as i64 + 1)
    }

    /// The counts that it should have, if it takes the `piles` in this order.
    fn right(&self, game: &Game, piles: &[usize]) -> Vec<i64> {
        let has_centre = self.printed.len() == game.centre();
        counts(
            game,
            piles
                .iter()
                .filter(|&&pile| has_centre || pile != game.centre()),
        )
    }

    /// How it compares with the counts of the `piles` in this order.
    fn observe(&self, closing: &Closing, game: &Game, piles: &[usize]) -> Observation {
        let right = self.right(game, piles);
        let with_above = self.above.iter().chain(&self.printed);
        let fit = if self.printed == right || with_above.eq(&counts(game, piles)) {
            Fit::Right
        } else if closing.is_in_play(self.line) {
            Fit::Other
        } else {
            Fit::Far
        };
        let as_digits = right
            .iter()
            .fold(0, |value, &count| 10 * value + count as u64);
        Observation {
            is_named: WORDS.fit(self.line.text),
            ..Observation::new(self.slot, as_digits, fit)
        }
    }

    fn fault(&self, game: &Game, piles: &[usize]) -> Finding {
        let message = match self.missing_pile(game, piles) {
            Some(pile) => format!("The count of pile {pile} is missing."),
            None => format!(
                "The piles' counts are given as {:?}, but {:?} are face down.",
                self.printed,
                self.right(game, piles)
            ),
        };
        PILE_COUNTS.fault(FindingKind::WrongPileCount, self.line.number, message)
    }

    /// The pile without which it is right. Of several, the one that it does not name.
    fn missing_pile(&self, game: &Game, piles: &[usize]) -> Option<usize> {
        let fitting = piles.iter().copied().filter(|&pile| {
            let others = piles.iter().filter(|&&other| other != pile);
            counts(game, others) == self.printed
        });
        fitting.min_by_key(|&pile| self.labels.contains(&(pile as i64)))
    }
}

/// What the games so far have said of their piles.
#[derive(Default)]
pub(super) struct PileCounts {
    evidence: Evidence,
    /// The outlines of the closings of lost games.
    outlines: Repeats,
    /// Whether a closing has had a number or a card for each pile.
    has_room: bool,
    first_end: Option<usize>,
}

impl PileCounts {
    /// `order` has, for each pile, how many are printed before it in the deal.
    pub(super) fn add(&mut self, closing: &Closing, game: &Game, order: &[usize]) {
        let centre = game.centre();
        let by_rank: Vec<usize> = (1..=centre).collect();
        let as_dealt = by_rank
            .iter()
            .copied()
            .sorted_by_key(|&pile| order.get(pile - 1))
            .collect_vec();
        let centre_first: Vec<usize> = [centre].into_iter().chain(1..centre).collect();

        let lists = rows(closing)
            .into_iter()
            .chain(columns(closing))
            .chain(pairs(closing));
        for list in lists.filter(|list| list.may_be_counts(game)) {
            for (reading, piles) in [&as_dealt, &by_rank, &centre_first].into_iter().enumerate() {
                let seen = Observation {
                    reading,
                    ..list.observe(closing, game, piles)
                };
                self.evidence.add(seen, || list.fault(game, piles));
            }
        }
        if game.face_down() > 0 {
            self.add_outline(closing, game);
        }
    }

    fn add_outline(&mut self, closing: &Closing, game: &Game) {
        // The last move's own lines name a few cards and piles too.
        let tokens = closing.lines.iter().flat_map(|line| &line.tokens);
        let cards = tokens
            .clone()
            .filter(|token| token.kind == Kind::Card)
            .count();
        let numbers = tokens.count() - cards;
        let has_one_for_each_pile = cards.max(numbers) + 1 >= game.centre();
        self.has_room |= closing.is_thinned || has_one_for_each_pile;
        self.outlines
            .add(hash(closing.lines.iter().map(Line::outline)));
        self.first_end = self.first_end.or(closing.end());
    }

    pub(super) fn decide(&self, transcript: &Transcript, checklist: &mut Checklist) {
        self.evidence.decide_closing(PILE_COUNTS, checklist);
        // A closing that changes may list only the piles that have cards left, or draw them.
        let never_changes =
            self.outlines.count() >= MIN_LOSSES && self.outlines.majority().is_some();
        if transcript.is_complete() && never_changes && !self.has_room {
            checklist.add_if_not_seen(PILE_COUNTS.not_printed(self.first_end));
        }
    }
}

fn counts<'a>(game: &Game, piles: impl IntoIterator<Item = &'a usize>) -> Vec<i64> {
    piles
        .into_iter()
        .map(|&pile| game.face_down_at(pile, game.turned().len()) as i64)
        .collect()
}

/// As in `Left: 2 0 1`.
fn rows<'a>(closing: &'a Closing) -> Vec<CountList<'a>> {
    let mut rows = Vec::new();
    for line in &closing.lines {
        for tokens in line.lists(Kind::Number) {
            let slot = line.shape.after(tokens[0].label);
            rows.push(CountList {
                printed: tokens.iter().map(Token::signed).collect(),
                ..CountList::new(slot, line)
            });
        }
    }
    rows
}

/// As in `Pile 1 has 2`, with a line for each pile.
fn columns<'a>(closing: &'a Closing) -> Vec<CountList<'a>> {
    let mut columns: BTreeMap<Slot, CountList> = BTreeMap::new();
    let mut numbers_above: Vec<i64> = Vec::new();
    for line in &closing.lines {
        // They are counted from the right, as a pile may be named by a number or by a word.
        let mut numbers: Vec<i64> = line.all(Kind::Number).map(Token::signed).collect();
        numbers.reverse();
        for (place, &number) in numbers.iter().enumerate().take(MAX_COLUMNS) {
            let slot = line.shape.at(place);
            let above = numbers_above.get(place).copied();
            let column = columns.entry(slot).or_insert(CountList {
                above,
                ..CountList::new(slot, line)
            });
            column.printed.push(number);
            column.labels.extend(numbers.last());
        }
        numbers_above = numbers;
    }
    // The piles' own numbers rise.
    columns
        .into_values()
        .filter(|column| !column.printed.is_sorted_by(|one, next| one < next))
        .collect()
}

/// As in `(1)=2 (2)=0` or `A: 2, K: 0`, with several piles on a line. A total may follow them.
fn pairs<'a>(closing: &'a Closing) -> Vec<CountList<'a>> {
    let mut lists: BTreeMap<Shape, CountList> = BTreeMap::new();
    for line in &closing.lines {
        let has_several_pairs = line.tokens.len() / 2 > 1;
        if !has_several_pairs && !lists.contains_key(&line.shape) {
            continue;
        }
        let list = lists
            .entry(line.shape)
            .or_insert(CountList::new(line.shape.whole(), line));
        for (label, count) in line.tokens.iter().tuples() {
            list.labels.push(label.signed());
            list.printed.push(count.signed());
        }
    }
    lists
        .into_values()
        .filter(|list| list.labels.iter().all_unique())
        .collect()
}
