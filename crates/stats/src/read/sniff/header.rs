//! Finding a table's header among the first rows.

use std::collections::HashSet;

use super::looks::{counts_up, is_candidate, is_unit, rises, year};
use super::sample::{Head, Line, Sample};
use crate::read::message::{ReadError, ReadErrorKind, list_columns, quote};
use crate::read::options::{Comma, ReadOptions};
use crate::read::split::Delimiter;
use crate::read::text::trim;
use crate::read::value;

/// Titles and notes may push a header this many rows down.
const DEEPEST: usize = 100;

pub(super) struct Header<'a> {
    pub(super) line: Line<'a>,
    /// The index of the first sampled row under it.
    pub(super) below: usize,
    /// One for each column; empty for a column of row names.
    pub(super) names: Vec<String>,
    pub(super) is_short: bool,
    has_column_of_words: bool,
    /// The columns that might be meant.
    numeric: Vec<usize>,
}

/// A row, and the rows under it that are as wide.
struct Candidate<'a> {
    names: &'a [String],
    body: Vec<&'a Line<'a>>,
    is_marked: bool,
}

impl<'a> Header<'a> {
    /// The header of the table in `sample`, if it is one.
    pub(super) fn among_rows(sample: &Sample<'a>, options: &ReadOptions) -> Option<Self> {
        let rows = &sample.rows;
        let mut found: Option<Self> = None;
        for (index, row) in rows.iter().enumerate().take(DEEPEST) {
            let has_number = row.cells().any(value::is_number);
            if has_number && found.is_some() {
                break;
            }
            let Some(header) = Self::of(row, sample, index + 1, options) else {
                if has_number && !row.cells().any(value::is_word) {
                    break;
                }
                continue;
            };
            if header.has_wanted_name(options) {
                return Some(header);
            }
            // Under a line of the same width this may be a row with a spoiled value instead,
            // unless a gap sets it apart or no column has words in it.
            let is_first = !rows[..index].iter().any(|above| above.width() == row.width());
            let is_units = found
                .as_ref()
                .is_some_and(|above| above.below == index && row.cells().any(is_unit));
            if is_first
                || row.start.lines_before > rows[index - 1].end.lines_before
                || !header.has_column_of_words && !has_number && !is_units
            {
                found = Some(header);
            }
        }
        found
    }

    /// `# game,left` just above the data. Any comment has spaces, so `# game left` is a header
    /// only if `--column` asks for one of its names.
    pub(super) fn in_comment(head: Head, sample: &Sample<'a>) -> Option<Self> {
        let first = sample.rows.first()?;
        let options = head.options;
        let mut above =
            sample.comments.iter().rev().skip_while(|line| line.number() > first.number());
        let comment = above.find(|line| line.text.contains(char::is_alphanumeric))?;
        let as_data = ReadOptions { no_comments: true, ..options.clone() };
        // The # may be the first column's name.
        [trim(&comment.text), trim(trim(&comment.text).trim_start_matches('#'))]
            .into_iter()
            .find_map(|text| {
                let text = format!("{text}\n");
                let split = Head { text: text.as_bytes(), is_all: true, options: &as_data, ..head }
                    .sample(sample.delimiter);
                let names = split
                    .rows
                    .first()
                    .filter(|row| !text.starts_with('#') || row.cells[0] == "#")?;
                let cells = names.cells().map(|name| name.to_owned().into()).collect();
                let header = Self::of(&Line { cells, ..comment.clone() }, sample, 0, options)
                    .filter(|header| first.fits(header.names.len()))?;
                let is_delimited = matches!(sample.delimiter, Delimiter::Mark(_))
                    && !commas_are_spoken_for(sample, options);
                (header.has_wanted_name(options) || is_delimited && !header.is_short)
                    .then_some(header)
            })
    }

