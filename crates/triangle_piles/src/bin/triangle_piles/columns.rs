//! The game drawn as columns of cards.

use cli::{Canvas, Colour, Scene, counted, grouped};
use triangle_piles::{Game, Partition};

use crate::moves::new_pile;

type Point = (i32, i32);

/// The rows above the piles for the heading, and below them for their sizes. They leave 20
/// rows on the smallest terminal, for the homework's own start.
const HEADING_ROWS: i32 = 1;
const SIZE_ROWS: i32 = 2;
/// A card and the gap beside it take at most so many columns for each row of the card.
const MAX_COLUMNS_A_ROW: i32 = 7;
const MAX_CARD_ROWS: i32 = 5;

pub(crate) struct Columns<'a> {
    game: &'a Game,
    /// The most piles and the tallest pile of the whole game.
    extent: Point,
}

/// One card on the screen.
struct Placed {
    /// Its bottom left corner.
    at: Point,
    /// The number of its pile plus its height. The staircase is the lowest few diagonals.
    diagonal: i32,
    is_in_new_pile: bool,
}

impl Scene for Columns<'_> {
    fn moves(&self) -> usize {
        self.game.positions().len() - 1
    }

    fn still(&self, made: usize, room: Point) -> Canvas {
        let position = &self.game.positions()[made];
        let grid = self.grid(made, room);
        let new = made
            .checked_sub(1)
            .map(|before| self.new_pile_after(before));
        let cards = cards_of(position).map(|(pile, height)| Placed {
            at: grid.at(pile, height),
            diagonal: pile + height,
            is_in_new_pile: Some(pile) == new,
        });
        let mut canvas = self.draw(made, &grid, cards, room);
        grid.write_sizes(&mut canvas, position);
        canvas
    }

    /// As in the proof: each card goes one step round its diagonal, and then the piles are sorted.
    fn moving(&self, made: usize, share: f64, room: Point) -> Canvas {
        let grid = self.grid(made, room);
        let new = self.new_pile_after(made);
        let cards = cards_of(&self.game.positions()[made]).map(|(pile, height)| {
            let is_in_new_pile = height == 0;
            let turned = if is_in_new_pile {
                (0, pile)
            } else {
                (pile + 1, height - 1)
            };
            let sorted_pile = if is_in_new_pile {
                new
            } else {
                pile + i32::from(pile >= new)
            };
            let sorted = (sorted_pile, turned.1);
            let (from, to, share) = if share <= 0.5 {
                ((pile, height), turned, 2.0 * share)
            } else {
                (turned, sorted, 2.0 * share - 1.0)
            };
            Placed {
                at: Canvas::between(grid.at(from.0, from.1), grid.at(to.0, to.1), share),
                diagonal: to.0 + to.1,
                is_in_new_pile,
            }
        });
        self.draw(made, &grid, cards, room)
    }
}

/// The pile and the height of each card, both from 0.
fn cards_of(position: &Partition) -> impl Iterator<Item = Point> {
    let piles = (0..).zip(position.piles());
    piles.flat_map(|(pile, &size)| (0..size.into()).map(move |height| (pile, height)))
}

impl<'a> Columns<'a> {
    pub(crate) fn new(game: &'a Game) -> Self {
        let mut extent = (0, 0);
        for piles in game.positions().iter().map(Partition::piles) {
            extent = (
                extent.0.max(piles.len() as i32),
                extent.1.max(piles[0].into()),
            );
        }
        Self { game, extent }
    }

    /// Where the pile stands that is made after so many moves are `made`.
    fn new_pile_after(&self, made: usize) -> i32 {
        let positions = self.game.positions();
        new_pile(&positions[made], &positions[made + 1]) as i32
    }

    /// The piles of the staircase.
    fn steps(&self) -> i32 {
        self.game.positions()[0].cards().full_steps().into()
    }

    /// A game that fits the screen keeps one size of card. In any other, each position has its own.
    fn grid(&self, made: usize, room: Point) -> Grid {
        let floor = room.1 - SIZE_ROWS - 1;
        let rows = ((floor + 1 - HEADING_ROWS) / self.extent.1).clamp(1, MAX_CARD_ROWS);
        let piles_now = self.game.positions()[made].piles().len() as i32;
        let fits_across = room.0 / (self.extent.0 + 1) >= Grid::WIDE_PITCH;
        let piles = if fits_across {
            self.extent.0
        } else {
            piles_now.max(self.steps())
        };
        Grid {
            pitch: (room.0 / (piles + 1)).clamp(1, MAX_COLUMNS_A_ROW * rows),
            rows,
            floor,
        }
    }

