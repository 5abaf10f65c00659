//! Python is not built, but its syntax can be checked.

use std::io;

use super::program::{Built, Launch};
use super::site::{Site, command};
use crate::files::File;

pub(super) fn build(site: &Site, main: &File) -> io::Result<Built<Launch>> {
    // With -I, no file of the student's stands in for a module.
    let checked = site.run_tool(command("python3 -I -m py_compile", [&main.as_argument()]))?;
    Ok(checked.map(|()| Launch::Python))
}
