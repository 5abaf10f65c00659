//! Whether most games print something in the same way.

use std::collections::HashMap;

/// How often each of some hashes has come.
#[derive(Debug, Default)]
pub(crate) struct Repeats(HashMap<u64, usize>);

impl Repeats {
    /// Counts one more.
    pub(crate) fn add(&mut self, hash: u64) {
        *self.0.entry(hash).or_default() += 1;
    }

    /// How many have come in all.
    pub(crate) fn count(&self) -> usize {
        self.0.values().sum()
    }

    /// The hash that more than half have been, if there is one.
    pub(crate) fn majority(&self) -> Option<u64> {
        let all = self.count();
        let (&hash, _) = self.0.iter().find(|&(_, &times)| 2 * times > all)?;
        Some(hash)
    }
}
