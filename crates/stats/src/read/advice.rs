//! Finding the `--skip` that gets past the prose above the data, by trying it.

use super::blocks::drop_lines;
use super::format::Layout;
use super::reading::Reading;
use super::remark::{Fault, Problem, ReadError};
use super::sniff::{self, Head, Sniffed, shape_of};
use super::text::decode;

/// Only so much of the head is tried, so many times.
const TRIED_BYTES: usize = 48 * 1024;
const MOST_TRIES: usize = 150;

/// Passes on `sniffed`, unless the first lines cannot be read that way.
pub(super) fn with_skip(
    head: Head,
    sniffed: Result<Sniffed, ReadError>,
) -> Result<Sniffed, ReadError> {
    let error = match &sniffed {
        Ok(sniffed) => try_out(head, sniffed).err(),
        Err(error) => Some(error.clone()),
    };
    match error {
        Some(error) => Err(ReadError { skip: find_skip(head, sniffed.ok(), &error), ..error }),
        None => sniffed,
    }
}

fn try_out(head: Head, sniffed: &Sniffed) -> Result<(), ReadError> {
    let data = shortened(Head { text: &head.text[sniffed.data.offset..], ..head });
    let mut reading =
        Reading::new(&sniffed.format, sniffed.data.lines_before, &sniffed.notes, Vec::new());
    reading.feed(data.text, data.is_all, &mut drop)
}

fn shortened(head: Head) -> Head {
    let text = &head.text[..head.text.len().min(TRIED_BYTES)];
    Head { text, is_all: head.is_all && text.len() == head.text.len(), ..head }
}

fn find_skip(head: Head, first: Option<Sniffed>, error: &ReadError) -> Option<u64> {
    if error.fault.kind == Problem::OnlyComments {
        return None;
    }
    let head = shortened(head);
    let after = |lines: u64| Head {
        text: drop_lines(head.text, lines - head.lines_before).0,
        lines_before: lines,
        ..head
    };
    // The faulty line may be the first of the data, unless it is a row under a header.
    let has_header = first.as_ref().is_some_and(|first| first.header_line.is_some());
    let mut skip =
        error.fault.line.saturating_sub(u64::from(!has_header)).max(head.lines_before + 1);
    for _ in 0..MOST_TRIES {
        skip += lines_before_a_start(after(skip))?;
        let rest = after(skip);
        let (skip, has_header) =
            match sniff::sniff(rest).and_then(|found| try_out(rest, &found).and(Ok(found))) {
                Ok(found) if first.as_ref().is_some_and(|first| continues(first, &found)) => break,
                Ok(found) => (
                    found.header_line.map_or(found.data.lines_before, |line| line - 1),
                    found.header_line.is_some(),
                ),
                // The table is found, and its own error will say what to choose.
                Err(ReadError { fault, .. }) if is_choice(&fault) => {
                    if is_choice(&error.fault) {
                        break;
                    }
                    (fault.line - 1, false)
                }
                Err(error) => {
                    skip = error.fault.line.max(skip + 1);
                    continue;
                }
            };
        let data = after(skip + u64::from(has_header)).text;
        return is_mostly_unlike(&head.text[..head.text.len() - after(skip).text.len()], data)
            .then_some(skip);
    }
    None
}

fn is_choice(fault: &Fault) -> bool {
    matches!(fault.kind, Problem::SeveralColumns(_))
}

/// The data cannot start on a blank line, nor without the name that `--column` asks for.
fn lines_before_a_start(Head { mut text, options, .. }: Head) -> Option<u64> {
    let name = options
        .column
        .as_deref()
        .filter(|name| name.parse::<u8>().is_err())
        .unwrap_or("")
        .to_lowercase();
    let mut lines = 0;
    while !text.is_empty() {
        let (rest, _) = drop_lines(text, 1);
        let line = decode(text[..text.len() - rest.len()].trim_ascii());
        if !line.is_empty() && line.to_lowercase().contains(&name) {
            return Some(lines);
        }
        (text, lines) = (rest, lines + 1);
    }
    None
}

/// Whether `later` is just more rows of `first`'s table.
fn continues(first: &Sniffed, later: &Sniffed) -> bool {
    let (Layout::Table(one), Layout::Table(other)) = (&first.format.layout, &later.format.layout)
    else {
        return false;
    };
    (one.delimiter, one.width, later.header_line) == (other.delimiter, other.width, None)
        && first.header_line.is_some()
}

/// Skipping must not throw away what is mostly data.
fn is_mostly_unlike(skipped: &[u8], data: &[u8]) -> bool {
    fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
        text.split(|byte| matches!(byte, b'\n' | b'\r'))
            .filter(|line| !line.trim_ascii().is_empty())
    }
    let shapes: Vec<_> = lines(data)
        .take(20)
        .map(|line| shape_of(&decode(line)))
        .filter(|shape| shape.numbers > 0)
        .collect();
    let alike = lines(skipped).filter(|line| shapes.contains(&shape_of(&decode(line)))).count();
    let all = lines(skipped).count();
    !shapes.is_empty() && (4 * alike < all || all == 1)
}
