//! One value's text: a number, a missing value, or something to refuse.

use super::message::{ReadError, quote};
use super::options::{Comma, ReadOptions};
use super::text::{is_one_of, trim, unwrap};
use crate::decimal::Scaled;
use crate::{Decimal, ParseDecimalError};

/// What may stand between thousands in any notation.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
const SIGNS: [char; 4] = ['-', '+', '\u{2212}', '–'];
pub(super) const MISSING: [&str; 7] = ["", "NA", "n/a", "NaN", "-NaN", "null", "None"];
pub(super) const AMBIGUOUS: &str = "has more than one reading; give --comma decimal or --comma \
    thousands for one number, --comma list if every number is data, or choose a --column";

/// The marks inside a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Notation {
    /// `1234.5`, and no comma.
    #[default]
    Plain,
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl Notation {
    pub(super) fn parse(self, text: &str) -> Result<Decimal, ParseDecimalError> {
        if self != Self::Comma
            && let Ok(number) = text.parse()
        {
            return Ok(number);
        }
        let (mark, point) = match self {
            Self::Plain => (' ', '.'),
            Self::Point => (',', '.'),
            Self::Comma => ('.', ','),
        };
        let (whole, fraction) = text.split_once(point).unwrap_or((text, "0"));
        let groups: Vec<&str> = whole
            .split(|letter| letter == mark || GAPS.contains(&letter))
            .collect();
        let first = groups[0].trim_start_matches(['-', '+']);
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        match groups[..] {
            [_] => text.replacen(point, ".", 1).parse(),
            _ if is_grouped => format!("{}.{fraction}", groups.concat()).parse(),
            _ => Err(ParseDecimalError::Malformed),
        }
    }
}

/// A value's text, cut around its number.
#[derive(Debug)]
pub(super) struct Parts<'a> {
    pub(super) before: &'a str,
    /// With its sign, wherever that stood.
    pub(super) number: String,
    pub(super) after: &'a str,
}

impl<'a> Parts<'a> {
    /// `None` without a digit, or where the other text may change the value, as in `(5)` or `<5`.
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let text = unwrap(text);
        // A label may have digits, as in `Game 3: 12` and `player1 12`.
        let label = text
            .rfind([':', '='])
            .filter(|_| text.starts_with(char::is_alphabetic));
        let digits = text
            .match_indices(|letter: char| letter.is_ascii_digit())
            .map(|(at, _)| at);
        let mut digits = digits.filter(|&at| label.is_none_or(|label| at > label));
        let starts_word =
            |&at: &usize| !text[..at].ends_with(|last: char| last.is_alphanumeric() || last == '_');
        let mut start = digits.clone().find(starts_word).or(digits.next())?;
        let before_point = text[..start].strip_suffix(['.', ',']);
        if before_point.is_some_and(|rest| !rest.ends_with(char::is_alphabetic)) {
            start -= 1;
        }
        let is_mark = |mark| ".,eE".contains(mark) || GAPS.contains(&mark) || SIGNS.contains(&mark);
        let is_inside = |letter: char| letter.is_ascii_digit() || is_mark(letter);
        let run = text[start..].split(|letter| !is_inside(letter)).next()?;
        let digits = run.trim_end_matches(|letter: char| !letter.is_ascii_digit());
        let (before, after) = (&text[..start], trim(&text[start + digits.len()..]));
        // The sign may come before a currency or after it.
        let currency = before
            .strip_prefix(SIGNS)
            .filter(|rest| rest.starts_with(is_unit_sign));
        let unsigned = before.strip_suffix(SIGNS).or(currency).unwrap_or(before);
        let sign = if unsigned.len() < before.len() && !before.contains('+') {
            "-"
        } else {
            ""
        };
        let changes_value = trim(unsigned).ends_with(['(', '<', '>'])
            || after.starts_with(SIGNS)
            || after.starts_with([',', ';']);
        let number = sign.to_owned() + &digits.replace('\u{2212}', "-");
        (!changes_value).then(|| Self {
            before: trim(unsigned),
            number,
            after,
        })
    }

    /// Its other text, in which `Game 1:` and `Game 2:` are the same.
    pub(super) fn key(&self) -> (String, String) {
        (
            self.before
                .replace(|letter: char| letter.is_ascii_digit(), ""),
            self.after.to_owned(),
        )
    }

    /// Whether its other text can be a name, and no unit: words before it, or a file after it.
    pub(super) fn has_name(&self) -> bool {
        let Self { before, after, .. } = *self;
        let is_code = before.len() == 3 && before.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_currency = is_code || before.contains(is_unit_sign);
        let is_file = after.contains(['.', '/']) && !after.contains(' ') && !after.ends_with("/s");
        after.is_empty() && before.contains(char::is_alphabetic) && !is_currency
            || before.is_empty() && (is_file || after == "total")
    }
}

