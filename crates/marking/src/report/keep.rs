//! `--keep`: a report and a few games for each student, and one page for the teacher.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use cli::{Content, OutputFile, printable, shown};
use grading::Checklist;
use itertools::Itertools;

use super::row::StudentRow;
use super::{feedback, page};
use crate::hand_in::HandIn;

const REPORT_MARK: &str = ".report";
/// So many edited files of one name are kept before we give up.
const MAX_VERSIONS: usize = 100;

/// The folder that takes those files.
pub(crate) struct Keeper {
    folder: PathBuf,
    /// What the user should be told, once the progress bar is gone.
    notes: Mutex<Vec<String>>,
}

impl Keeper {
    /// Fails unless `folder` can be made and written to.
    pub(crate) fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot make the folder {}", shown(folder)))?;
        let keeper = Self {
            folder: folder.to_owned(),
            notes: Mutex::default(),
        };
        // A file appears only when it is finished, so this leaves nothing.
        OutputFile::create(
            &keeper.free_path("review", ".html", Content::Page),
            Content::Page,
        )?;
        Ok(keeper)
    }

    /// A different name for each of `hand_ins`, without an extension.
    pub(crate) fn names_for(hand_ins: &[HandIn]) -> Vec<String> {
        let mut taken = HashSet::new();
        let mut names = Vec::new();
        for hand_in in hand_ins {
            let mut name = name_of(hand_in);
            // Some disks take no notice of case.
            while name.ends_with(REPORT_MARK) || !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            names.push(name);
        }
        names
    }

    /// Writes the games and the report of `row` under this `name`.
    pub(crate) fn keep(&self, name: &str, row: &mut StudentRow) {
        // Earlier games must not pass for this marking's, so even none are written.
        let games = row.mark.as_ref().map_or("", |mark| mark.transcript.text());
        row.transcript = self.write(name, ".txt", Content::Transcript, games);
        let ending = format!("{REPORT_MARK}.txt");
        row.report = self.write(name, &ending, Content::Report, &feedback::report(row));
    }

    /// Writes the teacher's page, and says what there is to say.
    pub(crate) fn finish(self, rows: &[StudentRow], blank: &Checklist) {
        let page = self.write("review", ".html", Content::Page, &page::review(rows, blank));
        let notes = self
            .notes
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        notes.iter().sorted().for_each(cli::note);
        if let Some(page) = page {
            cli::note(format_args!("open {} to finish the marking", shown(&page)));
        }
    }

    /// Gives the path that `text` was written to. A failure costs no mark, and is only noted.
    fn write(&self, name: &str, ending: &str, content: Content, text: &str) -> Option<PathBuf> {
        let usual = self.folder.join(format!("{name}{ending}"));
        let path = self.free_path(name, ending, content);
        let written = write_safely(&path, content, text);
        let mut notes = self.notes.lock().unwrap_or_else(PoisonError::into_inner);
        match &written {
            Err(error) => notes.push(format!("{error:#}")),
            Ok(()) if path != usual => notes.push(format!(
                "{} is not as we wrote it, so it is kept; the new one is {}",
                shown(&usual),
                shown(&path)
            )),
            Ok(()) => {}
        }
        written.ok().map(|()| path)
    }

    /// `NAME.txt`, or if that may not be replaced `NAME.new1.txt` and so on.
    fn free_path(&self, name: &str, ending: &str, content: Content) -> PathBuf {
        let usual = self.folder.join(format!("{name}{ending}"));
        let others = (1..=MAX_VERSIONS)
            .map(|version| self.folder.join(format!("{name}.new{version}{ending}")));
        let mut paths = [usual.clone()].into_iter().chain(others);
        paths
            .find(|path| content.allow_replacing(path).is_ok())
            .unwrap_or(usual)
    }
}

/// What a system takes back for a student of its download, and `class_ann` for `class/ann`.
fn name_of(hand_in: &HandIn) -> String {
    let is_forbidden =
        |character: char| "/\\:*?\"<>|".contains(character) || character.is_control();
    if let Some(name) = hand_in.feedback_name() {
        return name.replace(is_forbidden, "_");
    }
    let name = hand_in.path.to_string_lossy().replace(is_forbidden, "_");
    let name = name.trim_matches(['.', '_']);
    if name.is_empty() { "work" } else { name }.to_owned()
}

/// Control codes are spelled out, so that the file is safe to show on a terminal.
fn write_safely(path: &Path, content: Content, text: &str) -> Result<()> {
    let safe: String = text
        .lines()
        .map(|line| line.split('\t').map(printable).join("\t") + "\n")
        .collect();
    let mut file = OutputFile::create(path, content)?;
    file.write(content.sealed(&safe).as_bytes())?;
    file.finish()
}
