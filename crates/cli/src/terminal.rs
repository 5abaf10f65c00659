//! What the terminal can show.

use std::env;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;

use terminal_size::{Height, Width, terminal_size_of};

/// How text for stdout may look.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Colour, and symbols beyond ASCII.
    pub fancy: bool,
    /// Columns and rows. Fixed off a terminal, so that piped output is the same everywhere.
    pub size: (usize, usize),
}

impl Style {
    /// The style of piped output.
    pub const PLAIN: Self = Self { fancy: false, size: (80, 24) };

    /// Asks the terminal and the environment.
    pub fn of_stdout() -> Self {
        let stdout = io::stdout();
        let fancy = is_screen(&stdout) && variable("NO_COLOR").is_none() && locale_is_utf8();
        Self { fancy, size: size_of(stdout) }
    }

    /// `text` in red, where there is colour.
    pub fn red(self, text: String) -> String {
        if self.fancy { format!("\x1b[31m{text}\x1b[0m") } else { text }
    }
}

/// Whether `stream` is a terminal that can move its cursor.
pub(crate) fn is_screen(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && variable("TERM").is_none_or(|name| name != "dumb")
}

pub(crate) fn size_of(stream: impl AsFd) -> (usize, usize) {
    terminal_size_of(stream)
        .map_or(Style::PLAIN.size, |(Width(columns), Height(rows))| (columns.into(), rows.into()))
}

fn locale_is_utf8() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"))
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
