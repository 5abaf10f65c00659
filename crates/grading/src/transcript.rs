//! A program's output, as a screen would show it.

use std::ops::Range;

/// With the limit on a file's size, this bounds time and memory.
const MAX_LINES: usize = 4_000_000;
/// A position of 10,000 cards fits.
const MAX_LINE_BYTES: usize = 1 << 16;

/// A transcript that is past the limit on lines.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this is past the limit of {} million lines", MAX_LINES / 1_000_000)]
pub struct TooManyLines;

/// Lines of text, without the codes that colour them.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    text: String,
    /// Where each line ends.
    ends: Vec<usize>,
    sections: Vec<Section>,
    is_saved: bool,
    /// Whether a run may have had more to say than is here.
    may_lack_lines: bool,
}

/// What one run printed, or a whole saved file. No game reaches beyond its section.
#[derive(Clone, Debug)]
pub struct Section {
    /// The indices of its lines.
    pub lines: Range<usize>,
    /// Whether the program might have printed more.
    pub may_be_cut: bool,
}

impl Section {
    /// The number of its last line, from 1.
    pub fn last_line(&self) -> Option<usize> {
        (!self.lines.is_empty()).then_some(self.lines.end)
    }
}

impl Transcript {
    /// One that was saved by a person, and so may be cut at either end. It takes any line ends.
    pub fn new(text: String) -> Result<Self, TooManyLines> {
        let mut transcript = Self {
            text: clean(text),
            is_saved: true,
            ..Self::default()
        };
        let lines = transcript.index_new_lines()?;
        transcript.sections.push(Section {
            lines,
            may_be_cut: true,
        });
        Ok(transcript)
    }

    /// One of a single run, which might have printed more. It is empty if `text` is past the limit.
    pub fn of_run(text: &str) -> Self {
        let mut transcript = Self::default();
        transcript
            .push_cut_run(text)
            .map_or_else(|_| Self::default(), |()| transcript)
    }

    /// Adds all that one more run had to print.
    pub fn push_whole_run(&mut self, text: &str) -> Result<(), TooManyLines> {
        let lines = self.append(text)?;
        self.sections.push(Section {
            lines,
            may_be_cut: false,
        });
        Ok(())
    }

    /// Adds one more run, which failed or asked for input and so might have printed more.
    pub fn push_cut_run(&mut self, text: &str) -> Result<(), TooManyLines> {
        let lines = self.append(text)?;
        self.may_lack_lines = true;
        self.sections.push(Section {
            lines,
            may_be_cut: true,
        });
        Ok(())
    }

    /// Notes that a run printed elsewhere too, so that what this lacks may be there.
    pub fn note_other_output(&mut self) {
        self.may_lack_lines = true;
    }

    /// Whether it may start in the middle of a game, as the last screen of a terminal does.
    pub(crate) fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Whether it is all that the program prints, so that what it lacks is not printed.
    pub(crate) fn is_complete(&self) -> bool {
        !self.is_saved && !self.may_lack_lines
    }

    /// Gives the indices of the new lines.
    fn append(&mut self, text: &str) -> Result<Range<usize>, TooManyLines> {
        self.text += &clean(text.to_owned());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.index_new_lines()
    }

    fn index_new_lines(&mut self) -> Result<Range<usize>, TooManyLines> {
        let first = self.lines();
        let mut end = self.start_of(first);
        for line in self.text[end..].split_inclusive('\n') {
            if self.ends.len() == MAX_LINES {
                return Err(TooManyLines);
            }
            end += line.len();
            self.ends.push(end);
        }
        Ok(first..self.lines())
    }

    fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// How many lines there are.
    pub fn lines(&self) -> usize {
        self.ends.len()
    }

    /// One for each run, or one for a saved file.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// Which of the sections has the line at `index`.
    pub fn section_of(&self, index: usize) -> usize {
        self.sections
            .partition_point(|section| section.lines.end <= index)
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

    /// The indices in `range` of the lines that are not blank.
    pub fn filled(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&index| !self.line(index).is_empty())
    }

    /// The number, from 1, of the first line of `section`. For an empty one it is a line nearby.
    pub(crate) fn first_line_of(&self, section: &Section) -> usize {
        self.lines().min(section.lines.start + 1)
    }

    /// Whether the line of this `number` may have lost its start, as the top of a saved file may.
    pub(crate) fn may_start_within(&self, number: usize) -> bool {
        self.is_saved && number == 1
    }

    /// Whether the line at `index` has its line end, and so was not cut short.
    pub(crate) fn is_whole(&self, index: usize) -> bool {
        self.text[..self.ends[index]].ends_with('\n')
    }

    /// The end of as many lines from `start` on as fit in `bytes`.
    pub(crate) fn end_within(&self, start: usize, bytes: usize) -> usize {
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
    let mut pieces = text.split("\x1b[");
    let mut cleaned = pieces.next().unwrap_or_default().to_owned();
    cleaned.extend(pieces.map(after_code));
    cleaned
}

/// `piece` starts with the rest of an escape code: its parameters, and then one final character.
fn after_code(piece: &str) -> &str {
    let rest = piece.trim_start_matches(|character| matches!(character, '0'..='?'));
    rest.strip_prefix(|character| matches!(character, '@'..='~'))
        .unwrap_or(rest)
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
