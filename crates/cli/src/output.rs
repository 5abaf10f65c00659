//! Writing to stdout, and to files that are replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::interrupt;
use crate::text::printable;

/// Writes `text` to stdout. A reader that has gone away is no error.
pub fn print(text: impl Display) -> Result<()> {
    print_with(|out| write!(out, "{text}"))
}

/// Like [`print`], for output that is made piece by piece.
pub fn print_with(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to stdout"),
    }
}

/// Whether what is written to `path` would land among what is printed.
pub fn is_stdout(path: &Path) -> bool {
    let leads_to_stdout =
        || -> io::Result<bool> { Ok(same_file(&path.metadata()?, &stdout_file()?.metadata()?)) };
    path == Path::new("-") || path != Path::new("/dev/null") && leads_to_stdout().unwrap_or(false)
}

pub(crate) fn same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

fn stdout_file() -> io::Result<File> {
    io::stdout().as_fd().try_clone_to_owned().map(File::from)
}

/// The target of `-o`. A regular file appears only on [`finish`](Self::finish).
pub struct OutputFile {
    name: String,
    file: File,
    /// The scratch file being written, and the path that it will take over.
    replacement: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Opens `path`; `-` is stdout.
    pub fn create(path: &Path) -> Result<Self> {
        let name = printable(&path.to_string_lossy());
        match open(path) {
            Ok((file, replacement)) => Ok(Self { name, file, replacement }),
            Err(error) => {
                // Without the scratch file's name, which means nothing to the user.
                let cause = error.to_string();
                let cause = cause.split(" at path ").next().unwrap_or_default();
                anyhow::bail!("cannot write {name}: {cause}; choose another place with -o")
            }
        }
    }

    /// For a long job: Ctrl-C or `kill` will remove the scratch file.
    pub fn tidy_on_interrupt(&self) -> Result<()> {
        match &self.replacement {
            Some((scratch, _)) => interrupt::remove_file(scratch),
            None => Ok(()),
        }
    }

    /// Adds `bytes`, unbuffered.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| format!("cannot write {}", self.name))
    }

    /// Puts the file in place.
    pub fn finish(self) -> Result<()> {
        let Some((scratch, target)) = self.replacement else {
            return Ok(());
        };
        let renamed = scratch.persist(target).map_err(|failure| failure.error);
        renamed.with_context(|| format!("cannot write {}", self.name))
    }
}

fn open(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    if is_stdout(path) {
        return Ok((stdout_file()?, None));
    }
    let Some(target) = file_to_replace(path) else {
        return Ok((File::options().append(true).open(path)?, None));
    };
    // Renaming would get round a read-only file's protection, so ask for it first.
    let old_permissions = match File::options().write(true).open(&target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let (file, scratch) = tempfile::Builder::new()
        .prefix(".partial-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(target.parent().unwrap_or(&target))?
        .into_parts();
    if let Some(permissions) = old_permissions {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(permissions);
    }
    Ok((file, Some((scratch, target))))
}

/// The regular file, old or new, at the end of `path`'s links. `None` for anything else.
fn file_to_replace(path: &Path) -> Option<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(metadata) = path.symlink_metadata() else {
            return Some(path);
        };
        // These name a descriptor that someone holds open, whatever file is behind it.
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        if !metadata.is_symlink() {
            return metadata.is_file().then_some(path);
        }
        path = path.parent()?.join(fs::read_link(&path).ok()?);
    }
    None
}
