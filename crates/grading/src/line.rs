//! One line, cut into numbers, cards and the words around them.

use std::ops::Range;

use itertools::Itertools;

/// Further words of a line do not change its shape.
const SHAPE_WORDS: usize = 24;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole number.
    Number,
    /// A card, as its judge numbers them.
    Card,
    /// A word that stands for a number, as `Queens` does for a pile's.
    Name,
}

/// A part of a line that changes from game to game.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// Which one.
    pub value: u32,
    /// Where it stands in the line.
    pub span: Range<usize>,
    /// A hash of the last word before it.
    pub label: u64,
    /// Whether it is in one list with the token before.
    continues: bool,
}

impl Token {
    /// One that a judge has found for [`Line::new`].
    pub fn new(kind: Kind, value: u32, span: Range<usize>) -> Self {
        Self {
            kind,
            value,
            span,
            label: 0,
            continues: false,
        }
    }
}

/// A line of a transcript.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// Its number, from 1.
    pub number: usize,
    /// As printed.
    pub text: &'a str,
    /// A hash of its words: equal for lines from one print statement.
    pub shape: u64,
    /// From left to right.
    pub tokens: Vec<Token>,
}

/// The words that say plainly what a number is. Any other word beside it may change the meaning.
#[derive(Clone, Copy, Debug)]
pub struct PlainWords {
    /// One of these must be there.
    pub key: &'static str,
    /// These may be.
    pub filler: &'static str,
}

impl PlainWords {
    /// Whether `text` has a key word, and nothing but filler beside it.
    pub fn fit(&self, text: &str) -> bool {
        let is_among = |list: &str, word: &str| {
            // As bytes, which split much sooner.
            let mut known = list.as_bytes().split(|&byte| byte == b' ');
            known.any(|known| known.eq_ignore_ascii_case(word.as_bytes()))
        };
        let words = || {
            text.split(|letter: char| !letter.is_alphabetic())
                .filter(|w| !w.is_empty())
        };
        !text.contains('%')
            && words().all(|word| is_among(self.key, word) || is_among(self.filler, word))
            && words().any(|word| is_among(self.key, word))
    }
}

impl<'a> Line<'a> {
    /// Finds the numbers and words of the line at `index`, around the tokens that are `known`.
    pub fn new(index: usize, text: &'a str, known: Vec<Token>) -> Self {
        let tokens = Vec::with_capacity(known.len());
        let mut line = Self {
            number: index + 1,
            text,
            shape: 0,
            tokens,
        };
        let mut words = Vec::new();
        let mut label = 0;
        let mut known = &known[..];
        let mut at = 0;
        while at < text.len() {
            if let [token, later @ ..] = known
                && token.span.start <= at
            {
                at = token.span.end;
                line.push(token.clone(), label);
                known = later;
                continue;
            }
            let rest = &text[at..known.first().map_or(text.len(), |token| token.span.start)];
            let first = rest.chars().next().unwrap_or(' ');
            let mut length = first.len_utf8();
            if first.is_ascii_digit() {
                let value;
                (value, length) = whole_number(rest);
                if let Some(value) = value {
                    line.push(Token::new(Kind::Number, value, at..at + length), label);
                }
            } else if first.is_alphabetic() {
                length = rest
                    .find(|letter: char| !letter.is_alphabetic())
                    .unwrap_or(rest.len());
                // `1 card` and `2 cards` come from one print statement.
                let word = &rest[..length];
                let singular = word.strip_suffix('s').filter(|_| !line.tokens.is_empty());
                label = hash(singular.unwrap_or(word).bytes().map(u64::from));
                // `OOOO` is a picture of a number.
                let is_picture = word.chars().all(|letter| letter == first);
                if !is_picture && words.len() < SHAPE_WORDS && !words.contains(&label) {
                    words.push(label);
                }
            }
            at += length;
        }
        let is_decoration = words.is_empty() && line.tokens.is_empty();
        line.shape = if is_decoration {
            hash(text.bytes().take(1).map(u64::from))
        } else {
            hash(words) ^ 1
        };
        line
    }

    fn push(&mut self, token: Token, label: u64) {
        let continues = self.tokens.last().is_some_and(|last| {
            last.kind == token.kind && joins_a_list(&self.text[last.span.end..token.span.start])
        });
        self.tokens.push(Token {
            label,
            continues,
            ..token
        });
    }

