//! What all three programs promise about pipes, disks, files and signals.

use nix::sys::signal::{Signal, kill};

use crate::shell::{PROGRAMS, Shell, pid, wait_until};

const PRINTERS: [&str; 12] = [
    "clock_solitaire --seed 1",
    "clock_solitaire --help",
    "clock_solitaire odds",
    "clock_solitaire simulate 100",
    "clock_solitaire simulate 1e6 -o -",
    "clock_solitaire --generate bash",
    "stats <<< 1",
    "stats --generate man",
    "triangle_piles --start 496",
    "triangle_piles census 10",
    "triangle_piles simulate 10 10",
    "triangle_piles graph 10",
];

#[test]
fn a_closed_pipe_ends_quietly_and_the_result_is_still_written() {
    let shell = Shell::new();
    for line in PRINTERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = shell.command(line).stdout(writer).output().unwrap();
        // Another test's child may hold the pipe open for an instant, and then the report shows.
        let stderr = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{line}\n{stderr}");
        assert!(
            (stderr.is_empty() || stderr.contains("Played")),
            "{line}\n{stderr}"
        );
    }
    assert_eq!(shell.read("clock_result.txt"), "3\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let shell = Shell::new();
    for line in PRINTERS {
        shell.refuses(&[(&format!("{line} > /dev/full"), 1, "cannot write")]);
    }
    shell.refuses(&[("clock_solitaire -o /dev/full", 1, "cannot write /dev/full")]);
}

#[test]
fn links_and_pipes_are_written_through_and_permissions_kept() {
    let shell = Shell::new();
    let play = "clock_solitaire --seed 1 --quiet -o";
    shell.out(&format!(
        "echo 10 > file; chmod 640 file; ln -s file link; {play} link; test -L link"
    ));
    assert_eq!(
        (shell.read("file"), &shell.out("ls -l file")[..10]),
        ("3\n".into(), "-rw-r-----")
    );
    assert_eq!(
        shell.out(&format!(
            "mkfifo pipe; cat pipe & {play} pipe; wait; test -p pipe"
        )),
        "3\n"
    );
    assert_eq!(
        shell.out(&format!(
            "(echo first; {play} /dev/stdout; echo last) > log; cat log"
        )),
        "first\n3\nlast\n"
    );
    assert_eq!(shell.list("."), "file link log pipe");
}

#[test]
fn a_killed_run_leaves_the_old_file_whole() {
    for signal in [Signal::SIGTERM, Signal::SIGKILL] {
        let shell = Shell::new();
        shell.write("games", "7\n");
        let mut child = shell
            .command("exec clock_solitaire simulate 1e10 -o games")
            .spawn()
            .unwrap();
        wait_until(|| {
            assert_eq!(child.try_wait().unwrap(), None, "it ended by itself");
            shell.run("test -s .partial-*").code == 0
        });
        kill(pid(&child), signal).unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!(shell.read("games"), "7\n");
        assert!(signal == Signal::SIGKILL || shell.list(".") == "games");
    }
}

#[test]
fn each_program_describes_itself() {
    let shell = Shell::new();
    let openings = [
        "Play Clock Solitaire",
        "Print the exact count",
        "Play Bulgarian solitaire",
    ];
    for (program, opening) in PROGRAMS.into_iter().zip(openings) {
        assert_eq!(
            shell.out(&format!("{program} --version")),
            format!("{program} {}\n", env!("CARGO_PKG_VERSION"))
        );
        let help = shell.out(&format!("{program} --help"));
        assert!(help.starts_with(opening), "{help}");
        assert!(
            help.rsplit("\n\n").next().unwrap().starts_with("Examples:"),
            "{help}"
        );
        assert!(
            shell
                .out(&format!("{program} --generate man"))
                .contains("json"),
            "{program}"
        );
        let choices = shell.out(&format!("{program} --complete '{program} --js'"));
        assert_eq!(choices, "--json\tPrint one JSON object\n");
        shell.refuses(&[(&format!("{program} --nonsense"), 2, "--nonsense")]);
    }
    assert!(
        shell
            .out("clock_solitaire --generate man")
            .contains("first")
    );
}

#[test]
fn every_help_fits_80_columns_with_its_examples_whole() {
    let shell = Shell::new();
    let clock = ["", "odds", "simulate", "check", "verify"].map(|name| ("clock_solitaire", name));
    let piles = [
        "",
        "census",
        "theory",
        "simulate",
        "predecessors",
        "graph",
        "verify",
    ]
    .map(|name| ("triangle_piles", name));
    for (program, name) in [&clock[..], &piles, &[("stats", "")]].concat() {
        let help = shell.out(&format!("{program} {name} --help"));
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        let lines: Vec<&str> = help.split_once("Examples:\n").unwrap().1.lines().collect();
        for pair in lines.windows(2) {
            let is_a_command = PROGRAMS
                .iter()
                .any(|program| pair[1].starts_with(&format!("  {program} ")));
            assert!(is_a_command || pair[0].ends_with('\\'), "{help}");
        }
    }
}

