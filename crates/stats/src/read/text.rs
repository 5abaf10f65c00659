//! Bytes as text, and what a piece of text looks like.

use std::borrow::Cow;

pub(super) const TOTALS: [&str; 7] =
    ["total", "totals", "subtotal", "sum", "mean", "average", "avg"];

/// The input is UTF-8 by now, but a long line may be cut inside a character.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Joined files carry a byte-order mark in the middle, and Ctrl-Z ends a DOS file.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// How many bytes of padding start `bytes`, short of a line end.
#[inline]
pub(super) fn padding_length(bytes: &[u8]) -> usize {
    let mut at = 0;
    loop {
        match bytes[at..] {
            [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => at += 1,
            [0x80..=0xff, ..] => {
                let chunk = bytes[at..bytes.len().min(at + 4)].utf8_chunks().next();
                match chunk.and_then(|chunk| chunk.valid().chars().next()) {
                    Some(letter) if is_padding(letter) => at += letter.len_utf8(),
                    _ => return at,
                }
            }
            _ => return at,
        }
    }
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// `text` without padding and quotes.
pub(super) fn unwrap(text: &str) -> &str {
    let text = trim(text);
    let mut letters = text.chars();
    match (letters.next(), letters.next_back()) {
        (Some('"'), Some('"')) | (Some('\''), Some('\'')) | (Some('“'), Some('”')) => {
            trim(letters.as_str())
        }
        _ => text,
    }
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// `#DIV/0!`, `#NAME?`, `#N/A` and their kin in other languages.
pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let first_cell = text.split([' ', '\t', ',', ';']).next().unwrap_or(text);
    first_cell.strip_prefix('#').is_some_and(|name| {
        name.ends_with(['!', '?'])
            && name.contains(char::is_uppercase)
            && !name.contains(char::is_lowercase)
            || is_one_of(name, &["DIV/0!", "NAME?", "NUM!", "REF!", "VALUE!", "GETTING_DATA"])
            || is_one_of(name, &["N/A", "N/B", "N/D", "NV", "Н/Д"])
    })
}

/// A table's rule, such as `+----+----+` or `|:-|-:|`, or a code fence.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |letter: char| "-=_+|:,; \t".contains(letter) || ('─'..='╿').contains(&letter);
    let long_strokes = [
        "---", "===", "___", "──", "━━", "══", "|-", "|:-", "-|", "-+-", "-- --", "| -- |", "| :-",
        "-: |",
    ];
    line.starts_with("```")
        || line.starts_with("~~~")
        || line.chars().all(is_stroke) && long_strokes.iter().any(|stroke| line.contains(stroke))
}

/// How much a row is like a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// As with the label `Total:`.
    Sure,
    /// As with `East Total`, but also `Mean Streak`.
    Possible,
}

impl Likeness {
    /// By the words at the ends of `label`. The name of a file, such as `mean.txt`, has none.
    pub(super) fn of(label: &str) -> Option<Self> {
        let is_extension = |end: &str| {
            (2..=4).contains(&end.len()) && end.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        if unwrap(label).rsplit_once('.').is_some_and(|(_, end)| is_extension(end)) {
            return None;
        }
        let parts = label.split(|letter: char| !letter.is_alphanumeric());
        let mut words = parts.filter(|word| !word.is_empty()).map(|word| is_one_of(word, &TOTALS));
        match (words.next()?, words.next_back()) {
            (true, None) => Some(Self::Sure),
            (true, _) | (_, Some(true)) => Some(Self::Possible),
            _ => None,
        }
    }
}

/// A label without its digits, so that `Total of game 1` is like `Total of game 2`.
pub(super) fn label_key(label: &str) -> String {
    label.replace(char::is_numeric, "")
}
