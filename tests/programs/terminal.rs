//! The programs on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use nix::pty::{OpenptyResult, Winsize, openpty};
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{LocalFlags, tcgetattr};

use crate::shell::{PROGRAMS, Shell, pid};

const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

/// Runs a command in a session of its own, with this terminal as the one that sends it signals.
const SESSION: &str = if cfg!(target_os = "linux") {
    "setsid --ctty"
} else {
    ""
};

struct Terminal {
    screen: File,
    child: Child,
    shown: Vec<u8>,
    _shell: Shell,
}

impl Terminal {
    fn start(columns: u16, line: &str) -> Self {
        let size = Winsize {
            ws_row: 24,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        let OpenptyResult { master, slave } = openpty(&size, None).unwrap();
        // Unlike the originals, copies are not handed to other tests' children.
        let [screen, far_end] = [master, slave].map(|end| end.try_clone().unwrap());
        let port = || far_end.try_clone().unwrap();
        let shell = Shell::new();
        let mut command = shell.command(&format!("exec env {line}"));
        command.stdin(port()).stdout(port()).stderr(port());
        command
            .env("TERM", "xterm")
            .env("LC_ALL", "C.UTF-8")
            .env_remove("NO_COLOR");
        Self {
            screen: screen.into(),
            child: command.spawn().unwrap(),
            shown: Vec::new(),
            _shell: shell,
        }
    }

    /// Adds the next output to `shown`, and returns false once the program has ended.
    fn read_more(&mut self) -> bool {
        let mut buffer = [0; 1 << 16];
        // Linux reports the far end's closing as an error, at times just before its last bytes.
        let read = self
            .screen
            .read(&mut buffer)
            .or_else(|_| self.screen.read(&mut buffer));
        let Ok(length @ 1..) = read else { return false };
        self.shown.extend(&buffer[..length]);
        true
    }

    /// Reads until `text` has been shown, and returns false if the program ends first.
    fn shows(&mut self, text: &str) -> bool {
        while !String::from_utf8_lossy(&self.shown).contains(text) {
            if !self.read_more() {
                return false;
            }
        }
        true
    }

    /// Types `keys`, and waits for `text` in what is shown after them.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) {
        // A read may end within a character, whose first bytes must stay for the next read.
        let whole_text = self.shown.utf8_chunks().next();
        let whole_bytes = whole_text.map_or(0, |chunk| chunk.valid().len());
        self.shown.drain(..whole_bytes);
        self.screen.write_all(keys.as_bytes()).unwrap();
        assert!(self.shows(text), "{keys:?} never gave {text:?}");
    }

    /// Waits for the program's end, which must leave the terminal's modes as a new one has them.
    fn finish(mut self) -> String {
        while self.read_more() {}
        let modes = tcgetattr(&self.screen).unwrap();
        assert!(
            modes
                .local_flags
                .contains(LocalFlags::ECHO | LocalFlags::ICANON | LocalFlags::ISIG)
        );
        self.child.wait().unwrap();
        String::from_utf8(self.shown).unwrap()
    }

    fn stop(self) -> String {
        kill(pid(&self.child), Signal::SIGTERM).unwrap();
        self.finish()
    }
}

#[test]
fn colour_and_symbols_need_a_terminal_that_can_show_them() {
    let narrate =
        |setting| Terminal::start(80, &format!("{setting} clock_solitaire --seed 1")).finish();
    assert!(narrate("").contains("\x1b[31mK♦"));
    for setting in ["NO_COLOR=1", "TERM=dumb", "LC_ALL=C"] {
        let text = narrate(setting);
        assert!(text.contains("KD"), "{setting}");
        assert!(text.is_ascii(), "{setting}");
        assert!(!text.contains('\x1b'), "{setting}");
    }
}

