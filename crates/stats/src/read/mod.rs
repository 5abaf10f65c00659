//! Reading numbers from text, in one straight path. docs/stats.md has the rules.
//!
//! | Step | Where |
//! |---|---|
//! | Sniff | [`sniff`] finds the one [`dialect`] that fits the [`head`] of the file, or refuses |
//! | Split | [`blocks`] go to the [`reader`], in [`parallel`], and [`split`] cuts them into cells |
//! | Parse | A [`list`]'s [`words`] or a [`table`]'s column, in their [`spelling`], give a [`part`] |
//! | Add | [`gather`] sums the numbers, [`counts`] keeps all else, and [`totals`] are left out |
//! | Refuse | A [`message`] names each [`way_out`] that works |
//!
//! [`quick`] splits and parses ordinary rows with vector instructions.

mod blocks;
mod counts;
mod dialect;
mod gather;
mod head;
mod list;
mod message;
mod notation;
mod options;
mod parallel;
mod part;
mod quick;
mod reader;
mod sniff;
mod spelling;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod totals;
mod way_out;
mod words;
mod written;

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Decimal, Frequencies, Summary};
use blocks::{BLOCK_BYTES, Blocks};
use gather::{Gathered, Keep};
use head::Head;
pub use message::{ReadError, Remarks};
pub use options::{Comma, ReadOptions, Totals};
use reader::{HandOn, Reader};
use sniff::Start;
use way_out::WayOut;

/// Summarises the numbers in `text`, on all cores. No numbers is an error.
pub fn read_summary(
    mut text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    read(&mut text, options, Keep::Nothing, &mut drop)
}

/// Like [`read_summary`], and also keeps the values, for quantiles and histograms.
pub fn read_frequencies(
    mut text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    let mut frequencies = Frequencies::default();
    let mut merge = |more: Gathered| frequencies.merge(more.frequencies);
    let (summary, remarks) = read(&mut text, options, Keep::Frequencies, &mut merge)?;
    Ok((summary, frequencies, remarks))
}

/// Hands each number in `text` to `take`, in order. No numbers is an error.
pub fn read_each(
    mut text: impl Read + Send,
    options: &ReadOptions,
    mut take: impl FnMut(Decimal) + Send,
) -> Result<Remarks, ReadError> {
    let mut hand_on = |more: Gathered| more.each.into_iter().for_each(&mut take);
    let (_, remarks) = read(&mut text, options, Keep::Each, &mut hand_on)?;
    Ok(remarks)
}

/// This function is not generic, so that it is compiled once and not for every caller.
fn read(
    bytes: &mut (dyn Read + Send),
    options: &ReadOptions,
    keep: Keep,
    hand_on: HandOn,
) -> Result<(Summary, Remarks), ReadError> {
    // A byte-order mark decides. Bytes that are not UTF-8 are replaced where text is needed.
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    let mut text = BufReader::new(text);
    let head = Head::read(&mut text, options)?;
    read_on(&head, &mut text, keep, hand_on).map_err(|mut error| {
        let line = error.line;
        error.ways_out.retain(|way| gets_past(way, line, &head));
        error
    })
}

/// Reads the `head` of a file, and then its `rest`.
fn read_on(
    head: &Head,
    rest: &mut (dyn Read + Send),
    keep: Keep,
    hand_on: HandOn,
) -> Result<(Summary, Remarks), ReadError> {
    let Start {
        dialect,
        above,
        offset,
    } = sniff::start(head)?;
    // A terminal must not be read again after its end.
    let rest = rest.take(if head.is_whole_file { 0 } else { u64::MAX });
    let data = head.bytes[offset..].chain(rest);
    let size = match keep {
        Keep::Nothing | Keep::Frequencies => BLOCK_BYTES,
        // A `Decimal` takes many times the room of its text.
        Keep::Each => BLOCK_BYTES / 8,
    };
    parallel::read(
        Reader::new(&dialect, above, keep, hand_on),
        Blocks::new(data, size, &dialect.layout),
    )
}

/// Whether `way` leads past an error on `line`. Within the `head`, that is tried.
fn gets_past(way: &WayOut, line: u64, head: &Head) -> bool {
    let Some(options) = way.added_to(head.options) else {
        return true;
    };
    if options == *head.options {
        return false;
    }
    if !head.holds_line(line) {
        return true;
    }
    match try_head(head, &options) {
        Ok(_) => true,
        Err(error) => error.line > line,
    }
}

/// Reads `head` again, alone and with other `options`.
fn try_head(head: &Head, options: &ReadOptions) -> Result<(Summary, Remarks), ReadError> {
    let skipped_lines = io::repeat(b'\n').take(head.options.skip);
    let mut text = BufReader::new(skipped_lines.chain(&head.bytes[..]));
    let head = Head::read(&mut text, options)?;
    read_on(&head, &mut text, Keep::Nothing, &mut drop)
}
