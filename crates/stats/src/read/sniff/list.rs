//! Rule 1: a list is numbers set apart by white space, any count a line.

use itertools::Itertools;

use super::evidence::Numbers;
use super::sample::{MAX_LINE_BYTES, SampleRow, commonest};
use crate::read::dialect::List;
use crate::read::notation::{is_number, is_spaced_number};
use crate::read::options::{Comma, ReadOptions};
use crate::read::spelling::Spelling;
use crate::read::text::{start_of_comment, trim};
use crate::read::words::{InnerComma, Words};

const MARKS: [char; 4] = ['\t', ',', ';', '|'];
/// So many rows are enough to show a table.
const EVIDENCE_ROWS: usize = 200;
/// A line of more numbers is seldom one with spaces between its thousands.
const MAX_GROUPS: usize = 3;

/// A list, and the index of its first line.
pub(super) struct Found {
    pub(super) list: List,
    pub(super) first: usize,
}

/// The list that most `lines` make, unless they may be something else.
pub(super) fn find(lines: &[SampleRow], options: &ReadOptions) -> Option<Found> {
    if options.column.is_some() {
        return None;
    }
    let listing = Listing::of(lines, options)?;
    let mut list = List {
        comma: InnerComma::Separates,
        is_lone: false,
        label: listing.label.map(str::to_owned),
    };
    if listing.rows.is_empty() {
        // All these lines may be one quoted cell of a table.
        let has_quote = lines.iter().any(|line| line.text.matches('"').count() == 1);
        // The numbers of a table may lie past the part of each line that was looked at.
        let is_cut = lines.iter().any(|line| line.text.len() >= MAX_LINE_BYTES);
        return (!has_quote && !is_cut).then_some(Found {
            list,
            first: listing.first,
        });
    }
    if options.comma != Some(Comma::List) {
        list.comma = listing.inner_comma();
        if listing.may_be_table(list.comma) || listing.may_be_thousands() {
            return None;
        }
    }
    let is_wide = listing
        .rows
        .iter()
        .any(|row| Words::of(row, list.comma).nth(1).is_some());
    list.is_lone = !is_wide && options.comma != Some(Comma::List);
    Some(Found {
        list,
        first: listing.first,
    })
}

/// The lines that hold nothing but numbers.
struct Listing<'a> {
    lines: &'a [SampleRow],
    options: &'a ReadOptions,
    /// The index of the first of them.
    first: usize,
    label: Option<&'a str>,
    /// Their text, without comments and the label.
    rows: Vec<&'a str>,
}

impl<'a> Listing<'a> {
    /// `None` if they are fewer than the other lines with a number.
    fn of(lines: &'a [SampleRow], options: &'a ReadOptions) -> Option<Self> {
        let spelling = Spelling::new(options);
        let mut listing = Self {
            lines,
            options,
            first: lines.len(),
            label: None,
            rows: Vec::new(),
        };
        let mut others = Vec::new();
        for (index, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.has_number())
        {
            let data = data_of(line, options);
            if has_only_values(data, &spelling) {
                listing.first = listing.first.min(index);
                listing.rows.push(data);
            } else {
                others.push(index);
            }
        }
        if let [only] = others[..]
            && listing.take_labelled(only, &spelling)
        {
            return Some(listing);
        }
        (listing.rows.len() >= others.len()).then_some(listing)
    }

    /// Takes the line at `index` as its first, if that is a label and then several numbers.
    fn take_labelled(&mut self, index: usize, spelling: &Spelling) -> bool {
        let line = &self.lines[index];
        let Some((label, data)) = split_label(data_of(line, self.options)) else {
            return false;
        };
        let has_several = Words::of(data, InnerComma::Separates).nth(1).is_some()
            && has_only_values(data, spelling);
        // With no mark to end it, a label may be a row's name under a header, or start a title.
        let is_marked = label.ends_with([':', '=']) || data.starts_with(['(', '[', '{']);
        let is_under_words = index > 0 && !line.is_apart;
        let is_over_lone_numbers =
            self.rows.len() > 1 && self.rows.iter().all(|row| is_number(row));
        let has_no_other_reading = !is_under_words && !is_over_lone_numbers;
        let is_clear = is_marked || has_no_other_reading;
        let is_label = index < self.first && has_several && is_clear;
        if is_label {
            self.first = index;
            self.label = Some(label);
            self.rows.insert(0, data);
        }
        is_label
    }

    /// The commas of `1,2,3` can only separate, but that of `1,5` may not.
    fn inner_comma(&self) -> InnerComma {
        let with_commas = self.words_with_commas();
        let numbers = with_commas.iter().filter(|word| is_number(word)).count();
        let are_mostly_no_numbers = 2 * numbers <= with_commas.len() && !with_commas.is_empty();
        let is_array = trim(self.rows[0]).starts_with(['[', '{']);
        if self.options.comma.is_none() && (is_array || are_mostly_no_numbers) {
            InnerComma::Separates
        } else {
            InnerComma::Joins
        }
    }

    fn words_with_commas(&self) -> Vec<&str> {
        let rows = self.rows.iter().filter(|row| row.contains(','));
        let words = rows.flat_map(|row| Words::of(row, InnerComma::Joins));
        words.filter(|word| word.contains(',')).collect()
    }

