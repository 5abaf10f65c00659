//! Rule 4: the lines above the data that may be passed over, where there is no header.

use super::sample::SampleRow;
use crate::read::text::trim;
use crate::read::written::Written;

/// A shorter word beside a number may be its unit.
const MIN_WORD_LETTERS: usize = 3;

/// How many of the `rows` above the `first` of the data are titles.
pub(super) fn count(rows: &[SampleRow], first: usize) -> usize {
    let titles = (0..first)
        .take_while(|&index| is_title(rows, index, first))
        .count();
    // Missing values under the last title are data.
    rows[..titles]
        .iter()
        .rposition(|row| row.filled() > 0)
        .map_or(0, |last| last + 1)
}

/// A title with a number must have a word too, and a blank line or a heading below it.
fn is_title(rows: &[SampleRow], index: usize, first: usize) -> bool {
    let row = &rows[index];
    let is_above_blank = rows[index + 1..]
        .iter()
        .take(first - index)
        .any(|below| below.is_apart);
    let is_above_heading = rows[index + 1..first].iter().any(SampleRow::is_heading);
    let says_something = has_word(&row.text) || row.text.contains('=');
    let is_apart_from_data = is_above_blank || is_above_heading;
    let is_title_with_number = says_something && is_apart_from_data;
    !row.has_number() || is_title_with_number
}

fn has_word(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_alphabetic());
    words.any(|word| word.len() >= MIN_WORD_LETTERS)
}

/// Whether `line` is like `Results of 4 games`. `Score: 88` and `EUR 10` may be values.
pub(super) fn is_line_of_words(line: &SampleRow) -> bool {
    let text = trim(line.value(0));
    let may_be_value = match Written::of(text) {
        Some(written) if written.after.is_empty() => {
            written.before.ends_with([':', '=']) || !written.has_name()
        }
        Some(_) => false,
        None => !text.contains(char::is_numeric),
    };
    text.starts_with(char::is_alphabetic) && has_word(text) && !may_be_value
}
