//! Reading numbers from text, in one straight path. docs/stats.md has the rules.
//!
//! | Step | Where |
//! |---|---|
//! | Sniff | [`sniff`] finds the one [`dialect`] that fits the [`head`] of the file, or refuses |
//! | Split | [`blocks`] go to the [`reader`], in [`parallel`], and [`split`] cuts them into cells |
//! | Parse | A [`list`]'s [`words`] or a [`table`]'s column, in their [`spelling`], give a [`portion`] |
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
mod portion;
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
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;
use itertools::Itertools;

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
    read_on(&head, &mut text, keep, hand_on).map_err(|error| with_tried_advice(error, &head))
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

/// How far a flag leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Nowhere,
    /// To another refusal of the same lines, which will name a second flag.
    HalfWay,
    Past,
}

/// `error` with only those of its flags that lead furthest.
fn with_tried_advice(mut error: ReadError, head: &Head) -> ReadError {
    let ways = mem::take(&mut error.ways_out).into_iter();
    let tried = ways.map(|way| (reach_of(&way, &error, head), way));
    let best = tried.max_set_by_key(|&(reach, _)| reach).into_iter();
    error.ways_out = best
        .filter(|&(reach, _)| reach != Reach::Nowhere)
        .map(|(_, way)| way)
        .collect();
    error
}

/// How far `way` leads from `error`. Within the `head`, that is tried.
fn reach_of(way: &WayOut, error: &ReadError, head: &Head) -> Reach {
    let Some(options) = way.added_to(head.options) else {
        return Reach::Past;
    };
    if options == *head.options {
        return Reach::Nowhere;
    }
    if !head.holds_line(error.line) {
        return Reach::Past;
    }
    match try_head(head, &options) {
        // A reading that passes over most rows is more likely wrong than they are.
        Ok((summary, remarks)) if remarks.bad > summary.count() => Reach::Nowhere,
        Ok(_) => Reach::Past,
        Err(next) if next.line > error.line => Reach::Past,
        Err(next) if next.cause != error.cause && !next.ways_out.is_empty() => Reach::HalfWay,
        Err(_) => Reach::Nowhere,
    }
}

/// Reads `head` again, alone and with other `options`.
fn try_head(head: &Head, options: &ReadOptions) -> Result<(Summary, Remarks), ReadError> {
    let skipped_lines = io::repeat(b'\n').take(head.options.skip);
    let mut text = BufReader::new(skipped_lines.chain(&head.bytes[..]));
    let head = Head::read(&mut text, options)?;
    read_on(&head, &mut text, Keep::Nothing, &mut drop)
}
