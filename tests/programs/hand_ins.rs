//! The sample hand-ins of tests/hand_ins/, each with what it must be told.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, fs};

use serde_json::Value;

use crate::shell::{Shell, root, run_flags};

fn read(path: &str) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

fn texts(list: &Value) -> BTreeSet<&str> {
    let items = list.as_array().into_iter().flatten();
    items.map(|item| item.as_str().unwrap()).collect()
}

/// Puts the sample's work into the shell's folder, and gives the argument that names it.
fn lay_out(shell: &Shell, game: &str, name: &str, case: &Value) -> String {
    let from = case["from"].as_str().unwrap_or(name);
    let folder = format!("{game}/{name}");
    shell.out(&format!(
        "mkdir -p {game}; cp -R \"$ROOT/tests/hand_ins/{game}/{from}\" {folder}"
    ));
    for edit in case["edits"].as_array().into_iter().flatten() {
        let [file, old, new] = [0, 1, 2].map(|place| edit[place].as_str().unwrap());
        let path = format!("{folder}/{file}");
        let text = shell.read(&path);
        assert!(text.contains(old), "{path} has no {old:?}");
        shell.write(&path, text.replace(old, new));
    }
    match case["file"].as_str() {
        Some(file) => format!("{folder}/{file}"),
        None => folder,
    }
}

/// The command that marks the sample, without its argument.
fn command_for(shell: &Shell, game: &str, name: &str, case: &Value) -> String {
    let program = if game == "clock" {
        "clock_solitaire"
    } else {
        "triangle_piles"
    };
    let mut command = format!("{program} verify {} --json", run_flags());
    if case["with"] == true {
        command += " --with=\"$ROOT\"/tests/hand_ins/given/card.{h,cc}";
    }
    if let Some(input) = case["input"].as_str() {
        shell.write(name, input);
        command += &format!(" --input {name}");
    }
    for flag in case["flags"].as_array().into_iter().flatten() {
        command += &format!(" {}", flag.as_str().unwrap());
    }
    command
}

/// Whether `row` of the report says what this `key` of its `case` asks for.
fn holds(key: &str, case: &Value, row: &Value) -> bool {
    let wanted = &case[key];
    let in_state = |state: &str| -> BTreeSet<&str> {
        let checks = row["checks"].as_object().unwrap().iter();
        checks
            .filter(|(_, found)| *found == state)
            .map(|(name, _)| name.as_str())
            .collect()
    };
    let findings = row["findings"].as_array().unwrap();
    let is_said = |words: &&str| {
        row["findings"].to_string().contains(words) || row["parts"].to_string().contains(words)
    };
    match key {
        "from" | "edits" | "file" | "with" | "input" | "flags" => true,
        "right" | "passes" => (row["correct"] == true) == *wanted,
        "rejected" | "accused" => (row["correct"] == false) == *wanted,
        "wrong" | "confirmed" => texts(wanted).is_subset(&in_state(key)),
        "not_wrong" | "not_confirmed" => texts(wanted).is_disjoint(&in_state(&key["not_".len()..])),
        "may_be_wrong" => in_state("wrong").is_subset(&(&texts(wanted) | &texts(&case["wrong"]))),
        "kinds" => texts(wanted)
            .iter()
            .all(|kind| findings.iter().any(|one| one["kind"] == *kind)),
        "mentions" => texts(wanted).iter().all(is_said),
        "never_says" => !texts(wanted).iter().any(is_said),
        _ => panic!("expected.json has the unknown key {key}"),
    }
}

#[test]
#[ignore = "it builds and plays over a hundred programs"]
fn each_hand_in_is_told_what_it_must_be() {
    let text = read("tests/hand_ins/expected.json");
    let expected: BTreeMap<&str, BTreeMap<&str, Value>> = serde_json::from_str(&text).unwrap();
    let word = env::var("HAND_INS").unwrap_or_default();
    let shell = Shell::new();
    let mut classes: BTreeMap<String, Vec<(String, &Value)>> = BTreeMap::new();
    for (game, cases) in &expected {
        for (name, case) in cases.iter().filter(|(name, _)| name.contains(&word)) {
            let class = classes
                .entry(command_for(&shell, game, name, case))
                .or_default();
            class.push((lay_out(&shell, game, name, case), case));
        }
    }
    assert!(!classes.is_empty(), "no sample has {word:?} in its name");

    let mut differences = String::new();
    for (command, class) in classes {
        let arguments: Vec<&str> = class
            .iter()
            .map(|(argument, _)| argument.as_str())
            .collect();
        let outcome = shell.run(&format!("{command} {}", arguments.join(" ")));
        let report: Value = outcome.stdout.parse().expect(&outcome.stderr);
        let rows = report["files"].as_array().unwrap();
        assert_eq!(rows.len(), class.len());
        for ((argument, case), row) in class.iter().zip(rows) {
            let keys = case.as_object().unwrap().keys();
            for key in keys.filter(|key| !holds(key, case, row)) {
                differences += &format!("{argument} should have {key}: {}\n  {row}\n", case[key]);
            }
        }
    }
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn every_kind_of_finding_is_met_in_some_test() {
    let kinds = read("crates/grading/src/kind.rs");
    let tests = [
        "hand_ins/expected.json",
        "programs/grading.rs",
        "programs/downloads.rs",
    ]
    .map(|file| read(&format!("tests/{file}")))
    .concat();
    let names: Vec<&str> = kinds
        .lines()
        .filter_map(|line| line.split_once(" => \"")?.1.strip_suffix("\","))
        .collect();
    assert!(names.contains(&"wrong_move"));
    let unmet: Vec<&&str> = names
        .iter()
        .filter(|name| !tests.contains(&format!("\"{name}\"")))
        .collect();
    assert!(unmet.is_empty(), "{unmet:?}");
}
