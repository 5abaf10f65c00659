//! Building C and C++.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::program::{Compiler, Launch, Object};
use super::site::{Site, command};
use crate::files::{File, Files};
use crate::language::Language;
use crate::obstacle::BuildError;

/// Homework may need a newer standard than the compiler's default, or an older one.
const FOR_CPP: [Compiler; 6] = [
    Compiler::cpp(""),
    Compiler::cpp("-std=gnu++2a"),
    Compiler::cpp("-std=gnu++2b"),
    Compiler::cpp("-std=gnu++2c"),
    Compiler::cpp("-std=gnu++14"),
    Compiler::cpp("-std=gnu++98"),
];
/// From version 14 on, GCC refuses what it used to warn of, unless it is told to be permissive.
const FOR_C: [Compiler; 5] = [
    Compiler::c(""),
    Compiler::c("-std=gnu17 -fpermissive"),
    Compiler::c("-std=gnu2x"),
    Compiler::c("-std=gnu89"),
    Compiler::cpp(""),
];

/// The other sources go into a library, from which the linker takes what it needs. So a spare file
/// does no harm, even if it is broken, has a `main` of its own or was included.
pub(super) fn build(site: &Site, main: &File, files: &Files) -> Result<Launch, BuildError> {
    let object = compile(site, main, files)?;
    let executable = site.new_output("exe");
    let mut link = command("g++ -pthread -o", [&executable, &object.file]);
    let mut objects = vec![object];
    let helpers = helpers_of(main, files);
    match site.run_tool(link.clone()) {
        Err(BuildError::DoesNotCompile { .. }) if !helpers.is_empty() => {
            let library = Library::of(site, &helpers, files)?;
            objects.extend(library.objects);
            link.push(library.file.into());
            site.run_tool(link)
                .map_err(|error| error.or_earlier(library.first_error))?;
        }
        outcome => outcome?,
    }
    Ok(Launch::Linked {
        executable,
        objects,
    })
}

/// Those of a program's helpers that compile.
struct Library {
    file: PathBuf,
    /// All but those with a `main` of their own.
    objects: Vec<Object>,
    /// The first error in one of the others, which may be why the linker misses something.
    first_error: Option<BuildError>,
}

impl Library {
    fn of(site: &Site, helpers: &[&File], files: &Files) -> Result<Self, BuildError> {
        let mut library = Self {
            file: site.new_output("a"),
            objects: Vec::new(),
            first_error: None,
        };
        let mut archive = command("ar rcs", [&library.file]);
        for helper in helpers {
            match compile(site, helper, files) {
                Ok(object) => {
                    archive.push(object.file.clone().into());
                    if !Language::C.has_main(&helper.text) {
                        library.objects.push(object);
                    }
                }
                Err(obstacle @ BuildError::Machine(_)) => return Err(obstacle),
                // What the linker misses is not in another program.
                Err(_) if Language::C.has_main(&helper.text) => {}
                Err(error) => library.first_error = library.first_error.or(Some(error)),
            }
        }
        site.run_tool(archive)?;
        Ok(library)
    }
}

/// The linker takes the first that has what it needs: so given files come first, then the nearest,
/// and `pile.cc` before `pile_old.cc`.
fn helpers_of<'a>(main: &File, files: &'a Files) -> Vec<&'a File> {
    let others = files
        .sources_in(Language::C)
        .filter(|other| other.path != main.path);
    let is_repeated_gift = |other: &&File| other.is_given && other.folder() != main.folder();
    let helpers = others.filter(|other| !is_repeated_gift(other));
    helpers
        .sorted_by_key(|helper| rank_of(helper, main))
        .collect()
}

/// A lower rank is a likelier `helper` for `main`.
fn rank_of(helper: &File, main: &File) -> impl Ord + use<> {
    let is_a_program = Language::C.has_main(&helper.text);
    let is_students = !helper.is_given;
    let distance = Reverse(nearness(main, helper.folder()));
    (
        is_a_program,
        helper.is_superseded,
        is_students,
        distance,
        helper.name().len(),
    )
}

/// How many of the folders above `file` are above `folder` too.
fn nearness(file: &File, folder: &Path) -> usize {
    file.folder()
        .iter()
        .zip(folder)
        .take_while(|(one, other)| one == other)
        .count()
}

fn compile(site: &Site, source: &File, files: &Files) -> Result<Object, BuildError> {
    if let Some(known) = site.objects.borrow().get(&source.path) {
        return Ok(known.clone());
    }
    let built = try_each_way(site, source, files)?;
    site.objects
        .borrow_mut()
        .insert(source.path.clone(), built.clone());
    Ok(built)
}

/// The error is that of the first compiler, which is the one that the student is likeliest to see.
fn try_each_way(site: &Site, source: &File, files: &Files) -> Result<Object, BuildError> {
    let is_c = source
        .path
        .extension()
        .is_some_and(|extension| extension == "c");
    let compilers: &[Compiler] = if is_c { &FOR_C } else { &FOR_CPP };
    let code = files
        .all()
        .iter()
        .filter(|file| Language::of_code(&file.path).is_some());
    let folders = code.flat_map(|file| file.folder().ancestors()).unique();
    let folders = folders
        .sorted_by_key(|folder| Reverse(nearness(source, folder)))
        .collect_vec();

    let file = site.new_output("o");
    let mut first_error = None;
    for &compiler in compilers {
        let mut words = command(
            &format!("{compiler} -x {} -w -c -o", compiler.language),
            [&file, &source.as_argument()],
        );
        for folder in &folders {
            // Unlike -I, these let no `time.h` of the student's hide the system's <time.h>.
            let folder = Path::new(".").join(folder);
            words.extend(command("-iquote", [&folder]));
            words.extend(command("-idirafter", [&folder]));
        }
        match site.run_tool(words) {
            Ok(()) => {
                return Ok(Object {
                    source: source.path.clone(),
                    file,
                    compiler,
                });
            }
            Err(obstacle @ BuildError::Machine(_)) => return Err(obstacle),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.expect("there is a way to try"))
}