#[test]
fn a_subcommands_help_opens_with_its_line_in_the_list() {
    let shell = Shell::new();
    for program in ["clock_solitaire", "triangle_piles"] {
        let listed = shell.out(&format!("{program} --complete '{program} '"));
        assert!(listed.lines().count() > 4, "{listed}");
        for (name, about) in listed.lines().flat_map(|line| line.split_once('\t')) {
            let help = || shell.out(&format!("{program} {name} --help"));
            assert!(
                name == "help" || help().starts_with(about),
                "{program} {name}"
            );
        }
    }
}

#[test]
fn only_stdouts_closed_pipe_is_no_error() {
    Shell::new().refuses(&[(
        "clock_solitaire simulate 1e7 --json -o >(head -1 > /dev/null)",
        1,
        "cannot write",
    )]);
}

#[cfg(target_os = "linux")]
#[test]
fn many_small_decks_take_little_memory() {
    let shell = Shell::new();
    shell.write("decks", "AC 2C\n".repeat(1 << 20));
    shell.out("ulimit -d 60000; clock_solitaire --deal decks --ranks 2 --suits 1 --quiet");
    assert_eq!(shell.read("clock_result.txt").len(), 2 << 20);
}

#[test]
fn a_man_page_shows_no_flag_without_its_value() {
    let page = Shell::new().out("stats --generate man");
    let mentions: Vec<&str> = page
        .lines()
        .filter(|line| line.contains(r"\-\-skip\f"))
        .collect();
    assert!(
        matches!(mentions[..], [line] if line.contains("<N>")),
        "{mentions:?}"
    );
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let shell = Shell::new();
    shell.out("echo 1 > a.txt; echo 2 > b.txt; echo 3 > c.svg; touch empty");
    shell.out("echo 'int main() {}' > clock.cc; echo 'Lost by 3' > clock_result.txt");
    shell.out(
        "printf '1 70\\n2 85\\n' > marks; echo 20240117 > ids; echo '<svg></svg>' > theirs.svg",
    );
    shell.out("stats a.txt --svg - | sed 's/Count/Pupils/' > edited.svg");
    let before = shell.out("cat *");
    shell.refuses(
        &[
            "clock_solitaire -o marks",
            "clock_solitaire -o ids",
            "stats a.txt --svg theirs.svg",
            "stats a.txt --svg edited.svg",
            "stats --svg *.txt",
            "stats a.txt --svg c.svg",
            "clock_solitaire",
            "clock_solitaire -o clock.cc",
            "clock_solitaire simulate 1e15 -o clock.cc",
            "triangle_piles simulate 45 1e15 -o clock.cc",
            "triangle_piles --svg clock.cc",
        ]
        .map(|line| (line, 1, "so it is not replaced")),
    );
    assert_eq!(shell.out("cat *"), before);
    shell.out("stats a.txt --svg empty; stats b.txt --svg empty");
    assert!(shell.read("empty").contains("Mean 2"));
    shell.refuses(&[("clock_solitaire -o empty", 1, "no list of results")]);
    assert_eq!(
        shell.out("clock_solitaire --seed 1 --quiet -o a.txt; cat a.txt"),
        "3\n"
    );
}

#[test]
fn json_escapes_what_would_drive_a_terminal() {
    let shell = Shell::new();
    shell.write("é\u{9b}\u{202e}", "1");
    assert!(
        shell
            .out("stats --each ./* --json")
            .contains(r"é\u009b\u202e")
    );
}

#[test]
fn a_start_may_be_typed_as_the_animation_prints_it() {
    let shell = Shell::new();
    assert_eq!(
        shell.out("triangle_piles --start '3x3 1'"),
        shell.out("triangle_piles --start 1,3,3,3")
    );
    shell.refuses(&[("triangle_piles --start 9x1e18", 1, "past the limit")]);
}

#[test]
fn a_file_that_is_saved_while_we_work_is_not_replaced() {
    let shell = Shell::new();
    // The numbers come only after the picture's scratch file is there, and its place is taken.
    let late = "until test -e .partial-*; do sleep 0.01; done; echo mine > a.svg; echo 1";
    shell.refuses(&[(&format!("({late}) | stats --svg a.svg"), 1, "not replaced")]);
    assert_eq!(
        (shell.list("."), shell.read("a.svg")),
        ("a.svg".into(), "mine\n".into())
    );
}
