//! What a row is called, and what that says of it.

use crate::read::notation::is_number;
use crate::read::text::{is_date_or_time, is_one_of};

/// A footer starts among so many rows at the end of a table.
pub(in crate::read) const MAX_FOOTER_ROWS: usize = 10;
const SUM_WORDS: [&str; 4] = ["total", "totals", "subtotal", "sum"];
/// A gradebook's `Points Possible` is no student either.
const OTHER_WORDS: [&str; 14] = [
    "mean",
    "average",
    "avg",
    "median",
    "min",
    "minimum",
    "max",
    "maximum",
    "std",
    "stdev",
    "stddev",
    "deviation",
    "possible",
    "summary",
];

/// The first text before a row's value, or after it if the value comes first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::read) enum Label {
    Words(String),
    Date,
    /// The row has only numbers there. This is the first, if it is whole.
    Number(Option<u64>),
    Nothing,
}

/// What a label suggests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Hint {
    Data,
    Summary,
    /// `Max` and `Min` are also names.
    Max,
    Min,
    /// `Total Sales` may be a sum, and `Total Recall` is a film.
    MaybeSum,
}

/// What is common in a table's first rows, and therefore marks no summary.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Usual {
    pub(in crate::read) labels: Vec<Label>,
    /// The columns that say `Total` in every row.
    pub(in crate::read) total_columns: Vec<usize>,
}

impl Label {
    /// The label among these `cells`, of which one `column` has the value.
    pub(in crate::read) fn of(cells: &[&str], column: usize) -> Self {
        let Some((first, later)) = cells.split_first() else {
            return Self::Nothing;
        };
        let beside = if column == 0 {
            later
        } else {
            &cells[..column.min(cells.len())]
        };
        match beside
            .iter()
            .find(|cell| !cell.is_empty() && !is_number(cell))
        {
            Some(text) if text.starts_with(char::is_numeric) && is_date_or_time(text) => Self::Date,
            Some(text) => Self::Words((*text).to_owned()),
            None if first.is_empty() && beside.iter().all(|cell| cell.is_empty()) => Self::Nothing,
            None => Self::Number(first.parse().ok().filter(|_| column > 0)),
        }
    }

    /// Whether it marks a row of data: a date, the words `above` again, or the number after it.
    pub(in crate::read) fn goes_on_from(&self, above: &Self) -> bool {
        match (above, self) {
            (_, Self::Date) => true,
            (&Self::Number(Some(above)), &Self::Number(Some(number))) => {
                number.checked_sub(1) == Some(above)
            }
            (Self::Words(above), Self::Words(words)) => above == words,
            _ => false,
        }
    }

    pub(in crate::read) fn has_sum_word(&self) -> bool {
        matches!(self, Self::Words(text) if words_of(text).any(|word| is_one_of(word, &SUM_WORDS)))
    }

    pub(in crate::read) fn hint(&self) -> Hint {
        let text = match self {
            Self::Words(text) => text,
            Self::Nothing => return Hint::Summary,
            Self::Date | Self::Number(_) => return Hint::Data,
        };
        match words_of(text).collect::<Vec<_>>()[..] {
            [.., last] if last.eq_ignore_ascii_case("max") => Hint::Max,
            [.., last] if last.eq_ignore_ascii_case("min") => Hint::Min,
            // `Class average`
            [.., last] if is_summary_word(last) => Hint::Summary,
            // `Mean score`, but not the title `Mean Streak`.
            [first, second, ..] if is_summary_word(first) && !is_capitalised(second) => {
                Hint::Summary
            }
            _ if self.has_sum_word() => Hint::MaybeSum,
            _ => Hint::Data,
        }
    }
}

/// The words of `text` without their punctuation. `mean.txt` and `Min-jun` stay one word each.
fn words_of(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split([' ', '\t', ',', ';', ':', '(']);
    let words =
        pieces.map(|piece| piece.trim_matches(|character: char| !character.is_alphabetic()));
    words.filter(|word| !word.is_empty())
}

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase)
}

fn is_summary_word(word: &str) -> bool {
    is_one_of(word, &SUM_WORDS) || is_one_of(word, &OTHER_WORDS)
}

pub(in crate::read) fn has_summary_word(text: &str) -> bool {
    words_of(text).any(is_summary_word)
}

/// Whether `cell` is just `Total` or `Subtotal`, which counts wherever it stands.
pub(in crate::read) fn is_just_total(cell: &str) -> bool {
    is_one_of(cell.trim_end_matches(':'), &["total", "subtotal"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_word_is_told_from_a_name() {
        for (hint, labels) in [
            (
                Hint::Summary,
                &[
                    "Average",
                    "Class average:",
                    "Std dev",
                    "TOTAL SALES",
                    "Mean (n=3)",
                    "Max points",
                ][..],
            ),
            (Hint::Max, &["Max", "Dr. Max"]),
            (Hint::MaybeSum, &["Total Recall"]),
            (
                Hint::Data,
                &[
                    "Mean Streak",
                    "mean.txt",
                    "Min-jun",
                    "Max Planck",
                    "above average work",
                    "SD",
                ],
            ),
        ] {
            for label in labels {
                assert_eq!(Label::of(&[label, "1"], 1).hint(), hint, "{label}");
            }
        }
    }
}
