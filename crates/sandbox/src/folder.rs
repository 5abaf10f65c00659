//! A private folder, which is measured and removed whatever a run has done to it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// An empty file costs the disk something too, so this also bounds the number of files.
const MIN_ENTRY_BYTES: u64 = 4096;

/// A folder that only we can enter. It is removed when this is dropped.
#[derive(Debug)]
pub struct Folder(PathBuf);

impl Folder {
    pub(crate) fn new(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        Ok(Self(builder.prefix("verify-").tempdir_in(parent)?.keep()))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Whether its disk lets no program on it be started.
    pub fn forbids_programs(&self) -> bool {
        #[cfg(target_os = "linux")]
        {
            use nix::sys::statvfs::{FsFlags, statvfs};
            statvfs(&self.0).is_ok_and(|disk| disk.flags().contains(FsFlags::ST_NOEXEC))
        }
        #[cfg(not(target_os = "linux"))]
        false
    }

    /// The bytes that are free on its disk, where the system tells.
    pub fn free_bytes(&self) -> Option<u64> {
        #[cfg(unix)]
        {
            let disk = nix::sys::statvfs::statvfs(&self.0).ok()?;
            let bytes = u128::from(disk.blocks_available()) * u128::from(disk.fragment_size());
            bytes.try_into().ok()
        }
        #[cfg(windows)]
        None
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Nobody is left to tell, and the system clears its temporary folder in time.
        let _ = remove(&self.0);
    }
}

/// Writes a new file that can be started as a program.
pub fn write_executable(path: &Path, bytes: &[u8]) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
    let mut file = options.write(true).create_new(true).open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

/// The bytes that the files in `root` take. The count stops once it is past `max_bytes`.
pub(crate) fn size_of(root: &Path, max_bytes: u64) -> u64 {
    let mut bytes = 0;
    let mut folders = vec![root.to_owned()];
    while let Some(folder) = folders.pop() {
        let entries = match list(&folder) {
            Ok(entries) => entries,
            // A folder that is too deep for a path could hide any amount.
            Err(error) if error.kind() == io::ErrorKind::InvalidFilename => return u64::MAX,
            // The run may have removed it meanwhile.
            Err(_) => continue,
        };
        for entry in entries.flatten() {
            let Ok(about) = entry.metadata() else {
                continue;
            };
            bytes += about.len().max(MIN_ENTRY_BYTES);
            if bytes > max_bytes {
                return bytes;
            }
            if about.is_dir() {
                folders.push(entry.path());
            }
        }
    }
    bytes
}

/// Removes `root` with all that is in it. Inner folders are moved up into `root` before they are
/// emptied, so that no depth needs a long path or many open files.
pub(crate) fn remove(root: &Path) -> io::Result<()> {
    let mut folders = vec![root.to_owned()];
    let mut moved: u64 = 0;
    while let Some(folder) = folders.pop() {
        let entries: Vec<fs::DirEntry> = list(&folder)?.collect::<io::Result<_>>()?;
        for entry in entries {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
            } else if folder == root {
                folders.push(entry.path());
            } else {
                let place = free_place(root, &mut moved);
                unlock(&entry.path());
                fs::rename(entry.path(), &place)?;
                folders.push(place);
            }
        }
        if folder != root {
            fs::remove_dir(folder)?;
        }
    }
    fs::remove_dir(root)
}

/// A path in `root` that nothing has, named by a number above `last_number`.
fn free_place(root: &Path, last_number: &mut u64) -> PathBuf {
    loop {
        *last_number += 1;
        let place = root.join(last_number.to_string());
        if place.symlink_metadata().is_err() {
            return place;
        }
    }
}

fn list(folder: &Path) -> io::Result<fs::ReadDir> {
    unlock(folder);
    fs::read_dir(folder)
}

/// `mkdir("results", 755)` makes a folder that even its owner cannot list, since 755 is not octal.
#[cfg(unix)]
fn unlock(folder: &Path) {
    use nix::sys::stat::{FchmodatFlags, Mode, fchmodat};
    use std::os::unix::fs::MetadataExt;

    let is_locked = folder
        .symlink_metadata()
        .is_ok_and(|about| about.mode() & 0o700 != 0o700);
    if is_locked {
        // A link that the run has just put in its place is not followed.
        let _ = fchmodat(
            nix::fcntl::AT_FDCWD,
            folder,
            Mode::S_IRWXU,
            FchmodatFlags::NoFollowSymlink,
        );
    }
}

#[cfg(windows)]
fn unlock(_: &Path) {}
