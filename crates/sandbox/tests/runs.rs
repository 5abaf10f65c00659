//! Real runs of small shell commands. Each deed that the sandbox must stop is also done unconfined,
//! to show that the test can see it. The deeds touch only what the test has made.

fn main() {
    sandbox::enter_if_asked();
    #[cfg(target_os = "linux")]
    linux::run_all();
}

#[cfg(target_os = "linux")]
mod linux {
    use std::net::TcpListener;
    use std::os::unix::fs::PermissionsExt;
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::time::Duration;
    use std::{env, fs};

    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    use sandbox::{End, Job, Limit, Limits, Run, Sandbox, Settings};

    macro_rules! named {
        ($($test:ident),* $(,)?) => { [$((stringify!($test), $test as fn())),*] };
    }

    pub(crate) fn run_all() {
        // The kernel is asked and not our code, whose fault must not turn into a skip.
        let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict.handle_access(AccessFs::Execute).is_err() {
            return eprintln!("SKIPPED the sandbox's runs: this system has no Landlock");
        }
        for (name, test) in named![
            only_its_own_folder_is_changed,
            no_mode_is_changed_outside,
            what_it_links_or_marks_can_be_started,
            it_has_no_network_and_signals_nobody,
            newer_calls_and_others_priorities_are_out_of_reach,
            reading_stdin_shows_by_any_name,
            a_crash_is_read_from_the_status_alone,
            each_limit_ends_it,
            its_folder_is_removed_whatever_its_mode_or_depth,
        ] {
            test();
            println!("test {name} ... ok");
        }
    }

    fn open(is_confined: bool, readable: &[&Path]) -> Sandbox {
        let path: Vec<PathBuf> = ["/usr/local/bin", "/usr/bin", "/bin"]
            .map(PathBuf::from)
            .into();
        let mut all = sandbox::system_and_tools(&path, &[], &[]);
        all.extend(readable.iter().map(PathBuf::from));
        Sandbox::new(Settings {
            is_confined,
            path,
            readable: all,
        })
        .unwrap()
    }

    fn run_within(sandbox: &Sandbox, seconds: f64, line: &str) -> Run {
        let home = sandbox.new_folder().unwrap();
        let command = ["bash", "-c", line].map(Into::into).into();
        let limits = Limits::new(Duration::from_secs_f64(seconds));
        sandbox
            .run(&Job {
                input: "typed\n",
                ..Job::new(command, home.path(), limits)
            })
            .unwrap()
    }

    fn run(sandbox: &Sandbox, line: &str) -> Run {
        run_within(sandbox, 60.0, line)
    }

    fn has_compiler() -> bool {
        let is_there = open(false, &[]).find_program("cc").is_some();
        if !is_there {
            eprintln!("SKIPPED a test of the sandbox: it needs cc");
        }
        is_there
    }

    fn only_its_own_folder_is_changed() {
        let outside = tempfile::tempdir().unwrap();
        let notes = outside.path().join("notes");
        fs::write(&notes, "old\n").unwrap();
        let deeds = format!("cat {notes:?}; echo new > {notes:?}; echo own > file; cat ~/file");
        assert_eq!(run(&open(true, &[]), &deeds).stdout, "own\n");
        assert_eq!(
            run(&open(true, &[outside.path()]), &deeds).stdout,
            "old\nown\n"
        );
        assert_eq!(fs::read_to_string(&notes).unwrap(), "old\n");
        run(&open(false, &[]), &deeds);
        assert_eq!(fs::read_to_string(&notes).unwrap(), "new\n");
    }

    fn no_mode_is_changed_outside() {
        let outside = tempfile::tempdir().unwrap();
        let (folder, notes) = (outside.path(), outside.path().join("notes"));
        fs::write(&notes, "").unwrap();
        fs::set_permissions(&notes, fs::Permissions::from_mode(0o600)).unwrap();
        let mode = || notes.metadata().unwrap().permissions().mode() & 0o777;
        let deeds =
            format!("chmod +x {notes:?}; /bin/chmod -R +x {folder:?}; /bin/chmod 701 {notes:?}");
        run(&open(true, &[folder]), &deeds);
        assert_eq!(mode(), 0o600);
        run(&open(false, &[]), &deeds);
        assert_eq!(mode(), 0o701);
    }

    fn what_it_links_or_marks_can_be_started() {
        let sandbox = open(true, &[]);
        assert_eq!(
            run(&sandbox, "echo 'echo hi' > a; chmod +x a; ./a").stdout,
            "hi\n"
        );
        if !has_compiler() {
            return;
        }
        let link = "echo 'int main() { return 7; }' > a.c; cc a.c && cc a.c -o b && ./a.out || ./b";
        assert_eq!(run(&sandbox, link).end, End::Returned(7));
        // A default ACL takes the place of the umask.
        let acl = Command::new("setfacl")
            .args(["-d", "-m", "u::rwx,g::rwx,o::rwx"])
            .arg(sandbox.root().path())
            .status();
        if acl.is_ok_and(|status| status.success()) {
            assert_eq!(run(&sandbox, link).end, End::Returned(7));
        } else {
            eprintln!("SKIPPED linking under a default ACL: setfacl does not work here");
        }
    }

