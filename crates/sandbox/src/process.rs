//! A process that has started: what it prints, how it ends, and signals to it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::{Child, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use grading::End;

use crate::meter::Meter;

const KEPT_BYTES: usize = 4 << 20;
const POLL: Duration = Duration::from_millis(2);
/// A signal's number on Linux and macOS, its name, and what a shell says of it.
const CRASHES: [(i32, &str, &str); 6] = [
    (4, "SIGILL", "Illegal instruction"),
    (6, "SIGABRT", "Aborted"),
    (8, "SIGFPE", "Floating point exception"),
    (9, "SIGKILL", "Killed"),
    (11, "SIGSEGV", "Segmentation fault"),
    (
        25,
        "SIGXFSZ, for a file that is too large",
        "File size limit exceeded",
    ),
];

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

/// Collects stdout and stderr until `child` has ended or passed a limit.
pub(crate) fn watch(
    child: &mut Child,
    screen: File,
    mut meter: Meter,
) -> io::Result<(End, [String; 2])> {
    // Inside a container, /proc may know the child by another number.
    let listed = fs::read_to_string("/proc/thread-self/children").unwrap_or_default();
    let group = listed.trim().parse().unwrap_or(child.id());
    let (sender, chunks) = mpsc::sync_channel(16);
    forward(screen, 0, sender.clone())?;
    forward(child.stderr.take().expect("it is piped"), 1, sender)?;
    let mut output = [Vec::new(), Vec::new()];
    let (mut status, mut limit) = (None, None);
    while limit.is_none() {
        match chunks.recv_timeout(10 * POLL) {
            Ok((stream, bytes)) => {
                meter.count_output(bytes.len());
                let room = KEPT_BYTES - output[stream].len();
                output[stream].extend_from_slice(&bytes[..bytes.len().min(room)]);
            }
            Err(RecvTimeoutError::Disconnected) if status.is_some() => break,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if status.is_none() {
            // Its children would hold the terminal open.
            status = child
                .try_wait()?
                .inspect(|_| send(child.id(), Signal::Kill));
        }
        limit = meter.passed_limit(group);
    }
    let output = output.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let end = match (status, limit) {
        (_, Some(end @ End::Stopped(grading::Limit::Output, _))) | (None, Some(end)) => end,
        (status, _) => ending(status.unwrap_or_default(), &output[1]),
    };
    Ok((end, output))
}

/// A wrapper script gives its child's crash as 128 plus the signal, or only mentions it.
fn ending(status: ExitStatus, stderr: &str) -> End {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    // There abort() complains and returns 3.
    #[cfg(windows)]
    let signal = (status.code() == Some(3) && !stderr.is_empty()).then_some(6);
    let is_mentioned = |words: &str| {
        let by_bash = |line: &str| line.contains(": line ") && line.contains(&format!(" {words} "));
        stderr
            .lines()
            .any(|line| line.trim_end_matches(" (core dumped)") == words || by_bash(line))
    };
    let crash = CRASHES.iter().find(|&&(number, _, words)| {
        signal == Some(number) || status.code() == Some(128 + number) || is_mentioned(words)
    });
    match (crash, status.code()) {
        (Some((_, name, _)), _) => End::Crashed(name),
        (None, Some(..-0xffff)) => End::Crashed("an exception"),
        (None, Some(code)) => End::Returned(code),
        (None, None) => End::Crashed("a signal"),
    }
}

/// Sends what comes down `pipe` from a thread of its own, as reading a pipe has no time limit.
fn forward(
    mut pipe: impl Read + Send + 'static,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let copy = move || {
        let mut buffer = vec![0; 1 << 16];
        // A terminal can report its end just before its last bytes arrive, so ask twice.
        while let Ok(length @ 1..) = pipe.read(&mut buffer).or_else(|_| pipe.read(&mut buffer))
            && sender.send((stream, buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}

pub(crate) fn end(child: &mut Child) {
    // The child first, since it may not have made its group yet.
    let _ = child.kill();
    send(child.id(), Signal::Kill);
    let _ = child.wait();
}

/// Our end of a raw terminal, and the run's. C holds back what it prints to a pipe, and a crash
/// would lose that.
#[cfg(unix)]
pub(crate) fn terminal() -> io::Result<(File, Stdio)> {
    use nix::sys::termios::{SetArg, cfmakeraw, tcgetattr, tcsetattr};
    let ends = nix::pty::openpty(None, None)?;
    let mut settings = tcgetattr(&ends.slave)?;
    cfmakeraw(&mut settings);
    tcsetattr(&ends.slave, SetArg::TCSANOW, &settings)?;
    // Unlike the originals, the copies are not inherited.
    Ok((
        ends.master.try_clone()?.into(),
        ends.slave.try_clone()?.into(),
    ))
}

#[cfg(windows)]
pub(crate) fn terminal() -> io::Result<(File, Stdio)> {
    let (reader, writer) = io::pipe()?;
    Ok((
        std::os::windows::io::OwnedHandle::from(reader).into(),
        writer.into(),
    ))
}

/// To `process` and its children.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each of its parts, where `None` is the error of a terminal whose other end has closed.
    struct Racing(Vec<Option<&'static [u8]>>);

    impl Read for Racing {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.remove(0).ok_or(io::ErrorKind::Other)?.read(buffer)
        }
    }

    #[test]
    fn bytes_that_arrive_after_the_reported_end_are_kept() {
        let (sender, chunks) = mpsc::sync_channel(1);
        forward(
            Racing(vec![Some(b"4 2"), None, Some(b" 1"), None, None]),
            0,
            sender,
        )
        .unwrap();
        assert_eq!(
            chunks.iter().flat_map(|chunk| chunk.1).collect::<Vec<u8>>(),
            b"4 2 1"
        );
    }
}
