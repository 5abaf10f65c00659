//! Marking a student's `stats`, by running it on files whose figures we know.

use std::io;

use grading::{Check, Finding, Program, Request, Run, Session};
use itertools::Itertools;
use stats::{Exact, Summary};

use super::checks::{STATS_DEVIATION, STATS_MEAN};

const FILE: &str = "numbers.txt";

/// A number as it was printed.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub(super) value: f64,
    /// The worth of its last digit.
    unit: f64,
}

impl Figure {
    /// All the numbers in `text`. A comma between digits is read both as a point and as a gap.
    pub(super) fn all_in(text: &str) -> Vec<Self> {
        let is_in_number = |letter: char| letter.is_ascii_digit() || ".,eE+-".contains(letter);
        let words = text.split(|letter| !is_in_number(letter));
        let words = words.map(|word| word.trim_matches(|letter: char| !letter.is_ascii_digit()));
        let mut figures = Vec::new();
        for word in words {
            figures.extend(word.split(',').filter_map(Self::parse));
            if word.contains(',') {
                figures.extend(Self::parse(&word.replace(',', ".")));
            }
        }
        figures
    }

    fn parse(word: &str) -> Option<Self> {
        let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
        let decimals = digits
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len());
        let unit = libm::exp10(exponent.parse::<f64>().ok()? - decimals as f64);
        Some(Self {
            value: word.parse().ok()?,
            unit,
        })
    }

    /// Whether this is `right` to the digits printed. Decimals may be cut off, but a whole number
    /// must be rounded. The margin is for single-precision arithmetic.
    pub(super) fn is(self, right: f64) -> bool {
        let reach = if self.unit < 1.0 { self.unit } else { 0.5 };
        (self.value - right).abs() < reach + right.abs() * 2e-5
    }
}

/// The mean, or one of the deviations.
type Measure = fn(&Summary) -> Option<Exact>;

fn measured(measure: Measure, values: &[i64]) -> f64 {
    let summary = Summary::of_tally(values.iter().map(|&value| (value, 1)));
    measure(&summary).map_or(f64::NAN, |exact| exact.to_f64())
}

/// One file, and what the program made of it.
struct Trial {
    values: Vec<i64>,
    run: Run,
}

impl Trial {
    fn prints(&self, right: f64) -> bool {
        Figure::all_in(&self.run.stdout)
            .iter()
            .any(|figure| figure.is(right))
    }

    fn shows(&self, measure: Measure) -> bool {
        self.prints(measured(measure, &self.values))
    }

    /// The usual slip in working out `measure` that would give a number which it prints.
    fn slip(&self, measure: Measure) -> Option<&'static str> {
        let (values, last) = (&self.values[..], self.values.len() - 1);
        let of = |read: &[i64]| measured(measure, read);
        let slips = [
            (
                "divide whole numbers, which drops the fraction",
                of(values).floor(),
            ),
            (
                "print the variance, with no square root",
                of(values).powi(2),
            ),
            (
                "read the last value twice",
                of(&[values, &values[last..]].concat()),
            ),
            (
                "read one value too many, as 0",
                of(&[values, &[0]].concat()),
            ),
            ("lose the last value", of(&values[..last])),
            ("lose the first value", of(&values[1..])),
            (
                "lose the zeros",
                of(&values.iter().copied().filter(|&one| one != 0).collect_vec()),
            ),
        ];
        slips
            .into_iter()
            .find(|&(_, value)| self.prints(value))
            .map(|(slip, _)| slip)
    }
}

