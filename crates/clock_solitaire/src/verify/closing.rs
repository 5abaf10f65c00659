//! What is printed after the last move: the counts, the total, and who won.

use std::collections::{BTreeMap, HashSet};

use grading::{Evidence, Finding, Fit, Kind, Line, PlainWords, Sighting, hash, once_only};

use crate::game::Game;

pub(super) const TOTAL: PlainWords = PlainWords {
    key: "total down facedown left remain remaining unturned unflipped",
    filler: "a are at card cards end face game have in is lost number of on still table the there were with you",
};
const PILE_COUNT: PlainWords = PlainWords {
    key: "down facedown left remain remaining",
    filler: "card cards face has in pile still",
};
const WIN: PlainWords = PlainWords { key: "won win victory", filler: CLAIM_FILLER };
const LOSS: PlainWords = PlainWords { key: "lost lose defeat", filler: CLAIM_FILLER };
const CLAIM_FILLER: &str = "congratulations game have over result sorry the ve you";

/// Whether `line` flatly says that the game was won, or that it was lost.
pub(super) fn claim(line: &Line) -> Option<bool> {
    let sentences = line.text.split_inclusive(['.', '!', '?', ',']);
    let mut flat =
        sentences.filter(|text| !text.ends_with(['?', ':']) && !text.contains(char::is_numeric));
    // A comma after it may bring a condition.
    flat.find_map(|text| {
        [(WIN, true), (LOSS, false)]
            .iter()
            .find(|(words, _)| !text.ends_with(',') && words.fit(text))
            .map(|found| found.1)
    })
}

/// The lines from a game's last move on.
pub(super) struct Closing<'a> {
    pub(super) lines: Vec<Line<'a>>,
    /// The shapes of the lines before. A running count may be a move behind, so it never accuses.
    in_play: HashSet<u64>,
}

impl<'a> Closing<'a> {
    /// Lines with the shapes of an `opening` belong to the next game.
    pub(super) fn new(lines: &[Line<'a>], last_move: usize, opening: &HashSet<u64>) -> Self {
        let (before, after) = lines.split_at(last_move);
        Self {
            lines: after.iter().filter(|line| !opening.contains(&line.shape)).cloned().collect(),
            in_play: before.iter().map(|line| line.shape).collect(),
        }
    }

    pub(super) fn is_in_play(&self, line: &Line) -> bool {
        self.in_play.contains(&line.shape)
    }

    /// Those whose print statement runs once a game.
    fn own_lines(&self) -> impl Iterator<Item = &Line<'a>> {
        once_only(&self.lines).filter(|line| !self.is_in_play(line))
    }

    fn results(&self) -> impl Iterator<Item = (u64, u32, &str)> {
        self.own_lines().flat_map(Line::described_numbers)
    }

    /// Whether a line of its own has this `number`.
    pub(super) fn states(&self, number: usize) -> bool {
        self.results().any(|(_, value, _)| value as usize == number)
    }

    /// Whether plain words give this `total`.
    pub(super) fn names_total(&self, total: usize) -> bool {
        self.results().any(|(_, value, words)| value as usize == total && TOTAL.fit(words))
    }

