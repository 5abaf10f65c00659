//! The count of each pile's face-down cards, at the end of a game.

use std::collections::BTreeMap;

use grading::{Evidence, Fit, Kind, Line, Observation, PlainWords, hash};

use super::checks::PILE_COUNTS;
use super::closing::Closing;
use crate::game::Game;

const WORDS: PlainWords = PlainWords {
    key: "down facedown left remain remaining",
    filler: "card cards face has in pile still",
};

/// Numbers along a line or down a column, which may be the counts.
struct List<'a> {
    slot: u64,
    line: &'a Line<'a>,
    printed: Vec<usize>,
    /// The number that each line of a column starts with, which may be its pile.
    labels: Vec<usize>,
    /// The number above a column. A prompt with no line break gives its first line another shape.
    above: Option<usize>,
}

/// `order` has, for each pile, how many are printed before it in the deal.
pub(super) fn add(closing: &Closing, game: &Game, order: &[usize], evidence: &mut Evidence) {
    let centre = game.centre();
    let by_rank: Vec<usize> = (1..=centre).collect();
    let mut as_dealt = by_rank.clone();
    as_dealt.sort_by_key(|&pile| order.get(pile - 1));
    let centre_first: Vec<usize> = [centre].into_iter().chain(1..centre).collect();

    // The centre is always empty by now, so it may be left out.
    let may_be_counts = |list: &List| {
        (centre - 1..=centre).contains(&list.printed.len())
            && list
                .printed
                .iter()
                .all(|&count| count <= game.size().suits() + 1)
    };
    for list in rows(closing).chain(columns(closing)).filter(may_be_counts) {
        let List {
            slot,
            line,
            printed,
            above,
            ..
        } = &list;
        for (reading, piles) in [&as_dealt, &by_rank, &centre_first].into_iter().enumerate() {
            let shown = piles
                .iter()
                .filter(|&&pile| pile != centre || printed.len() == centre);
            let right = counts(game, shown);
            let is_whole_with_above = above.iter().chain(printed).eq(&counts(game, piles));
            let fit = if *printed == right || is_whole_with_above {
                Fit::Right
            } else if closing.is_in_play(line) {
                Fit::Other
            } else {
                Fit::Far
            };
            let as_digits = right
                .iter()
                .fold(0, |value, &count| 10 * value + count as u64);
            let seen = Observation::new(*slot, as_digits, fit);
            evidence.add(Observation { reading, is_named: WORDS.fit(line.text), ..seen }, || {
                let message = match missing_pile(&list, game, piles) {
                    Some(pile) => format!("The count of pile {pile} is missing."),
                    None => format!(
                        "The piles' counts are given as {printed:?}, but {right:?} are face down."
                    ),
                };
                PILE_COUNTS.fault("wrong_pile_count", line.number, message)
            });
        }
    }
}

fn counts<'a>(game: &Game, piles: impl IntoIterator<Item = &'a usize>) -> Vec<usize> {
    piles
        .into_iter()
        .map(|&pile| game.face_down_at(pile, game.turned().len()))
        .collect()
}

/// The pile without which `list` is right. Of several, the one that it does not name.
fn missing_pile(list: &List, game: &Game, piles: &[usize]) -> Option<usize> {
    let without = |pile: usize| counts(game, piles.iter().filter(|&&other| other != pile));
    let fitting = piles
        .iter()
        .copied()
        .filter(|&pile| without(pile) == list.printed);
    fitting.min_by_key(|pile| list.labels.contains(pile))
}

fn rows<'a>(closing: &'a Closing) -> impl Iterator<Item = List<'a>> {
    closing.lines.iter().flat_map(|line| {
        line.lists(Kind::Number).map(move |tokens| List {
            slot: hash([line.shape, tokens[0].label]),
            line,
            printed: tokens.iter().map(|token| token.value as usize).collect(),
            labels: Vec::new(),
            above: None,
        })
    })
}

fn columns<'a>(closing: &'a Closing) -> impl Iterator<Item = List<'a>> {
    let mut columns: BTreeMap<u64, List> = BTreeMap::new();
    let mut numbers_above: Vec<usize> = Vec::new();
    for line in &closing.lines {
        // From the right, as a pile may be named by a number or by a word.
        let mut numbers: Vec<usize> = line.numbers().map(|number| number as usize).collect();
        numbers.reverse();
        for (place, &number) in numbers.iter().enumerate().take(3) {
            let slot = hash([line.shape, place as u64]);
            let (printed, labels, above) =
                (Vec::new(), Vec::new(), numbers_above.get(place).copied());
            let column = columns.entry(slot).or_insert(List {
                slot,
                line,
                printed,
                labels,
                above,
            });
            column.printed.push(number);
            column.labels.extend(numbers.last());
        }
        numbers_above = numbers;
    }
    // The piles' own numbers rise.
    columns
        .into_values()
        .filter(|column| !column.printed.is_sorted_by(|a, b| a < b))
}
