//! Bytes as text, and what a piece of text looks like.

use std::borrow::Cow;

const TOTALS: [&str; 7] = ["total", "totals", "subtotal", "sum", "mean", "average", "avg"];

/// UTF-8, or else Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed)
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
            [first @ 0x80..=0xff, ..] => {
                let chunk = bytes[at..bytes.len().min(at + 4)].utf8_chunks().next();
                match chunk.and_then(|chunk| chunk.valid().chars().next()) {
                    Some(letter) if is_padding(letter) => at += letter.len_utf8(),
                    None if first == 0xa0 => at += 1,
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

/// How much of a row's label is a word for a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TotalsWord {
    /// `Total:`
    Whole,
    /// `East Total`, but also `Mean Streak`.
    AtAnEnd,
}

impl TotalsWord {
    pub(super) fn of(label: &str) -> Option<Self> {
        let parts = label.split(|letter: char| !letter.is_alphanumeric());
        let mut words = parts.filter(|word| !word.is_empty()).map(|word| is_one_of(word, &TOTALS));
        match (words.next()?, words.next_back()) {
            (true, None) => Some(Self::Whole),
            (true, _) | (_, Some(true)) => Some(Self::AtAnEnd),
            _ => None,
        }
    }

    /// A quick look at three bytes from each end of a row's first cell. If this is false, the
    /// row's label has no word for a total.
    #[inline(always)]
    pub(super) fn may_be_in(cell: &[u8]) -> bool {
        let ([b'"', label @ .., b'"'] | label) = cell;
        let (Some(&[a, b, c]), Some(&[x, y, z])) = (label.first_chunk(), label.last_chunk()) else {
            return !label.iter().any(u8::is_ascii_alphanumeric);
        };
        let [start, end] = [[a, b, c], [z, y, x]].map(|bytes| bytes.map(usize::from));
        let words = |from: &[[u8; 256]; 3], [a, b, c]: [usize; 3]| {
            from[0][a] & (from[1][b] & from[2][c] | OTHER)
        };
        words(&LETTERS[0], start) | words(&LETTERS[1], end) != 0 && Self::is_in(label)
    }

    #[cold]
    fn is_in(label: &[u8]) -> bool {
        let label = decode(label);
        unwrap(&label).is_empty() || Self::of(&label).is_some()
    }
}

/// In [`LETTERS`], a byte that is no ASCII letter or digit, and so may hide a word behind it.
const OTHER: u8 = 1 << TOTALS.len();
/// For each end of a word, each of three places from it and each byte: a bit for each of
/// [`TOTALS`] that has that byte there.
static LETTERS: [[[u8; 256]; 3]; 2] = {
    let (mut table, mut entry) = ([[[0; 256]; 3]; 2], 0);
    while entry < 6 * 256 * TOTALS.len() {
        let (end, place, byte, index) = (entry % 2, entry / 2 % 3, entry / 6 % 256, entry / 1536);
        let word = TOTALS[index].as_bytes();
        let letter = word[if end == 0 { place } else { word.len() - 1 - place }];
        if !(byte as u8).is_ascii_alphanumeric() {
            table[end][place][byte] = OTHER;
        } else if letter.eq_ignore_ascii_case(&(byte as u8)) {
            table[end][place][byte] |= 1 << index;
        }
        entry += 1;
    }
    table
};

/// A label without its digits, so that `Total of game 1` is like `Total of game 2`.
pub(super) fn label_key(label: &str) -> String {
    label.replace(char::is_numeric, "")
}
