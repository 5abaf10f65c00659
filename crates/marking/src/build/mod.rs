//! Building a source into a program, as its language expects.

mod c;
mod java;
mod program;
mod python;
mod site;

use std::io;

use crate::files::{File, Files};
use crate::language::Language;
pub use program::Program;
pub(crate) use program::{Built, Launch};
pub(crate) use site::Site;

/// Builds `main` with the other `files`. An error means that a tool could not be run.
pub(crate) fn build(site: &Site, main: &File, files: &Files) -> io::Result<Built> {
    let launch = match main.language() {
        Some(Language::C) => c::build(site, main, files)?,
        Some(Language::Python) => python::build(site, main, files)?,
        Some(Language::Java) => java::build(site, main, files)?,
        None => return Err(io::Error::other("it is no source")),
    };
    Ok(launch.map(|launch| Program {
        file: main.path.clone(),
        launch,
    }))
}
