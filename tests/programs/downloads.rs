//! `verify --run` on a class's download, and on archives.

use serde_json::{Value, json};

use crate::shell::{Shell, has_tools, run_flags};

const RIGHT: &str = "import os, sys
if len(sys.argv) > 2: print('too many')
else: os.system('triangle_piles --seed 1 ' + ' '.join(sys.argv[1:]) + ' 2>&1')
";

/// It may be a game, but no judge follows drawn piles. It refuses no argument.
const DRAWN: &str = "for move in range(20): print('#' * move, '#' * (45 - move))";

/// A shell with these files in the folder `all`.
fn download(files: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    for (name, text) in files {
        shell.out(&format!("mkdir -p \"$(dirname 'all/{name}')\""));
        shell.write(&format!("all/{name}"), text);
    }
    shell
}

/// The student, ID, lateness and verdict of each row.
fn rows(shell: &Shell, arguments: &str) -> Value {
    let verify = format!(
        "triangle_piles verify {} --runs 1 --json {arguments}",
        run_flags()
    );
    let report: Value = shell.run(&verify).stdout.parse().unwrap();
    let files = report["files"].as_array().unwrap().iter();
    files
        .map(|row| json!([row["student"], row["id"], row["late"], row["correct"]]))
        .collect()
}

#[test]
fn a_canvas_download_has_a_row_and_a_report_for_each_student() {
    if !has_tools("python3 tar") {
        return;
    }
    let shell = download(&[
        ("lee_101_9001_game.py", "import rules"),
        ("lee_101_9002_rules.py", "def ("),
        ("lee_101_9005_rules-1.py", RIGHT),
        ("lee_LATE_102_9003_game.py", "def ("),
    ]);
    shell.out("cd all; python3 -m zipfile -c ../all.zip *; tar czf ../all.tar.gz *");
    let expected = json!([["lee", "101", false, true], ["lee", "102", true, false]]);
    for class in ["all", "all/*", "all.zip", "all.tar.gz"] {
        assert_eq!(
            rows(&shell, &format!("{class} --keep kept")),
            expected,
            "{class}"
        );
    }
    let reports = "lee_101_9005_feedback.report.txt lee_101_9005_feedback.txt \
        lee_102_9003_feedback.report.txt lee_102_9003_feedback.txt review.html";
    assert_eq!(shell.list("kept"), reports);
    assert!(
        shell
            .read("kept/lee_102_9003_feedback.report.txt")
            .contains("\n  1. game.py does not compile")
    );
}

#[test]
fn a_damaged_archive_costs_only_its_own_student_a_row() {
    if !has_tools("python3") {
        return;
    }
    let shell = download(&[
        ("Ann B_7_assignsubmission_file_/game.py", RIGHT),
        (
            "Cy_8_assignsubmission_file_/work.zip",
            "PK\x03\x04 cut short",
        ),
    ]);
    shell.out("cd all; python3 -m zipfile -c ../all.zip *");
    assert_eq!(
        rows(&shell, "all.zip"),
        json!([["Ann B", "7", null, true], ["Cy", "8", null, null]])
    );
}

#[test]
fn an_archive_writes_nothing_outside_our_folder() {
    if !has_tools("python3") {
        return;
    }
    let shell = download(&[("game.py", RIGHT)]);
    shell.out(
        r#"python3 -c "import os, zipfile
with zipfile.ZipFile('work.zip', 'w') as archive:
    archive.write('all/game.py')
    archive.writestr('../' * 9 + os.getcwd() + '/escaped', 'x')
    archive.writestr(os.getcwd() + '/absolute', 'x')""#,
    );
    assert_eq!(rows(&shell, "work.zip").as_array().unwrap().len(), 1);
    assert_eq!(shell.list("."), "all work.zip");
}

#[test]
fn a_folder_for_each_student_is_a_class_and_what_is_nobodys_gets_a_row() {
    if !has_tools("python3") {
        return;
    }
    let shell = download(&[
        ("ann/game.py", RIGHT),
        ("bo/game.py", "def ("),
        ("index.html", ""),
    ]);
    shell.out("python3 -m zipfile -c all_2026_10_05.zip all");
    let expected = json!([
        [null, null, null, true],
        [null, null, null, false],
        [null, null, null, null]
    ]);
    for class in [
        "all",
        "all_2026_10_05.zip",
        "all --keep all/kept",
        "all --keep all/kept",
    ] {
        assert_eq!(rows(&shell, class), expected, "{class}");
    }
    let report = shell.run(&format!(
        "triangle_piles verify {} --runs 1 --json all",
        run_flags()
    ));
    assert!(report.stdout.contains("no_student"), "{}", report.stdout);
}

#[test]
fn the_best_of_several_programs_passes_only_by_its_name() {
    if !has_tools("python3") {
        return;
    }
    for (first, second, text, correct) in [
        ("hw.py", "hw(1).py", format!("{RIGHT}#"), json!(null)),
        ("hw.py", "hw(1).py", "def (".to_owned(), json!(null)),
        ("hw.py", "hw(1).py", "1 / 0".to_owned(), json!(null)),
        ("hw.py", "hw(1).py", DRAWN.to_owned(), json!(null)),
        (
            "old.py",
            "triangle_piles.py",
            DRAWN.to_owned(),
            json!(false),
        ),
        (
            "TrianglePiles.py",
            "triangle_piles.py",
            "def (".to_owned(),
            json!(null),
        ),
        (
            "triangle_piles.py",
            "old.py",
            format!("{RIGHT}#"),
            json!(true),
        ),
        (
            "hw.py",
            "notes.py",
            "print('notes')".to_owned(),
            json!(true),
        ),
    ] {
        let shell = download(&[(first, RIGHT), (second, &text)]);
        assert_eq!(
            rows(&shell, "all")[0][3],
            correct,
            "{first} {second} {text}"
        );
    }
}

#[test]
fn large_and_binary_files_are_there_and_prose_is_no_import() {
    if !has_tools("python3") {
        return;
    }
    let reader = format!("open('words.txt').read(); open('image', 'rb').read()\n{RIGHT}");
    let shell = download(&[
        ("game.py", &reader),
        ("words.txt", &"word\n".repeat(99_999)),
        ("image", "\0"),
    ]);
    assert_eq!(rows(&shell, "all")[0][3], true);
    let shell = download(&[("game.py", "'''\nfrom the top of each pile\n'''\nthe_end")]);
    assert_eq!(rows(&shell, "all")[0][3], false);
}
