//! `verify --run` on folders and source files, as they are handed in.

use crate::running::checks_in;
use crate::shell::{Shell, has_tools, run_flags};

const STATS: &str = r#"#include <cmath>
#include <fstream>
#include <iostream>
#include "given.h"
int main(int, char **words) {
    std::ifstream file(words[1]);
    Sum count = 0, sum = 0, squares = 0, value;
    while (file >> value) count += 1, sum += value, squares += value * value;
    double mean = sum / count, variance = (squares - 1.0 * sum * sum / count) / (count - 1);
    std::cout << "Mean " << mean << "\nDeviation " << std::sqrt(variance) << "\n";
}
"#;

/// Our own program plays the games, and the stand-in for stats counts them.
const SCRIPT: &str = "g++ stats.cc -o stats
for size in 5 100 1000; do
    clock_solitaire simulate $size -o games > /dev/null
    echo \"Figures for $size games:\"
    ./stats games
done
";

#[test]
fn each_part_of_project_1_is_marked_by_itself() {
    if !has_tools("g++ python3") {
        return;
    }
    let shell = Shell::new();
    shell.write("given.h", "typedef double Sum;\n");
    shell.write("stats.cc", STATS);
    shell.write("proj1_script", SCRIPT);
    shell.write(
        "Clock_Solitaire.py",
        "import os\nos.system('clock_solitaire --seed 1 -o total')\n",
    );
    let cases = [
        (":", ""),
        ("echo 'def (' >> Clock*", "compiles"),
        (
            "edit stats.cc 's/= sum . count/= int(sum \\/ count)/'",
            "stats_mean",
        ),
        ("edit stats.cc 's/std::sqrt//'", "stats_deviation"),
        (
            "edit proj1_script 's/5 100 1000/5 100 100/'",
            "script_batches",
        ),
        (
            "edit proj1_script 's/clock_sol.*/yes 7 | head -n $size > games/'",
            "script_fresh_games",
        ),
        (
            "edit proj1_script 's/stats games/& > log/'",
            "script_output",
        ),
        ("edit proj1_script 's/$/\r/'", ""),
        ("rm proj1_script", "files"),
        ("edit proj1_script 's/stats games/stats <(cat games)/'", ""),
        (
            "edit stats.cc 's/words.1./\"games\"/'",
            "stats_deviation stats_mean",
        ),
        (
            "edit stats.cc 's/words.1./\"other\"/'",
            "stats_deviation stats_mean",
        ),
        ("edit proj1_script 's/for .size games/for 100 games/'", ""),
        (
            "edit proj1_script 's/stats games/& | sed -e s,Mean,SD, -e s,Deviation,Mean,/'",
            "",
        ),
        ("edit proj1_script 's/clock_sol.*/seq $size > games/'", ""),
    ];
    for (number, (change, _)) in cases.iter().enumerate() {
        shell.out(&format!(
            "edit() {{ sed \"$2\" $1 > new && ! cmp -s new $1 && mv new $1; }}
             mkdir -p class/{number:02}; cp *.cc *.py proj1* class/{number:02}; cd class/{number:02}; {change}"
        ));
    }
    let before = shell.out("ls -lR class");
    let verify = format!(
        "clock_solitaire verify {} --runs 1 --with given.h",
        run_flags()
    );
    let report = shell.run(&format!("{verify} class/* --json")).stdout;
    assert_eq!(
        checks_in("wrong", &report),
        cases.map(|case| case.1),
        "{report}"
    );
    assert_eq!(
        checks_in("not_seen", &report)[0],
        "fresh_deals shuffle win_message"
    );
    assert!(checks_in("confirmed", &report)[1].contains("stats_mean"));
    assert!(checks_in("confirmed", &report)[9].contains("script_batches"));
    for odd_script in &checks_in("not_seen", &report)[12..] {
        assert!(odd_script.contains("script_output"), "{report}");
    }
    assert!(report.contains("SyntaxError"), "{report}");
    assert_eq!(shell.out("ls -lR class"), before);
}

