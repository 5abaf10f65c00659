//! Reading a block of a table, of which one column counts.

use std::ops::Range;

use super::findings::Findings;
use super::format::{Format, Sink, Table};
use super::options::Totals;
use super::quick::Index;
use super::remark::{Fault, Notice, Problem};
use super::split::{Kind, MAX_ROW, MAX_ROW_MIB, Row, Rows, fits};
use super::text::{TotalsWord, decode, label_key, padding_length, unwrap};

/// Reads the whole rows of `block`, and says how many bytes they take.
pub(super) fn read(
    format: &Format,
    table: &Table,
    block: &[u8],
    is_all: bool,
    found: &mut Findings,
    sink: &mut impl Sink,
) -> Result<usize, Fault> {
    let mut rows = Rows::new(block, table.delimiter, format.has_comments, is_all);
    let mut index = Index::new();
    loop {
        rows.at = found.count(index.rows(format, table, block, rows.at, sink));
        let Some(row) = rows.next() else { break };
        read_row(format, table, block, &row, &rows.cells, found, sink)?;
        found.lines += row.lines;
    }
    if block.len() - rows.at > MAX_ROW {
        return Err(found.fault(Problem::TooLong { most_mib: MAX_ROW_MIB }, ""));
    }
    Ok(rows.at)
}

fn read_row(
    format: &Format,
    table: &Table,
    block: &[u8],
    row: &Row,
    cells: &[Range<usize>],
    found: &mut Findings,
    sink: &mut impl Sink,
) -> Result<(), Fault> {
    if row.range.len() > MAX_ROW {
        return Err(found.fault(Problem::TooLong { most_mib: MAX_ROW_MIB }, ""));
    }
    if let Some(start) = row.comment {
        found.note(Notice::Comment, &decode(&block[start..row.range.end]));
    }
    let text = decode(&block[row.range.start..row.comment.unwrap_or(row.range.end)]);
    if found.passes_over(format, &text) {
        return Ok(());
    } else if row.kind == Kind::OpenQuote {
        return Err(found.fault(Problem::OpenQuote { most_mib: MAX_ROW_MIB }, &text));
    } else if row.lines > 1 {
        found.note(Notice::SpansLines, &text);
    }
    let cell = |range: &Range<usize>| decode(&block[range.clone()]);
    let Some(label) = cells.iter().map(cell).find(|text| !unwrap(text).is_empty()) else {
        found.missing += 1;
        return Ok(());
    };
    let is_empty = |range: &Range<usize>| {
        padding_length(&block[range.clone()]) == range.len() || &block[range.clone()] == b"\"\""
    };
    let fits = fits(cells, table.width, is_empty);
    let is_shared = || table.shared_label == Some(label_key(unwrap(&label)));
    let total = |found: &Findings| found.fault(Problem::Total { may_keep: fits }, &text);
    match (TotalsWord::of(&label).filter(|_| !is_shared()), format.totals) {
        (None, _) | (_, Some(Totals::Keep)) => {}
        (Some(_), Some(Totals::Skip)) => {
            found.note(Notice::TotalSkipped, &text);
            return Ok(());
        }
        (Some(TotalsWord::AtAnEnd), None) if fits => {
            found.note(Notice::TotalRead, &text);
            found.latest_total = Some((total(found), found.rows + 1));
        }
        (Some(_), None) => return Err(total(found)),
    }
    if !fits {
        return Err(found.fault(Problem::Width { wanted: table.width, found: cells.len() }, &text));
    }
    found.rows += 1;
    let value = cell(&cells[table.column]);
    let Some(at) = value.find(" # ").filter(|_| format.has_comments) else {
        return found.record(format, &value, sink);
    };
    found.note(Notice::Comment, &value[at..]);
    found.record(format, &value[..at], sink)
}
