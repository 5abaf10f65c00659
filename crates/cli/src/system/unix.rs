//! Linux, macOS and their kin.

use std::fs::{self, File};
use std::io::{IsTerminal, Read};
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{env, io, process, thread};

use nix::sys::termios::SpecialCharacterIndices::{VMIN, VTIME};
use nix::sys::termios::{InputFlags, LocalFlags, SetArg, Termios, tcgetattr, tcsetattr};
use nix::unistd::{getpgrp, getsid, tcgetpgrp};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::stop::Stop;

pub(crate) use std::env::args_os as arguments;

/// Stdin or stdout as a file, without the standard library's buffer.
pub(crate) fn as_file(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

pub(crate) fn is_same_file(path: &Path, file: &File) -> bool {
    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    path.metadata().is_ok_and(|at| {
        file.metadata()
            .is_ok_and(|open| identity(at) == identity(open))
    })
}

pub(crate) fn is_null_device(path: &Path) -> bool {
    path == Path::new("/dev/null")
}

/// Whether `path` is to be written through, whatever its metadata says. These name a descriptor
/// that someone holds open.
pub(crate) fn is_special(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

pub(crate) fn has_escape_codes() -> bool {
    true
}

pub(crate) fn has_unicode() -> bool {
    let set = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
    locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"))
}

/// Whether the terminal on stdout is ours to use, and not the shell's or another job's.
pub(crate) fn is_in_foreground() -> bool {
    !tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp())
}

/// The terminal's keys, as they are typed and without an echo, until this is dropped.
pub(crate) struct Keyboard {
    terminal: File,
    original: Termios,
}

impl Keyboard {
    pub(crate) fn take() -> io::Result<Self> {
        let terminal = if io::stdin().is_terminal() {
            as_file(io::stdin())
        } else {
            File::open("/dev/tty")
        }?;
        let original = tcgetattr(&terminal)?;
        let mut settings = original.clone();
        settings.local_flags -= LocalFlags::ICANON | LocalFlags::ECHO;
        settings.input_flags -= InputFlags::IXON;
        // With these at zero, a read never waits.
        settings.control_chars[VMIN as usize] = 0;
        settings.control_chars[VTIME as usize] = 0;
        tcsetattr(&terminal, SetArg::TCSANOW, &settings)?;
        Ok(Self { terminal, original })
    }

    /// What has been typed since the last call.
    pub(crate) fn typed(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if is_in_foreground() {
            self.terminal.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        if is_in_foreground() {
            let _ = tcsetattr(&self.terminal, SetArg::TCSANOW, &self.original);
        }
    }
}

/// Calls `handler` on each signal that stops the program, with a function that then does what the
/// signal would have done.
pub(super) fn watch_signals(handler: fn(Stop, &dyn Fn())) -> io::Result<()> {
    let ignored = ignored_signals();
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    let mut signals = Signals::new(
        wanted
            .iter()
            .filter(|&&signal| ignored >> (signal - 1) & 1 == 0),
    )?;
    let can_resume = can_resume();
    let watcher = move || {
        for signal in signals
            .forever()
            .filter(|&signal| signal != SIGTSTP || can_resume)
        {
            let effect = if signal == SIGTSTP {
                Stop::Suspend
            } else {
                Stop::Kill
            };
            handler(effect, &|| obey(signal));
        }
    };
    thread::Builder::new().spawn(watcher).map(drop)
}

/// In the session's first group, as under `ssh -t host COMMAND`, no shell could resume us. A group
/// led from outside our container has the ID 0, and is taken for a job of a shell out there.
fn can_resume() -> bool {
    let group = getpgrp();
    group.as_raw() == 0 || getsid(None) != Ok(group)
}

/// Dying of the signal itself lets a calling script see that we were interrupted. A container's
/// first process cannot, so it exits with the code that a shell would report.
fn obey(signal: i32) {
    if process::id() == 1 && signal != SIGTSTP {
        process::exit(128 + signal);
    }
    let _ = emulate_default_handler(signal);
}

/// A bit for each signal that the caller has turned off, as `nohup` does.
fn ignored_signals() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let listed = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    listed.unwrap_or_else(|| {
        u64::from(survives_hang_up(process::Command::new("/bin/sh"))) << (SIGHUP - 1)
    })
}

/// Where there is no /proc, a child `shell` can tell: it inherits what is turned off.
fn survives_hang_up(mut shell: process::Command) -> bool {
    shell
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_tells_whether_hang_ups_are_turned_off() {
        let mut turned_off = process::Command::new("/bin/sh");
        turned_off.args(["-c", "trap '' HUP; exec /bin/sh \"$@\"", "sh"]);
        assert!(survives_hang_up(turned_off));
        let is_off_here = ignored_signals() >> (SIGHUP - 1) & 1 == 1;
        assert_eq!(
            survives_hang_up(process::Command::new("/bin/sh")),
            is_off_here
        );
    }
}
