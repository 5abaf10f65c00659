//! Reading numbers from text, in one straight path.
//!
//! | Step | Where |
//! |---|---|
//! | Decode | The `decoding` crate |
//! | Sniff | [`sniff`] derives a [`dialect`] from the head of the file |
//! | Split | [`blocks`] go to a [`reader`], in [`parallel`], and [`split`] cuts them into cells |
//! | Parse | A [`table`]'s column or all [`loose`] words, each as a [`value`]; the last rows may be [`totals`] |
//! | Add | [`gather`] sums the numbers, and [`counts`] keeps all else |
//!
//! [`quick`] and [`integers`] split and parse ordinary rows with vector instructions.

mod blocks;
mod counts;
mod dialect;
mod gather;
mod integers;
mod loose;
mod message;
mod options;
mod parallel;
mod plain;
mod quick;
mod reader;
mod sniff;
mod split;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod totals;
mod value;

use std::io::Read;

use crate::{Decimal, Frequencies, Summary};
use blocks::{BLOCK_BYTES, Blocks};
use gather::{Gatherer, Sink};
pub use message::{ReadError, ReadErrorKind, Remarks};
pub use options::{Comma, ReadOptions, Totals};
use reader::Reader;
use sniff::Sniffed;

/// Summarises the numbers in `text`, in any common encoding, on all cores. No numbers is an error.
pub fn read_summary(
    text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    let (sniffed, data) = sniff::start(decoding::decode(text), options)?;
    read_all(&sniffed, Blocks::new(data, BLOCK_BYTES), false)
        .map(|(summary, _, remarks)| (summary, remarks))
}

/// Like [`read_summary`], and also keeps the values, for quantiles and histograms.
pub fn read_frequencies(
    text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    let (sniffed, data) = sniff::start(decoding::decode(text), options)?;
    read_all(&sniffed, Blocks::new(data, BLOCK_BYTES), true)
}

fn read_all(
    sniffed: &Sniffed,
    mut blocks: Blocks<impl Read + Send>,
    keeps_values: bool,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    let mut reader = Reader::new(&sniffed.dialect, sniffed.data.lines_before, &sniffed.notes);
    let mut gathered = parallel::read(&mut reader, &mut blocks, keeps_values)?;
    let mut last = Gatherer::new(keeps_values);
    let remarks =
        reader.finish(&blocks.into_tail(), gathered.summary.clone(), |number| last.take(number))?;
    gathered.merge(last.finish());
    Ok((gathered.summary, gathered.frequencies, remarks))
}

/// Hands each number in `text` to `take`, in order. No numbers is an error.
pub fn read_each(
    text: impl Read,
    options: &ReadOptions,
    mut take: impl FnMut(Decimal),
) -> Result<Remarks, ReadError> {
    let (sniffed, data) = sniff::start(decoding::decode(text), options)?;
    let mut reader = Reader::new(&sniffed.dialect, sniffed.data.lines_before, &sniffed.notes);
    let mut blocks = Blocks::new(data, BLOCK_BYTES);
    let mut buffer = Vec::new();
    let mut above = Summary::default();
    while !blocks.has_ended {
        let block = blocks.next(&mut buffer).map_err(|error| reader.refuse(error))?;
        reader.feed(block, &mut |number: Decimal| {
            above.add(&number);
            take(number);
        })?;
    }
    reader.finish(&blocks.into_tail(), above, take)
}
