//! One value's text: a number, a missing value, or something to refuse.

use super::message::ReadError;
use super::message::ReadErrorKind::{Ambiguous, BadRow};
use super::options::{Comma, ReadOptions};
use super::text::{is_one_of, is_spreadsheet_error, trim, unwrap};
use crate::decimal::Scaled;
use crate::{Decimal, ParseDecimalError};

const SPACES: [char; 4] = [' ', '\u{a0}', '\u{2009}', '\u{202f}'];
const SIGNS: [char; 3] = ['-', '+', '\u{2212}'];
pub(super) const MISSING: [&str; 6] = ["", "NA", "n/a", "NaN", "-NaN", "null"];

/// How a file writes its values.
#[derive(Clone, Debug, Default)]
pub(super) struct Spelling {
    pub(super) comma: Option<Comma>,
    /// Whether some cells are like `2,5`, so that `1.200` may be twelve hundred.
    pub(super) has_decimal_commas: bool,
    /// The `%`, `€` or `ms` on every value.
    pub(super) unit: Option<String>,
    /// The user's marks for a missing value, and those of them that are numbers.
    marks: Vec<String>,
    marked_numbers: Vec<Decimal>,
    /// The digits of each of those numbers, by how many decimals it is written with. Where it
    /// cannot be written so, `i64::MIN`, which the quick path never gives.
    pub(super) marked: Vec<[i64; Scaled::PLACES]>,
}

impl Spelling {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let plain = Self { comma: options.comma, ..Self::default() };
        let number = |mark: &String| plain.number(mark).ok().or(mark.parse().ok());
        let marked_numbers: Vec<Decimal> = options.missing.iter().filter_map(number).collect();
        let digits = |number: &Decimal, places: usize| {
            let exponent = -(places as i32);
            (exponent <= number.exponent).then(|| number.in_units(exponent).try_into().ok())?
        };
        Self {
            marks: options.missing.clone(),
            marked: marked_numbers
                .iter()
                .map(|number| {
                    std::array::from_fn(|places| digits(number, places).unwrap_or(i64::MIN))
                })
                .collect(),
            marked_numbers,
            ..plain
        }
    }

    /// Whether text that is plainly a number needs no further look.
    pub(super) fn is_plain(&self) -> bool {
        let with_digits = self.marks.iter().filter(|mark| mark.contains(char::is_numeric)).count();
        self.unit.is_none()
            && with_digits == self.marked_numbers.len()
            && !(self.has_decimal_commas && self.comma.is_none())
    }

    /// The number in `bytes`, if it needs no care. This spares turning them into text.
    #[inline]
    pub(super) fn read_plain(&self, bytes: &[u8]) -> Option<Decimal> {
        if self.marks.is_empty() && self.is_plain() && self.comma != Some(Comma::Decimal) {
            Decimal::from_ascii(bytes).ok()
        } else {
            None
        }
    }

    /// Whether all of `text` is one of the user's marks, however it is spaced.
    pub(super) fn is_marked(&self, text: &str) -> bool {
        let agree = |mark: &str, text: &str| {
            mark.split_ascii_whitespace().eq(text.split_ascii_whitespace())
        };
        self.marks.iter().any(|mark| agree(mark, trim(text)) || agree(mark, unwrap(text)))
    }

    /// The number in `text`, or `None` where it marks a missing one.
    pub(super) fn read(&self, text: &str) -> Result<Option<Decimal>, ReadError> {
        let is_marked = |number: &Decimal| self.marked_numbers.contains(number);
        if let Some(number) = self.read_plain(text.as_bytes()) {
            return Ok(Some(number));
        } else if is_missing(text) || self.is_marked(text) {
            return Ok(None);
        }
        let number = match &self.unit {
            None => self.number(text)?,
            Some(unit) => match split_unit(text) {
                Some((own, bare)) if own == unit => self.number(&bare)?,
                _ => (self.number(text).ok().filter(is_marked)).ok_or_else(|| {
                    BadRow.about(
                        unwrap(text),
                        format!("is no number with the {unit} of the other values"),
                    )
                })?,
            },
        };
        Ok(Some(number).filter(|number| !is_marked(number)))
    }

    fn number(&self, text: &str) -> Result<Decimal, ReadError> {
        let shown = unwrap(text);
        let text = &shown.replace('\u{2212}', "-");
        let is_list = || {
            text.contains(',') && text.split(',').all(|part| is_missing(part) || is_number(part))
        };
        let has_one_point = !text.contains(',') && text.matches('.').count() == 1;
        let may_be_thousands =
            self.has_decimal_commas && has_one_point && ungroup(text, '.', ',').is_some();
        let ambiguity = match self.comma {
            None if may_be_thousands => {
                "is ambiguous beside the decimal commas of other cells; give --comma decimal if its point \
                 separates thousands, or else --comma thousands"
            }
            Some(Comma::Decimal)
                if has_one_point && !may_be_thousands && text.parse::<Decimal>().is_ok() =>
            {
                return Err(
                    BadRow.about(shown, "has a point, which is ambiguous with --comma decimal")
                );
            }
            Some(Comma::Decimal) => {
                return parse(ungroup(text, '.', ',').as_ref().unwrap_or(text), shown);
            }
            Some(Comma::Thousands) => {
                return parse(ungroup(text, ',', '.').as_ref().unwrap_or(text), shown);
            }
            None if is_comma_number(text) || is_list() => COMMA_IS_AMBIGUOUS,
            None if is_spaced_number(text) => {
                "is ambiguous: its spaces may separate thousands; give --comma thousands or --comma decimal \
                 if they do, or else --comma list"
            }
            _ => return parse(text, shown),
        };
        Err(Ambiguous.about(shown, ambiguity))
    }
}