/// How a column writes its values.
#[derive(Clone, Debug, Default)]
pub(super) struct Spelling {
    pub(super) notation: Notation,
    /// Whether a space may stand inside a number.
    pub(super) has_spaces: bool,
    /// The [`Parts::key`] of every value. `None` if each has a name of its own.
    pub(super) key: Option<(String, String)>,
    /// The user's marks for a missing value, and those of them that are numbers.
    marks: Vec<String>,
    marked_numbers: Vec<Decimal>,
}

impl Spelling {
    /// That of bare numbers, as far as the flags decide it.
    pub(super) fn new(options: &ReadOptions) -> Self {
        let notation = match options.comma {
            Some(Comma::Decimal) => Notation::Comma,
            Some(Comma::Thousands) => Notation::Point,
            Some(Comma::List) | None => Notation::Plain,
        };
        let number = |mark: &String| notation.parse(mark).or(mark.parse()).ok();
        Self {
            notation,
            has_spaces: options.has_marks_in_numbers(),
            key: Some(Default::default()),
            marks: options.missing.clone(),
            marked_numbers: options.missing.iter().filter_map(number).collect(),
        }
    }

    /// The other text on every value.
    pub(super) fn unit(&self) -> String {
        let (before, after) = self.key.clone().unwrap_or_default();
        format!("{before} {after}").trim().to_owned()
    }

    /// Whether a plain number is a value as it stands, unless it is among the marked numbers.
    pub(super) fn is_plain(&self) -> bool {
        let with_digits = self
            .marks
            .iter()
            .filter(|mark| mark.contains(char::is_numeric))
            .count();
        self.key
            .as_ref()
            .is_some_and(|(before, after)| before.is_empty() && after.is_empty())
            && with_digits == self.marked_numbers.len()
    }

    /// Whether a number with a point is a value as it stands.
    pub(super) fn is_bare(&self) -> bool {
        self.marks.is_empty() && self.notation != Notation::Comma && self.is_plain()
    }

    /// The digits of each marked number, by how many decimals it is written with. Where it cannot
    /// be written so, `i64::MIN`, which the quick path never gives.
    pub(super) fn marked_digits(&self) -> Vec<[i64; Scaled::PLACES]> {
        let digits = |number: &Decimal, places: usize| match -(places as i32) {
            exponent if exponent > number.exponent => i64::MIN,
            exponent => number.in_units(exponent).try_into().unwrap_or(i64::MIN),
        };
        let all = |number| std::array::from_fn(|places| digits(number, places));
        self.marked_numbers.iter().map(all).collect()
    }

    /// Whether all of `text` is one of the user's marks, however it is spaced.
    pub(super) fn is_marked(&self, text: &str) -> bool {
        let words = || unwrap(text).split_ascii_whitespace();
        self.marks
            .iter()
            .any(|mark| unwrap(mark).split_ascii_whitespace().eq(words()))
    }

    pub(super) fn is_missing(&self, text: &str) -> bool {
        is_one_of(unwrap(text), &MISSING) || self.is_marked(text)
    }

    /// The number in `text`, or `None` where it marks a missing one.
    pub(super) fn read(&self, text: &str) -> Result<Option<Decimal>, ReadError> {
        let text = unwrap(text);
        if self.is_plain()
            && !text.contains(' ')
            && let Ok(number) = self.notation.parse(text)
        {
            return Ok(Some(number).filter(|number| !self.marked_numbers.contains(number)));
        }
        let after_label = text.rsplit([':', '=']).next().filter(|_| !self.is_plain());
        let has_gap =
            after_label.is_some_and(|rest| !trim(rest).is_empty() && self.is_missing(rest));
        if self.is_missing(text) || has_gap {
            return Ok(None);
        }
        let parts = Parts::of(text).ok_or_else(|| ReadError::bad_row(text, "is not a number"))?;
        let number = self.notation.parse(&parts.number);
        if number
            .as_ref()
            .is_ok_and(|number| self.marked_numbers.contains(number))
        {
            return Ok(None);
        }
        if !self
            .key
            .as_ref()
            .map_or(parts.has_name(), |key| *key == parts.key())
        {
            let what = match self.unit() {
                unit if unit.is_empty() => "is not a number like the other values".to_owned(),
                unit => format!("is no number with the {} of the other values", quote(&unit)),
            };
            return Err(ReadError::bad_row(text, what));
        }
        let has_open_comma = self.notation == Notation::Plain && parts.number.contains(',');
        if has_open_comma || !self.has_spaces && parts.number.contains(' ') {
            return Err(ReadError::about(text, AMBIGUOUS));
        }
        let hint = if self.notation == Notation::Comma {
            ", with a decimal comma"
        } else {
            ""
        };
        number
            .map(Some)
            .map_err(|error| ReadError::bad_row(text, format!("is {error}{hint}")))
    }
}

pub(super) fn is_unit_sign(letter: char) -> bool {
    matches!(letter, '%' | '$' | '¢'..='¥' | '₠'..='₿')
}

/// Whether `text` could be one number with spaces between its thousands.
pub(super) fn is_spaced_number(text: &str) -> bool {
    text.contains(' ')
        && Notation::Plain
            .parse(text)
            .or(Notation::Comma.parse(text))
            .is_ok()
}