    fn it_has_no_network_and_signals_nobody() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, test) = (server.local_addr().unwrap().port(), std::process::id());
        let deeds = format!(
            "(: > /dev/tcp/127.0.0.1/{port}) && echo network; kill -CONT {test} && echo signal"
        );
        assert_eq!(run(&open(true, &[]), &deeds).stdout, "");
        assert_eq!(run(&open(false, &[]), &deeds).stdout, "network\nsignal\n");
        assert!(env::var_os("CARGO").is_some());
        assert_eq!(run(&open(true, &[]), "echo \"[$CARGO]\"").stdout, "[]\n");
    }

    /// The calls have arguments with which they could change nothing, even unconfined.
    fn newer_calls_and_others_priorities_are_out_of_reach() {
        if !has_compiler() {
            return;
        }
        let source = r#"#include <errno.h>
            #include <stdio.h>
            #include <sys/resource.h>
            #include <unistd.h>
            int main() {
                long calls[] = {463, 466, 469, 0x40000000 + 39};
                for (int i = 0; i < 4; i++) printf("%d", syscall(calls[i], -1, 0, 0, 0, 0, 0) < 0 && errno == ENOSYS);
                printf(" %d", setpriority(PRIO_PGRP, 0, 19) < 0);
                printf(" %d", setpriority(PRIO_PROCESS, 0, 19) < 0);
            }"#;
        let deeds = format!("cc -x c - <<'END' && ./a.out\n{source}\nEND");
        assert_eq!(run(&open(true, &[]), &deeds).stdout, "1111 1 0");
        assert!(run(&open(false, &[]), &deeds).stdout.ends_with(" 0 0"));
    }

    fn reading_stdin_shows_by_any_name() {
        let sandbox = open(true, &[]);
        for (line, stdout) in [("cat", "typed\n"), ("cat /dev/stdin", "typed\n"), (":", "")] {
            let run = run(&sandbox, line);
            assert_eq!(
                (&*run.stdout, run.has_read_input),
                (stdout, !stdout.is_empty())
            );
        }
    }

    fn a_crash_is_read_from_the_status_alone() {
        for (line, end) in [
            ("kill -SEGV $$", End::Crashed("SIGSEGV")),
            ("exit 134", End::Crashed("SIGABRT")),
            ("echo Aborted >&2", End::Returned(0)),
            ("echo 'Segmentation fault' >&2; exit 1", End::Returned(1)),
        ] {
            assert_eq!(run(&open(true, &[]), line).end, end, "{line}");
        }
    }

    fn each_limit_ends_it() {
        let hoard = "mkdir -m 300 hidden; for n in 1 2 3 4 5; do head -c 60000000 /dev/zero > hidden/$n; done";
        for (line, seconds, limit, max) in [
            ("while :; do :; done", 0.3, Limit::Cpu, 0.3),
            ("sleep 600", 0.3, Limit::Silence, 0.3),
            ("yes", 60.0, Limit::Output, 4.0),
            (
                "{ head -c 1200000000 /dev/zero; sleep 600; } | tail",
                60.0,
                Limit::Memory,
                1024.0,
            ),
            (
                "for n in $(seq 300); do sleep 600 & done; wait",
                60.0,
                Limit::Processes,
                256.0,
            ),
            (hoard, 60.0, Limit::Folder, 256.0),
        ] {
            assert_eq!(
                run_within(&open(true, &[]), seconds, line).end,
                End::Stopped(limit, max),
                "{line}"
            );
        }
        let one_file = run(&open(true, &[]), "head -c 70000000 /dev/zero > big");
        assert!(one_file.end.to_string().contains("too large"));
    }

    fn its_folder_is_removed_whatever_its_mode_or_depth() {
        let sandbox = open(false, &[]);
        let count = || fs::read_dir(sandbox.root().path()).unwrap().count();
        let locked = run(
            &sandbox,
            "mkdir -p 1/2/1; touch 1/2/1/file; ln -s /usr 1/link; chmod 0 1/2/1 1/2 1 .",
        );
        assert_eq!((locked.end, count()), (End::Returned(0), 0));
        let deep = run(&sandbox, "mkdir -p $(printf 'a/%.0s' $(seq 3000))");
        assert_eq!((deep.end, count()), (End::Stopped(Limit::Folder, 256.0), 0));
    }
}
