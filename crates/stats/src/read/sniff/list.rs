//! Rule 1: a list is numbers set apart by white space, any count a line.

use super::sample::{LONGEST_LINE, Line, counts_up};
use crate::read::dialect::List;
use crate::read::options::{Comma, ReadOptions};
use crate::read::spelling::{Notation, Spelling, is_spaced_number};
use crate::read::text::trim;

/// The list that most `lines` make and the first of them, unless they may be something else.
pub(super) fn as_list(lines: &[Line], options: &ReadOptions) -> Option<(List, usize)> {
    let spelling = Spelling::new(options);
    let is_listed = |line: &&Line| {
        let mut words = List {
            has_commas: true,
            is_lone: false,
        }
        .words(data_of(line, options));
        line.has_number() && words.all(|word| spelling.read(word).is_ok() || is_number(word))
    };
    let listed: Vec<&Line> = lines.iter().filter(is_listed).collect();
    let with_numbers = lines.iter().filter(|line| line.has_number()).count();
    if options.column.is_some() || 2 * listed.len() < with_numbers {
        return None;
    }
    let first = lines
        .iter()
        .position(|line| is_listed(&line))
        .unwrap_or(lines.len());
    if options.comma == Some(Comma::List) || listed.is_empty() {
        return Some((
            List {
                has_commas: true,
                is_lone: false,
            },
            first,
        ));
    }

    let is_bracketed = trim(&listed[0].text).starts_with('[');
    let is_one_list = is_bracketed || listed.len() == 1;
    let pieces = |line| {
        List {
            has_commas: false,
            is_lone: false,
        }
        .words(data_of(line, options))
    };
    // The commas of `1,2,3` can only separate, but that of `1,5` may not.
    let may_be_one = pieces(listed[0]).any(|piece| piece.contains(',') && is_number(piece));
    let has_commas = options.comma.is_none() && (is_bracketed || is_one_list && !may_be_one);
    let list = List {
        has_commas,
        is_lone: false,
    };
    let rows: Vec<Vec<&str>> = listed
        .iter()
        .map(|line| list.words(data_of(line, options)).collect())
        .collect();
    let is_wide = rows.iter().any(|row| row.len() > 1);

    let has_marks = |line: &&Line| {
        let text = trim(data_of(line, options)).trim_end_matches([',', ';']);
        text.contains(';') || text.contains(", ") || text.contains(',') && options.comma.is_none()
    };
    let above = first
        .checked_sub(1)
        .map(|above| &lines[above])
        .filter(|_| !listed[0].is_apart);
    let is_under_words =
        above.is_some_and(|above| above.filled() > 0) || listed[0].is_under_comment && !is_one_list;
    let may_be_table = !is_one_list && listed.iter().any(has_marks)
        || is_wide && !is_bracketed && (is_under_words || counts_up(rows.iter().map(|row| row[0])))
        || above.is_some_and(|above| above.text.contains(',') && listed[0].text.contains(','));
    let list = List {
        is_lone: !is_wide,
        ..list
    };
    (!may_be_table && !may_be_thousands(&listed)).then_some((list, first))
}

/// Whether `1 234` stands among lone numbers or others like it. Rows of three-digit numbers are a
/// list, unless one has a zero in front.
fn may_be_thousands(lines: &[&Line]) -> bool {
    let texts = || lines.iter().map(|line| trim(&line.text));
    let is_lone = |text: &str| !text.contains([' ', '\t']);
    let is_uneven = texts().any(|text| is_lone(text) || text.find(' ') < Some(3));
    let is_telling = |text: &str| text.contains(" 0") || is_uneven && lines.len() > 1;
    texts().all(|text| is_lone(text) || is_spaced_number(text))
        && texts().any(|text| is_spaced_number(text) && is_telling(text))
}

pub(super) fn is_number(word: &str) -> bool {
    let word = trim(word).trim_matches('"');
    Notation::Point
        .parse(word)
        .or_else(|_| Notation::Comma.parse(word))
        .is_ok()
}

/// Without its comment, or the last word of a line that was cut short.
fn data_of<'a>(line: &'a Line, options: &ReadOptions) -> &'a str {
    let text = &*line.text;
    let cut = text
        .rfind([' ', '\t', ',', ';'])
        .filter(|_| text.len() >= LONGEST_LINE);
    &text[..text
        .find('#')
        .filter(|_| !options.no_comments)
        .or(cut)
        .unwrap_or(text.len())]
}
