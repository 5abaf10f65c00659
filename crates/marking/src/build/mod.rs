//! Building a source into a program, as its language expects.

mod c;
mod java;
mod program;
mod python;
mod recipe;
mod site;

use crate::files::{File, Files};
use crate::language::Language;
use crate::obstacle::BuildError;
pub(crate) use program::{Launch, Program};
pub(crate) use recipe::{Recipe, command_for};
pub(crate) use site::Site;

/// Builds `main` with the other `files`.
pub(crate) fn build(site: &Site, main: &File, files: &Files) -> Result<Program, BuildError> {
    let launch = match main.language().expect("only a source is built") {
        Language::C => c::build(site, main, files)?,
        Language::Python => python::build(site, main, files)?,
        Language::Java => java::build(site, main, files)?,
    };
    Ok(Program {
        file: main.path.clone(),
        launch,
    })
}
