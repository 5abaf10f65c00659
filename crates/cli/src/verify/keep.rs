//! `--keep`: a transcript and a report for each student.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use grading::Session;
use itertools::Itertools;

use super::report;
use crate::io::content::Content;
use crate::io::output::OutputFile;
use crate::io::text::{printable, shown};

/// So many lines are kept of each stream of a run that failed.
const FAILED_LINES: usize = 1000;

/// The two files of one student.
pub(super) struct Place {
    transcript: PathBuf,
    report: PathBuf,
}

/// `class/ann` gets `class_ann.txt` and `class_ann.report.txt` in `folder`.
pub(super) fn places(folder: &Path, submissions: &[PathBuf]) -> Result<Vec<Place>> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", shown(folder)))?;
    let mut taken: Vec<String> = Vec::new();
    let mut places = Vec::new();
    for submission in submissions {
        let name = submission.to_string_lossy().replace(['/', '\\', ':'], "_");
        let name = name.trim_matches(['.', '_']);
        let mut name = if name.is_empty() { "work" } else { name }.to_owned();
        // Some disks take no notice of case.
        while taken.contains(&name.to_lowercase()) || name.ends_with(".report") {
            name.push('_');
        }
        taken.push(name.to_lowercase());
        let [transcript, report] =
            ["txt", "report.txt"].map(|end| folder.join(format!("{name}.{end}")));
        Content::Kept.allow_replacing(&transcript)?;
        Content::Kept.allow_replacing(&report)?;
        places.push(Place { transcript, report });
    }
    Ok(places)
}

impl Place {
    /// The transcript's name, for a report.
    pub(super) fn name(&self) -> String {
        self.transcript.to_string_lossy().into_owned()
    }

    pub(super) fn write(&self, name: &str, session: &Session) -> Result<()> {
        let grade = report::grade(&session.checklist, Some(self.name()));
        let mut report = format!("{name}: {}\n", grade.text);
        for (command, run) in &session.failures {
            report += &format!("\n{command}\nIt {} after printing this:\n", run.end);
            let streams = [&run.stdout, &run.stderr].map(|text| text.lines().take(FAILED_LINES));
            report.extend(
                streams
                    .into_iter()
                    .flatten()
                    .map(|line| format!("{line}\n")),
            );
        }
        write(&self.transcript, session.transcript.text())?;
        write(&self.report, &report)
    }
}

/// Control codes are spelled out, so that the file is safe to show on a terminal.
fn write(path: &Path, text: &str) -> Result<()> {
    let safe = |line: &str| line.split('\t').map(printable).join("\t") + "\n";
    let mut file = OutputFile::create(path, Content::Kept)?;
    file.write(
        Content::Kept
            .sealed(&text.lines().map(safe).collect::<String>())
            .as_bytes(),
    )?;
    file.finish()
}
