//! Splitting a table's line into cells.

use super::cell;

/// What stands between the cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Delimiter {
    Mark(u8),
    /// Any white space.
    Spaces,
    /// Two spaces or more, for tables whose names have spaces in them.
    Gaps,
}

impl Delimiter {
    /// Those least likely to occur inside a cell come first.
    pub(super) const ALL: [Self; 6] = [
        Self::Mark(b'\t'),
        Self::Mark(b';'),
        Self::Mark(b','),
        Self::Mark(b'|'),
        Self::Spaces,
        Self::Gaps,
    ];

    /// Excel's `sep=;` line.
    pub(super) fn declared_by(line: &str) -> Option<Self> {
        let (key, value) = line.trim_matches([' ', '"']).split_once('=')?;
        let mark =
            value.bytes().next().filter(|&mark| mark.is_ascii_punctuation() || mark == b'\t')?;
        // Excel pads the line with the mark when it saves the file again.
        (key.eq_ignore_ascii_case("sep") && value.bytes().all(|byte| byte == mark))
            .then_some(Self::Mark(mark))
    }

    /// The cells of `line`, with their padding and quotes still on.
    pub(super) fn split(self, line: &str) -> Vec<&str> {
        let mut cells = Vec::new();
        let mut rest = Some(line);
        while let Some(mut text) = rest {
            if !matches!(self, Self::Mark(_)) {
                text = text.trim_start_matches(cell::is_padding);
                if text.is_empty() || cell::starts_comment(text) {
                    break;
                }
            }
            let quoted = quoted_length(text).unwrap_or(text.len());
            let (end, mark_length) = match self {
                Self::Mark(mark) => (text[quoted..].bytes().position(|byte| byte == mark), 1),
                Self::Spaces => {
                    (text[quoted..].bytes().position(|byte| matches!(byte, b' ' | b'\t')), 1)
                }
                Self::Gaps => (text[quoted..].find("  "), 2),
            };
            cells.push(end.map_or(text, |end| &text[..quoted + end]));
            rest = end.map(|end| &text[quoted + end + mark_length..]);
        }
        cells
    }
}

/// How far the quotes at the front of `text` reach: 0 without any, `None` if they never close.
#[inline]
pub(super) fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.trim_ascii_start();
    if !rest.starts_with('"') {
        return Some(0);
    }
    // A doubled quote inside reads as a close and a new opening.
    while let Some(inside) = rest.strip_prefix('"') {
        rest = inside.split_once('"')?.1;
    }
    Some(text.len() - rest.len())
}

/// How many `cells` there are, not counting empty ones at the end.
pub(super) fn used_width(cells: &[&str]) -> usize {
    cells.iter().rposition(|text| !cell::trim(text).is_empty()).map_or(0, |last| last + 1)
}

/// Whether `cells` can be a row of `width` columns: all there, with nothing in any beyond.
pub(super) fn fits(cells: &[&str], width: usize) -> bool {
    cells.len() == width || cells.len() > width && used_width(cells) <= width
}
