//! The animation loop: when to move, and what each key does.

use std::io::{self, BufRead, IsTerminal};
use std::time::Duration;

use super::canvas::Canvas;
use super::keys::Key;
use super::screen::Screen;

pub(super) const MAX_DELAY_MS: u64 = 60_000;
/// Slower than this, movement looks like a slide show; the rest of the delay is a pause.
const LONGEST_FRAME: Duration = Duration::from_millis(50);
const LONGEST_LAST_LOOK: Duration = Duration::from_secs(2);
/// The least delay that `+` goes to.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);
/// What `+` and `-` divide and multiply the delay by.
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Playing,
    /// Waits before each move, and ends by itself after the last.
    Stepping,
    Paused,
}

pub(super) struct Player {
    screen: Screen,
    made: usize,
    mode: Mode,
    delay: Duration,
    /// How much of the delay before the next move has passed already.
    spent: Duration,
    /// The key that cut the latest move short.
    pressed: Option<Key>,
}

impl Player {
    pub(super) fn new(screen: Screen, delay: Duration, is_stepping: bool) -> Self {
        let mode = if is_stepping { Mode::Stepping } else { Mode::Playing };
        Self { screen, made: 0, mode, delay, spent: Duration::ZERO, pressed: None }
    }

    /// Returns false if the user quits.
    pub(super) fn play(mut self, scene: &impl Scene) -> io::Result<bool> {
        loop {
            let is_over = self.made == scene.moves();
            self.show(&scene.still(self.made, Screen::room()))?;
            match self.next_key(is_over)? {
                Some(Key::Quit) => return Ok(false),
                None | Some(Key::Enter) if is_over => return Ok(true),
                None | Some(Key::Enter) => self.make_move(scene)?,
                Some(Key::Forward) => {
                    self.mode = Mode::Paused;
                    if !is_over {
                        self.make_move(scene)?;
                    }
                }
                Some(Key::Back) => {
                    self.mode = Mode::Paused;
                    self.made = self.made.saturating_sub(1);
                }
                Some(Key::Pause) if self.mode == Mode::Playing => self.mode = Mode::Paused,
                Some(Key::Pause | Key::PlayOn) => {
                    self.mode = Mode::Playing;
                    self.spent = self.delay;
                }
                Some(Key::Faster) => self.delay = self.paced(1.0 / PACE_FACTOR).min(self.delay),
                Some(Key::Slower) => self.delay = self.paced(PACE_FACTOR),
                Some(Key::Redraw) => {}
            }
        }
    }

    fn paced(&self, factor: f64) -> Duration {
        self.delay.mul_f64(factor).clamp(SHORTEST_DELAY, Duration::from_millis(MAX_DELAY_MS))
    }

    /// `None` when it is time to go on without one.
    fn next_key(&mut self, is_over: bool) -> io::Result<Option<Key>> {
        if self.pressed.is_some() {
            return Ok(self.pressed.take());
        }
        let longest_wait = match self.mode {
            Mode::Paused => None,
            _ if is_over => Some(LONGEST_LAST_LOOK.min(3 * self.delay)),
            Mode::Playing => Some(self.delay.saturating_sub(self.spent)),
            Mode::Stepping if has_piped_line() => return Ok(Some(Key::Enter)),
            Mode::Stepping => None,
        };
        self.screen.key(longest_wait)
    }

    /// Draws the next move, until a key cuts it short.
    fn make_move(&mut self, scene: &impl Scene) -> io::Result<()> {
        let frames = scene.motion(self.made, Screen::room());
        let frame_time = LONGEST_FRAME.min(self.delay / 2 / frames.len().max(1) as u32);
        self.made += 1;
        self.spent = Duration::ZERO;
        for frame in &frames {
            self.show(frame)?;
            self.pressed = self.screen.key(Some(frame_time))?;
            if self.pressed.is_some() {
                break;
            }
            self.spent += frame_time;
        }
        Ok(())
    }

    fn show(&mut self, picture: &Canvas) -> io::Result<()> {
        let space = if self.mode == Mode::Playing { "pause" } else { "play  Enter: next" };
        let pace = self.delay.as_millis();
        let keys = format!("Space: {space}  Arrows: back, forward  +/-: pace {pace} ms  q: quit");
        self.screen.show(picture, &keys)
    }
}

/// Whether stdin is a file or a pipe with one more line, which stands for Enter.
fn has_piped_line() -> bool {
    !io::stdin().is_terminal()
        && io::stdin().lock().skip_until(b'\n').is_ok_and(|length| length > 0)
}
