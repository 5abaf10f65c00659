//! One value's text: a number, a missing value, or something to refuse.

use super::{Comma, ReadError, quote};
use crate::{Decimal, ParseDecimalError};

const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];

/// Why a cell cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Number(ParseDecimalError),
    /// Not a number, on a first line that may be a title too much like data.
    PerhapsTitle,
    Comma,
    Point,
    Spaces,
}

impl Fault {
    pub(super) fn at(self, line: u64, text: &str) -> ReadError {
        if text.contains('\0') {
            return ReadError::at(line, "this is binary data, not text");
        }
        let cause = match self {
            Self::Number(error) => &format!("is {error}"),
            Self::PerhapsTitle => {
                &format!("is not a number; if the line is not data, give --skip {line}")
            }
            Self::Comma => {
                "has a comma that could mean two things; \
                 say which with --comma list|decimal|thousands, or choose a --column"
            }
            Self::Point => "has a point, which is ambiguous with --comma decimal",
            Self::Spaces => {
                "is ambiguous: its spaces may separate thousands; \
                 remove them, or give --comma thousands if they do"
            }
        };
        ReadError::at(line, format_args!("{} {cause}", quote(unwrap(text))))
    }
}

/// The number in `text`, or `None` where it marks a missing one.
pub(super) fn read(text: &str, comma: Option<Comma>) -> Result<Option<Decimal>, Fault> {
    if let Some(number) = read_plain(text, comma) {
        return Ok(Some(number));
    }
    if is_missing(text) {
        return Ok(None);
    }
    let text = &unwrap(text).replace('\u{2212}', "-");
    let plain = match comma {
        Some(Comma::Decimal) if !text.contains(',') && text.matches('.').count() == 1 => {
            return Err(text.parse::<Decimal>().map_or_else(Fault::Number, |_| Fault::Point));
        }
        Some(Comma::Decimal) => ungroup(text, '.', ','),
        Some(Comma::Thousands) => ungroup(text, ',', '.'),
        _ if is_comma_number(text) || is_comma_list(text) => return Err(Fault::Comma),
        _ if is_spaced_number(text) => return Err(Fault::Spaces),
        _ => None,
    };
    plain.as_ref().unwrap_or(text).parse().map(Some).map_err(Fault::Number)
}

/// The number in `text`, if there is nothing to strip or reinterpret first.
#[inline]
pub(super) fn read_plain(text: &str, comma: Option<Comma>) -> Option<Decimal> {
    if comma == Some(Comma::Decimal) { None } else { text.parse().ok() }
}

/// `text` without its thousands marks and with a plain point, if it is such a number.
fn ungroup(text: &str, mark: char, point: char) -> Option<String> {
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let is_mark = |letter: char| letter == mark || SPACES.contains(&letter);
    let mut groups = whole.split(is_mark);
    let well_grouped = !whole.contains(is_mark)
        || groups.next().is_some_and(is_leading_group) && groups.all(is_later_group);
    let point = if whole.len() < text.len() { "." } else { "" };
    let plain = format!("{}{point}{fraction}", whole.replace(is_mark, ""));
    (well_grouped && plain.parse::<Decimal>() != Err(ParseDecimalError::Malformed)).then_some(plain)
}

/// Whether `text` could be what stands before the first thousands mark.
pub(super) fn is_leading_group(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '\u{2212}']).as_bytes();
    matches!(digits, [b'1'..=b'9', ..])
        && digits.len() <= 3
        && digits.iter().all(u8::is_ascii_digit)
}

pub(super) fn is_later_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is one number under some reading of its commas.
pub(super) fn is_comma_number(text: &str) -> bool {
    text.contains(',') && {
        let text = &unwrap(text).replace('\u{2212}', "-");
        ungroup(text, '.', ',').or_else(|| ungroup(text, ',', '.')).is_some()
    }
}

fn is_comma_list(text: &str) -> bool {
    text.contains(',') && text.split(',').all(|part| read(part, None).is_ok())
}

/// Whether `text` could be one number with spaces between its thousands.
pub(super) fn is_spaced_number(text: &str) -> bool {
    let first_group = text.split_once(SPACES).map(|(first, _)| first);
    first_group.is_some_and(is_leading_group)
        && ungroup(text, ' ', '.').or_else(|| ungroup(text, ' ', ',')).is_some()
}

pub(super) fn is_missing(text: &str) -> bool {
    is_one_of(unwrap(text), &["", "NA", "n/a", "NaN", "-NaN", "null"])
}

/// Whether `text` is a number under some reading of its commas.
pub(super) fn is_number(text: &str) -> bool {
    matches!(read(text, None), Ok(Some(_))) || is_comma_number(text)
}

/// Whether `text` is a number or a spoiled one, such as `10ms`, `$10`, `l0` or `inf`.
pub(super) fn looks_numeric(text: &str) -> bool {
    let text = unwrap(text);
    let has_digit = text.contains(char::is_numeric);
    text.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_numeric)
        || has_digit && text.chars().all(|letter| letter.is_numeric() || "OolI.-".contains(letter))
        || has_digit && text.contains('$')
        || is_one_of(text.trim_start_matches(['-', '+', '\u{2212}']), &["inf", "infinity", "∞"])
        || is_spreadsheet_error(text)
}

/// Whether `text` is a word, which could be a title's or a column's name.
pub(super) fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !looks_numeric(text) && !is_missing(text)
}

/// Whether a comment starts at the front of `text`.
pub(super) fn starts_comment(text: &str) -> bool {
    // `#,name` is a header whose first column is called #.
    text.starts_with('#') && !text[1..].starts_with([',', ';']) && !is_spreadsheet_error(text)
}

/// `#DIV/0!`, `#NAME?`, `#N/A` and their kin in other languages.
fn is_spreadsheet_error(text: &str) -> bool {
    let first_cell = text.split([' ', '\t', ',', ';']).next().unwrap_or(text);
    first_cell.strip_prefix('#').is_some_and(|name| {
        name.ends_with(['!', '?'])
            && name.contains(char::is_uppercase)
            && !name.contains(char::is_lowercase)
            || is_one_of(name, &["DIV/0!", "NAME?", "NUM!", "REF!", "VALUE!", "GETTING_DATA"])
            || is_one_of(name, &["N/A", "N/B", "N/D", "NV", "Н/Д"])
    })
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Joined files carry a byte-order mark in the middle, and Ctrl-Z ends a DOS file.
pub(super) fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}')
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
