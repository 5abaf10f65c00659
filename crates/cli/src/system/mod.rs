//! All that differs between operating systems: file identity, devices, the clean-up
//! on Ctrl-C, and the console. Each system's file offers the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use sandbox::Signal;

pub(crate) use native::*;

type Cleanups = Vec<Box<dyn Fn(Signal) + Send>>;

static CLEANUPS: Mutex<Cleanups> = Mutex::new(Vec::new());

/// From now on, Ctrl-C, Ctrl-Z and `kill` call `cleanup` first.
pub(crate) fn on_stop(cleanup: impl Fn(Signal) + Send + 'static) -> Result<()> {
    let mut cleanups = hold_off_stops();
    cleanups.push(Box::new(cleanup));
    let handler = |signal: Signal, obey: &dyn Fn()| {
        let cleanups = hold_off_stops();
        cleanups.iter().for_each(|cleanup| cleanup(signal));
        obey();
        cleanups.iter().for_each(|cleanup| cleanup(Signal::Resume));
    };
    if cleanups.len() == 1 {
        watch_signals(handler).context("cannot watch for Ctrl-C")?;
    }
    Ok(())
}

/// Signals wait until this is dropped.
pub(crate) fn hold_off_stops() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}
