//! A program's output, as a screen would show it.

use std::io;
use std::ops::Range;

/// With the limit on a file's size, this bounds time and memory.
const MAX_LINES: usize = 4_000_000;
/// A position of 10,000 cards fits.
const MAX_LINE_BYTES: usize = 1 << 16;

/// Lines of text, without the codes that colour them.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    text: String,
    /// Where each line ends.
    ends: Vec<usize>,
    parts: Vec<Part>,
}

/// What one run printed, or a whole saved file. No game reaches beyond its part.
#[derive(Clone, Debug)]
pub struct Part {
    /// By their index.
    pub lines: Range<usize>,
    /// Whether the program might have printed more.
    pub may_be_cut: bool,
}

impl Transcript {
    /// Takes any line ends.
    pub fn new(text: String) -> io::Result<Self> {
        let mut transcript = Self {
            text: clean(text),
            ..Self::default()
        };
        transcript.end_part(true)?;
        Ok(transcript)
    }

    /// Adds what one more run printed.
    pub(crate) fn push(&mut self, text: &str, may_be_cut: bool) -> io::Result<()> {
        self.text += &clean(text.to_owned());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.end_part(may_be_cut)
    }

    fn end_part(&mut self, may_be_cut: bool) -> io::Result<()> {
        let first = self.lines();
        let mut end = self.start_of(first);
        for line in self.text[end..].split_inclusive('\n') {
            if self.ends.len() == MAX_LINES {
                let limit = format!("{} million lines", MAX_LINES / 1_000_000);
                return Err(io::Error::other(format!(
                    "this is past the limit of {limit}"
                )));
            }
            end += line.len();
            self.ends.push(end);
        }
        self.parts.push(Part {
            lines: first..self.lines(),
            may_be_cut,
        });
        Ok(())
    }

    fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// How many lines there are.
    pub fn lines(&self) -> usize {
        self.ends.len()
    }

    /// One for each run, or one for a saved file.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Which of the parts has the line at `index`.
    pub fn part_of(&self, index: usize) -> usize {
        self.parts.partition_point(|part| part.lines.end <= index)
    }

    /// The line at `index`, from 0. One that is too long for a game reads as an omission.
    pub fn line(&self, index: usize) -> &str {
        let line = &self.text[self.start_of(index)..self.ends[index]];
        if line.len() > MAX_LINE_BYTES {
            "..."
        } else {
            line.trim_end()
        }
    }

    /// Whether the line at `index` has its line end, and so was not cut short.
    pub fn is_whole(&self, index: usize) -> bool {
        self.text[..self.ends[index]].ends_with('\n')
    }

    /// The end of as many lines from `start` on as fit in `bytes`.
    pub fn end_within(&self, start: usize, bytes: usize) -> usize {
        let limit = self.start_of(start) + bytes;
        self.ends.partition_point(|&end| end <= limit)
    }

    /// All of it.
    pub fn text(&self) -> &str {
        &self.text
    }
}

fn clean(mut text: String) -> String {
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.contains('\x1b') {
        return text;
    }
    let mut parts = text.split("\x1b[");
    let first = parts.next().unwrap_or_default().to_owned();
    let without_code = |part| {
        let rest = str::trim_start_matches(part, |letter| matches!(letter, '0'..='?'));
        rest.strip_prefix(|letter| matches!(letter, '@'..='~'))
            .unwrap_or(rest)
    };
    parts
        .map(without_code)
        .fold(first, |text, part| text + part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_and_line_ends_are_cleaned() {
        let transcript = Transcript::new("\x1b[1;31m10♥\x1b[0m\r\n\x1b[\nb\rc".into()).unwrap();
        assert_eq!(transcript.text(), "10♥\n\nb\nc");
        assert_eq!((transcript.lines(), transcript.line(2)), (4, "b"));
        assert_eq!(
            [transcript.is_whole(2), transcript.is_whole(3)],
            [true, false]
        );
        let error = Transcript::new("\n".repeat(MAX_LINES + 1)).unwrap_err();
        assert_eq!(
            error.to_string(),
            "this is past the limit of 4 million lines"
        );
    }
}
