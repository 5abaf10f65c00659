//! Signals to a run and all its children.

use std::process::Child;

/// What can be done to all the runs at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    /// End them, remove their folders, and start no more.
    Kill,
    /// Stop them for now.
    Suspend,
    /// Let them go on.
    Resume,
}

/// Ends `child` with its children, and waits until it is gone.
pub(crate) fn end(child: &mut Child) {
    // The child comes first, since it may not have made its group yet.
    let _ = child.kill();
    send(child.id(), Signal::Kill);
    let _ = child.wait();
}

#[cfg(unix)]
pub(crate) fn send(process: u32, signal: Signal) {
    use nix::sys::signal::{SIGCONT, SIGKILL, SIGSTOP, killpg};
    let signal = match signal {
        Signal::Kill => SIGKILL,
        Signal::Suspend => SIGSTOP,
        Signal::Resume => SIGCONT,
    };
    let _ = killpg(nix::unistd::Pid::from_raw(process as i32), signal);
}

/// Windows has no Ctrl-Z, so the signal is always to kill.
#[cfg(windows)]
pub(crate) fn send(process: u32, _: Signal) {
    let mut command = std::process::Command::new("taskkill");
    let _ = command
        .args(["/F", "/T", "/PID", &process.to_string()])
        .output();
}
