//! Reading numbers from text.
//!
//! [`blocks`] cuts the stream at line ends and [`parser`] walks the lines. The first lines settle
//! the [`layout`]: a [`table`] with one column of interest, or [`loose`] numbers. Both read each
//! value as a [`cell`]. For a summary, [`parallel`] offers each block to [`fast`] first.

mod blocks;
mod cell;
mod fast;
mod header;
mod layout;
mod loose;
mod parallel;
mod parser;
mod split;
mod table;
#[cfg(test)]
mod tests;

use std::io::Read;
use std::{fmt, io};

use crate::{Decimal, Summary};
use blocks::{BLOCK_BYTES, Blocks};
use parser::Parser;

/// What a comma between digits means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comma {
    /// `1,5` is 1 and 5.
    List,
    /// `1,5` is one and a half.
    Decimal,
    /// `1,500` is fifteen hundred.
    Thousands,
}

/// What the reader cannot know from the text alone.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Lines to drop from the top.
    pub skip: u64,
    /// A table's column, by its name or its number from 1.
    pub column: Option<String>,
    /// What commas mean. Without it, one that could mean two things is an error.
    pub comma: Option<Comma>,
}

/// What the reader passed over or decided, which the user should hear of.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remarks {
    /// How many values were empty or marked as missing.
    pub skipped: u64,
    /// One sentence each. They quote the input as it is, control codes included.
    pub notes: Vec<String>,
}

/// Input that could not be read with certainty. The message names the line, the text and the fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(String);

/// Summarises the numbers in UTF-8 or Latin-1 `text`, on all cores. No numbers is an error.
pub fn read_summary(
    text: impl Read + Send,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    parallel::summarise(Blocks::new(text, BLOCK_BYTES), options)
}

/// Hands each number in UTF-8 or Latin-1 `text` to `take`, in order. No numbers is an error.
pub fn read_each(
    text: impl Read,
    options: &ReadOptions,
    mut take: impl FnMut(Decimal),
) -> Result<Remarks, ReadError> {
    let mut blocks = Blocks::new(text, BLOCK_BYTES);
    let mut parser = Parser::new(options);
    let mut buffer = Vec::new();
    while let Some(block) = blocks.next(&mut buffer)? {
        parser.feed(block, &mut take)?;
    }
    parser.finish(&mut take)
}

impl ReadError {
    fn at(line: u64, cause: impl fmt::Display) -> Self {
        Self(format!("line {line}: {cause}"))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ReadError {}

/// The user's `text` in quotes, cut to a length that suits a message.
fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let text = cell::trim(text).replace(['\t', '\n'], " ");
    format!("\"{text:.SHOWN$}{}\"", if text.chars().count() > SHOWN { "..." } else { "" })
}
