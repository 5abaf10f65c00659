//! Reading the plain files out of a zip or a tar. Nothing is written here, so no name in an
//! archive can lead anywhere.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use flate2::read::MultiGzDecoder;

use super::allowance::Allowance;

const ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];
/// The endings of archives that we cannot unpack.
const FOREIGN_ENDINGS: [&str; 5] = [".rar", ".7z", ".bz2", ".xz", ".gz"];
const ZIP_MAGIC: [u8; 2] = *b"PK";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// One plain file in an archive.
pub(super) struct Member<'a> {
    pub(super) name: PathBuf,
    /// An error if this file alone cannot be unpacked.
    pub(super) content: io::Result<&'a mut dyn Read>,
}

/// Is given each member, and says whether to go on.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Member) -> io::Result<ControlFlow<()>>;

pub(super) fn is_one(path: &Path) -> bool {
    has_ending(path, &ENDINGS)
}

pub(super) fn is_foreign(path: &Path) -> bool {
    has_ending(path, &FOREIGN_ENDINGS)
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// The kind of archive is told from its first bytes, since people rename them. A tar is unpacked
/// only as far as the `allowance` could reach, even where its files are passed over.
pub(super) fn read(
    mut archive: impl Read + Seek,
    allowance: Allowance,
    visit: Visit,
) -> io::Result<()> {
    let mut magic = [0; 2];
    archive.read_exact(&mut magic).map_err(damaged)?;
    archive.rewind()?;
    let max_bytes = 2 * allowance.bytes;
    match magic {
        ZIP_MAGIC => read_zip(archive, visit),
        GZIP_MAGIC => read_tar(MultiGzDecoder::new(archive).take(max_bytes), visit),
        _ => read_tar(archive.take(max_bytes), visit),
    }
}

fn read_zip(archive: impl Read + Seek, visit: Visit) -> io::Result<()> {
    let mut zip = zip::ZipArchive::new(archive).map_err(damaged)?;
    for index in 0..zip.len() {
        let listed = zip.by_index_raw(index).map_err(damaged)?;
        // macOS writes names in UTF-8 without saying so.
        let name = safe_path(&String::from_utf8_lossy(listed.name_raw()));
        let is_plain_file = listed.is_file();
        drop(listed);
        let Some(name) = name.filter(|_| is_plain_file) else {
            continue;
        };
        let flow = match zip.by_index(index) {
            Ok(file) => visit(Member {
                name,
                content: Ok(&mut Checked(file)),
            })?,
            Err(error) => visit(Member {
                name,
                content: Err(damaged(error)),
            })?,
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(())
}

fn read_tar(archive: io::Take<impl Read>, visit: Visit) -> io::Result<()> {
    let mut tar = tar::Archive::new(archive);
    for entry in tar.entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let name = safe_path(&String::from_utf8_lossy(&entry.path_bytes()));
        let is_plain_file = entry.header().entry_type().is_file();
        let Some(name) = name.filter(|_| is_plain_file) else {
            continue;
        };
        if visit(Member {
            name,
            content: Ok(&mut Checked(entry)),
        })?
        .is_break()
        {
            return Ok(());
        }
    }
    // The checksum of a compressed tar comes after its last file.
    let mut rest = tar.into_inner();
    io::copy(&mut rest, &mut io::sink()).map_err(damaged)?;
    if rest.limit() == 0 {
        return Err(io::Error::other(
            "the archive unpacks to far more than its limit",
        ));
    }
    Ok(())
}

/// Says of each error in reading that the archive is at fault.
struct Checked<R>(R);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(damaged)
    }
}

fn damaged(cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!(
        "the archive is damaged, or cannot be unpacked ({cause:.80})"
    ))
}

/// `name` as a path within the archive. `None` if it would lead out of it.
fn safe_path(name: &str) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir | Component::RootDir => {}
            Component::ParentDir | Component::Prefix(_) => return None,
        }
    }
    path.file_name().is_some().then_some(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_archive() {
        for (name, path) in [
            ("./a/b.py", Some("a/b.py")),
            ("a\\b.py", Some("a/b.py")),
            ("/etc/b.py", Some("etc/b.py")),
            ("a/../../b.py", None),
            ("..\\b.py", None),
            ("/", None),
        ] {
            assert_eq!(safe_path(name), path.map(PathBuf::from), "{name}");
        }
    }
}
