//! Whether a folder or an archive is a class. That is decided by what it holds, never by its name.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::allowance::Allowance;
use super::archive;
use super::names::{System, SystemName};
use super::roster::{HandIn, Owner, add_upload};
use super::tree::{Node, Tree};
use crate::candidates;
use crate::files::{File, Files};
use crate::given::Given;
use crate::language::Language;
use crate::part::Part;

/// A student may keep a second program in a folder beside their first. So many are a class,
/// whatever lies around them.
const MIN_FOLDERS_OF_A_SURE_CLASS: usize = 3;
/// A longer file is data, and says nothing of whose folder it is in.
const MAX_CODE_BYTES: u64 = 1 << 20;
const FOLDERS_OF_TESTS: [&str; 2] = ["test", "tests"];

/// Splits classes into rows.
pub(super) struct Splitter<'a> {
    /// Those of the exercise, the game first.
    pub(super) parts: &'a [Part],
    pub(super) given: &'a Given,
}

/// One file or folder at the top of what may be a class.
struct Item<'a> {
    name: &'a str,
    node: &'a Node,
    path: PathBuf,
    system_name: Option<SystemName>,
    /// Its rows, if it is a class by itself, as a section is.
    rows: Option<Vec<HandIn>>,
}

impl Item<'_> {
    /// Whether it is a folder, or an archive whether or not that could be unpacked.
    fn is_container(&self) -> bool {
        !matches!(self.node, Node::File(_)) || archive::is_one(self.name)
    }

    /// Whether it is a plain file that may hold a program.
    fn is_loose_work(&self) -> bool {
        let is_source = matches!(self.node, Node::File(_)) && Language::of(&self.path).is_some();
        is_source || archive::is_one(self.name)
    }

    fn holds_named_students(&self) -> bool {
        let mut rows = self.rows.iter().flatten();
        rows.any(|row| row.student().is_some())
    }
}

impl Splitter<'_> {
    /// The rows of `node`, which lies at `path`. `None` if it is one student's work.
    pub(super) fn split(&self, path: &Path, node: &Node) -> Option<Vec<HandIn>> {
        let Node::Folder(tree) = node else {
            return None;
        };
        let items = self.items_of(path, tree);
        if is_download(&items) {
            Some(rows_of_download(items))
        } else {
            self.rows_of_folders(items)
        }
    }

    fn items_of<'a>(&self, folder: &Path, tree: &'a Tree) -> Vec<Item<'a>> {
        let mut items = Vec::new();
        for (name, node) in tree {
            if self.given.has(Path::new(name)) {
                continue;
            }
            let path = folder.join(name);
            let mut system_name = node.system_name(name);
            let is_students = system_name.as_ref().is_some_and(|of| !of.is_doubtful());
            let rows = if is_students {
                None
            } else {
                self.split(&path, node)
            };
            let rows = rows.filter(|rows| tree.len() == 1 || is_sure_class(rows));
            if rows.is_some() {
                system_name = None;
            }
            items.push(Item {
                name,
                node,
                path,
                system_name,
                rows,
            });
        }
        items
    }

    /// A row for each folder, if several have a program each.
    fn rows_of_folders(&self, items: Vec<Item>) -> Option<Vec<HandIn>> {
        let code = items.iter().map(code_in).collect_vec();
        let has_program = (0..items.len())
            .map(|index| self.has_program(&items[index], index, &code))
            .collect_vec();
        let programs = has_program.iter().filter(|&&has| has).count();
        let is_joined = (0..items.len())
            .filter(|&index| !has_program[index])
            .any(|index| self.joins_folders(&items[index], &code[index]));
        let holds_download = items.iter().any(Item::holds_named_students);
        let may_be_a_class = !is_joined || programs >= MIN_FOLDERS_OF_A_SURE_CLASS;

        // One student among many may have an `old` and a `new`. Sections all look like that.
        let classes = items.iter().filter(|item| item.rows.is_some()).count();
        let are_sections = 2 * classes > programs;
        let has_several_students = programs > 1 || are_sections || holds_download;
        if !may_be_a_class || !has_several_students {
            return None;
        }
        let mut rows = Vec::new();
        for item in items {
            let is_container = item.is_container();
            let is_split = are_sections || item.holds_named_students();
            match item.rows {
                Some(inner) if is_split => rows.extend(inner),
                _ => {
                    let owner = if is_container {
                        Owner::Unnamed
                    } else {
                        Owner::Nobody
                    };
                    rows.push(HandIn::whole(item.path, item.node.clone(), owner));
                }
            }
        }
        Some(rows)
    }

    /// Whether `item`, whose code is at `index` of all the `code`, is a folder that may hold the game.
    fn has_program(&self, item: &Item, index: usize, code: &[Files]) -> bool {
        let is_for_tests = FOLDERS_OF_TESTS.contains(&&*item.name.to_lowercase());
        let is_another_part = self.parts[1..].iter().any(|part| part.is_called(item.name));
        if !item.is_container() || is_for_tests || is_another_part {
            return false;
        }
        let nodes = item.node.with_all_inside(Path::new(""));
        let may_hide_one = nodes.iter().any(|(path, node)| match node {
            Node::File(_) => archive::is_foreign(&path.to_string_lossy()),
            Node::Folder(_) => false,
            Node::Unreadable(_) => true,
        });
        let has_game = candidates::may_hold(&code[index], &self.parts[0], self.parts);
        let has_no_source = code[index]
            .all()
            .iter()
            .all(|file| file.language().is_none());
        if has_no_source {
            may_hide_one
        } else {
            has_game && !is_library(item.name, index, code)
        }
    }

    /// Whether `item`, which holds this `code` and no game, may make one exercise of the folders
    /// beside it.
    fn joins_folders(&self, item: &Item, code: &Files) -> bool {
        let is_a_part = |name: &str| self.parts.iter().any(|part| part.is_called(name));
        let is_loose = !item.is_container();
        let mut files = code.all().iter();
        is_a_part(item.name)
            || files.any(|file| {
                is_a_part(file.stem()) || is_loose && candidates::may_build_or_run(file)
            })
    }
}

