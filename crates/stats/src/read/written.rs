//! A value as it is written: its number, and the label or unit around that.

use std::ops::Range;

use super::notation::GAPS;
use super::text::{trim, unquoted};

const SIGNS: [char; 4] = ['-', '+', '\u{2212}', '–'];

/// A value's text, cut around its number.
#[derive(Debug)]
pub(super) struct Written<'a> {
    pub(super) before: &'a str,
    /// The number has its sign in front, wherever that stood.
    pub(super) number: String,
    pub(super) after: &'a str,
}

/// The text around a number, without the digits in which `Game 1:` and `Game 2:` differ.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unit {
    pub(super) before: String,
    pub(super) after: String,
}

impl Unit {
    pub(super) fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    pub(super) fn text(&self) -> String {
        format!("{} {}", self.before, self.after).trim().to_owned()
    }
}

impl<'a> Written<'a> {
    /// `None` without a digit, or where the other text may change the value, as in `(5)` or `<5`.
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let text = unquoted(text);
        let digits = find_number(text)?;
        let (sign, before) = split_sign(&text[..digits.start]);
        let before = trim(before);
        let after = trim(&text[digits.end..]);
        let changes_value = before.ends_with(['(', '<', '>'])
            || after.starts_with(SIGNS)
            || after.starts_with([',', ';']);
        if changes_value {
            return None;
        }
        let number = sign.to_owned() + &text[digits].replace('\u{2212}', "-");
        Some(Self {
            before,
            number,
            after,
        })
    }

    pub(super) fn unit(&self) -> Unit {
        Unit {
            before: self
                .before
                .replace(|character: char| character.is_ascii_digit(), ""),
            after: self.after.to_owned(),
        }
    }

    /// Whether its other text can be a name, and no unit: words before it, or a file after it.
    pub(super) fn has_name(&self) -> bool {
        match (self.before, self.after) {
            // `wc` gives its last row this name.
            ("", "total") => true,
            ("", after) => is_file_name(after),
            (before, "") => before.contains(char::is_alphabetic) && !is_currency(before),
            _ => false,
        }
    }
}

/// Where the number of `text` stands, without its sign.
fn find_number(text: &str) -> Option<Range<usize>> {
    let mut start = first_digit(text)?;
    // The point of `.5` is part of the number, and that of `No.5` is not.
    let before_point = text[..start].strip_suffix(['.', ',']);
    if before_point.is_some_and(|rest| !rest.ends_with(char::is_alphabetic)) {
        start -= 1;
    }
    let run = text[start..]
        .split(|character| !may_be_in_number(character))
        .next()?;
    let number = run.trim_end_matches(|character: char| !character.is_ascii_digit());
    Some(start..start + number.len())
}

/// A label may have digits too, as in `Game 3: 12` and `player1 12`.
fn first_digit(text: &str) -> Option<usize> {
    let has_label = text.starts_with(char::is_alphabetic);
    let label_end = text.rfind([':', '=']).filter(|_| has_label).unwrap_or(0);
    let mut digits = (label_end..text.len()).filter(|&at| text.as_bytes()[at].is_ascii_digit());
    let at_word_start = digits.clone().find(|&at| !text[..at].ends_with(is_in_word));
    at_word_start.or(digits.next())
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn may_be_in_number(character: char) -> bool {
    matches!(character, '0'..='9' | '.' | ',' | 'e' | 'E')
        || GAPS.contains(&character)
        || SIGNS.contains(&character)
}

/// The sign in the text `before` a number, and the rest of that text.
fn split_sign(before: &str) -> (&'static str, &str) {
    // A hyphen that touches a letter, as in `Ann-88`, is no sign.
    let at_end = before
        .strip_suffix(SIGNS)
        .filter(|rest| !rest.ends_with(char::is_alphabetic));
    let before_currency = before
        .strip_prefix(SIGNS)
        .filter(|rest| rest.starts_with(is_unit_sign));
    match at_end.or(before_currency) {
        Some(rest) if before.contains('+') => ("", rest),
        Some(rest) => ("-", rest),
        None => ("", before),
    }
}

pub(super) fn is_unit_sign(character: char) -> bool {
    matches!(character, '%' | '$' | '¢'..='¥' | '₠'..='₿')
}

/// Whether the text `after` a mark is what that is out of, as in `14 / 20`.
pub(super) fn is_full_marks(after: &str) -> bool {
    let total = after.strip_prefix('/').map(trim);
    total.is_some_and(|total| total.parse::<u32>().is_ok())
}

fn is_currency(text: &str) -> bool {
    let is_code = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase());
    is_code || text.contains(is_unit_sign)
}

fn is_file_name(text: &str) -> bool {
    let is_a_speed = text.ends_with("/s");
    text.contains(['.', '/']) && !text.contains(' ') && !is_a_speed && !is_full_marks(text)
}
