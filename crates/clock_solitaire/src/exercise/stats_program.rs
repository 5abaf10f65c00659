//! Marking a student's `stats`, by running it on files whose figures we know.

use std::io;

use grading::{Check, Finding, FindingKind, Needs, PlainWords};
use itertools::Itertools;
use marking::{Part, Program, Request, Run, Session, Trial, Work};

use super::figure::{Figure, Measure};

const STATS_MEAN: Check = Check::new("stats_mean", Needs::Run, "the mean from stats");
const STATS_DEVIATION: Check =
    Check::new("stats_deviation", Needs::Run, "the deviation from stats");
pub(super) const STATS: Part = Part {
    title: "stats",
    name: "stats",
    is_name_required: true,
    checks: &[STATS_MEAN, STATS_DEVIATION],
};

const FILE: &str = "numbers.txt";
const MEAN_WORDS: PlainWords = PlainWords {
    key: "mean average avg mu",
    filler: "",
};
const DEVIATION_WORDS: PlainWords = PlainWords {
    key: "deviation dev sd std stdev stddev sigma",
    filler: "",
};
/// A message lists so many of a file's numbers.
const MAX_LISTED: usize = 12;

/// No slip gives the right mean of the first two, and the last is as long as the script's.
fn files() -> [Vec<i64>; 3] {
    [
        vec![30, 0, 41, 37, 28, 46, 24, 9],
        vec![12, 45, 0, 22, 43, 39, 0, 17, 44, 31, 35, 7],
        (0..1000).map(|number| number * number % 47).collect(),
    ]
}

/// How a program is given its numbers.
#[derive(Clone, Copy)]
enum Way {
    /// The file's name is its argument, and is on its stdin too.
    ByName,
    OnStdin,
}

/// A usual mistake in working out a mean or a deviation.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slip {
    WholeDivision,
    Variance,
    LastTwice,
    ExtraZero,
    LastLost,
    FirstLost,
    ZerosLost,
}

impl Slip {
    const ALL: [Self; 7] = [
        Self::WholeDivision,
        Self::Variance,
        Self::LastTwice,
        Self::ExtraZero,
        Self::LastLost,
        Self::FirstLost,
        Self::ZerosLost,
    ];

    /// What a program with this slip makes of `values`.
    fn result(self, measure: Measure, values: &[i64]) -> f64 {
        let last = values.len() - 1;
        match self {
            Self::WholeDivision => measure.of(values).floor(),
            Self::Variance => measure.of(values).powi(2),
            Self::LastTwice => measure.of(&[values, &values[last..]].concat()),
            Self::ExtraZero => measure.of(&[values, &[0]].concat()),
            Self::LastLost => measure.of(&values[..last]),
            Self::FirstLost => measure.of(&values[1..]),
            Self::ZerosLost => {
                measure.of(&values.iter().copied().filter(|&one| one != 0).collect_vec())
            }
        }
    }

    /// To follow `It seems to`.
    fn words(self) -> &'static str {
        match self {
            Self::WholeDivision => "divide whole numbers, which drops the fraction",
            Self::Variance => "print the variance, with no square root",
            Self::LastTwice => "read the last value twice",
            Self::ExtraZero => "read one value too many, as 0",
            Self::LastLost => "lose the last value",
            Self::FirstLost => "lose the first value",
            Self::ZerosLost => "lose the zeros",
        }
    }
}

/// One file, and what the program made of it.
struct Answer {
    values: Vec<i64>,
    run: Run,
}

impl Answer {
    fn get(work: &Work, program: &Program, values: Vec<i64>, way: Way) -> io::Result<Self> {
        let text: String = values.iter().map(|value| format!("{value}\n")).collect();
        let name = format!("{FILE}\n");
        let with_file = Request {
            file: Some((FILE, &text)),
            ..Request::default()
        };
        let request = match way {
            Way::ByName => Request {
                arguments: &[FILE],
                input: Some(&name),
                ..with_file
            },
            Way::OnStdin => Request {
                input: Some(&text),
                ..with_file
            },
        };
        Ok(Self {
            run: work.run(program, &request)?,
            values,
        })
    }

    /// The figures that it prints which are `value`.
    fn figures_of(&self, value: f64) -> Vec<Figure<'_>> {
        let mut figures = Figure::all_in(&self.run.stdout);
        figures.retain(|figure| figure.is(value));
        figures
    }

    fn shows(&self, measure: Measure) -> bool {
        !self.figures_of(measure.of(&self.values)).is_empty()
    }

    /// The slip in working out `measure` that would give a number which it prints.
    fn slip(&self, measure: Measure) -> Option<Slip> {
        Slip::ALL.into_iter().find(|slip| {
            !self
                .figures_of(slip.result(measure, &self.values))
                .is_empty()
        })
    }

    /// Whether the program has read the numbers, rightly or not.
    fn follows_the_file(&self) -> bool {
        let has_measure = [
            Measure::Mean,
            Measure::SampleDeviation,
            Measure::PopulationDeviation,
        ]
        .into_iter()
        .any(|measure| self.shows(measure));
        has_measure || self.slip(Measure::Mean).is_some()
    }

    /// Whether `measure` is printed only after the `words` of the other one.
    fn mislabels(&self, measure: Measure, words: PlainWords, own_words: PlainWords) -> bool {
        let figures = self.figures_of(measure.of(&self.values));
        figures
            .iter()
            .all(|figure| words.has_key(figure.label) && !own_words.has_key(figure.label))
    }

    fn describe_file(&self) -> String {
        format!(
            "a file of {} numbers ({})",
            self.values.len(),
            self.values.iter().take(MAX_LISTED).join(" ")
        )
    }

    fn reject(&self, session: &mut Session, fault: Finding) {
        session.reject(
            fault,
            &format!("stats, given {},", self.describe_file()),
            &self.run,
        );
    }
}