pub(super) const COMMA_IS_AMBIGUOUS: &str = "has a comma that could mean two things; say which with --comma list|decimal|thousands, or choose a --column";

fn parse(text: &str, shown: &str) -> Result<Decimal, ReadError> {
    text.parse().map_err(|error| BadRow.about(shown, format!("is {error}")))
}

pub(super) fn is_unit_sign(letter: char) -> bool {
    matches!(letter, '%' | '$' | '¢'..='¥' | '₠'..='₿')
}

/// The unit of `10%`, `-$10`, `10 €` or `12ms`, and the text without it.
pub(super) fn split_unit(text: &str) -> Option<(&str, String)> {
    let text = unwrap(text);
    let unsigned = text.strip_prefix(SIGNS).unwrap_or(text);
    let sign = &text[..text.len() - unsigned.len()];
    let (unit, rest) = match unsigned.strip_prefix(is_unit_sign) {
        Some(rest) => (&unsigned[..unsigned.len() - rest.len()], rest),
        None => {
            let in_unit = |letter: char| letter.is_alphabetic() || "°/".contains(letter);
            let rest =
                unsigned.strip_suffix(is_unit_sign).unwrap_or(unsigned.trim_end_matches(in_unit));
            (&unsigned[rest.len()..], rest)
        }
    };
    let bare = format!("{sign}{}", trim(rest));
    // `1O` and `1e` are slips of the finger.
    let is_unit = !is_one_of(unit, &["", "o", "i", "e"])
        && unit != "l"
        && unit.len() <= 6
        && !is_missing(unit)
        && !bare.ends_with(',');
    (is_unit && (is_number(&bare) || is_spaced_number(&bare))).then_some((unit, bare))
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

/// Whether `text` is a number only if its comma is a decimal one.
pub(super) fn has_decimal_comma(text: &str) -> bool {
    let bare = || split_unit(text).map_or(text.to_owned(), |(_, bare)| bare);
    text.contains(',')
        && ungroup(&bare(), '.', ',').is_some()
        && ungroup(&bare(), ',', '.').is_none()
}

/// Whether `text` could be one number with spaces between its thousands.
pub(super) fn is_spaced_number(text: &str) -> bool {
    let first_group = text.split_once(SPACES).map(|(first, _)| first);
    first_group.is_some_and(is_leading_group)
        && ungroup(text, ' ', '.').or_else(|| ungroup(text, ' ', ',')).is_some()
}

pub(super) fn is_missing(text: &str) -> bool {
    is_one_of(unwrap(text), &MISSING)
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
