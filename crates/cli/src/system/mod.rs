//! All that differs between operating systems: file identity, permissions, devices, the clean-up
//! on Ctrl-C, and the console. Each system's file offers the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

pub(crate) use native::*;

/// What a signal does to the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Exit,
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no Ctrl-Z"))]
    Suspend,
    /// The program goes on after Ctrl-Z.
    Resume,
}

type Cleanups = Vec<Box<dyn Fn(Stop) + Send>>;

static CLEANUPS: Mutex<Cleanups> = Mutex::new(Vec::new());

/// From now on, Ctrl-C, Ctrl-Z and `kill` call `cleanup` first.
pub(crate) fn on_stop(cleanup: impl Fn(Stop) + Send + 'static) -> Result<()> {
    let mut cleanups = hold_off_stops();
    cleanups.push(Box::new(cleanup));
    let handler = |stop: Stop, obey: &dyn Fn()| {
        let cleanups = hold_off_stops();
        cleanups.iter().for_each(|cleanup| cleanup(stop));
        obey();
        cleanups.iter().for_each(|cleanup| cleanup(Stop::Resume));
    };
    if cleanups.len() == 1 {
        watch_signals(handler).context("cannot watch for Ctrl-C")
    } else {
        Ok(())
    }
}

/// Signals wait until this is dropped.
pub(crate) fn hold_off_stops() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}