    fn may_be_table(&self, comma: InnerComma) -> bool {
        let widths = self
            .rows
            .iter()
            .map(|row| Words::of(row, comma).count())
            .collect_vec();
        let width = commonest(widths.iter()).map_or(1, |(&width, _)| width);
        let is_wide = widths.iter().any(|&width| width > 1);
        if self.rows.len() == 1 {
            let cells = Words::of(self.rows[0], InnerComma::Separates).count();
            return self.marked_headings().contains(&cells);
        }
        // Such commas may end cells, and only a table's rules can tell.
        let has_open_commas = comma == InnerComma::Joins
            && self.options.comma.is_none()
            && !self.words_with_commas().is_empty();
        let has_semicolons = self
            .rows
            .iter()
            .any(|row| trim(row).trim_end_matches(';').contains(';'));
        let has_marked_headings = !self.marked_headings().is_empty();
        let has_plain_headings = width > 1 && self.has_words_above(width);
        if has_open_commas || has_semicolons || has_marked_headings || has_plain_headings {
            return true;
        }
        is_wide && self.numbers(comma).show_a_table()
    }

    /// The lines above its first.
    fn lines_above(&self) -> impl Iterator<Item = &str> {
        self.lines[..self.first]
            .iter()
            .map(|line| line.text.as_str())
    }

    /// How many headings each line above has, where it sets them apart by a mark that the rows use.
    fn marked_headings(&self) -> Vec<usize> {
        let first_row = trim(self.rows[0]).trim_end_matches(MARKS);
        let separates = |mark: char| mark != ',' || self.options.comma.is_none();
        let Some(mark) = MARKS
            .into_iter()
            .find(|&mark| first_row.contains(mark) && separates(mark))
        else {
            return Vec::new();
        };
        let counts = self
            .lines_above()
            .map(|text| text.trim_end().trim_end_matches(mark).split(mark).count());
        counts.filter(|&headings| headings > 1).collect()
    }

    /// Whether a line or a comment directly above has a heading for each of `width` columns.
    fn has_words_above(&self, width: usize) -> bool {
        let first = &self.lines[self.first];
        let comment = first
            .comment_above
            .as_deref()
            .map(|text| trim(text).trim_start_matches('#'));
        let lines = self.lines_above().filter(|_| !first.is_apart);
        lines.chain(comment).any(|text| has_headings(text, width))
    }

    fn numbers(&self, comma: InnerComma) -> Numbers {
        let spelling = Spelling::new(self.options);
        let rows = self.rows.iter().take(EVIDENCE_ROWS);
        let words = rows
            .map(|row| Words::of(row, comma).collect())
            .collect_vec();
        Numbers::new(&words, &spelling)
    }

    /// Whether each line could be one number, such as `1 234`. One line alone, or one of many
    /// groups, must have a group that starts with 0.
    fn may_be_thousands(&self) -> bool {
        let rows = self.rows.iter().map(|row| trim(row));
        let spaced = rows.filter(|row| row.contains([' ', '\t'])).collect_vec();
        if spaced.is_empty() || !spaced.iter().all(|row| is_spaced_number(row)) {
            return false;
        }
        let has_padded_group = spaced.iter().any(|row| row.contains(" 0"));
        let are_short = spaced
            .iter()
            .all(|row| row.split(' ').count() <= MAX_GROUPS);
        let are_several_short_rows = self.rows.len() > 1 && are_short;
        has_padded_group || are_several_short_rows
    }
}

/// Whether `text` has so many words, or phrases with a gap or a mark between them. A printed data
/// frame leaves the place above its first column blank.
fn has_headings(text: &str, count: usize) -> bool {
    let phrases = text.split(MARKS).flat_map(|piece| piece.split("  "));
    let phrases = phrases.filter(|phrase| !trim(phrase).is_empty()).count();
    let words = without_units(text).split_whitespace().count();
    let is_over_row_names = text.starts_with("  ") && words + 1 == count;
    words == count || phrases == count || is_over_row_names
}

/// A unit in brackets goes with its word.
fn without_units(text: &str) -> String {
    text.split(['(', ')', '[', ']']).step_by(2).collect()
}

fn has_only_values(data: &str, spelling: &Spelling) -> bool {
    Words::of(data, InnerComma::Separates)
        .all(|word| spelling.read(word).is_ok() || is_number(word))
}

/// The label of `Scores: 88`, `x <- c(88` or `Scores 88`, and the rest of that `text`.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let text = trim(text);
    let bracket = text
        .find(['(', '[', '{'])
        .filter(|&at| !text[at..].contains([':', '=']));
    let after_mark = text.rfind([':', '=']).map(|at| at + 1);
    let first_number = text.find(|character: char| character.is_ascii_digit());
    let before_number = first_number.and_then(|at| text[..at].rfind(' '));
    let (label, rest) = text.split_at(bracket.or(after_mark).or(before_number)?);
    let label = label.trim_end();
    let is_label =
        label.starts_with(char::is_alphabetic) && !label.contains(MARKS) && !is_time(label, rest);
    is_label.then_some((label, rest.trim_start()))
}

/// Whether a `label` ends in the middle of a time, such as `at 10:05`.
fn is_time(label: &str, rest: &str) -> bool {
    let hours = label.strip_suffix(':').unwrap_or_default();
    hours.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric)
}

/// The text of `line` without its comment, or the last word if it was cut short.
fn data_of<'a>(line: &'a SampleRow, options: &ReadOptions) -> &'a str {
    let text = line.text.as_str();
    let is_cut = text.len() >= MAX_LINE_BYTES;
    let last_word = text.rfind([' ', '\t', ',', ';']).filter(|_| is_cut);
    &text[..start_of_comment(text, options)
        .or(last_word)
        .unwrap_or(text.len())]
}
