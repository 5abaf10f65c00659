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
//! [`quick`] splits and parses ordinary rows with vector instructions.

mod blocks;
mod counts;
mod dialect;
mod gather;
mod loose;
mod message;
mod options;
mod parallel;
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
use gather::{Gathered, Gatherer, Keep};
pub use message::{ReadError, ReadErrorKind, Remarks};
pub use options::{Comma, ReadOptions, Totals};
use reader::Reader;
use sniff::Sniffed;

/// Summarises the numbers in `text`, in any common encoding, on all cores. No numbers is an error.
pub fn read_summary(
    mut text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    read(&mut text, options, Keep::Nothing).map(|(all, remarks)| (all.summary, remarks))
}

/// Like [`read_summary`], and also keeps the values, for quantiles and histograms.
pub fn read_frequencies(
    mut text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Frequencies, Remarks), ReadError> {
    read(&mut text, options, Keep::Frequencies)
        .map(|(all, remarks)| (all.summary, all.frequencies, remarks))
}

/// Hands each number in `text` to `take`, in order. No numbers is an error.
pub fn read_each(
    mut text: impl Read,
    options: &ReadOptions,
    mut take: impl FnMut(Decimal),
) -> Result<Remarks, ReadError> {
    read_in_order(&mut text, options, &mut take)
}

/// Not generic, so that it is compiled once and not for every caller.
fn read(
    text: &mut (dyn Read + Send),
    options: &ReadOptions,
    keep: Keep,
) -> Result<(Gathered, Remarks), ReadError> {
    let (sniffed, data) = sniff::start(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(text),
        options,
    )?;
    read_blocks(&sniffed, Blocks::new(data, BLOCK_BYTES), keep)
}

fn read_blocks(
    sniffed: &Sniffed,
    mut blocks: Blocks<impl Read + Send>,
    keep: Keep,
) -> Result<(Gathered, Remarks), ReadError> {
    let mut reader = Reader::new(&sniffed.dialect, sniffed.data.lines_before, &sniffed.notes);
    let mut gathered = parallel::read(&mut reader, &mut blocks, keep)?;
    let mut last = Gatherer::new(keep);
    let remarks = reader.finish(&blocks.into_tail(), gathered.summary.clone(), &mut last)?;
    gathered.merge(last.finish());
    Ok((gathered, remarks))
}

fn read_in_order(
    text: &mut dyn Read,
    options: &ReadOptions,
    take: &mut dyn FnMut(Decimal),
) -> Result<Remarks, ReadError> {
    let (sniffed, data) = sniff::start(
        encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(text),
        options,
    )?;
    let mut reader = Reader::new(&sniffed.dialect, sniffed.data.lines_before, &sniffed.notes);
    // A `Decimal` takes many times the room of its text.
    let mut blocks = Blocks::new(data, BLOCK_BYTES / 8);
    let mut buffer = Vec::new();
    let mut above = Summary::default();
    let mut hand_on = |gatherer: Gatherer| {
        let Gathered { summary, each, .. } = gatherer.finish();
        each.into_iter().for_each(&mut *take);
        summary
    };
    while !blocks.has_ended {
        let block = blocks.next(&mut buffer).map_err(|error| reader.refuse(error))?;
        let mut gatherer = Gatherer::new(Keep::Each);
        let outcome = reader.feed(block, &mut gatherer);
        above.merge(hand_on(gatherer));
        outcome?;
    }
    let mut last = Gatherer::new(Keep::Each);
    let outcome = reader.finish(&blocks.into_tail(), above, &mut last);
    hand_on(last);
    outcome
}
