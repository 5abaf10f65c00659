//! `clock_solitaire check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use cards::DeckSize;
use clap::Args;
use cli::{Input, counted, grouped};
use serde_json::json;
use stats::{ReadFlags, ReadOptions};

use super::{Common, p_value_text};
use crate::verdict::{
    Evidence, FEWEST_FOR_CONFIDENCE, FEWEST_FOR_VERDICT, Mistake, Symptom, Verdict,
};

const EXAMPLES: &str = "\
Exit status: 1 if a file cannot be read, else 3 if one is rejected, else 4 if one
has no verdict, else 0.

Examples:
  clock_solitaire check results/1000.txt
  clock_solitaire check class/*.csv --column left --json";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// Files of face-down totals, read as stats reads them; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadFlags,
    #[command(flatten)]
    common: Common,
}

/// A file that could be read.
struct Judged {
    name: String,
    evidence: Evidence,
    verdict: Verdict,
}

pub(super) fn run(Options { files, reading, common }: &Options) -> Result<ExitCode> {
    let (reading, size) = (reading.options(), common.size());
    let mut entries = Vec::new();
    let mut outcomes = Vec::new();
    let mut failure = None;
    for path in files {
        let (games, p_value, consistent) = match judge(path, &reading, size) {
            Ok(Judged { name, evidence, verdict }) => {
                if !common.json {
                    let lines = describe(&verdict, &evidence, size).join("\n  ");
                    cli::print(format_args!("{name}: {lines}\n"))?;
                }
                (Some(evidence.games), verdict.p_value, verdict.consistent())
            }
            // One unreadable file should not cost a class its other verdicts.
            Err(error) => {
                failure = Some(cli::report(&error));
                (None, None, None)
            }
        };
        outcomes.push(consistent);
        let file = path.to_string_lossy();
        entries.push(
            json!({ "file": file, "games": games, "p_value": p_value, "consistent": consistent }),
        );
    }
    if common.json {
        common.print_json(json!({ "files": entries }))?;
    }
    Ok(failure.unwrap_or(match (outcomes.contains(&Some(false)), outcomes.contains(&None)) {
        (true, _) => ExitCode::from(3),
        (false, true) => ExitCode::from(4),
        (false, false) => ExitCode::SUCCESS,
    }))
}

fn judge(path: &Path, reading: &ReadOptions, size: DeckSize) -> Result<Judged> {
    let mut evidence = Evidence::new(size);
    let input = Input::open(path)?;
    let remarks =
        input.read(|text| Ok(stats::read_each(text, reading, |result| evidence.add(result))?))?;
    input.note_all(&remarks.notes);
    Ok(Judged { name: input.name, verdict: evidence.verdict(), evidence })
}

/// The verdict, and then a line for each detail.
fn describe(verdict: &Verdict, evidence: &Evidence, size: DeckSize) -> Vec<String> {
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
    if let Some((place, value)) = &evidence.impossible {
        let most = size.cards() - size.suits();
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
