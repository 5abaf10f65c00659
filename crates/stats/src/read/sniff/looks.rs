//! What a line or a column looks like.

use crate::read::text::{is_one_of, unwrap};
use crate::read::value::{self, Spelling};

/// The pieces of a line between any of the usual delimiters, up to a comment.
fn pieces(line: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = line.split(|letter: char| letter.is_whitespace() || ",;|[]".contains(letter));
    parts.filter(|part| !unwrap(part).is_empty()).take_while(|&part| part != "#")
}

/// How many of a line's pieces are numbers, and whether any is something else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    pub(super) numbers: usize,
    pub(super) has_text: bool,
}

pub(super) fn shape_of(line: &str) -> Shape {
    let is_value = |part: &&str| value::is_number(part) || value::split_unit(part).is_some();
    Shape {
        numbers: pieces(line).filter(is_value).count(),
        has_text: pieces(line).any(|part| !is_value(&part) && !value::is_missing(part)),
    }
}

/// Text about the data, such as `Results of 100 games`, and not a spoiled value, such as `10 ms`.
pub(super) fn is_title(line: &str, spelling: &Spelling) -> bool {
    if spelling.is_marked(line) {
        return false;
    }
    let parts = pieces(line).map(|part| if spelling.is_marked(part) { "NA" } else { part });
    let count = |test: fn(&str) -> bool| parts.clone().filter(|part| test(part)).count();
    let (words, numeric) = (count(value::is_word), count(value::looks_numeric));
    if words == 0 {
        numeric + count(value::is_missing) == 0
    } else if parts.clone().next().is_some_and(value::looks_numeric) {
        words > numeric
    } else {
        words >= count(value::is_number)
    }
}

/// `,,` or `""`.
pub(super) fn is_empty_row(line: &str) -> bool {
    line.split([',', ';', '\t']).all(|text| unwrap(text).is_empty())
}

/// Whether a cell makes its column one that might be meant. A spoiled number does, so that one
/// typo never switches to the game numbers. A date does not.
pub(super) fn is_candidate(text: &str) -> bool {
    let date = text.split([' ', 'T']).next().unwrap_or(text);
    let is_date_with = |mark: char| {
        let lengths: Vec<usize> = date.split(mark).map(str::len).collect();
        date.chars().all(|letter| letter.is_ascii_digit() || letter == mark)
            && matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 2 | 4])
    };
    value::looks_numeric(text) && !['-', '/', '.'].into_iter().any(is_date_with)
}

/// 0, 1, 2, ... or 1, 2, 3, ..., perhaps written `1.` or `1:`.
pub(super) fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|start| {
        cells
            .clone()
            .zip(start..)
            .all(|(text, n)| text.trim_end_matches([':', '.', ')']).parse() == Ok(n))
    })
}

/// Numbers that only rise.
pub(super) fn rises<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<f64>> = cells.map(|text| text.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.is_sorted_by(|a, b| a < b))
}

pub(super) fn year(text: &str) -> Option<i32> {
    text.parse().ok().filter(|year| (1700..=2200).contains(year))
}

/// `kg`, `%` or `(m/s)`.
pub(super) fn is_unit(text: &str) -> bool {
    let units =
        "ns us µs ms s sec min h hr g mg kg lb mm cm m km in ft mi l ml b kb mb gb k hz °c °f";
    is_one_of(text, &units.split(' ').collect::<Vec<_>>())
        || !text.is_empty() && text.chars().all(value::is_unit_sign)
        || text.starts_with(['(', '[']) && text.ends_with([')', ']']) && !value::looks_numeric(text)
}
