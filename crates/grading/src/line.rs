//! One line, cut into numbers, cards and the words around them.

use std::ops::Range;

use itertools::Itertools;

use crate::hashes::{Label, Shape, Slot, hash};
use crate::transcript::Transcript;

/// Further words of a line do not change its shape.
const MAX_SHAPE_WORDS: usize = 24;
/// Further numbers of a line are no scores, but for the last, which may be their total.
const MAX_SCORES: usize = 8;
/// In `Score: 3, 49` both are scores, but a longer list is none.
const MAX_SCORES_IN_A_LIST: usize = 2;
/// The words that describe a score end at one of these.
const CLAUSE_ENDS: [char; 8] = [',', ';', '.', '!', '?', '|', '(', ')'];
const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A whole number.
    Number,
    /// A card, as its judge numbers them.
    Card,
    /// A word that stands for a number, as `Queens` does for a pile's.
    Name,
}

/// A part of a line that changes from game to game.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    /// A number without its sign, the index of a card, or the number of a rank.
    pub(crate) value: u32,
    /// Whether it is a number with a minus sign.
    pub(crate) is_negative: bool,
    /// Where it stands in the line.
    pub(crate) span: Range<usize>,
    /// The last word before it.
    pub(crate) label: Label,
    /// Whether it is in one list with the token before.
    continues: bool,
}

impl Token {
    /// One that a judge has found for [`Line::new`].
    pub(crate) fn new(kind: Kind, value: u32, span: Range<usize>) -> Self {
        Self {
            kind,
            value,
            is_negative: false,
            span,
            label: Label::default(),
            continues: false,
        }
    }

    /// Its value with its sign.
    pub(crate) fn signed(&self) -> i64 {
        let size = i64::from(self.value);
        if self.is_negative { -size } else { size }
    }
}

/// A line of a transcript.
#[derive(Clone, Debug)]
pub(crate) struct Line<'a> {
    /// Its number, from 1.
    pub(crate) number: usize,
    /// The line as it was printed.
    pub(crate) text: &'a str,
    pub(crate) shape: Shape,
    /// Its numbers and cards, from left to right.
    pub(crate) tokens: Vec<Token>,
}

/// A number that stands by itself, and so may be a count or a total.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score<'a> {
    pub(crate) slot: Slot,
    /// The number of its line.
    pub(crate) line: usize,
    /// The number, with its sign.
    pub(crate) value: i64,
    /// The words that describe it, with itself among them. Empty if they are about another too.
    pub(crate) words: &'a str,
}

impl Score<'_> {
    /// Whether it is this `count`.
    pub(crate) fn is(&self, count: usize) -> bool {
        self.value == count as i64
    }
}

/// The words of a line so far.
#[derive(Default)]
struct Wording {
    /// Each different word.
    words: Vec<Label>,
    /// The last word.
    label: Label,
}

impl Wording {
    fn add(&mut self, word: &str) {
        self.label = Label(hash(word.bytes().map(u64::from)));
        // `OOOO` is a picture of a number.
        let is_picture = word.chars().all_equal();
        if !is_picture && self.words.len() < MAX_SHAPE_WORDS && !self.words.contains(&self.label) {
            self.words.push(self.label);
        }
    }
}

impl<'a> Line<'a> {
    /// Finds the numbers and words of the line at `index`, around the tokens that are `known`.
    pub(crate) fn new(index: usize, text: &'a str, known: Vec<Token>) -> Self {
        let mut line = Self {
            number: index + 1,
            text,
            shape: Shape::default(),
            tokens: Vec::with_capacity(known.len()),
        };
        let mut wording = Wording::default();
        let mut at = 0;
        for token in known {
            line.scan(at..token.span.start, &mut wording);
            at = token.span.end;
            line.push(token, wording.label);
        }
        line.scan(at..text.len(), &mut wording);
        line.join_punctuated_cards();
        let is_decoration = wording.words.is_empty() && line.tokens.is_empty();
        line.shape = if is_decoration {
            Shape(hash(text.bytes().take(1).map(u64::from)))
        } else {
            Shape(hash(wording.words.iter().map(|word| word.0)) ^ 1)
        };
        line
    }

    /// Takes in the numbers and words in one `stretch` of the line.
    fn scan(&mut self, stretch: Range<usize>, wording: &mut Wording) {
        let mut at = stretch.start;
        while at < stretch.end {
            let rest = &self.text[at..stretch.end];
            let first = rest.chars().next().unwrap_or(' ');
            at += if first.is_ascii_digit() {
                self.scan_number(at, rest, wording.label)
            } else if first.is_alphabetic() {
                self.scan_word(rest, wording)
            } else {
                first.len_utf8()
            };
        }
    }

