//! The programs on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::shell::Shell;

const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

struct Terminal {
    screen: File,
    child: Child,
    shown: Vec<u8>,
    _shell: Shell,
}

impl Terminal {
    fn start(columns: u16, line: &str) -> Self {
        let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
        let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
        let port = || File::options().read(true).write(true).open(&name).unwrap();
        let shell = Shell::new();
        let mut command = shell.command(&format!("exec env {line}"));
        command.stdin(port()).stdout(port()).stderr(port());
        tcsetwinsize(&screen, Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        command.env("TERM", "xterm").env("LC_ALL", "C.UTF-8").env_remove("NO_COLOR");
        Self {
            screen: screen.into(),
            child: command.spawn().unwrap(),
            shown: Vec::new(),
            _shell: shell,
        }
    }

    /// Reads until `text` has been shown, and returns false if the program ends first.
    fn shows(&mut self, text: &str) -> bool {
        let mut buffer = [0; 1 << 16];
        while !String::from_utf8_lossy(&self.shown).contains(text) {
            let Ok(length @ 1..) = self.screen.read(&mut buffer) else { return false };
            self.shown.extend(&buffer[..length]);
        }
        true
    }

    fn finish(mut self) -> String {
        // Linux reports the far end's closing as an error.
        let _ = self.screen.read_to_end(&mut self.shown);
        self.child.wait().unwrap();
        String::from_utf8(self.shown).unwrap()
    }

    fn stop(self) -> String {
        kill_process(Pid::from_child(&self.child), Signal::TERM).unwrap();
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
        assert!(text.contains("KD") && text.is_ascii() && !text.contains('\x1b'), "{setting}");
    }
}

#[test]
fn animations_give_the_screen_back() {
    let ones = ["1"; 45].join(",");
    for (line, ending) in [
        ("clock_solitaire --seed 1 --game 2", "You won!"),
        ("clock_solitaire --seed 1 --ranks 2 --suits 1", "Replay"),
        ("triangle_piles --start 45", "Number of rounds"),
        (&format!("triangle_piles --start {ones}"), "Number of rounds"),
    ] {
        let text = Terminal::start(80, &format!("LC_ALL=C {line} --delay 0")).finish();
        let (_, after) = text.split_once(LEAVE).unwrap();
        assert!(after.contains(ending) && text.is_ascii(), "{line}");
    }
}

#[test]
fn stepping_waits_for_enter_and_a_signal_restores_the_screen() {
    let mut terminal = Terminal::start(80, "clock_solitaire --seed 1 --step --delay 0");
    assert!(terminal.shows("Move 0"));
    terminal.screen.write_all(b"\n\n").unwrap();
    assert!(terminal.shows("Move 2"));
    let text = terminal.stop();
    assert!(text.ends_with(LEAVE) && !text.contains("Move 3"));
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
        assert!(!bars.is_empty() && bars.iter().all(|row| row.chars().count() < 40), "{text}");
    }
    let text = Terminal::start(40, "triangle_piles --start 8,2 --animate").finish();
    assert!(text.contains("needs 80x24") && text.contains("8\t2"));
}

#[test]
fn long_work_shows_progress() {
    let mut terminal = Terminal::start(80, "triangle_piles simulate 45 1e9");
    assert!(terminal.shows(" left"));
    assert!(terminal.stop().starts_with("\r["));
}

#[test]
fn stats_without_a_file_shows_its_usage() {
    assert!(Terminal::start(80, "stats").finish().contains("Usage: stats"));
}
