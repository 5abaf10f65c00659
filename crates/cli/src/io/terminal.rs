//! What the terminal can show.

use std::env;
use std::io::{self, IsTerminal};

use terminal_size::{Height, Width, terminal_size_of};

use crate::system;

/// How text for stdout may look.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Colour, and symbols beyond ASCII.
    pub fancy: bool,
    /// Columns and rows. Fixed off a terminal, so that piped output is the same everywhere.
    pub size: (usize, usize),
    /// Whether what is too tall would scroll out of sight.
    pub is_terminal: bool,
}

impl Style {
    /// The style of piped output.
    pub const PLAIN: Self = Self {
        fancy: false,
        size: (80, 24),
        is_terminal: false,
    };

    /// Asks the terminal and the environment.
    pub fn of_stdout() -> Self {
        let stdout = io::stdout();
        let fancy = is_screen(&stdout) && variable("NO_COLOR").is_none() && system::has_unicode();
        let size = size_or_plain(terminal_size_of(&stdout));
        Self {
            fancy,
            size,
            is_terminal: stdout.is_terminal(),
        }
    }

    /// The rows that are left when `text` and the next prompt are on the screen.
    pub fn rows_beside(self, text: &str) -> usize {
        let rows = text
            .lines()
            .map(|line| line.chars().count().div_ceil(self.size.0.max(1)).max(1));
        self.size.1.saturating_sub(rows.sum::<usize>() + 1)
    }

    /// How many bars a chart may have, with its heading, a blank line and `text`; `piped` in a file.
    pub fn bars_beside(self, text: &str, piped: usize) -> usize {
        const MIN_BARS: usize = 4;
        let fitting = self
            .rows_beside(text)
            .saturating_sub(2)
            .clamp(MIN_BARS, piped.max(MIN_BARS));
        if self.is_terminal { fitting } else { piped }
    }

    /// `line` broken between words on a terminal, with the rest indented.
    pub fn wrapped(self, line: &str) -> String {
        const INDENT: &str = "    ";
        let mut text = String::new();
        let mut column = 0;
        for word in line.split_inclusive(' ') {
            let end = column + word.trim_end().chars().count();
            if self.is_terminal && end >= self.size.0 && column > INDENT.len() {
                text = format!("{}\n{INDENT}", text.trim_end());
                column = INDENT.len();
            }
            text += word;
            column += word.chars().count();
        }
        text
    }

    /// `text` in red, where there is colour.
    pub fn red(self, text: String) -> String {
        if self.fancy {
            format!("\x1b[31m{text}\x1b[0m")
        } else {
            text
        }
    }
}

/// Whether `stream` is a terminal that can move its cursor.
pub(crate) fn is_screen(stream: &impl IsTerminal) -> bool {
    let is_dumb = variable("TERM").is_some_and(|name| name == "dumb");
    stream.is_terminal() && !is_dumb && system::has_escape_codes()
}

pub(crate) fn columns_of_stderr() -> usize {
    size_or_plain(terminal_size_of(io::stderr())).0
}

fn size_or_plain(size: Option<(Width, Height)>) -> (usize, usize) {
    size.map_or(Style::PLAIN.size, |(Width(columns), Height(rows))| {
        (columns.into(), rows.into())
    })
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_wrapped_only_on_a_terminal() {
        let line = "  Line 7: the total is wrong.";
        let piped = Style {
            size: (16, 24),
            ..Style::PLAIN
        };
        assert_eq!(piped.wrapped(line), line);
        assert_eq!(
            Style {
                is_terminal: true,
                ..piped
            }
            .wrapped(line),
            "  Line 7: the\n    total is\n    wrong."
        );
    }
}
