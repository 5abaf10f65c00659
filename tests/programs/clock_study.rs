//! `odds`, `simulate` and `check`.

use serde_json::json;

use crate::shell::{Shell, after, numbers};

#[test]
fn odds_are_reduced_fractions() {
    let odds = Shell::new().json("clock_solitaire odds --ranks 2 --suits 2");
    assert_eq!(odds["probabilities"], json!(["1/2", "1/3", "1/6"]));
    assert_eq!(odds["mean"].to_string(), "0.66666666666666666667");
    assert_eq!((&odds["ranks"], &odds["suits"]), (&json!(2), &json!(2)));
}

#[test]
fn simulated_games_are_the_narrated_ones() {
    let shell = Shell::new();
    for deck in ["", "--ranks 6 --suits 3", "--second-chance"] {
        // Game 260 rejects a draw.
        let single = format!(
            "for i in $(seq 230 299); do clock_solitaire --seed 1 --game $i --quiet -o - {deck}; done"
        );
        let together = shell.run(&format!(
            "clock_solitaire simulate 70 --seed 1 --first 230 -o - {deck}"
        ));
        assert_eq!(together.stdout, shell.out(&single));
        assert!(
            shell
                .out(after(&together.stderr, "First win: "))
                .contains("You won!")
        );
    }
}

#[test]
fn ranges_add_up_on_any_number_of_threads() {
    let shell = Shell::new();
    let simulate = |flags: &str| shell.json(&format!("clock_solitaire simulate --seed 9 {flags}"));
    let whole = simulate("1e5 --threads 1 -o whole");
    assert_eq!(simulate("100_000 --threads 5"), whole);
    let parts = [
        simulate("33333 -o front"),
        simulate("66667 --first 33334 -o back"),
    ];
    let [front, back] = parts.map(|part| numbers(&part["counts"]));
    assert_eq!(
        front
            .iter()
            .zip(back)
            .map(|(a, b)| a + b)
            .collect::<Vec<_>>(),
        numbers(&whole["counts"])
    );
    assert!(shell.read("front") + &shell.read("back") == shell.read("whole"));
    let summary = shell.json("stats whole");
    assert_eq!(
        (&summary["mean"], &summary["sd"]),
        (&whole["mean"], &whole["sd"])
    );
    assert!(whole["p_value"].as_f64().unwrap() > 0.01);
}

#[test]
fn the_ends_of_the_range_are_handled() {
    let shell = Shell::new();
    let last = shell.json("clock_solitaire simulate 1 --first 18446744073709551615");
    assert!(last["p_value"].is_null());
    assert!(last["sd"].is_null());
    shell.refuses(&[
        (
            "clock_solitaire simulate 2 --first 18446744073709551615",
            1,
            "--first",
        ),
        ("clock_solitaire simulate 0", 2, "GAMES"),
        ("clock_solitaire simulate 5 --threads 0", 2, "--threads"),
        (
            "clock_solitaire simulate 5 --json -o /dev/stdout",
            2,
            "--json",
        ),
    ]);
}