/// The program's answer for each file, in the way that it reads them.
fn answers(work: &Work, program: &Program) -> io::Result<Vec<Answer>> {
    let [first, ..] = files();
    let by_name = Answer::get(work, program, first.clone(), Way::ByName)?;
    let may_want_numbers = by_name.run.has_read_input && !by_name.shows(Measure::Mean);
    let reads_stdin =
        may_want_numbers && Answer::get(work, program, first, Way::OnStdin)?.follows_the_file();
    let way = if reads_stdin {
        Way::OnStdin
    } else {
        Way::ByName
    };
    if by_name.run.was_stopped() && !reads_stdin {
        return Ok(vec![by_name]);
    }
    files()
        .into_iter()
        .map(|values| Answer::get(work, program, values, way))
        .collect()
}

pub(super) fn try_once(work: &Work, program: &Program) -> io::Result<Trial> {
    let answers = answers(work, program)?;
    Ok(
        if answers.iter().all(|answer| answer.shows(Measure::Mean)) {
            Trial::Right
        } else if answers.iter().all(Answer::follows_the_file) {
            Trial::Faulty
        } else if answers[0].run.has_succeeded() {
            Trial::Idle
        } else {
            Trial::Failed
        },
    )
}

pub(super) fn examine(session: &mut Session, program: &Program) -> io::Result<()> {
    let answers = answers(session.work, program)?;
    let first = &answers[0];
    if let Some(excuse) = first.run.excuse().filter(|_| !first.follows_the_file()) {
        let message = format!(
            "Given a file, stats {} and prints no figure of it. {excuse}",
            first.run.ending()
        );
        session.doubt(message, &first.run);
        return Ok(());
    }
    let mean = decide(session, STATS_MEAN, &[Measure::Mean], &answers);
    let deviation = decide(session, STATS_DEVIATION, &Measure::DEVIATIONS, &answers);
    let Some(deviation) = deviation else {
        return Ok(());
    };

    let is_swapped = mean.is_some()
        && first.mislabels(Measure::Mean, DEVIATION_WORDS, MEAN_WORDS)
        && first.mislabels(deviation, MEAN_WORDS, DEVIATION_WORDS);
    if is_swapped {
        first.reject(
            session,
            STATS_MEAN.fault(
                FindingKind::WrongMean,
                None,
                "stats calls the deviation its mean.",
            ),
        );
        first.reject(
            session,
            STATS_DEVIATION.fault(
                FindingKind::WrongDeviation,
                None,
                "stats calls the mean its deviation.",
            ),
        );
    }
    let message = match deviation {
        Measure::PopulationDeviation => "stats gives the population deviation (n).",
        _ => "stats gives the sample deviation (n - 1).",
    };
    session
        .checklist
        .add(Finding::remark(FindingKind::DeviationKind, None, message));
    Ok(())
}

/// `check` holds if every answer shows one of the `allowed` measures. Says which that is.
fn decide(
    session: &mut Session,
    check: Check,
    allowed: &[Measure],
    answers: &[Answer],
) -> Option<Measure> {
    let mut measures = allowed.iter().copied();
    let shown = measures.find(|&measure| answers.iter().all(|answer| answer.shows(measure)));
    let crash = answers.iter().find(|answer| !answer.run.has_returned());
    if shown.is_some() && crash.is_none() {
        session.checklist.confirm(check);
        return shown;
    }
    let answer = crash.or(answers.iter().find(|answer| !answer.shows(allowed[0])))?;
    let cause = match allowed.iter().find_map(|&measure| answer.slip(measure)) {
        _ if !answer.run.has_succeeded() => format!("It {}.", answer.run.ending()),
        Some(slip) => format!("It seems to {}.", slip.words()),
        None if answer.run.stdout.trim().is_empty() => "It prints nothing.".to_owned(),
        None => format!(
            "It prints \"{:.100}\".",
            answer.run.stdout.trim().replace('\n', " ")
        ),
    };
    let (kind, name) = match check {
        STATS_MEAN => (FindingKind::WrongMean, "mean"),
        _ => (FindingKind::WrongDeviation, "deviation"),
    };
    let right = allowed
        .iter()
        .map(|measure| measure.of(&answer.values))
        .format(" or ");
    let message = format!(
        "For {}, stats should print the {name}, {right:.4}, and end. {cause}",
        answer.describe_file()
    );
    answer.reject(session, check.fault(kind, None, message));
    None
}
