//! Reading on all cores. Threads take turns to fetch a block, read it as if it started a row, and
//! hand it in by order. One that did not, because a quoted cell or a long line ran into it, is
//! read again. So the result and any error are those of reading straight through.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, thread};

use super::blocks::Blocks;
use super::dialect::Dialect;
use super::gather::Keep;
use super::message::{ReadError, Remarks};
use super::portion::Portion;
use super::reader::Reader;
use super::split::BlockEnd;
use super::totals::groups;
use crate::Summary;

/// One thread fetches at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;
const PASSED_ON: &str = "each thread passes the reader on";

/// The reader is passed like a baton, from the thread of each block to that of the next.
type Baton<'a> = Result<Reader<'a>, ReadError>;

/// What the threads share.
struct Relay<'a, R> {
    dialect: &'a Dialect<'a>,
    keep: Keep,
    source: Mutex<Source<'a, R>>,
}

struct Source<'a, R> {
    blocks: Blocks<R>,
    /// Gives the baton once the block that was fetched last has been handed in.
    turn: Receiver<Baton<'a>>,
}

pub(super) fn read(
    reader: Reader,
    blocks: Blocks<impl Read + Send>,
) -> Result<(Summary, Remarks), ReadError> {
    let (first_hand, turn) = mpsc::channel();
    let relay = Relay {
        dialect: reader.dialect,
        keep: reader.keep,
        source: Mutex::new(Source { blocks, turn }),
    };
    let _ = first_hand.send(Ok(reader));
    // A small file needs no threads.
    if relay.read_block(&mut Vec::new()) {
        relay.read_on_all_cores();
    }
    let mut source = relay.source();
    let reader = source.turn.recv().expect(PASSED_ON)?;
    reader.finish(&source.blocks.take_tail())
}

impl<'a, R: Read + Send> Relay<'a, R> {
    fn source(&self) -> MutexGuard<'_, Source<'a, R>> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read_on_all_cores(&self) {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            for _ in 1..cores.min(MAX_THREADS) {
                // If a thread cannot be started, fewer give the same result.
                let _ = thread::Builder::new().spawn_scoped(scope, || self.read_blocks());
            }
            self.read_blocks();
        });
    }

    fn read_blocks(&self) {
        let mut buffer = Vec::new();
        while self.read_block(&mut buffer) {}
    }

    /// Handles one block, and says whether there are more.
    fn read_block(&self, buffer: &mut Vec<u8>) -> bool {
        let mut source = self.source();
        if source.blocks.has_ended {
            return false;
        }
        let (hand, next_turn) = mpsc::channel();
        let turn = mem::replace(&mut source.turn, next_turn);
        let block = source.blocks.next(buffer);
        let has_more = !source.blocks.has_ended;
        drop(source);

        let part = block.as_ref().ok().and_then(|block| self.read_ahead(block));
        let baton = turn.recv().expect(PASSED_ON).and_then(|mut reader| {
            reader.take(block?, part)?;
            Ok(reader)
        });
        let goes_on = has_more && baton.is_ok();
        hand.send(baton).is_ok() && goes_on
    }

    /// `None` for a block that can only be read in its turn: the middle of a long line, or one
    /// that needs the sum of the rows above.
    fn read_ahead(&self, block: &[u8]) -> Option<Portion> {
        let ends_a_line = matches!(block.last(), Some(b'\n' | b'\r'));
        let stands_alone = ends_a_line && groups::table_to_search(self.dialect, block).is_none();
        stands_alone.then(|| Portion::read(self.dialect, block, self.keep, BlockEnd::MoreToCome))
    }
}
