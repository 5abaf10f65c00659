//! `clock_solitaire check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use cli::{Format, Input, Json, counted, p_value_text};
use clock::Rules;
use grading::results::{MIN_FOR_VERDICT, Results, Verdict};
use itertools::Itertools;
use stats::ReadOptions;

use crate::isolate::isolated;
use crate::report::{ClassReport, Grade};

/// Shorter files may be equal by chance.
const MIN_TO_COMPARE: u64 = 5;
/// With fewer results, a small fault may well pass.
const MIN_FOR_CONFIDENCE: u64 = 1000;

/// Test whether another program's results fit the exact odds
#[derive(Args)]
#[group(skip)]
pub struct CheckResults {
    /// Files of face-down totals, read as stats reads them; - is stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    reading: ReadOptions,
}

impl CheckResults {
    /// Judges the files by these `rules`, and writes the report. Its JSON ends with `rules_json`.
    pub fn run(&self, rules: Rules, rules_json: Json) -> Result<ExitCode> {
        let mut report = ClassReport::default();
        for path in &self.files {
            match isolated(|| check(path, &self.reading, rules)) {
                Ok(grade) => report.add(path, &Input::name_of(path), grade),
                Err(error) => report.add_error(path, &error, json(None, &Verdict::default())),
            }
        }
        report.write(&self.format, rules_json)
    }
}

fn json(games: Option<u64>, verdict: &Verdict) -> Json {
    Json::default()
        .with("games", games)
        .with("p_value", verdict.p_value)
        .with("consistent", verdict.consistent())
        .with(
            "likely_mistakes",
            verdict
                .mistakes
                .iter()
                .map(|mistake| mistake.key())
                .collect_vec(),
        )
}

fn check(path: &Path, reading: &ReadOptions, rules: Rules) -> Result<Grade> {
    let input = Input::open(path)?;
    let read = Results::read(rules, &mut input.bytes()?, reading);
    let (results, remarks) = read.context(input.name.clone())?;
    input.note_all(&remarks.notes);
    let verdict = results.verdict();
    let games = results.summary().count();
    Ok(Grade {
        passed: verdict.consistent(),
        fingerprint: (games >= MIN_TO_COMPARE).then(|| results.fingerprint()),
        text: describe(&verdict, &results, rules).join("\n  "),
        json: json(Some(games), &verdict),
    })
}

/// The verdict, and then a line for each detail.
fn describe(verdict: &Verdict, results: &Results, rules: Rules) -> Vec<String> {
    let games = counted(results.summary().count(), "result");
    let Some(p_value) = verdict.p_value.map(p_value_text) else {
        return describe_open(verdict, &games);
    };
    let mean = results.summary().figures(None, Some(2)).mean;
    let means = format!(
        "Mean: {mean}, where the exact one is {}.",
        rules.law().figures().mean
    );
    if verdict.consistent() == Some(true) {
        let mut lines = vec![
            format!("no evidence of a fault ({games}, {p_value})"),
            means,
        ];
        lines.extend(caveats(results));
        return lines;
    }
    let mut lines = match results.first_impossible() {
        Some((place, value)) => vec![
            format!("rejected ({games})"),
            format!(
                "Result {place} is {value}, which is impossible: a game leaves 0 to {} cards.",
                rules.most_face_down()
            ),
        ],
        None => vec![format!("rejected ({games}, {p_value})")],
    };
    lines.push(means);
    lines.extend(verdict.symptoms.iter().map(ToString::to_string));
    lines.push(likely_cause(verdict));
    lines
}

/// Why so many `games` get no verdict.
fn describe_open(verdict: &Verdict, games: &str) -> Vec<String> {
    if verdict.mistakes.is_empty() {
        return vec![format!("no verdict ({games}; it takes {MIN_FOR_VERDICT})")];
    }
    let advice = "Games seem to repeat, as they do with a seed from the time, and that explains the \
        file. To test the rules, give each game its own seed, or use clock_solitaire verify.";
    vec![
        format!("no verdict ({games}; repeated seeds)"),
        advice.to_owned(),
    ]
}

/// What a pass of these `results` does not show.
fn caveats(results: &Results) -> Vec<String> {
    let mut lines = Vec::new();
    if results.summary().count() < MIN_FOR_CONFIDENCE {
        lines.push(format!(
            "The evidence is weak with under {MIN_FOR_CONFIDENCE} results."
        ));
    }
    if results.is_sorted() {
        lines.push("The file is sorted, so repeats were not tested.".to_owned());
    }
    lines
}

fn likely_cause(verdict: &Verdict) -> String {
    if verdict.mistakes.is_empty() {
        return "No common mistake explains it; clock_solitaire verify finds the fault in a printed game.".to_owned();
    }
    let mut mistakes = verdict.mistakes.iter().map(|mistake| mistake.words());
    format!("Likely mistake: {}.", mistakes.join(", or "))
}