    /// `line` as a header, if the rows from index `below` bear that out.
    fn of(
        line: &Line<'a>,
        sample: &Sample<'a>,
        below: usize,
        options: &ReadOptions,
    ) -> Option<Self> {
        let names = line.cells().take(line.width()).map(str::to_owned).collect();
        let mut header = Self {
            line: line.clone(),
            below,
            names,
            is_short: false,
            has_column_of_words: false,
            numeric: Vec::new(),
        };
        let rows = &sample.rows[below..];
        if sample.delimiter == Delimiter::Spaces {
            header.join_phrases(rows);
        }
        if header.is_one_cell_short(sample, options) {
            header.names.insert(0, String::new());
            header.is_short = true;
        }
        let is_marked = matches!(sample.delimiter, Delimiter::Mark(_));
        let has_columns = line.cells.len().max(header.names.len()) > 1;
        let is_named =
            header.has_wanted_name(options) && (has_columns || sample.delimiter == Delimiter::Gaps);
        let body: Vec<&Line> = rows.iter().filter(|row| row.fits(header.names.len())).collect();
        // Titles have spaces too, so a table of spaces needs the firmer evidence.
        let is_borne_out = 2 * body.len() >= rows.len() + usize::from(!is_marked);
        if !(is_named && (is_borne_out || is_marked && !body.is_empty())
            || has_columns && is_borne_out)
        {
            return None;
        }
        let candidate = Candidate { names: &header.names, body, is_marked };
        let numeric = candidate.numeric_columns();
        let has_column_of_words =
            (0..header.names.len()).any(|at| !candidate.column(at).any(value::looks_numeric));
        (is_named || candidate.reads_as_names(&numeric, options)).then_some(Self {
            numeric,
            has_column_of_words,
            ..header
        })
    }

    /// `Mounted on` is one name among capitalised ones, if the `rows` are then as wide.
    fn join_phrases(&mut self, rows: &[Line]) {
        let phrases = self.names.chunk_by(|_, next| next.starts_with(char::is_lowercase));
        let joined: Vec<String> = phrases.map(|words| words.join(" ")).collect();
        let is_borne_out =
            2 * rows.iter().filter(|row| row.cells.len() == joined.len()).count() > rows.len();
        if joined.len() > 2 && is_borne_out {
            self.names = joined;
        }
    }

    /// R and pandas print each row's name or number in a column that has no heading:
    /// `seed,left` over `ann,501,10`. But `value` over `1,5` has a decimal comma.
    fn is_one_cell_short(&self, sample: &Sample, options: &ReadOptions) -> bool {
        let rows = &sample.rows[self.below..];
        let rows = rows.iter().filter(|row| row.text != self.line.text);
        let width = self.names.len() + 1;
        let first_cells = rows.clone().map(|row| &*row.cells[0]);
        let is_wider = rows.clone().count() > 1
            && rows.clone().all(|row| row.cells.len() == width)
            && rows.clone().any(|row| row.width() == width);
        let is_title = self.line.text.contains([':', '=']) && width == 2;
        let is_like_a_row = |row: &Line| row.cells.len() >= width;
        if !is_wider
            || width == 1
            || is_title
            || sample.rows[..self.below].last().is_some_and(is_like_a_row)
        {
            return false;
        }
        let may_be_decimals = sample.delimiter == Delimiter::Mark(b',')
            && (width == 2 || commas_are_spoken_for(sample, options))
            && !rows.clone().all(|row| row.text.starts_with('"'));
        first_cells.clone().all(value::is_word)
            || !may_be_decimals
                && (counts_up(first_cells) || width > 2 && self.has_wanted_name(options))
    }

    /// A number within the table's width is a column's number, and says nothing of the header.
    pub(super) fn has_wanted_name(&self, options: &ReadOptions) -> bool {
        options.column.as_deref().is_some_and(|wanted| {
            column_number(wanted, self.names.len()).is_none()
                && !self.columns_named(wanted).is_empty()
        })
    }

    fn columns_named(&self, wanted: &str) -> Vec<usize> {
        let key = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let wanted = key(wanted);
        let is_called = |name: &str| {
            key(name) == wanted || name.strip_prefix('#').is_some_and(|name| key(name) == wanted)
        };
        (0..self.names.len()).filter(|&column| is_called(&self.names[column])).collect()
    }

