//! `verify --run` and the gradebook, on small shell programs.

use serde_json::Value;

use crate::shell::{Shell, wait_until};

/// Plays the pile game as the exercise asks.
const PILES: &str = "[ $# -gt 1 ] && { echo too many; exit 0; }; exec triangle_piles $1";

fn class(programs: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    for (name, body) in programs {
        shell.write(name, format!("#!/bin/sh\n{body}\n"));
    }
    shell.out("chmod +x ./*");
    shell
}

/// For each program, the checks in `state`.
fn checks_in(state: &str, report: &str) -> Vec<String> {
    let report: Value = report.parse().unwrap();
    let names = |file: &Value| {
        let checks = file["checks"].as_object().unwrap().iter();
        let mut names: Vec<&str> =
            checks.filter(|check| check.1 == state).map(|check| check.0.as_str()).collect();
        names.sort_unstable();
        names.join(" ")
    };
    report["files"].as_array().unwrap().iter().map(names).collect()
}

#[test]
fn each_clock_program_is_blamed_for_its_own_fault() {
    let won = "clock_solitaire --seed 1 --game 2 -o total";
    let shell = class(&[
        ("a", won),
        ("b", &format!("{won} | sed 's/You won/Victory/'")),
        ("c", "clock_solitaire --seed 1 -o /dev/null"),
        ("d", &format!("{won}; echo 52 > total")),
        ("e", &format!("{won}; kill -SEGV $$")),
        ("f", "yes"),
        ("g", "echo Traceback >&2; exit 1"),
        ("h", &format!("{won}; exit 7")),
    ]);
    let outcome = shell
        .run("clock_solitaire verify --run --runs 1 --timeout 60 a b c d e f g h absent --json");
    let wrong = [
        "",
        "win_message",
        "result_file",
        "result_file",
        "finishes",
        "finishes",
        "finishes",
        "",
        "",
    ];
    assert_eq!(checks_in("wrong", &outcome.stdout), wrong);
    assert_eq!(checks_in("not_seen", &outcome.stdout)[0], "fresh_deals pile_counts shuffle");
    assert_eq!(outcome.code, 1);
    assert!(outcome.stderr.contains("cannot run absent"));
}

#[test]
fn each_pile_program_is_blamed_for_its_own_fault() {
    let fixed = PILES.replace("$1", "$1 --seed 1");
    let shell = class(&[
        ("a", &fixed),
        ("b", &fixed.replace("$1", "${1:-55}")),
        ("c", "exec triangle_piles --seed 1"),
        ("d", &fixed.replace("exit 0", "exit 1")),
        ("e", &format!("[ \"$*\" = 5 ] && exit; {fixed}")),
    ]);
    let report =
        shell.run("triangle_piles verify --run --runs 1 --timeout 60 a b c d e --json").stdout;
    let ignores = "refuses_non_triangular refuses_two_numbers takes_cards";
    assert_eq!(
        checks_in("wrong", &report),
        ["", "default_cards", ignores, "refuses_two_numbers", "refuses_non_triangular"]
    );
    assert_eq!(checks_in("not_seen", &report)[0], "fresh_starts");
}

#[test]
fn runs_start_a_second_apart_in_empty_folders_and_can_be_kept() {
    let shell = class(&[("a", "ls; touch left; cat; date +%s")]);
    let before: u64 = shell.out("date +%s").trim().parse().unwrap();
    assert_eq!(
        shell.run("triangle_piles verify --run --runs 2 --timeout 60 --keep kept ./a").code,
        4
    );
    let times: Vec<u64> =
        shell.read("kept/a.txt").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(times.len(), 2);
    // Not `times[0]`, which a busy machine may delay into the same second.
    assert!(before < times[1]);
}

#[test]
fn a_hang_or_a_stop_leaves_no_process_and_no_folder() {
    let shell = class(&[("hangs", "sleep 600 & echo $! $PWD >> \"$LOG\"; wait")]);
    let is_gone = |line: &str| {
        shell.run(&format!("set -- {line}; ps -o stat= -p $1 | grep -v Z || ls $2")).code != 0
    };
    let outcome = shell.run("LOG=$PWD/log clock_solitaire verify --run --timeout 1 hangs");
    assert!(outcome.stdout.contains("Run 1 was still running after 1 s"), "{}", outcome.stdout);
    assert!(shell.read("log").lines().count() <= 2);
    shell.run("LOG=$PWD/log2 clock_solitaire verify --run --timeout 600 hangs & until [ -s log2 ]; do sleep 0.05; done; kill $!; wait");
    wait_until(|| (shell.read("log") + &shell.read("log2")).lines().all(is_gone));
}

#[test]
fn the_gradebook_has_a_row_a_file_and_no_formulas() {
    let shell = Shell::new();
    shell.out("triangle_piles --start 8,2 > '=1+1'; sed '$s/5/9/' ./=1+1 > 'b,o'");
    let outcome = shell.run("triangle_piles verify =1+1 b,o --csv");
    let rows: Vec<&str> = outcome.stdout.lines().collect();
    assert!(rows[0].starts_with("file,verdict,games,start,moves,end,count,"));
    assert!(
        rows[1].starts_with(
            "'=1+1,no fault found,1,confirmed,confirmed,confirmed,confirmed,not_seen,"
        )
    );
    assert!(rows[2].starts_with("\"b,o\",rejected,1,confirmed,confirmed,confirmed,wrong,"));
    assert!(rows[2].ends_with("it should be 4 (moves) or 5 (positions).\""));
    assert_eq!((rows.len(), outcome.code), (3, 3));
}
