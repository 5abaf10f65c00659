//! All that differs between operating systems: file identity, devices, the clean-up
//! on Ctrl-C, and the console. Each system's file offers the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;
mod stop;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};

pub(crate) use native::*;
pub use stop::Stop;

type Cleanups = Vec<Box<dyn Fn(Stop) + Send>>;

static CLEANUPS: Mutex<Cleanups> = Mutex::new(Vec::new());

/// From now on, Ctrl-C, Ctrl-Z and `kill` call `cleanup` first.
pub fn on_stop(cleanup: impl Fn(Stop) + Send + 'static) -> Result<()> {
    let mut cleanups = hold_off_stops();
    cleanups.push(Box::new(cleanup));
    if cleanups.len() == 1 {
        watch_signals(clean_up_around).context("cannot watch for Ctrl-C")?;
    }
    Ok(())
}

/// `obey` does what the signal would have done, and returns only if the program goes on.
fn clean_up_around(stop: Stop, obey: &dyn Fn()) {
    let cleanups = hold_off_stops();
    cleanups.iter().for_each(|cleanup| cleanup(stop));
    obey();
    cleanups.iter().for_each(|cleanup| cleanup(Stop::Resume));
}

/// Returns once no stop is being handled, and so never after Ctrl-C.
pub fn wait_out_stop() {
    drop(hold_off_stops());
}

/// Signals wait until this is dropped.
pub(crate) fn hold_off_stops() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}
