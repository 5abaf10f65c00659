//! What the three command lines share: one error path, one way to read and write files, one chart,
//! one progress bar and one animation loop. Internal to this workspace.

mod animation;
mod arguments;
mod canvas;
mod chart;
mod generate;
mod grading;
mod input;
mod interrupt;
mod many_games;
mod message;
mod output;
mod progress;
mod report;
mod run;
mod terminal;
mod text;

pub use animation::Pace;
pub use arguments::{OneGame, Seed, Threads, parse_count, parse_positive};
pub use canvas::{Canvas, Ink};
pub use chart::Chart;
pub use grading::{Class, Grade};
pub use input::Input;
pub use many_games::ManyGames;
pub use message::{complain, note, tell, usage_error};
pub use output::{OutputFile, is_stdout, print, print_with};
pub use progress::{Progress, with_progress};
pub use report::{Format, Report};
pub use run::run;
pub use terminal::Style;
pub use text::{
    counted, duration, grouped, join_with_and, json_number, p_value_text, shell_word, table,
};
