//! Runs every `console` block of the README and the docs, and compares its output.
//!
//! The blocks of a page share a folder. A line of `...` stands for any number of lines.

use std::fs;

use crate::shell::{Shell, root};

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

#[test]
fn the_examples_print_what_the_pages_show() {
    let docs = fs::read_dir(root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let mut examples = 0;
    for page in pages.chain([root().join("README.md")]) {
        let shell = Shell::new();
        shell.out("ln -s \"$ROOT/scripts\" scripts");
        let text = fs::read_to_string(&page).unwrap();
        for block in text
            .split("```console")
            .skip(1)
            .map(|rest| rest.split_once("```").unwrap().0)
        {
            for example in block.split("\n$ ").skip(1) {
                let lines: Vec<&str> = example.lines().collect();
                let output = shell.run(&format!("exec 2>&1; {}", lines[0])).stdout;
                let shown = matches(&lines[1..], &output.lines().collect::<Vec<_>>());
                assert!(
                    shown,
                    "{}: `{}` printed\n{output}",
                    page.display(),
                    lines[0]
                );
                examples += 1;
            }
        }
    }
    assert!(examples > 10);
}

#[test]
fn an_ellipsis_excuses_only_the_lines_it_stands_for() {
    assert!(matches(&["a", "...", "d"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["b", "..."], &["a", "b"]));
}
