//! One value's text: a number, a missing value, or something to refuse.

use super::options::{Comma, ReadOptions};
use super::remark::{Problem, SHOWN, excerpt};
use super::text::{is_one_of, is_spreadsheet_error, trim, unwrap};
use crate::{Decimal, ParseDecimalError};

const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];
const SIGNS: [char; 3] = ['-', '+', '\u{2212}'];

/// How a file writes its values.
#[derive(Clone, Debug, Default)]
pub(super) struct Notation {
    pub(super) comma: Option<Comma>,
    /// The percent or currency sign on every value.
    pub(super) unit: Option<char>,
    /// The user's marks for a missing value, and those of them that are numbers.
    marks: Vec<String>,
    marked_numbers: Vec<Decimal>,
}

impl Notation {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let plain = Self { comma: options.comma, ..Self::default() };
        let number = |mark: &String| plain.read(mark).ok().flatten().or(mark.parse().ok());
        Self {
            marks: options.missing.iter().map(|mark| excerpt(mark)).collect(),
            marked_numbers: options.missing.iter().filter_map(number).collect(),
            ..plain
        }
    }

    /// The decimal point, if text that is plainly a number needs no further look.
    pub(super) fn plain_point(&self) -> Option<u8> {
        let is_plain =
            self.unit.is_none() && !self.marks.iter().any(|mark| mark.contains(char::is_numeric));
        is_plain.then_some(if self.comma == Some(Comma::Decimal) { b',' } else { b'.' })
    }

    /// Whether `text` is one of the user's marks. They agree as far as a message shows them.
    pub(super) fn is_marked(&self, text: &str) -> bool {
        let agree = |mark: &String, text: &str| {
            let shown = |text: &str| format!("{text:.SHOWN$}").trim_end().to_owned();
            shown(mark) == shown(&excerpt(text))
        };
        self.marks.iter().any(|mark| agree(mark, trim(text)) || agree(mark, unwrap(text)))
    }

    /// The number in `text`, or `None` where it marks a missing one.
    pub(super) fn read(&self, text: &str) -> Result<Option<Decimal>, Problem> {
        let is_marked = |number: &Decimal| self.marked_numbers.contains(number);
        if is_missing(text) || self.is_marked(text) {
            return Ok(None);
        }
        let number = match (self.unit, split_unit(text)) {
            (None, _) => number(text, self.comma)?,
            (Some(unit), Some((sign, bare))) if sign == unit => number(&bare, self.comma)?,
            (Some(unit), _) if looks_numeric(text) => {
                number(text, self.comma).ok().filter(is_marked).ok_or(Problem::Unit(unit))?
            }
            _ => return Err(Problem::Number(ParseDecimalError::Malformed)),
        };
        Ok(Some(number).filter(|number| !is_marked(number)))
    }
}

fn number(text: &str, comma: Option<Comma>) -> Result<Decimal, Problem> {
    let text = unwrap(text);
    if comma != Some(Comma::Decimal)
        && let Ok(number) = text.parse()
    {
        return Ok(number);
    }
    let text = &text.replace('\u{2212}', "-");
    let is_list =
        || text.contains(',') && text.split(',').all(|part| is_missing(part) || is_number(part));
    let plain = match comma {
        Some(Comma::Decimal) if !text.contains(',') && text.matches('.').count() == 1 => {
            return Err(text.parse::<Decimal>().map_or_else(Problem::Number, |_| Problem::Point));
        }
        Some(Comma::Decimal) => ungroup(text, '.', ','),
        Some(Comma::Thousands) => ungroup(text, ',', '.'),
        _ if is_comma_number(text) || is_list() => return Err(Problem::Comma),
        _ if is_spaced_number(text) => return Err(Problem::Spaces),
        _ => None,
    };
    plain.as_ref().unwrap_or(text).parse().map_err(Problem::Number)
}

pub(super) fn is_unit_sign(letter: char) -> bool {
    matches!(letter, '%' | '$' | '¢'..='¥' | '₠'..='₿')
}

/// The percent or currency sign of `10%`, `-$10` or `10 €`, and the text without it.
pub(super) fn split_unit(text: &str) -> Option<(char, String)> {
    let text = unwrap(text);
    let unsigned = text.strip_prefix(SIGNS).unwrap_or(text);
    let sign = &text[..text.len() - unsigned.len()];
    let rest = unsigned.strip_prefix(is_unit_sign).or(unsigned.strip_suffix(is_unit_sign))?;
    let unit = unsigned.chars().find(|&letter| is_unit_sign(letter))?;
    rest.contains(char::is_numeric).then(|| (unit, format!("{sign}{}", trim(rest))))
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
    let digits = text.trim_start_matches(SIGNS).as_bytes();
    matches!(digits, [b'1'..=b'9', ..])
        && digits.len() <= 3
        && digits.iter().all(u8::is_ascii_digit)
}

fn is_later_group(text: &str) -> bool {
    text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is one number under some reading of its commas.
pub(super) fn is_comma_number(text: &str) -> bool {
    text.contains(',') && {
        let text = &unwrap(text).replace('\u{2212}', "-");
        ungroup(text, '.', ',').or_else(|| ungroup(text, ',', '.')).is_some()
    }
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
    unwrap(text).replace('\u{2212}', "-").parse::<Decimal>().is_ok() || is_comma_number(text)
}

/// Whether `text` is a number or a spoiled one, such as `10ms`, `$10`, `l0` or `inf`.
pub(super) fn looks_numeric(text: &str) -> bool {
    let text = unwrap(text);
    let has_digit = text.contains(char::is_numeric);
    text.chars().find(|letter| letter.is_alphanumeric()).is_some_and(char::is_numeric)
        || has_digit && text.chars().all(|letter| letter.is_numeric() || "OolI.-".contains(letter))
        || has_digit && text.contains('$')
        || is_one_of(text.trim_start_matches(SIGNS), &["inf", "infinity", "∞"])
        || is_spreadsheet_error(text)
}

/// Whether `text` is a word, which could be a title's or a column's name.
pub(super) fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !looks_numeric(text) && !is_missing(text)
}

/// Nobody pads a value to `050` just after writing `1`, but `1 050` is a common way to write 1050.
/// `after` is what follows `word` on its line.
pub(super) fn is_before_padded_group(word: &[u8], after: &[u8]) -> bool {
    let [b' ', b'0', b'0'..=b'9', b'0'..=b'9', rest @ ..] = after else { return false };
    matches!(rest, [] | [b' ' | b'\t' | b'.' | b',' | b';', ..])
        && str::from_utf8(word).is_ok_and(is_leading_group)
}
