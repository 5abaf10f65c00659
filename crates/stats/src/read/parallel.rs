//! Reading on all cores. Threads take turns to fetch a block, read it as if it started a row, and
//! hand it in by order. One that did not, because a quoted cell or a long line ran into it, is
//! read again. So the result and any error are those of reading straight through.

use std::io::Read;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use super::blocks::Blocks;
use super::message::{ReadError, Remarks};
use super::reader::{Reader, read_block};
use crate::Summary;

/// One thread fetches at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;

pub(super) fn read(
    reader: Reader,
    mut blocks: Blocks<impl Read + Send>,
) -> Result<(Summary, Remarks), ReadError> {
    let Reader { dialect, keep, .. } = reader;
    // The reader is passed like a baton, from the thread of each block to that of the next.
    let (first_hand, mut baton) = mpsc::channel::<Result<Reader, ReadError>>();
    let _ = first_hand.send(Ok(reader));
    let source = Mutex::new((&mut blocks, &mut baton));
    // Handles one block, and says whether there are more.
    let step = |buffer: &mut Vec<u8>| {
        let mut source = source.lock().unwrap_or_else(PoisonError::into_inner);
        if source.0.has_ended {
            return false;
        }
        let (hand, next_baton) = mpsc::channel();
        let (block, baton) = (
            source.0.next(buffer),
            std::mem::replace(source.1, next_baton),
        );
        let has_more = !source.0.has_ended;
        drop(source);
        // The middle of a long line can only be read in its turn.
        let whole = block
            .as_ref()
            .ok()
            .filter(|block| matches!(block.last(), Some(b'\n' | b'\r')));
        let part = whole.map(|block| read_block(dialect, block, keep, false));
        let reader = baton.recv().expect("each thread passes it on");
        let reader = reader.and_then(|mut reader| reader.take(block?, part).and(Ok(reader)));
        let goes_on = has_more && reader.is_ok();
        hand.send(reader).is_ok() && goes_on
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
    baton
        .recv()
        .expect("each thread passes it on")?
        .finish(&blocks.into_tail())
}
