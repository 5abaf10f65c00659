//! Downloads of every shape, written as folders and as zips, and the rows that they give.

use std::collections::BTreeSet;
use std::io::Write;

use itertools::Itertools;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::files::Files;

type Download = Vec<(String, Vec<u8>)>;

const fn part(name: &'static str) -> Part {
    Part {
        title: "",
        name,
        is_name_required: true,
        checks: &[],
    }
}

fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), stored).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The title and the files of each row, when the `files` are in a zip or a folder of this `name`.
fn rows_of(name: &str, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<(String, Files)> {
    let root = tempfile::tempdir().unwrap();
    let argument = root.path().join(name);
    if archive::is_one(name) {
        fs::write(&argument, zipped(files)).unwrap();
    } else {
        for (path, bytes) in files {
            let path = argument.join(path.as_ref());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }
    let course = Course {
        parts: &[part("game"), part("stats"), part("script")],
        given: &Given::default(),
        kept: None,
    };
    let rows = gather(&[argument], &course, root.path()).unwrap();
    let read = |row: &HandIn| {
        let scratch = tempfile::tempdir().unwrap();
        let Submission::Folder(files) = row.read(&[], scratch.path()).unwrap() else {
            unreachable!()
        };
        let title = row
            .title()
            .replace(&format!("{}/", root.path().display()), "");
        let nobody = if row.owner == Owner::Nobody { "?" } else { "" };
        (title + nobody, files)
    };
    rows.iter().map(read).collect()
}

/// `paths` has spaces between them, and after a `=` the text of a file.
fn titles(paths: &str) -> String {
    let files = paths
        .split(' ')
        .map(|path| path.split_once('=').unwrap_or((path, "main()")));
    let files = files
        .map(|(path, text)| (path, text.replace('+', " ")))
        .collect_vec();
    let in_folder = rows_of("d", &files)
        .into_iter()
        .map(|(title, _)| title)
        .join(" ");
    let in_zip = rows_of("d.zip", &files)
        .into_iter()
        .map(|(title, _)| title)
        .join(" ");
    assert_eq!(in_folder, in_zip.replace("d.zip", "d"));
    in_folder
}

#[test]
fn several_folders_with_a_program_each_are_a_class() {
    for (paths, rows) in [
        ("a/x.py b/y.cc", "d/a d/b"),
        (
            "all/a/x.py all/b/x.py all/c/.hidden all/index.html",
            "d/all/a d/all/b d/all/c d/all/index.html?",
        ),
        (
            "a/x.py b/x.py c/x.py solution.py",
            "d/a d/b d/c d/solution.py?",
        ),
        (
            "1/a/x.py 1/b/x.py 2/c/x.py 2/e/x.py",
            "d/1/a d/1/b d/2/c d/2/e",
        ),
        ("a/old/x.py a/new/x.py b/x.py c/x.py", "d/a d/b d/c"),
        ("test1/x.py test2/x.py", "d/test1 d/test2"),
        (
            "a_2026_10_03/x.py a_2026_10_04/x.py",
            "d/a_2026_10_03 d/a_2026_10_04",
        ),
    ] {
        assert_eq!(titles(paths), rows, "{paths}");
    }
}

#[test]
fn one_students_folders_and_numbered_files_are_no_class() {
    for paths in [
        "x.py old/x.py older/x.py",
        "src/x.cc old/x.cc Makefile",
        "src/x.py tests/check.py",
        "src/x.cc lib/pile.cc=void+f();",
        "app/x.py=import+rules lib/rules.py",
        "app/x.py=from+lib.rules+import+f lib/rules.py",
        "game/main.cc stats/main.cc",
        "src/x.py tools/plot.py bin/script",
        "game.cc game_2026_10_03.cc game_2026_10_04.cc",
        "src/x.cc games_5_100_log.txt",
        "src/x.cc results/games_5_100_log.txt results/games_5_1000_log.txt",
        "src/x.cc old/x_2026_10_03.cc script",
    ] {
        assert_eq!(titles(paths), "d", "{paths}");
    }
}

#[test]
fn a_download_has_a_row_for_each_student_and_for_what_is_nobodys() {
    for (paths, rows) in [
        (
            "a_1_7001_x.py a_2_7002_x.py a_LATE_1_7003_y.py b_1_7004_x.py",
            "a (1, late) a (2) b (1)",
        ),
        ("a_1_7001_x.py b_2_link.html x.py", "a (1) b (2) d/x.py?"),
        ("a_1_7001_x.pdf b_2_text.html", "a (1) b (2)"),
        ("hw_2026_10_03.py hw_2026_10_04.py", "hw (2026) hw (2026)"),
        (
            "cs_2026_10_hw/a_1_7001_x.py cs_2026_10_hw/b_2_7002_x.py",
            "a (1) b (2)",
        ),
        (
            ".A_1_assignsubmission_file/x.py B_2_assignsubmission_file/.x",
            ".A (1) B (2)",
        ),
        (
            "H_5_j_lee_attempt_2026-10-05-09-30-00_x.py H_5_k_lee_attempt_2026-10-05-09-30-00.txt",
            "j_lee (j_lee) k_lee (k_lee)",
        ),
    ] {
        assert_eq!(titles(paths), rows, "{paths}");
    }
}

/// The one row's files, each as its path, a `~` if a later one supersedes it, `=` and its text.
fn files_of(uploads: &[(&str, &[u8])]) -> String {
    let numbered = uploads.iter().enumerate();
    let download =
        numbered.map(|(number, (name, bytes))| (format!("a_1_700{number}_{name}"), bytes));
    let [(_, files)] = &rows_of("d.zip", &download.collect_vec())[..] else {
        panic!("{uploads:?}")
    };
    let mut shown = files.all().iter().map(|file| {
        let mark = if file.is_superseded { "~" } else { "" };
        format!("{}{mark}={}", file.path.display(), file.text)
    });
    shown.join(" ")
}

#[test]
fn a_copy_number_loses_no_file_and_breaks_no_include() {
    assert_eq!(
        files_of(&[("part-1.py", b"1"), ("part-2.py", b"2")]),
        "part-1.py~=1 part.py=2"
    );
    assert_eq!(
        files_of(&[("a.py", b"1"), ("a-1.py", b"2")]),
        "a.py=2 earlier_a.py~=1"
    );
    assert_eq!(
        files_of(&[("hw-5.cc", b"\"hw-5.h\""), ("hw-5.h", b"h")]),
        "hw-5.h=h hw.cc=\"hw-5.h\""
    );
    assert_eq!(
        files_of(&[("a.py", b""), ("data-1.txt", b"1")]),
        "a.py= data-1.txt=1 data.txt=1"
    );
}

#[test]
fn an_archive_that_is_handed_in_again_replaces_the_earlier_one() {
    let (old, new) = (zipped(&[("game.py", "1")]), zipped(&[("hw/x.py", "2")]));
    assert_eq!(
        files_of(&[("hw.zip", &old), ("hw-1.zip", &new)]),
        "hw.zip/hw/x.py=2"
    );
    assert_eq!(
        files_of(&[("hw-1.zip", b"cut"), ("hw-2.zip", &new)]),
        "hw.zip/hw/x.py=2"
    );
}

/// A name with digits, dates, dots and underscores.
fn odd_word(random: &mut Xoshiro128PlusPlus) -> String {
    let pieces = [
        "_2026_10_05",
        "_5",
        "_12_7",
        "7",
        ".v2",
        "_late",
        "-1",
        "_x",
    ];
    let mut word = ["hw", "lee", "a.b"][random.random_range(0..3)].to_owned();
    for _ in 0..random.random_range(0..4) {
        word += pieces[random.random_range(0..pieces.len())];
    }
    word
}

/// Each file holds the number of its student, and its own.
fn generated(random: &mut Xoshiro128PlusPlus) -> Download {
    let system = random.random_range(0..7);
    let top = if random.random() {
        odd_word(random) + "/"
    } else {
        String::new()
    };
    let assignment = odd_word(random);
    let mut files = Download::new();
    for student in 0..random.random_range(2..6) {
        let id = 100 + student;
        let name = odd_word(random);
        // Canvas takes dots out of a name, and numbers that stand between underscores.
        let plain = name.replace(['.', '_', '-'], "");
        let late = if random.random() { "LATE_" } else { "" };
        for _ in 0..random.random_range(1..4) {
            let number = 9000 + files.len();
            let file = format!("{}_f{number}.py", odd_word(random));
            let path = match system {
                0 => format!("{plain}_{late}{id}_{number}_{file}"),
                1 => format!("{late}anon_k{id}Q_{number}_{file}"),
                2 => format!("{plain}{id}_question_77_{number}_{file}"),
                3 => format!("{name}_{id}_assignsubmission_file/{file}"),
                4 => format!("{name}_{id}_assignsubmission_file_{file}"),
                5 => format!("{assignment}_{name}{id}_attempt_2026-10-05-09-30-00_{file}"),
                _ => format!("{name}_{id}/{file}"),
            };
            files.push((format!("{top}{path}"), format!("{student} {number}").into()));
        }
    }
    files
}

#[test]
fn every_file_ends_in_one_row_and_no_two_students_share_one() {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    for _ in 0..500 {
        let download = generated(&mut random);
        let name = odd_word(&mut random) + if random.random() { ".zip" } else { "" };
        let paths = download.iter().map(|(path, _)| path).collect_vec();
        let student_of = |text: &str| text.split(' ').next().unwrap().to_owned();
        let rows = rows_of(&name, &download);
        let mut texts = Vec::new();
        for (_, files) in &rows {
            let students: BTreeSet<String> = files
                .all()
                .iter()
                .map(|file| student_of(&file.text))
                .collect();
            assert_eq!(students.len(), 1, "{name} {paths:#?}");
            texts.extend(files.all().iter().map(|file| file.text.clone()));
        }
        let written = download
            .iter()
            .map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned());
        let students = written
            .clone()
            .map(|text| student_of(&text))
            .unique()
            .count();
        assert_eq!(rows.len(), students, "{name} {paths:#?}");
        assert!(
            texts.into_iter().sorted().eq(written.sorted()),
            "{name} {paths:#?}"
        );
    }
}
