//! What is kept of the files that were read.

use std::path::Path;

use anyhow::Result;
use cli::Input;
use stats::{Frequencies, Summary};

use crate::arguments::Arguments;

#[derive(Default)]
pub(crate) struct Data {
    pub(crate) summary: Summary,
    /// Kept only where quantiles or a histogram need it.
    pub(crate) frequencies: Frequencies,
    pub(crate) skipped: u64,
}

impl Data {
    pub(crate) fn read(&mut self, path: &Path, arguments: &Arguments) -> Result<()> {
        let keeps_values = arguments.quantiles || arguments.histogram;
        let ((summary, frequencies), remarks) =
            arguments.reading.read(&Input::open(path)?, |text, options| {
                let (summary, frequencies, remarks) = stats::read_all(text, options, keeps_values)?;
                Ok(((summary, frequencies), remarks))
            })?;
        self.summary.merge(summary);
        self.frequencies.merge(frequencies);
        self.skipped += remarks.skipped;
        Ok(())
    }
}
