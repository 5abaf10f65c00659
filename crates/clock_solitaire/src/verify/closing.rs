//! What is printed after the last move, and the total in it.

use std::collections::HashSet;

use grading::{Evidence, Fit, Line, Observation, PlainWords, once_only};

use super::checks::TOTAL;
use crate::game::Game;

pub(super) const TOTAL_WORDS: PlainWords = PlainWords {
    key: "total down facedown left remain remaining unturned unflipped",
    filler: "a are at card cards end face game have in is lost number of on still table the there were with you",
};
const WIN: PlainWords = PlainWords {
    key: "won win victory",
    filler: CLAIM_FILLER,
};
const LOSS: PlainWords = PlainWords {
    key: "lost lose defeat",
    filler: CLAIM_FILLER,
};
const CLAIM_FILLER: &str = "congratulations game have over result sorry the ve you";

/// What a line may say of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Won,
    Lost,
}

impl Claim {
    /// What `line` flatly says. A question does not, and a comma may bring a condition.
    pub(super) fn of(line: &Line) -> Option<Self> {
        line.text
            .split_inclusive(['.', '!', '?', ','])
            .find_map(|sentence| {
                if sentence.ends_with(['?', ':', ',']) || sentence.contains(char::is_numeric) {
                    None
                } else if WIN.fit(sentence) {
                    Some(Self::Won)
                } else {
                    LOSS.fit(sentence).then_some(Self::Lost)
                }
            })
    }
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
            lines: after
                .iter()
                .filter(|line| !opening.contains(&line.shape))
                .cloned()
                .collect(),
            in_play: before.iter().map(|line| line.shape).collect(),
        }
    }

    pub(super) fn is_in_play(&self, line: &Line) -> bool {
        self.in_play.contains(&line.shape)
    }

    /// The numbers from print statements that run once a game.
    fn scores(&self) -> impl Iterator<Item = Score<'a>> {
        once_only(&self.lines)
            .filter(|line| !self.is_in_play(line))
            .flat_map(Score::all_in)
    }

    /// Whether a line of its own has this `number`.
    pub(super) fn states(&self, number: usize) -> bool {
        self.scores().any(|score| score.value == number)
    }

    /// Whether plain words give this `total`.
    pub(super) fn names_total(&self, total: usize) -> bool {
        self.scores()
            .any(|score| score.value == total && TOTAL_WORDS.fit(score.words))
    }

    /// Sets each score beside the total of `game`.
    pub(super) fn add_total(&self, game: &Game, has_deal: bool, evidence: &mut Evidence) {
        let total = game.face_down();
        let scores: Vec<Score> = self.scores().collect();
        for (place, score) in scores.iter().enumerate() {
            let printed = score.value;
            // Without a deal, one turned card may have gone unnamed.
            let is_other = score.is_other_figure(game)
                || score.sums_up(&scores[..place])
                || printed + 1 == total && !has_deal;
            let fit = match printed.abs_diff(total) {
                0 => Fit::Right,
                _ if is_other => Fit::Other,
                1 => Fit::Near,
                _ => Fit::Far,
            };
            let seen = Observation {
                offset: Some(printed as i64 - total as i64),
                is_named: score.is_called_the_total(),
                ..Observation::new(score.slot, total as u64, fit)
            };
            evidence.add(seen, || {
                let message = format!(
                    "The total is given as {printed}, but the cards left face down number {total}."
                );
                TOTAL.fault("wrong_total", score.line, message)
            });
        }
    }
}

/// A number that is printed once a game.
pub(super) struct Score<'a> {
    slot: u64,
    line: usize,
    pub(super) value: usize,
    /// Those that describe it.
    pub(super) words: &'a str,
}

impl<'a> Score<'a> {
    pub(super) fn all_in(line: &Line<'a>) -> impl Iterator<Item = Self> {
        let (numbers, line) = (line.described_numbers(), line.number);
        numbers.map(move |(slot, value, words)| Self {
            slot,
            line,
            value: value as usize,
            words,
        })
    }

    fn says(&self, word: &str) -> bool {
        self.words.to_ascii_lowercase().contains(word)
    }

    fn is_about_cards(&self) -> bool {
        self.says("card") || self.says("down")
    }

    /// `Face cards left` and `Total lost` are other things.
    fn is_called_the_total(&self) -> bool {
        TOTAL_WORDS.fit(self.words)
            && (self.says("down") || !self.says("face"))
            && (self.is_about_cards() || !self.says("lost"))
    }

    /// Whether it is the size of the deck, or the cards turned, misplaced or piles left.
    fn is_other_figure(&self, game: &Game) -> bool {
        let turned = game.turned().len();
        let (mut piles_left, mut out_of_place) = (0, 0);
        for pile in 1..=game.centre() {
            let face_down = game
                .pile(pile)
                .iter()
                .rev()
                .take(game.face_down_at(pile, turned));
            piles_left += usize::from(face_down.len() > 0);
            out_of_place += face_down.filter(|card| card.rank.number() != pile).count();
        }
        self.value == game.size().cards()
            || [turned, out_of_place].contains(&self.value) && !self.says("down")
            || self.value == piles_left && !self.is_about_cards() && !self.says("total")
    }

    /// As the games played do after the games won and lost.
    fn sums_up(&self, earlier: &[Self]) -> bool {
        let [.., one, other] = earlier else {
            return false;
        };
        one.value + other.value == self.value && !self.is_about_cards()
    }
}
