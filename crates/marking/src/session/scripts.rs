//! Marking a part that is a script.

use grading::FindingKind;
use itertools::Itertools;

use super::Session;
use crate::candidates::{self, Candidate, Standing};
use crate::files::File;
use crate::mark::{PartMark, Status};
use crate::obstacle::Obstacle;
use crate::part::Part;
use crate::script::{self, ScriptRun, WatchedProgram};

/// Each script costs a thousand games, so further ones are not tried.
const MAX_SCRIPTS: usize = 3;

/// The file that is taken for the script.
struct Choice<'a> {
    file: &'a File,
    /// `None` if the programs that it needs do not run.
    run: Option<Result<ScriptRun, Obstacle>>,
}

impl<'a> Session<'a> {
    /// Finds the script that is `part`, by whether it calls the program that is `watched`, and has
    /// its run examined. It is run only if the game runs, and the watched program is there.
    pub(crate) fn mark_script(
        &mut self,
        part: &Part,
        watched: &Part,
        examine: impl FnOnce(&mut Self, &ScriptRun),
    ) {
        self.checklist.list(part.checks);
        let scripts = candidates::scripts(&self.work.files, part);
        let Some(Choice { file, run }) = self.choose_script(&scripts, watched) else {
            return self.note_absence(part, &[]);
        };
        if file.had_crlf {
            let message = format!(
                "{} has CRLF (Windows) line ends, so it would not run on Linux. It was marked with LF; save it so.",
                file.path.display()
            );
            self.remark(FindingKind::Crlf, message);
        }
        let Some(run) = run else {
            return self.add_part(part, Some(&file.path), Status::Blocked);
        };
        let status = run.map(|run| {
            examine(self, &run);
            Status::Ran(None)
        });
        self.settle(part, &file.path, status);
    }

    /// The first of `scripts` that calls the `watched` program, or else the first with the name.
    fn choose_script(&self, scripts: &[Candidate<'a>], watched: &Part) -> Option<Choice<'a>> {
        let mut first_named = None;
        for &Candidate { file, standing } in scripts.iter().take(MAX_SCRIPTS) {
            let run = self.run_script(file, watched);
            let calls_it = matches!(&run, Some(Ok(run)) if !run.calls.is_empty());
            if calls_it {
                return Some(Choice { file, run });
            }
            if standing == Standing::Named {
                first_named.get_or_insert(Choice { file, run });
            }
        }
        first_named
    }

    fn run_script(&self, script: &File, watched: &Part) -> Option<Result<ScriptRun, Obstacle>> {
        let game = self.mark_of(&self.all_parts[0])?;
        let watched = self.mark_of(watched)?;
        let does_game_run = game.program().is_some() && !self.games.is_hopeless();
        if !does_game_run || matches!(watched.status, Status::Blocked) {
            return None;
        }
        let watched = WatchedProgram {
            source: self.file_of(watched)?,
            program: watched.program(),
        };
        let programs = self
            .parts
            .iter()
            .filter_map(PartMark::program)
            .collect_vec();
        let mut outcome = script::run(self.work, script, &watched, &programs);
        // The script fails too, if the game cannot reach the file that it leaves its result in.
        if let Ok(ScriptRun { run, .. }) = &mut outcome
            && let Some(first_game) = self.games.runs.first()
            && run.outside_path.is_none()
        {
            run.outside_path.clone_from(&first_game.outside_path);
        }
        Some(outcome)
    }

    fn mark_of(&self, part: &Part) -> Option<&PartMark> {
        self.parts.iter().find(|mark| mark.part == *part)
    }
}
