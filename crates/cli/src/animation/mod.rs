//! Playing a game on the screen, and the flags that ask for it.

pub(crate) mod canvas;
mod keys;
pub(crate) mod player;
mod screen;

use std::io;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;

use crate::args::count::count_within;
use crate::io::message::note;
use crate::io::output::print;
use crate::io::terminal::{Style, is_screen};
use player::{MAX_DELAY_MS, Mode, Player, Scene, Watched};
use screen::Screen;

const DEFAULT_DELAY_MS: u64 = 700;

/// The `--animate`, `--delay` and `--step` flags.
#[derive(Args, Debug)]
#[group(id = "watching", multiple = true, conflicts_with = "json")]
pub struct Pace {
    /// Draw the game as it is played (needs an 80x24 terminal)
    #[arg(long)]
    animate: bool,
    /// Animate, taking MS milliseconds a move [default: 700]
    #[arg(long, value_name = "MS", value_parser = count_within(0..=MAX_DELAY_MS))]
    #[arg(allow_negative_numbers = true)]
    delay: Option<u64>,
    /// Animate, waiting for Enter or an arrow key before each move
    #[arg(long)]
    step: bool,
}

impl Pace {
    /// Whether an animation was asked for and stdout can show one.
    pub fn can_animate(&self) -> bool {
        let is_wanted = self.animate || self.step || self.delay.is_some();
        if !is_wanted || !is_screen(&io::stdout()) {
            return false;
        }
        let (columns, rows) = Style::of_stdout().size;
        let fits = columns >= 80 && rows >= 24;
        if !fits {
            note(format_args!(
                "the animation needs 80x24 and this terminal is {columns}x{rows}"
            ));
        }
        fits
    }

    /// Plays `scene` on a screen of its own. Its last position is then printed on the ordinary
    /// screen, small enough to stay there with `ending`.
    pub fn play(&self, scene: &impl Scene, ending: &str) -> Result<Watched> {
        let delay = Duration::from_millis(self.delay.unwrap_or(DEFAULT_DELAY_MS));
        let mode = if self.step {
            Mode::Stepping
        } else {
            Mode::Playing
        };
        let player = Player {
            screen: Screen::enter()?,
            mode,
            delay,
        };
        if player.play(scene)? == Watched::InPart {
            return Ok(Watched::InPart);
        }
        let style = Style::of_stdout();
        let last = scene.still(
            scene.moves(),
            (Screen::room().0, style.rows_beside(ending) as i32),
        );
        print(format_args!(
            "{}\n{ending}",
            last.lines(style).join("\n").trim_end()
        ))?;
        Ok(Watched::Whole)
    }
}
