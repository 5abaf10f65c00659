//! The one animation loop, and its flags.

use std::io;
use std::process;
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::arguments::{at_most, parse_count};
use crate::canvas::Canvas;
use crate::message::note;
use crate::output::print;
use crate::screen::{Key, Screen};
use crate::terminal::{Style, is_screen};

const DEFAULT_DELAY_MS: u64 = 700;
const MAX_DELAY_MS: u64 = 60_000;
/// Slower than this, movement looks like a slide show; the rest of the delay is a pause.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
const LONGEST_LAST_LOOK: Duration = Duration::from_secs(2);

/// The least that `+` and `-` go to, and what each multiplies or divides by.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);
const PACE_FACTOR: f64 = 1.5;

/// A game that can be drawn at any move, in a room of so many columns and rows.
pub trait Scene {
    /// How many moves there are.
    fn moves(&self) -> usize;

    /// The table when so many moves are `made`.
    fn still(&self, made: usize, room: (i32, i32)) -> Canvas;

    /// The frames between that and the next.
    fn motion(&self, made: usize, room: (i32, i32)) -> Vec<Canvas>;
}

/// The `--animate`, `--delay` and `--step` flags.
#[derive(Args, Debug)]
#[group(id = "watching", multiple = true, conflicts_with = "json")]
pub struct Pace {
    /// Draw the game as it is played (needs an 80x24 terminal)
    #[arg(long)]
    animate: bool,
    /// Animate, taking MS milliseconds a move [default: 700]
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    delay: Option<u64>,
    /// Animate, waiting for Enter or an arrow key before each move
    #[arg(long)]
    step: bool,
}

fn parse_delay(text: &str) -> Result<u64, String> {
    at_most(MAX_DELAY_MS, parse_count(text)?)
}

impl Pace {
    /// Whether an animation was asked for and stdout can show one.
    pub fn can_animate(&self) -> bool {
        if !(self.animate || self.step || self.delay.is_some()) || !is_screen(&io::stdout()) {
            return false;
        }
        let (columns, rows) = Style::of_stdout().size;
        let fits = columns >= 80 && rows >= 24;
        if !fits {
            note(format_args!("the animation needs 80x24 and this terminal is {columns}x{rows}"));
        }
        fits
    }

    /// Plays `scene` on a screen of its own. Its last position is then printed on the ordinary
    /// screen, small enough to stay there with `ending`. Returns false if the user quits instead.
    pub fn play(&self, scene: &impl Scene, ending: &str) -> Result<bool> {
        let delay = Duration::from_millis(self.delay.unwrap_or(DEFAULT_DELAY_MS));
        let mode = if self.step { Mode::Stepping } else { Mode::Playing };
        let mut player = Player { screen: Screen::enter()?, made: 0, mode, delay };
        let last_key = player.play(scene)?;
        drop(player);
        match last_key {
            Some(Key::Interrupt) => process::exit(130),
            Some(_) => return Ok(false),
            None => {}
        }
        let style = Style::of_stdout();
        let last = scene.still(scene.moves(), (Screen::room().0, style.rows_beside(ending) as i32));
        print(format_args!(
            "{}\n{ending}",
            last.lines(style).collect::<Vec<_>>().join("\n").trim_end()
        ))?;
        Ok(true)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    /// Waits before each move, and ends by itself after the last.
    Stepping,
    Paused,
}

struct Player {
    screen: Screen,
    made: usize,
    mode: Mode,
    delay: Duration,
}

impl Player {
    /// Returns the key that ended it early, if one did.
    fn play(&mut self, scene: &impl Scene) -> io::Result<Option<Key>> {
        let (mut pressed, mut spent) = (None, Duration::ZERO);
        loop {
            let is_over = self.made == scene.moves();
            self.show(&scene.still(self.made, Screen::room()))?;
            let key = match (pressed.take(), self.mode, is_over) {
                (Some(key), ..) => Some(key),
                (_, Mode::Paused, _) => self.screen.key(None)?,
                (_, _, true) => self.screen.key(Some(LONGEST_LAST_LOOK.min(3 * self.delay)))?,
                (_, Mode::Playing, _) => self.screen.key(Some(self.delay.saturating_sub(spent)))?,
                (_, Mode::Stepping, _) if Screen::has_typed_line() => Some(Key::Enter),
                (_, Mode::Stepping, _) => self.screen.key(None)?,
            };
            match key {
                Some(Key::Quit | Key::Interrupt) => return Ok(key),
                None | Some(Key::Enter) if is_over => return Ok(None),
                None | Some(Key::Enter | Key::Forward) => {
                    self.mode = if key == Some(Key::Forward) { Mode::Paused } else { self.mode };
                    if !is_over {
                        (pressed, spent) = self.make_move(scene)?;
                    }
                }
                Some(Key::Back) => {
                    (self.mode, self.made) = (Mode::Paused, self.made.saturating_sub(1))
                }
                Some(Key::Pause) if self.mode == Mode::Playing => self.mode = Mode::Paused,
                Some(Key::Pause | Key::PlayOn) => (self.mode, spent) = (Mode::Playing, self.delay),
                Some(Key::Faster) => {
                    self.delay = self.delay.div_f64(PACE_FACTOR).max(SHORTEST_DELAY.min(self.delay))
                }
                Some(Key::Slower) => {
                    self.delay = self
                        .delay
                        .mul_f64(PACE_FACTOR)
                        .clamp(SHORTEST_DELAY, Duration::from_millis(MAX_DELAY_MS));
                }
                Some(Key::Redraw) => {}
            }
        }
    }

    /// Draws the next move until a key ends it. Returns that key, and the time that it took.
    fn make_move(&mut self, scene: &impl Scene) -> io::Result<(Option<Key>, Duration)> {
        let frames = scene.motion(self.made, Screen::room());
        let frame_time = LONGEST_FRAME.min(self.delay / 2 / frames.len().max(1) as u32);
        self.made += 1;
        for frame in &frames {
            self.show(frame)?;
            if let Some(key) = self.screen.key(Some(frame_time))? {
                return Ok((Some(key), Duration::ZERO));
            }
        }
        Ok((None, frame_time * frames.len() as u32))
    }

    fn show(&self, picture: &Canvas) -> io::Result<()> {
        let first =
            if self.mode == Mode::Playing { "Space: pause" } else { "Space: play  Enter: next" };
        let keys = format!(
            "{first}  Arrows: back, forward  +/-: pace {} ms  q: quit",
            self.delay.as_millis()
        );
        self.screen.show(picture, if self.screen.has_keys { &keys } else { "Ctrl-C: quit" })
    }
}
