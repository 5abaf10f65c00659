//! Unpacking the one archive in which Canvas or Moodle gives a whole class.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use sandbox::Folder;

use super::allowance::Allowance;
use super::archive::{self, Member, Visit};
use super::intake::is_left_out;
use super::student::{Owned, are_mostly_owned, may_be_work};
use crate::given::Given;

/// So many names of sources tell a download from one student's archive.
const ENOUGH_NAMES: usize = 20;

/// One file of a download.
pub(super) struct Unpacked {
    /// Its path in the download.
    pub(super) name: PathBuf,
    /// Where it is now, or why it could not be unpacked.
    pub(super) place: Result<PathBuf, String>,
}

/// Whether `path` is an archive whose names are those of a download.
pub(super) fn is_one(path: &Path, given: &Given) -> bool {
    if !archive::is_one(path) {
        return false;
    }
    let mut names = Vec::new();
    // An error shows again when the archive is unpacked.
    let _ = read(path, &mut |Member { name, .. }| {
        if may_be_work(&name) && !is_left_out(&name) && !given.has(&name) {
            names.push(name);
        }
        Ok(if names.len() < ENOUGH_NAMES {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    });
    are_mostly_owned(&names)
}

/// Each file goes into `scratch` under a number. One student's damaged or oversized files cost no
/// other student their row.
pub(super) fn unpack(path: &Path, scratch: &Folder) -> io::Result<Vec<Unpacked>> {
    let folder = scratch
        .path()
        .join(fs::read_dir(scratch.path())?.count().to_string());
    fs::create_dir(&folder)?;
    let mut whole = Allowance::DOWNLOAD;
    let mut by_student: HashMap<String, Allowance> = HashMap::new();
    let mut unpacked = Vec::new();
    read(path, &mut |Member { name, content }| {
        if is_left_out(&name) {
            return whole.spend(0).map(ControlFlow::Continue);
        }
        let id = Owned::of(&name)
            .map(|owned| owned.student.id)
            .unwrap_or_default();
        let allowance = by_student.entry(id).or_insert(Allowance::SUBMISSION);
        let bytes = content.and_then(|content| allowance.read(content));
        whole.spend(bytes.as_ref().map_or(0, |bytes| bytes.len() as u64))?;
        let place = folder.join(unpacked.len().to_string());
        let place = match bytes {
            Ok(bytes) => fs::write(&place, bytes).map(|()| Ok(place))?,
            Err(error) => Err(error.to_string()),
        };
        unpacked.push(Unpacked { name, place });
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(unpacked)
}

fn read(path: &Path, visit: Visit) -> io::Result<()> {
    archive::read(
        BufReader::new(File::open(path)?),
        Allowance::DOWNLOAD,
        visit,
    )
}