/// Whether the source `files` build into a program that plays the usual game rightly.
fn plays(files: &[(&str, &str)]) -> bool {
    let shell = Shell::new();
    for (name, text) in files {
        shell.out(&format!("mkdir -p \"$(dirname 'work/{name}')\""));
        shell.write(&format!("work/{name}"), text);
    }
    let verify = format!("triangle_piles verify {} --runs 1 work --json", run_flags());
    let report = shell.run(&verify).stdout;
    let confirmed = &checks_in("confirmed", &report)[0];
    confirmed.starts_with("compiles count default_cards end finishes moves")
}

#[test]
fn a_program_may_be_several_files_in_each_language() {
    if has_tools("gcc g++") {
        let play = "#include <stdlib.h>\nvoid play(void) { system(\"triangle_piles --seed 1\"); }";
        assert!(plays(&[
            ("a.c", "void play(void); int main() { play(); }"),
            ("b.c", play)
        ]));
    }
    if has_tools("python3") {
        let play = "import os\ndef play(): os.system('triangle_piles --seed 1')";
        assert!(plays(&[
            ("a.py", "from b import play\nplay()"),
            ("b.py", play)
        ]));
        let executable = format!("#!/usr/bin/env python3\n{play}\nplay()");
        assert!(plays(&[
            ("piles", &executable),
            ("venv/site-packages/triangle_piles.py", "oops")
        ]));
        assert!(plays(&[
            ("b/__main__.py", "from .b import play\nplay()"),
            ("b/b.py", play)
        ]));
    }
    if has_tools("javac") {
        let main = "class A { public static void main(String[] w) throws Exception { B.play(); } }";
        let play = "class B { static void play() throws Exception {
            new ProcessBuilder(\"triangle_piles\", \"--seed=1\").inheritIO().start().waitFor(); } }";
        assert!(plays(&[("A.java", main), ("B.java", play)]));
        assert!(plays(&[
            ("A (1).java", &format!("public {main}")),
            ("B.java", play)
        ]));
    }
}

#[test]
fn a_spare_file_does_no_harm_but_a_broken_helper_or_a_second_program_is_named() {
    if !has_tools("gcc g++") {
        return;
    }
    let main = ("a.c", "int play(void); int main() { return play(); }");
    let play =
        "#include <stdlib.h>\nint play(void) { return system(\"triangle_piles --seed 1\"); }";
    assert!(plays(&[main, ("b.c", play), ("spare.c", "oops")]));
    for (other, words) in [
        ("int play(void) { return x; }", "b.c:1"),
        (main.1, "b.c does not compile"),
    ] {
        let shell = Shell::new();
        shell.write(main.0, main.1);
        shell.write("b.c", other);
        let report = shell
            .run(&format!("triangle_piles verify {} .", run_flags()))
            .stdout;
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_broken_compiler_accuses_nobody() {
    let shell = Shell::new();
    shell.out("mkdir bin work");
    shell.write("work/a.cc", "int main() {}");
    shell.write(
        "bin/g++",
        "#!/bin/sh\ncase $* in *-std=*) ;; *) echo 'error: too new' >&2 ;; esac\nexit 1\n",
    );
    let verify = format!(
        "PATH=$PWD/bin:$PATH triangle_piles verify {} work",
        run_flags()
    );
    shell.out("chmod +x bin/g++");
    let outcome = shell.run(&verify);
    assert_eq!(outcome.code, 4);
    assert!(
        outcome
            .stdout
            .contains("even a trivial program in C++ fails"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn every_folder_gets_a_row_and_links_are_not_followed() {
    let shell = Shell::new();
    shell.out("mkdir empty huge linked; seq 2001 | (cd huge; xargs touch)");
    shell.out("echo 'print(1)' > secret.py; ln -s ../secret.py linked");
    let verify = format!(
        "triangle_piles verify {} empty huge linked --csv",
        run_flags()
    );
    let rows = shell.run(&verify).stdout;
    let rows: Vec<&str> = rows.lines().skip(1).collect();
    for (row, words) in rows
        .iter()
        .zip(["has no program", "past the limit", "has no program"])
    {
        assert!(row.contains(words), "{row}");
    }
    assert_eq!(rows.len(), 3);
}
