//! Windows.

use std::fs::{File, Permissions};
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::{io, process};

use same_file::Handle;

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
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("nul"))
}

pub(crate) fn is_special(path: &Path) -> bool {
    let is_named = |device: &str| path.as_os_str().eq_ignore_ascii_case(device);
    is_null_device(path)
        || is_named("con")
        || is_named("conout$")
        || path.to_string_lossy().starts_with(r"\\.\")
}

/// A new file takes its folder's.
pub(crate) fn new_file_permissions() -> Option<Permissions> {
    None
}

/// Also turns them on, in a console that needs to be asked.
pub(crate) fn has_escape_codes() -> bool {
    crossterm::ansi_support::supports_ansi()
}

/// The standard library writes to a console in UTF-16, whatever its code page.
pub(crate) fn has_unicode() -> bool {
    true
}

/// In raw mode Ctrl-C arrives as a key, and the animation ends on it.
pub(crate) fn keep_signal_keys() -> io::Result<()> {
    Ok(())
}

pub(super) fn watch_signals(handler: impl Fn(bool, &dyn Fn()) + Send + 'static) -> io::Result<()> {
    /// What Windows gives for a program that Ctrl-C has ended.
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    let exit = || process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    ctrlc::set_handler(move || handler(true, &exit)).map_err(io::Error::other)
}
