//! The one rule for every output: it replaces only an empty file, or one of its own kind.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::io::text::shown;

/// The last line of each file that `--keep` writes.
pub(crate) const KEPT_MARK: &str = "\n(Written by verify --keep, which may replace this file.)\n";
/// So much is looked at of each end of a file.
const END_BYTES: u64 = 1 << 20;

/// What an output file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Whole numbers, from `-o`.
    Results,
    /// An SVG, from `--svg`.
    Picture,
    /// A transcript or a report, from `--keep`.
    Kept,
}

impl Content {
    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Results => "-o",
            Self::Picture => "--svg",
            Self::Kept => "--keep",
        }
    }

    /// Fails unless this may be written at `path`.
    pub(crate) fn allow_replacing(self, path: &Path) -> Result<()> {
        let (name, flag) = (shown(path), self.flag());
        let extension = path
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        ensure!(
            self != Self::Picture || !["png", "jpg", "jpeg", "gif", "pdf"].contains(&&*extension),
            "--svg writes only SVG, so name a .svg file; then: rsvg-convert picture.svg -o {name}"
        );
        if !path.exists() {
            return Ok(());
        }
        let text = both_ends(path).with_context(|| format!("cannot read {name} for {flag}"))?;
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let (is_own_kind, kind) = match self {
            Self::Results => {
                let is_allowed = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_whitespace();
                (text.bytes().all(is_allowed), "list of whole numbers")
            }
            Self::Picture => {
                let is_whole = text.trim_end().ends_with("</svg>");
                (text.starts_with('<') && is_whole, "picture in SVG")
            }
            Self::Kept => (text.ends_with(KEPT_MARK.trim_start()), "report of ours"),
        };
        ensure!(
            is_own_kind || text.is_empty(),
            "{name} is no {kind}, so it is not replaced; move it, or choose another place with {flag}"
        );
        Ok(())
    }
}

/// A billion results take too long to read.
fn both_ends(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    if file.by_ref().take(END_BYTES).read_to_end(&mut bytes)? as u64 == END_BYTES {
        file.seek(SeekFrom::End(-(END_BYTES as i64)))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
