//! Building Java.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use itertools::Itertools;
use walkdir::WalkDir;

use super::program::{JAVA_FLAGS, Launch};
use super::site::{Site, command};
use crate::files::{File, Files};
use crate::language::Language;
use crate::obstacle::{BuildError, Obstacle};

/// The name `main` as a class file holds it: a tag, its length and its letters.
const MAIN_IN_CLASS: &[u8] = b"\x01\x00\x04main";

pub(super) fn build(site: &Site, main: &File, files: &Files) -> Result<Launch, BuildError> {
    fs::write(site.path().join(&main.path), free_of_its_name(main))?;
    let classes = site.new_output("classes");
    fs::create_dir(&classes)?;
    // The root of its package is one of the folders above it.
    let roots = main
        .folder()
        .ancestors()
        .map(|folder| Path::new(".").join(folder));
    let roots = env::join_paths(roots).map_err(Obstacle::from)?;
    let mut javac = command(
        "javac -nowarn -encoding UTF-8 -d",
        [&classes, &main.as_argument()],
    );
    javac.extend(["-sourcepath".into(), roots]);
    javac.extend(JAVA_FLAGS.map(|flag| OsString::from(format!("-J{flag}"))));

    // Alone, it takes only the files that it needs, so a broken spare one does no harm.
    match site.run_tool(javac.clone()) {
        // But files that have lost their folders, as in a download, are found only by name.
        Err(alone @ BuildError::DoesNotCompile { .. }) => {
            let is_helper =
                |other: &&File| other.path != main.path && !needs_a_library(other, files);
            let helpers = files
                .sources_in(Language::Java)
                .filter(is_helper)
                .collect_vec();
            if helpers.is_empty() {
                return Err(alone);
            }
            javac.extend(helpers.iter().map(|helper| helper.as_argument().into()));
            site.run_tool(javac)
                .map_err(|error| error.or_earlier(alone))?;
        }
        outcome => outcome?,
    }
    let main_class = class_with_main(&classes, main).ok_or_else(|| BuildError::DoesNotCompile {
        first_error: format!("{} has no class with a main", main.name()),
    })?;
    Ok(Launch::Java {
        classes,
        main_class,
    })
}

/// The text of `source`, in which no class is public unless the file is named after it. A file is
/// often renamed as it is handed in. `java FILE` then still runs it, but javac would refuse it.
fn free_of_its_name(source: &File) -> String {
    let mut text = String::new();
    for line in source.text.split_inclusive('\n') {
        let is_misnamed = class_declared_in(line).is_some_and(|name| name != source.stem());
        if is_misnamed && let Some(without_public) = line.strip_prefix("public ") {
            text += without_public;
        } else {
            text += line;
        }
    }
    text
}

/// The name of the outer class that starts on `line`. An inner one is indented.
fn class_declared_in(line: &str) -> Option<&str> {
    let (_, rest) = line.strip_prefix("public")?.split_once(" class ")?;
    rest.split(|next: char| !next.is_alphanumeric() && next != '_')
        .next()
}

/// Whether `source` imports a package that is neither Java's nor the student's, as a test does.
fn needs_a_library(source: &File, files: &Files) -> bool {
    let imports = Language::Java.imports(&source.text);
    imports
        .iter()
        .any(|import| !import.starts_with("java") && !files.provide(Language::Java, import))
}

/// The class in `classes` that came from `source` and has a `main`, with its package. Of several,
/// that which is named like the file.
fn class_with_main(classes: &Path, source: &File) -> Option<String> {
    let mut found = Vec::new();
    for entry in WalkDir::new(classes)
        .sort_by_file_name()
        .into_iter()
        .flatten()
    {
        let bytes = fs::read(entry.path()).unwrap_or_default();
        if contains(&bytes, MAIN_IN_CLASS) && contains(&bytes, source.name().as_bytes()) {
            found.push(entry.path().strip_prefix(classes).ok()?.with_extension(""));
        }
    }
    let class = found
        .iter()
        .find(|class| class.ends_with(source.stem()))
        .or(found.first())?;
    Some(class.iter().map(|part| part.to_string_lossy()).join("."))
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
