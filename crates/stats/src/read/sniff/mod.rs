//! Deriving a file's [`Dialect`] from its head. The guesses are tried in order: a table with a
//! [`header`], a [`headless`] one, and loose numbers.

mod head;
mod header;
mod headless;
mod looks;
mod sample;

use fearless_simd::Level;

use super::dialect::{Dialect, Layout, Table};
use super::message::ReadErrorKind::{Ambiguous, Column, Empty};
use super::message::{Note, ReadError, list_columns, quote};
use super::options::{Comma, ReadOptions};
use super::split::Delimiter;
use super::text::{Likeness, label_key, trim};
use super::value::{self, COMMA_IS_AMBIGUOUS, Spelling};
pub(super) use head::start;
use header::Header;
use headless::{Headless, LABEL_ENDS};
use looks::{is_empty_row, is_title, rises, shape_of, year};
use sample::{DELIMITERS, Head, Line, Place, Sample};

const QUOTED_TITLES: usize = 5;
const MAY_BE_HEADER: &str =
    "{lines} is read as data: {text}; if it is a header, give --skip {line}";

pub(super) struct Sniffed<'a> {
    pub(super) dialect: Dialect<'a>,
    pub(super) data: Place,
    pub(super) notes: Vec<String>,
}

fn sniff<'a>(head: Head, options: &'a ReadOptions) -> Result<Sniffed<'a>, ReadError> {
    let mut sniffed = Sniffed {
        dialect: Dialect {
            options,
            layout: Layout::Loose {
                is_list: options.comma == Some(Comma::List),
                if_more_lines: None,
            },
            spelling: Spelling::new(options),
            headings: Vec::new(),
            allows_quick: true,
            level: Level::new(),
        },
        data: Place { offset: 0, lines_before: head.lines_before },
        notes: Vec::new(),
    };
    let lines = head.sample(Delimiter::Nothing);
    let outcome = match lines.rows.first().and_then(|line| Some((declared_by(&line.text)?, line))) {
        Some((delimiter, line)) => {
            sniffed.dialect.headings.push(trim(&line.text).to_owned());
            let Place { offset, lines_before } = line.end;
            sniffed.data.lines_before = lines_before;
            let outcome = sniffed
                .settle(Head { text: &head.text[offset..], lines_before, ..head }, &[delimiter]);
            sniffed.data.offset += offset;
            outcome
        }
        None => sniffed.settle(head, &DELIMITERS),
    };
    if let Err(mut error) = outcome {
        error.notes = sniffed.notes;
        return Err(error);
    }
    sniffed.dialect.allows_quick &= sniffed.dialect.spelling.is_plain();
    Ok(sniffed)
}

/// Excel's `sep=;` line, which it pads with the mark when it saves the file again.
fn declared_by(line: &str) -> Option<Delimiter> {
    let (key, value) = line.trim_matches([' ', '"']).split_once('=')?;
    let mark = value
        .bytes()
        .next()
        .filter(|&mark| mark.is_ascii_punctuation() && mark != b'"' || mark == b'\t')?;
    (key.eq_ignore_ascii_case("sep") && value.bytes().all(|byte| byte == mark))
        .then_some(Delimiter::Mark(mark))
}

