//! Marking a student's `stats`, by its answers for files whose figures we know.

use grading::{Check, Finding, FindingKind, Needs};
use itertools::Itertools;

use super::answer::Answer;
use super::figure::{Figure, Measure, right_figures};
use crate::build::Program;
use crate::excerpt::last_lines;
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::run::Run;
use crate::script::{Call, ScriptRun};
use crate::search::Trial;
use crate::session::Session;
use crate::work::Work;

const STATS_MEAN: Check = Check::new("stats_mean", Needs::Run, "the mean from stats");
const STATS_DEVIATION: Check =
    Check::new("stats_deviation", Needs::Run, "the deviation from stats");
pub(super) const STATS: Part = Part {
    title: "stats",
    name: "stats",
    is_name_required: true,
    checks: &[STATS_MEAN, STATS_DEVIATION],
};

/// One of the figures that `stats` must print.
struct Requirement {
    name: &'static str,
    check: Check,
    fault: FindingKind,
    allowed: &'static [Measure],
}

const MEAN: Requirement = Requirement {
    name: "mean",
    check: STATS_MEAN,
    fault: FindingKind::WrongMean,
    allowed: &[Measure::Mean],
};
const DEVIATION: Requirement = Requirement {
    name: "deviation",
    check: STATS_DEVIATION,
    fault: FindingKind::WrongDeviation,
    allowed: &Measure::DEVIATIONS,
};

impl Requirement {
    /// Decides the check, and says which of the allowed measures every answer shows.
    fn decide(&self, session: &mut Session, answers: &[Answer]) -> Option<Measure> {
        let mut measures = self.allowed.iter().copied();
        let shown = measures.find(|&measure| answers.iter().all(|answer| answer.shows(measure)));
        let crash = answers.iter().find(|answer| !answer.run.has_returned());
        if shown.is_some() && crash.is_none() {
            session.checklist.confirm(self.check);
            return shown;
        }
        let miss = answers.iter().find(|answer| !answer.shows(self.allowed[0]));
        let answer = crash.or(miss)?;
        let mut message = self.describe_miss(answer);
        if crash.is_none() && ignores_its_file(answers) {
            message +=
                " It prints the same whatever file it is given, so it may ignore its argument.";
        }
        self.reject(session, answer, &message);
        None
    }

    fn describe_miss(&self, answer: &Answer) -> String {
        let file = answer.describe_file();
        let name = self.name;
        let values = self
            .allowed
            .iter()
            .map(|measure| measure.of(&answer.values));
        let right = values.format(" or ");
        let cause = self.cause_of_miss(answer);
        format!("For {file}, stats should print the {name}, {right:.4}, and end. {cause}")
    }

    fn cause_of_miss(&self, answer: &Answer) -> String {
        let slip = self
            .allowed
            .iter()
            .find_map(|&measure| answer.slip(measure));
        let printed = answer.run.stdout.trim().replace('\n', " ");
        if !answer.run.has_succeeded() {
            format!("It {}.", answer.run.ending())
        } else if let Some(slip) = slip {
            format!("It seems to {}.", slip.words())
        } else if printed.is_empty() {
            "It prints nothing.".to_owned()
        } else {
            format!("It prints \"{printed:.100}\".")
        }
    }

    fn reject(&self, session: &mut Session, answer: &Answer, message: &str) {
        let fault = self.check.fault(self.fault, None, message);
        let command = format!("stats, given {},", answer.describe_file());
        session.reject(fault, &command, &answer.run);
    }
}

pub(super) fn try_once(work: &Work, program: &Program) -> Result<(Trial, Run), Obstacle> {
    let answers = Answer::all(work, program)?;
    let trial = if answers.iter().all(|answer| answer.shows(Measure::Mean)) {
        Trial::Right
    } else if answers.iter().all(Answer::follows_the_file) {
        Trial::Faulty
    } else if answers[0].run.has_succeeded() {
        Trial::Idle
    } else {
        Trial::Failed
    };
    Ok((trial, answers[0].run.clone()))
}

pub(super) fn examine(session: &mut Session, answers: &[Answer]) {
    let first = &answers[0];
    let heading = format!(
        "[{} has {}]",
        first.describe_file(),
        right_figures(&first.values)
    );
    session.show(
        STATS.checks,
        &[vec![heading], last_lines(&first.run)].concat(),
    );
    if !first.follows_the_file()
        && let Some(excuse) = first.run.excuse()
    {
        let ending = first.run.ending();
        let message = format!("Given a file, stats {ending} and prints no figure of it. {excuse}");
        return session.doubt(message, &first.run);
    }
    let mean = MEAN.decide(session, answers);
    let Some(deviation) = DEVIATION.decide(session, answers) else {
        return;
    };
    if let Some(mean) = mean
        && first.calls(mean, deviation)
        && first.calls(deviation, mean)
    {
        MEAN.reject(session, first, "stats calls the deviation its mean.");
        DEVIATION.reject(session, first, "stats calls the mean its deviation.");
    }
    let message = match deviation {
        Measure::PopulationDeviation => "stats gives the population deviation (n).",
        _ => "stats gives the sample deviation (n - 1).",
    };
    let remark = Finding::remark(FindingKind::DeviationKind, None, message);
    session.checklist.add(remark);
}

/// A `stats` that takes no notice of our files, but works when the student's own `script` gives it
/// a file and more, only wants to be started in that way. It may want a count too.
pub(super) fn excuse_other_usage(session: &mut Session, answers: &[Answer], script: &ScriptRun) {
    let Some(first) = answers.first() else {
        return;
    };
    let gets_a_file_and_more = |call: &Call| call.arguments > 1 && !call.inputs.is_empty();
    if !ignores_its_file(answers)
        || !works_for(script)
        || !script.calls.iter().all(gets_a_file_and_more)
    {
        return;
    }
    for &check in STATS.checks {
        session.checklist.withdraw(check);
    }
    let message = "stats prints figures when the script starts it, but not as \"stats FILE\".";
    session.doubt(message.to_owned(), &first.run);
}

fn ignores_its_file(answers: &[Answer]) -> bool {
    answers.iter().map(|answer| &answer.run.stdout).all_equal()
}

/// Whether `stats` prints figures in each call by `script`, and not always the same.
fn works_for(script: &ScriptRun) -> bool {
    let outputs = script.calls.iter().map(|call| &call.output).collect_vec();
    let have_figures = outputs
        .iter()
        .all(|output| Figure::all_in(output).len() > 1);
    have_figures && !outputs.iter().all_equal()
}
