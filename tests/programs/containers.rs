//! The programs in a PID namespace, as Docker and other sandboxes run them.

use crate::shell::Shell;

const CONTAINER: &str = "unshare --user --map-root-user --pid --fork --kill-child";

#[test]
#[ignore = "needs user namespaces; .ci/run runs it where they are allowed"]
fn a_session_led_from_outside_changes_nothing() {
    let shell = Shell::new();
    let play = "clock_solitaire simulate 100 --seed 1 -o";
    shell.out(&format!("{play} outside; {CONTAINER} {play} inside"));
    assert_eq!(shell.read("inside"), shell.read("outside"));
}

#[test]
#[ignore = "needs user namespaces; .ci/run runs it where they are allowed"]
fn the_first_process_cleans_up_and_exits_on_a_signal() {
    let shell = Shell::new();
    shell.write("games", "7\n");
    let stop = "until test -s .partial-*; do sleep 0.01; done; kill 1";
    let play = "exec clock_solitaire simulate 1e10 -o games";
    let stopped = shell.run(&format!("{CONTAINER} sh -c '({stop}) & {play}'"));
    assert_eq!((stopped.code, stopped.stderr.as_str()), (128 + 15, ""));
    assert_eq!(
        (shell.list("."), shell.read("games")),
        ("games".into(), "7\n".into())
    );
}
