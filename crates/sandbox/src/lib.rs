//! Runs one command, confined and measured. It is internal to this workspace.
//!
//! | File | Job |
//! |---|---|
//! | `sandbox` | Starting a [`Job`] |
//! | `job`, `run` | What a command is given, and what it leaves behind |
//! | `launch` | How our own program is told to become a confined command |
//! | `confine` | Landlock and seccomp |
//! | `readable` | What a run may read |
//! | `stand_ins` | A `chmod` and a linker that work without changing any file's mode |
//! | `folder` | The only place where a run may write |
//! | `watch`, `streams` | Feeding a run, and collecting its output until it ends |
//! | `meter`, `usage` | Holding a run to its limits |
//! | `cores` | Sharing the cores among runs |
//! | `signal` | Ending and suspending a run with its children |

// A 32-bit processor has other system calls, and `seccompiler` makes no filter for it.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod confine;
mod cores;
mod folder;
mod job;
mod launch;
mod meter;
mod readable;
mod run;
mod sandbox;
mod signal;
mod stand_ins;
mod streams;
mod usage;
mod watch;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use folder::{Folder, write_executable};
pub use job::{Job, Limits};
pub use launch::enter_if_asked;
pub use readable::system_and_tools;
pub use run::{End, Limit, Run};
pub use sandbox::{Sandbox, Settings};
pub use signal::Signal;

/// A panic in one thread must not keep the others from their runs.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
