//! Windows.

use std::fs::File;
use std::future::poll_fn;
use std::io::{BufReader, Read};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::task::Poll;
use std::{io, process, thread};

use same_file::Handle;
use tokio::signal::windows::{ctrl_c, ctrl_close};
use winapi_util::console;

use super::stop::Stop;

/// No shell has expanded `class\*.txt` here.
pub(crate) use wild::args_os as arguments;

pub(crate) fn as_file(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// Only files on a disk have an identity.
pub(crate) fn is_same_file(path: &Path, file: &File) -> bool {
    let compare = || -> io::Result<bool> {
        Ok(Handle::from_path(path)? == Handle::from_file(file.try_clone()?)?)
    };
    !is_special(path) && path.is_file() && compare().unwrap_or(false)
}

pub(crate) fn is_null_device(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("nul"))
}

pub(crate) fn is_special(path: &Path) -> bool {
    let is_named = |device: &str| path.as_os_str().eq_ignore_ascii_case(device);
    is_null_device(path)
        || is_named("con")
        || is_named("conout$")
        || path.to_string_lossy().starts_with(r"\\.\")
}

/// Also turns them on, in a console that needs to be asked.
pub(crate) fn has_escape_codes() -> bool {
    const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
    let turn_on = || -> io::Result<()> {
        let screen = File::options().read(true).write(true).open("CONOUT$")?;
        console::set_mode(
            &screen,
            console::mode(&screen)? | ENABLE_VIRTUAL_TERMINAL_PROCESSING,
        )
    };
    turn_on().is_ok()
}

/// The standard library writes to a console in UTF-16, whatever its code page.
pub(crate) fn has_unicode() -> bool {
    true
}

pub(crate) fn is_in_foreground() -> bool {
    true
}

/// The console's keys, as a Unix terminal would send them, until this is dropped.
pub(crate) struct Keyboard {
    console: File,
    original: u32,
}

/// A read from the console always waits, so a thread does the reading.
static TYPED: Mutex<Vec<u8>> = Mutex::new(Vec::new());

impl Keyboard {
    pub(crate) fn take() -> io::Result<Self> {
        const ENABLE_PROCESSED_INPUT: u32 = 0x1;
        const ENABLE_VIRTUAL_TERMINAL_INPUT: u32 = 0x200;
        static READER: Once = Once::new();
        let console = File::options().read(true).write(true).open("CONIN$")?;
        let original = console::mode(&console)?;
        let bytes = BufReader::new(console.try_clone()?)
            .bytes()
            .map_while(Result::ok);
        console::set_mode(
            &console,
            ENABLE_PROCESSED_INPUT | ENABLE_VIRTUAL_TERMINAL_INPUT,
        )?;
        READER.call_once(|| _ = thread::spawn(|| bytes.for_each(|byte| typed().push(byte))));
        Ok(Self { console, original })
    }

    /// What has been typed since the last call.
    pub(crate) fn typed(&mut self) -> io::Result<Vec<u8>> {
        Ok(std::mem::take(&mut typed()))
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = console::set_mode(&self.console, self.original);
    }
}

fn typed() -> MutexGuard<'static, Vec<u8>> {
    TYPED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn watch_signals(handler: fn(Stop, &dyn Fn())) -> io::Result<()> {
    /// What Windows gives for a program that Ctrl-C has ended.
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    // Unlike the ctrlc crate, tokio keeps Windows waiting while a closed console is cleaned up after.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let (mut interrupt, mut close) =
        runtime.block_on(async { io::Result::Ok((ctrl_c()?, ctrl_close()?)) })?;
    let watcher = move || {
        runtime.block_on(poll_fn(|context| match interrupt.poll_recv(context) {
            Poll::Pending => close.poll_recv(context),
            ready => ready,
        }));
        handler(Stop::Kill, &|| {
            process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
        });
    };
    thread::Builder::new().spawn(watcher).map(drop)
}