#[test]
fn check_gives_each_file_a_verdict() {
    let shell = Shell::new();
    shell.out(
        "clock_solitaire simulate 1000 --seed 1 -o fair; head -100 fair > some; head -49 fair > few
         awk '{ print 52 - $1 }' fair > up; awk '{ print $1 + 1 }' some > more
         grep -vx 0 fair > losses; sed p fair > twice; echo 2.5 > half
         (echo game,left; awk '{ print NR \",\" $1 }' fair) > table",
    );
    for (files, code, text) in [
        ("fair", 0, "no evidence of a fault"),
        ("table --column left", 0, "no evidence of a fault"),
        ("some", 0, "weak"),
        ("fair few", 4, "few: no verdict"),
        ("few up", 3, "face-up"),
        ("more", 3, "off by one"),
        ("losses", 3, "never winning"),
        ("twice", 4, "seed"),
        ("half", 3, "Result 1 is 2.5"),
        ("fair --ranks 5", 3, "impossible"),
        ("absent up", 1, "up: rejected"),
    ] {
        let outcome = shell.run(&format!("clock_solitaire check {files}"));
        assert_eq!(outcome.code, code, "{files}");
        assert!(outcome.stdout.contains(text), "{}", outcome.stdout);
        assert!(!outcome.stdout.contains("correct"), "{}", outcome.stdout);
    }
    let report: serde_json::Value =
        serde_json::from_str(&shell.run("clock_solitaire check fair few up --json").stdout)
            .unwrap();
    assert_eq!(report["files"][0]["consistent"], true);
    assert_eq!(
        report["files"][1],
        json!({"file": "few", "games": 49, "p_value": null, "consistent": null, "likely_mistakes": []})
    );
    assert_eq!(report["files"][2]["consistent"], false);
    assert_eq!(report["files"][2]["likely_mistakes"], json!(["face_up"]));
}

#[test]
fn a_second_chance_has_its_own_law_at_any_size() {
    let shell = Shell::new();
    for deck in ["", "--ranks 2 --suits 3", "--ranks 3 --suits 1"] {
        let played = shell.json(&format!(
            "clock_solitaire simulate 2e4 --seed 1 -o games --second-chance {deck}"
        ));
        assert!(
            played["p_value"]
                .as_f64()
                .is_none_or(|p_value| p_value > 0.01)
        );
        assert!(
            shell
                .out(&format!("clock_solitaire odds --second-chance {deck}"))
                .lines()
                .all(|line| line.len() < 80)
        );
        shell.out(&format!(
            "clock_solitaire check games --second-chance {deck}"
        ));
        assert_eq!(
            shell
                .run(&format!("clock_solitaire check games {deck}"))
                .code,
            3
        );
    }
}

#[test]
fn the_running_mean_is_that_of_the_first_games_on_any_threads() {
    let shell = Shell::new();
    let line =
        "clock_solitaire simulate 30000 --seed 4 --running -o games --svg mean.svg --threads";
    let report = shell.json(&format!("{line} 1"));
    assert_eq!(report, shell.json(&format!("{line} 3")));
    let results: Vec<f64> = shell
        .read("games")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let points = report["running"].as_array().unwrap();
    assert_eq!(points.last().unwrap()["games"], 30000);
    for point in points {
        let games = point["games"].as_u64().unwrap() as usize;
        let mean = results[..games].iter().sum::<f64>() / games as f64;
        assert!((point["mean"].as_f64().unwrap() - mean).abs() < 1e-12);
    }
    assert!(shell.read("mean.svg").contains("Exact mean 9.6"));
    assert!(
        shell
            .out("clock_solitaire simulate 1 --running --ranks 2 --suits 1")
            .contains('*')
    );
}

#[test]
fn an_axis_is_kept_and_what_falls_outside_is_counted() {
    let shell = Shell::new();
    for (size, first_bar, last_bar) in [(5, "9  ", " 10.8  "), (100, "9 to <", "to <11 ")] {
        let text = shell.out(&format!(
            "clock_solitaire simulate 7000 --seed 4 --batch {size} --axis 9..11 -o games"
        ));
        let results: Vec<usize> = shell
            .read("games")
            .lines()
            .map(|line| line.parse().unwrap())
            .collect();
        let is_outside = |batch: &&[usize]| !(9 * size..11 * size).contains(&batch.iter().sum());
        let outside = results.chunks(size).filter(is_outside).count();
        assert!(
            text.replace(',', "")
                .ends_with(&format!("Outside the axis: {outside}\n")),
            "{text}"
        );
        assert!(
            text.lines().nth(1).unwrap().trim().starts_with(first_bar),
            "{text}"
        );
        assert!(text.contains(last_bar), "{text}");
    }
    shell.refuses(&[(
        "clock_solitaire simulate 10 --batch 5 --axis 9..3",
        2,
        "rising",
    )]);
}
