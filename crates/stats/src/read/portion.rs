//! Reading one block. That depends on no other, so any thread can read any block.

use super::counts::Counts;
use super::dialect::{Dialect, Structure};
use super::gather::{Gathered, Gatherer, Keep};
use super::list::ListReader;
use super::message::ReadError;
use super::split::BlockEnd;
use super::table::TableReader;

/// What came of a block.
pub(super) struct Portion {
    pub(super) gathered: Gathered,
    pub(super) counts: Counts,
    /// How many bytes were read. Those after belong to a row that ends in a later block.
    pub(super) used: Result<usize, ReadError>,
}

impl Portion {
    pub(super) fn read(dialect: &Dialect, block: &[u8], keep: Keep, ending: BlockEnd) -> Self {
        let mut found = Counts::default();
        let mut gatherer = Gatherer::new(keep);
        let counts = &mut found;
        let sink = &mut gatherer;
        let used = match &dialect.layout {
            Structure::Table(table) => TableReader {
                dialect,
                table,
                counts,
                sink,
            }
            .read(block, ending),
            Structure::List(list) => ListReader {
                dialect,
                list,
                counts,
                sink,
            }
            .read(block),
        };
        Self {
            gathered: gatherer.finish(),
            counts: found,
            used,
        }
    }
}