impl Sniffed<'_> {
    fn settle(&mut self, head: Head, delimiters: &[Delimiter]) -> Result<(), ReadError> {
        let lines = head.sample(Delimiter::Nothing);
        let options = head.options;
        if lines.rows.is_empty() {
            return Ok(());
        }
        if let Some((sample, header)) = find_header(head, delimiters) {
            return self.under_header(&sample, &header, options.column.as_deref());
        }
        let headless = match &options.column {
            Some(wanted) => Some(Headless::with_column(head, delimiters, wanted)),
            None => Headless::labelled(head, delimiters),
        };
        let Some(Headless { sample, width, column, first }) = headless.transpose()? else {
            return self.loose(head, &lines, delimiters == [Delimiter::Mark(b',')]);
        };
        self.start_at(&sample, first)?;
        let rows = &sample.rows[first..];
        if options.column.is_none() {
            if LABEL_ENDS.contains(&sample.delimiter) {
                self.note("reading the number after each label, as in {text}", &rows[0]);
            } else {
                self.notes.push(format!("reading column {}, the only numeric one", column + 1));
            }
            if let Some(labels) = recurring_labels(rows) {
                self.notes
                    .push(format!("the values of several labels are read as one set: {labels}"));
            }
        }
        if may_be_header(rows, column) {
            self.note(MAY_BE_HEADER, &rows[0]);
        }
        self.set_table(sample.delimiter, width, column, rows);
        Ok(())
    }

    fn under_header(
        &mut self,
        sample: &Sample,
        header: &Header,
        wanted: Option<&str>,
    ) -> Result<(), ReadError> {
        let line = &header.line;
        let column = header.choose(wanted)?;
        self.pass_over(sample, line.start);
        self.dialect.headings.push(trim(&line.text).to_owned());
        self.data = line.end;
        if line.end.lines_before > line.number() {
            self.note(Note::SPANS_LINES, line);
        }
        if header.is_short {
            self.note(
                "the header on {lines} is one cell short, so column 1 is taken as row names",
                line,
            );
        }
        let chosen = list_columns(&[column], &header.names);
        match wanted.map(|wanted| wanted.trim().parse::<usize>()) {
            None => self.notes.push(format!("reading column {chosen}, the only numeric one")),
            Some(Ok(_)) => self
                .notes
                .push(format!("reading column {chosen}, as named on line {}", line.number())),
            Some(Err(_)) => {}
        }
        let mut rows = &sample.rows[header.below..];
        if let [units, rest @ ..] = rows
            && header.is_over_units(units, column)
            && !sample
                .comments
                .iter()
                .any(|comment| (line.number() + 1..units.number()).contains(&comment.number()))
        {
            self.note("skipped {lines} as a row of units: {text}", units);
            self.dialect.headings.push(trim(&units.text).to_owned());
            self.data = units.end;
            rows = rest;
        }
        self.set_table(sample.delimiter, header.names.len(), column, rows);
        // A repeat of such a header would pass for a row.
        self.dialect.allows_quick = !value::is_number(&header.names[column]);
        Ok(())
    }

    fn set_table(&mut self, delimiter: Delimiter, width: usize, column: usize, rows: &[Line]) {
        let rows: Vec<&Line> = rows
            .iter()
            .filter(|row| !self.dialect.headings.iter().any(|heading| heading == trim(&row.text)))
            .collect();
        let mut labels =
            rows.iter().filter_map(|row| row.cells().find(|text| !text.is_empty())).map(label_key);
        let first = labels.next();
        // A closing total or mean has no vote, so that the error names that row and not the first.
        let last = labels.next_back().filter(|label| Likeness::of(label).is_none());
        let shared_label = first
            .filter(|first| !first.is_empty() && labels.chain(last).all(|label| label == *first));
        let holds_numbers = |&at: &usize| {
            let cells = rows
                .iter()
                .filter_map(|row| row.cells.get(at))
                .filter(|text| !value::is_missing(text));
            let numbers = cells.clone().take_while(|text| value::is_number(text)).count();
            numbers >= 2 && !cells.skip(numbers).any(|text| value::is_number(text))
        };
        let numeric = (0..width).filter(holds_numbers).collect();
        self.dialect.layout =
            Layout::Table(Table { delimiter, width, column, shared_label, numeric });
        self.dialect.spelling.has_decimal_commas =
            rows.iter().flat_map(|row| row.cells()).any(value::has_decimal_comma);
        self.find_unit(rows.iter().filter_map(|row| row.cells().nth(column)));
    }

    fn loose(
        &mut self,
        head: Head,
        lines: &Sample,
        is_declared_list: bool,
    ) -> Result<(), ReadError> {
        let rows = &lines.rows;
        let comma = head.options.comma;
        let above =
            rows.iter().take_while(|line| is_title(&line.text, &self.dialect.spelling)).count();
        // Empty cells under the last title are missing values.
        let first = rows[..above]
            .iter()
            .rposition(|line| !is_empty_row(&line.text))
            .map_or(0, |last| last + 1);
        if let Some([above, first, ..]) = first.checked_sub(1).map(|last| &rows[last..])
            && is_mismatched_header(above, first)
        {
            let what = format!(
                "looks like a header, but does not match the rows under it; give --skip {} and choose a --column by number",
                above.number()
            );
            return Err(Column.about(&above.text, what).at(above.number()));
        }
        self.start_at(lines, first)?;
        let rows = &rows[first..];
        if let Some(line) = spaced_thousands(rows) {
            let what = "is ambiguous: its space may separate thousands; give --comma thousands if so, or --comma list if these are separate numbers";
            match comma {
                None => return Err(Ambiguous.about(&line.text, what).at(line.number())),
                Some(Comma::List) => {}
                Some(_) => {
                    self.set_table(Delimiter::Nothing, 1, 0, rows);
                    return Ok(());
                }
            }
        }
        // `2019` over values of another size.
        if let [first, rest @ ..] = rows
            && year(trim(&first.text)).is_some()
            && !rest.is_empty()
            && rest
                .iter()
                .all(|row| trim(&row.text).split('.').next().is_some_and(|whole| whole.len() != 4))
        {
            self.note(MAY_BE_HEADER, first);
        }
        if comma.is_none() {
            let list = lone_list(rows);
            let if_more_lines = list
                .filter(|_| !is_declared_list)
                .map(|list| Ambiguous.about(list, COMMA_IS_AMBIGUOUS).at(rows[0].number()));
            self.dialect.layout =
                Layout::Loose { is_list: is_declared_list || list.is_some(), if_more_lines };
        }
        let words = rows.iter().flat_map(|row| row.text.split([' ', '\t', ';']));
        self.find_unit(words.map(|word| word.trim_end_matches(',')));
        Ok(())
    }

    /// Starts the data at row `first`, with all above it as titles.
    fn start_at(&mut self, sample: &Sample, first: usize) -> Result<(), ReadError> {
        let Some(row) = sample.rows.get(first) else {
            let title = sample.rows.first().cloned().unwrap_or_default();
            let has_hidden_rows = sample
                .comments
                .iter()
                .any(|line| line.number() > title.number() && line.text.contains(char::is_numeric));
            return Err(match has_hidden_rows {
                true => Empty.because("there are no numbers, only comments; give --no-comments to read lines that start with #"),
                false => Empty.about(&title.text, "is not a number, and no numbers follow it; for a table, choose a --column").at(title.number()),
            });
        };
        self.data = row.start;
        self.pass_over(sample, row.start);
        Ok(())
    }

    /// Notes the titles and comments that come before `place`.
    fn pass_over(&mut self, sample: &Sample, place: Place) {
        let is_above = |line: &&Line| line.start.offset < place.offset;
        let titles: Vec<&Line> = sample
            .rows
            .iter()
            .take_while(is_above)
            .filter(|line| !is_empty_row(&line.text))
            .collect();
        for title in titles.iter().take(QUOTED_TITLES) {
            match shape_of(&title.text).numbers {
                0 => self.note("skipped {lines} as a title or header: {text}", title),
                _ => self.note("skipped {lines} as a title, though it has a number: {text}", title),
            }
        }
        if let Some([.., last]) = titles.get(QUOTED_TITLES..) {
            self.note("skipped more text above the data, down to {lines}", last);
        }
        self.dialect.headings.extend(titles.iter().map(|title| trim(&title.text).to_owned()));
        if let comments @ 1.. = sample.comments.iter().take_while(is_above).count() {
            let first = &sample.comments[0];
            self.notes.push(
                Note {
                    count: comments as u64,
                    ..Note::new(Note::COMMENT, first.number(), &first.text)
                }
                .to_string(),
            );
        }
    }

    /// The unit of `$10` or `10ms`, if the first value and at least half of all have it.
    fn find_unit<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        let values = cells
            .filter(|text| value::looks_numeric(text) && !self.dialect.spelling.is_marked(text));
        let units: Vec<Option<&str>> =
            values.map(|text| value::split_unit(text).map(|(unit, _)| unit)).collect();
        let [Some(unit), ..] = units[..] else { return };
        let count = units.iter().filter(|&&other| other == Some(unit)).count();
        // Letters on one value alone are more likely a slip.
        if 2 * count >= units.len() && (count > 1 || unit.starts_with(value::is_unit_sign)) {
            self.dialect.spelling.unit = Some(unit.to_owned());
            self.notes.push(format!("dropped the {unit} from every value"));
        }
    }

    fn note(&mut self, template: &'static str, line: &Line) {
        self.notes.push(Note::new(template, line.number(), &line.text).to_string());
    }
}