    /// Without a deal, one turned card may have gone unnamed.
    pub(super) fn add_total(&self, game: &Game, has_deal: bool, evidence: &mut Evidence) {
        let total = game.face_down();
        let turned = game.turned().len();
        let counts = counts(game);
        let piles_left = counts.iter().filter(|&&count| count > 0).count();
        let mut out_of_place = 0;
        for (pile, &count) in (1..).zip(&counts) {
            let face_down = game.pile(pile).iter().rev().take(count);
            out_of_place += face_down.filter(|card| card.rank.number() != pile).count();
        }
        let mut earlier = [usize::MAX; 2];
        for line in self.own_lines() {
            for (slot, value, words) in line.described_numbers() {
                let printed = value as usize;
                // Such as games won, games lost and their total.
                let is_sum = earlier[0].checked_add(earlier[1]) == Some(printed);
                earlier = [earlier[1], printed];
                let says = |word: &str| words.to_ascii_lowercase().contains(word);
                // `Face cards left` are another thing.
                let is_named = TOTAL.fit(words)
                    && (says("down") || !says("face"))
                    && (says("card") || says("down") || !says("lost"));
                let is_other = printed == game.size().cards()
                    || is_sum && !(says("card") || says("down"))
                    || [turned, out_of_place].contains(&printed) && !says("down")
                    || printed == piles_left && !(says("card") || says("total") || says("down"))
                    || printed + 1 == total && !has_deal;
                let fit = match printed.abs_diff(total) {
                    0 => Fit::Right,
                    _ if is_other => Fit::Other,
                    1 => Fit::Near,
                    _ => Fit::Far,
                };
                evidence.add(Sighting { slot, reading: 0, right: total as u64, fit, is_named }, || {
                    let message = format!("The total is given as {printed}, but the cards left face down number {total}.");
                    Finding::new("wrong_total", line.number, message)
                });
            }
        }
    }

    /// `order` has, for each pile, how many are printed before it in the deal.
    pub(super) fn add_pile_counts(&self, game: &Game, order: &[usize], evidence: &mut Evidence) {
        let counts = counts(game);
        let centre = counts.len() - 1;
        let by_rank: Vec<usize> = (0..=centre).collect();
        let mut as_dealt = by_rank.clone();
        as_dealt.sort_by_key(|&pile| order.get(pile));
        let centre_first = [&[centre], &by_rank[..centre]].concat();
        for (slot, line, printed) in self.lists_of(centre..=centre + 1) {
            if printed.iter().any(|&count| count > game.size().suits() + 1) {
                continue;
            }
            let is_named = PILE_COUNT.fit(line.text);
            for (reading, piles) in [&as_dealt, &by_rank, &centre_first].into_iter().enumerate() {
                let piles = piles.iter().filter(|&&pile| pile != centre || printed.len() > centre);
                let right: Vec<usize> = piles.map(|&pile| counts[pile]).collect();
                let fit = match printed == right {
                    true => Fit::Right,
                    false if self.is_in_play(line) => Fit::Other,
                    false => Fit::Far,
                };
                let value = right.iter().fold(0, |value, &count| 10 * value + count as u64);
                evidence.add(Sighting { slot, reading, right: value, fit, is_named }, || {
                    let message = format!(
                        "The piles' counts are given as {printed:?}, but {right:?} are face down."
                    );
                    Finding::new("wrong_pile_count", line.number, message)
                });
            }
        }
    }

    /// The numbers along a line or down a column, where they are as many as `lengths` allows.
    fn lists_of(
        &self,
        lengths: std::ops::RangeInclusive<usize>,
    ) -> Vec<(u64, &Line<'a>, Vec<usize>)> {
        let mut lists = Vec::new();
        let mut columns: BTreeMap<u64, (&Line, Vec<usize>)> = BTreeMap::new();
        for line in &self.lines {
            for list in line.lists(Kind::Number).filter(|list| lengths.contains(&list.len())) {
                lists.push((
                    hash([line.shape, list[0].label]),
                    line,
                    list.iter().map(|token| token.value as usize).collect(),
                ));
            }
            // From the right, as a pile may be named by a number or by a word.
            let numbers: Vec<u32> = line.numbers().collect();
            for (place, &number) in (0..3).zip(numbers.iter().rev()) {
                columns
                    .entry(hash([line.shape, place]))
                    .or_insert((line, Vec::new()))
                    .1
                    .push(number as usize);
            }
        }
        let columns = columns.into_iter().map(|(slot, (line, numbers))| (slot, line, numbers));
        // The piles' own numbers rise.
        lists.extend(columns.filter(|(_, _, list)| {
            lengths.contains(&list.len()) && !list.is_sorted_by(|a, b| a < b)
        }));
        lists
    }
}

/// How many cards each pile has face down at the end.
fn counts(game: &Game) -> Vec<usize> {
    (1..=game.centre()).map(|pile| game.face_down_at(pile, game.turned().len())).collect()
}
