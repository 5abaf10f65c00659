//! What a folder or an archive holds, in one form for both. Nothing of the user's is changed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::allowance::Allowance;
use super::archive::{self, Member};
use super::error::IntakeError;
use super::names::{System, SystemName};

/// An archive may hold an archive that holds one.
const MAX_NESTING: usize = 3;
/// No homework has so many folders one inside the other, and walking them takes stack.
const MAX_DEPTH: usize = 100;
/// macOS adds the first to an archive. The second holds the libraries of a Python environment.
const TOOLS_FOLDERS: [&str; 2] = ["__MACOSX", "site-packages"];

/// The things in one folder, by their names.
pub(super) type Tree = BTreeMap<String, Node>;

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// A plain file, whose bytes lie at this place.
    File(PathBuf),
    /// A folder, or an archive that has been unpacked. A link is an empty one.
    Folder(Tree),
    /// It cannot be read or unpacked, for this reason.
    Unreadable(String),
}

impl Node {
    /// What its `name` says in a download. An archive is a plain file, even once it is unpacked.
    pub(super) fn system_name(&self, name: &str) -> Option<SystemName> {
        let is_plain_file = !matches!(self, Self::Folder(_)) || archive::is_one(name);
        SystemName::of(name, is_plain_file)
    }

    /// All that is in it, itself too, each with its path if this node's is `path`.
    pub(super) fn with_all_inside(&self, path: &Path) -> Vec<(PathBuf, &Self)> {
        let mut nodes = vec![(path.to_owned(), self)];
        if let Self::Folder(tree) = self {
            for (name, node) in tree {
                nodes.extend(node.with_all_inside(&path.join(name)));
            }
        }
        nodes
    }
}

/// Whether a file or folder of this `name` is hidden, or has been filled by a tool.
pub(super) fn is_left_out(name: &str) -> bool {
    // A person's name may start with a dot. `._` starts what macOS adds beside each file.
    let is_by_moodle = SystemName::of(name, false).is_some_and(|of| of.system == System::Moodle);
    let is_hidden = name.starts_with("._") || name.starts_with('.') && !is_by_moodle;
    is_hidden || TOOLS_FOLDERS.contains(&name)
}

