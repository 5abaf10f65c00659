//! Reading on all cores. Threads take turns to fetch a block, read it as if it started a row, and
//! hand it in by order. One that did not, because a quoted cell or a long line ran into it, is
//! read again. So the result and any error are those of reading straight through.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::blocks::Blocks;
use super::message::{ReadError, Remarks};
use super::reader::{Reader, read_block};
use crate::Summary;

/// One thread fetches at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;

/// What the threads hand their blocks in to.
struct Collector<'a> {
    reader: Reader<'a>,
    outcome: Result<(), ReadError>,
    next_index: u64,
}

pub(super) fn read(
    reader: Reader,
    mut blocks: Blocks<impl Read + Send>,
) -> Result<(Summary, Remarks), ReadError> {
    let Reader { dialect, keep, .. } = reader;
    let source = Mutex::new((&mut blocks, 0..));
    let collector = Mutex::new(Collector { reader, outcome: Ok(()), next_index: 0 });
    let turn = Condvar::new();
    // Handles one block, and says whether there are more.
    let step = |buffer: &mut Vec<u8>| {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        if source.0.has_ended {
            return false;
        }
        let block = source.0.next(buffer);
        let index = source.1.next();
        let has_more = !source.0.has_ended;
        drop(source);
        // The middle of a long line can only be read in its turn.
        let whole = block.as_ref().ok().filter(|block| matches!(block.last(), Some(b'\n' | b'\r')));
        let part = whole.map(|block| read_block(dialect, block, keep, false));
        let collector = collector.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = turn.wait_while(collector, |collector| Some(collector.next_index) != index);
        let mut collector = waiting.unwrap_or_else(PoisonError::into_inner);
        collector.next_index += 1;
        if collector.outcome.is_ok() {
            let block = block.map_err(ReadError::from);
            collector.outcome = block.and_then(|block| collector.reader.take(block, part));
        }
        turn.notify_all();
        has_more && collector.outcome.is_ok()
    };
    let work = || {
        let mut buffer = Vec::new();
        while step(&mut buffer) {}
    };
    // A small file needs no threads.
    if step(&mut Vec::new()) {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            for _ in 1..cores.min(MAX_THREADS) {
                // Fewer threads give the same result.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
    let collector = collector.into_inner().unwrap_or_else(PoisonError::into_inner);
    collector.outcome.and_then(|()| collector.reader.finish(&blocks.into_tail()))
}
