//! Bytes as text, and what a piece of text looks like.

use std::borrow::Cow;

use fearless_simd::{prelude::*, u32x8};

const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "sum", "mean", "average", "avg"];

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
    let inside = |(open, close): (char, char)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('\'', '\''), ('“', '”')].into_iter().find_map(inside).map_or(text, trim)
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

    /// A quick look at the ends of a row's first `cell`. If this is true, the row is no comment
    /// and its label has no word for a total.
    #[inline(always)]
    pub(super) fn is_ruled_out<S: Simd>(simd: S, cell: &[u8]) -> bool {
        if cell.first().is_some_and(u8::is_ascii_digit)
            && cell.last().is_some_and(u8::is_ascii_digit)
        {
            return true;
        }
        let ([b'"', label @ .., b'"'] | label) = cell;
        let (start, end) = match (label.first_chunk(), label.last_chunk(), label) {
            (Some(&start), Some(&end), _) => {
                (u32::from_le_bytes(start) & 0xff_ffff, u32::from_le_bytes(end) >> 8)
            }
            (_, _, &[a, b, c]) => {
                (u32::from_le_bytes([a, b, c, 0]), u32::from_le_bytes([a, b, c, 0]))
            }
            _ => return label.first().is_some_and(u8::is_ascii_alphanumeric),
        };
        let [starts, ends] = WORD_ENDS.map(|list| u32x8::from_slice(simd, &list));
        let is_like =
            (starts.simd_eq(start | 0x20_2020) | ends.simd_eq(end | 0x20_2020)).any_true();
        IS_ALPHANUMERIC[start as usize & 0xff] & IS_ALPHANUMERIC[end as usize >> 16] & !is_like
    }
}

/// The first and the last three letters of each of [`TOTALS`].
const WORD_ENDS: [[u32; 8]; 2] = {
    let mut ends = [[0; 8]; 2];
    let mut index = 0;
    while index < TOTALS.len() {
        if let ([a, b, c, ..], [.., x, y, z]) = (TOTALS[index].as_bytes(), TOTALS[index].as_bytes())
        {
            ends[0][index] = u32::from_le_bytes([*a, *b, *c, 0]);
            ends[1][index] = u32::from_le_bytes([*x, *y, *z, 0]);
        }
        index += 1;
    }
    ends
};

/// A table, since the comparisons would be branches that random labels mispredict.
static IS_ALPHANUMERIC: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric();
        byte += 1;
    }
    table
};

/// A label without its digits, so that `Total of game 1` is like `Total of game 2`.
pub(super) fn label_key(label: &str) -> String {
    label.replace(char::is_numeric, "")
}