#[test]
fn animations_give_the_screen_back() {
    let ones = ["1"; 45].join(",");
    for (line, ending) in [
        ("clock_solitaire --seed 1 --game 2", "You won!"),
        ("clock_solitaire --seed 1 --ranks 2 --suits 1", "Replay"),
        ("triangle_piles --start 45", "Number of rounds"),
        (
            &format!("triangle_piles --start {ones}"),
            "Number of rounds",
        ),
    ] {
        let text = Terminal::start(80, &format!("LC_ALL=C {line} --delay 0")).finish();
        let (_, after) = text.split_once(LEAVE).unwrap();
        assert!(after.contains(ending), "{line}");
        assert!(text.is_ascii(), "{line}");
        assert!(after.lines().count() < 24, "{after}");
    }
}

#[test]
fn stepping_waits_for_enter_and_a_signal_restores_the_screen() {
    let mut terminal = Terminal::start(80, "clock_solitaire --seed 1 --step --delay 0");
    assert!(terminal.shows("Move 0"));
    terminal.screen.write_all(b"\n\n").unwrap();
    assert!(terminal.shows("Move 2"));
    let text = terminal.stop();
    assert!(text.ends_with(LEAVE));
    assert!(!text.contains("Move 3"));
}

#[test]
fn keys_steer_an_animation_at_once() {
    let mut terminal = Terminal::start(80, "triangle_piles --start 20,15,6,4 --delay 60000");
    assert!(terminal.shows("q: quit"));
    terminal.press("+", "pace 40000 ms");
    terminal.press("-", "pace 60000 ms");
    terminal.press(" ", "Space: play");
    terminal.press("\x1b[C\x1b[C\x1b[C", "Round 4");
    terminal.press("\x1b[D\x1b[D", "Round 2");
    terminal.press("q", LEAVE);
    assert!(terminal.child.wait().unwrap().success());
    assert!(terminal.finish().ends_with(LEAVE));

    let mut terminal = Terminal::start(80, "triangle_piles --start 8,2 --step --delay 0");
    assert!(terminal.shows("q: quit"));
    terminal.press("\x04", "Number of rounds: 5");
    terminal.finish();
}

#[test]
fn a_chart_fits_the_height_of_a_terminal() {
    for line in [
        "clock_solitaire odds",
        "clock_solitaire simulate 5",
        "clock_solitaire simulate 1000 --batch 5",
        "triangle_piles census 50",
        "triangle_piles simulate 210 100",
    ] {
        let text = Terminal::start(80, line).finish();
        assert!(text.contains('█'), "{text}");
        assert!(text.lines().count() < 24, "{text}");
    }
}

#[test]
fn a_narrow_terminal_gets_narrow_charts_and_no_animation() {
    for line in [
        "clock_solitaire odds",
        "clock_solitaire simulate 1e4 --seed 1",
        "triangle_piles census 45",
    ] {
        let text = Terminal::start(40, line).finish();
        let bars: Vec<_> = text.lines().filter(|row| row.contains('█')).collect();
        assert!(!bars.is_empty(), "{text}");
        assert!(bars.iter().all(|row| row.chars().count() < 40), "{text}");
    }
    let text = Terminal::start(40, "triangle_piles --start 8,2 --animate").finish();
    assert!(text.contains("needs 80x24"));
    assert!(text.contains("8 2"));
}

#[test]
fn long_work_shows_progress() {
    let mut terminal = Terminal::start(80, "triangle_piles simulate 45 1e9");
    assert!(terminal.shows(" left"));
    assert!(terminal.stop().starts_with("\r["));
}

#[test]
fn stats_without_a_file_shows_its_usage() {
    assert!(
        Terminal::start(80, "stats")
            .finish()
            .contains("Usage: stats")
    );
}

