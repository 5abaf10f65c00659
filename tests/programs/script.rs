//! `proj1_script.sh`.

use std::os::unix::process::CommandExt;
use std::process::Stdio;

use nix::sys::signal::{Signal, killpg};

use crate::shell::{Shell, after, pid, wait_until};

#[test]
fn the_main_job_reports_1105_real_games() {
    let shell = Shell::new();
    let report = shell.out("proj1_script.sh");
    let seed = after(&report, "seed ");
    let games = shell.out(&format!("clock_solitaire simulate 1105 --seed {seed} -o -"));
    assert_eq!(shell.out("cd results; cat 5.txt 100.txt 1000.txt"), games);
    for (size, range) in [(5, "1-5"), (100, "6-105"), (1000, "106-1105")] {
        let figures = shell.out(&format!("stats results/{size}.txt"));
        assert!(
            report.contains(&format!("games {range} (results/{size}.txt)\n{figures}")),
            "{report}"
        );
    }
    assert!(report.contains("Mean: 9.6\nStandard deviation: 8.2365\n"));
}

#[test]
fn a_second_run_deletes_nothing_and_replaces_only_results() {
    let shell = Shell::new();
    let report = shell.out(
        "proj1_script.sh --seed=18446744073709551615 --out 'my out' --population +3 03 1.00e1 4",
    );
    assert!(report.contains("population"));
    assert_eq!(shell.list("my out"), "10.txt 3-2.txt 3.txt 4.txt");
    shell.out("cd 'my out'; echo 1 70 > 2.txt; echo 99 > 3.txt; proj1_script.sh --out . 3");
    shell.refuses(&[(
        "proj1_script.sh --out 'my out' 7 2",
        1,
        "2.txt is no plain file of results",
    )]);
    assert_eq!(shell.list("my out"), "10.txt 2.txt 3-2.txt 3.txt 4.txt");
    assert_eq!(shell.read("my out/3.txt").lines().count(), 3);
    assert_eq!(shell.read("my out/2.txt"), "1 70\n");
}

#[test]
fn failures_stop_it_with_a_message() {
    let shell = Shell::new();
    shell.out("mkdir fake; cd fake; printf '#!/bin/sh\nexit 9\n' | tee cargo clock_solitaire stats; chmod +x *");
    shell.refuses(&[
        ("proj1_script.sh 0", 2, "'0'"),
        ("proj1_script.sh 'a[$(touch hit)]'", 2, "size"),
        ("proj1_script.sh 1e30", 2, "limited"),
        ("proj1_script.sh --seed 18446744073709551616", 2, "--seed"),
        ("proj1_script.sh --out", 2, "--out"),
        ("proj1_script.sh --nonsense", 2, "--nonsense"),
        ("proj1_script.sh --out fake/cargo", 1, "cannot write"),
        ("BIN_DIR=. proj1_script.sh", 1, "no program"),
        (
            "BIN_DIR=fake proj1_script.sh --seed 4 > /dev/null",
            1,
            "game 1 of seed 4 failed",
        ),
    ]);
    assert_eq!(
        (shell.list("."), shell.list("results")),
        ("fake results".into(), String::new())
    );
}

#[test]
fn only_a_first_build_is_announced_and_a_failed_one_stops_it() {
    let shell = Shell::new();
    shell.out("printf '#!/bin/sh\nexit 9\n' > cargo; chmod +x cargo");
    // A target folder of its own, so that it does not matter what this checkout has built.
    let build = "BIN_DIR= CARGO_TARGET_DIR=built PATH=$PWD:$PATH proj1_script.sh";
    let first = shell.run(build);
    assert_eq!((first.code, first.stdout.as_str()), (1, ""));
    assert!(
        first
            .stderr
            .ends_with("a minute or two.\nError: the build failed\n")
    );

    shell.out("mkdir -p built/release");
    shell.refuses(&[(build, 1, "the build failed")]);
}

#[test]
fn an_interrupted_run_leaves_old_results_and_no_scratch_files() {
    let shell = Shell::new();
    shell.out("mkdir results; echo 7 | tee results/5.txt results/1000000.txt");
    let mut command = shell.command("mkdir tmp; TMPDIR=$PWD/tmp exec proj1_script.sh 1e6");
    let mut child = command
        .process_group(0)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| shell.run("test -s results/.partial-*").code == 0);
    assert!(shell.run("ls tmp/*").stdout.lines().count() <= 1000);
    killpg(pid(&child), Signal::SIGTERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), None, "it dies of the signal");
    assert_eq!(
        shell.list("tmp") + &shell.list("results"),
        "1000000.txt 5.txt"
    );
    assert_eq!(shell.out("cat results/*"), "7\n7\n");
}

#[test]
fn runs_in_one_folder_each_report_their_own_games() {
    let shell = Shell::new();
    let run = "proj1_script.sh --seed $seed 3 4 5 6";
    shell.out(&format!("for seed in $(seq 8); do ({run} > together$seed || touch failed) & done; wait; test ! -e failed"));
    assert_eq!(shell.list("results"), "3.txt 4.txt 5.txt 6.txt");
    shell.out(&format!(
        "for seed in $(seq 8); do {run} | cmp - together$seed || exit; done"
    ));
}

#[test]
fn it_finds_the_programs_that_cargo_builds_on_windows() {
    let shell = Shell::new();
    shell.write(
        "cargo",
        r#"echo '{"executable":"C:\\my dir\\release\\clock_solitaire.exe","fresh":true}'"#,
    );
    shell.out("chmod +x cargo; mkdir -p 'C:/my dir/release'
               for name in clock_solitaire stats; do ln -s \"$BIN_DIR/$name\" \"C:/my dir/release/$name.exe\"; done");
    assert_eq!(
        shell.out("BIN_DIR= PATH=$PWD:$PATH proj1_script.sh --seed 1 5"),
        shell.out("proj1_script.sh --seed 1 5")
    );
}
