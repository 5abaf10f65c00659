//! What a row is called, and what that says of it.

use super::figure::Figure;
use crate::read::notation::is_number;
use crate::read::text::is_date_or_time;

/// A footer starts among so many rows at the end of a table.
pub(in crate::read) const MAX_FOOTER_ROWS: usize = 10;

/// Each word that names a figure. Alone, those of the first list are a summary's name. Those of the
/// second are also the names of people, states and things.
const FIGURE_WORDS: [(Figure, &[&str], &[&str]); 8] = [
    (Figure::Sum, &["total", "totals", "subtotal", "sum"], &[]),
    (Figure::Mean, &["mean", "average", "avg"], &[]),
    (
        Figure::Deviation,
        &["std", "stdev", "stddev", "deviation"],
        &["sd"],
    ),
    (Figure::Variance, &["variance"], &[]),
    (Figure::Min, &["minimum"], &["min", "lowest"]),
    (Figure::Max, &["maximum"], &["max", "highest"]),
    (Figure::Range, &[], &["range"]),
    (Figure::Count, &[], &["count", "n"]),
];
/// The names of summaries that we cannot work out.
const SURE_OTHERS: [&str; 2] = ["median", "summary"];
/// A gradebook's `Out of`, `Full marks` and `Points Possible` are no students either.
const OTHERS_WITH_FILLER: [&str; 3] = ["out", "full", "possible"];
/// Beside these words, a summary's name is still just that.
const FILLER: [&str; 12] = [
    "class", "overall", "grand", "standard", "dev", "of", "points", "mark", "marks", "score",
    "grade", "n",
];

/// The text before a row's value, or after it if the value comes first.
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
    /// It is just a summary's name.
    Summary,
    /// It is empty.
    Unlabelled,
    /// It is a summary only if its value is this figure: `Max` is also a name, and `Total Recall` a film.
    Perhaps(Figure),
}

/// What is common in a table's first rows, and therefore marks no summary.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Usual {
    pub(in crate::read) labels: Vec<Label>,
    /// The columns that say `Total` in every row.
    pub(in crate::read) total_columns: Vec<usize>,
}

impl Label {
    /// The label among these `cells`, of which one `column` has the value. A summary's name may stand
    /// beside a group's, so that comes first.
    pub(in crate::read) fn of(cells: &[&str], column: usize) -> Self {
        let Some((first, later)) = cells.split_first() else {
            return Self::Nothing;
        };
        let beside = if column == 0 {
            later
        } else {
            &cells[..column.min(cells.len())]
        };
        let mut texts = beside
            .iter()
            .filter(|cell| !cell.is_empty() && !is_number(cell));
        let name = texts.clone().find(|text| hint_of(text) == Hint::Summary);
        match name.or(texts.next()) {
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

    /// The figure that one of its words names.
    pub(in crate::read) fn figure(&self) -> Option<Figure> {
        match self {
            Self::Words(text) => figure_in(&words_of(text)),
            Self::Date | Self::Number(_) | Self::Nothing => None,
        }
    }

    pub(in crate::read) fn hint(&self) -> Hint {
        match self {
            Self::Words(text) => hint_of(text),
            Self::Nothing => Hint::Unlabelled,
            Self::Date | Self::Number(_) => Hint::Data,
        }
    }
}

fn hint_of(text: &str) -> Hint {
    let words = words_of(text);
    let mut telling = words.iter().filter(|word| !FILLER.contains(&word.as_str()));
    // `Max` and `Full` say nothing alone, but `Max points` and `Full marks` do.
    let is_a_name = |word: &String| is_sure_name(word) || words.len() > 1 && is_any_name(word);
    let is_just_a_name = telling.clone().next().is_some() && telling.all(is_a_name);
    let is_a_groups_total = words.last().is_some_and(|last| is_just_total(last));
    if is_just_a_name || is_a_groups_total {
        Hint::Summary
    } else if words.len() > 1 && words.last().is_some_and(|last| last.len() == 1) {
        // The last letter of `Student N` is an initial.
        Hint::Data
    } else {
        figure_in(&words).map_or(Hint::Data, Hint::Perhaps)
    }
}

fn is_sure_name(word: &str) -> bool {
    let mut lists = FIGURE_WORDS.iter().map(|(_, sure, _)| sure);
    lists.any(|sure| sure.contains(&word)) || SURE_OTHERS.contains(&word)
}

fn is_any_name(word: &str) -> bool {
    is_sure_name(word) || figure_of(word).is_some() || OTHERS_WITH_FILLER.contains(&word)
}

fn figure_in(words: &[String]) -> Option<Figure> {
    words.iter().find_map(|word| figure_of(word))
}

fn figure_of(word: &str) -> Option<Figure> {
    let mut rows = FIGURE_WORDS.iter();
    let (figure, ..) =
        rows.find(|(_, sure, other)| sure.contains(&word) || other.contains(&word))?;
    Some(*figure)
}

/// The words of `text` in lower case, without their punctuation. `mean.txt` and `Min-jun` stay one
/// word each.
fn words_of(text: &str) -> Vec<String> {
    let is_a_gap = |character: char| character.is_whitespace() || ",;:(".contains(character);
    let pieces = text.split(is_a_gap);
    let words =
        pieces.map(|piece| piece.trim_matches(|character: char| !character.is_alphabetic()));
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Whether some cell of `row`, whatever its separator, is just a summary's name.
pub(in crate::read) fn names_a_summary(row: &str) -> bool {
    let mut cells = row.split(['\t', ',', ';', '|', ':']);
    cells.any(|cell| hint_of(cell) == Hint::Summary)
}

/// Whether `cell` is just `Total` or `Subtotal`, which counts wherever it stands.
pub(in crate::read) fn is_just_total(cell: &str) -> bool {
    let word = cell.trim_end_matches(':');
    word.eq_ignore_ascii_case("total") || word.eq_ignore_ascii_case("subtotal")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summarys_name_is_told_from_a_persons() {
        for (hint, labels) in [
            (
                Hint::Summary,
                "Average|Class average:|Std. Dev.|Standard deviation|Mean (n=3)",
            ),
            (
                Hint::Summary,
                "Out of|Full marks|Max Points|Points Possible|East Total|Median",
            ),
            (Hint::Summary, "Out\u{a0}of|Class\u{a0}average"),
            (Hint::Perhaps(Figure::Max), "Max|Dr. Max|Max Planck|Highest"),
            (Hint::Perhaps(Figure::Sum), "Total Recall|TOTAL SALES"),
            (Hint::Perhaps(Figure::Mean), "Mean Streak|above average"),
            (Hint::Perhaps(Figure::Deviation), "SD"),
            (
                Hint::Data,
                "mean.txt|Min-jun|Mark|Full|Out|Class|Out of Africa",
            ),
        ] {
            for label in labels.split('|') {
                assert_eq!(Label::of(&[label, "1"], 1).hint(), hint, "{label}");
            }
        }
    }
}