    fn draw(
        &self,
        made: usize,
        grid: &Grid,
        cards: impl Iterator<Item = Placed>,
        room: Point,
    ) -> Canvas {
        let mut canvas = Canvas::new(room);
        let steps = self.steps();
        grid.draw_outline(&mut canvas, steps);
        // The new pile passes in front of the others.
        let (new, old): (Vec<Placed>, Vec<Placed>) = cards.partition(|card| card.is_in_new_pile);
        for card in old.iter().chain(&new) {
            let colours = if card.diagonal < steps {
                Colour::INSIDE
            } else {
                Colour::OUTSIDE
            };
            grid.draw_card(
                &mut canvas,
                card.at,
                colours[usize::from(card.is_in_new_pile)],
            );
        }
        self.write_heading(&mut canvas, made);
        canvas
    }

    fn write_heading(&self, canvas: &mut Canvas, made: usize) {
        const TITLE: &str = "Bulgarian solitaire  ";
        let game = self.game;
        let position = &game.positions()[made];
        let width = canvas.size().0;
        let cards = counted(position.cards().get().into(), "card");
        let energy = grouped(position.energy().into());
        let status = format!("{cards}  Round {}  Energy {energy}  ", made + 1);
        let ending = match game.cycle().len() {
            _ if made < game.moves() => "",
            1 => "The staircase!",
            _ => "On the cycle",
        };
        canvas.put((0, 0), &" ".repeat(width as usize), Colour::PLAIN);
        canvas.put((0, 0), TITLE, Colour::STRONG);
        canvas.put((TITLE.len() as i32, 0), &status, Colour::PLAIN);
        canvas.put(
            ((TITLE.len() + status.len()) as i32, 0),
            ending,
            Colour::GOOD,
        );
        if let Some(hidden @ 1..) = (position.piles().len() as u64).checked_sub(width as u64) {
            let text = format!("{} off to the right", counted(hidden, "pile"));
            canvas.put((width - text.len() as i32, 1), &text, Colour::FAINT);
        }
    }
}

/// The size and the places of the cards.
struct Grid {
    /// The columns from one pile to the next.
    pitch: i32,
    /// The rows of one card.
    rows: i32,
    /// The lowest row of the bottom cards.
    floor: i32,
}

impl Grid {
    /// With so many columns, a card has two edges and a gap beside it.
    const WIDE_PITCH: i32 = 3;

    fn at(&self, pile: i32, height: i32) -> Point {
        (pile * self.pitch, self.floor - height * self.rows)
    }

    /// A card that lies too high becomes an arrow at the top of the screen.
    fn draw_card(&self, canvas: &mut Canvas, (x, y): Point, colour: Colour) {
        let width = (self.pitch - 1).max(1) as usize;
        if y < HEADING_ROWS {
            return canvas.put((x, HEADING_ROWS), &"▲".repeat(width), colour);
        }
        if self.pitch < Self::WIDE_PITCH {
            for row in 0..self.rows {
                canvas.put((x, y - row), "■", colour);
            }
            return;
        }
        for row in 0..self.rows {
            let [left, inside, right] = match row {
                _ if self.rows == 1 => ["[", "▒", "]"],
                0 => ["╰", "─", "╯"],
                _ if row + 1 == self.rows => ["╭", "─", "╮"],
                _ => ["│", "▒", "│"],
            };
            canvas.put(
                (x, y - row),
                &format!("{left}{}{right}", inside.repeat(width - 2)),
                colour,
            );
        }
    }

    /// The edge of a staircase of so many `steps`. Its upright parts stand in the gaps between piles.
    fn draw_outline(&self, canvas: &mut Canvas, steps: i32) {
        for pile in 0..steps {
            let (x, above) = self.at(pile, steps - pile);
            canvas.put(
                (x, above),
                &"▁".repeat((self.pitch - 1).max(1) as usize),
                Colour::STRONG,
            );
            for row in (1..=self.rows).filter(|_| self.pitch > 1) {
                canvas.put((x + self.pitch - 1, above + row), "│", Colour::STRONG);
            }
        }
    }

    /// Each size under its pile or, where they would run together, as a list: `20 9x3 1`.
    fn write_sizes(&self, canvas: &mut Canvas, position: &Partition) {
        let piles = position.piles();
        let width = canvas.size().0;
        if (piles[0].to_string().len() as i32) < self.pitch {
            for (size, index) in piles.iter().zip(0..) {
                let text = format!("{size:^0$}", self.pitch as usize - 1);
                canvas.put((index * self.pitch, self.floor + 1), &text, Colour::PLAIN);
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
                Columns::new(&game).moving(0, 0.3, room),
                Columns::new(&game).still(1, room),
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