    /// Takes in the number at byte `at`, which `rest` starts with, and gives its length.
    fn scan_number(&mut self, at: usize, rest: &str, label: Label) -> usize {
        let (value, length) = whole_number(rest);
        if let Some(value) = value {
            let is_negative = is_minus_between(&self.text[..at], &self.text[at + length..]);
            let token = Token::new(Kind::Number, value, at..at + length);
            self.push(
                Token {
                    is_negative,
                    ..token
                },
                label,
            );
        }
        length
    }

    /// Takes in the word that `rest` starts with, and gives its length.
    fn scan_word(&self, rest: &str, wording: &mut Wording) -> usize {
        let length = rest
            .find(|next: char| !next.is_alphabetic())
            .unwrap_or(rest.len());
        let word = &rest[..length];
        // `1 card` and `2 cards` come from one print statement.
        let singular = word.strip_suffix('s').filter(|_| !self.tokens.is_empty());
        wording.add(singular.unwrap_or(word));
        length
    }

    fn push(&mut self, token: Token, label: Label) {
        let continues = self.tokens.last().is_some_and(|last| {
            last.kind == token.kind && joins_a_list(&self.text[last.span.end..token.span.start])
        });
        self.tokens.push(Token {
            label,
            continues,
            ..token
        });
    }

    /// Any punctuation may stand between the cards of a list, as in `5C/5H/5D`. Where a stretch of
    /// cards has plain separators too, as `7D 8H / 5C 5H` has, it sets two lists apart instead.
    fn join_punctuated_cards(&mut self) {
        let text = self.text;
        let gap = |one: &Token, next: &Token| text.get(one.span.end..next.span.start).unwrap_or("");
        let stretches = self.tokens.chunk_by_mut(|one, next| {
            one.kind == Kind::Card
                && next.kind == Kind::Card
                && !gap(one, next).contains(char::is_alphanumeric)
        });
        for stretch in stretches {
            let [.., before_last, last] = &*stretch else {
                continue;
            };
            let joint = gap(before_last, last);
            if last.continues {
                continue;
            }
            for place in 1..stretch.len() {
                stretch[place].continues |= gap(&stretch[place - 1], &stretch[place]) == joint;
            }
        }
    }

    /// Its tokens of one `kind`.
    pub(crate) fn all(&self, kind: Kind) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(move |token| token.kind == kind)
    }

    /// The values of its numbers.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u32> {
        self.all(Kind::Number).map(|token| token.value)
    }

    /// Its lists of one `kind`. A token on its own is a list of one.
    pub(crate) fn lists(&self, kind: Kind) -> impl Iterator<Item = &[Token]> {
        self.tokens
            .chunk_by(|_, next| next.continues)
            .filter(move |list| list[0].kind == kind)
    }

    /// Whether it has a letter.
    pub(crate) fn has_words(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    /// A hash of its text with a mark for each token, and without its spaces. Unlike its shape,
    /// this changes with the length of a list.
    pub(crate) fn outline(&self) -> u64 {
        let mut bytes: Vec<u8> = Vec::with_capacity(self.text.len());
        let mut at = 0;
        for token in &self.tokens {
            bytes.extend(
                self.text
                    .get(at..token.span.start)
                    .unwrap_or_default()
                    .bytes(),
            );
            bytes.push(0);
            at = token.span.end;
        }
        bytes.extend(self.text[at..].bytes());
        hash(
            bytes
                .into_iter()
                .filter(|byte| !byte.is_ascii_whitespace())
                .map(u64::from),
        )
    }

    /// Its first few numbers and its last, outside longer lists.
    pub(crate) fn scores(&self) -> Vec<Score<'a>> {
        let lists = self
            .lists(Kind::Number)
            .filter(|list| list.len() <= MAX_SCORES_IN_A_LIST);
        let numbers: Vec<&Token> = lists.flatten().collect();
        let mut scores = Vec::new();
        for (place, number) in numbers.iter().enumerate() {
            let is_last = place + 1 == numbers.len();
            if place >= MAX_SCORES && !is_last {
                continue;
            }
            let start = place
                .checked_sub(1)
                .map_or(0, |previous| numbers[previous].span.end);
            let end = numbers
                .get(place + 1)
                .map_or(self.text.len(), |next| next.span.start);
            scores.push(Score {
                slot: self.shape.at(place.min(MAX_SCORES)),
                line: self.number,
                value: number.signed(),
                words: self.words_about(&number.span, start..end),
            });
        }
        scores
    }

    /// The clause around the `number`, within the `room` between the numbers beside it.
    fn words_about(&self, number: &Range<usize>, room: Range<usize>) -> &'a str {
        let before = self.text[room.start..number.start]
            .rsplit(CLAUSE_ENDS)
            .next()
            .unwrap_or_default();
        let start = number.start - before.len();
        // In `Pile 3: 2 left` and `2 of 52 left`, the words are about another number too.
        let follows_a_number = start > 0 && start == room.start;
        if follows_a_number && matches!(before.trim(), ":" | "=" | "/" | "-" | "" | "of") {
            return "";
        }
        let after = self.text[number.end..room.end]
            .split(CLAUSE_ENDS)
            .next()
            .unwrap_or_default();
        // In `2 cards are left in the 1 o'clock pile`, the words after the 2 are also about the 1.
        let runs_into_the_next = number.end + after.len() == room.end && room.end < self.text.len();
        let has_words_before = before.contains(char::is_alphabetic);
        if runs_into_the_next && !has_words_before {
            return "";
        }
        // In `Cards: 6 Rounds: 2`, the second word belongs to the second number.
        let labels_the_next = after.trim_end().ends_with([':', '=']);
        let end = if labels_the_next {
            number.end
        } else {
            number.end + after.len()
        };
        &self.text[start..end]
    }
}

