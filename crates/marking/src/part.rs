//! The parts of an exercise.

use grading::Check;

/// A program or a script that is handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// What a report calls it.
    pub(crate) title: &'static str,
    /// The name of its file, without an extension.
    pub(crate) name: &'static str,
    /// Whether the exercise asks for that name. If not, a lone program must be this part.
    pub(crate) is_name_required: bool,
    /// Its requirements.
    pub(crate) checks: &'static [Check],
}

impl Part {
    /// Whether `name` is its name, whatever the case and the separators: `ClockSolitaire` is
    /// `clock_solitaire`.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        simplified(name) == simplified(self.name)
    }
}

pub(crate) fn simplified(name: &str) -> String {
    name.to_lowercase().replace(['_', '-', ' '], "")
}