    /// The column to read: the `wanted` one, or else the only numeric one.
    pub(super) fn choose(&self, wanted: Option<&str>) -> Result<usize, ReadError> {
        let matching = match wanted.map(|wanted| (wanted, column_number(wanted, self.names.len())))
        {
            None => self.numeric.clone(),
            Some((_, Some(column))) => vec![column],
            Some((name, None)) => self.columns_named(name),
        };
        let listed = list_columns(&matching, &self.names);
        let message = match (matching.as_slice(), wanted) {
            (&[column], _) => return Ok(column),
            ([], _) => {
                let all = list_columns(&(0..self.names.len()).collect::<Vec<_>>(), &self.names);
                let wanted = wanted.map_or("of numbers".to_owned(), quote);
                format!(
                    "there is no column {wanted}; --column can choose {all}; if the header is lower down, give --skip"
                )
            }
            (_, Some(name)) => format!(
                "several columns are called {}; give --column a number to choose among {listed}",
                quote(name)
            ),
            (_, None) => several_columns(&listed),
        };
        Err(ReadErrorKind::Column.because(message).at(self.line.number()))
    }

    /// `s,kg` under `time,mass`. In `ann,oops` under `name,left` it is a spoiled value.
    pub(super) fn is_over_units(&self, row: &Line, column: usize) -> bool {
        if !row.fits(self.names.len()) || row.cells().any(value::looks_numeric) {
            return false;
        }
        let is_text = |&at: &usize| !value::is_missing(&row.cells[at]);
        let mut others = (0..self.names.len()).filter(|at| !self.numeric.contains(at));
        let texts = self.numeric.iter().copied().filter(is_text).count();
        is_unit(&row.cells[column])
            || texts > 1
            || texts == 1 && self.names.len() > 1 && !others.any(|at| is_text(&at))
    }
}

