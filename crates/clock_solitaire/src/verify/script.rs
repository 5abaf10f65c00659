//! Marking a student's script, by what it prints and by what it hands to `stats`.

use std::io;

use grading::{Call, End, Finding, Judge, Program, Run, Session, Transcript};
use itertools::Itertools;

use super::checks::{SCRIPT_BATCHES, SCRIPT_FRESH_GAMES, SCRIPT_OUTPUT};
use super::stats_program::Figure;
use crate::rules::Rules;

const NAME: &str = "proj1_script";
const BATCHES: [usize; 3] = [5, 100, 1000];
/// A game shows within so many lines, if games are printed.
const FIRST_LINES: usize = 5000;

/// Without `stats`, or without a game to play, the script is only looked for.
pub(super) fn examine(
    rules: Rules,
    session: &mut Session,
    stats: Option<Program>,
) -> io::Result<()> {
    let checklist = &mut session.checklist;
    let checks = [SCRIPT_BATCHES, SCRIPT_OUTPUT, SCRIPT_FRESH_GAMES];
    checks
        .into_iter()
        .for_each(|check| checklist.confirm(check, false));
    let Some(script) = session.submission.script(NAME) else {
        let message = format!("The folder has no {NAME}.");
        for check in checks {
            checklist.add(check.fault("missing_script", None, &message));
        }
        return Ok(());
    };
    let Some(stats) = stats else { return Ok(()) };
    let (run, calls) = session.submission.run_script(&script, &stats)?;
    // It may call stats once for each figure.
    let inputs = calls.iter().flat_map(|call| &call.inputs);
    let batches: Vec<Vec<&str>> = inputs.map(|text| results_in(text)).dedup().collect();

    let mut faults = Vec::new();
    if prints_games(rules, &run) {
        let message = "The script prints the games. Send them to a file or to /dev/null.";
        faults.push(SCRIPT_OUTPUT.fault("wrong_script_output", None, message));
    }
    let doubt = doubt(&run, &calls);
    for (check, kind, fault) in [
        (
            SCRIPT_BATCHES,
            "wrong_batches",
            batches_fault(&run, &batches),
        ),
        (
            SCRIPT_OUTPUT,
            "wrong_script_output",
            output_fault(&run, &calls),
        ),
    ] {
        match (fault, &doubt) {
            (None, _) => checklist.confirm(check, true),
            (Some(fault), None) => faults.push(check.fault(kind, None, fault)),
            (Some(_), Some(doubt)) => checklist.add(Finding::new("script_unclear", None, doubt)),
        }
    }
    if let Some(results) = batches.iter().rfind(|results| results.len() >= 50) {
        checklist.confirm(SCRIPT_FRESH_GAMES, true);
        faults.extend(repeats_fault(results));
    }
    for fault in faults {
        session.reject(fault, script.display().to_string(), &run);
    }
    Ok(())
}

/// Each word, or each line where the results have labels.
fn results_in(text: &str) -> Vec<&str> {
    if text.contains(char::is_alphabetic) {
        text.lines()
            .filter(|line| line.contains(char::is_numeric))
            .collect()
    } else {
        text.split([' ', '\t', '\r', '\n', ','])
            .filter(|word| !word.is_empty())
            .collect()
    }
}

/// Why what is missing from this run may not be the script's fault.
fn doubt(run: &Run, calls: &[Call]) -> Option<String> {
    let cause = if matches!(run.end, End::Stopped(..)) {
        "It may only be slow: give a longer --timeout."
    } else if run.was_denied() || run.stderr.contains("command not found") {
        "It may need a program or a place that the sandbox does not have."
    } else if calls.iter().any(|call| call.inputs.is_empty()) {
        "It gives stats its results in a way that cannot be followed."
    } else if calls.is_empty() && run.has_read_input {
        run.excuse()?
    } else {
        return None;
    };
    Some(format!("The script {}. {cause}", run.ending()))
}

fn batches_fault(run: &Run, batches: &[Vec<&str>]) -> Option<String> {
    let sizes: Vec<usize> = batches.iter().map(Vec::len).collect();
    let gets = match sizes.len() {
        0 => "never runs stats".to_owned(),
        _ => format!(
            "gives stats {} results",
            sizes.iter().take(6).join(", then ")
        ),
    };
    let ending = if run.stderr.is_empty() {
        String::new()
    } else {
        format!(" It {}.", run.ending())
    };
    (sizes != BATCHES)
        .then(|| format!("The script {gets}. It should give it 5, then 100, then 1000.{ending}"))
}

fn output_fault(run: &Run, calls: &[Call]) -> Option<String> {
    let shown = Figure::all_in(&run.stdout);
    let is_shown = |call: &Call| {
        let figures = Figure::all_in(&call.output);
        let found = figures
            .iter()
            .filter(|figure| shown.iter().any(|one| one.is(figure.value)));
        // A count or a minimum may be left out.
        found.count() >= figures.len().min(2)
    };
    let is_own = |line: &str| calls.iter().all(|call| !call.output.contains(line.trim()));
    let has_words = run
        .stdout
        .lines()
        .any(|line| line.contains(char::is_alphabetic) && is_own(line));
    let fault = if calls.len() < BATCHES.len() || !calls.iter().all(is_shown) {
        "The script does not show the mean and the deviation of each batch."
    } else if !has_words {
        "The script prints no words of its own. It should say which batch the figures are for."
    } else {
        return None;
    };
    Some(fault.to_owned())
}

fn prints_games(rules: Rules, run: &Run) -> bool {
    let start: String = run.stdout.split_inclusive('\n').take(FIRST_LINES).collect();
    Transcript::new(start).is_ok_and(|transcript| rules.verify(&transcript).games > Some(0))
}

fn repeats_fault(results: &[&str]) -> Option<Finding> {
    let repeats = results.windows(2).filter(|pair| pair[0] == pair[1]).count();
    let advice = "Games that start in the same second need different seeds: add the milliseconds.";
    let message = format!(
        "{repeats} of {} results equal the one before. {advice}",
        results.len()
    );
    (10 * repeats >= 9 * (results.len() - 1))
        .then(|| SCRIPT_FRESH_GAMES.fault("same_results", None, message))
}
