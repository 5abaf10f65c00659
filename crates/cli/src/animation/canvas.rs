//! A grid of coloured characters: one frame of an animation.

use crate::io::terminal::Style;

/// A character's colour, as the terminal's code for it. Each is named for what it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(&'static str);

impl Colour {
    /// Ordinary text.
    pub const PLAIN: Self = Self("\x1b[0m");
    /// Outlines and hints.
    pub const FAINT: Self = Self("\x1b[0;38;5;244m");
    /// Headings.
    pub const STRONG: Self = Self("\x1b[0;1m");
    /// Where to look now.
    pub const ACTIVE: Self = Self("\x1b[0;1;38;5;214m");
    /// Success.
    pub const GOOD: Self = Self("\x1b[0;38;5;35m");
    /// Failure.
    pub const BAD: Self = Self("\x1b[0;1;38;5;203m");
    /// A card's back.
    pub const CARD_BACK: Self = Self("\x1b[0;38;5;33m");
    /// A card inside the staircase: of an old pile, and of the new one. The slides have these too.
    pub const INSIDE: [Self; 2] = [Self("\x1b[0;38;5;110m"), Self("\x1b[0;38;5;26m")];
    /// The same for a card outside the staircase.
    pub const OUTSIDE: [Self; 2] = [Self("\x1b[0;38;5;215m"), Self("\x1b[0;38;5;166m")];
    /// The face of a heart or a diamond.
    pub const RED_CARD: Self = Self("\x1b[0;1;38;5;160;48;5;231m");
    /// The face of a club or a spade.
    pub const BLACK_CARD: Self = Self("\x1b[0;1;38;5;16;48;5;231m");
}

/// One picture.
pub struct Canvas {
    rows: Vec<Vec<(char, Colour)>>,
}

impl Canvas {
    /// An empty canvas, of so many columns and rows.
    pub fn new((width, height): (i32, i32)) -> Self {
        let row = vec![(' ', Colour::PLAIN); width.max(1) as usize];
        Self {
            rows: vec![row; height.max(1) as usize],
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> (i32, i32) {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// Writes `text` from column `x` of row `y`. What falls outside is dropped.
    pub fn put(&mut self, (x, y): (i32, i32), text: &str, colour: Colour) {
        let (width, height) = self.size();
        for (character, x) in text.chars().zip(x..) {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                self.rows[y as usize][x as usize] = (character, colour);
            }
        }
    }

    /// The point `share` of the way from one point to another.
    pub fn between(from: (i32, i32), to: (i32, i32), share: f64) -> (i32, i32) {
        let along = |from: i32, to: i32| from + (f64::from(to - from) * share).round() as i32;
        (along(from.0, to.0), along(from.1, to.1))
    }

    /// The rows as text. Without colour, lines and card backs are drawn in ASCII too.
    pub fn lines(&self, style: Style) -> impl Iterator<Item = String> {
        self.rows.iter().map(move |row| {
            let mut line = String::new();
            let mut current = Colour::PLAIN;
            for &(character, colour) in row.iter().chain(&[(' ', Colour::PLAIN)]) {
                if style.fancy && colour != current {
                    line += colour.0;
                    current = colour;
                }
                line.push(if style.fancy {
                    character
                } else {
                    ascii(character)
                });
            }
            line.trim_end().to_owned()
        })
    }
}

fn ascii(character: char) -> char {
    match character {
        '─' => '-',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '━' => '=',
        '┃' | '┏' | '┓' | '┗' | '┛' | '•' => '*',
        '·' => '.',
        '■' => 'o',
        '▁' => '_',
        '▲' => '^',
        '♣' => 'C',
        '♦' => 'D',
        '♥' => 'H',
        '♠' => 'S',
        _ if character.is_ascii() => character,
        _ => '#',
    }
}