/// Those of `lines` whose shape no other has.
pub(crate) fn once_only<'a, 'b>(lines: &'b [Line<'a>]) -> impl Iterator<Item = &'b Line<'a>> {
    let counts = lines.iter().counts_by(|line| line.shape);
    lines.iter().filter(move |line| counts[&line.shape] == 1)
}

/// The whole numbers in one line of `text`.
pub fn numbers_in(text: &str) -> Vec<u32> {
    Line::new(0, text, Vec::new()).numbers().collect()
}

/// The shape of each line of `transcript` that is not blank.
pub fn shapes_in(transcript: &Transcript) -> Vec<Shape> {
    let filled = transcript.filled(0..transcript.lines());
    let lines = filled.map(|index| Line::new(index, transcript.line(index), Vec::new()));
    lines.map(|line| line.shape).collect()
}

/// The number that `text` starts with, unless it has a fraction, and its length with any `th`.
fn whole_number(text: &str) -> (Option<u32>, usize) {
    let whole = leading_digits(text);
    let rest = &text[whole.len()..];
    let fraction = rest.strip_prefix('.').map_or("", leading_digits);
    let tail = if !fraction.is_empty() {
        ".".len() + fraction.len()
    } else {
        let ending = ORDINAL_ENDINGS
            .iter()
            .find(|ending| rest.starts_with(**ending));
        ending.map_or(0, |ending| ending.len())
    };
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    (whole.parse().ok().filter(|_| is_whole), whole.len() + tail)
}

fn leading_digits(text: &str) -> &str {
    &text[..text.bytes().take_while(u8::is_ascii_digit).count()]
}

/// Whether the number between these two texts has a minus sign. In `1-4`, `Total:-3` and `-3-` a
/// hyphen only sets it apart.
fn is_minus_between(before: &str, after: &str) -> bool {
    let Some(before) = before.strip_suffix('-') else {
        return false;
    };
    let starts_a_word = before.is_empty() || before.ends_with([' ', '\t', '[', '(', ',', '=']);
    starts_a_word && !after.starts_with('-')
}

/// Whether only separators, or the brackets of two neighbours, stand `between` two tokens.
fn joins_a_list(between: &str) -> bool {
    let is_separator =
        |character: &char| character.is_whitespace() || ",;|+-'\"".contains(*character);
    let mut others = between.chars().filter(|character| !is_separator(character));
    match (others.next(), others.next()) {
        (None, _) => true,
        (Some(']'), Some('[')) | (Some(')'), Some('(')) => others.next().is_none(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Line<'_> {
        Line::new(0, text, Vec::new())
    }

    #[test]
    fn one_print_statement_gives_one_shape() {
        assert_eq!(
            line("Pile 1: 1 card").shape,
            line("Pile 12 [3] cards, Pile 2 [4] cards").shape
        );
        assert_ne!(line("4 3 2").shape, line("...").shape);
    }

    #[test]
    fn numbers_have_lists_and_words() {
        let round = line("2nd round: [5] [4.0], 1 (0.25 s)");
        assert_eq!(
            round
                .lists(Kind::Number)
                .map(<[_]>::len)
                .collect::<Vec<_>>(),
            [1, 2, 1]
        );
        let words = |text| {
            line(text)
                .scores()
                .iter()
                .map(|score| score.words)
                .collect::<Vec<_>>()
        };
        assert_eq!(words("Cards: 6 Rounds: 2. Bye"), ["Cards: 6", " Rounds: 2"]);
        assert_eq!(words("2 are left in the 1 o'clock pile")[0], "");
        assert_eq!(words("Pile 3: 2 left"), ["Pile 3", ""]);
    }

    #[test]
    fn a_minus_sign_is_part_of_its_number_and_a_hyphen_is_not() {
        let values: Vec<i64> = line("-1, x = -2 (-3) 4-5 Total:-6 -7- --8")
            .tokens
            .iter()
            .map(Token::signed)
            .collect();
        assert_eq!(values, [-1, -2, -3, 4, 5, 6, 7, 8]);
    }
}
