//! Running a student's `stats` on files whose figures we know.

use itertools::Itertools;

use super::figure::{Figure, Measure};
use super::slip::Slip;
use crate::build::Program;
use crate::obstacle::Obstacle;
use crate::run::Run;
use crate::work::{Request, Work};

const FILE: &str = "numbers.txt";
/// A message lists so many of a file's numbers.
const MAX_LISTED: usize = 12;

/// No slip gives the right mean of the first two files, and the last is as long as the script's.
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

/// One file, and what the program made of it.
pub(super) struct Answer {
    pub(super) values: Vec<i64>,
    pub(super) run: Run,
    way: Way,
}

impl Answer {
    /// The answer of `program` for each file, in the way that it reads them. There is at least one.
    pub(super) fn all(work: &Work, program: &Program) -> Result<Vec<Self>, Obstacle> {
        let [first_file, other_files @ ..] = files();
        let first = Self::in_its_own_way(work, program, first_file)?;
        let way = first.way;
        let is_hopeless = first.run.was_stopped();
        let mut answers = vec![first];
        if is_hopeless {
            return Ok(answers);
        }
        for values in other_files {
            answers.push(Self::get(work, program, values, way)?);
        }
        Ok(answers)
    }

    /// The answer for a file that is given by name, unless `program` wants the numbers on stdin.
    fn in_its_own_way(work: &Work, program: &Program, values: Vec<i64>) -> Result<Self, Obstacle> {
        let by_name = Self::get(work, program, values.clone(), Way::ByName)?;
        let may_want_numbers = by_name.run.has_read_input && !by_name.shows(Measure::Mean);
        if may_want_numbers {
            let on_stdin = Self::get(work, program, values, Way::OnStdin)?;
            if on_stdin.follows_the_file() {
                return Ok(on_stdin);
            }
        }
        Ok(by_name)
    }

    fn get(work: &Work, program: &Program, values: Vec<i64>, way: Way) -> Result<Self, Obstacle> {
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
        let run = work.run(program, &request)?;
        Ok(Self { values, run, way })
    }

    /// Whether a printed figure is `value`, to the digits shown.
    fn prints(&self, value: f64) -> bool {
        Figure::any_is(&Figure::all_in(&self.run.stdout), value)
    }

    pub(super) fn shows(&self, measure: Measure) -> bool {
        self.prints(measure.of(&self.values))
    }

    /// The slip in working out `measure` that would give one of the printed figures.
    pub(super) fn slip(&self, measure: Measure) -> Option<Slip> {
        let mut slips = Slip::ALL.into_iter();
        slips.find(|slip| self.prints(slip.result(measure, &self.values)))
    }

    /// Whether the program has read the numbers, rightly or not.
    pub(super) fn follows_the_file(&self) -> bool {
        let shows_a_measure = Measure::ALL.into_iter().any(|measure| self.shows(measure));
        shows_a_measure || self.slip(Measure::Mean).is_some()
    }

    /// Whether `measure` is printed only after the words for the `other` one.
    pub(super) fn calls(&self, measure: Measure, other: Measure) -> bool {
        let figures = Figure::all_in(&self.run.stdout);
        measure.is_only_called(other, &self.values, &figures)
    }

    pub(super) fn describe_file(&self) -> String {
        let count = self.values.len();
        let first_values = self.values.iter().take(MAX_LISTED).join(" ");
        format!("a file of {count} numbers ({first_values})")
    }
}
