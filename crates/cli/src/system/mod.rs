//! All that differs between operating systems: file identity, permissions, devices, the clean-up
//! on Ctrl-C, and the console. Each system's file offers the same functions.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

pub(crate) use native::*;

/// Something to put right when the program is stopped from outside.
pub(crate) trait Tidying: Send {
    /// Is called before the program ends, or if `is_for_good` is false, before it is suspended.
    fn before_stop(&self, is_for_good: bool);

    /// Is called when a suspended program goes on.
    fn after_resume(&self) {}
}

static TIDYINGS: Mutex<Vec<Box<dyn Tidying>>> = Mutex::new(Vec::new());

/// From now on, Ctrl-C, Ctrl-Z and `kill` see to `tidying` first.
pub(crate) fn on_stop(tidying: impl Tidying + 'static) -> Result<()> {
    let all = || TIDYINGS.lock().unwrap_or_else(PoisonError::into_inner);
    let is_first = all().is_empty();
    all().push(Box::new(tidying));
    let handler = move |is_for_good: bool, obey: &dyn Fn()| {
        let all = all();
        all.iter().for_each(|tidying| tidying.before_stop(is_for_good));
        obey();
        all.iter().for_each(|tidying| tidying.after_resume());
    };
    if is_first { watch_signals(handler).context("cannot watch for Ctrl-C") } else { Ok(()) }
}
