//! `verify --run` and the gradebook, on small shell programs.

use serde_json::Value;

use crate::shell::{Shell, run_flags, wait_until};

/// Plays the pile game as the exercise asks.
const PILES: &str = "[ $# -gt 1 ] && { echo too many; exit 0; }; exec triangle_piles $1";

/// A folder with a shell script of each name.
pub(crate) fn class(programs: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    for (name, body) in programs {
        shell.write(name, format!("#!/bin/sh\n{body}\n"));
    }
    shell.out("chmod +x ./*");
    shell
}

/// For each program, the checks in `state`.
pub(crate) fn checks_in(state: &str, report: &str) -> Vec<String> {
    let report: Value = report.parse().unwrap();
    let names = |file: &Value| {
        let checks = file["checks"].as_object().unwrap().iter();
        let mut names: Vec<&str> = checks
            .filter(|check| check.1 == state)
            .map(|check| check.0.as_str())
            .collect();
        names.sort_unstable();
        names.join(" ")
    };
    report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(names)
        .collect()
}

#[test]
fn each_clock_program_is_blamed_for_its_own_fault() {
    let won = "clock_solitaire --seed 1 --game 2 -o total";
    let cases = [
        ("a", won, ""),
        (
            "b",
            &format!("{won} | sed \"s/You won/You won't/\""),
            "win_message",
        ),
        ("c", "clock_solitaire --seed 1 -o /dev/null", "result_file"),
        ("d", &format!("{won}; echo 52 > total"), "result_file"),
        ("e", &format!("{won}; kill -SEGV $$"), "finishes"),
        ("f", "yes", "finishes"),
        ("g", "echo Traceback >&2; exit 1", "finishes"),
        ("h", &format!("{won}; exit 7"), ""),
        ("i", &format!("{won}; sh -c 'kill -SEGV $$'"), "finishes"),
    ];
    let shell = class(&cases.map(|(name, body, _)| (name, body)));
    let flags = run_flags();
    let outcome = shell.run(&format!(
        "clock_solitaire verify {flags} --runs 1 ? absent --json"
    ));
    assert_eq!(
        checks_in("wrong", &outcome.stdout)[..9],
        cases.map(|case| case.2)
    );
    assert_eq!(
        checks_in("not_seen", &outcome.stdout)[0],
        "fresh_deals pile_counts shuffle"
    );
    assert_eq!(outcome.code, 1);
    assert!(outcome.stderr.contains("cannot run absent"));
}

#[test]
fn a_program_may_wrap_the_long_lines_of_a_large_game() {
    let wrapping = PILES.replace(
        "exec triangle_piles $1",
        "triangle_piles $1 --seed 1 | fold -s -w 160",
    );
    let shell = class(&[("a", &wrapping)]);
    let report = shell
        .run(&format!(
            "triangle_piles verify {} --runs 1 a --json",
            run_flags()
        ))
        .stdout;
    assert_eq!(checks_in("wrong", &report), [""], "{report}");
    assert!(checks_in("confirmed", &report)[0].contains("takes_cards"));
}

#[test]
fn each_pile_program_is_blamed_for_its_own_fault() {
    let fixed = PILES.replace("$1", "$1 --seed 1");
    // Of the 42 deals of 10 cards, one is the staircase itself, which leaves no game to see.
    let deals_staircase = "[ $#:$1 = 2:10 ] && exec triangle_piles --start 4,3,2,1";
    let shell = class(&[
        ("a", &fixed),
        ("b", &fixed.replace("$1", "${1:-55}")),
        ("c", "exec triangle_piles --seed 1"),
        ("d", &fixed.replace("exit 0", "exit 1")),
        ("e", &format!("[ \"$*\" = 5 ] && exit; {fixed}")),
        ("f", &format!("[ \"$*\" = 44 ] && set 45; {fixed}")),
        (
            "g",
            &format!("{deals_staircase}; [ $# = 2 ] && set $1; {fixed}"),
        ),
    ]);
    let flags = run_flags();
    let report = shell
        .run(&format!("triangle_piles verify {flags} --runs 1 ? --json"))
        .stdout;
    let ignores = "refuses_non_triangular refuses_two_numbers takes_cards";
    let plays_on = "refuses_non_triangular";
    let takes_two = "refuses_two_numbers";
    assert_eq!(
        checks_in("wrong", &report),
        [
            "",
            "default_cards",
            ignores,
            takes_two,
            plays_on,
            plays_on,
            takes_two
        ]
    );
    assert_eq!(checks_in("not_seen", &report)[0], "fresh_starts");
    assert_eq!(
        report.parse::<Value>().unwrap()["files"][0]["findings"],
        serde_json::json!([])
    );
}