impl Candidate<'_> {
    fn column(&self, index: usize) -> impl Iterator<Item = &str> + Clone {
        self.body.iter().map(move |row| &*row.cells[index])
    }

    fn numeric_columns(&self) -> Vec<usize> {
        let all = 0..self.names.len();
        let mut numeric: Vec<usize> =
            all.clone().filter(|&at| self.column(at).any(is_candidate)).collect();
        // Results that are all missing so far must not leave the game numbers as the only choice.
        if matches!(numeric[..], [only] if counts_up(self.column(only))) {
            numeric.extend(all.filter(|&at| {
                !self.names[at].is_empty() && self.column(at).all(value::is_missing)
            }));
        }
        // Row numbers without a name: `,x` over `0,10`.
        numeric.retain(|&at| at > 0 || !self.names[0].is_empty() || !rises(self.column(0)));
        numeric
    }

    fn reads_as_names(&self, numeric: &[usize], options: &ReadOptions) -> bool {
        let numbers: Vec<usize> =
            (0..self.names.len()).filter(|&at| value::is_number(&self.names[at])).collect();
        let has_word = self.names.iter().any(|name| value::is_word(name));
        let is_table = self.is_marked
            && (has_word || self.names.first().is_some_and(String::is_empty))
            || options.column.is_some();
        self.has_word_over_numbers(numeric, &numbers, options.column.is_some())
            || self.is_numbered(&numbers, is_table)
            || self.has_empty_corner()
            || self.is_run_of_years(&numbers)
            || self.has_labels_over_numbers(numeric, &numbers)
    }

    /// `game,left` over `1,10`. A row that starts with a number needs more: `0,1,2,label` rises,
    /// and is not row 0 of a count. With spaces, `Run 5 results` and `Date: today` are titles.
    fn has_word_over_numbers(&self, numeric: &[usize], numbers: &[usize], is_chosen: bool) -> bool {
        let words = numeric.iter().filter(|&&at| value::is_word(&self.names[at])).count();
        let names =
            |columns: &[usize]| columns.iter().map(|&at| &*self.names[at]).collect::<Vec<_>>();
        match numbers {
            [] => words > 0 && (self.is_marked || is_chosen || !self.names[0].ends_with(':')),
            [first, ..] if *first > 0 && self.is_marked => words > 0,
            [_] => false,
            _ => {
                let is_counted = counts_up([&*self.names[0]].into_iter().chain(self.column(0)));
                let is_all_numbers =
                    |&at: &usize| self.column(at).all(|text| !value::is_word(text));
                let is_enough = self.is_marked
                    || numbers.len() + 1 == self.names.len()
                        && counts_up(names(numbers).into_iter());
                words > 0
                    && is_enough
                    && !is_counted
                    && numeric.iter().all(is_all_numbers)
                    && (words > 1 || rises(names(numbers).into_iter()))
            }
        }
    }

    /// pandas numbers the columns that have no name: `,0,1`, or `0,1,2` over decimals.
    fn is_numbered(&self, numbers: &[usize], is_table: bool) -> bool {
        let names = numbers.iter().map(|&at| &*self.names[at]);
        let is_from_pandas = numbers.len() + 1 == self.names.len()
            && self.names[0].is_empty()
            && names.clone().zip(0..).all(|(name, n)| name.parse() == Ok(n));
        let has_decimals = |&at: &usize| self.column(at).any(|text| text.contains('.'));
        is_from_pandas
            || is_table && numbers.len() > 2 && counts_up(names) && numbers.iter().all(has_decimals)
    }

    /// `,name` or `,1.5,2,4` over rows that each have a name or a number of their own.
    fn has_empty_corner(&self) -> bool {
        let [corner, rest @ ..] = self.names else { return false };
        let names = rest.iter().map(String::as_str);
        let labels: HashSet<&str> = self.column(0).filter(|text| !text.is_empty()).collect();
        corner.is_empty()
            && self.body.len() > 1
            && labels.len() == self.body.len()
            && (names.clone().all(value::is_word) && rises(self.column(0))
                || rest.len() > 2 && rises(names))
    }

    /// `Place,2018,2019` over values that are not years.
    fn is_run_of_years(&self, numbers: &[usize]) -> bool {
        let Some(years) =
            numbers.iter().map(|&at| year(&self.names[at])).collect::<Option<Vec<i32>>>()
        else {
            return false;
        };
        let steps: Vec<i32> = years.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_run = match steps[..] {
            [] => false,
            [step] => [1, 5, 10].contains(&step.abs()),
            [first, ..] => steps.iter().all(|step| step * first > 0 && step.abs() <= 25),
        };
        let below =
            numbers.iter().flat_map(|&at| self.column(at)).filter(|text| value::is_number(text));
        is_run && 2 * below.clone().filter_map(year).count() < below.count()
    }

    /// `town,0-17,18-64` or `site,2026-01,2026-02` over plain numbers.
    fn has_labels_over_numbers(&self, numeric: &[usize], numbers: &[usize]) -> bool {
        let is_label = |&at: &usize| {
            let name = &self.names[at];
            value::looks_numeric(name)
                && !name.contains(value::is_unit_sign)
                && self.column(at).all(|text| value::is_number(text) || value::is_missing(text))
        };
        self.is_marked && numbers.is_empty() && numeric.iter().filter(|at| is_label(at)).count() > 1
    }
}

/// Whether `--comma` has said that the commas belong to numbers or to a list, and not to a table.
fn commas_are_spoken_for(sample: &Sample, options: &ReadOptions) -> bool {
    let is_list_with_column = options.comma == Some(Comma::List) && options.column.is_some();
    sample.delimiter == Delimiter::Mark(b',') && options.comma.is_some() && !is_list_with_column
}

/// The index of the column that `wanted` gives by number, in a table of `width`.
pub(super) fn column_number(wanted: &str, width: usize) -> Option<usize> {
    wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width)
}

pub(super) fn several_columns(listed: &str) -> String {
    format!("the table has several numeric columns: {listed}; choose one with --column NAME|NUMBER")
}
