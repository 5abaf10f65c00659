//! What every run may read: the system, and the tools on PATH.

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
/// What a tool may need beside its `bin`. The rest may be private, as in `~/.local` or `~/.cargo`.
const BESIDE_BIN: [&str; 7] = [
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "jre",
    "pyvenv.cfg",
];
/// A folder named after a system, such as `x86_64-conda-linux-gnu`, holds a compiler's libraries.
const SYSTEM_IN_NAME: &str = "-linux-";

/// The system, and what the programs on `path` need. The `tools` are also followed to wherever
/// their links lead. None of it holds a `private` path, the home folder or the current one.
pub fn system_and_tools(path: &[PathBuf], tools: &[&str], private: &[PathBuf]) -> Vec<PathBuf> {
    let own = [
        env::home_dir(),
        env::current_dir().ok(),
        Some(env::temp_dir()),
    ];
    let named = own.iter().flatten().chain(private);
    let mut private: Vec<PathBuf> = named.flat_map(fs::canonicalize).collect();
    #[cfg(unix)]
    private.extend(secrets_in(Path::new("/etc")));

    let mut readable: Vec<PathBuf> = installations(path, tools)
        .iter()
        .flat_map(fs::canonicalize)
        .collect();
    readable.retain(|place| !holds_any(place, &private));
    for root in SYSTEM.iter().flat_map(fs::canonicalize) {
        // Working in /usr itself must not hide the system.
        private.retain(|path| *path != root);
        add_all_but(&private, root, &mut readable);
    }
    readable.sort();
    readable.dedup_by(|inner, outer| inner.starts_with(outer));
    readable
}

/// The files that only their owner may read. Landlock must hide those when we run as root.
#[cfg(unix)]
fn secrets_in(folder: &Path) -> Vec<PathBuf> {
    use std::os::unix::fs::MetadataExt;
    const READABLE_BY_ALL: u32 = 0o004;
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries
        .filter(|entry| {
            entry
                .metadata()
                .is_ok_and(|about| about.mode() & READABLE_BY_ALL == 0)
        })
        .map(walkdir::DirEntry::into_path)
        .collect()
}

fn installations(path: &[PathBuf], tools: &[&str]) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for bin in path {
        places.extend(installation_of(bin));
        for tool in tools.iter().flat_map(|name| bin.join(name).canonicalize()) {
            if let Some(own_bin) = tool.parent().filter(|folder| folder.ends_with("bin")) {
                places.extend(installation_of(own_bin));
            }
            places.push(tool);
        }
    }
    places
}

/// A folder of programs, and what they need beside it.
fn installation_of(bin: &Path) -> Vec<PathBuf> {
    let mut places = vec![bin.to_owned()];
    places.extend(BESIDE_BIN.map(|name| bin.with_file_name(name)));
    let beside = bin
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    for entry in beside {
        let is_named_after_a_system = entry.file_name().to_string_lossy().contains(SYSTEM_IN_NAME);
        if is_named_after_a_system && entry.path().join("bin").is_dir() {
            places.push(entry.path());
        }
    }
    places
}

fn holds_any(folder: &Path, paths: &[PathBuf]) -> bool {
    paths.iter().any(|path| path.starts_with(folder))
}

/// Landlock can only allow, so a folder with something private in it is allowed piece by piece.
fn add_all_but(private: &[PathBuf], path: PathBuf, readable: &mut Vec<PathBuf>) {
    if !holds_any(&path, private) {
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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_tool_opens_its_libraries_and_not_what_lies_beside_them() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        for folder in [
            "local/bin",
            "local/lib",
            "local/share",
            "kit/bin",
            "kit/lib",
            "kit/notes",
        ] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        fs::write(root.join("local/bin/own"), "").unwrap();
        fs::write(root.join("kit/bin/linked"), "").unwrap();
        std::os::unix::fs::symlink(root.join("kit/bin/linked"), root.join("local/bin/linked"))
            .unwrap();

        let mut readable = system_and_tools(&[root.join("local/bin")], &["own", "linked"], &[]);
        readable.retain(|path| path.starts_with(&root));
        assert_eq!(
            readable,
            ["kit/bin", "kit/lib", "local/bin", "local/lib"].map(|path| root.join(path))
        );
    }
}
