//! The `stats` program. Its reader and arithmetic are tested in its own crate.

use serde_json::Value;

use crate::shell::{Shell, after};

const PLAIN: &str = "Count: 3\nMean: 30\nStandard deviation (sample, n - 1): 26.4575\n";

#[test]
fn encodings_read_as_if_clean() {
    let shell = Shell::new();
    let text = "\u{feff}10\r\n20\r\n60\r\n";
    let utf16 =
        |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [
        text.as_bytes(),
        &utf16(u16::to_le_bytes),
        &utf16(u16::to_be_bytes),
        b"r\xe9s\n10\n20\n60",
    ] {
        shell.write("data", bytes);
        for line in ["stats data", "stats - < data", "cat data | stats"] {
            assert_eq!(shell.out(line), PLAIN);
        }
    }
}

#[test]
fn several_files_are_one_set() {
    let outcome = Shell::new().run("printf 10 > a; printf '20\nNA\n60' > b; stats a b");
    assert_eq!(outcome.stdout, PLAIN);
    assert!(outcome.stderr.contains("b: skipped 1"));
}

#[test]
fn files_of_different_things_are_not_pooled_unasked() {
    let shell = Shell::new();
    shell
        .out("printf 'who,cm\na,10\n' > a; printf 'who,kg\nb,20\nc,60\n' > b; printf '1s\n2s' > c");
    shell.refuses(&[("stats a b", 1, "--column"), ("stats a c", 1, "--each")]);
    assert_eq!(shell.out("stats a b --column 2"), PLAIN);
}

#[test]
fn deviations_say_which_they_are() {
    let shell = Shell::new();
    assert_eq!(
        after(&shell.out("echo 7 | stats"), "(sample, n - 1): "),
        "undefined"
    );
    assert_eq!(
        after(
            &shell.out("echo 1 3 | stats --population"),
            "(population, n): "
        ),
        "1"
    );
}

#[test]
fn json_keeps_every_digit() {
    let shell = Shell::new();
    assert_eq!(
        shell.out("echo 1000000000000000001 NA 1000000000000000003 | stats --json --quantiles"),
        "{\"count\":2,\"skipped\":1,\"sum\":2000000000000000004,\"min\":1000000000000000001,\
         \"max\":1000000000000000003,\"mean\":1000000000000000002,\"sd\":1.4142135623730950488,\
         \"population_sd\":1,\"q1\":1000000000000000001.5,\"median\":1000000000000000002,\
         \"q3\":1000000000000000002.5}\n"
    );
    let mean = &shell.json("echo 0 0 1 | stats --decimals 50")["mean"];
    assert_eq!(mean.to_string(), format!("0.{}", "3".repeat(50)));
}

#[test]
fn large_inputs_match_the_closed_form_and_keep_line_numbers() {
    let shell = Shell::new();
    shell.write(
        "data",
        (1..=300_000)
            .map(|number| format!("{number}\n"))
            .collect::<String>(),
    );
    // The deviation of 1 to n is the root of n(n + 1) / 12.
    let expected = "Count: 300000\nMean: 150000.5\nStandard deviation (sample, n - 1): 86602.7\n";
    for line in [
        "stats data",
        "tr '\\n' ' ' < data | stats",
        "tr '\\n' , < data | stats",
    ] {
        assert_eq!(shell.out(line), expected);
    }
    shell.refuses(&[(
        "sed 250000s/$/x/ data > bad; stats bad",
        1,
        "bad: line 250000: \"250000x\"",
    )]);
}

#[test]
fn bad_input_is_named() {
    Shell::new().refuses(&[
        ("stats absent", 1, "cannot read absent"),
        ("stats .", 1, "directory"),
        (": > empty; stats empty", 1, "empty: there are no numbers"),
        (
            "printf '1\n2\nthree\n' > words; stats words",
            1,
            "words: line 3: \"three\"",
        ),
        ("stats $BIN_DIR/stats", 1, "binary"),
        ("stats /dev/zero", 1, "binary"),
        ("printf '1\\0002\\000' | stats", 1, "UTF-16"),
        (
            "yes 1 2>/dev/null | tr -d '\\n' 2>/dev/null | stats",
            1,
            "past the limit",
        ),
        ("printf '1\n\\033[2J' | stats", 1, r"\u{1b}[2J"),
        ("stats --decimals 51", 2, "--decimals"),
    ]);
}

#[test]
fn files_as_people_save_them_give_their_values_or_their_error() {
    let shell = Shell::new();
    let cases: Vec<Value> = serde_json::from_str(include_str!("number_files.json")).unwrap();
    let strings =
        |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default();
    for case in &cases {
        let text = case["text"].as_str().unwrap();
        let bytes: Vec<u8> = match case["encoding"].as_str() {
            None => text.into(),
            Some("utf-16-le") => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some("cp1252") => text
                .replace('€', "\u{80}")
                .chars()
                .map(|one| one as u8)
                .collect(),
            Some(other) => panic!("no such encoding: {other}"),
        };
        shell.write("data", bytes);
        let flags: String = strings(&case["args"])
            .iter()
            .map(|word| format!(" '{word}'"))
            .collect();
        let mut outcome = shell.run(&format!("stats data --quantiles{flags}"));
        let advice = strings(&case["advice"]);
        if !advice.is_empty() && outcome.code == 1 {
            assert!(
                outcome.stderr.contains(&advice[0]),
                "{case}\n{}",
                outcome.stderr
            );
            outcome = shell.run(&format!(
                "stats data --quantiles{flags} {}",
                advice.join(" ")
            ));
        }
        if case["or_refused"] == true && outcome.code == 1 {
            assert!(outcome.stderr.contains("--"), "{case}\n{}", outcome.stderr);
            continue;
        }
        let mentions = [
            strings(&case["error_mentions"]),
            strings(&case["note_mentions"]),
        ]
        .concat();
        assert!(
            mentions.iter().all(|word| outcome.stderr.contains(word)),
            "{case}\n{}",
            outcome.stderr
        );
        match strings(&case["values"]).join("\n").as_str() {
            "" => assert_eq!(outcome.code, 1, "{case}"),
            values => assert_eq!(
                outcome.stdout,
                shell.out(&format!("stats --quantiles <<< '{values}'")),
                "{case}"
            ),
        }
    }
}
