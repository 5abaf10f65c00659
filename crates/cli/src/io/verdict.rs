//! What `verify` reports of one file.

use grading::transcript::Judgement;
use serde::Serialize;

use super::class::Judged;
use super::text::counted;

/// A judge's findings, as they are reported.
#[derive(Default, Serialize)]
pub struct Verified {
    games: Option<u64>,
    correct: Option<bool>,
    findings: Vec<Reported>,
    #[serde(skip)]
    fingerprint: Option<u64>,
}

#[derive(Serialize)]
struct Reported {
    kind: &'static str,
    line: Option<usize>,
    message: String,
}

impl From<Judgement> for Verified {
    fn from(Judgement { games, correct, findings, fingerprint }: Judgement) -> Self {
        let findings = findings.into_iter().map(|finding| {
            let message = match finding.more {
                0 => finding.message,
                more => format!("{} ({} likewise.)", finding.message, counted(more, "more game")),
            };
            Reported { kind: finding.kind, line: finding.line, message }
        });
        Self {
            games: Some(games),
            correct,
            findings: findings.collect(),
            fingerprint: correct.and(Some(fingerprint)),
        }
    }
}

impl Judged for Verified {
    const NOUN: &str = "games";

    fn passed(&self) -> Option<bool> {
        self.correct
    }

    fn fingerprint(&self) -> Option<u64> {
        self.fingerprint
    }

    fn lines(&self) -> Vec<String> {
        let games = counted(self.games.unwrap_or(0), "game");
        let verdict = match self.correct {
            None => "no verdict".to_owned(),
            Some(true) => format!("correct ({games})"),
            Some(false) => format!("rejected ({games})"),
        };
        let detail = |finding: &Reported| {
            finding.line.map_or(String::new(), |line| format!("Line {line}: ")) + &finding.message
        };
        [verdict].into_iter().chain(self.findings.iter().map(detail)).collect()
    }
}
