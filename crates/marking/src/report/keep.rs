//! `--keep`: a report and a few games for each student.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cli::{Content, OutputFile, printable, shown};
use itertools::Itertools;

use super::row::StudentRow;
use super::text;
use crate::hand_in::HandIn;
use crate::mark::Mark;

/// A report shows so many of the runs that failed, so that it stays under 100 lines.
const MAX_FAILURES: usize = 3;
/// File systems allow 255 bytes, of which the extension and the ID take some.
const MAX_NAME_CHARACTERS: usize = 50;
const REPORT_MARK: &str = ".report";

/// The two files of one student.
pub(crate) struct Place {
    transcript: PathBuf,
    report: PathBuf,
}

impl Place {
    /// One in `folder` for each of `hand_ins`. Fails if any is taken by a file that is not ours.
    pub(crate) fn for_each(hand_ins: &[HandIn], folder: &Path) -> Result<Vec<Self>> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", shown(folder)))?;
        let mut taken: Vec<String> = Vec::new();
        let mut places = Vec::new();
        for hand_in in hand_ins {
            let mut name = name_of(hand_in);
            // Some disks take no notice of case.
            while taken.contains(&name.to_lowercase()) || name.ends_with(REPORT_MARK) {
                name.push('_');
            }
            taken.push(name.to_lowercase());
            let place = Self {
                transcript: folder.join(format!("{name}.txt")),
                report: folder.join(format!("{name}{REPORT_MARK}.txt")),
            };
            Content::Kept.allow_replacing(&place.transcript)?;
            Content::Kept.allow_replacing(&place.report)?;
            places.push(place);
        }
        Ok(places)
    }

    /// Writes the files of `row`. If that fails, it becomes the row's error.
    pub(crate) fn keep(self, row: &mut StudentRow) {
        let written = match &row.mark {
            Ok(mark) => self.write(&self.report_on(&row.title, mark), mark.transcript.text()),
            // An earlier report must not pass for this marking's.
            Err(error) => self.write(&format!("{}: not marked\n  {error:#}\n", row.title), ""),
        };
        match written {
            Ok(()) => row.transcript = Some(self.transcript),
            Err(error) => row.mark = Err(error),
        }
    }

    /// It names no folder of the teacher's, so that it can be sent as it is.
    fn report_on(&self, title: &str, mark: &Mark) -> String {
        let transcript = self.transcript.file_name().map(Path::new);
        let mut report = format!("{title}: {}\n", text::of(mark, transcript));
        for failure in mark.failures.iter().take(MAX_FAILURES) {
            report += &format!("\n{}, after printing:\n", failure.heading);
            report.extend(
                failure
                    .last_lines
                    .iter()
                    .map(|line| format!("  | {line}\n")),
            );
        }
        report
    }

    fn write(&self, report: &str, transcript: &str) -> Result<()> {
        write(&self.transcript, transcript)?;
        write(&self.report, report)
    }
}

/// `ann_101` for a student of a download, and `class_ann` for `class/ann`.
fn name_of(hand_in: &HandIn) -> String {
    let name = match hand_in.student() {
        Some(student) => format!("{:.MAX_NAME_CHARACTERS$}_{}", student.name, student.id),
        None => hand_in.path.to_string_lossy().into_owned(),
    };
    let name = name.replace(
        |character: char| "/\\:*?\"<>|".contains(character) || character.is_control(),
        "_",
    );
    let name = name.trim_matches(['.', '_']);
    if name.is_empty() { "work" } else { name }.to_owned()
}

/// Control codes are spelled out, so that the file is safe to show on a terminal.
fn write(path: &Path, text: &str) -> Result<()> {
    let safe: String = text
        .lines()
        .map(|line| line.split('\t').map(printable).join("\t") + "\n")
        .collect();
    let mut file = OutputFile::create(path, Content::Kept)?;
    file.write(Content::Kept.sealed(&safe).as_bytes())?;
    file.finish()
}