/// The labels of `rows`, if a few of them take turns.
fn recurring_labels(rows: &[Line]) -> Option<String> {
    let mut labels: Vec<String> = Vec::new();
    for row in rows {
        let label = label_key(
            &row.cells().filter(|text| value::is_word(text)).collect::<Vec<_>>().join(" "),
        );
        if !labels.contains(&label) && labels.len() <= 10 {
            labels.push(label);
        }
    }
    let quoted: Vec<String> = labels.iter().map(|label| quote(label)).collect();
    (2..=10.min(rows.len() - 1)).contains(&labels.len()).then(|| quoted.join(", "))
}

/// The first header that has the wanted name, or else the first of all.
fn find_header<'a>(head: Head<'a>, delimiters: &[Delimiter]) -> Option<(Sample<'a>, Header<'a>)> {
    let options = head.options;
    let in_rows = head
        .samples(delimiters)
        .filter_map(|sample| Header::among_rows(&sample, options).map(|header| (sample, header)));
    let in_comments = head
        .samples(delimiters)
        .filter_map(|sample| Header::in_comment(head, &sample).map(|header| (sample, header)));
    let mut all = in_rows.chain(in_comments);
    let first = all.next()?;
    if first.1.choose(options.column.as_deref()).is_ok() || options.column.is_none() {
        return Some(first);
    }
    Some(all.find(|(_, header)| header.has_wanted_name(options)).unwrap_or(first))
}

