//! From what was handed in to the gradebook: the `verify` subcommand of both games, and the
//! clock's `check`. It is internal to this workspace.
//!
//! | Step | Files |
//! |---|---|
//! | The flags, and marking a whole class | `command`, `class`, `isolate`; `results` for `check` |
//! | From arguments to students, and to their files | `hand_in/`, `files`, `given`, `includes` |
//! | How each exercise is tried | `exercise/` |
//! | Which file is the program | `candidates`, `search` |
//! | Building and running it | `language`, `build/`, `work`, `script/`, `run`, `machine` |
//! | How many games to play, and when to wait | `plan`, `games` |
//! | Whether a failure is ours | `obstacle`, `control`, `outside` |
//! | One student's marks | `session/`, `part`, `mark`, `excerpt`, `prologue` |
//! | Text, JSON, the gradebook and `--keep` | `report/` |

mod build;
mod candidates;
mod class;
mod command;
mod control;
mod excerpt;
mod exercise;
mod files;
mod games;
mod given;
mod hand_in;
mod includes;
mod isolate;
mod language;
mod machine;
mod mark;
mod obstacle;
mod outside;
mod part;
mod plan;
mod prologue;
mod report;
mod results;
mod run;
mod script;
mod search;
mod session;
mod shebang;
mod work;

pub use command::Verify;
pub use exercise::Exercise;
pub use report::EXIT_CODES;
pub use results::CheckResults;
pub use sandbox::enter_if_asked;
