//! What the three command lines share: one error path, one way to read and write files, one chart,
//! one progress bar and one animation loop. Internal to this workspace.

mod animation;
mod arguments;
mod canvas;
mod chart;
mod completions;
mod generate;
mod grading;
mod input;

mod many_games;
mod message;
mod output;
mod progress;
mod report;
mod run;
mod screen;
mod svg;
mod system;
mod terminal;
mod text;

pub use animation::{Pace, Scene};
pub use arguments::{OneGame, Seed, Threads, parse_count, parse_positive};
pub use canvas::{Canvas, Ink};
pub use chart::{Bar, Chart};
pub use grading::{Class, Grade};
pub use input::Input;
pub use many_games::ManyGames;
pub use message::{complain, note, tell, usage_error};
pub use output::{OutputFile, is_stdout, print, print_with};
pub use progress::{Progress, with_progress};
pub use report::{ChartFormat, Charted, Format, Report};
pub use run::run;
pub use terminal::Style;
pub use text::{
    counted, duration, grouped, join_with_and, joined, json_number, p_value_text, printable,
    shell_text, shell_word, table,
};
