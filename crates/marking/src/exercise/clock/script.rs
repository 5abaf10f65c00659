//! Marking a student's script, by what it prints and by what it hands to `stats`.

use clock::Rules;
use clock::significance::{LEVEL, chi_square_test};
use grading::clock::checks::RESULT_FILE;
use grading::{Check, Finding, FindingKind, Judge, Needs, State, Transcript};
use itertools::Itertools;

use super::batch::{Batch, SIZES, have_right_sizes, largest_results};
use super::figure::Figure;
use super::{oddity, result_file};
use crate::excerpt::Printout;
use crate::part::Part;
use crate::run::Run;
use crate::script::{Call, ScriptRun};
use crate::session::Session;

const BATCHES: Check = Check::new(
    "script_batches",
    Needs::Run,
    "the script's batches of 5, 100 and 1000",
);
const OUTPUT: Check = Check::new("script_output", Needs::Run, "what the script prints");
const FRESH_GAMES: Check = Check::new(
    "script_fresh_games",
    Needs::Run,
    "a new game for each of the script's results",
);
pub(super) const SCRIPT: Part = Part {
    title: "The script",
    name: "proj1_script",
    is_name_required: true,
    checks: &[BATCHES, OUTPUT, FRESH_GAMES],
};

/// A game shows within so many lines, if games are printed.
const FIRST_LINES: usize = 5000;

/// The fewest fair games that are tested give far more than this share of the possible totals.
const FEW_TOTALS_PERCENT: usize = 13;
/// A person is shown so many of a script's last lines.
const LINES_SHOWN: usize = 16;
/// A message lists the sizes of so many batches.
const MAX_LISTED: usize = 6;

pub(super) fn examine(rules: Rules, session: &mut Session, script: &ScriptRun) {
    let batches = Batch::all_in(&script.calls);
    let figures = Figure::all_in(&script.run.stdout);
    let mut shown = Printout::of_text(&script.run.all_printed()).last(LINES_SHOWN);
    shown.extend(batches.iter().take(MAX_LISTED).map(Batch::describe));
    session.show(SCRIPT.checks, &shown);
    let are_summed_up =
        batches.len() >= SIZES.len() && batches.iter().all(|batch| batch.is_summed_up_in(&figures));
    session
        .checklist
        .confirm_if(BATCHES, have_right_sizes(&batches));
    session.checklist.confirm_if(OUTPUT, are_summed_up);

    let mut faults = Vec::from_iter(batches_fault(session, &script.run, &batches));
    if !are_summed_up {
        faults.extend(figures_fault(&script.calls, &figures));
    }
    if !faults.is_empty()
        && let Some(excuse) = excuse(script, &batches)
    {
        let ending = script.run.ending();
        session.doubt(format!("The script {ending}. {excuse}"), &script.run);
        faults.clear();
    } else {
        faults.extend(words_fault(script));
    }
    faults.extend(games_fault(rules, &script.run));

    // Results that are not the games' totals say nothing of the seeds.
    let are_totals = session.checklist.state(RESULT_FILE) != State::Wrong;
    if are_totals && let Some(results) = largest_results(&batches) {
        session.checklist.confirm(FRESH_GAMES);
        faults.extend(repeats_fault(rules, results, session));
    }
    for fault in faults {
        session.reject(fault, &script.name, &script.run);
    }
    // A fault elsewhere would explain any oddity.
    let has_fault = session.checklist.correct() == Some(false);
    if are_summed_up
        && !has_fault
        && let Some(oddity) = oddity::find(rules, script, &batches, &figures)
    {
        session.checklist.withdraw(OUTPUT);
        session.doubt(oddity, &script.run);
    }
}

/// Why what is missing from this run may not be the script's fault.
fn excuse(script: &ScriptRun, batches: &[Batch]) -> Option<String> {
    let ScriptRun { run, calls, .. } = script;
    let has_call_without_input = calls.iter().any(|call| call.inputs.is_empty());
    let may_import_stats = calls.is_empty() && script.may_import;
    let has_no_results = batches.iter().all(|batch| batch.size == 0);
    let cannot_be_followed = "It gives stats its results in a way that cannot be followed.";
    if let Some(excuse) = run.limit_excuse().or_else(|| run.refusal_excuse()) {
        Some(excuse)
    } else if let Some(name) = &script.missing {
        Some(format!(
            "It needs {name:.40}, which this machine does not have."
        ))
    } else if has_call_without_input {
        run.outside_excuse().or(Some(cannot_be_followed.to_owned()))
    } else if lacks_its_own_program(run) {
        run.outside_excuse()
    } else if has_no_results && let Some(excuse) = run.excuse() {
        Some(excuse)
    } else {
        may_import_stats.then(|| cannot_be_followed.to_owned())
    }
}