    /// Its tokens of one `kind`.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(move |token| token.kind == kind)
    }

    /// The values of its numbers.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.all(Kind::Number).map(|token| token.value)
    }

    /// Its lists of one `kind`. A token on its own is a list of one.
    pub fn lists(&self, kind: Kind) -> impl Iterator<Item = &[Token]> {
        self.tokens
            .chunk_by(|_, next| next.continues)
            .filter(move |list| list[0].kind == kind)
    }

    /// Whether it has a letter.
    pub fn has_words(&self) -> bool {
        self.text.contains(char::is_alphabetic)
    }

    /// Its first few numbers outside longer lists, each with its slot and the words that describe it.
    pub fn described_numbers(&self) -> impl Iterator<Item = (u64, u32, &'a str)> {
        const ENDS: [char; 8] = [',', ';', '.', '!', '?', '|', '(', ')'];
        let numbers: Vec<&Token> = self
            .lists(Kind::Number)
            .filter(|list| list.len() <= 2)
            .flatten()
            .take(8)
            .collect();
        (0..numbers.len()).map(move |place| {
            let span = &numbers[place].span;
            let previous = place.checked_sub(1).map_or(0, |at| numbers[at].span.end);
            let next = numbers
                .get(place + 1)
                .map_or(self.text.len(), |next| next.span.start);
            let before = self.text[previous..span.start]
                .rsplit(ENDS)
                .next()
                .unwrap_or_default();
            let after = self.text[span.end..next]
                .split(ENDS)
                .next()
                .unwrap_or_default();
            // In `Cards: 6 Rounds: 2`, the second word belongs to the second number.
            let after = if after.trim_end().ends_with([':', '=']) {
                ""
            } else {
                after
            };
            // In `Pile 3: 2 left` and `2 of 52 left`, the words are about another number too.
            let is_shared = span.start > before.len()
                && matches!(before.trim(), ":" | "=" | "/" | "-" | "" | "of")
                && span.start - before.len() == previous;
            let words = &self.text[span.start - before.len()..span.end + after.len()];
            let slot = hash([self.shape, place as u64]);
            (
                slot,
                numbers[place].value,
                if is_shared { "" } else { words },
            )
        })
    }
}

/// Those of `lines` whose shape no other has.
pub fn once_only<'a, 'b>(lines: &'b [Line<'a>]) -> impl Iterator<Item = &'b Line<'a>> {
    let counts = lines.iter().counts_by(|line| line.shape);
    lines.iter().filter(move |line| counts[&line.shape] == 1)
}

/// A quick hash, the same in every run.
pub fn hash(values: impl IntoIterator<Item = u64>) -> u64 {
    values
        .into_iter()
        .fold(0x243f_6a88_85a3_08d3, |hash, value| {
            (hash ^ value)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29)
        })
}

/// The number that `text` starts with, unless it has a fraction, and its length with any `th`.
fn whole_number(text: &str) -> (Option<u32>, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (whole, rest) = text.split_at(digits(text));
    let fraction = rest
        .strip_prefix('.')
        .map_or("", |rest| &rest[..digits(rest)]);
    let tail = match fraction.len() {
        0 if ["st", "nd", "rd", "th"]
            .iter()
            .any(|end| rest.starts_with(end)) =>
        {
            2
        }
        0 => 0,
        places => 1 + places,
    };
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    (whole.parse().ok().filter(|_| is_whole), whole.len() + tail)
}

fn joins_a_list(between: &str) -> bool {
    let mut marks = between
        .chars()
        .filter(|mark| !mark.is_whitespace() && !",;|+-'\"".contains(*mark));
    matches!(
        (marks.next(), marks.next(), marks.next()),
        (None, ..) | (Some(']'), Some('['), None) | (Some(')'), Some('('), None)
    )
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
                .described_numbers()
                .map(|found| found.2)
                .collect::<Vec<_>>()
        };
        assert_eq!(words("Cards: 6 Rounds: 2. Bye"), ["Cards: 6", " Rounds: 2"]);
        assert_eq!(words("Pile 3: 2 left"), ["Pile 3", ""]);
    }
}
