//! Reading on all cores. Threads take turns to fetch a block, read it as if it started a row, and
//! hand it in by order. One that did not, because a quoted cell or a long line ran into it, is
//! read again. So the result and any error are those of reading straight through.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::blocks::Blocks;
use super::findings::Findings;
use super::format::{Format, Layout};
use super::gather::{Gathered, Gatherer};
use super::integers::{self, Integers};
use super::reading::{Part, Reading, read_block};
use super::remark::ReadError;

/// One thread fetches at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;
/// How many blocks may wait for their turn before the threads do.
const MAX_WAITING: usize = 6;

pub(super) struct Job<'a> {
    pub(super) format: &'a Format,
    pub(super) block_bytes: usize,
    pub(super) keeps_values: bool,
}

/// A block, and what came of reading it on its own.
struct Fetched {
    buffer: Vec<u8>,
    length: io::Result<usize>,
    is_last: bool,
    alone: Option<(Part, Gathered)>,
}

struct Collector<'a, 'b> {
    reading: &'b mut Reading<'a>,
    gathered: Result<Gathered, ReadError>,
    next_index: u64,
    waiting: BTreeMap<u64, Fetched>,
    spare_buffers: Vec<Vec<u8>>,
}

impl Job<'_> {
    /// Reads what `reading` carries, and then the rest of `blocks`.
    pub(super) fn run(
        &self,
        reading: &mut Reading,
        blocks: Blocks<impl Read + Send>,
    ) -> Result<Gathered, ReadError> {
        let gathered = Ok(self.feed(reading, &[], blocks.has_ended)?);
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let threads = if blocks.has_ended { 1 } else { cores.min(MAX_THREADS) };
        let source = Mutex::new((blocks, 0u64));
        let collector = Mutex::new(Collector {
            reading,
            gathered,
            next_index: 0,
            waiting: BTreeMap::new(),
            spare_buffers: Vec::new(),
        });
        let room = Condvar::new();
        // Handles one block, and returns a buffer for the next unless the work is over.
        let step = |mut buffer: Vec<u8>| -> Option<Vec<u8>> {
            let (length, is_last, index) = {
                let (blocks, taken) = &mut *lock(&source);
                let length =
                    (!blocks.has_ended).then(|| blocks.next(&mut buffer, self.block_bytes))?;
                *taken += 1;
                (length.map(<[u8]>::len), blocks.has_ended, *taken - 1)
            };
            let alone = length
                .as_ref()
                .ok()
                .and_then(|&length| self.read_alone(&buffer[..length], is_last));
            let mut collector = lock(&collector);
            collector.hand_in(self, index, Fetched { buffer, length, is_last, alone });
            room.notify_all();
            let is_full =
                |all: &mut Collector| all.gathered.is_ok() && all.waiting.len() >= MAX_WAITING;
            let mut collector =
                room.wait_while(collector, is_full).unwrap_or_else(PoisonError::into_inner);
            collector.gathered.is_ok().then(|| collector.spare_buffers.pop().unwrap_or_default())
        };
        let work = || {
            let mut buffer = Some(Vec::new());
            while let Some(free) = buffer {
                buffer = step(free);
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // Fewer threads give the same result.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        collector.into_inner().unwrap_or_else(PoisonError::into_inner).gathered
    }

    /// `None` for the middle of a long line, which can only be read in its turn.
    fn read_alone(&self, block: &[u8], is_last: bool) -> Option<(Part, Gathered)> {
        let (b'\n' | b'\r') = block.last()? else { return None };
        let is_loose = matches!(self.format.layout, Layout::Loose { .. });
        if is_loose
            && !self.keeps_values
            && self.format.plain_point.is_some()
            && let Some(Integers { lines, summary }) = integers::scan(self.format.level, block)
        {
            let numbers = summary.count();
            let found = Findings { lines, numbers, rows: numbers, ..Findings::default() };
            return Some((
                Part { found, used: block.len(), open: None },
                Gathered { summary, ..Gathered::default() },
            ));
        }
        let mut gatherer = Gatherer::new(self.keeps_values);
        Some((read_block(self.format, block, None, is_last, &mut gatherer), gatherer.finish()))
    }

    fn feed(
        &self,
        reading: &mut Reading,
        block: &[u8],
        is_last: bool,
    ) -> Result<Gathered, ReadError> {
        let mut gatherer = Gatherer::new(self.keeps_values);
        reading.feed(block, is_last, &mut gatherer).map(|()| gatherer.finish())
    }
}

impl Collector<'_, '_> {
    fn hand_in(&mut self, job: &Job, index: u64, block: Fetched) {
        self.waiting.insert(index, block);
        while let Ok(gathered) = &mut self.gathered
            && let Some(Fetched { buffer, length, is_last, alone }) =
                self.waiting.remove(&self.next_index)
        {
            let reading = &mut *self.reading;
            let more = match (length, alone) {
                (Err(error), _) => Err(reading.refuse(error)),
                (Ok(length), Some((part, more))) if reading.is_between_rows() => {
                    reading.accept(&buffer[..length], part).and(Ok(more))
                }
                (Ok(length), _) => job.feed(reading, &buffer[..length], is_last),
            };
            match more {
                Ok(more) => gathered.merge(more),
                Err(error) => self.gathered = Err(error),
            }
            self.spare_buffers.push(buffer);
            self.next_index += 1;
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
