//! Tidying up when a signal ends or suspends the program.

use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

const FATAL: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

/// Removes `path` if the program is told to end.
pub(crate) fn remove_file(path: &Path) -> Result<()> {
    let path = path.to_owned();
    watch(&FATAL, move |obey| {
        let _ = fs::remove_file(&path);
        obey();
    })
}

/// Calls `handler` on an ending signal or Ctrl-Z. Its argument does what the signal would have
/// done, and returns only when a suspended program is resumed.
pub(crate) fn around_stop(handler: impl Fn(&dyn Fn()) + Send + 'static) -> Result<()> {
    watch(&[&FATAL[..], &[SIGTSTP]].concat(), handler)
}

fn watch(wanted: &[i32], handler: impl Fn(&dyn Fn()) + Send + 'static) -> Result<()> {
    let ignored = ignored_signals();
    let wanted = wanted.iter().filter(|&&signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals = Signals::new(wanted).context("cannot watch for Ctrl-C")?;
    let watcher = move || {
        for signal in &mut signals {
            // Dying of the signal itself lets a calling script see that it was interrupted.
            handler(&|| drop(emulate_default_handler(signal)));
        }
    };
    thread::Builder::new().spawn(watcher).context("cannot watch for Ctrl-C")?;
    Ok(())
}

/// A bit for each signal that the caller has turned off, as `nohup` does. Where the system does
/// not say, hang-ups are left alone so that such a job survives.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(1 << (SIGHUP - 1))
}
