//! Deriving a file's [`Format`] from its head. The guesses are tried in order: a table with a
//! [`header`], a [`headless`] one, and loose numbers.

mod header;
mod headless;
mod looks;
mod sample;

use std::collections::HashSet;

use fearless_simd::Level;

use super::cell::{self, Notation};
use super::format::{Format, Layout, Table};
use super::options::Comma;
use super::remark::{Column, Fault, Note, Notice, Problem, ReadError};
use super::split::Delimiter;
use super::text::{TotalsWord, label_key, trim};
use header::Header;
use headless::{Headless, LABEL_ENDS};
pub(super) use looks::shape_of;
use looks::{is_empty_row, is_title, rises, year};
pub(super) use sample::Head;
use sample::{DELIMITERS, Line, Place, Sample};

const QUOTED_TITLES: usize = 5;

pub(super) struct Sniffed {
    pub(super) format: Format,
    pub(super) data: Place,
    pub(super) header_line: Option<u64>,
    /// Each with the number of lines that it stands for.
    pub(super) notes: Vec<(Note, u64)>,
}

pub(super) fn sniff(head: Head) -> Result<Sniffed, ReadError> {
    let (options, lines) = (head.options, head.sample(Delimiter::Nothing));
    let mut sniffed = Sniffed {
        format: Format {
            layout: Layout::Loose {
                is_list: options.comma == Some(Comma::List),
                if_more_lines: None,
            },
            notation: Notation::new(options),
            has_comments: !options.no_comments,
            totals: options.totals,
            headings: HashSet::new(),
            plain_point: None,
            level: Level::new(),
        },
        data: Place { offset: 0, lines_before: head.lines_before },
        header_line: None,
        notes: Vec::new(),
    };
    let outcome = match lines.rows.first().and_then(|line| Some((declared_by(&line.text)?, line))) {
        Some((delimiter, line)) => {
            sniffed.format.headings.insert(trim(&line.text).to_owned());
            let Place { offset, lines_before } = line.end;
            sniffed.data.lines_before = lines_before;
            let outcome = sniffed
                .settle(Head { text: &head.text[offset..], lines_before, ..head }, &[delimiter]);
            sniffed.data.offset += offset;
            outcome
        }
        None => sniffed.settle(head, &DELIMITERS),
    };
    let sentences = || sniffed.notes.iter().map(|(note, count)| note.sentence(*count)).collect();
    outcome.map_err(|fault| ReadError { notes: sentences(), ..fault.into() })?;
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

impl Sniffed {
    fn settle(&mut self, head: Head, delimiters: &[Delimiter]) -> Result<(), Fault> {
        let (lines, options) = (head.sample(Delimiter::Nothing), head.options);
        self.format.plain_point = self.format.notation.plain_point();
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
        match (&options.column, LABEL_ENDS.contains(&sample.delimiter)) {
            (None, true) => self.note(Notice::AfterLabels, &rows[0]),
            (None, false) => {
                self.note(Notice::OnlyNumeric(Column(column, String::new())), &rows[0])
            }
            (Some(_), _) => {}
        }
        if may_be_header(rows, column) {
            self.note(Notice::MayBeHeader, &rows[0]);
        }
        self.set_table(sample.delimiter, width, column, rows);
        Ok(())
    }

    fn under_header(
        &mut self,
        sample: &Sample,
        header: &Header,
        wanted: Option<&str>,
    ) -> Result<(), Fault> {
        let line = &header.line;
        let column = header.choose(wanted)?;
        self.pass_over(sample, line.start);
        self.format.headings.insert(trim(&line.text).to_owned());
        (self.data, self.header_line) = (line.end, Some(line.number()));
        if line.end.lines_before > line.number() {
            self.note(Notice::SpansLines, line);
        }
        if header.is_short {
            self.note(Notice::RowNames, line);
        }
        match wanted {
            None => self.note(Notice::OnlyNumeric(header.column(column)), line),
            Some(wanted) if wanted.trim().parse::<usize>().is_ok() => {
                self.note(Notice::Named(header.column(column)), line)
            }
            Some(_) => {}
        }
        let mut rows = &sample.rows[header.below..];
        if let [units, rest @ ..] = rows
            && header.is_over_units(units, column)
            && !sample
                .comments
                .iter()
                .any(|comment| (line.number() + 1..units.number()).contains(&comment.number()))
        {
            self.note(Notice::Units, units);
            self.format.headings.insert(trim(&units.text).to_owned());
            (self.data, rows) = (units.end, rest);
        }
        self.set_table(sample.delimiter, header.names.len(), column, rows);
        // A repeat of such a header would pass for a row.
        if cell::is_number(&header.names[column]) {
            self.format.plain_point = None;
        }
        Ok(())
    }

    fn set_table(&mut self, delimiter: Delimiter, width: usize, column: usize, rows: &[Line]) {
        let rows: Vec<&Line> =
            rows.iter().filter(|row| !self.format.headings.contains(trim(&row.text))).collect();
        let mut labels =
            rows.iter().filter_map(|row| row.cells().find(|text| !text.is_empty())).map(label_key);
        let first = labels.next();
        // A closing total or mean has no vote, so that the error names that row and not the first.
        let last = labels.next_back().filter(|label| TotalsWord::of(label).is_none());
        let shared_label = first.filter(|first| labels.chain(last).all(|label| label == *first));
        self.format.layout = Layout::Table(Table { delimiter, width, column, shared_label });
        self.find_unit(rows.iter().filter_map(|row| row.cells().nth(column)));
    }

    fn loose(&mut self, head: Head, lines: &Sample, is_declared_list: bool) -> Result<(), Fault> {
        let (rows, comma) = (&lines.rows, head.options.comma);
        let above =
            rows.iter().take_while(|line| is_title(&line.text, &self.format.notation)).count();
        // Empty cells under the last title are missing values.
        let first = rows[..above]
            .iter()
            .rposition(|line| !is_empty_row(&line.text))
            .map_or(0, |last| last + 1);
        if let Some([above, first, ..]) = first.checked_sub(1).map(|last| &rows[last..])
            && is_mismatched_header(above, first)
        {
            return Err(Fault::new(Problem::MismatchedHeader, above.number(), &above.text));
        }
        self.start_at(lines, first)?;
        let rows = &rows[first..];
        if let Some(line) = spaced_thousands(rows) {
            let problem = Problem::PaddedGroup { may_join: true };
            match comma {
                None => return Err(Fault::new(problem, line.number(), &line.text)),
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
            self.note(Notice::MayBeHeader, first);
        }
        if comma.is_none() {
            let list = lone_list(rows);
            let if_more_lines = list
                .filter(|_| !is_declared_list)
                .map(|list| Fault::new(Problem::Comma, rows[0].number(), list));
            self.format.layout =
                Layout::Loose { is_list: is_declared_list || list.is_some(), if_more_lines };
        }
        let words = rows.iter().flat_map(|row| row.text.split([' ', '\t', ';']));
        self.find_unit(words.map(|word| word.trim_end_matches(',')));
        Ok(())
    }

    /// Starts the data at row `first`, with all above it as titles.
    fn start_at(&mut self, sample: &Sample, first: usize) -> Result<(), Fault> {
        let Some(row) = sample.rows.get(first) else {
            let title = sample.rows.first().cloned().unwrap_or_default();
            let has_hidden_rows = sample
                .comments
                .iter()
                .any(|line| line.number() > title.number() && line.text.contains(char::is_numeric));
            return Err(match has_hidden_rows {
                true => Fault::new(Problem::OnlyComments, 0, ""),
                false => Fault::new(Problem::OnlyText, title.number(), &title.text),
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
        titles.iter().take(QUOTED_TITLES).for_each(|title| self.note(Notice::Title, title));
        if let Some([.., last]) = titles.get(QUOTED_TITLES..) {
            self.note(Notice::MoreTitles, last);
        }
        self.format.headings.extend(titles.iter().map(|title| trim(&title.text).to_owned()));
        if let comments @ 1.. = sample.comments.iter().take_while(is_above).count() {
            let first = &sample.comments[0];
            self.notes
                .push((Note::new(Notice::Comment, first.number(), &first.text), comments as u64));
        }
    }

    /// The sign of `$10`, if the first value and at least half of all have it.
    fn find_unit<'a>(&mut self, cells: impl Iterator<Item = &'a str>) {
        let values =
            cells.filter(|text| cell::looks_numeric(text) && !self.format.notation.is_marked(text));
        let signs: Vec<Option<char>> =
            values.map(|text| cell::split_unit(text).map(|(sign, _)| sign)).collect();
        if let [Some(sign), ..] = signs[..]
            && 2 * signs.iter().filter(|&&other| other == Some(sign)).count() >= signs.len()
        {
            (self.format.notation.unit, self.format.plain_point) = (Some(sign), None);
            self.note(Notice::Unit(sign), &Line::default());
        }
    }

    fn note(&mut self, kind: Notice, line: &Line) {
        self.notes.push((Note::new(kind, line.number(), trim(&line.text)), 1));
    }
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

/// `region,2019` over `north,10`, or `1,2,3`. Rows that share their words, as `Score: 10` and
/// `Score: 20` do, have no header.
fn may_be_header(rows: &[Line], column: usize) -> bool {
    let [first, second, ..] = rows else { return false };
    let words = |row: &Line| {
        row.cells().filter(|text| cell::is_word(text)).map(label_key).collect::<Vec<_>>()
    };
    let is_year = |row: &Line| row.cells().nth(column).and_then(year).is_some();
    words(first) != words(second)
        || is_year(first) && !is_year(second)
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
        cell::is_spaced_number(text) || cell::is_number(text) || cell::is_missing(text)
    };
    let padded = rows
        .iter()
        .find(|row| cell::is_spaced_number(trim(&row.text)) && trim(&row.text).contains(" 0"))?;
    rows.iter().all(|row| is_one_value(trim(&row.text))).then_some(padded)
}

/// The `1,2,3` of data that is one line, whose commas can only be separators.
fn lone_list<'a>(rows: &'a [Line]) -> Option<&'a str> {
    let [line] = rows else { return None };
    let words = line.text.split([' ', '\t', ';']).take_while(|word| !word.starts_with('#'));
    let mut words = words.map(|word| word.trim_end_matches(','));
    let is_number = |word: &str| {
        cell::is_comma_number(&cell::split_unit(word).map_or(word.to_owned(), |(_, bare)| bare))
    };
    if words.clone().any(is_number) { None } else { words.find(|word| word.contains(',')) }
}
