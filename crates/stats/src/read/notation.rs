//! The marks inside a number.

use super::text::trim;
use crate::{Decimal, ParseDecimalError};

/// What may stand between thousands in any notation.
pub(super) const GAPS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// Which mark stands before the decimals, and which between thousands.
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
    pub(super) fn decimal_mark(self) -> char {
        match self {
            Self::Plain | Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn is_thousands_mark(self, character: char) -> bool {
        matches!((self, character), (Self::Point, ',') | (Self::Comma, '.'))
            || GAPS.contains(&character)
    }

    pub(super) fn parse(self, text: &str) -> Result<Decimal, ParseDecimalError> {
        if self != Self::Comma
            && let Ok(number) = text.parse()
        {
            return Ok(number);
        }
        let (whole, fraction) = text.split_once(self.decimal_mark()).unwrap_or((text, "0"));
        let groups: Vec<&str> = whole
            .split(|character| self.is_thousands_mark(character))
            .collect();
        if groups.len() == 1 {
            text.replacen(self.decimal_mark(), ".", 1).parse()
        } else if are_thousands(&groups) {
            format!("{}.{fraction}", groups.concat()).parse()
        } else {
            Err(ParseDecimalError::Malformed)
        }
    }

    pub(super) fn fits(self, text: &str) -> bool {
        self.parse(text).is_ok()
    }
}

fn are_thousands(groups: &[&str]) -> bool {
    let first = groups[0].trim_start_matches(['-', '+']);
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    starts_well && groups[1..].iter().all(|group| group.len() == 3)
}

/// Whether `word` is a number in some notation.
pub(super) fn is_number(word: &str) -> bool {
    let word = trim(word).trim_matches('"');
    Notation::Point.fits(word) || Notation::Comma.fits(word)
}

/// Whether `text` could be one number with spaces between its thousands.
pub(super) fn is_spaced_number(text: &str) -> bool {
    text.contains(' ') && (Notation::Plain.fits(text) || Notation::Comma.fits(text))
}
