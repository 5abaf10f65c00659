//! `clock_solitaire check`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use cli::{Format, Input, Report, Style, counted, grouped, p_value_text};
use clock_solitaire::Rules;
use clock_solitaire::verdict::{
    Evidence, FEWEST_FOR_CONFIDENCE, FEWEST_FOR_VERDICT, Impossible, Mistake, Symptom, Verdict,
};
use serde_json::{Value, json};
use stats::ReadFlags;

use crate::variant::Variant;

const EXAMPLES: &str = "\
Exit status: 1 if a file cannot be read, else 3 if one is rejected, else 4 if one
has no verdict, else 0.

Examples:
  clock_solitaire check results/1000.txt
  clock_solitaire check class/*.csv --column left --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// Files of face-down totals, read as stats reads them; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    pub(crate) format: Format,
}

/// A file that could be read.
struct Judged {
    name: String,
    evidence: Evidence,
    verdict: Verdict,
}

struct Verdicts<'a> {
    options: &'a Options,
    /// `None` for a file that could not be read.
    files: Vec<Option<Judged>>,
}

pub(crate) fn run(options: &Options) -> impl Report {
    let (reading, rules) = (&options.reading, options.variant.rules());
    // One unreadable file should not cost a class its other verdicts.
    let judge =
        |path: &PathBuf| judge(path, reading, rules).map_err(|error| cli::complain(&error)).ok();
    Verdicts { options, files: options.files.iter().map(judge).collect() }
}

impl Report for Verdicts<'_> {
    fn text(&self, out: &mut dyn Write, _: Style) -> io::Result<()> {
        self.files.iter().flatten().try_for_each(|Judged { name, evidence, verdict }| {
            let lines = describe(verdict, evidence, self.options.variant.rules());
            writeln!(out, "{name}: {}", lines.join("\n  "))
        })
    }

    fn json(&self) -> impl Display {
        let entry = |(path, file): (&PathBuf, &Option<Judged>)| {
            json!({
                "file": path.to_string_lossy(),
                "games": file.as_ref().map(|file| file.evidence.games),
                "p_value": file.as_ref().and_then(|file| file.verdict.p_value),
                "consistent": file.as_ref().and_then(|file| file.verdict.consistent()),
            })
        };
        let files: Vec<Value> = self.options.files.iter().zip(&self.files).map(entry).collect();
        self.options.variant.beside(json!({ "files": files }))
    }

    fn status(&self) -> ExitCode {
        let any =
            |outcome| self.files.iter().flatten().any(|file| file.verdict.consistent() == outcome);
        ExitCode::from(match () {
            () if self.files.iter().any(Option::is_none) => 1,
            () if any(Some(false)) => 3,
            () if any(None) => 4,
            () => 0,
        })
    }
}

fn judge(path: &Path, reading: &ReadFlags, rules: Rules) -> Result<Judged> {
    let mut evidence = Evidence::new(rules);
    let input = Input::open(path)?;
    reading.read(&input, |text, options| {
        Ok(((), stats::read_each(text, options, |result| evidence.add(result))?))
    })?;
    Ok(Judged { name: input.name, verdict: evidence.verdict(), evidence })
}

/// The verdict, and then a line for each detail.
fn describe(verdict: &Verdict, evidence: &Evidence, rules: Rules) -> Vec<String> {
    let games = counted(evidence.games, "result");
    let Some(p_value) = verdict.p_value.map(p_value_text) else {
        return vec![format!("no verdict ({games}; it takes {FEWEST_FOR_VERDICT})")];
    };
    let mut lines = Vec::new();
    if verdict.consistent() == Some(true) {
        lines.push(format!("no evidence of a fault ({games}, {p_value})"));
        if evidence.games < FEWEST_FOR_CONFIDENCE {
            lines.push(format!("The evidence is weak with under {FEWEST_FOR_CONFIDENCE} results."));
        }
        if evidence.is_sorted() {
            lines.push("The file is sorted, so repeats were not tested.".to_owned());
        }
        return lines;
    }
    if let Some(Impossible { place, value }) = &evidence.first_impossible {
        let most = rules.most_face_down();
        lines.push(format!("rejected ({games})"));
        lines.push(format!(
            "Result {place} is {value}, which is impossible: a game leaves 0 to {most} cards."
        ));
    } else {
        lines.push(format!("rejected ({games}, {p_value})"));
    }
    lines.extend(verdict.symptoms.iter().map(describe_symptom));
    let mistakes: Vec<&str> = verdict.mistakes.iter().map(describe_mistake).collect();
    lines.push(match mistakes.as_slice() {
        [] => "No common mistake explains it; check the shuffle, the rules and the deck's size."
            .to_owned(),
        _ => format!("Likely mistake: {}.", mistakes.join(", or ")),
    });
    lines
}

fn describe_symptom(symptom: &Symptom) -> String {
    let (what, seen, expected) = match *symptom {
        Symptom::Distribution => return "The distribution does not fit the exact law.".to_owned(),
        Symptom::Wins { seen, expected } => ("Wins", seen, expected),
        Symptom::Repeats { seen, expected } => ("Results equal to the one before", seen, expected),
    };
    format!(
        "{what}: {}, where about {} are expected.",
        grouped(seen),
        grouped(expected.round() as u64)
    )
}

fn describe_mistake(mistake: &Mistake) -> &'static str {
    match mistake {
        Mistake::FaceUp => "counting face-up cards, not face-down ones",
        Mistake::OneTooMany => "off by one (one too many)",
        Mistake::OneTooFew => "off by one (one too few)",
        Mistake::NeverWinning => "never winning",
        Mistake::ClockSeed => "repeats from a clock seed, or from a fixed one",
    }
}
