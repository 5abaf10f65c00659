//! The limits on what is handed in, counted as the bytes come out.

use std::io::Read;

use super::error::IntakeError;

/// What is left of a limit on bytes and on files.
#[derive(Clone, Copy, Debug)]
pub(super) struct Allowance {
    pub(super) bytes: u64,
    files: u64,
    /// The whole limit in words.
    limit: &'static str,
}

impl Allowance {
    pub(super) const SUBMISSION: Self = Self {
        bytes: 64 << 20,
        files: 2000,
        limit: "64 MiB or 2000 files for a submission",
    };
    /// A class of 500 fits, with 8 MiB and 400 files each.
    pub(super) const DOWNLOAD: Self = Self {
        bytes: 4 << 30,
        files: 200_000,
        limit: "4 GiB or 200,000 files for a download",
    };

    pub(super) fn is_for_a_download(self) -> bool {
        self.limit == Self::DOWNLOAD.limit
    }

    /// Counts one more file or folder, of so many `bytes`.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), IntakeError> {
        if self.files == 0 || bytes > self.bytes {
            self.files = 0;
            self.bytes = 0;
            return Err(IntakeError::PastLimit { limit: self.limit });
        }
        self.files -= 1;
        self.bytes -= bytes;
        Ok(())
    }

    /// Reads one more file. The size that an archive gives for it may be untrue.
    pub(super) fn read(&mut self, file: impl Read) -> Result<Vec<u8>, IntakeError> {
        let mut bytes = Vec::new();
        if self.files > 0 {
            file.take(self.bytes + 1).read_to_end(&mut bytes)?;
        }
        self.spend(bytes.len() as u64)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn an_endless_file_is_cut_off_and_so_are_endless_files() {
        let mut allowance = Allowance::SUBMISSION;
        assert!(
            allowance
                .read(io::repeat(0))
                .unwrap_err()
                .to_string()
                .contains("64 MiB")
        );
        let mut allowance = Allowance::SUBMISSION;
        assert_eq!(
            (0..3000)
                .filter(|_| allowance.read(io::empty()).is_ok())
                .count(),
            2000
        );
    }
}