/// Whether the shell says that a program is missing from the script's own folder, which has all
/// that was handed in.
fn lacks_its_own_program(run: &Run) -> bool {
    let mut lines = run.stderr.lines();
    lines.any(|line| line.contains(": ./") && line.ends_with(": No such file or directory"))
}

fn batches_fault(session: &Session, run: &Run, batches: &[Batch]) -> Option<Finding> {
    if have_right_sizes(batches) {
        return None;
    }
    let sizes = batches.iter().map(|batch| batch.size).collect_vec();
    let deed = if batches.is_empty() {
        "never runs stats".to_owned()
    } else {
        format!(
            "gives stats {} results",
            sizes.iter().take(MAX_LISTED).join(", then ")
        )
    };
    let mut message = format!("The script {deed}. It should give it 5, then 100, then 1000.");
    if let Some(complaint) = run.complaint() {
        message += &format!(" It says \"{complaint:.200}\".");
    }
    if lacks_its_own_program(run) {
        message += " It must compile each program before it runs it.";
    } else if !sizes.is_empty()
        && let Some(cause) = result_file::cause_of_wrong_batches(session, &sizes)
    {
        message += &format!(" {cause}");
    }
    Some(BATCHES.fault(FindingKind::WrongBatches, None, message))
}

/// A script that passes on what `stats` has printed is not to blame if that is wrong.
fn figures_fault(calls: &[Call], shown: &[Figure]) -> Option<Finding> {
    let passes_on_all =
        calls.len() >= SIZES.len() && calls.iter().all(|call| is_passed_on(call, shown));
    let message = "The script does not show the mean and the deviation of each batch.";
    (!passes_on_all).then(|| OUTPUT.fault(FindingKind::WrongScriptOutput, None, message))
}

fn is_passed_on(call: &Call, shown: &[Figure]) -> bool {
    let figures = Figure::all_in(&call.output);
    let found = figures
        .iter()
        .filter(|figure| Figure::any_is(shown, figure.value));
    // A count or a minimum may be left out.
    found.count() >= figures.len().min(2)
}

fn words_fault(script: &ScriptRun) -> Option<Finding> {
    let has_words = script
        .own_lines()
        .any(|line| line.contains(char::is_alphabetic));
    let message =
        "The script prints no words of its own. It should say which batch the figures are for.";
    (!has_words).then(|| OUTPUT.fault(FindingKind::WrongScriptOutput, None, message))
}

fn games_fault(rules: Rules, run: &Run) -> Option<Finding> {
    let start: String = run.stdout.split_inclusive('\n').take(FIRST_LINES).collect();
    let prints_games = rules.verify(&Transcript::of_run(&start)).games > Some(0);
    let message = "The script prints the games. Send them to a file or to /dev/null.";
    prints_games.then(|| OUTPUT.fault(FindingKind::WrongScriptOutput, None, message))
}

/// The order of the `results` does not matter, since a script may join or sort them as it likes.
fn repeats_fault(rules: Rules, results: &[i64], session: &Session) -> Option<Finding> {
    let times = results.iter().counts();
    let possible = 0..=rules.most_face_down() as i64;
    let has_few_values = 100 * times.len() <= FEW_TOTALS_PERCENT * rules.most_face_down();
    // The script may give each game a seed of its own, and then its results still fit the odds.
    let counts = possible
        .map(|total| times.get(&total).map_or(0, |&count| count as u64))
        .collect_vec();
    let is_lumpy =
        chi_square_test(&counts, &rules.law().chances()).is_some_and(|p_value| p_value < LEVEL);
    let cause = if is_lumpy && session.games.seeds_by_the_second() {
        "Games that start in the same second are the same: add the milliseconds to the seed."
    } else if has_few_values {
        "Each game needs a seed of its own, and each result a game of its own."
    } else {
        return None;
    };
    let message = format!(
        "The script's {} results repeat, with {} in all. {cause}",
        results.len(),
        cli::counted(times.len() as u64, "different value")
    );
    Some(FRESH_GAMES.fault(FindingKind::SameResults, None, message))
}
