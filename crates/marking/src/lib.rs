//! From what was handed in to the gradebook: the `verify` subcommand of both games. It is internal
//! to this workspace. Each game hands it an [`Exercise`].
//!
//! | Step | Files |
//! |---|---|
//! | The flags, and marking a whole class | `command`, `class` |
//! | From arguments to students, and to their files | `hand_in/`, `files`, `given` |
//! | Which file is the program | `candidates`, `search` |
//! | Building and running it | `language`, `build/`, `work`, `script/`, `run`, `machine` |
//! | How many games to play, and when to wait | `plan`, `games` |
//! | Whether a failure is ours | `control`, `outside` |
//! | One student's marks | `session/`, `part`, `mark` |
//! | Text, JSON, the gradebook and `--keep` | `report/` |

mod build;
mod candidates;
mod class;
mod command;
mod control;
mod files;
mod games;
mod given;
mod hand_in;
mod language;
mod machine;
mod mark;
mod outside;
mod part;
mod plan;
mod report;
mod run;
mod script;
mod search;
mod session;
mod shebang;
mod work;

pub use build::Program;
pub use command::Verify;
pub use games::Games;
pub use part::Part;
pub use plan::{Outlook, Tally};
pub use run::Run;
pub use sandbox::{End, Limit, enter_if_asked};
pub use script::{Call, ScriptRun};
pub use search::Trial;
pub use session::{Exercise, Session};
pub use work::{Request, Work};
