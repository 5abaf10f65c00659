//! `clock_solitaire check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use cli::{Class, Format, Grade, Input, counted, grouped, p_value_text};
use clock_solitaire::Rules;
use clock_solitaire::verdict::{
    Evidence, FEWEST_FOR_CONFIDENCE, FEWEST_FOR_VERDICT, Impossible, Mistake, Symptom, Verdict,
};
use serde_json::json;
use stats::ReadFlags;

use crate::variant::Variant;

const EXAMPLES: &str = cli::grading_help!(
    "\
Examples:
  clock_solitaire check results/1000.txt
  clock_solitaire check class/*.csv --column left --json"
);
/// Shorter files may be equal by chance.
const FEWEST_FOR_LIKENESS: u64 = 5;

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

pub(crate) fn run(Options { files, reading, variant, .. }: &Options) -> Class {
    let blank =
        json!({ "games": null, "p_value": null, "consistent": null, "likely_mistakes": [] });
    let mut class =
        Class::grade(files, "results", &blank, |input| grade(input, reading, variant.rules()));
    class.json = variant.beside(class.json);
    class
}

fn grade(input: &Input, reading: &ReadFlags, rules: Rules) -> Result<Grade> {
    let mut evidence = Evidence::new(rules);
    reading.read(input, |text, options| {
        Ok(((), stats::read_each(text, options, |result| evidence.add(result))?))
    })?;
    let verdict = evidence.verdict();
    Ok(Grade {
        passed: verdict.consistent(),
        lines: describe(&verdict, &evidence, rules),
        json: json!({
            "games": evidence.games,
            "p_value": verdict.p_value,
            "consistent": verdict.consistent(),
            "likely_mistakes": verdict.mistakes.iter().map(|&mistake| key_and_words(mistake).0).collect::<Vec<_>>(),
        }),
        fingerprint: (evidence.games >= FEWEST_FOR_LIKENESS).then_some(evidence.fingerprint),
    })
}

/// The verdict, and then a line for each detail.
fn describe(verdict: &Verdict, evidence: &Evidence, rules: Rules) -> Vec<String> {
    let games = counted(evidence.games, "result");
    let Some(p_value) = verdict.p_value.map(p_value_text) else {
        return vec![format!("no verdict ({games}; it takes {FEWEST_FOR_VERDICT})")];
    };
    let mean = evidence.summary.figures(None, Some(2)).mean;
    let means = format!("Mean: {mean}, where the exact one is {}.", rules.law().figures().mean);
    let mut lines = Vec::new();
    if verdict.consistent() == Some(true) {
        lines.push(format!("no evidence of a fault ({games}, {p_value})"));
        lines.push(means);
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
    lines.push(means);
    lines.extend(verdict.symptoms.iter().map(describe_symptom));
    let mistakes: Vec<&str> =
        verdict.mistakes.iter().map(|&mistake| key_and_words(mistake).1).collect();
    lines.push(match mistakes.as_slice() {
        [] => "No common mistake explains it; clock_solitaire verify finds the fault in a printed game."
            .to_owned(),
        _ => format!("Likely mistake: {}.", mistakes.join(", or ")),
    });
    if verdict.mistakes == [Mistake::RepeatedSeeds] {
        lines.push(
            "The rules may be right; clock_solitaire verify will tell from the printed games."
                .to_owned(),
        );
    }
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

fn key_and_words(mistake: Mistake) -> (&'static str, &'static str) {
    match mistake {
        Mistake::FaceUp => ("face_up", "counting face-up cards, not face-down ones"),
        Mistake::OneTooMany => ("one_too_many", "off by one (one too many)"),
        Mistake::OneTooFew => ("one_too_few", "off by one (one too few)"),
        Mistake::NeverWinning => ("never_winning", "never winning"),
        Mistake::RepeatedSeeds => {
            ("repeated_seeds", "too few different seeds, as from a time-based seed or a fixed one")
        }
        Mistake::PilesNotCards => ("piles_not_cards", "counting piles, not cards"),
        Mistake::WinFlags => ("win_flags", "writing 0 or 1 for a win, not the number of cards"),
        Mistake::EarlyKing => ("early_king", "stopping at an earlier king than the last"),
    }
}
