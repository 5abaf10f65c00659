//! What the three command lines share. It is internal to this workspace.
//!
//! | Folder | Job |
//! |---|---|
//! | `args` | Flags that more than one program takes |
//! | `io` | Files, reports, messages and the progress bar |
//! | `animation` | The loop that plays a game on the screen |
//! | `generate` | Man pages and shell completions |
//! | `system` | All that differs between Unix and Windows |

mod animation;
mod args;
mod generate;
mod io;
mod run;
mod system;

pub use animation::Pace;
pub use animation::canvas::{Canvas, Colour};
pub use animation::player::{Scene, Watched};
pub use args::count::{parse_count, parse_positive};
pub use args::games::{OneGame, Threads};
pub use args::many_games::ManyGames;
pub use io::content::Content;
pub use io::input::Input;
pub use io::json::{Json, number};
pub use io::message::{complain, note, tell, usage_error};
pub use io::output::{OutputFile, is_stdout, print};
pub use io::progress::Progress;
pub use io::report::{ChartFormat, Format, Report};
pub use io::terminal::Style;
pub use io::text::{
    counted, duration, grouped, join_with_and, p_value_text, printable, quoted_cell, shell_text,
    shell_word, shown, table,
};
pub use run::run;
pub use system::{Stop, on_stop, wait_out_stop};
