//! Summarising on all cores: threads take turns to read a block, scan it side by side, and hand
//! it in by order, so that the result and any error are those of reading straight through.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use fearless_simd::Level;

use super::blocks::Blocks;
use super::fast::{self, Integers};
use super::parser::Parser;
use super::{ReadError, ReadOptions, Remarks};
use crate::Summary;

/// One thread reads at a time, which keeps no more than this many busy.
const MAX_THREADS: usize = 8;
/// How many blocks may wait for their turn before the threads do.
const MAX_WAITING: usize = 12;

/// A block, and what the fast scanner made of it.
struct Scanned {
    buffer: Vec<u8>,
    length: io::Result<usize>,
    integers: Option<Integers>,
}

struct Collector<'a> {
    parser: Parser<'a>,
    summary: Summary,
    failure: Option<ReadError>,
    next_index: u64,
    waiting: BTreeMap<u64, Scanned>,
    spare_buffers: Vec<Vec<u8>>,
}

pub(super) fn summarise(
    blocks: Blocks<impl Read + Send>,
    options: &ReadOptions,
) -> Result<(Summary, Remarks), ReadError> {
    let source = Mutex::new((blocks, 0u64));
    let collector = Mutex::new(Collector {
        parser: Parser::new(options),
        summary: Summary::default(),
        failure: None,
        next_index: 0,
        waiting: BTreeMap::new(),
        spare_buffers: Vec::new(),
    });
    let room = Condvar::new();
    let level = Level::new();
    // Handles one block, and returns a buffer for the next unless the work is over.
    let step = |mut buffer: Vec<u8>| -> Option<Vec<u8>> {
        let (length, index) = {
            let (blocks, taken) = &mut *lock(&source);
            *taken += 1;
            (blocks.next(&mut buffer).transpose()?.map(<[u8]>::len), *taken - 1)
        };
        let integers =
            length.as_ref().ok().and_then(|&length| fast::scan(level, &buffer[..length]));
        let mut collector = lock(&collector);
        collector.hand_in(index, Scanned { buffer, length, integers });
        room.notify_all();
        let is_full =
            |all: &mut Collector| all.failure.is_none() && all.waiting.len() >= MAX_WAITING;
        let mut collector =
            room.wait_while(collector, is_full).unwrap_or_else(PoisonError::into_inner);
        collector.failure.is_none().then(|| collector.spare_buffers.pop().unwrap_or_default())
    };
    let work = || {
        let mut buffer = Some(Vec::new());
        while let Some(free) = buffer {
            buffer = step(free);
        }
    };
    thread::scope(|scope| {
        for _ in 1..thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_THREADS) {
            // Fewer threads give the same result.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let Collector { parser, mut summary, failure, .. } =
        collector.into_inner().unwrap_or_else(PoisonError::into_inner);
    failure.map_or(Ok(()), Err)?;
    let remarks = parser.finish(&mut |number| summary.add(&number))?;
    Ok((summary, remarks))
}

impl Collector<'_> {
    fn hand_in(&mut self, index: u64, block: Scanned) {
        self.waiting.insert(index, block);
        while self.failure.is_none()
            && let Some(Scanned { buffer, length, integers }) =
                self.waiting.remove(&self.next_index)
        {
            let taken = length
                .map_err(ReadError::from)
                .and_then(|length| self.take(&buffer[..length], integers));
            self.failure = taken.err();
            self.spare_buffers.push(buffer);
            self.next_index += 1;
        }
    }

    fn take(&mut self, block: &[u8], integers: Option<Integers>) -> Result<(), ReadError> {
        match integers {
            Some(Integers { lines, summary })
                if self.parser.pass_over_integers(lines, summary.count()) =>
            {
                self.summary.merge(summary);
                Ok(())
            }
            _ => self.parser.feed(block, &mut |number| self.summary.add(&number)),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
