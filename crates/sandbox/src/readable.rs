//! What a run may read: the system, the tools on PATH, and its program's own folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

const SYSTEM: [&str; 14] = [
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr",
    "/etc",
    "/opt",
    "/nix/store",
    "/snap",
    "/proc",
    "/sys",
    "/dev/random",
    "/dev/urandom",
];
/// What any tool on PATH may need beside its `bin`. The rest may be private, as in `~/.cargo`.
const BESIDE_BIN: [&str; 5] = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// These need all of their installation, wherever a link on PATH leads.
const TOOLS: [&str; 9] = [
    "g++", "gcc", "clang", "python3", "python", "java", "node", "ruby", "perl",
];

/// What every run may read. None of it holds a submission, the home folder or the current one.
pub(crate) fn for_all(path: &[PathBuf], submissions: &[PathBuf]) -> Vec<PathBuf> {
    let own = [
        env::home_dir(),
        env::current_dir().ok(),
        Some(env::temp_dir()),
    ];
    let mut private: Vec<PathBuf> = own.iter().flatten().flat_map(fs::canonicalize).collect();
    private.extend(submissions.iter().flat_map(fs::canonicalize));
    // What only its owner may read matters when we run as root.
    #[cfg(unix)]
    for entry in WalkDir::new("/etc").into_iter().flatten() {
        let mode = entry
            .metadata()
            .map(|about| std::os::unix::fs::MetadataExt::mode(&about));
        if mode.is_ok_and(|mode| mode & 0o004 == 0) {
            private.push(entry.into_path());
        }
    }

    let mut tools: Vec<PathBuf> = Vec::new();
    for bin in path {
        tools.push(bin.clone());
        tools.extend(BESIDE_BIN.map(|name| bin.with_file_name(name)));
        for tool in TOOLS.iter().flat_map(|name| bin.join(name).canonicalize()) {
            tools.extend(tool.ancestors().nth(2).map(Path::to_owned));
        }
    }
    let mut readable: Vec<PathBuf> = tools.iter().flat_map(fs::canonicalize).collect();
    readable.retain(|tool| !private.iter().any(|path| path.starts_with(tool)));
    for root in SYSTEM.iter().flat_map(fs::canonicalize) {
        // Working in /usr itself must not hide the system.
        private.retain(|path| *path != root);
        add_all_but(&private, root, &mut readable);
    }
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    readable
}

/// The folder of `program`, unless it holds another submission or the home folder.
pub(crate) fn own_folder(program: &Path, submissions: &[PathBuf]) -> Option<PathBuf> {
    let place = |file: &Path| {
        std::path::absolute(file)
            .ok()?
            .parent()?
            .canonicalize()
            .ok()
    };
    let folder = place(program)?;
    let others = submissions
        .iter()
        .filter(|other| *other != program)
        .map(|other| place(other));
    let home = env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_shared = others
        .chain([home])
        .flatten()
        .any(|path| path.starts_with(&folder));
    (!is_shared).then_some(folder)
}

/// Landlock can only allow, so a folder with something private in it is allowed piece by piece.
fn add_all_but(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    if !private.iter().any(|other| other.starts_with(&path)) {
        readable.push(path);
    } else if !private.contains(&path) {
        let entries = WalkDir::new(path)
            .min_depth(1)
            .max_depth(1)
            .into_iter()
            .flatten();
        for entry in entries.filter(|entry| !entry.path_is_symlink()) {
            add_all_but(private, entry.into_path(), readable);
        }
    }
}
