//! Runs shell commands in a scratch folder, with freshly built programs on the path.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const PROGRAMS: [&str; 3] = ["clock_solitaire", "stats", "triangle_piles"];

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Cargo builds no other package's binaries for a test, so ask it to, and where it put them.
static BIN_DIR: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(given) = env::var_os("PROGRAMS_TO_TEST") {
        return given.into();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--workspace", "--bins", "--message-format=json"])
        .current_dir(root());
    let built = cargo.output().unwrap();
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let mut programs =
        messages.filter_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from));
    programs.next().unwrap().parent().unwrap().to_owned()
});

pub(crate) struct Shell(TempDir);

pub(crate) struct Outcome {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Shell {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let path = format!(
            "{}:{}/scripts:{}",
            BIN_DIR.display(),
            root().display(),
            env::var("PATH").unwrap()
        );
        let mut command = Command::new("bash");
        command
            .args(["-o", "pipefail", "-c", line])
            .current_dir(&self.0)
            .stdin(Stdio::null());
        command
            .env("PATH", path)
            .env("BIN_DIR", &*BIN_DIR)
            .env("ROOT", root());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome {
            code: output.status.code().unwrap(),
            stdout,
            stderr,
        }
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub(crate) fn out(&self, line: &str) -> String {
        let Outcome {
            code,
            stdout,
            stderr,
        } = self.run(line);
        assert_eq!(code, 0, "{line}\n{stdout}{stderr}");
        stdout
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.out(&format!("{line} --json"))).unwrap()
    }

    /// Checks each command's exit code, and that it prints only an error that has the text.
    #[track_caller]
    pub(crate) fn refuses(&self, cases: &[(&str, i32, &str)]) {
        for &(line, status, text) in cases {
            let Outcome {
                code,
                stdout,
                stderr,
            } = self.run(line);
            assert_eq!((code, stdout.as_str()), (status, ""), "{line}\n{stderr}");
            assert!(stderr.starts_with("Error: "), "{line}\n{stderr}");
            assert!(stderr.contains(text), "{line}\n{stderr}");
        }
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The names in a folder, hidden ones too, sorted and separated by spaces.
    pub(crate) fn list(&self, folder: &str) -> String {
        let entries = fs::read_dir(self.0.path().join(folder)).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names.join(" ")
    }
}

/// Written past the test runner, which would hide a plain print.
fn skip(what: &str, reason: &str) {
    io::stderr()
        .write_all(format!("SKIPPED {what}: {reason}\n").as_bytes())
        .unwrap();
}

/// Asks the kernel and not our program, whose fault must not turn into a skip.
pub(crate) fn can_confine(what: &str) -> bool {
    #[cfg(target_os = "linux")]
    {
        use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict.handle_access(AccessFs::Execute).is_ok() {
            return true;
        }
    }
    skip(what, "this system has no Landlock");
    false
}

/// How to run programs here.
pub(crate) fn run_flags() -> &'static str {
    if can_confine("confining a run") {
        "--run"
    } else {
        "--run --no-sandbox"
    }
}

pub(crate) fn has_tools(names: &str) -> bool {
    let has_all = Shell::new().run(&format!("hash {names}")).code == 0;
    if !has_all {
        skip("building sources", &format!("it needs {names}"));
    }
    has_all
}

/// What follows `label` on the first line that has it.
#[track_caller]
pub(crate) fn after<'a>(text: &'a str, label: &str) -> &'a str {
    let found = text
        .lines()
        .find_map(|line| Some(line.split_once(label)?.1));
    found.unwrap_or_else(|| panic!("no {label:?} in\n{text}"))
}

pub(crate) fn pid(child: &Child) -> Pid {
    Pid::from_raw(child.id() as i32)
}

pub(crate) fn numbers(list: &Value) -> Vec<u64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// The limit only keeps a broken program from hanging the tests.
#[track_caller]
pub(crate) fn wait_until(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(
            started.elapsed() < Duration::from_secs(300),
            "gave up waiting"
        );
        thread::sleep(Duration::from_millis(5));
    }
}