#[test]
fn what_is_not_seen_under_run_leaves_no_verdict() {
    let shell = class(&[(
        "a",
        "clock_solitaire --seed 1 -o total | grep -v -i 'face.down'",
    )]);
    let outcome = shell.run(&format!(
        "clock_solitaire verify {} --runs 1 a",
        run_flags()
    ));
    assert_eq!(outcome.code, 4, "{}", outcome.stdout);
    assert!(
        outcome.stdout.contains("Check by eye: the total"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn what_is_printed_on_stderr_is_not_missing() {
    let without_count = "triangle_piles --seed 8 > game 2> seed; grep -v rounds game";
    let on_stderr = format!("{without_count}; grep rounds game >&2");
    let shell = class(&[("a", without_count), ("b", &on_stderr)]);
    let verify = format!("triangle_piles verify {} --runs 1 a b --json", run_flags());
    let wrong = checks_in("wrong", &shell.run(&verify).stdout);
    assert_eq!(
        [wrong[0].contains("count"), wrong[1].contains("count")],
        [true, false]
    );
}

#[test]
fn a_program_that_asks_is_not_accused_and_can_be_answered() {
    let shell = class(&[(
        "a",
        &format!("read word; [ \"$word\" = go ] || kill -ABRT $$; {PILES}"),
    )]);
    let verify = format!("triangle_piles verify {} --runs 1 a", run_flags());
    let asked = shell.run(&verify);
    assert_eq!(asked.code, 4, "{}", asked.stdout);
    assert!(asked.stdout.contains("--input FILE"), "{}", asked.stdout);
    let answered = shell.run(&format!(
        "printf 'go\\r\\n' > answers; {verify} --input answers --json"
    ));
    assert!(checks_in("confirmed", &answered.stdout)[0].contains("finishes"));
}

#[test]
fn a_pause_costs_no_time_and_a_script_with_crlf_is_named() {
    let slow = "[ $# = 0 ] || exit; triangle_piles --seed 1 | head; for i in 1 2 3 4 5 6 7 8; do sleep 0.4; echo; done";
    let shell = class(&[("slow", slow)]);
    let verify = format!("triangle_piles verify {} --runs 1 --timeout 2", run_flags());
    let report = shell.run(&format!("{verify} slow --json")).stdout;
    assert!(
        checks_in("confirmed", &report)[0].contains("finishes"),
        "{report}"
    );
    let outcome = shell.run(&format!("sed -i.old 's/$/\r/' slow; {verify} slow"));
    assert_eq!((outcome.code, outcome.stderr.contains("CRLF")), (1, true));
}

#[test]
fn runs_start_a_second_apart_in_empty_folders_and_can_be_kept() {
    let shell = class(&[("a", "ls; touch left; date +%s")]);
    let verify = format!(
        "triangle_piles verify {} --runs 2 --keep kept ./a",
        run_flags()
    );
    shell.run(&verify);
    let kept = shell.read("kept/a.txt");
    let times: Vec<u64> = kept.lines().map_while(|line| line.parse().ok()).collect();
    assert!(times.len() == 2 && times[0] < times[1], "{kept}");
    assert!(
        shell
            .read("kept/a.report.txt")
            .contains("\nFeedback for a\n")
    );

    assert_ne!(shell.run(&verify).code, 1, "it replaces its own files");
    shell.write("kept/a.txt", "my notes");
    assert!(
        shell
            .run(&verify)
            .stderr
            .contains("the new one is kept/a.new1.txt")
    );
    assert_eq!(shell.read("kept/a.txt"), "my notes");
}

#[test]
fn a_hang_or_a_stop_leaves_no_process_and_no_folder() {
    let nap = format!("sleep 600.{}", std::process::id());
    let shell = class(&[("hangs", &format!("{nap} & touch started; wait"))]);
    let verify = format!(
        "TMPDIR=$PWD/tmp clock_solitaire verify {} hangs",
        run_flags()
    );
    let outcome = shell.run(&format!("mkdir tmp; {verify} --timeout 1"));
    assert!(
        outcome.stdout.contains("A run did nothing for 1 s"),
        "{}",
        outcome.stdout
    );
    let stop = "until find tmp -name started | grep .; do sleep 0.05; done; kill $!; wait";
    shell.run(&format!("{verify} --timeout 600 & {stop}"));
    let naps = || {
        shell
            .out("ps -A -o args=")
            .lines()
            .filter(|line| *line == nap)
            .count()
    };
    wait_until(|| naps() == 0 && shell.list("tmp").is_empty());
}

#[test]
fn the_gradebook_has_a_row_a_file_and_no_formulas() {
    let shell = Shell::new();
    shell.out("triangle_piles --start 8,2 | tee '=1+1' > '＠a'; sed '$s/5/9/' ./=1+1 > 'b,o'");
    let outcome = shell.run("triangle_piles verify =1+1 b,o ＠a --csv");
    let rows: Vec<&str> = outcome.stdout.lines().collect();
    assert!(rows[0].starts_with("\u{feff}file,verdict,games,start,moves,end,count,"));
    assert!(
        rows[1].starts_with(
            "'=1+1,no fault found,1,confirmed,confirmed,confirmed,confirmed,not_seen,"
        )
    );
    assert!(rows[2].starts_with("\"b,o\",rejected,1,confirmed,confirmed,confirmed,wrong,"));
    assert!(rows[2].ends_with("it should be 4 (moves) or 5 (positions).\""));
    assert!(rows[3].starts_with("'＠a,"));
    assert_eq!((rows.len(), outcome.code), (4, 3));
}
