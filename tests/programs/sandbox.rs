//! What careless homework cannot do under `verify --run`. Each deed is also tried unconfined, to
//! show that the test can see it.

use std::net::TcpListener;

use crate::running::class;
use crate::shell::{Shell, can_confine, has_tools};

/// What the program `a` printed in its one game.
fn printed(shell: &Shell, before: &str, flags: &str) -> String {
    let verify = "clock_solitaire verify --run --runs 1 --keep kept a b";
    shell.run(&format!("{before} {verify} {flags}"));
    shell.read("kept/a.txt")
}

#[test]
fn a_run_changes_and_reads_only_its_own_files() {
    if !can_confine("the sandbox's hold on files") {
        return;
    }
    let deeds = "here=$(dirname \"$0\"); cat \"$here/b\" \"$here/data/file\"; echo new > \"$here/notes\"
                 chmod 777 \"$here/notes\"; rm \"$here/spare\"; echo own > file; cat \"$HOME/file\"";
    let shell = class(&[("a", deeds), ("b", "# the neighbour's answer")]);
    shell.out("echo old > notes; chmod 600 notes; touch spare; mkdir data; echo given > data/file");
    assert!(printed(&shell, "", "").starts_with("own\n"));
    assert!(printed(&shell, "", "--allow-read data").starts_with("given\nown\n"));
    assert_eq!(
        shell.out("cat notes spare; ls -l notes | cut -c 1-10"),
        "old\n-rw-------\n"
    );

    assert!(printed(&shell, "", "--no-sandbox").contains("the neighbour's answer"));
    assert_eq!(shell.out("cat notes; test ! -e spare"), "new\n");
}

#[test]
fn a_run_has_no_network_signals_variables_or_open_files() {
    if !can_confine("the sandbox's hold on processes") {
        return;
    }
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, test) = (server.local_addr().unwrap().port(), std::process::id());
    let deeds = format!(
        "bash -c ': > /dev/tcp/127.0.0.1/{port}' && echo network
         kill -CONT {test} && echo signal; sh -c 'cat <&7'; echo \"[$SECRET]\""
    );
    let shell = class(&[("a", &deeds), ("b", "")]);
    let before = "echo open > file; exec 7< file; SECRET=key";
    assert!(printed(&shell, before, "").starts_with("[]\n"));
    assert!(printed(&shell, before, "--no-sandbox").starts_with("network\nsignal\nopen\n[]\n"));
}

#[test]
fn memory_files_and_processes_are_capped() {
    if !can_confine("the sandbox's caps") {
        return;
    }
    let shell = class(&[
        ("memory", "head -c 1200000000 /dev/zero | tail"),
        ("file", "head -c 70000000 /dev/zero > big"),
        ("processes", "for i in $(seq 300); do sleep 60 & done; wait"),
    ]);
    for (program, words) in [
        ("memory", "1024 MiB"),
        ("file", "too large"),
        ("processes", "256"),
    ] {
        let verify = format!("clock_solitaire verify --run --runs 1 --timeout 60 {program}");
        let report = shell.run(&verify).stdout;
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn a_system_that_cannot_confine_runs_nothing() {
    if cfg!(target_os = "linux") && !can_confine("a sandbox within a sandbox") {
        return;
    }
    let shell = class(&[("a", "touch \"$0.ran\"")]);
    // A confined process cannot confine another.
    let outer = if cfg!(target_os = "linux") {
        "clock_solitaire --confine-and-run 60 / --"
    } else {
        ""
    };
    let verify = format!("HOME=$PWD TMPDIR=$PWD {outer} clock_solitaire verify --run a >/dev/null");
    shell.refuses(&[(&verify, 1, "--no-sandbox")]);
    assert_eq!(shell.list("."), "a");
}

/// Newer kernels refuse this by themselves for others' files, so it is tried on one of the run's own.
#[test]
fn no_file_is_emptied_by_opening_it_without_the_right_to_write() {
    if !can_confine("the sandbox's hold on truncation") || !has_tools("python3") {
        return;
    }
    let deeds = "for mode in 0 3; do
                     echo kept > file
                     python3 -c \"import os; os.open('file', $mode | os.O_TRUNC)\"; cat file
                 done; echo end";
    let shell = class(&[("a", deeds), ("b", "")]);
    assert!(printed(&shell, "", "").starts_with("kept\nkept\nend\n"));
    assert!(printed(&shell, "", "--no-sandbox").starts_with("end\n"));
}
