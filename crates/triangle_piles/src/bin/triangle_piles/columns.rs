//! The game drawn as columns of cards.

use cli::{Canvas, Colour, Scene, counted};
use triangle_piles::{Game, Partition};

use crate::moves::new_pile;

type Point = (i32, i32);

/// The rows above the piles for the heading, and below them for their sizes. They leave 20
/// rows on the smallest terminal, for the homework's own start.
const HEADING_ROWS: i32 = 1;
const SIZE_ROWS: i32 = 2;
const MAX_PITCH: i32 = 5;

pub(crate) struct Columns<'a>(pub(crate) &'a Game);

impl Scene for Columns<'_> {
    fn moves(&self) -> usize {
        self.0.positions().len() - 1
    }

    fn still(&self, made: usize, room: Point) -> Canvas {
        let position = &self.0.positions()[made];
        let grid = Grid::new(position, room);
        let mut canvas = self.heading(made, room);
        for (&size, index) in position.piles().iter().zip(0..room.0) {
            let is_new = made > 0 && index == self.new_index(made);
            let colour = if made >= self.0.moves() {
                Colour::GOOD
            } else if is_new {
                Colour::ACTIVE
            } else {
                Colour::CARD_BACK
            };
            grid.stack(&mut canvas, grid.at(index, 0), size.into(), colour);
        }
        grid.write_sizes(&mut canvas, position);
        canvas
    }

    /// The bottom row lights up and gathers on the right; then the piles drop and sort themselves.
    fn moving(&self, made: usize, share: f64, room: Point) -> Canvas {
        let mut canvas = self.heading(made, room);
        if share <= 0.5 {
            self.draw_gathering(&mut canvas, made, 2.0 * share);
        } else {
            self.draw_sorting(&mut canvas, made, 2.0 * share - 1.0);
        }
        canvas
    }
}

impl Columns<'_> {
    /// The first half of the move after so many are `made`, when this `share` of it is done.
    fn draw_gathering(&self, canvas: &mut Canvas, made: usize, share: f64) {
        let room = canvas.size();
        let before = &self.0.positions()[made];
        let count = before.piles().len() as i32;
        let grid = Grid::new(before, room);
        for (&size, index) in before.piles().iter().zip(0..room.0) {
            grid.stack(
                canvas,
                grid.at(index, 1),
                i32::from(size) - 1,
                Colour::CARD_BACK,
            );
        }
        for index in 0..count.min(room.0) {
            let height = (count - 1 - index).min(grid.floor - HEADING_ROWS - 1);
            let target = grid.at(count.min(room.0 - 1), height);
            grid.stack(
                canvas,
                Canvas::between(grid.at(index, 0), target, share),
                1,
                Colour::ACTIVE,
            );
        }
    }

    /// The second half of that move.
    fn draw_sorting(&self, canvas: &mut Canvas, made: usize, share: f64) {
        let room = canvas.size();
        let before = &self.0.positions()[made];
        let count = before.piles().len() as i32;
        let new_index = self.new_index(made + 1);
        let old = Grid::new(before, room);
        let new = Grid::new(&self.0.positions()[made + 1], room);
        for (&size, index) in before.piles().iter().zip(0..room.0) {
            let target = new.at(index + i32::from(index >= new_index), 0);
            let place = Canvas::between(old.at(index, 1), target, share);
            new.stack(canvas, place, i32::from(size) - 1, Colour::CARD_BACK);
        }
        let place = Canvas::between(old.at(count, 0), new.at(new_index, 0), share);
        new.stack(canvas, place, count, Colour::ACTIVE);
    }

    /// Where the pile of move `made` stands.
    fn new_index(&self, made: usize) -> i32 {
        new_pile(&self.0.positions()[made - 1], &self.0.positions()[made]) as i32
    }

    fn heading(&self, made: usize, room: Point) -> Canvas {
        let game = self.0;
        let position = &game.positions()[made];
        let cards = counted(position.cards().get().into(), "card");
        let piles = position.piles().len() as u64;
        let mut status = format!("{cards} in {}   Round {}", counted(piles, "pile"), made + 1);
        if made >= game.moves() {
            status += if game.cycle().len() == 1 {
                "   The staircase!"
            } else {
                "   On the cycle"
            };
        }
        let mut canvas = Canvas::new(room);
        canvas.put((0, 0), "Bulgarian solitaire", Colour::STRONG);
        canvas.put((21, 0), &status, Colour::PLAIN);
        if let Some(hidden @ 1..) = piles.checked_sub(room.0 as u64) {
            let text = format!("{} off to the right", counted(hidden, "pile"));
            canvas.put((21, 1), &text, Colour::FAINT);
        }
        canvas
    }
}

