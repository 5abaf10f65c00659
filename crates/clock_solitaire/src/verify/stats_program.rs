//! Marking a student's `stats`, by running it on files whose figures we know.

use std::io;

use grading::{Check, Finding, Program, Request, Run, Session};
use itertools::Itertools;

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
        let decimals = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let unit = libm::exp10(exponent.parse::<f64>().ok()? - decimals as f64);
        Some(Self { value: word.parse().ok()?, unit })
    }

    /// Whether this is `right` to the digits printed. Decimals may be cut off, but a whole number
    /// must be rounded. The margin is for single-precision arithmetic.
    pub(super) fn is(self, right: f64) -> bool {
        let reach = if self.unit < 1.0 { self.unit } else { 0.5 };
        (self.value - right).abs() < reach + right.abs() * 2e-5
    }
}

/// One file, and what the program made of it.
struct Trial {
    values: Vec<f64>,
    run: Run,
}

impl Trial {
    fn prints(&self, right: f64) -> bool {
        Figure::all_in(&self.run.stdout).iter().any(|figure| figure.is(right))
    }
}

/// Builds `stats` and decides its checks. Gives the program, if its file is there.
pub(super) fn examine(session: &mut Session) -> io::Result<Option<Program>> {
    let checks = [STATS_MEAN, STATS_DEVIATION];
    let program = session.build("stats", false, &checks)?;
    checks.into_iter().for_each(|check| session.checklist.confirm(check, false));
    let Some(built @ Program { command: Ok(_), .. }) = &program else { return Ok(program) };
    let mut trials = run_trials(session, built, false)?;
    if trials[0].run.has_read_input && !trials[0].prints(mean(&trials[0].values)) {
        let from_stdin = run_trials(session, built, true)?;
        // One that asks for a name fails on the numbers, or prints nothing that fits them.
        if mean_slips(&from_stdin[0].values).iter().any(|&(_, value)| from_stdin[0].prints(value)) {
            trials = from_stdin;
        }
    }
    let first = &trials[0].run;
    let has_figures = !Figure::all_in(&first.stdout).is_empty();
    if !has_figures && (first.has_returned() || first.excuse().is_some()) {
        let message = format!("Given a file, stats printed no number and {}.", first.ending());
        session.checklist.add(Finding::new("no_figures", None, message));
        return Ok(program);
    }
    decide(STATS_MEAN, mean, mean_slips, &trials, session);
    let by_n = trials.iter().all(|trial| trial.prints(population_sd(&trial.values)));
    let by_n_less_one = trials.iter().all(|trial| trial.prints(sample_sd(&trial.values)));
    let right = if by_n && !by_n_less_one { population_sd } else { sample_sd };
    decide(STATS_DEVIATION, right, deviation_slips, &trials, session);
    if by_n || by_n_less_one {
        let kind =
            if by_n_less_one { "sample deviation (n - 1)" } else { "population deviation (n)" };
        session.checklist.add(Finding::new(
            "deviation_kind",
            None,
            format!("stats gives the {kind}."),
        ));
    }
    Ok(program)
}

/// The program gets a file's name as its argument. Stdin has that name too, or else the numbers.
fn run_trials(session: &Session, program: &Program, on_stdin: bool) -> io::Result<Vec<Trial>> {
    // No slip gives the right mean of the first two, and the last is as long as the script's.
    let files: [Vec<u32>; 3] = [
        vec![30, 0, 41, 37, 28, 46, 24, 9],
        vec![12, 45, 0, 22, 43, 39, 0, 17, 44, 31, 35, 7],
        (0..1000).map(|number| number * number % 47).collect(),
    ];
    let trial = |values: Vec<u32>| {
        let text: String = values.iter().map(|value| format!("{value}\n")).collect();
        let name = format!("{FILE}\n");
        let (arguments, input) = if on_stdin { (&[][..], &text) } else { (&[FILE][..], &name) };
        let request =
            Request { arguments, input: Some(input), file: Some((FILE, &text)), is_brief: false };
        let run = session.submission.run(program, &request)?;
        Ok(Trial { values: values.into_iter().map(f64::from).collect(), run })
    };
    files.into_iter().map(trial).collect()
}

/// What each usual slip would print.
type Slips = Vec<(&'static str, f64)>;

fn decide(
    check: Check,
    right: fn(&[f64]) -> f64,
    slips: fn(&[f64]) -> Slips,
    trials: &[Trial],
    session: &mut Session,
) {
    let Some(trial) = trials.iter().find(|trial| !trial.prints(right(&trial.values))) else {
        return session.checklist.confirm(check, true);
    };
    let Trial { values, run } = trial;
    let file = format!("a file of {} numbers ({})", values.len(), values.iter().take(12).join(" "));
    let cause = match slips(values).into_iter().find(|&(_, value)| trial.prints(value)) {
        _ if !run.has_succeeded() => format!("It {}.", run.ending()),
        Some((slip, _)) => format!("It seems to {slip}."),
        None => format!("It prints \"{:.100}\".", run.stdout.trim().replace('\n', " ")),
    };
    let (kind, figure) = match check {
        STATS_MEAN => ("wrong_mean", format!("mean, {:.4}", mean(values))),
        _ => {
            let (sample, population) = (sample_sd(values), population_sd(values));
            ("wrong_deviation", format!("deviation, {sample:.4} or {population:.4}"))
        }
    };
    let message = format!("For {file}, stats does not print the {figure}. {cause}");
    let command = format!("stats {FILE}, which is {file}");
    session.reject(check, Finding::new(kind, None, message), command, run);
}

/// The values as a program reads them that makes each usual slip in reading.
fn misreadings(values: &[f64]) -> [(&'static str, Vec<f64>); 5] {
    let (first, last) = (1, values.len() - 1);
    [
        ("read the last value twice", [values, &values[last..]].concat()),
        ("read one value too many, as 0", [values, &[0.0]].concat()),
        ("lose the last value", values[..last].to_vec()),
        ("lose the first value", values[first..].to_vec()),
        ("lose the zeros", values.iter().copied().filter(|&value| value != 0.0).collect()),
    ]
}

/// The right mean comes last.
fn mean_slips(values: &[f64]) -> Slips {
    let mut slips = vec![("divide whole numbers, which drops the fraction", mean(values).floor())];
    slips.extend(misreadings(values).map(|(slip, read)| (slip, mean(&read))));
    slips.push(("be right", mean(values)));
    slips
}

fn deviation_slips(values: &[f64]) -> Slips {
    let mut slips = Vec::new();
    for deviation in [sample_sd, population_sd] {
        slips.push(("print the variance, with no square root", deviation(values).powi(2)));
        slips.extend(misreadings(values).map(|(slip, read)| (slip, deviation(&read))));
    }
    slips
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn population_sd(values: &[f64]) -> f64 {
    let middle = mean(values);
    mean(&values.iter().map(|value| (value - middle).powi(2)).collect::<Vec<f64>>()).sqrt()
}

fn sample_sd(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    population_sd(values) * (count / (count - 1.0)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_right_to_the_digits_printed() {
        let shows = |text| Figure::all_in(text).iter().any(|figure| figure.is(26.875));
        for text in ["mean=26.875.", "27", "26.9", "26.87", "26,88", "2.6875e+01", "8,26.875,3"] {
            assert!(shows(text), "{text}");
        }
        for text in ["26", "26.0", "27.00", "26.7", "268.75", "nan"] {
            assert!(!shows(text), "{text}");
        }
    }
}
