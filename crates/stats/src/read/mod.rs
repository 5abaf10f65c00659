//! Reading numbers from text: sniff once, then read.
//!
//! The [`head`] of the file is buffered, and [`sniff`] derives one [`format`] from it. Then
//! [`reading`] turns the format and each of the [`blocks`] into numbers and [`findings`], as a
//! [`table`] or as [`loose`] numbers, in order or in [`parallel`]. Both stages cut the text with
//! [`split`], which has [`quick`] and [`integers`] as its fast twins. Every message is worded in [`remark`].

mod advice;
mod blocks;
mod cell;
mod findings;
mod format;
mod gather;
mod head;
mod integers;
mod loose;
mod options;
mod parallel;
mod plain;
mod quick;
mod reading;
mod remark;
mod sniff;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::io::Read;

use crate::{Decimal, Frequencies, Summary};
use blocks::{BLOCK_BYTES, Blocks};
use gather::Gathered;
pub use options::{Comma, ReadOptions, Totals};
use parallel::Job;
use reading::Reading;
pub use remark::{ReadError, ReadErrorKind, Remarks};

/// Summarises the numbers in UTF-8 or Latin-1 `text`, on all cores. No numbers is an error.
pub fn read_summary(
    text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    read_all(text, options, false).map(|(summary, _, remarks)| (summary, remarks))
}

/// Like [`read_summary`], and also keeps the values, for quantiles and histograms.
pub fn read_frequencies(
    text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    read_all(text, options, true)
}

fn read_all(
    text: impl Read + Send,
    options: &ReadOptions,
    keeps_values: bool,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    let mut blocks = Blocks::new(text);
    let (sniffed, data) = head::settle(&mut blocks, options)?;
    let format = &sniffed.format;
    let mut reading = Reading::new(format, sniffed.data.lines_before, &sniffed.notes, data);
    let job = Job { format, block_bytes: BLOCK_BYTES, keeps_values };
    let Gathered { summary, frequencies } = job.run(&mut reading, blocks)?;
    Ok((summary, frequencies, reading.finish(options.skip > 0)?))
}

/// Hands each number in UTF-8 or Latin-1 `text` to `take`, in order. No numbers is an error.
pub fn read_each(
    text: impl Read,
    options: &ReadOptions,
    mut take: impl FnMut(Decimal),
) -> Result<Remarks, ReadError> {
    let (mut blocks, mut buffer) = (Blocks::new(text), Vec::new());
    let (sniffed, data) = head::settle(&mut blocks, options)?;
    let mut reading =
        Reading::new(&sniffed.format, sniffed.data.lines_before, &sniffed.notes, data);
    reading.feed(&[], blocks.has_ended, &mut take)?;
    while !blocks.has_ended {
        let block = blocks.next(&mut buffer, BLOCK_BYTES).map_err(|error| reading.refuse(error))?;
        reading.feed(block, blocks.has_ended, &mut take)?;
    }
    reading.finish(options.skip > 0)
}
