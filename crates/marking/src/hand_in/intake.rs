//! Reading what one student handed in.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::allowance::Allowance;
use super::archive;
use super::copies::{Age, TakenNames, without_copy_number};
use super::error::IntakeError;
use super::tree::{Lister, Node, Tree, is_left_out};
use crate::files::{File, Files};
use crate::language::Language;

/// One file or folder that a student handed in.
#[derive(Clone, Debug)]
pub(crate) struct Upload {
    /// What the student called it. Empty for a folder that is the top of their work.
    pub(super) name: String,
    pub(super) node: Node,
    /// An upload with a higher number was handed in later.
    pub(super) number: Option<u64>,
    /// Whether Canvas may have put a copy number into its name.
    pub(super) may_be_a_copy: bool,
}

impl Upload {
    /// A folder or a file that no system has named.
    pub(super) fn plain(name: &str, node: Node) -> Self {
        let is_top = !matches!(node, Node::File(_));
        Self {
            name: if is_top { "" } else { name }.to_owned(),
            node,
            number: None,
            may_be_a_copy: false,
        }
    }
}

/// What a hand-in holds.
#[derive(Debug)]
pub(crate) enum Submission {
    /// Files that should hold the whole exercise.
    Folder(Files),
    /// One source that was named, among its neighbours.
    Source { main: PathBuf, files: Files },
    /// A program that is run where it is. A script comes with the start of its text.
    Executable {
        path: PathBuf,
        script: Option<String>,
    },
}

/// The files of all the `uploads`. Archives are unpacked into `scratch`.
pub(super) fn read(uploads: &[Upload], scratch: &Path) -> Result<Files, IntakeError> {
    let mut lister = Lister::new(scratch, Allowance::SUBMISSION, None);
    let mut allowance = Allowance::SUBMISSION;
    let latest_first = uploads
        .iter()
        .filter(|upload| !is_left_out(&upload.name))
        .sorted_by_key(|upload| Reverse(upload.number))
        .collect_vec();
    let contents = latest_first
        .iter()
        .map(|upload| files_in(upload, &mut lister, &mut allowance))
        .collect_vec();
    let all_read = contents.iter().flatten().flatten().collect_vec();
    let wanted_names = latest_first
        .iter()
        .map(|upload| wanted_name(upload, &all_read))
        .collect_vec();

    let mut taken = TakenNames::default();
    let mut files = Vec::new();
    for ((upload, content), wanted) in latest_first.iter().zip(contents).zip(wanted_names) {
        if upload.name.is_empty() {
            files.extend(content?);
            continue;
        }
        let (name, age) = taken.take(&upload.name, &wanted);
        let content = match age {
            Age::Latest => content?,
            Age::Replaced if archive::is_one(&name) => continue,
            Age::Earlier | Age::Replaced => content.unwrap_or_default(),
        };
        for mut file in content {
            file.is_superseded = age != Age::Latest;
            // A program may put the name of its data together, as in `data-{number}.txt`.
            if is_data(&file) && age == Age::Latest {
                files.push(file.clone());
            }
            let inner = file.path.iter().skip(1);
            file.path = Path::new(&name).iter().chain(inner).collect();
            files.push(file);
        }
    }
    refuse_foreign_archive(&files)?;
    Ok(Files::new(files))
}

/// The name of `upload` without its copy number, unless one of the `files` names it with that.
fn wanted_name(upload: &Upload, files: &[&File]) -> String {
    let is_named_so = files.iter().any(|file| file.text.contains(&upload.name));
    if upload.may_be_a_copy && !is_named_so {
        without_copy_number(&upload.name)
    } else {
        upload.name.clone()
    }
}

/// Whether `file` was handed in by itself, and is neither code nor a script.
fn is_data(file: &File) -> bool {
    let is_script = file.text.starts_with("#!") || file.path.extension().is_none();
    file.path.iter().count() == 1 && Language::of_code(&file.path).is_none() && !is_script
}

/// An archive is taken as a folder of its name.
fn files_in(
    upload: &Upload,
    lister: &mut Lister,
    allowance: &mut Allowance,
) -> Result<Vec<File>, IntakeError> {
    let mut tree = Tree::from([(upload.name.clone(), upload.node.clone())]);
    lister.open_archives(&mut tree, 0);
    let mut files = Vec::new();
    for (path, node) in tree[&upload.name].with_all_inside(Path::new(&upload.name)) {
        match node {
            Node::File(place) => {
                let file = fs::File::open(place).map_err(|error| about(&path, error.into()))?;
                files.extend(File::new(path, &allowance.read(file)?));
            }
            Node::Folder(_) if path == Path::new(&upload.name) => {}
            Node::Folder(_) => allowance.spend(0)?,
            Node::Unreadable(cause) => {
                let cause = cause.clone();
                return Err(about(&path, IntakeError::Unlisted { cause }));
            }
        }
    }
    Ok(files)
}

/// Fails if all the work may be in an archive that we cannot unpack.
fn refuse_foreign_archive(files: &[File]) -> Result<(), IntakeError> {
    let mut latest = files.iter().filter(|file| !file.is_superseded);
    let has_source = latest.clone().any(|file| file.language().is_some());
    match latest.find(|file| archive::is_foreign(file.name())) {
        Some(file) if !has_source => Err(about(&file.path, IntakeError::OtherArchive)),
        _ => Ok(()),
    }
}

fn about(path: &Path, cause: IntakeError) -> IntakeError {
    if path.as_os_str().is_empty() {
        return cause;
    }
    IntakeError::Within {
        path: path.to_owned(),
        cause: Box::new(cause),
    }
}
