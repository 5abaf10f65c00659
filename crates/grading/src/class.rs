//! The grades of a whole class, and which of its files are alike.

use std::collections::HashMap;

use serde::Serialize;

/// What came of one file, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// No fault was found.
    Passed,
    /// Too little could be checked.
    Open,
    /// It has a fault.
    Rejected,
    /// It could not be read or run.
    Error,
}

impl From<Option<bool>> for Verdict {
    fn from(passed: Option<bool>) -> Self {
        passed.map_or(Self::Open, |passed| if passed { Self::Passed } else { Self::Rejected })
    }
}

/// One file's verdict, and the `details` behind it.
#[derive(Clone, Debug, Serialize)]
pub struct Grade<D> {
    /// Its path.
    pub file: String,
    /// What came of it.
    #[serde(skip)]
    pub verdict: Verdict,
    /// Equal for files that hold the same games. `None` if chance could explain that.
    #[serde(skip)]
    pub fingerprint: Option<u64>,
    /// What its judge reports.
    #[serde(flatten)]
    pub details: D,
}

impl<D> Grade<D> {
    /// What to call it in a sentence.
    pub fn name(&self) -> &str {
        if self.file == "-" { "stdin" } else { &self.file }
    }
}

/// The grades of some files.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Class<D> {
    /// In the order given.
    pub files: Vec<Grade<D>>,
    /// The groups of files that hold the same games.
    pub alike: Vec<Vec<String>>,
}

impl<D> Class<D> {
    /// Also finds which of `files` are alike.
    pub fn new(files: Vec<Grade<D>>) -> Self {
        let mut alike: Vec<Vec<String>> = Vec::new();
        let mut groups: HashMap<u64, usize> = HashMap::new();
        for grade in &files {
            let Some(fingerprint) = grade.fingerprint else { continue };
            let group = *groups.entry(fingerprint).or_insert(alike.len());
            alike.resize(groups.len(), Vec::new());
            alike[group].push(grade.name().to_owned());
        }
        alike.retain(|names| names.len() > 1);
        Self { files, alike }
    }

    /// How many files have `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.files.iter().filter(|grade| grade.verdict == verdict).count()
    }
}
