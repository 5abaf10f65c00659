//! What the text of `--column` asks for.

/// A column's name, its place, or text that may be either.
pub(super) struct Wanted<'a> {
    pub(super) text: &'a str,
    /// The name in lower case.
    name: String,
    /// The place counts from 1.
    pub(super) place: Option<usize>,
}

impl<'a> Wanted<'a> {
    /// `"2"` is a name, `#2` is a place, and `2` may be either.
    pub(super) fn of(text: &'a str) -> Self {
        let quoted = text
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let number = text.strip_prefix('#').unwrap_or(text);
        Self {
            text,
            name: quoted.unwrap_or(text).to_lowercase(),
            place: number.parse().ok().filter(|&place| place > 0),
        }
    }

    pub(super) fn is_name_of(&self, heading: &str) -> bool {
        heading.to_lowercase() == self.name
    }

    /// Whether the name is a number, and so might also be found among the data.
    pub(super) fn may_be_a_value(&self) -> bool {
        self.name.parse::<u64>().is_ok()
    }

    /// The index of the column at its place, if a table of this `width` has one.
    pub(super) fn index_within(&self, width: usize) -> Option<usize> {
        self.place
            .filter(|&place| place <= width)
            .map(|place| place - 1)
    }
}
