//! Reading the members of a zip or a tar. Nothing is written here.

use std::io::{self, Read, Seek};
use std::path::{Component, Path};

use flate2::read::MultiGzDecoder;

use super::allowance::Allowance;
use super::copies::without_copy_number;
use super::error::IntakeError;
use super::tree::name_from;

const ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];
/// The endings of archives that we cannot unpack.
const FOREIGN_ENDINGS: [&str; 5] = [".rar", ".7z", ".bz2", ".xz", ".gz"];
const ZIP_MAGIC: [u8; 2] = *b"PK";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// One entry of an archive.
pub(super) struct Member<'a> {
    /// The folders above it, and then its own name.
    pub(super) path: Vec<String>,
    /// `None` for a folder or a link. An error if this file alone cannot be unpacked.
    pub(super) content: Option<Result<&'a mut dyn Read, IntakeError>>,
}

/// Is given each member in turn.
pub(super) type Visit<'a> = &'a mut dyn FnMut(Member) -> Result<(), IntakeError>;

/// Canvas calls a second `work.tar.gz` `work.tar-1.gz`.
pub(super) fn is_one(name: &str) -> bool {
    has_ending(&without_copy_number(name), &ENDINGS)
}

pub(super) fn is_foreign(name: &str) -> bool {
    has_ending(name, &FOREIGN_ENDINGS)
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

/// The kind of archive is told from its first bytes, since people rename them. A tar is unpacked
/// only as far as the `allowance` could reach, even where its files are passed over.
pub(super) fn read(
    mut archive: impl Read + Seek,
    allowance: Allowance,
    visit: Visit,
) -> Result<(), IntakeError> {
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

fn read_zip(archive: impl Read + Seek, visit: Visit) -> Result<(), IntakeError> {
    let mut zip = zip::ZipArchive::new(archive).map_err(damaged)?;
    for index in 0..zip.len() {
        let listed = zip.by_index_raw(index).map_err(damaged)?;
        // macOS writes names in UTF-8 without saying so.
        let path = safe_path(listed.name_raw());
        let is_plain_file = listed.is_file();
        drop(listed);
        let Some(path) = path else { continue };
        if !is_plain_file {
            visit(Member {
                path,
                content: None,
            })?;
            continue;
        }
        match zip.by_index(index) {
            Ok(file) => visit(Member {
                path,
                content: Some(Ok(&mut Checked(file))),
            })?,
            Err(error) => visit(Member {
                path,
                content: Some(Err(damaged(error))),
            })?,
        }
    }
    Ok(())
}

fn read_tar(archive: io::Take<impl Read>, visit: Visit) -> Result<(), IntakeError> {
    let mut tar = tar::Archive::new(archive);
    for entry in tar.entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let Some(path) = safe_path(&entry.path_bytes()) else {
            continue;
        };
        let kind = entry.header().entry_type();
        // `git archive` starts with a header that is no member.
        if kind.is_pax_global_extensions() {
            continue;
        }
        let file: &mut dyn Read = &mut Checked(entry);
        let content = kind.is_file().then_some(Ok(file));
        visit(Member { path, content })?;
    }
    // The checksum of a compressed tar comes after its last file.
    let mut rest = tar.into_inner();
    io::copy(&mut rest, &mut io::sink()).map_err(damaged)?;
    if rest.limit() == 0 {
        return Err(IntakeError::FarPastLimit);
    }
    Ok(())
}

/// Says of each error in reading that the archive is at fault.
struct Checked<R>(R);

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .map_err(|cause| io::Error::other(damaged(cause)))
    }
}

fn damaged(cause: impl std::fmt::Display) -> IntakeError {
    IntakeError::Damaged {
        cause: cause.to_string(),
    }
}

/// `name` as a path within the archive. `None` if it would lead out of it.
fn safe_path(name: &[u8]) -> Option<Vec<String>> {
    let mut path = Vec::new();
    for part in Path::new(&name_from(name).replace('\\', "/")).components() {
        match part {
            Component::Normal(part) => path.push(part.to_string_lossy().into_owned()),
            Component::CurDir | Component::RootDir => {}
            Component::ParentDir | Component::Prefix(_) => return None,
        }
    }
    (!path.is_empty()).then_some(path)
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
            let found = safe_path(name.as_bytes()).map(|path| path.join("/"));
            assert_eq!(found.as_deref(), path, "{name}");
        }
    }
}