/// Bash is always tried. zsh and fish are where they are installed, as `.ci/run` sees to.
#[test]
fn completions_work_in_the_real_shells() {
    let all = |line: &str| {
        PROGRAMS
            .map(|program| line.replace("PROGRAM", program))
            .join("; ")
    };
    for (start, setup) in [
        ("bash --norc", all(r#"eval "$(PROGRAM --generate bash)""#)),
        (
            "zsh -f",
            "autoload compinit; compinit -u -D; ".to_owned()
                + &all(r#"eval "$(PROGRAM --generate zsh)""#),
        ),
        ("fish --no-config", all("PROGRAM --generate fish | source")),
    ] {
        let name = start.split(' ').next().unwrap();
        if Shell::new().run(&format!("command -v {name}")).code != 0 {
            assert!(name != "bash", "{name} is missing");
            assert!(std::env::var("ALL_SHELLS").is_err(), "{name} is missing");
            continue;
        }
        // fish needs a session of its own, and only Linux has the command for that.
        if name == "fish" && !cfg!(target_os = "linux") {
            continue;
        }
        let mut terminal = Terminal::start(200, &format!("HOME=$PWD {SESSION} {start}"));
        // Each program becomes a function that shows what was completed.
        let echo = all(if name == "fish" {
            "function PROGRAM; echo \"got:$argv:\"; end"
        } else {
            "PROGRAM() { echo \"got:$*:\"; }"
        });
        terminal.press(
            &format!("mkdir folder; touch folder/inner; {setup}; {echo}; echo is''ready\n"),
            "isready",
        );
        for (typed, completed) in [
            ("triangle_piles census --th\t", "census --threads"),
            ("triangle_piles 45 --an\t", "45 --animate"),
            ("triangle_piles pre\t", "predecessors"),
            ("stats data --q\t", "data --quantiles"),
            ("stats --comma d\t", "--comma decimal"),
            ("stats --comma=d\t", "--comma=decimal"),
            ("stats --svg=fol\tinn\t", "--svg=folder/inner"),
            ("stats --skip fol\t", "--skip fol"),
            ("stats fol\tinn\t", "folder/inner"),
            (
                "clock_solitaire simulate 5 -o fol\tinn\t",
                "simulate 5 -o folder/inner",
            ),
        ] {
            terminal.press(&format!("{typed}\n"), "got:");
            assert!(terminal.shows(":\r\n"));
            let shown = String::from_utf8_lossy(&terminal.shown).into_owned();
            assert!(
                shown.contains(&format!("got:{completed}:")),
                "{name}: {typed:?}\n{shown}"
            );
        }
        terminal.child.kill().unwrap();
        terminal.child.wait().unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_does_not_freeze_a_program_that_no_shell_could_resume() {
    let mut terminal = Terminal::start(
        80,
        &format!("--default-signal {SESSION} triangle_piles --start 8,2 --step --delay 0"),
    );
    assert!(terminal.shows("q: quit"));
    terminal.press("\x1a", "");
    std::thread::sleep(std::time::Duration::from_millis(200));
    terminal.press("\n", "Round 2");
    terminal.press("\x03", LEAVE);
    terminal.finish();
}

#[cfg(target_os = "linux")]
#[test]
fn a_suspended_animation_dies_of_kill() {
    let mut terminal = Terminal::start(80, &format!("--default-signal {SESSION} bash --norc"));
    terminal.press("triangle_piles --start 8,2 --step\n", "q: quit");
    terminal.press("\x1a", "Stopped");
    terminal.press(
        "kill %1; while kill -0 %1; do sleep 0.05; done 2>&-; echo is''gone\n",
        "isgone",
    );
    terminal.press("exit\n", "");
    terminal.finish();
}

#[test]
fn an_animation_ends_with_its_terminal_and_odd_keys_do_not_stop_it() {
    let mut terminal = Terminal::start(
        80,
        "sh -c \"trap '' HUP; exec triangle_piles --start 8,2 --step --delay 0\"",
    );
    assert!(terminal.shows("q: quit"));
    terminal.press("\x1b[E\x1bx\n", "Round 2");
    let Terminal {
        screen, mut child, ..
    } = terminal;
    drop(screen);
    crate::shell::wait_until(|| child.try_wait().unwrap().is_some());
}
