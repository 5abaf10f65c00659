//! Reading numbers from text, in one straight path. docs/stats.md has the rules.
//!
//! | Step | Where |
//! |---|---|
//! | Sniff | [`sniff`] finds the one [`dialect`] that fits the head of the file, or refuses |
//! | Split | [`blocks`] go to a [`reader`], in [`parallel`], and [`split`] cuts them into cells |
//! | Parse | A [`list`]'s words or a [`table`]'s column, in their [`spelling`]; some rows are [`totals`] |
//! | Add | [`gather`] sums the numbers, and [`counts`] keeps all else |
//!
//! [`quick`] splits and parses ordinary rows with vector instructions.

mod blocks;
mod counts;
mod dialect;
mod gather;
mod list;
mod message;
mod options;
mod parallel;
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

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Decimal, Frequencies, Summary};
use blocks::{BLOCK_BYTES, Blocks};
use gather::{Gathered, Keep};
pub use message::{ReadError, Remarks};
pub use options::{Comma, ReadOptions, Totals};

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
    read(&mut text, options, Keep::Each, &mut hand_on).map(|(_, remarks)| remarks)
}

/// Not generic, so that it is compiled once and not for every caller.
fn read(
    bytes: &mut (dyn Read + Send),
    options: &ReadOptions,
    keep: Keep,
    hand_on: &mut (dyn FnMut(Gathered) + Send),
) -> Result<(Summary, Remarks), ReadError> {
    // A byte-order mark decides. Bytes that are not UTF-8 are replaced where text is needed.
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes);
    let (dialect, above, data) = sniff::start(text, options)?;
    // A `Decimal` takes many times the room of its text.
    let size = if keep == Keep::Each {
        BLOCK_BYTES / 8
    } else {
        BLOCK_BYTES
    };
    parallel::read(
        reader::Reader::new(&dialect, above, keep, hand_on),
        Blocks::new(data, size),
    )
}
