//! Python is not built, but its syntax can be checked.

use std::path::Path;

use itertools::Itertools;

use super::program::Launch;
use super::site::{Site, command};
use crate::files::{File, Files};
use crate::obstacle::BuildError;

pub(super) fn build(site: &Site, main: &File, files: &Files) -> Result<Launch, BuildError> {
    // With -I, no file of the student's stands in for a module.
    site.run_tool(command("python3 -I -m py_compile", [&main.as_argument()]))?;
    Ok(as_module(main, files).unwrap_or(Launch::Python))
}

/// A source with a relative import runs only as a module, from the folder above its package.
fn as_module(main: &File, files: &Files) -> Option<Launch> {
    let has_relative_import = main.text.lines().any(|line| line.starts_with("from ."));
    if !has_relative_import {
        return None;
    }
    let mut above = main.folder().parent()?.ancestors();
    let root = above
        .find(|folder| !is_package(folder, files))
        .unwrap_or(Path::new(""));
    let module = main.path.strip_prefix(root).ok()?.with_extension("");
    Some(Launch::PythonModule {
        root: root.to_owned(),
        name: module.iter().map(|part| part.to_string_lossy()).join("."),
    })
}

fn is_package(folder: &Path, files: &Files) -> bool {
    files.get(&folder.join("__init__.py")).is_some()
}
