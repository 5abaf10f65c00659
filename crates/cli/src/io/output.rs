//! Writing to stdout, and to files that are replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use tempfile::{Builder, TempPath};

use crate::io::content::Content;
use crate::io::text::shown;
use crate::system::{self, Stop};

/// Writes `text` to stdout. A reader that has gone away is no error.
pub fn print(text: impl Display) -> Result<()> {
    print_if_read(text).map(drop)
}

/// Like [`print`], and says whether the reader is still there.
pub(crate) fn print_if_read(text: impl Display) -> Result<bool> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write!(out, "{text}").and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        outcome => outcome.map(|()| true).context("cannot write to stdout"),
    }
}

/// Whether what is written to `path` would land among what is printed.
pub fn is_stdout(path: &Path) -> bool {
    // On macOS these do not share the identity of what they lead to.
    if ["-", "/dev/stdout", "/dev/fd/1"]
        .map(Path::new)
        .contains(&path)
    {
        return true;
    }
    !system::is_null_device(path)
        && system::as_file(io::stdout()).is_ok_and(|stdout| system::is_same_file(path, &stdout))
}

/// Whether writing to both would lose one.
pub(crate) fn is_same_place(one: &Path, other: &Path) -> bool {
    let are_stdout = is_stdout(one) && is_stdout(other);
    are_stdout || resolved(one).is_some_and(|one| Some(one) == resolved(other))
}

/// The one full path of the regular file that `path` leads to, which need not be there yet.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = path::absolute(file_to_replace(path)?).ok()?;
    Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
}

/// The target of `-o`, `--svg` or `--keep`. A regular file appears only on [`finish`](Self::finish).
pub struct OutputFile {
    name: String,
    content: Content,
    file: File,
    is_stdout: bool,
    /// The scratch file being written, and the path that it will take over.
    replacement: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Opens `path` for such `content`; `-` is stdout.
    pub fn create(path: &Path, content: Content) -> Result<Self> {
        let is_stdout = is_stdout(path);
        let target = if is_stdout {
            None
        } else {
            file_to_replace(path)
        };
        if target.is_some() {
            content.allow_replacing(path)?;
        }
        let opened = match target {
            Some(target) => {
                scratch_for(&target).map(|(file, scratch)| (file, Some((scratch, target))))
            }
            None if is_stdout => system::as_file(io::stdout()).map(|file| (file, None)),
            None => File::options()
                .append(true)
                .open(path)
                .map(|file| (file, None)),
        };
        let name = shown(path);
        let (file, replacement) = opened.map_err(|error| {
            anyhow!(
                "cannot write {name}: {error}; choose another place with {}",
                content.flag()
            )
        })?;
        Ok(Self {
            name,
            content,
            file,
            is_stdout,
            replacement,
        })
    }

    /// Like [`create`](Self::create), and Ctrl-C or `kill` will remove the scratch file.
    pub(crate) fn for_long_job(path: &Path, content: Content) -> Result<Self> {
        let output = Self::create(path, content)?;
        if let Some((scratch, _)) = &output.replacement {
            let scratch = scratch.to_path_buf();
            system::on_stop(move |stop| {
                if stop == Stop::Kill {
                    let _ = fs::remove_file(&scratch);
                }
            })?;
        }
        Ok(output)
    }

    /// Adds `bytes`, unbuffered.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match self.file.write_all(bytes) {
            // Only stdout's closed pipe may end the program quietly, so any other error loses its kind.
            Err(error) if !self.is_stdout => Err(anyhow!("cannot write {}: {error}", self.name)),
            written => written.with_context(|| format!("cannot write {}", self.name)),
        }
    }

    /// Puts the file in place once it is on the disk, so that a power cut leaves the old or the new.
    pub fn finish(self) -> Result<()> {
        if self.replacement.is_some() {
            self.file
                .sync_data()
                .with_context(|| format!("cannot write {}", self.name))?;
        }
        self.finish_without_sync()
    }

    /// Puts the file in place at once. That suits one game's result, where waiting for the disk would take most of the script's time.
    pub fn finish_without_sync(self) -> Result<()> {
        let Some((scratch, target)) = self.replacement else {
            return Ok(());
        };
        drop(self.file);
        // Someone may have saved a file there while we worked.
        self.content.allow_replacing(&target)?;
        let renamed = scratch.persist(target).map_err(|failure| failure.error);
        renamed.with_context(|| format!("cannot write {}", self.name))
    }
}

/// A new file beside `target`, with its permissions.
fn scratch_for(target: &Path) -> io::Result<(File, TempPath)> {
    // `Path` overlooks a final slash or dot, but the rename at the very end would not.
    let written = target.as_os_str().as_encoded_bytes();
    let ends_in_its_name = target
        .file_name()
        .is_some_and(|name| written.ends_with(name.as_encoded_bytes()));
    if !ends_in_its_name {
        return Err(io::Error::other("that names a folder, not a file"));
    }
    // Renaming would get round a read-only file's protection, so ask for it first.
    let old_permissions = match File::options().write(true).open(target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let folder = target.parent().unwrap_or(target);
    // Unlike tempfile's own, this file gets the permissions of any other new one.

    let (file, scratch) = Builder::new()
        .prefix(".partial-")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Some(permissions) = old_permissions {
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(permissions);
    }
    Ok((file, scratch))
}

/// The regular file, old or new, at the end of `path`'s links. `None` for anything else.
fn file_to_replace(path: &Path) -> Option<PathBuf> {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if system::is_special(&path) {
            return None;
        }
        let Ok(metadata) = path.symlink_metadata() else {
            return Some(path);
        };
        if !metadata.is_symlink() {
            return metadata.is_file().then_some(path);
        }
        path = path.parent()?.join(fs::read_link(&path).ok()?);
    }
    None
}
