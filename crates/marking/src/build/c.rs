//! Building C and C++.

use std::cmp::Reverse;
use std::io;
use std::path::Path;

use itertools::Itertools;

use super::program::{Built, Launch};
use super::site::{Object, Site, command};
use crate::files::{File, Files};
use crate::language::Language;

/// One way to compile a source.
struct Attempt {
    compiler: &'static str,
    standard: Option<&'static str>,
}

const fn attempt(compiler: &'static str, standard: Option<&'static str>) -> Attempt {
    Attempt { compiler, standard }
}

/// Homework may need a newer standard than the compiler's default, or an older one.
const FOR_CPP: [Attempt; 4] = [
    attempt("g++ -x c++", None),
    attempt("g++ -x c++", Some("-std=gnu++2a")),
    attempt("g++ -x c++", Some("-std=gnu++14")),
    attempt("g++ -x c++", Some("-std=gnu++98")),
];
const FOR_C: [Attempt; 3] = [
    attempt("gcc", None),
    attempt("gcc -std=gnu89", None),
    attempt("g++ -x c++", None),
];

/// The other sources go into a library, from which the linker takes what it needs. So a spare file
/// does no harm, even if it is broken, has a `main` of its own or was included.
pub(super) fn build(site: &Site, main: &File, files: &Files) -> io::Result<Built<Launch>> {
    let object = match compile(site, main, files)? {
        Ok(object) => object,
        Err(error) => return Ok(Err(error)),
    };
    let executable = site.new_output("exe");
    let mut link = command("g++ -pthread -o", [&executable, &object.file]);
    let mut linked = site.run_tool(link.clone())?;
    let mut standard = object.standard;
    let helpers = helpers_of(main, files);
    if linked.is_err() && !helpers.is_empty() {
        let library = site.new_output("a");
        let mut archive = command("ar rcs", [&library]);
        let mut helper_error = None;
        for helper in helpers {
            match compile(site, helper, files)? {
                Ok(object) => {
                    standard = standard.or(object.standard);
                    archive.push(object.file.into());
                }
                // What the linker misses is not in another program.
                Err(_) if Language::C.has_main(&helper.text) => {}
                Err(error) => helper_error = helper_error.or(Some(error)),
            }
        }
        if site.run_tool(archive)?.is_ok() {
            link.push(library.into());
        }
        linked = site
            .run_tool(link)?
            .map_err(|error| helper_error.unwrap_or(error));
    }
    Ok(linked.map(|()| Launch::Linked {
        executable,
        standard,
    }))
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

fn compile(site: &Site, source: &File, files: &Files) -> io::Result<Built<Object>> {
    if let Some(known) = site.objects.borrow().get(&source.path) {
        return Ok(known.clone());
    }
    let built = try_each_way(site, source, files)?;
    site.objects
        .borrow_mut()
        .insert(source.path.clone(), built.clone());
    Ok(built)
}

/// The error is that of the first attempt, which is the one that the student is likeliest to see.
fn try_each_way(site: &Site, source: &File, files: &Files) -> io::Result<Built<Object>> {
    let is_c = source
        .path
        .extension()
        .is_some_and(|extension| extension == "c");
    let attempts: &[Attempt] = if is_c { &FOR_C } else { &FOR_CPP };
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
    for &Attempt { compiler, standard } in attempts {
        let mut words = command(
            &format!("{compiler} -w -c -o"),
            [&file, &source.as_argument()],
        );
        words.extend(standard.map(Into::into));
        for folder in &folders {
            // Unlike -I, these let no `time.h` of the student's hide the system's <time.h>.
            let folder = Path::new(".").join(folder);
            words.extend(command("-iquote", [&folder]));
            words.extend(command("-idirafter", [&folder]));
        }
        match site.run_tool(words)? {
            Ok(()) => return Ok(Ok(Object { file, standard })),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Ok(Err(first_error.unwrap_or_default()))
}