/// Builds `stats` and decides its checks. Gives the program, if its file is there.
pub(super) fn examine(session: &mut Session) -> io::Result<Option<Program>> {
    let checks = [STATS_MEAN, STATS_DEVIATION];
    let program = session.build("stats", false, &checks)?;
    checks
        .into_iter()
        .for_each(|check| session.checklist.confirm(check, false));
    let Some(built @ Program { command: Ok(_), .. }) = &program else {
        return Ok(program);
    };
    let mut trials = run_trials(session, built, false)?;
    if trials[0].run.has_read_input && !trials[0].shows(Summary::mean) {
        let from_stdin = run_trials(session, built, true)?;
        // One that asks for a name fails on the numbers, or prints nothing that fits them.
        if from_stdin[0].shows(Summary::mean) || from_stdin[0].slip(Summary::mean).is_some() {
            trials = from_stdin;
        }
    }
    let first = &trials[0].run;
    let has_figures = !Figure::all_in(&first.stdout).is_empty();
    if !has_figures && (first.has_returned() || first.excuse().is_some()) {
        let message = format!(
            "Given a file, stats printed no number and {}.",
            first.ending()
        );
        session
            .checklist
            .add(Finding::new("no_figures", None, message));
        return Ok(program);
    }
    decide(STATS_MEAN, &[Summary::mean], &trials, session);
    let deviations = [Summary::sample_sd, Summary::population_sd];
    if let Some(which) = decide(STATS_DEVIATION, &deviations, &trials, session) {
        let kind = ["sample deviation (n - 1)", "population deviation (n)"][which];
        let message = format!("stats gives the {kind}.");
        session
            .checklist
            .add(Finding::new("deviation_kind", None, message));
    }
    Ok(program)
}

/// The program gets a file's name as its argument. Stdin has that name too, or else the numbers.
fn run_trials(session: &Session, program: &Program, on_stdin: bool) -> io::Result<Vec<Trial>> {
    // No slip gives the right mean of the first two, and the last is as long as the script's.
    let files: [Vec<i64>; 3] = [
        vec![30, 0, 41, 37, 28, 46, 24, 9],
        vec![12, 45, 0, 22, 43, 39, 0, 17, 44, 31, 35, 7],
        (0..1000).map(|number| number * number % 47).collect(),
    ];
    let trial = |values: Vec<i64>| {
        let text: String = values.iter().map(|value| format!("{value}\n")).collect();
        let name = format!("{FILE}\n");
        let (arguments, input) = if on_stdin {
            (&[][..], &text)
        } else {
            (&[FILE][..], &name)
        };
        let request = Request {
            arguments,
            input: Some(input),
            file: Some((FILE, &text)),
            is_brief: false,
        };
        Ok(Trial {
            values,
            run: session.submission.run(program, &request)?,
        })
    };
    files.into_iter().map(trial).collect()
}

/// `check` holds if every trial shows one of the `allowed` measures. Says which that is.
fn decide(
    check: Check,
    allowed: &[Measure],
    trials: &[Trial],
    session: &mut Session,
) -> Option<usize> {
    let shown = allowed
        .iter()
        .position(|&one| trials.iter().all(|trial| trial.shows(one)));
    session.checklist.confirm(check, shown.is_some());
    let trial = trials
        .iter()
        .find(|trial| shown.is_none() && !trial.shows(allowed[0]));
    let Some(trial @ Trial { values, run }) = trial else {
        return shown;
    };
    let file = format!(
        "a file of {} numbers ({})",
        values.len(),
        values.iter().take(12).join(" ")
    );
    let cause = match allowed.iter().find_map(|&measure| trial.slip(measure)) {
        _ if !run.has_succeeded() => format!("It {}.", run.ending()),
        Some(slip) => format!("It seems to {slip}."),
        None => format!(
            "It prints \"{:.100}\".",
            run.stdout.trim().replace('\n', " ")
        ),
    };
    let (kind, name) = match check {
        STATS_MEAN => ("wrong_mean", "mean"),
        _ => ("wrong_deviation", "deviation"),
    };
    let right = allowed
        .iter()
        .map(|&measure| measured(measure, values))
        .format(" or ");
    let message = format!("For {file}, stats does not print the {name}, {right:.4}. {cause}");
    session.reject(
        check.fault(kind, None, message),
        format!("stats {FILE}, which is {file}"),
        run,
    );
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_right_to_the_digits_printed() {
        let shows = |text| Figure::all_in(text).iter().any(|figure| figure.is(26.875));
        for text in [
            "mean=26.875.",
            "27",
            "26.9",
            "26.87",
            "26,88",
            "2.6875e+01",
            "8,26.875,3",
        ] {
            assert!(shows(text), "{text}");
        }
        for text in ["26", "26.0", "27.00", "26.7", "268.75", "nan"] {
            assert!(!shows(text), "{text}");
        }
    }
}
