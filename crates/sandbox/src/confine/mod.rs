//! Restricting this process for good. Landlock confines its files, and seccomp what Landlock
//! cannot on the oldest kernels that have it. Neither needs root.

mod calls;
mod files;

use std::error::Error;
use std::ffi::OsString;
use std::fs;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::sys::stat::{Mode, umask};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

const MAX_FILE_BYTES: u64 = 64 << 20;
const LAST_STANDARD_DESCRIPTOR: i32 = 2;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

pub(crate) fn confine(cpu_seconds: u64, readable: &[OsString]) -> Fallible<()> {
    // A session of its own has no terminal, and can be ended as one.
    nix::unistd::setsid()?;
    nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
    umask(Mode::S_IRWXG | Mode::S_IRWXO);
    // The meter ends a run long before this limit on CPU time, unless we were killed outright.
    lower_limit(Resource::RLIMIT_CPU, 2 * cpu_seconds + 2)?;
    lower_limit(Resource::RLIMIT_FSIZE, MAX_FILE_BYTES)?;
    lower_limit(Resource::RLIMIT_CORE, 0)?;
    close_inherited_files()?;
    drop_capabilities()?;
    match files::confine(readable)? {
        files::Confined::FilesAndSignals => {}
        files::Confined::FilesOnly => calls::refuse_signals_to_others()?,
    }
    calls::restrict()
}

fn lower_limit(resource: Resource, wanted: u64) -> Fallible<()> {
    let (_, allowed) = getrlimit(resource)?;
    let limit = wanted.min(allowed);
    Ok(setrlimit(resource, limit, limit)?)
}

fn close_inherited_files() -> Fallible<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let descriptors: Vec<i32> = entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    for descriptor in descriptors {
        if descriptor > LAST_STANDARD_DESCRIPTOR {
            // The descriptor that listed the others is closed already.
            let _ = nix::unistd::close(descriptor);
        }
    }
    Ok(())
}

/// Root keeps only the right to open other users' files, where Landlock allows them.
fn drop_capabilities() -> Fallible<()> {
    let mut sets = capabilities(None)?;
    sets.permitted &= CapabilitySet::DAC_OVERRIDE;
    sets.effective &= sets.permitted;
    sets.inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, sets)?)
}
