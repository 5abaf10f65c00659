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
        let options = arguments.reading.options();
        let input = Input::open(path)?;
        let remarks = input.read(|text| {
            if arguments.quantiles || arguments.histogram {
                return Ok(stats::read_each(text, &options, |number| {
                    self.summary.add(&number);
                    self.frequencies.add(number);
                })?);
            }
            let (summary, remarks) = stats::read_summary(text, &options)?;
            self.summary.merge(summary);
            Ok(remarks)
        })?;
        input.note_all(&remarks.notes);
        self.skipped += remarks.skipped;
        Ok(())
    }
}
