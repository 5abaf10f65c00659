//! One value's text: a number, a missing value, or something to refuse.

use super::message::{ReadError, quote};
use super::notation::{Notation, is_number};
use super::options::{Comma, ReadOptions};
use super::text::{NOT_AVAILABLE, is_one_of, trim, unquoted};
use super::way_out::WayOut;
use super::written::{Unit, Written};
use crate::Decimal;
use crate::decimal::Scaled;

pub(super) const MISSING: [&str; 8] = [
    "",
    "NA",
    "n/a",
    "NaN",
    "-NaN",
    "null",
    "None",
    NOT_AVAILABLE,
];

/// What stands around the numbers of a column.
#[derive(Clone, Debug)]
pub(super) enum OtherText {
    /// Every value has this, which may be empty.
    Same(Unit),
    /// Each value has a name of its own.
    Names,
}

/// How a column writes its values.
#[derive(Clone, Debug)]
pub(super) struct Spelling {
    pub(super) notation: Notation,
    /// Whether a space may stand inside a number.
    pub(super) has_spaces: bool,
    pub(super) other_text: OtherText,
    /// The user's marks for a missing value, and those of them that are numbers.
    marks: Vec<String>,
    marked_numbers: Vec<Decimal>,
}

impl Spelling {
    /// The spelling of bare numbers, as far as the flags decide it.
    pub(super) fn new(options: &ReadOptions) -> Self {
        let notation = match options.comma {
            Some(Comma::Decimal) => Notation::Comma,
            Some(Comma::Thousands) => Notation::Point,
            Some(Comma::List) | None => Notation::Plain,
        };
        let marks = options.missing.iter();
        Self {
            notation,
            has_spaces: options.has_marks_in_numbers(),
            other_text: OtherText::Same(Unit::default()),
            marks: options.missing.clone(),
            marked_numbers: marks
                .flat_map(|mark| notation.parse(mark).or(mark.parse()))
                .collect(),
        }
    }

    /// The other text on every value. It is empty if there is none.
    pub(super) fn unit(&self) -> String {
        match &self.other_text {
            OtherText::Same(unit) => unit.text(),
            OtherText::Names => String::new(),
        }
    }

    pub(super) fn has_names(&self) -> bool {
        matches!(self.other_text, OtherText::Names)
    }

    /// Whether a plain number is a value as it stands, unless it is among the marked numbers.
    pub(super) fn is_plain(&self) -> bool {
        let marks_with_digits = self
            .marks
            .iter()
            .filter(|mark| mark.contains(char::is_numeric));
        let has_no_unit = matches!(&self.other_text, OtherText::Same(unit) if unit.is_empty());
        has_no_unit && marks_with_digits.count() == self.marked_numbers.len()
    }

    /// Whether a number with a point is a value as it stands.
    pub(super) fn is_bare(&self) -> bool {
        self.marks.is_empty() && self.notation != Notation::Comma && self.is_plain()
    }

    /// The digits of each marked number, by how many decimals it is written with.
    pub(super) fn marked_digits(&self) -> Vec<[i64; Scaled::PLACES]> {
        let numbers = self.marked_numbers.iter();
        numbers
            .map(|number| std::array::from_fn(|places| digits_of(number, places)))
            .collect()
    }

    /// Whether all of `text` is one of the user's marks, however it is spaced.
    pub(super) fn is_marked(&self, text: &str) -> bool {
        self.marks
            .iter()
            .any(|mark| words_of(mark).eq(words_of(text)))
    }

    pub(super) fn is_missing(&self, text: &str) -> bool {
        is_one_of(unquoted(text), &MISSING) || self.is_marked(text)
    }

    /// The number in `text`, or `None` where it marks a missing one.
    pub(super) fn read(&self, text: &str) -> Result<Option<Decimal>, ReadError> {
        let text = unquoted(text);
        if self.is_plain()
            && !text.contains(' ')
            && let Ok(number) = self.notation.parse(text)
        {
            return Ok(Some(number).filter(|number| !self.marked_numbers.contains(number)));
        }
        if self.is_missing(text) || self.is_missing_after_label(text) {
            return Ok(None);
        }
        let written =
            Written::of(text).ok_or_else(|| ReadError::bad_row(text, "is not a number"))?;
        let number = self.notation.parse(&written.number);
        if number
            .as_ref()
            .is_ok_and(|number| self.marked_numbers.contains(number))
        {
            return Ok(None);
        }
        self.check_other_text(text, &written)?;
        let has_open_comma = self.notation == Notation::Plain && written.number.contains(',');
        let has_open_space = !self.has_spaces && written.number.contains(' ');
        if has_open_comma || has_open_space {
            return Err(ReadError::ambiguous(text));
        }
        number.map(Some).map_err(|error| match self.notation {
            Notation::Comma => {
                ReadError::bad_row(text, format!("is {error}, with a decimal comma"))
            }
            _ => ReadError::bad_row(text, format!("is {error}")),
        })
    }

    /// Whether `text` is like `Ann: NA`.
    fn is_missing_after_label(&self, text: &str) -> bool {
        let rest = text.rsplit([':', '=']).next().unwrap_or(text);
        !self.is_plain() && !trim(rest).is_empty() && self.is_missing(rest)
    }

    fn check_other_text(&self, text: &str, written: &Written) -> Result<(), ReadError> {
        let what = match &self.other_text {
            OtherText::Names if written.has_name() => return Ok(()),
            OtherText::Same(unit) if *unit == written.unit() => return Ok(()),
            OtherText::Same(unit) if !unit.is_empty() => {
                format!(
                    "is no number with the {} of the other values",
                    quote(&unit.text())
                )
            }
            _ => "is not a number like the other values".to_owned(),
        };
        let has_other_text = !self.is_plain();
        Err(ReadError::bad_row(text, what)
            .or_give(column_of_number(text).filter(|_| has_other_text)))
    }
}

/// The way to read the number of `line`, by its place among the words.
pub(super) fn column_of_number(line: &str) -> Option<WayOut> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let index = words.iter().rposition(|word| is_number(word))?;
    (words.len() > 1).then_some(WayOut::Column(index + 1))
}

fn words_of(text: &str) -> impl Iterator<Item = &str> {
    unquoted(text).split_ascii_whitespace()
}

/// The digits of `number` when it is written with so many `places`. Where it cannot be written so,
/// `i64::MIN`, which the quick path never gives.
fn digits_of(number: &Decimal, places: usize) -> i64 {
    let exponent = -(places as i32);
    if exponent > number.exponent {
        return i64::MIN;
    }
    number.in_units(exponent).try_into().unwrap_or(i64::MIN)
}
