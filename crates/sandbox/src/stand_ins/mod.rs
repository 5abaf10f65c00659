//! A confined run can change no file's mode, since Landlock could not keep that to its own files.
//! But a linker must make its output executable. So runs find a `chmod` and a linker of ours,
//! which replace the file by a copy that is executable from the start.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::folder::write_executable;

/// GCC takes a `real-ld` before any `ld` that came with it. Other compilers look for `ld`.
const LINKER_NAMES: [&str; 2] = ["ld", "real-ld"];

/// The folder of the stand-ins, and the linker that they stand in for.
#[derive(Debug)]
pub(crate) struct StandIns {
    pub(crate) folder: PathBuf,
    linker: PathBuf,
}

impl StandIns {
    /// Writes them into a new folder in `parent`. The real linker is looked for on `path`.
    pub(crate) fn write(parent: &Path, path: &[PathBuf]) -> io::Result<Self> {
        let folder = parent.join("stand-ins");
        fs::create_dir(&folder)?;
        write_executable(&folder.join("chmod"), include_bytes!("chmod.sh"))?;
        let mut linkers = path.iter().map(|place| place.join("ld"));
        let linker = linkers.find(|file| file.is_file());
        if linker.is_some() {
            for name in LINKER_NAMES {
                write_executable(&folder.join(name), include_bytes!("ld.sh"))?;
            }
        }
        Ok(Self {
            folder,
            linker: linker.unwrap_or_default(),
        })
    }

    /// The variables that lead a compiler to our linker, and that linker to the real one.
    pub(crate) fn variables(&self) -> [(&'static str, OsString); 2] {
        [
            ("COMPILER_PATH", self.folder.clone().into()),
            ("REAL_LD", self.linker.clone().into()),
        ]
    }
}