/// Whether the `items` bear a system's names. A student's own `games_5_100_log` looks like one of
/// Canvas's, so those must outweigh the other work.
fn is_download(items: &[Item]) -> bool {
    let names = items.iter().filter_map(|item| item.system_name.as_ref());
    if names.clone().any(|name| name.system != System::Canvas) {
        return true;
    }
    let (named, others): (Vec<&Item>, Vec<&Item>) =
        items.iter().partition(|item| item.system_name.is_some());
    let other_work = others.iter().filter(|item| item.is_loose_work()).count();
    let students = names
        .clone()
        .filter(|name| !name.is_doubtful())
        .unique_by(|name| (&name.student.name, &name.student.id))
        .count();
    let has_named_work = named.iter().any(|item| item.is_loose_work());
    let has_other_folder = others.iter().any(|item| item.is_container());
    if has_named_work {
        students >= other_work.max(1) || other_work == 0 && !has_other_folder
    } else {
        // All that was handed in may be links and documents.
        let different_names = names.unique_by(|name| &name.student.name).count();
        students > 0 && different_names > others.len()
    }
}

/// Whether these `rows` of one folder among others are not just a student's oddly named files.
fn is_sure_class(rows: &[HandIn]) -> bool {
    let by_canvas = rows
        .iter()
        .filter(|row| matches!(row.owner, Owner::Student(_, System::Canvas)));
    let (doubtful, sure): (Vec<&HandIn>, Vec<&HandIn>) =
        by_canvas.partition(|row| row.has_doubtful_names());
    sure.len() > 1 || sure.is_empty() && doubtful.is_empty()
}

fn rows_of_download(items: Vec<Item>) -> Vec<HandIn> {
    let mut rows = Vec::new();
    let mut others = Vec::new();
    for item in items {
        match (item.system_name, item.rows) {
            (Some(name), _) => add_upload(&mut rows, item.path, name, item.node.clone()),
            (None, Some(inner)) => others.extend(inner),
            (None, None) => others.push(HandIn::whole(item.path, item.node.clone(), Owner::Nobody)),
        }
    }
    rows.extend(others);
    rows
}

/// The short files in `item`, by their paths within it. Past the limit of a submission it is only a sample.
fn code_in(item: &Item) -> Files {
    let top = if item.is_container() { "" } else { item.name };
    let mut allowance = Allowance::SUBMISSION;
    let mut files = Vec::new();
    for (path, node) in item.node.with_all_inside(Path::new(top)) {
        let Node::File(place) = node else { continue };
        let may_be_code = candidates::may_be_code(&path);
        let is_short = || {
            place
                .metadata()
                .is_ok_and(|about| about.len() <= MAX_CODE_BYTES)
        };
        if may_be_code
            && is_short()
            && let Ok(file) = fs::File::open(place)
            && let Ok(bytes) = allowance.read(file)
        {
            files.extend(File::new(path, &bytes));
        }
    }
    Files::new(files)
}

/// Whether the folder of this `name`, whose code is at `index`, alone has what another one imports.
fn is_library(name: &str, index: usize, code: &[Files]) -> bool {
    // With more folders than a student has, this would only take time.
    const MAX_FOLDERS: usize = 20;
    if code.len() > MAX_FOLDERS {
        return false;
    }
    let others = [&code[..index], &code[index + 1..]];
    let others = others.into_iter().flatten().collect_vec();
    for language in [Language::Python, Language::Java] {
        let sources = others.iter().flat_map(|files| files.sources_in(language));
        for import in sources.flat_map(|source| language.imports(&source.text)) {
            let is_here = import == name || code[index].provide(language, &import);
            if is_here && !others.iter().any(|files| files.provide(language, &import)) {
                return true;
            }
        }
    }
    false
}
