//! Both `verify`s, and the report that they share with `check`.

use serde_json::{Value, json};

use crate::shell::Shell;

#[test]
fn our_own_narrations_pass() {
    let shell = Shell::new();
    for (play, verify) in [
        ("clock_solitaire", "clock_solitaire verify"),
        (
            "clock_solitaire --ranks 7 --suits 3",
            "clock_solitaire verify --ranks 7 --suits 3",
        ),
        (
            "clock_solitaire --second-chance",
            "clock_solitaire verify --second-chance",
        ),
        ("triangle_piles", "triangle_piles verify"),
        ("triangle_piles 28", "triangle_piles verify"),
        ("triangle_piles 17 --cycle", "triangle_piles verify"),
    ] {
        let report = shell.json(&format!(
            "for i in $(seq 40); do {play} --seed 1 --game $i 2>&1; done | {verify} -"
        ));
        assert_eq!(
            (&report["files"][0]["correct"], &report["files"][0]["games"]),
            (&json!(true), &json!(40)),
            "{play}"
        );
    }
    shell.out("for i in 1 2 3; do clock_solitaire --seed $i --print-deal; done | tr -d '#' | clock_solitaire --deal - > told");
    let verdict = "told: no fault found (3 games)\n  Not seen: win_message, shuffle\n";
    assert_eq!(shell.out("clock_solitaire verify told"), verdict);
}

#[test]
fn a_class_gets_verdicts_a_tally_and_an_exit_code() {
    let shell = Shell::new();
    shell.out(
        "clock_solitaire --seed 1 > ann; sed 's/$/\r/' ann > bo; echo hello > di
               clock_solitaire --seed 2 | sed 's/down: /down: 1/' > cy",
    );
    for (files, code) in [("ann bo", 0), ("ann di", 4), ("cy di", 3), ("cy absent", 1)] {
        assert_eq!(
            shell.run(&format!("clock_solitaire verify {files}")).code,
            code,
            "{files}"
        );
    }
    let text = shell
        .run("clock_solitaire verify ann bo cy di absent")
        .stdout;
    assert!(text.contains("5 files: 2 passed, 1 rejected, 1 with no verdict, 1 unreadable\nann and bo hold the same games.\n"), "{text}");
    assert!(text.ends_with("wrong:\n    1  total\n"), "{text}");
    let report: Value = shell
        .run("clock_solitaire verify cy --json")
        .stdout
        .parse()
        .unwrap();
    let finding = &report["files"][0]["findings"][0];
    let line = shell
        .read("cy")
        .lines()
        .position(|line| line.starts_with("Total"))
        .unwrap()
        + 1;
    assert_eq!(
        (&finding["kind"], &finding["line"]),
        (&json!("wrong_total"), &json!(line))
    );
    let results = shell.out(
        "clock_solitaire simulate 100 --seed 1 -o - | tee one > two; clock_solitaire check one two",
    );
    assert!(results.ends_with("one and two hold the same games.\n"));
}

#[test]
fn a_deal_is_no_narration_and_no_list_of_piles() {
    let shell = Shell::new();
    shell.refuses(&[(
        "clock_solitaire --seed 1 -o /dev/null > told; clock_solitaire --deal told",
        1,
        "clock_solitaire verify",
    )]);
    shell.refuses(&[(
        "clock_solitaire --seed 1 --print-deal | xargs -n 4 | tee rows | clock_solitaire --deal -",
        1,
        "may be the piles",
    )]);
    assert_eq!(
        shell.out("xargs < rows | clock_solitaire --deal - --uva"),
        "49,KD\n"
    );
}

#[test]
fn deals_that_repeat_are_remarked_on() {
    let games = "for seed in 1 2 1; do clock_solitaire --seed $seed; done";
    let report = Shell::new().json(&format!("{games} | clock_solitaire verify -"));
    assert_eq!(report["files"][0]["findings"][0]["kind"], "repeated_deals");
}

#[test]
fn a_wrong_move_comes_with_the_command_that_replays_its_game() {
    let shell = Shell::new();
    for (play, line_cut, moves) in [
        ("clock_solitaire --seed 2", "/^   5\\. /d", " | grep from"),
        (
            "clock_solitaire --seed 2 --second-chance",
            "/^   5\\. /d",
            " | grep from",
        ),
        ("triangle_piles --seed 8", "6s/^[0-9]*/&1/", ""),
    ] {
        let program = play.split(' ').next().unwrap();
        let rules = if play.contains("second") {
            "--second-chance"
        } else {
            ""
        };
        let verify = format!("{play} | sed '{line_cut}' | {program} verify - {rules} --json");
        let report: Value = shell.run(&verify).stdout.parse().unwrap();
        let finding = &report["files"][0]["findings"][0];
        let replay = finding["replay"]
            .as_str()
            .unwrap_or_else(|| panic!("{report}"));
        assert_eq!(
            shell.out(&format!("{replay}{moves}")),
            shell.out(&format!("{play}{moves}"))
        );
        assert_eq!(finding["excerpt"].as_array().unwrap().len(), 5, "{report}");
    }
}
