//! Running a student's script, and noting what it hands to one of their programs.

mod stand_in;

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use itertools::Itertools;

use crate::build::Program;
use crate::files::File;
use crate::language::extension_of;
use crate::obstacle::Obstacle;
use crate::outside;
use crate::run::Run;
use crate::shebang::Shebang;
use crate::work::Work;

pub(crate) use stand_in::{Call, WatchedProgram};

/// A script may take this many times the CPU time and the output of one game.
const SCRIPT_SCALE: u32 = 24;
/// bash calls this function for each command that it cannot find. It is read through BASH_ENV.
const NOTE_MISSING_COMMANDS: &str = r#"command_not_found_handle() {
    echo "$1" >>"$NOTES/missing"
    echo "$1: command not found" >&2
    return 127
}
"#;

/// One run of a script.
#[derive(Clone, Debug)]
pub(crate) struct ScriptRun {
    /// The script's path within the submission.
    pub(crate) name: String,
    /// What it printed, and how it ended.
    pub(crate) run: Run,
    /// Each of its calls of the program that was watched.
    pub(crate) calls: Vec<Call>,
    /// The first command, module or header that it needed and that this machine does not have.
    pub(crate) missing: Option<String>,
    /// Whether it is in Python, and so may import a program instead of calling it.
    pub(crate) may_import: bool,
}

impl ScriptRun {
    /// The lines that it printed, without those that it passed on from the watched program.
    pub(crate) fn own_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.run.stdout.lines().map(str::trim);
        lines.filter(|line| self.calls.iter().all(|call| !call.output.contains(line)))
    }
}

/// Runs `script` in a fresh copy of `work`. `programs` are those that it may build.
pub(crate) fn run(
    work: &Work,
    script: &File,
    watched: &WatchedProgram,
    programs: &[&Program],
) -> Result<ScriptRun, Obstacle> {
    let home = work.new_home()?;
    // Hidden, so that the script's `rm *` and `cat *` pass it by.
    let notes = home.path().join(".notes");
    fs::create_dir(&notes)?;
    let start_up = notes.join("start-up");
    fs::write(&start_up, NOTE_MISSING_COMMANDS)?;
    write_compilers(work, programs, &notes)?;

    let temporary = home.path().join(".tmp");
    fs::create_dir(&temporary)?;
    let text = with_own_tmp(&script.text, &temporary, work.machine.sandbox.root().path());
    fs::write(home.path().join(&script.path), &text)?;

    let mut command = interpreter_of(script);
    let is_in_python = command[0] == "python3";
    command.push(Path::new(".").join(script.name()).into());
    let mut job = work.job(command, &home, script.folder());
    job.limits.cpu *= SCRIPT_SCALE;
    job.limits.output_mib *= SCRIPT_SCALE;
    // Many courses' machines have the current folder on PATH.
    job.path = vec![notes.clone(), ".".into()];
    job.variables = watched.put_stand_in(work, home.path(), &notes)?;
    job.variables.extend([
        ("NOTES", notes.clone().into()),
        ("BASH_ENV", start_up.into()),
        ("CPATH", work.machine.given.folder.clone().into()),
    ]);

    let mut run = work.run_job(job)?;
    run.outside_path = work.first_out_of_reach(outside::paths_in_script(&text, script.folder()));
    Ok(ScriptRun {
        name: script.path.display().to_string(),
        calls: Call::all_in(&read_note(&notes.join("calls"))),
        missing: first_missing_command(work, &notes)
            .or_else(|| work.missing_in(&run.all_printed())),
        run,
        may_import: is_in_python,
    })
}

