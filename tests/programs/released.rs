//! The commands of the last release, which must keep their output and exit codes.

use serde_json::Value;

use crate::shell::{Shell, run_flags};

/// A JSON object may gain keys; everything else stays.
fn covers(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| covers(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| covers(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn released_commands_give_what_they_gave() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../released/commands.json")).unwrap();
    let parse = |text: &str| match text.starts_with('{') {
        true => serde_json::from_str(text).unwrap(),
        false => Value::from(text),
    };
    for case in cases {
        let mut command = case["command"].as_str().unwrap().to_owned();
        if command.contains(" --run ") && !command.contains("--no-sandbox") {
            command = command.replace("--run ", &format!("{} ", run_flags()));
        }
        let outcome = Shell::new().run(&format!("set +o pipefail; {command}"));
        assert_eq!(
            case["status"], outcome.code,
            "{command}\n{}",
            outcome.stderr
        );
        let holds = covers(
            &parse(&outcome.stdout),
            &parse(case["stdout"].as_str().unwrap()),
        );
        assert!(holds, "{command}\n{}", outcome.stdout);
    }
}

#[test]
fn only_new_keys_are_excused() {
    let holds = |new: &str, old: &str| covers(&new.parse().unwrap(), &old.parse().unwrap());
    assert!(holds(r#"{"a":[{"b":1,"c":2}]}"#, r#"{"a":[{"b":1}]}"#));
    assert!(!holds(r#"{"a":[{"c":2}]}"#, r#"{"a":[{"b":null}]}"#));
    assert!(!holds("[1,2]", "[1]"));
}
