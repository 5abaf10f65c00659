//! The hashes by which a judge knows a print statement again, and the places in it.

/// The words of a line. Lines from one print statement have one shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(pub(crate) u64);

/// One word. That before a number or a card is its label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub(crate) u64);

/// One place for a number or a list in one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Slot(u64);

impl Shape {
    /// The slot that is all of a line, or of several lines.
    pub(crate) fn whole(self) -> Slot {
        Slot(self.0)
    }

    /// The slot that has this `place` among a line's numbers or lists.
    pub(crate) fn at(self, place: usize) -> Slot {
        self.whole().at(place)
    }

    /// The slot that stands after `label`.
    pub(crate) fn after(self, label: Label) -> Slot {
        Slot(hash([self.0, label.0]))
    }
}

impl Slot {
    /// The slot that has this `place` within this one.
    pub(crate) fn at(self, place: usize) -> Self {
        Self(hash([self.0, place as u64]))
    }
}

/// A quick hash, the same in every run.
pub(crate) fn hash(values: impl IntoIterator<Item = u64>) -> u64 {
    values
        .into_iter()
        .fold(0x243f_6a88_85a3_08d3, |hash, value| {
            (hash ^ value)
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(29)
        })
}
