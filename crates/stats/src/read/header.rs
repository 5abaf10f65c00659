//! Finding a table's header among the first lines, and the column to read.

use super::split::{Delimiter, fits, used_width};
use super::{ReadError, cell, parser::Line, quote};

/// Titles and notes may push a header this many lines down.
const DEEPEST: usize = 50;

pub(super) struct Header<'a> {
    /// Its place among the sampled lines.
    pub(super) index: usize,
    pub(super) delimiter: Delimiter,
    /// One for each column; empty for a column of row names.
    pub(super) names: Vec<&'a str>,
    /// The columns in which some early cell starts like a number.
    numeric: Vec<usize>,
}

impl<'a> Header<'a> {
    /// The header of the table that `delimiter` makes of `lines`, if it makes one.
    pub(super) fn find(
        lines: &'a [Line],
        delimiter: Delimiter,
        wanted: Option<&str>,
    ) -> Option<Self> {
        let rows: Vec<Vec<&str>> = lines.iter().map(|line| delimiter.split(&line.text)).collect();
        let mut found: Option<Self> = None;
        for (index, row) in rows.iter().enumerate().take(DEEPEST) {
            let has_number = row.iter().any(|text| cell::is_number(text));
            if has_number && found.is_some() {
                break;
            }
            let Some(header) = Self::at(&rows, index, delimiter, wanted) else {
                if has_number && !row.iter().any(|text| cell::is_word(text)) {
                    break;
                }
                continue;
            };
            if header.has_name(wanted) {
                return Some(header);
            }
            // Under a line of the same width this may be a row with a spoiled value instead,
            // unless a gap sets it apart or no column has words in it.
            let is_first = !rows[..index].iter().any(|above| used_width(above) == used_width(row));
            if is_first
                || lines[index].number > lines[index - 1].number + 1
                || header.numeric.len() == header.names.len()
            {
                found = Some(header);
            }
        }
        found
    }

    /// Row `index` as a header, if the rows under it bear that out.
    fn at(
        rows: &[Vec<&'a str>],
        index: usize,
        delimiter: Delimiter,
        wanted: Option<&str>,
    ) -> Option<Self> {
        let (row, below) = (&rows[index], &rows[index + 1..]);
        let mut names: Vec<&str> =
            row[..used_width(row)].iter().map(|name| cell::unwrap(name)).collect();
        let is_marked = matches!(delimiter, Delimiter::Mark(_));
        if !is_marked && has_row_names(below, names.len() + 1) {
            names.insert(0, "");
        }
        let body: Vec<&Vec<&str>> = below.iter().filter(|row| fits(row, names.len())).collect();
        // Titles have spaces too, so a table of spaces needs the firmer evidence.
        let is_borne_out = 2 * body.len() >= below.len() + usize::from(!is_marked);
        let is_numeric = |&column: &usize| body.iter().any(|row| cell::looks_numeric(row[column]));
        let mut numeric: Vec<usize> = (0..names.len()).filter(is_numeric).collect();
        // Results that are all missing so far must not leave the game numbers as the only choice.
        if matches!(numeric[..], [only] if counts_up(body.iter().map(|row| row[only]))) {
            let is_all_missing =
                |&column: &usize| body.iter().all(|row| cell::is_missing(row[column]));
            numeric.extend(
                (0..names.len()).filter(|&column| !names[column].is_empty()).filter(is_all_missing),
            );
        }
        let header = Self { index, delimiter, numeric, names };
        let has_columns = row.len().max(header.names.len()) > 1;
        let is_named = header.has_name(wanted) && (has_columns || delimiter == Delimiter::Gaps);
        (is_borne_out && (is_named || has_columns && header.reads_as_names(is_marked)))
            .then_some(header)
    }

    fn reads_as_names(&self, is_marked: bool) -> bool {
        let [first, rest @ ..] = self.names.as_slice() else {
            return false;
        };
        // pandas numbers the columns that have no name.
        let is_from_pandas =
            first.is_empty() && rest.iter().zip(0..).all(|(name, n)| name.parse() == Ok(n));
        let may_be_data_or_title =
            cell::is_number(first) || !is_marked && rest.iter().any(|name| cell::is_number(name));
        is_from_pandas
            || !may_be_data_or_title
                && self.numeric.iter().any(|&column| cell::is_word(self.names[column]))
    }

    /// A number within the table's width is a column's number, and says nothing of the header.
    fn has_name(&self, wanted: Option<&str>) -> bool {
        wanted.is_some_and(|wanted| {
            column_number(wanted, self.names.len()).is_none()
                && !self.columns_named(wanted).is_empty()
        })
    }

    fn columns_named(&self, wanted: &str) -> Vec<usize> {
        let key = |name: &str| name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let wanted = key(wanted);
        (0..self.names.len()).filter(|&column| key(self.names[column]) == wanted).collect()
    }

    /// The column to read: the `wanted` one, or else the only numeric one.
    pub(super) fn choose(&self, wanted: Option<&str>, line: u64) -> Result<usize, ReadError> {
        let matching = match wanted.map(|wanted| (wanted, column_number(wanted, self.names.len())))
        {
            None => self.numeric.clone(),
            Some((_, Some(column))) => vec![column],
            Some((name, None)) => self.columns_named(name),
        };
        let cause = match (matching.as_slice(), wanted) {
            (&[column], _) => return Ok(column),
            ([], _) => format!(
                "there is no column {}; --column can choose {}",
                quote(wanted.unwrap_or("of numbers")),
                self.list(0..self.names.len())
            ),
            (_, Some(_)) => {
                format!("give --column a number to choose among {}", self.list(matching))
            }
            (_, None) => format!(
                "the table has several numeric columns: {}; choose one with --column NAME|NUMBER, \
                 or give --skip {line} if this line is a title",
                self.list(matching)
            ),
        };
        Err(ReadError::at(line, cause))
    }

    pub(super) fn describe(&self, column: usize) -> String {
        format!("{} {}", column + 1, quote(self.names[column]))
    }

    fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const LISTED: usize = 30;
        let mut described: Vec<String> =
            columns.into_iter().map(|column| self.describe(column)).collect();
        if described.len() > LISTED {
            described.splice(LISTED.., ["...".to_owned()]);
        }
        described.join(", ")
    }
}

/// The index of the column that `wanted` gives by number, in a table of `width`.
pub(super) fn column_number(wanted: &str, width: usize) -> Option<usize> {
    wanted.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width)
}

/// R and pandas print each row's name or number in a column that has no heading.
fn has_row_names(rows: &[Vec<&str>], width: usize) -> bool {
    rows.len() > 1
        && rows.iter().all(|row| row.len() == width)
        && (counts_up(rows.iter().map(|row| row[0]))
            || rows.iter().all(|row| cell::is_word(row[0])))
}

/// Whether `cells` are 0, 1, 2, ... or 1, 2, 3, ...
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|start| {
        cells.clone().zip(start..).all(|(text, n)| cell::unwrap(text).parse() == Ok(n))
    })
}
