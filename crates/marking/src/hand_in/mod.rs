//! From the arguments of `verify --run` to one hand-in for each row of the gradebook.
//!
//! | Step | Files |
//! |---|---|
//! | List a folder or an archive | `tree`, `archive`, `allowance` |
//! | Decide whether it is a class, and who has which row | `split`, `roster`, `names` |
//! | Read one row's files | `intake`, `copies`, `program` |

mod allowance;
mod archive;
mod copies;
mod error;
mod intake;
mod names;
mod program;
mod roster;
mod split;
#[cfg(test)]
mod tests;
mod tree;

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::given::Given;
use crate::part::Part;
use allowance::Allowance;
use error::IntakeError;
pub(crate) use intake::Submission;
pub(crate) use names::Student;
use names::System;
use roster::Origin;
pub(crate) use roster::{HandIn, Owner};
use split::Splitter;
use tree::{Lister, Node, name_from};

/// What tells the hand-ins from the other files around them.
pub(crate) struct Course<'a> {
    /// Those of the exercise, the game first.
    pub(crate) parts: &'a [Part],
    pub(crate) given: &'a Given,
    /// The full path of the folder that we write our reports into.
    pub(crate) kept: Option<&'a Path>,
}

/// Archives are unpacked into `scratch`. Whatever cannot be read still gets its row.
pub(crate) fn gather(
    arguments: &[PathBuf],
    course: &Course,
    scratch: &Path,
) -> io::Result<Vec<HandIn>> {
    let splitter = Splitter {
        parts: course.parts,
        given: course.given,
    };
    let mut rows = Vec::new();
    for (number, path) in arguments.iter().enumerate() {
        let name = name_from(path.file_name().unwrap_or_default().as_encoded_bytes());
        let is_container = path.is_dir() || archive::is_one(&name);
        let node = if is_container {
            let folder = scratch.join(number.to_string());
            fs::create_dir(&folder)?;
            Lister::new(&folder, Allowance::DOWNLOAD, course.kept).list(path)
        } else {
            Node::File(path.clone())
        };
        // The arguments may be the files of a download, as with `DOWNLOAD/*`.
        let system_name = node.system_name(&name).filter(|of| !of.is_doubtful());
        // Only Canvas's names are so plain that a teacher may give one to a whole class.
        let is_students = system_name
            .as_ref()
            .is_some_and(|of| of.system != System::Canvas);
        if !is_students && let Some(class) = splitter.split(path, &node) {
            rows.extend(class);
        } else if let Some(system_name) = system_name {
            roster::add_upload(&mut rows, path.clone(), system_name, node);
        } else if is_container {
            rows.push(HandIn::whole(path.clone(), node, Owner::Unnamed));
        } else {
            rows.push(HandIn {
                path: path.clone(),
                owner: Owner::Unnamed,
                origin: Origin::Program,
            });
        }
    }
    roster::drop_assignment_name(&mut rows);
    Ok(rows)
}

impl HandIn {
    /// `arguments` are all that are being marked. Archives are unpacked into `scratch`.
    pub(crate) fn read(
        &self,
        arguments: &[PathBuf],
        scratch: &Path,
    ) -> Result<Submission, IntakeError> {
        match &self.origin {
            Origin::Program => program::read(&self.path, arguments),
            Origin::Uploads(uploads) => intake::read(uploads, scratch).map(Submission::Folder),
        }
    }
}