/// The spacing that fits a position's piles, and one more, across the screen.
struct Grid {
    pitch: i32,
    /// The row of the bottom cards.
    floor: i32,
}

impl Grid {
    fn new(position: &Partition, (width, height): Point) -> Self {
        let pitch = (width / (position.piles().len() as i32 + 1)).clamp(1, MAX_PITCH);
        Self {
            pitch,
            floor: height - SIZE_ROWS - 1,
        }
    }

    fn at(&self, index: i32, height: i32) -> Point {
        (index * self.pitch, self.floor - height)
    }

    /// Draws `cards` cards upwards from a point, with an arrow over any that do not fit.
    fn stack(&self, canvas: &mut Canvas, (x, y): Point, cards: i32, colour: Colour) {
        let card = ["■", "■", "[]", "[▒]", "[▒▒]"][self.pitch as usize - 1];
        let room = y + 1 - HEADING_ROWS;
        let shown = if cards > room { room - 1 } else { cards };
        (0..shown).for_each(|height| canvas.put((x, y - height), card, colour));
        if shown < cards {
            canvas.put((x, y - shown), &"▲".repeat(card.chars().count()), colour);
        }
    }

    /// Each size under its pile or, where they would run together, as a list: `20 9x3 1`.
    fn write_sizes(&self, canvas: &mut Canvas, position: &Partition) {
        let piles = position.piles();
        let width = canvas.size().0;
        if (piles[0].to_string().len() as i32) < self.pitch {
            for (size, index) in piles.iter().zip(0..) {
                let text = format!("{size:^0$}", self.pitch as usize - 1);
                canvas.put(self.at(index, -1), &text, Colour::PLAIN);
            }
            return;
        }
        let runs = piles.chunk_by(u16::eq).map(|same| match same.len() {
            1 => same[0].to_string(),
            copies => format!("{}x{copies}", same[0]),
        });
        let mut x = 0;
        let mut row = 1;
        for word in ["Sizes:".to_owned()].into_iter().chain(runs) {
            if x + word.len() as i32 > width - 4 {
                if row == SIZE_ROWS {
                    return canvas.put((x, self.floor + row), "...", Colour::FAINT);
                }
                x = 0;
                row += 1;
            }
            canvas.put((x, self.floor + row), &word, Colour::PLAIN);
            x += word.len() as i32 + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use triangle_piles::GameId;

    use super::*;

    #[test]
    fn frames_look_as_they_did() {
        let crowded = Partition::random(
            496,
            GameId {
                seed: 3,
                number: 1.try_into().unwrap(),
            },
        );
        let mut shown = String::new();
        for (start, room) in [
            (Partition::new([5, 4, 1]), (79, 23)),
            (Partition::new([25, 9, 9, 1, 1]), (159, 35)),
            (
                Partition::new([118, 24].into_iter().chain([2; 91])),
                (79, 23),
            ),
            (crowded, (79, 23)),
        ] {
            let game = Game::play(start.unwrap());
            for canvas in [
                Columns(&game).moving(0, 0.3, room),
                Columns(&game).still(1, room),
            ] {
                shown += &testing::without_colour(canvas.lines(cli::Style {
                    fancy: true,
                    ..cli::Style::PLAIN
                }));
            }
        }
        testing::assert_snapshot("pile_columns.txt", &shown);
    }
}
