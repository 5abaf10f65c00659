//! Bytes as text, and what a piece of text looks like.

use std::borrow::Cow;

use super::options::ReadOptions;

/// Excel's mark for a missing value, which is no comment.
pub(super) const NOT_AVAILABLE: &str = "#N/A";
/// Joined files carry a byte-order mark in the middle, and Ctrl-Z ends a DOS file.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || INVISIBLE.contains(&character))
}

/// `text` without padding and quotes.
pub(super) fn unquoted(text: &str) -> &str {
    let text = trim(text);
    let mut characters = text.chars();
    match (characters.next(), characters.next_back()) {
        (Some('"'), Some('"')) | (Some('\''), Some('\'')) | (Some('“'), Some('”')) => {
            trim(characters.as_str())
        }
        _ => text,
    }
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// What `Game 1:` and `Game 2:` have in common.
pub(super) fn letters_of(text: &str) -> String {
    text.replace(|character: char| !character.is_alphabetic(), "")
}

/// Where the comment of a list's `line` starts, if it has one.
pub(super) fn start_of_comment(line: &str, options: &ReadOptions) -> Option<usize> {
    if options.no_comments {
        return None;
    }
    let mut signs = line.match_indices('#').map(|(at, _)| at);
    signs.find(|&at| !line[at..].starts_with(NOT_AVAILABLE))
}

/// `#,name` is no comment, but a header whose first column is called #.
pub(super) fn is_comment(line: &str, options: &ReadOptions) -> bool {
    let line = trim(line);
    line.starts_with('#')
        && start_of_comment(line, options) == Some(0)
        && !line[1..].starts_with([',', ';', '\t'])
}

/// `2026-03-01`, `1/3/26`, `10:05` or `01.03.2026`.
pub(super) fn is_date_or_time(text: &str) -> bool {
    // In `1.234.567` the points set thousands apart.
    let has_month = text.split('.').nth(1).is_some_and(|month| month.len() < 3);
    let is_dotted_date = has_month && marks_between_digits(text, b".") == 2;
    marks_between_digits(text, b"-/:") > 0 || is_dotted_date
}

fn marks_between_digits(text: &str, marks: &[u8]) -> usize {
    let threes = text.as_bytes().windows(3);
    threes
        .filter(|three| matches!(three, [b'0'..=b'9', mark, b'0'..=b'9'] if marks.contains(mark)))
        .count()
}

/// A table's rule, such as `+----+----+` or `|:-|-:|`, or a code fence.
pub(super) fn is_rule(line: &str) -> bool {
    if line.starts_with("```") || line.starts_with("~~~") {
        return true;
    }
    let is_drawn = line
        .chars()
        .all(|character| is_stroke(character) || "+|:,; \t".contains(character));
    if !is_drawn || !line.contains(is_stroke) {
        return false;
    }
    // A lone `-` may mark a missing value.
    let has_long_stroke = line
        .split(|character| !is_stroke(character))
        .any(|stroke| stroke.len() > 2);
    has_long_stroke || line.contains(['|', '+'])
}

fn is_stroke(character: char) -> bool {
    matches!(character, '-' | '=' | '_' | '─'..='╿')
}

/// Whether `cell` starts with a number, after any sign or currency, and is no date.
pub(super) fn starts_with_number(cell: &str) -> bool {
    let first = cell.chars().find(|character| character.is_alphanumeric());
    first.is_some_and(char::is_numeric) && !is_date_or_time(cell)
}