/// The `text` of a script, in which `/tmp` means a `folder` of its run's own. The paths that we have
/// put there start with `our_root`, which may lie in `/tmp` too.
fn with_own_tmp(text: &str, folder: &Path, our_root: &Path) -> String {
    const TMP: &str = "/tmp";
    let is_in_a_name = |character: char| character.is_alphanumeric() || "._".contains(character);
    let mut changed = String::new();
    let mut copied = 0;
    for (at, _) in text.match_indices(TMP) {
        let end = at + TMP.len();
        let goes_on_a_path =
            text[..at].ends_with(|last| is_in_a_name(last) || "})~".contains(last));
        let is_longer_name = text[end..].starts_with(|next| is_in_a_name(next) || next == '-');
        let is_ours = text[at..].starts_with(&*our_root.to_string_lossy());
        if !goes_on_a_path && !is_longer_name && !is_ours {
            changed += &text[copied..at];
            changed += &folder.to_string_lossy();
            copied = end;
        }
    }
    changed + &text[copied..]
}

/// A program that the script failed to build is missing too, but not from this machine.
fn first_missing_command(work: &Work, notes: &Path) -> Option<String> {
    for command in read_note(&notes.join("missing")).lines() {
        let is_students = work.files.own().any(|file| file.stem() == command);
        if !is_students {
            return Some(command.to_owned());
        }
    }
    None
}

/// The interpreter is looked for by its name, since it may lie elsewhere on the student's machine.
fn interpreter_of(script: &File) -> Vec<OsString> {
    let extension = extension_of(&script.path);
    let by_extension = Shebang {
        interpreter: &extension,
        flags: Vec::new(),
    };
    let has_shebang = script.text.starts_with("#!");
    let Shebang { interpreter, flags } = Shebang::of(&script.text).unwrap_or(by_extension);
    let interpreter = match interpreter {
        "py" => "python3",
        python if python.starts_with("python") && !python.starts_with("python2") => "python3",
        // Where the script was written, sh may be bash.
        "sh" => "bash",
        other if has_shebang || other.ends_with("sh") => other,
        _ => "bash",
    };
    [interpreter]
        .into_iter()
        .chain(flags)
        .map(OsString::from)
        .collect()
}

/// Where a program needed another standard, the script's own compiler gets that one too.
fn write_compilers(work: &Work, programs: &[&Program], folder: &Path) -> io::Result<()> {
    let compilers = programs
        .iter()
        .flat_map(|program| program.special_compilers());
    for compiler in compilers.unique_by(|compiler| compiler.name) {
        let Some(real) = work.machine.sandbox.find_program(compiler.name) else {
            continue;
        };
        let real = cli::shell_word(&real);
        let wrapper = format!(
            "#!/usr/bin/env bash\nexec {real} {} \"$@\"\n",
            compiler.flags
        );
        for name in [compiler.name, compiler.alias] {
            sandbox::write_executable(&folder.join(name), wrapper.as_bytes())?;
        }
    }
    Ok(())
}

/// The script could have put anything in a note's place, so only a plain file is read.
fn read_note(note: &Path) -> String {
    let is_file = note.symlink_metadata().is_ok_and(|about| about.is_file());
    let bytes = if is_file {
        fs::read(note).unwrap_or_default()
    } else {
        Vec::new()
    };
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tmp_means_a_folder_of_the_runs_own() {
        let text = "cd /tmp; a >/tmp/x ${T:-/tmp}/y ./tmp ~/tmp $D/tmp /tmpl /tmp/ours/card.cc";
        assert_eq!(
            with_own_tmp(text, Path::new("/own"), Path::new("/tmp/ours")),
            "cd /own; a >/own/x ${T:-/own}/y ./tmp ~/tmp $D/tmp /tmpl /tmp/ours/card.cc"
        );
    }

    #[test]
    fn a_script_is_run_by_the_interpreter_that_it_names() {
        for (name, text, command) in [
            ("script", "echo", "bash"),
            ("script.txt", "echo", "bash"),
            ("script.csh", "echo", "csh"),
            ("script.py", "print()", "python3"),
            ("script", "#! /bin/sh -e\r\n", "bash -e"),
            ("script.sh", "#!/opt/local/bin/tcsh -f", "tcsh -f"),
            ("script", "#!/usr/bin/env -S python -u", "python3 -u"),
        ] {
            let script = File::new(name, text.as_bytes()).unwrap();
            assert_eq!(interpreter_of(&script).join(" ".as_ref()), command);
        }
    }
}
