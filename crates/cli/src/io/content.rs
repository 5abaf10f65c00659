//! The one rule for every output: it replaces only an empty file, or one that we could have written.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::io::text::shown;

/// So much is looked at of each end of a file of results. A billion take too long to read.
const END_BYTES: u64 = 1 << 20;
/// The longest pile game has under 100,000 moves, so longer numbers are somebody's data.
const MAX_RESULT_DIGITS: usize = 5;
/// No picture, transcript or report of ours is larger.
const MAX_SEALED_BYTES: u64 = 256 << 20;
const END_OF_PICTURE: &str = "</svg>\n";

/// What an output file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// One whole number a line, from `-o`.
    Results,
    /// An SVG, from `--svg`.
    Picture,
    /// A student's games, from `--keep`.
    Transcript,
    /// A student's report, from `--keep`.
    Report,
    /// The teacher's page, from `--keep`.
    Page,
}

impl Content {
    pub(crate) fn flag(self) -> &'static str {
        match self {
            Self::Results => "-o",
            Self::Picture => "--svg",
            Self::Transcript | Self::Report | Self::Page => "--keep",
        }
    }

    /// `text` with a checksum in it, which will show whether anyone has changed it.
    /// Results get none, since other programs read them.
    pub fn sealed(self, text: &str) -> String {
        let start = self.start_of_seal();
        match self {
            Self::Results => text.to_owned(),
            Self::Picture => {
                let body = text.strip_suffix(END_OF_PICTURE).unwrap_or(text);
                format!("{body}{start}{:016x} -->\n{END_OF_PICTURE}", checksum(body))
            }
            Self::Transcript => format!("{text}{start}{:016x})\n", checksum(text)),
            // A student takes this for the number of the report, and need not be told more.
            Self::Report => format!("{start}{:016x}\n{text}", checksum(text)),
            Self::Page => format!("{text}{start}{:016x} -->\n", checksum(text)),
        }
    }

    fn start_of_seal(self) -> &'static str {
        match self {
            Self::Results => "",
            Self::Picture | Self::Page => "<!-- checksum ",
            Self::Report => "Report ",
            Self::Transcript => "\n(verify --keep may replace this file until it is edited: ",
        }
    }

    /// Fails unless this may be written at `path`.
    pub fn allow_replacing(self, path: &Path) -> Result<()> {
        let name = shown(path);
        let flag = self.flag();
        let is_misnamed = self == Self::Picture && names_another_format(path);
        ensure!(
            !is_misnamed,
            "--svg writes only SVG, so name a .svg file; then: rsvg-convert picture.svg -o {name}"
        );
        if !path.exists() {
            return Ok(());
        }
        let is_ours = self
            .is_in(path)
            .with_context(|| format!("cannot read {name} for {flag}"))?;
        let kind = match self {
            Self::Results => "list of results, one a line",
            Self::Picture => "unedited picture of ours",
            Self::Transcript | Self::Report | Self::Page => "unedited report of ours",
        };
        ensure!(
            is_ours,
            "{name} is no {kind}, so it is not replaced; move it, or choose another place with {flag}"
        );
        Ok(())
    }

    /// Whether the file at `path` is empty, or one that we could have written.
    fn is_in(self, path: &Path) -> io::Result<bool> {
        if self == Self::Results {
            return holds_results(path);
        }
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_SEALED_BYTES)
            .read_to_end(&mut bytes)?;
        let text = String::from_utf8_lossy(&bytes);
        let body = match self {
            Self::Report => text.split_once('\n').map(|(_, body)| body),
            _ => text.rsplit_once(self.start_of_seal()).map(|(body, _)| body),
        };
        Ok(match body {
            _ if text.trim().is_empty() => true,
            Some(body) => self.sealed(body) == text,
            None => false,
        })
    }
}

fn names_another_format(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let formats = ["png", "jpg", "jpeg", "gif", "pdf"];
    formats
        .iter()
        .any(|format| extension.eq_ignore_ascii_case(format))
}

/// FNV-1a. Unlike the standard library's hash, it will be the same in every release.
fn checksum(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

fn holds_results(path: &Path) -> io::Result<bool> {
    let text = both_ends(path)?;
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    Ok(lines.all(is_result))
}

fn is_result(line: &str) -> bool {
    line.len() <= MAX_RESULT_DIGITS && line.bytes().all(|byte| byte.is_ascii_digit())
}

fn both_ends(path: &Path) -> io::Result<String> {
    let mut file = File::open(path)?;
    let mut bytes = Vec::new();
    let length = file.by_ref().take(END_BYTES).read_to_end(&mut bytes)?;
    if length as u64 == END_BYTES {
        bytes.push(b'\n');
        file.seek(SeekFrom::End(-(END_BYTES as i64)))?;
        file.read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