/// `region,2019` over `north,10`, or `1,2,3`.
fn may_be_header(rows: &[Line], column: usize) -> bool {
    let [first, second, ..] = rows else { return false };
    let is_year = |row: &Line| row.cells().nth(column).and_then(year).is_some();
    is_year(first) && !is_year(second)
        || rises(first.cells()) && !rises(second.cells())
        || first.cells.len() > 1 && looks::counts_up(first.cells())
}

/// Tabs or semicolons in both lines make a table, whose columns must not be read as one set just
/// because its header has more or fewer cells than its rows.
fn is_mismatched_header(above: &Line, first: &Line) -> bool {
    ['\t', ';'].into_iter().any(|mark| {
        [above, first]
            .iter()
            .all(|line| trim(&line.text).trim_end_matches([mark, ' ']).contains(mark))
    })
}

/// The line `1 000`, where every line is one such number or a plain one.
fn spaced_thousands<'a>(rows: &'a [Line<'a>]) -> Option<&'a Line<'a>> {
    let is_one_value = |text: &str| {
        value::is_spaced_number(text) || value::is_number(text) || value::is_missing(text)
    };
    let padded = rows
        .iter()
        .find(|row| value::is_spaced_number(trim(&row.text)) && trim(&row.text).contains(" 0"))?;
    rows.iter().all(|row| is_one_value(trim(&row.text))).then_some(padded)
}

/// The `1,2,3` of data that is one line, whose commas can only be separators.
fn lone_list<'a>(rows: &'a [Line]) -> Option<&'a str> {
    let [line] = rows else { return None };
    let words = line.text.split([' ', '\t', ';']).take_while(|word| !word.starts_with('#'));
    let mut words = words.map(|word| word.trim_end_matches(','));
    let is_number = |word: &str| {
        value::is_comma_number(&value::split_unit(word).map_or(word.to_owned(), |(_, bare)| bare))
    };
    if words.clone().any(is_number) { None } else { words.find(|word| word.contains(',')) }
}
