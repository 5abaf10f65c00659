//! Collecting what a run prints, until it has ended or passed a limit.

use std::fs::{self, File};
use std::io;
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::meter::Meter;
use crate::run::{End, Limit};
use crate::signal::{self, Signal};
use crate::streams::{Stream, forward};

/// So much is kept of each stream.
const MAX_KEPT_BYTES: usize = 4 << 20;
const MAX_QUEUED_CHUNKS: usize = 16;
/// How long a quiet run is left alone.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
/// A run that has closed its streams is usually gone after this long.
const FIRST_WAIT: Duration = Duration::from_micros(100);

/// How a run ended, and what it printed.
pub(crate) struct Watched {
    pub(crate) end: End,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// `screen` is our end of the child's stdout.
pub(crate) fn watch(child: &mut Child, screen: File, mut meter: Meter) -> io::Result<Watched> {
    let group = group_in_proc(child);
    let (sender, chunks) = mpsc::sync_channel(MAX_QUEUED_CHUNKS);
    forward(screen, Stream::Stdout, sender.clone())?;
    forward(
        child.stderr.take().expect("stderr is piped"),
        Stream::Stderr,
        sender,
    )?;

    let mut stdout = Vec::new();
    let mut stderr = Vec::new();
    let mut status: Option<ExitStatus> = None;
    let mut wait = FIRST_WAIT;
    while meter.passed_limit().is_none() {
        match chunks.recv_timeout(LONGEST_WAIT) {
            Ok((stream, bytes)) => {
                meter.count_output(bytes.len());
                match stream {
                    Stream::Stdout => keep(&bytes, &mut stdout),
                    Stream::Stderr => keep(&bytes, &mut stderr),
                }
            }
            Err(RecvTimeoutError::Disconnected) if status.is_some() => break,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(wait);
                wait = LONGEST_WAIT.min(2 * wait);
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        if status.is_none() {
            status = child.try_wait()?;
            if status.is_some() {
                // The run's children would hold its streams open.
                signal::send(child.id(), Signal::Kill);
            }
        }
        meter.measure(group);
    }
    meter.measure_folder();

    let stdout = String::from_utf8_lossy(&stdout).into_owned();
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    let end = match (status, meter.passed_limit()) {
        // These two are counted exactly, so they hold even if the run was quicker than we were.
        (_, Some(end @ End::Stopped(Limit::Output | Limit::Folder, _))) => end,
        (None, Some(end)) => end,
        (status, _) => End::of(status.unwrap_or_default(), &stderr),
    };
    Ok(Watched {
        end,
        stdout,
        stderr,
    })
}

/// Inside a container, /proc may know the child by another number than we do.
fn group_in_proc(child: &Child) -> u32 {
    let listed = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    listed.trim().parse().unwrap_or(child.id())
}

fn keep(bytes: &[u8], kept: &mut Vec<u8>) {
    let room = MAX_KEPT_BYTES - kept.len();
    kept.extend_from_slice(&bytes[..bytes.len().min(room)]);
}