/// A name in any encoding as text. Bytes that are not UTF-8 are spelled out, so names stay distinct.
pub(super) fn name_from(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

/// Lists folders and unpacks archives, within one allowance.
pub(super) struct Lister<'a> {
    /// Each unpacked file goes here under a number, so no name in an archive can lead anywhere.
    scratch: &'a Path,
    unpacked_files: usize,
    allowance: Allowance,
    /// The full path of a folder that is passed over.
    skipped: Option<&'a Path>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(scratch: &'a Path, allowance: Allowance, skipped: Option<&'a Path>) -> Self {
        Self {
            scratch,
            unpacked_files: 0,
            allowance,
            skipped,
        }
    }

    /// What the folder or the archive at `path` holds. The archives in it are unpacked too, but for
    /// those that a system has put a student's name on: they have a limit of their own.
    pub(super) fn list(&mut self, path: &Path) -> Node {
        self.list_nested(path, 0)
    }

    fn list_nested(&mut self, path: &Path, nesting: usize) -> Node {
        let listed = if path.is_dir() {
            self.walk(path)
        } else {
            self.unpack(path)
        };
        match listed {
            Ok(mut tree) => {
                if nesting < MAX_NESTING {
                    self.open_archives(&mut tree, nesting + 1);
                }
                Node::Folder(tree)
            }
            Err(error) => Node::Unreadable(error.to_string()),
        }
    }

    /// Unpacks each archive in `tree` that has no student's name on it or above it.
    pub(super) fn open_archives(&mut self, tree: &mut Tree, nesting: usize) {
        for (name, node) in tree {
            let is_students = node.system_name(name).is_some_and(|of| !of.is_doubtful());
            match node {
                _ if is_students && self.allowance.is_for_a_download() => {}
                Node::Folder(inner) => self.open_archives(inner, nesting),
                Node::File(place) if archive::is_one(name) => {
                    *node = self.list_nested(place, nesting);
                }
                Node::File(_) | Node::Unreadable(_) => {}
            }
        }
    }

    fn walk(&mut self, folder: &Path) -> Result<Tree, IntakeError> {
        let folder = folder.canonicalize()?;
        let mut tree = Tree::new();
        let entries = WalkDir::new(&folder).min_depth(1).into_iter();
        let shown = entries.filter_entry(|entry| {
            let name = name_from(entry.file_name().as_encoded_bytes());
            !is_left_out(&name) && Some(entry.path()) != self.skipped
        });
        for entry in shown {
            self.allowance.spend(0)?;
            let (place, node) = match &entry {
                Ok(entry) if entry.file_type().is_file() => {
                    (entry.path(), Node::File(entry.path().to_owned()))
                }
                Ok(entry) => (entry.path(), Node::Folder(Tree::new())),
                Err(error) => {
                    let cause = error.io_error().map(io::Error::to_string);
                    let place = error.path().unwrap_or(&folder);
                    (place, Node::Unreadable(cause.unwrap_or_default()))
                }
            };
            let inner = place.strip_prefix(&folder).unwrap_or(place);
            let path: Vec<String> = inner
                .iter()
                .map(|name| name_from(name.as_encoded_bytes()))
                .collect();
            if let (true, Node::Unreadable(cause)) = (path.is_empty(), &node) {
                return Err(IntakeError::Unlisted {
                    cause: cause.clone(),
                });
            }
            insert(&mut tree, &path, node);
        }
        Ok(tree)
    }

    /// One student's damaged or oversized files cost no other student their row.
    fn unpack(&mut self, place: &Path) -> Result<Tree, IntakeError> {
        let mut tree = Tree::new();
        let mut by_student: BTreeMap<String, Allowance> = BTreeMap::new();
        let file = BufReader::new(File::open(place)?);
        archive::read(file, self.allowance, &mut |Member { path, content }| {
            // A folder that holds only hidden files is still there.
            let shown = path.iter().take_while(|name| !is_left_out(name)).count();
            let node = match content.filter(|_| shown == path.len()) {
                Some(content) => {
                    let mut for_this_file = Allowance::SUBMISSION;
                    let allowance = match student_id_in(&path) {
                        Some(id) => by_student.entry(id).or_insert(Allowance::SUBMISSION),
                        None => &mut for_this_file,
                    };
                    self.store(content, allowance)?
                }
                None => Node::Folder(Tree::new()),
            };
            insert(&mut tree, &path[..shown], node);
            Ok(())
        })?;
        Ok(tree)
    }

    /// Copies `content` into the scratch folder, unless it is damaged or past its `allowance`.
    fn store(
        &mut self,
        content: Result<&mut dyn Read, IntakeError>,
        allowance: &mut Allowance,
    ) -> Result<Node, IntakeError> {
        let bytes_before = allowance.bytes;
        let bytes = content.and_then(|content| allowance.read(content));
        self.allowance.spend(bytes_before - allowance.bytes)?;
        let bytes = match bytes {
            Ok(bytes) => bytes,
            Err(error) => return Ok(Node::Unreadable(error.to_string())),
        };
        self.unpacked_files += 1;
        let place = self.scratch.join(self.unpacked_files.to_string());
        fs::write(&place, bytes)?;
        Ok(Node::File(place))
    }
}

/// The ID of the student whom a system has named somewhere along `path`.
fn student_id_in(path: &[String]) -> Option<String> {
    let mut names = path.iter().filter_map(|name| SystemName::of(name, true));
    let sure_name = names.find(|name| name.system != System::Canvas || path.len() == 1)?;
    (!sure_name.is_doubtful()).then_some(sure_name.student.id)
}

/// Puts `node` at `path`, and makes the folders above it. An empty folder replaces nothing.
pub(super) fn insert(mut tree: &mut Tree, path: &[String], node: Node) {
    if path.len() > MAX_DEPTH {
        let cause = format!("it is past the limit of {MAX_DEPTH} folders, one inside the other");
        return insert(tree, &path[..MAX_DEPTH], Node::Unreadable(cause));
    }
    let Some((name, folders)) = path.split_last() else {
        return;
    };
    for folder in folders {
        let above = tree
            .entry(folder.clone())
            .or_insert_with(|| Node::Folder(Tree::new()));
        let Node::Folder(inner) = above else {
            *above = Node::Unreadable("it is both a file and a folder".to_owned());
            return;
        };
        tree = inner;
    }
    let is_known_folder = matches!(node, Node::Folder(_)) && tree.contains_key(name);
    if !is_known_folder {
        tree.insert(name.clone(), node);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_are_not_utf_8_stay_distinct() {
        let names = [&b"Jos\xe9"[..], b"Jos\xe8", "José".as_bytes()].map(name_from);
        assert_eq!(names, ["Jos%E9", "Jos%E8", "José"]);
    }

    #[test]
    fn a_dot_hides_all_but_a_students_name() {
        assert!(is_left_out(".git"));
        assert!(is_left_out("._A_1_assignsubmission_file"));
        assert!(!is_left_out(". B_1_assignsubmission_file"));
    }
}
