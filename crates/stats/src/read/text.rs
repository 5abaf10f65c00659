//! Bytes as text, and what a piece of text looks like.

use std::borrow::Cow;

use super::options::ReadOptions;

pub(super) const COMMENT: &str = "a comment";
pub(super) const MAY_BE_DATA: &str =
    "starts with # but may be data, which --no-comments would read";

pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Joined files carry a byte-order mark in the middle, and Ctrl-Z ends a DOS file.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|letter: char| {
        letter.is_whitespace() || "\u{feff}\u{200b}\u{1a}".contains(letter)
    })
}

/// `text` without padding and quotes.
pub(super) fn unwrap(text: &str) -> &str {
    let text = trim(text);
    let mut letters = text.chars();
    match (letters.next(), letters.next_back()) {
        (Some('"'), Some('"')) | (Some('\''), Some('\'')) | (Some('“'), Some('”')) => {
            trim(letters.as_str())
        }
        _ => text,
    }
}

pub(super) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// What `Game 1:` and `Game 2:` have in common.
pub(super) fn letters_of(text: &str) -> String {
    text.replace(|letter: char| !letter.is_alphabetic(), "")
}

/// `#,name` is no comment, but a header whose first column is called #.
pub(super) fn is_comment(line: &str, options: &ReadOptions) -> bool {
    let rest = trim(line)
        .strip_prefix('#')
        .filter(|_| !options.no_comments);
    rest.is_some_and(|rest| !rest.starts_with([',', ';', '\t']))
}

/// `2026-03-01`, `1/3/26`, `10:05` or `01.03.2026`.
pub(super) fn is_date_or_time(text: &str) -> bool {
    let joins = |marks: &[u8]| {
        let is_join = |three: &&[u8]| {
            three[0].is_ascii_digit() && marks.contains(&three[1]) && three[2].is_ascii_digit()
        };
        text.as_bytes().windows(3).filter(is_join).count()
    };
    joins(b"-/:") > 0
        || joins(b".") == 2 && text.split('.').nth(1).is_some_and(|month| month.len() < 3)
}

/// A table's rule, such as `+----+----+` or `|:-|-:|`, or a code fence.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |letter: char| "-=_".contains(letter) || ('─'..='╿').contains(&letter);
    let is_drawn = line
        .chars()
        .all(|letter| is_stroke(letter) || "+|:,; \t".contains(letter));
    let is_long = line.contains(['|', '+'])
        || line
            .split(|letter| !is_stroke(letter))
            .any(|run| run.len() > 2);
    line.starts_with("```")
        || line.starts_with("~~~")
        || is_drawn && is_long && line.contains(is_stroke)
}
