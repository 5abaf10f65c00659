//! A confined run starts as our own program, which restricts itself and then becomes the command.
//! That needs no `unsafe`, as code between fork and exec would.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{self, Command};
use std::{env, io};

/// After this flag come the seconds of CPU time, the readable paths, `--` and the command.
const FLAG: &str = "--confine-and-run";
/// Starts what is printed if the command cannot be confined or started.
const OUR_ERROR: &str = "\0sandbox: ";

/// The command that runs `words` confined.
pub(crate) fn confined(words: &[OsString], cpu_seconds: u64, readable: &[&PathBuf]) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg(FLAG).arg(cpu_seconds.to_string());
    command.args(readable).arg("--").args(words);
    command
}

/// The error that kept a command from starting, if `stderr` holds one.
pub(crate) fn error_in(stderr: &str) -> Option<io::Error> {
    stderr.strip_prefix(OUR_ERROR).map(io::Error::other)
}

/// A program that uses a [`Sandbox`](crate::Sandbox) calls this first in its `main`. It returns
/// only if the program was started by a user.
pub fn enter_if_asked() {
    let mut words = env::args_os().skip(1);
    if words.next().is_none_or(|word| word != FLAG) {
        return;
    }
    let cpu_seconds = words.next().and_then(|word| word.to_str()?.parse().ok());
    let readable: Vec<OsString> = words.by_ref().take_while(|word| word != "--").collect();
    let command: Vec<OsString> = words.collect();
    if let Err(error) = become_command(&command, cpu_seconds.unwrap_or(0), &readable) {
        eprint!("{OUR_ERROR}{error}");
        process::exit(1);
    }
    process::exit(0);
}

/// With no command, this only tries whether a process can be confined.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn become_command(command: &[OsString], cpu_seconds: u64, readable: &[OsString]) -> io::Result<()> {
    use std::os::unix::process::CommandExt;

    crate::confine::confine(cpu_seconds, readable).map_err(io::Error::other)?;
    match command {
        [] => Ok(()),
        [program, arguments @ ..] => Err(Command::new(program).args(arguments).exec()),
    }
}

#[cfg(not(all(target_os = "linux", target_pointer_width = "64")))]
fn become_command(_: &[OsString], _: u64, _: &[OsString]) -> io::Result<()> {
    Err(io::Error::other("the sandbox needs 64-bit Linux"))
}
