//! Reading on all cores. Threads take turns to fetch a block, read it as if it started a row, and
//! hand it in by order. One that did not, because a quoted cell or a long line ran into it, is
//! read again. So the result and any error are those of reading straight through.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::blocks::Blocks;
use super::dialect::Dialect;
use super::gather::{Gathered, Gatherer, Keep};
use super::message::ReadError;
use super::reader::{Part, Reader, read_block};

/// One thread fetches at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;

/// What the threads hand their blocks in to.
struct Collector<'a, 'b> {
    reader: &'b mut Reader<'a>,
    gathered: Result<Gathered, ReadError>,
    next_index: u64,
}

/// Reads all of `blocks`, short of the tail.
pub(super) fn read(
    reader: &mut Reader,
    blocks: &mut Blocks<impl Read + Send>,
    keep: Keep,
) -> Result<Gathered, ReadError> {
    let dialect = reader.dialect;
    let source = Mutex::new((blocks, 0..));
    let collector =
        Mutex::new(Collector { reader, gathered: Ok(Gathered::default()), next_index: 0 });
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
        let alone = block.as_ref().ok().and_then(|block| read_alone(dialect, block, keep));
        let collector = collector.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = turn.wait_while(collector, |collector| Some(collector.next_index) != index);
        let mut collector = waiting.unwrap_or_else(PoisonError::into_inner);
        collector.hand_in(block, alone, keep);
        turn.notify_all();
        has_more && collector.gathered.is_ok()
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
    collector.into_inner().unwrap_or_else(PoisonError::into_inner).gathered
}

/// `None` for the middle of a long line, which can only be read in its turn.
fn read_alone(dialect: &Dialect, block: &[u8], keep: Keep) -> Option<(Part, Gathered)> {
    let (b'\n' | b'\r') = block.last()? else { return None };
    let mut gatherer = Gatherer::new(keep);
    Some((read_block(dialect, block, None, &mut gatherer), gatherer.finish()))
}

impl Collector<'_, '_> {
    fn hand_in(&mut self, block: io::Result<&[u8]>, alone: Option<(Part, Gathered)>, keep: Keep) {
        self.next_index += 1;
        let Ok(gathered) = &mut self.gathered else { return };
        let more = match (block, alone) {
            (Err(error), _) => Err(self.reader.refuse(error)),
            (Ok(block), Some((part, more))) if self.reader.is_between_rows() => {
                self.reader.accept(block, part).and(Ok(more))
            }
            (Ok(block), _) => {
                let mut gatherer = Gatherer::new(keep);
                self.reader.feed(block, &mut gatherer).map(|()| gatherer.finish())
            }
        };
        match more {
            Ok(more) => gathered.merge(more),
            Err(error) => self.gathered = Err(error),
        }
    }
}
