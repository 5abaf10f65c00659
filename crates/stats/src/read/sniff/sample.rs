//! The first rows of a file, as one delimiter splits them.

use crate::read::options::ReadOptions;
use crate::read::spelling::Spelling;
use crate::read::split::{Delimiter, Rows};
use crate::read::text::{as_text, is_comment, is_one_of, is_rule, trim, unwrap};

const MOST_ROWS: usize = 1000;
/// Of a line that is longer, only this much is looked at.
pub(super) const LONGEST_LINE: usize = 4096;

/// A row that is no comment, no rule and not blank.
pub(super) struct Line {
    /// That of its first line in the file.
    pub(super) number: u64,
    /// Where the next line starts in the head, and how many come before that.
    pub(super) end: (usize, u64),
    pub(super) text: String,
    /// Without padding and quotes. Missing values are made empty.
    pub(super) cells: Vec<String>,
    /// Whether a blank line comes between the row above and this.
    pub(super) is_apart: bool,
    /// Whether the line directly above is a comment.
    pub(super) is_under_comment: bool,
}

impl Line {
    /// Without the empty cells at its end.
    pub(super) fn filled(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn fits(&self, width: usize) -> bool {
        (self.filled()..=self.cells.len()).contains(&width)
    }

    /// Whether a word of it starts with a digit. `CO2` is a name.
    pub(super) fn has_number(&self) -> bool {
        let text = self.cells.join(" ").to_lowercase();
        let mut words =
            text.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
        let is_infinite =
            |cell: &String| is_one_of(cell.trim_start_matches('-'), &["inf", "infinity", "∞"]);
        let is_mistyped = text.contains(char::is_numeric)
            && text.chars().all(|letter| "0123456789.-ol".contains(letter));
        self.cells.iter().any(is_infinite)
            || is_mistyped
            || words.any(|word| word.trim_start_matches('.').starts_with(char::is_numeric))
    }
}

/// The start of a file, after the lines that `--skip` drops, and whether it is all of it.
pub(super) type Head<'a> = (&'a [u8], bool);

pub(super) fn sample(
    (head, is_all): Head,
    delimiter: Delimiter,
    options: &ReadOptions,
) -> Vec<Line> {
    let spelling = Spelling::new(options);
    let mut splitter = Rows::new(head, delimiter, is_all);
    let mut rows = Vec::new();
    let (mut lines, mut is_apart, mut is_under_comment) = (options.skip, false, false);
    while rows.len() < MOST_ROWS
        && let Some(row) = splitter.next()
    {
        let number = lines + 1;
        lines += row.lines;
        let text = start_of(&head[row.range]);
        if trim(&text).is_empty() {
            (is_apart, is_under_comment) = (true, false);
        } else if is_comment(&text, options) {
            is_under_comment = true;
        } else if !is_rule(trim(&text)) {
            let cell = |text: String| match spelling.is_missing(&text) {
                true => String::new(),
                false => unwrap(&text).replace("\"\"", "\""),
            };
            let mut cells: Vec<String> =
                splitter.cells.iter().map(|range| cell(start_of(&head[range.clone()]))).collect();
            cells.resize(cells.len().max(1), String::new());
            rows.push(Line {
                number,
                end: (splitter.at, lines),
                text,
                cells,
                is_apart,
                is_under_comment,
            });
            (is_apart, is_under_comment) = (false, false);
        }
    }
    rows
}

fn start_of(line: &[u8]) -> String {
    as_text(&line[..line.len().min(LONGEST_LINE)]).into_owned()
}

/// Whether `cells` are two or more whole numbers, each one more than the last.
pub(super) fn counts_up<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let number =
        |cell: &str| cell.trim_end_matches(['.', ')', ':']).parse::<u32>().ok().map(u64::from);
    let numbers: Option<Vec<u64>> = cells.into_iter().map(number).collect();
    numbers.is_some_and(|all| all.len() > 1 && all.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}
